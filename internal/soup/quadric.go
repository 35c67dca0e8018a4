package soup

import "github.com/clinker-physics/clinker/internal/geom"

// Quadric is a weighted sum of the squared distances from a point x to some planes: xᵀAx − 2b·x + c.
type Quadric struct {
	a geom.Sym3
	b geom.Vec3
	c float64
}

// AddPlane adds a plane with a weight.
func (q *Quadric) AddPlane(plane geom.Plane, weight float64) {
	q.a.AddOuter(plane.Normal, weight)
	q.b = q.b.AddScaled(plane.Normal, weight*plane.Offset)
	q.c += float64(weight * plane.Offset * plane.Offset)
}

func (q Quadric) plus(other *Quadric) Quadric {
	return Quadric{q.a.AddScaled(other.a, 1), q.b.Add(other.b), q.c + other.c}
}

// weight returns that of all the planes.
func (q *Quadric) weight() float64 { return q.a.Trace() }

func (q *Quadric) at(x geom.Vec3) float64 { return q.a.Apply(x).AddScaled(q.b, -2).Dot(x) + q.c }

// Anchored adds the squared distance to a point, so that there is one least value.
func (q Quadric) Anchored(point geom.Vec3, weight float64) Quadric {
	q.a.Diagonal = q.a.Diagonal.Add(geom.Splat(weight))
	q.b = q.b.AddScaled(point, weight)
	q.c += float64(weight * point.LenSq())
	return q
}

// Least returns where an anchored quadric is least.
func (q Quadric) Least() geom.Vec3 {
	inverse, _ := q.a.Inverse()
	return inverse.Apply(q.b)
}

// leastOn returns where on a plane an anchored quadric is least, by a Lagrange multiplier.
func (q Quadric) leastOn(plane geom.Plane) geom.Vec3 {
	inverse, _ := q.a.Inverse()
	free, easiest := inverse.Apply(q.b), inverse.Apply(plane.Normal)
	return free.AddScaled(easiest, -plane.Height(free)/easiest.Dot(plane.Normal))
}
