package contact

import (
	"math"
	"slices"

	"github.com/clinker-physics/clinker/internal/collide"
	"github.com/clinker-physics/clinker/internal/geom"
)

// A box that comes down a little askew has one edge within the margin, and the other beyond it. On a mesh it also gets points
// where a seam crosses its face. With nothing yet under the far edge, it would pivot on those and be thrown over.

// isOnSeam reports whether a point is where a triangle's edge cuts a face of B, and not a corner of B's own.
func isOnSeam(m *collide.ShapePair, point geom.Vec3) bool {
	const same = 1e-6 // m
	b := &m.B.Shape
	if !m.A.IsTriangle() || b.Hull == nil {
		return false
	}
	local := m.B.Frame.Unapply(point)
	return !slices.ContainsFunc(b.Hull.Vertices, func(v geom.Vec3) bool { return v.Mul(b.Size).Sub(local).Within(same) })
}

// dropSpares keeps only those spare points that meet first, within a tolerance.
func (p *patch) dropSpares(tolerance float64) {
	nearest := math.Inf(1)
	for i := range p.points {
		nearest = min(nearest, p.points[i].Separation)
	}
	isLate := func(point collide.Point) bool { return point.Spare && point.Separation > nearest+tolerance }
	p.points = slices.DeleteFunc(p.points, isLate)
}
