package contact

import (
	"cmp"
	"math"
	"slices"

	"github.com/clinker-physics/clinker/internal/body"
	"github.com/clinker-physics/clinker/internal/collide"
	"github.com/clinker-physics/clinker/internal/geom"
	"github.com/clinker-physics/clinker/internal/kernel"
)

// seams is the scratch space for smoothing the joins between separate static or kinematic bodies. That does
// across a body's pairs what [collide.Scratch.Smooth] does within one.
type seams struct {
	fixed    []*Pair
	offered  []support // by one body's pairs, in the world
	rough    []roughPair
	supports []support
}

// support is a plane above which another body holds B, in A's space.
type support struct {
	geom.Plane
	gap float64 // from B

	pair     *Pair
	manifold *Manifold
}

// level is the least cosine between the normals of two pieces of one floor.
const level = 0.995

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
			if len(seams.fixed) > 1 {
				seams.examine(p)
			}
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

// examine lists the supports that a pair catches under. One that itself lies under another is only a seam.
func (s *seams) examine(p *Pair) {
	const mostSupports = 12
	s.offered = s.offered[:0]
	for _, other := range s.fixed {
		for i := range other.Manifolds {
			s.offered = append(s.offered, other.support(&other.Manifolds[i]))
		}
	}
	slices.SortStableFunc(s.offered, func(a, b support) int { return cmp.Compare(a.gap, b.gap) })
	s.offered = s.offered[:min(len(s.offered), mostSupports)]

	first, back := len(s.supports), p.A.Pose().Inverse()
	for _, offer := range s.offered {
		catches := func(m Manifold) bool { return p.catchesUnder(&m, &offer) }
		covers := func(other support) bool {
			const steep = 0.7 // Within this cosine each of two can lie under the other, and then the nearer holds.
			cos := other.Normal.Dot(offer.Normal)
			return (cos < steep || cos < level && other.gap < offer.gap) && offer.pair.catchesUnder(offer.manifold, &other)
		}
		if offer.pair != p && slices.ContainsFunc(p.Manifolds, catches) && !slices.ContainsFunc(s.offered, covers) {
			plane := geom.Through(back.Apply(offer.Normal.Scale(offer.Offset)), back.Rotation.Rotate(offer.Normal))
			s.supports = append(s.supports, support{Plane: plane, gap: offer.gap})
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
			s = support{Plane: geom.Through(point, normal.Unit()), gap: gap, pair: p, manifold: m}
			least = gap
		}
	}
	return s
}

// catchesUnder reports whether a manifold has another normal than a support's, and is all below it.
func (p *Pair) catchesUnder(m *Manifold, s *support) bool {
	const same = 1 - 1e-6
	under := p.A.Rotation.Geom().Rotate(m.Normal.Geom()).Dot(s.Normal) < same
	for i := 0; i < int(m.Count) && under; i++ {
		point, _, _ := p.onA(m, i)
		under = s.Height(point) <= body.Slop
	}
	return under
}

// smoothOverSupports gives a support's normal to each piece of A that lies under it, if B is clear along that.
func (n *narrow) smoothOverSupports(p *Pair) {
	for i := 0; i < len(n.shapePairs) && len(n.supports) > 0; i++ {
		m := &n.shapePairs[i]
		for _, support := range n.supports {
			// A support's normal may be that of a tilted B, and then a wide piece is level only with its own face.
			normal := m.A.FaceNormal(support.Normal)
			under := normal.Dot(support.Normal) > level
			if !under {
				normal = support.Normal
				under = m.A.Extent(normal) <= support.Offset+body.Flush
			}
			axis := collide.Along(&m.A, &m.B, normal)
			if under && axis.Separation-m.Lead.Dot(axis.Normal) >= min(support.gap, 0)-body.Flush {
				axis.Separation = max(axis.Separation, m.Separation)
				m.Axis = axis
				p.Hint = kernel.ToVec(normal) // The edge's axis would lead the next search astray.
				break
			}
		}
	}
}
