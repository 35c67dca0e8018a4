package impact

import (
	"math"
	"slices"

	"github.com/clinker-physics/clinker/internal/body"
	"github.com/clinker-physics/clinker/internal/kernel"
)

// patch is a manifold's run of the points of a bounce.
type patch struct {
	candidate
	first, end int
}

// bounce resolves a manifold together with all that backs its bodies, or touches them at the same moment.
func (s *islandBouncer) bounce(c *candidate, round int) {
	const mostPairs = 16
	s.pairs = append(s.pairs[:0], c.pair)
	s.pairs = s.contacts.Fixed(c.pair.B, s.pairs)
	if c.pair.A.Kind == body.Dynamic {
		s.pairs = s.contacts.Fixed(c.pair.A, s.pairs)
	}
	s.movers = slices.Grow(s.movers[:0], mostPairs+1) // Points hold pointers into it.
	s.movers = append(s.movers, s.flights[c.a].moverAt(c.time), s.flights[c.b].moverAt(c.time))
	s.points, s.patches = s.points[:0], s.patches[:0]
	for i, p := range s.pairs[:min(len(s.pairs), mostPairs)] {
		a, b := &s.movers[0], &s.movers[1]
		if i > 0 && p == c.pair {
			continue
		}
		if i > 0 {
			if p.B == c.pair.A {
				b = a
			}
			s.movers = append(s.movers, MoverOf(&p.A.Body))
			a = &s.movers[len(s.movers)-1]
		}
		for k := range p.Manifolds {
			touching := s.candidate(p, k)
			touching.time = c.time
			if blocked := s.addPoints(&touching, a, b, i == 0 && k == c.manifold); blocked {
				return
			}
		}
	}
	Resolve(s.points)
	for i := range s.patches {
		s.report(&s.patches[i])
	}
	for i, slot := range [...]int32{c.a, c.b} {
		if f := &s.flights[slot]; f.body.Kind == body.Dynamic {
			if f.round <= round {
				s.changed = append(s.changed, f.body)
			}
			f.bounce(&s.movers[i], c.time, round)
		}
	}
}

// addPoints takes the points of a manifold that touch at its time. It reports whether the manifold would have
// stopped the body well before then.
func (s *islandBouncer) addPoints(c *candidate, a, b *Mover, leading bool) (blocked bool) {
	var space [kernel.MaxPoints]opening
	normal, points := s.openings(c, &space)
	m := &c.pair.Manifolds[c.manifold]
	nearest := math.Inf(1)
	for i := range points {
		o := &points[i]
		nearest = min(nearest, o.at(c.time))
		blocked = blocked || !leading && m.Delay > 0 && m.Restitution == 0 && o.at(c.time) < min(o.gap, 0)-body.Speculative
	}
	level := float64(m.Slop * 0.25)
	if leading {
		level += max(nearest, 0)
	}
	first := len(s.points)
	for i := range points {
		if o := &points[i]; o.at(c.time) <= level {
			s.points = append(s.points, Point{
				A: a, B: b, ArmA: o.armA, ArmB: o.armB, Normal: normal,
				Surface:  c.pair.A.Rotation.Geom().Rotate(m.Surface.Geom()),
				Friction: float64(m.Friction), Restitution: float64(m.Restitution),
			})
		}
	}
	s.patches = append(s.patches, patch{*c, first, len(s.points)})
	return blocked
}

// report runs before the flights have taken the bounce.
func (s *islandBouncer) report(p *patch) {
	var impulse, fastest float64
	for i := p.first; i < p.end; i++ {
		impulse += s.points[i].Impulse
		fastest = max(fastest, s.points[i].Speed())
	}
	if impulse <= 0 {
		return
	}
	s.pressed = append(s.pressed, pressure{&p.pair.Manifolds[p.manifold], float32(impulse)})
	if fastest <= s.hits.Speed {
		return
	}
	a, b, point := &s.flights[p.a], &s.flights[p.b], &s.points[p.first]
	blow := Blow{Pair: p.pair, Manifold: p.manifold, PoseA: a.poseAt(p.time), PoseB: b.poseAt(p.time), Impulse: impulse}
	slope := p.pair.B.Angular.Geom().Sub(p.pair.A.Angular.Geom()).Cross(point.Normal)
	blow.SetApproach(p.pair.B.Pose().Rotation, point.ArmB, point.Speed(), slope)
	s.hits.Share(&blow)
}
