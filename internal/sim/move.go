package sim

import (
	"math"

	"github.com/clinker-physics/clinker/internal/body"
	"github.com/clinker-physics/clinker/internal/broad"
	"github.com/clinker-physics/clinker/internal/crowd"
	"github.com/clinker-physics/clinker/internal/kernel"
)

// worker holds what one goroutine found out about the bodies it moved.
type worker struct {
	escaped  []*body.Body // from their fat boxes
	lost     []*body.Body
	crowded  []*body.Body
	crowding []*body.Body // They have joined or left a crowd.
	strained bool         // Some body's island may need more substeps.
	counter  crowd.Counter
	_        [64]byte
}

// moved runs on a worker, while the body is still in its cache.
func (s *Sim) moved(worker int, b *body.Body, motion *kernel.State) {
	w := &s.workers[worker]
	bounce := s.bouncer.Land(b, motion)
	overflowed := math.IsNaN(b.Linear.Geom().LenSq()+b.Angular.Geom().LenSq()) || !b.Origin.Within(math.MaxFloat32)
	if overflowed || !b.Origin.Within(body.MaxCoordinate) {
		w.lost = append(w.lost, b)
	}
	if overflowed {
		b.Place(b.Previous.Origin, b.Previous.Rotation)
		b.Linear, b.Angular = kernel.Vec{}, kernel.Vec{}
		b.Medium = nil
		b.Sag = 0
		s.anticipate(w, b, 0)
		s.rest.Postpone(b)
		return
	}
	s.Contacts.Travel(b, b.PreviousPose())
	s.rest.Count(b, motion)
	b.Bear(motion.Sag)
	speed := b.Speed()
	if !b.HasColliders() || !s.sweep.Offer(worker, b, motion, speed, bounce) {
		s.anticipate(w, b, speed)
	}
}

// anticipate readies the stages for a body's next step, at its present velocity.
func (s *Sim) anticipate(w *worker, b *body.Body, speed float64) {
	s.sweep.Expect(b)
	w.strained = w.strained || s.Plan.MayRefine(b)
	if b.Crowding == body.Crowded {
		w.crowded = append(w.crowded, b)
	}
	if b.HasColliders() && broad.Refit(b, speed, s.Tick) {
		w.escaped = append(w.escaped, b)
	}
	s.Contacts.Anticipate(b, speed)
}

func (s *Sim) moveBoxes() {
	for i := range s.workers {
		w := &s.workers[i]
		for _, b := range w.escaped {
			s.Broad.Set(b)
		}
		s.Bodies.Work.BroadMoves += len(w.escaped)
		w.escaped = w.escaped[:0]

		for _, b := range w.crowded {
			s.Bodies.Stir(b)
		}
		w.crowded = w.crowded[:0]
		if w.strained {
			s.Plan.Regrade()
		}
		w.strained = false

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
