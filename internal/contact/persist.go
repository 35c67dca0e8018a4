package contact

import (
	"slices"

	"github.com/clinker-physics/clinker/internal/body"
	"github.com/clinker-physics/clinker/internal/collide"
	"github.com/clinker-physics/clinker/internal/geom"
)

// keepLoadedPoints offers the new patches each old point that bore a load or nearly did, and still lies right over A.
//
// Clipping sees one face of a rock. A rock that rests on corners of two would lose one corner at each update, sink
// there, be pushed out at the next, and so rock for ever.
func (n *narrow) keepLoadedPoints(p *Pair) {
	apart := float64(p.fineness())
	for k := range p.Manifolds {
		m := &p.Manifolds[k]
		plane := m.Plane(p.A.Pose(), p.B.Pose())
		for j, point := range m.Points[:m.Count] {
			if p.Stale || m.Impulses.Normal[j] == 0 && plane.Gap(point) > body.Slop {
				continue
			}
			position := n.seen.Apply(point.Local.Geom())
			if !n.hasPointNear(position, apart) {
				n.keepPoint(&p.Contacts[m.Contacts[j]], position, apart)
			}
		}
	}
}

func (n *narrow) hasPointNear(position geom.Vec3, apart float64) bool {
	near := func(point collide.Point) bool { return point.Position.Sub(position).LenSq() < apart*apart }
	return slices.ContainsFunc(n.patches, func(p patch) bool { return slices.ContainsFunc(p.points, near) })
}

func (n *narrow) keepPoint(old *PartContact, position geom.Vec3, slop float64) {
	const mostTries = 4
	tries := 0
	for i := 0; i < len(n.shapePairs) && tries < mostTries; i++ {
		m := &n.shapePairs[i]
		if m.KeyB != old.B.Key || m.KeyA != old.A.Key || n.patchOf[i] < 0 {
			continue
		}
		height := position.Dot(m.Normal) - m.A.Extent(m.Normal)
		separation := height - m.B.Shape.Radius()
		if separation > body.Speculative {
			continue
		}
		tries++
		if n.Nearest(&m.A, position.AddScaled(m.Normal, slop-height)).Distance <= 1.01*slop {
			patch := &n.patches[n.patchOf[i]]
			patch.points = append(patch.points, collide.Point{Position: position, Separation: separation, Tag: m.Tag})
			return
		}
	}
}
