package sim

import (
	"math"

	"github.com/clinker-physics/clinker/internal/body"
	"github.com/clinker-physics/clinker/internal/broad"
	"github.com/clinker-physics/clinker/internal/kernel"
)

// worker holds what one goroutine found out about the bodies it moved.
type worker struct {
	escaped []*body.Body // from their fat boxes
	lost    []*body.Body
	_       [64]byte
}

// moved runs on a worker, while the body is still in its cache.
func (s *Sim) moved(worker int, b *body.Body, motion *kernel.State) {
	w := &s.workers[worker]
	overflowed := math.IsNaN(b.Linear.Geom().LenSq()+b.Angular.Geom().LenSq()) || !b.Origin.Within(math.MaxFloat32)
	if overflowed || !b.Origin.Within(body.MaxCoordinate) {
		w.lost = append(w.lost, b)
	}
	if overflowed {
		b.Place(b.Previous.Origin, b.Previous.Rotation)
		b.Linear, b.Angular = kernel.Vec{}, kernel.Vec{}
		b.Medium = nil
		s.rest.Postpone(b)
		return
	}
	s.Contacts.Travel(b, b.PreviousPose())
	s.rest.Count(b, motion)
	if b.HasColliders() && !s.sweep.Offer(worker, b, motion) {
		s.refit(w, b)
	}
}

func (s *Sim) refit(w *worker, b *body.Body) {
	if broad.Refit(b, b.Linear.Geom().Scale(s.Tick)) {
		w.escaped = append(w.escaped, b)
	}
}

func (s *Sim) moveBoxes() {
	for i := range s.workers {
		w := &s.workers[i]
		for _, b := range w.escaped {
			s.Broad.Set(b)
		}
		s.Bodies.Work.BroadMoves += len(w.escaped)
		w.escaped = w.escaped[:0]

		for _, b := range w.lost {
			s.forgetImpulses(b)
		}
		s.events.Lost = append(s.events.Lost, w.lost...)
		w.lost = w.lost[:0]
	}
	s.Broad.Settle()
	s.clock(&s.Timing.BroadPhase)
}

// forgetImpulses keeps an overflow out of the next tick's warm start.
func (s *Sim) forgetImpulses(b *body.Body) {
	for _, j := range b.Joints {
		j.JointResult = kernel.JointResult{}
	}
	s.Contacts.ForgetImpulses(b)
	s.Plan.Invalidate() // The solver's stand-ins for static bodies have it too.
}
