package impact

import (
	"math"

	"github.com/clinker-physics/clinker/internal/geom"
	"github.com/clinker-physics/clinker/internal/kernel"
)

// opening is the gap at a manifold's point as a function of time: gap + rate·t + curve·t²/2.
type opening struct {
	gap, rate, curve float64
	armA, armB       geom.Vec3
}

func (o *opening) at(time float64) float64 {
	return o.gap + float64(time*(o.rate+float64(o.curve*time*0.5)))
}

func (o *opening) speedAt(time float64) float64 { return -o.rate - float64(o.curve*time) }

// openings returns the normal of a manifold, and the opening of each of its points.
func (s *islandBouncer) openings(c *candidate, points *[kernel.MaxPoints]opening) (normal geom.Vec3, _ []opening) {
	p, a, b := c.pair, &s.flights[c.a], &s.flights[c.b]
	m := &p.Manifolds[c.manifold]
	plane := m.Plane(p.A.Pose(), p.B.Pose())
	normal = plane.Normal.Unit()
	velocity := p.B.Linear.Geom().Add(b.skew).Sub(p.A.Linear.Geom()).Sub(a.skew)
	apart := p.B.WorldCenter().Sub(p.A.WorldCenter()).AddScaled(velocity, float64(m.Delay))
	for i, point := range m.Points[:m.Count] {
		o := &points[i]
		o.armB = p.B.Rotation.Geom().Rotate(point.Local.Geom()).Sub(p.B.Arm.Geom()).AddScaled(normal, -float64(m.Radius))
		o.gap = plane.Gap(point)
		o.armA = o.armB.Add(apart)
		leverA, leverB := o.armA.Cross(normal), o.armB.Cross(normal)
		o.gap += b.shift.Sub(a.shift).Dot(normal) + b.turn.Dot(leverB) - a.turn.Dot(leverA)
		o.rate = velocity.Dot(normal) + p.B.Angular.Geom().Dot(leverB) - p.A.Angular.Geom().Dot(leverA)
		o.curve = b.fall.Sub(a.fall).Dot(normal)
	}
	return normal, points[:m.Count]
}

// schedule finds when a manifold first strikes hard enough to bounce, and reports whether it does in this tick.
// If it is already sunk in, that was in the last tick.
func (s *islandBouncer) schedule(c *candidate) bool {
	var space [kernel.MaxPoints]opening
	normal, points := s.openings(c, &space)
	least := s.contacts.LeastStrike(c.pair, &c.pair.Manifolds[c.manifold], normal)

	earliest := max(s.flights[c.a].last, s.flights[c.b].last)
	c.time = math.Inf(1)
	for i := range points {
		o := &points[i]
		speed := math.Sqrt(max(0, float64(o.rate*o.rate)-float64(2*o.curve*o.gap)))
		time := max(2*o.gap/(speed-o.rate), earliest)
		if min(speed, o.speedAt(time), o.speedAt(max(time, 0))) > least && time < c.time {
			c.time, c.speed = time, speed
		}
	}
	return c.time <= s.Tick
}
