package contact

import (
	"slices"

	"github.com/clinker-physics/clinker/internal/body"
	"github.com/clinker-physics/clinker/internal/kernel"
	"github.com/clinker-physics/clinker/internal/shape"
	"github.com/clinker-physics/clinker/jobs"
)

// worker is one goroutine's share of an update: its scratch space, and the pairs
// that need something done to shared state afterwards.
type worker struct {
	narrow
	collected, grouped []*Entry // to collide

	parted     []*Entry // Their boxes no longer overlap.
	unfiltered []*Pair  // They have contacts that the filter has not seen.
	disturbing []*Pair  // They push a sleeping body, or have a moving surface.
	waiting    []*Pair  // They have contacts that have not begun.
	grounded   []*Pair  // They have new manifolds with a body that is not dynamic.
	lopsided   []*Pair  // They have begun to touch, and one is far heavier.
	hammering  []*Pair  // They are about to meet hard.
	striking   []*Pair  // They may need an impact of their own.
	_          [64]byte
}

// Update brings the manifolds of the active pairs up to date. It calls disturb for
// each dynamic body that must be awake, with carried set if it must also stay so.
func (s *Set) Update(team *jobs.Team, disturb func(b *body.Body, carried bool)) {
	const grain = 32
	s.Striking = s.Striking[:0]
	s.Hammered = s.Hammered[:0]
	s.Crushing = false
	team.For(len(s.active()), grain, s.updateSome)
	for i := range s.workers {
		s.dropParted(&s.workers[i])
	}
	s.filter()
	s.smoothSeams()
	for i := range s.workers {
		s.gather(&s.workers[i], disturb)
	}
	for _, adjuster := range s.Adjusters {
		adjuster.Adjust(s)
	}
	s.runHook(disturb)
}

// updateRange takes the pairs through the parallel stages, as many at a time as stay in the cache.
func (s *Set) updateRange(worker, start, end int) {
	w := &s.workers[worker]
	for entries := s.entries[start:end]; len(entries) > 0; {
		entries = w.collect(s, entries)
		w.groupByShapes()
		for _, e := range w.grouped {
			w.collideEntry(s, e)
		}
	}
}

// collect finds pairs whose manifolds are no longer true, and returns the entries that it has not looked at.
func (w *worker) collect(s *Set, entries []Entry) (rest []Entry) {
	const enough = 32
	w.collected = w.collected[:0]
	var batch [16]*Entry // Fetching for many at once overlaps the waits for memory.
	for len(entries) > 0 && len(w.collected) < enough {
		due := batch[:0]
		for ; len(entries) > 0 && len(due) < len(batch); entries = entries[1:] {
			if e := &entries[0]; s.needsLook(e) && e.Pair != nil {
				due = append(due, e)
				kernel.Prefetch(e.Pair)
			}
		}
		for _, e := range due {
			e.Pair.prefetch()
		}
		for _, e := range due {
			kernel.Prefetch(e.Pair.B.Sole)
			kernel.Prefetch(e.Pair.A.Sole)
		}
		for _, e := range due {
			w.triage(s, e)
		}
	}
	return entries
}

func (p *Pair) prefetch() {
	kernel.Prefetch(p.A)
	kernel.Prefetch(p.B)
	if len(p.Manifolds) > 0 {
		kernel.Prefetch(&p.Manifolds[0])
		kernel.Prefetch(&p.Contacts[0])
	}
}

func (w *worker) triage(s *Set, e *Entry) {
	p, slack := e.Pair, 0.0
	holds := func() bool {
		travel := s.speed(e) * s.tick
		return slack > 0 && (travel <= slack || !p.isSwift(travel) || !p.outruns(slack, s.tick))
	}
	recycled := false
	if !p.Stale && p.Leeway > 0 {
		var hopeless bool
		slack, hopeless = p.slack()
		recycled = holds()
		if !recycled && !hopeless {
			slack = p.exactSlack()
			recycled = holds()
		}
	}
	switch {
	case recycled:
		w.schedule(s, e, slack)
	case p.A.Fat.Overlaps(&p.B.Fat):
		w.collected = append(w.collected, e)
	default:
		w.parted = append(w.parted, e)
	}
}

