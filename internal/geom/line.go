package geom

import "cmp"

// Line is endless in both directions.
type Line struct {
	origin Vec3
	axes   Mat3 // right-handed, with z along the line
}

// LineAlong returns the line through a point along a unit vector.
func LineAlong(origin, direction Vec3) Line {
	u, v := direction.Tangents()
	return Line{origin, Mat3{X: u, Y: v, Z: direction}}
}

// Pierce returns how far along the line it passes through a triangle. step is 1 if it comes from the front, −1 if
// from behind, and 0 if it misses. Where it passes through an edge or a corner of a surface, exactly one of the
// triangles there has it.
func (l *Line) Pierce(a, b, c Vec3) (distance float64, step int) {
	a = l.axes.Unapply(a.Sub(l.origin))
	b = l.axes.Unapply(b.Sub(l.origin))
	c = l.axes.Unapply(c.Sub(l.origin))
	weightA, sideA := sideOfEdge(b, c)
	weightB, sideB := sideOfEdge(c, a)
	weightC, sideC := sideOfEdge(a, b)
	weights := Vec3{weightA, weightB, weightC}
	whole := weightA + weightB + weightC
	if sideA != sideB || sideB != sideC || whole == 0 {
		return 0, 0
	}
	return weights.Dot(Vec3{a.Z, b.Z, c.Z}) / whole, -sideA
}

// sideOfEdge returns twice the area between the z axis and an edge, and its sign. A tie is broken as if the axis were
// moved by a hair, so the sign is always the opposite for the reversed edge.
func sideOfEdge(from, to Vec3) (area float64, side int) {
	area = float64(from.X*to.Y) - float64(from.Y*to.X)
	return area, cmp.Or(cmp.Compare(area, 0), cmp.Compare(from.Y, to.Y), cmp.Compare(to.X, from.X))
}
