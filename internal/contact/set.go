package contact

import (
	"iter"
	"slices"

	"github.com/clinker-physics/clinker/internal/body"
)

// Set is all the pairs of a world.
type Set struct {
	// Filter, if not nil, is asked once about two parts each time they come into reach.
	Filter func(a, b *body.Part) bool
	// Changed is set whenever the manifolds that the solver should see are no longer the same ones.
	Changed bool
	// Events holds the begins and ends so far, in no fixed order. The owner empties it.
	Events []Event

	active   []*Pair // by keys: those with an awake body, and stale ones
	joining  []*Pair // to be merged into active
	littered bool    // active holds pairs that no longer belong there
	lists    []list  // by body ID

	spare     []*Pair
	fresh     []Pair
	count     int
	manifolds slab[Manifold]
	touches   slab[Touch]

	workers []worker
	update  func(worker, start, end int)
}

type list struct {
	first *Pair
	count int
}

// Event says that two parts began or ceased to touch.
type Event struct {
	A, B   *body.Part
	Begin  bool
	Sensor *body.Part // A or B, or nil if they collide
}

// NewSet returns an empty set.
func NewSet(workers int) *Set {
	s := &Set{workers: make([]worker, workers)}
	s.update = s.updateRange
	return s
}

// Len returns the number of pairs.
func (s *Set) Len() int { return s.count }

// Active returns the pairs that have an awake body, in order of keys.
func (s *Set) Active() []*Pair {
	if s.littered {
		s.active, s.littered = slices.DeleteFunc(s.active, s.discard), false
	}
	if len(s.joining) == 0 {
		return s.active
	}
	s.joining = slices.DeleteFunc(s.joining, s.discard)
	slices.SortFunc(s.joining, byKeys)
	s.active = body.MergeSorted(s.active, s.joining, byKeys)
	s.joining = s.joining[:0]
	return s.active
}

// discard reports whether p is to leave the active list, and recycles it if it is dead.
func (s *Set) discard(p *Pair) bool {
	if p.dead {
		s.recycle(p)
		return true
	}
	p.active = p.Stale || p.A.Awake || p.B.Awake
	return !p.active
}

func (s *Set) recycle(p *Pair) {
	*p = Pair{}
	s.spare = append(s.spare, p)
}

// Of yields the pairs of a body, in no fixed order. The current one may be removed.
func (s *Set) Of(b *body.Body) iter.Seq[*Pair] {
	return func(yield func(*Pair) bool) {
		for p := s.list(b).first; p != nil; {
			next := p.next[p.side(b)]
			if !yield(p) {
				return
			}
			p = next
		}
	}
}

func (s *Set) list(b *body.Body) list {
	if int(b.ID) >= len(s.lists) {
		return list{}
	}
	return s.lists[b.ID]
}

// Find returns the pair of two bodies, or nil.
func (s *Set) Find(a, b *body.Body) *Pair {
	if s.list(b).count < s.list(a).count {
		a, b = b, a
	}
	for p := range s.Of(a) {
		if p.A == b || p.B == b {
			return p
		}
	}
	return nil
}

// Add makes a pair of two bodies that have none.
func (s *Set) Add(a, b *body.Body) *Pair {
	p := s.link(orient(a, b))
	s.Invalidate(p)
	return p
}

func (s *Set) link(a, b *body.Body) *Pair {
	var p *Pair
	if last := len(s.spare) - 1; last >= 0 {
		p, s.spare = s.spare[last], s.spare[:last]
	} else {
		if len(s.fresh) == 0 {
			s.fresh = make([]Pair, max(32, s.count/8))
		}
		p, s.fresh = &s.fresh[0], s.fresh[1:]
	}
	p.A, p.B = a, b
	s.count++
	for int(max(a.ID, b.ID)) >= len(s.lists) {
		s.lists = append(s.lists, list{})
	}
	for side := range 2 {
		owner := p.body(side)
		l := &s.lists[owner.ID]
		if p.next[side] = l.first; l.first != nil {
			l.first.previous[l.first.side(owner)] = p
		}
		l.first, l.count = p, l.count+1
	}
	return p
}

// Remove ends a pair and its touches.
func (s *Set) Remove(p *Pair) {
	for side := range 2 {
		owner, next, previous := p.body(side), p.next[side], p.previous[side]
		s.lists[owner.ID].count--
		if next != nil {
			next.previous[next.side(owner)] = previous
		}
		if previous != nil {
			previous.next[previous.side(owner)] = next
		} else {
			s.lists[owner.ID].first = next
		}
	}
	for i := range p.Touches {
		s.Events = p.Touches[i].end(s.Events)
	}
	s.Changed = s.Changed || len(p.Manifolds) > 0
	s.manifolds.release(p.Manifolds)
	s.touches.release(p.Touches)
	s.count--
	if p.active {
		p.Manifolds, p.Touches, p.dead, s.littered = nil, nil, true, true
	} else {
		s.recycle(p)
	}
}

func (t *Touch) end(events []Event) []Event {
	if !t.Begun {
		return events
	}
	return append(events, t.event(false))
}

func (t *Touch) event(begin bool) Event {
	return Event{t.A, t.B, begin, [...]*body.Part{NoSensor: nil, SensorA: t.A, SensorB: t.B}[t.Sensor]}
}

// Activate makes sure that p is updated, as it must be once one of its bodies wakes.
func (s *Set) Activate(p *Pair) {
	if !p.active {
		p.active, s.joining = true, append(s.joining, p)
	}
}

// Invalidate has p's contacts found anew in the next update, even if its bodies sleep.
func (s *Set) Invalidate(p *Pair) {
	p.Stale = true
	s.Activate(p)
}

// Prune tells the set that bodies have fallen asleep.
func (s *Set) Prune() { s.littered = true }

// Shed frees the scratch space.
func (s *Set) Shed() {
	s.active, s.joining, s.Events = slices.Clone(s.Active()), nil, slices.Clone(s.Events)
	clear(s.workers)
}