// shapeKinds is the number of kinds that a body's colliders can be of. A compound counts as shape.None.
const shapeKinds = int(shape.Plane) + 1

func (p *Pair) shapes() int {
	kindOf := func(b *body.Body) int {
		if b.Sole == nil {
			return int(shape.None)
		}
		return int(b.Sole.Shape.Kind)
	}
	return kindOf(p.A)*shapeKinds + kindOf(p.B)
}

// groupByShapes puts together the pairs that take the same path through the code, by a counting sort.
func (w *worker) groupByShapes() {
	var starts [shapeKinds*shapeKinds + 1]uint8
	for _, e := range w.collected {
		starts[e.Pair.shapes()+1]++
	}
	for i := 1; i < len(starts); i++ {
		starts[i] += starts[i-1]
	}
	w.grouped = append(w.grouped[:0], w.collected...)
	for _, e := range w.collected {
		start := &starts[e.Pair.shapes()]
		w.grouped[*start] = e
		*start++
	}
}

func (w *worker) collideEntry(s *Set, e *Entry) {
	p := e.Pair
	w.collide(s, p)
	if s.Filter != nil && slices.ContainsFunc(p.Contacts, func(c PartContact) bool { return !c.Asked }) {
		w.unfiltered = append(w.unfiltered, p)
	}
	if e.touching == 0 && len(p.Manifolds) > 0 && (p.A.Sleeping() || p.B.Sleeping()) {
		w.disturbing = append(w.disturbing, p)
	}
	if len(p.Manifolds) > 0 && p.A.Kind != body.Dynamic {
		w.grounded = append(w.grounded, p)
	}
	if e.touching == 0 && len(p.Manifolds) > 0 && p.lopsided() {
		w.lopsided = append(w.lopsided, p)
	}
	s.noteManifolds(e)
	w.idle = w.idle || !p.needsUpdates()
	w.schedule(s, e, float64(p.Leeway))
}

// collideAgain is for the stages that find, on the owner's goroutine, that a pair's manifolds are wrong.
func (s *Set) collideAgain(p *Pair) {
	w, e := &s.workers[0], s.find(p)
	w.collide(s, p)
	s.noteManifolds(e)
	w.schedule(s, e, 0)
}

// schedule decides when a pair is next looked at.
func (w *worker) schedule(s *Set, e *Entry, slack float64) {
	s.postpone(e, slack)
	if e.Pair.driven {
		e.due = 0
		w.disturbing = append(w.disturbing, e.Pair)
	}
	if e.Pair.waiting {
		e.due = 0
		w.waiting = append(w.waiting, e.Pair)
		if e.Pair.hammers() {
			w.hammering = append(w.hammering, e.Pair)
		}
	}
	if (e.bouncy || e.Pair.waiting) && s.speed(e) >= s.bounceSpeed && s.mayStrike(e.Pair) {
		w.striking = append(w.striking, e.Pair)
	}
}

// dropParted comes before the stages that look at a body's other pairs, since these have old manifolds.
func (s *Set) dropParted(w *worker) {
	for _, e := range w.parted {
		s.unlink(e.Pair)
		s.vacate(e)
	}
	w.parted = w.parted[:0]
}

// gather does what a worker left for the owner's goroutine.
func (s *Set) gather(w *worker, disturb func(b *body.Body, carried bool)) {
	for _, p := range w.disturbing {
		for side := range 2 {
			if b := p.body(side); b.Kind == body.Dynamic && len(p.Manifolds) > 0 {
				disturb(b, p.driven)
			}
		}
	}
	w.disturbing = w.disturbing[:0]
	for _, p := range w.lopsided {
		s.foreseeCrush(p)
	}
	w.lopsided = w.lopsided[:0]
	for _, p := range w.hammering {
		s.foreseeBlow(p)
	}
	w.hammering = w.hammering[:0]
	s.Striking = append(s.Striking, w.striking...)
	w.striking = w.striking[:0]
	s.Events = append(s.Events, w.ended...)
	w.ended = w.ended[:0]
	s.Changed = s.Changed || w.changed
	s.needsPruning = s.needsPruning || w.idle
	w.changed, w.idle = false, false
}
