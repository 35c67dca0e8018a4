package sim

import (
	"cmp"
	"iter"
	"slices"

	"github.com/clinker-physics/clinker/internal/body"
	"github.com/clinker-physics/clinker/internal/island"
	"github.com/clinker-physics/clinker/internal/kernel"
)

// Values of a body's Index that are not places.
const (
	unlisted = -1
	joining  = -2
)

// wakefulness is the list of awake bodies. A sleeping island needs no record of its
// own: its contacts stay as they were, and waking follows them.
type wakefulness struct {
	awake     []*body.Body // the dynamic ones by key, then the kinematic
	dynamic   int
	nodes     []int32 // by ID: its Index if it is dynamic and listed, and otherwise island.None
	joining   []*body.Body
	unsettled bool // awake holds bodies that are not
	unsorted  bool
	ready     []bool // by Index: the body has rested long enough
}

func byKindAndKey(a, b *body.Body) int {
	return cmp.Or(cmp.Compare(a.Kind, b.Kind), cmp.Compare(a.Key, b.Key))
}

// Awake returns the bodies that were awake at the last [Sim.ListAwake]: the dynamic
// ones by key, then the kinematic.
func (s *Sim) Awake() []*body.Body { return s.awake }

// ListAwake brings the list up to date, and returns the dynamic bodies in it.
func (s *Sim) ListAwake() []*body.Body {
	if !s.unsettled && len(s.joining) == 0 {
		return s.awake[:s.dynamic]
	}
	asleep := func(b *body.Body) bool {
		b.Index, s.nodes[b.ID] = unlisted, island.None
		return !b.Awake
	}
	s.awake, s.joining = slices.DeleteFunc(s.awake, asleep), slices.DeleteFunc(s.joining, asleep)
	if s.unsorted {
		slices.SortFunc(s.awake, byKindAndKey)
	}
	slices.SortFunc(s.joining, byKindAndKey)
	s.awake = body.MergeSorted(s.awake, s.joining, byKindAndKey)
	clear(s.joining)
	s.joining, s.dynamic, s.unsettled, s.unsorted, s.outdated = s.joining[:0], 0, false, false, true
	for i, b := range s.awake {
		if b.Index = int32(i); b.Kind == body.Dynamic {
			s.nodes[b.ID] = b.Index
			s.dynamic++
		}
	}
	return s.awake[:s.dynamic]
}

// list marks one body as awake.
func (s *Sim) list(b *body.Body) {
	if b.Awake {
		return
	}
	b.Awake, b.RestTime = true, 0
	if b.Index == unlisted {
		b.Index, s.joining = joining, append(s.joining, b)
	}
	for p := range s.contacts.Of(b) {
		s.contacts.Activate(p)
	}
}

// Wake wakes a dynamic body with its island, and starts its time at rest anew.
func (s *Sim) Wake(b *body.Body) {
	s.rouse(b)
	b.RestTime = 0
}

func (s *Sim) rouse(b *body.Body) {
	if !b.Present || !b.Sleeping() {
		return
	}
	first := len(s.Woke)
	wake := func(b *body.Body) {
		s.list(b)
		s.Woke = append(s.Woke, b)
	}
	for wake(b); first < len(s.Woke); first++ {
		for other := range s.neighbours(s.Woke[first]) {
			if other.Present && other.Sleeping() {
				wake(other)
			}
		}
	}
}

// neighbours yields the bodies that b has a constraint with.
func (s *Sim) neighbours(b *body.Body) iter.Seq[*body.Body] {
	return func(yield func(*body.Body) bool) {
		for _, j := range b.Joints {
			if j.Other(b).Present && !yield(j.Other(b)) {
				return
			}
		}
		for p := range s.contacts.Of(b) {
			if len(p.Manifolds) > 0 && !yield(p.Other(b)) {
				return
			}
		}
	}
}

// carryRiders keeps awake whatever a moving kinematic body touches, however slow it is.
func (s *Sim) carryRiders() {
	s.ListAwake()
	for _, carrier := range s.awake[s.dynamic:] {
		for rider := range s.neighbours(carrier) {
			if rider.Kind == body.Dynamic && carrier.Moving() {
				s.disturb(rider, true)
			}
		}
	}
}

// lullIslands puts the islands of the given bodies to sleep, except those that may not.
func (s *Sim) lullIslands(lulled []*body.Body) {
	for _, b := range lulled {
		if !b.Present || !b.Awake || b.Kind != body.Dynamic {
			continue
		}
		members := s.islands.Islands[s.islands.Of(b.Index)].Bodies
		if !slices.ContainsFunc(members, func(i int32) bool { return !maySleep(s.awake[i]) }) {
			s.sleep(members)
		}
	}
}

func maySleep(b *body.Body) bool { return b.Veto == body.NoVeto && !b.NeverSleep }

// timeRest counts how long the body's farthest point has been slow. Being pushed out
// of an overlap leaves no velocity, so the distance moved counts too.
func (s *Sim) timeRest(b *body.Body, motion *kernel.State) {
	if !s.Sleep {
		return
	}
	reach := float64(b.Extent.Reach)
	speed := b.Linear.Geom().Len() + float64(b.Angular.Geom().Len()*reach)
	if speed < s.SleepSpeed {
		speed = (motion.Shift.Geom().Len() + float64(2*motion.Turn.V.Geom().Len()*reach)) / (2 * s.Tick)
	}
	if b.RestTime += float32(s.Tick); speed >= s.SleepSpeed || !maySleep(b) {
		b.RestTime = 0
	}
	s.ready[b.Index] = float64(b.RestTime) >= s.SleepTime
}

func (s *Sim) sleepIslands() {
	for i := 0; s.Sleep && i < len(s.islands.Islands); i++ {
		members := s.islands.Islands[i].Bodies
		if !slices.ContainsFunc(members, func(i int32) bool { return !s.ready[i] }) {
			s.sleep(members)
		}
	}
	for _, b := range s.awake[s.dynamic:] {
		if !b.Moving() {
			s.unlist(b)
		}
	}
	s.clock(&s.Islands)
}

// sleep leaves each body's loads as they are. If a contact wakes it in the middle of
// a tick, after the force systems have run, those loads stand in for theirs.
func (s *Sim) sleep(members []int32) {
	for _, i := range members {
		b := s.awake[i]
		b.Linear, b.Angular = kernel.Vec{}, kernel.Vec{}
		s.unlist(b)
		s.Slept = append(s.Slept, b)
	}
}

func (s *Sim) unlist(b *body.Body) {
	b.Awake, s.unsettled = false, true
	b.Settle()
	s.contacts.Prune()
}

// Restless returns the nearest body of b's island that keeps it awake, and the neighbour of b by
// way of which it does. If there is none, the island is only waiting out its time at rest.
func (s *Sim) Restless(b *body.Body) (cause, neighbour *body.Body) {
	via := map[*body.Body]*body.Body{b: nil}
	for queue := []*body.Body{b}; len(queue) > 0; queue = queue[1:] {
		at := queue[0]
		if at.RestTime == 0 || !maySleep(at) {
			return at, via[at]
		}
		for _, other := range slices.SortedFunc(s.neighbours(at), byKindAndKey) {
			if _, seen := via[other]; !seen && other.Kind == body.Dynamic {
				via[other], queue = cmp.Or(via[at], other), append(queue, other)
			}
		}
	}
	return nil, nil
}

// Free reports whether b has no constraint or lock.
func (s *Sim) Free(b *body.Body) bool {
	for range s.neighbours(b) {
		return false
	}
	return b.Locks == 0
}
