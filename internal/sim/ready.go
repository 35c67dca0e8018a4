package sim

import (
	"slices"

	"github.com/clinker-physics/clinker/internal/body"
	"github.com/clinker-physics/clinker/internal/crowd"
)

// readyStirred does for the bodies that have changed since the last step what that did for the rest, and sees to crowds.
func (s *Sim) readyStirred() {
	const grain = 128
	bodies := s.Bodies
	s.sweep.Reserve(len(bodies.slots))
	s.bouncer.Reserve(len(bodies.slots))
	s.Contacts.Reserve(len(bodies.slots))
	s.team.For(len(bodies.stirred), grain, s.readySome)
	for _, b := range bodies.stirred {
		bodies.slots[b.ID].stirred = false
	}
	clear(bodies.stirred)
	bodies.stirred = bodies.stirred[:0]
	if s.Awake.Oversized(cap(bodies.stirred)) {
		bodies.stirred = nil
	}
	for i := range s.workers {
		w := &s.workers[i]
		for _, b := range w.crowding {
			s.changeCrowding(b)
		}
		w.crowding = w.crowding[:0]
	}
	slices.SortFunc(s.events.Crowded, byKey)
	s.moveBoxes()
}

func (s *Sim) readyRange(worker, start, end int) {
	w := &s.workers[worker]
	for _, b := range s.Bodies.stirred[start:end] {
		if !b.Present || !b.Awake {
			continue
		}
		if b.Crowding != body.Clear {
			s.checkCrowding(w, b)
		}
		s.anticipate(w, b, b.Speed())
	}
}

func (s *Sim) checkCrowding(w *worker, b *body.Body) {
	was := b.Crowding == body.Crowded
	is := b.Kind == body.Dynamic && b.HasColliders() && w.counter.Crowded(b, s.Broad)
	b.Crowding = body.Clear
	if is {
		b.Crowding = body.Crowded
		crowd.Drift(b, s.gravity)
	}
	if is != was {
		w.crowding = append(w.crowding, b)
	}
}

func (s *Sim) changeCrowding(b *body.Body) {
	if b.Crowding != body.Crowded {
		if s.Broad.Has(b) {
			s.Broad.SetSearching(b, true)
		}
		return
	}
	s.events.Crowded = append(s.events.Crowded, b)
	for p := range s.Contacts.Of(b) {
		if other := p.Other(b); other.Kind == body.Dynamic {
			s.Contacts.Remove(p)
		}
	}
}
