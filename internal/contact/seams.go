package contact

import (
	"math"
	"slices"

	"github.com/clinker-physics/clinker/internal/body"
	"github.com/clinker-physics/clinker/internal/collide"
	"github.com/clinker-physics/clinker/internal/geom"
)

// seams is the scratch space for smoothing the joins between separate static or kinematic bodies. That does
// across a body's pairs what [collide.Scratch.Smooth] does within one.
type seams struct {
	fixed    []*Pair
	rough    []roughPair
	supports []support
}

// support is a plane above which another body holds B, in A's space.
type support struct {
	geom.Plane
	sunk float64 // how far B is in it
}

type roughPair struct {
	pair       *Pair
	first, end int // its supports
}

// smoothSeams collides again the pairs that catch on something which lies under one of B's other supports. It
// looks at all before it changes any, so their order does not matter.
func (s *Set) smoothSeams() {
	seams := &s.seams
	seams.rough, seams.supports = seams.rough[:0], seams.supports[:0]
	for i := range s.workers {
		w := &s.workers[i]
		for _, p := range w.grounded {
			seams.fixed = s.Fixed(p.B, seams.fixed[:0])
			seams.examine(p)
		}
		w.grounded = w.grounded[:0]
	}
	slices.SortFunc(seams.rough, func(p, q roughPair) int { return byKeys(p.pair, q.pair) })
	w := &s.workers[0]
	for _, rough := range seams.rough {
		w.supports = seams.supports[rough.first:rough.end]
		s.collideAgain(rough.pair)
		w.supports = nil
		if s.Filter != nil {
			w.unfiltered = append(w.unfiltered, rough.pair)
		}
	}
	s.filter()
}

func (s *seams) examine(p *Pair) {
	const mostSupports = 8
	first := len(s.supports)
	for _, other := range s.fixed {
		for i := 0; other != p && i < len(other.Manifolds) && len(s.supports) < first+mostSupports; i++ {
			support := other.support(&other.Manifolds[i])
			if p.catchesUnder(&support) {
				back := p.A.Pose().Inverse()
				support.Plane = geom.Through(back.Apply(support.Normal.Scale(support.Offset)), back.Rotation.Rotate(support.Normal))
				s.supports = append(s.supports, support)
			}
		}
	}
	if len(s.supports) > first {
		s.rough = append(s.rough, roughPair{p, first, len(s.supports)})
	}
}

// onA returns the place on A's surface that one of a manifold's points will meet, in the world.
func (p *Pair) onA(m *Manifold, i int) (point, normal geom.Vec3, gap float64) {
	plane := m.Plane(p.A.Pose(), p.B.Pose())
	point, normal = p.Locate(m, i)
	gap = plane.Gap(m.Points[i])
	lead := p.B.VelocityAt(point).Sub(p.A.VelocityAt(point)).Scale(float64(m.Delay))
	return point.Add(lead).AddScaled(normal, -gap-lead.Dot(normal)), normal, gap
}

// support returns the plane of a manifold, in the world.
func (p *Pair) support(m *Manifold) (s support) {
	least := math.Inf(1)
	for i := range int(m.Count) {
		if point, normal, gap := p.onA(m, i); gap < least {
			s = support{Plane: geom.Through(point, normal.Unit()), sunk: max(0, -gap)}
			least = gap
		}
	}
	return s
}

// catchesUnder reports whether some manifold has another normal than a support's, and is all below it.
func (p *Pair) catchesUnder(s *support) bool {
	const same = 1 - 1e-6
	for k := range p.Manifolds {
		m := &p.Manifolds[k]
		under := p.A.Rotation.Geom().Rotate(m.Normal.Geom()).Dot(s.Normal) < same
		for i := 0; i < int(m.Count) && under; i++ {
			point, _, _ := p.onA(m, i)
			under = s.Height(point) <= body.Slop
		}
		if under {
			return true
		}
	}
	return false
}

// smoothOverSupports gives a support's normal to each piece of A that lies under it, if B is clear along that.
func (n *narrow) smoothOverSupports() {
	for i := 0; i < len(n.shapePairs) && len(n.supports) > 0; i++ {
		m := &n.shapePairs[i]
		for _, support := range n.supports {
			axis := collide.Along(&m.A, &m.B, support.Normal)
			under := m.A.Extent(support.Normal) <= support.Offset+body.Flush
			if under && axis.Separation-m.Lead.Dot(axis.Normal) >= -support.sunk-body.Flush {
				axis.Separation = max(axis.Separation, m.Separation)
				m.Axis = axis
				break
			}
		}
	}
}
