package sim

import (
	"math"

	"github.com/clinker-physics/clinker/internal/body"
	"github.com/clinker-physics/clinker/internal/broad"
	"github.com/clinker-physics/clinker/internal/crowd"
	"github.com/clinker-physics/clinker/internal/kernel"
	"github.com/clinker-physics/clinker/internal/sweep"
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

// moved runs on a worker, while the bodies are still in its cache.
func (s *Sim) moved(worker int, bodies []*body.Body, batch *kernel.Bodies) {
	w := &s.workers[worker]
	var passages [kernel.Width]sweep.Passage
	var overflowed uint
	for lane, b := range bodies {
		passages[lane] = sweep.Passage{State: batch.State[lane], Bounce: s.bouncer.Land(b, batch.State[lane])}
		if !w.checkRange(b) {
			overflowed |= 1 << lane
		}
	}
	var found kernel.Appraisals
	escaping := s.appraise(bodies, batch, &found)
	for lane, b := range bodies {
		if overflowed>>lane&1 != 0 {
			s.anticipate(w, b, 0)
			s.rest.Postpone(b)
			continue
		}
		p, speed := &passages[lane], float64(found.Speed[lane])
		p.Angle, p.Travel = found.Angle[lane], found.Travel[lane]
		p.Strayed = found.Strayed[lane]
		s.Contacts.Travel(b, b.PreviousPose())
		s.rest.Count(b, float64(found.Unrest[lane]))
		b.Bear(p.State.Sag)
		switch {
		case b.HasColliders() && s.sweep.Offer(worker, b, p):
		case escaping>>lane&1 != 0:
			s.anticipate(w, b, b.Speed())
		default:
			s.expect(w, b)
			s.Contacts.AnticipateSpeed(b, speed)
		}
	}
}

func (s *Sim) appraise(bodies []*body.Body, batch *kernel.Bodies, found *kernel.Appraisals) (escaping uint) {
	all := kernel.Appraised{Body: batch.Body, State: batch.State}
	for lane := range kernel.Width {
		b := bodies[min(lane, len(bodies)-1)]
		all.Extent[lane] = &b.Extent
		all.Foreseen[lane] = s.sweep.Foreseen(b)
		all.Outline[lane] = s.Contacts.Outline(b)
	}
	return kernel.Appraise(&all, found, &s.step, len(bodies))
}

// checkRange lists a body that has left the world. If its motion has overflowed, it stops the body where it was
// and reports false.
func (w *worker) checkRange(b *body.Body) bool {
	finite := !math.IsNaN(b.Linear.Geom().LenSq() + b.Angular.Geom().LenSq())
	if finite && b.Origin.Within(body.MaxCoordinate) {
		return true
	}
	w.lost = append(w.lost, b)
	if finite && b.Origin.Within(math.MaxFloat32) {
		return true
	}
	b.Place(b.Previous.Origin, b.Previous.Rotation)
	b.Linear, b.Angular = kernel.Vec{}, kernel.Vec{}
	b.Medium = nil
	b.Sag = 0
	return false
}

// anticipate readies the stages for a body's next step, at its present velocity.
func (s *Sim) anticipate(w *worker, b *body.Body, speed float64) {
	s.expect(w, b)
	if b.HasColliders() && broad.Refit(b, speed, s.Tick) {
		w.escaped = append(w.escaped, b)
	}
	s.Contacts.Anticipate(b, speed)
}

// expect is the part of that which does not go by where the body is.
func (s *Sim) expect(w *worker, b *body.Body) {
	s.sweep.Expect(b)
	w.strained = w.strained || s.Plan.MayRefine(b)
	if b.Crowding == body.Crowded {
		w.crowded = append(w.crowded, b)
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
