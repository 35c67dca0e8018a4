package sim

import (
	"math"

	"github.com/clinker-physics/clinker/internal/body"
	"github.com/clinker-physics/clinker/internal/broad"
	"github.com/clinker-physics/clinker/internal/kernel"
)

// moved runs on a worker, while the body is still in its cache.
func (s *Sim) moved(worker int, b *body.Body, motion *kernel.State) {
	w := &s.workers[worker]
	linear, angular := b.Linear.Geom(), b.Angular.Geom()
	if overflowed := math.IsNaN(linear.LenSq()+angular.LenSq()) || !b.Origin.Within(math.MaxFloat32); overflowed || !b.Origin.Within(body.MaxCoordinate) {
		if w.lost = append(w.lost, b); overflowed {
			b.Place(b.Previous.Origin, b.Previous.Rotation)
			b.Linear, b.Angular, b.Medium = kernel.Vec{}, kernel.Vec{}, nil
			return
		}
	}
	s.contacts.Travel(b, b.PreviousPose())
	s.timeRest(b, motion)
	switch {
	case !b.HasColliders():
	case isFast(b, motion):
		w.fast = append(w.fast, b)
	case broad.Refit(b, linear.Scale(s.Tick)):
		w.escaped = append(w.escaped, b)
	}
}

func (s *Sim) moveBoxes() {
	for i := range s.workers {
		w := &s.workers[i]
		for _, b := range w.escaped {
			s.broad.Set(b)
		}
		for _, b := range w.lost {
			s.forgetImpulses(b)
		}
		s.BroadMoves += len(w.escaped)
		s.Lost = append(s.Lost, w.lost...)
		w.escaped, w.lost = w.escaped[:0], w.lost[:0]
	}
	s.broad.Settle()
	s.clock(&s.BroadPhase)
}

// forgetImpulses keeps an overflow out of the next tick's warm start.
func (s *Sim) forgetImpulses(b *body.Body) {
	for _, j := range b.Joints {
		j.JointResult = kernel.JointResult{}
	}
	for p := range s.contacts.Of(b) {
		for i := range p.Manifolds {
			p.Manifolds[i].Impulses = kernel.Impulses{}
		}
	}
	s.outdated = true // The solver's stand-ins for static bodies have it too.
}
