package impact

import (
	"github.com/clinker-physics/clinker/internal/body"
	"github.com/clinker-physics/clinker/internal/geom"
	"github.com/clinker-physics/clinker/internal/kernel"
)

// shiftManifolds shows the solver the gaps of the body's true way. Those that it has bounced from have none.
func (s *islandBouncer) shiftManifolds(f *flight) {
	if f.round == 0 {
		return
	}
	for p := range s.contacts.Touches(f.body) {
		other := s.flightOf(p.Other(f.body))
		if other.round > 0 && p.A == f.body { // The other's turn covers both.
			continue
		}
		a, b := other, f
		if p.A == f.body {
			a, b = f, other
		}
		for k := range p.Manifolds {
			m := &p.Manifolds[k]
			plane := m.Plane(p.A.Pose(), p.B.Pose())
			for i := range int(m.Count) {
				point, normal := p.Locate(m, i)
				moved := b.shift.Add(b.turn.Cross(point.Sub(p.B.WorldCenter())))
				moved = moved.Sub(a.shift).Sub(a.turn.Cross(point.Sub(p.A.WorldCenter())))
				m.Points[i].Offset -= float32(max(moved.Dot(normal), -max(plane.Gap(m.Points[i]), 0)))
			}
		}
		s.contacts.Expire(p)
	}
}

var steady flight

func (s *Bouncer) flightOf(b *body.Body) *flight {
	if int(b.ID) >= len(s.slots) || s.slots[b.ID].place == 0 {
		return &steady
	}
	slot := s.slots[b.ID]
	return &s.workers[slot.worker].flights[slot.place-1]
}

// Waypoint is where a body last bounced, at a share of the tick.
type Waypoint struct {
	Bounced bool
	Time    float64
	Pose    geom.Pose
}

// Land corrects a body that the solver has just moved, and returns where it last bounced. It
// may be called for different bodies at once.
func (s *Bouncer) Land(b *body.Body, motion *kernel.State) *Waypoint {
	f := s.flightOf(b)
	if f.Bounced && (f.shift != geom.Vec3{} || f.turn != geom.Vec3{}) {
		f.land(motion)
		f.Time = max(0, f.last/s.Tick)
	}
	return &f.Waypoint
}

// Credit adds the bounces to the impulses that the solver has stored.
func (s *Bouncer) Credit() {
	for i := range s.workers {
		w := &s.workers[i]
		for _, p := range w.pressed {
			p.manifold.Impulses.Total += p.impulse
		}
		w.pressed = w.pressed[:0]
	}
}

// spare keeps the solver, which looks a substep ahead, from braking an impact that belongs to the next tick.
func (s *islandBouncer) spare(c *candidate) {
	m := &c.pair.Manifolds[c.manifold]
	for i := range m.Count {
		m.Points[i].Offset -= float32(c.speed * s.Substep)
	}
	s.contacts.Expire(c.pair)
}
