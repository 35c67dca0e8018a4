package contact

import (
	"slices"

	"github.com/clinker-physics/clinker/internal/body"
	"github.com/clinker-physics/clinker/internal/kernel"
	"github.com/clinker-physics/clinker/jobs"
)

// worker is one goroutine's share of an update: its scratch space, and the pairs
// that need something done to shared state afterwards.
type worker struct {
	narrow
	wide
	drifting queue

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
	const grain = 64
	s.Striking = s.Striking[:0]
	s.Hammered = s.Hammered[:0]
	s.Crushing = false
	team.For(len(s.active()), grain, s.updateSome)
	for i := range s.workers {
		s.workers[i].drain(s)
	}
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

// updateRange takes pairs through the parallel stages. Those that are left in a queue wait for the worker's next range.
func (s *Set) updateRange(worker, start, end int) {
	w := &s.workers[worker]
	var batch [32]*Entry // Fetching for many at once overlaps the waits for memory.
	for entries := s.entries[start:end]; len(entries) > 0; {
		due := batch[:0]
		for ; len(entries) > 0 && len(due) < len(batch); entries = entries[1:] {
			if e := &entries[0]; s.needsLook(e) && e.Pair != nil {
				due = append(due, e)
				kernel.Prefetch(e.Pair)
			}
		}
		for _, e := range due {
			switch p := e.Pair; {
			case p.Stale || p.Leeway <= 0:
				w.renew(s, e)
			case w.drifting.add(e):
				w.triage(s)
			}
		}
	}
}

// drain empties the queues.
func (w *worker) drain(s *Set) {
	w.triage(s)
	for class := range classes {
		w.screen(s, class)
		w.collideBatch(s, class)
	}
}

// triage recycles the manifolds of the drifting pairs, if they are still true and will be for a tick.
func (w *worker) triage(s *Set) {
	batch := w.drifting.take()
	if batch.count == 0 {
		return
	}
	var drifts kernel.Drifts
	kernel.MeasureDrift(batch.pairs(&w.pairs), &drifts, &s.step, batch.count)
	for lane, e := range batch.entries[:batch.count] {
		slack, travel := drifts.Slack[lane], drifts.Travel[lane]
		if slack > 0 && (travel <= slack || float64(travel) <= e.Pair.swiftTravel()) {
			w.schedule(s, e, float64(slack))
		} else {
			w.renew(s, e)
		}
	}
}

// renew has a pair's contacts found anew, now or with a batch of its class.
func (w *worker) renew(s *Set, e *Entry) {
	p := e.Pair
	if !p.A.Fat.Overlaps(&p.B.Fat) {
		w.parted = append(w.parted, e)
		return
	}
	class, wide := p.class()
	switch {
	case !wide:
		w.collideEntry(s, e)
	case e.touching > 0:
		w.enqueue(s, class, e)
	case w.screening[class].add(e):
		w.screen(s, class)
	}
}

func (w *worker) collideEntry(s *Set, e *Entry) {
	w.collide(s, e.Pair)
	w.review(s, e)
}

// review lists a pair that has new contacts for the stages that follow.
func (w *worker) review(s *Set, e *Entry) {
	p := e.Pair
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
