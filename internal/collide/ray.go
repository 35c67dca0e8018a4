package collide

import (
	"math"

	"github.com/clinker-physics/clinker/internal/bvh"
	"github.com/clinker-physics/clinker/internal/geom"
	"github.com/clinker-physics/clinker/internal/shape"
)

// Hit is where a ray, a moving shape or a growing ball first meets a surface.
type Hit struct {
	Distance      float64
	Point, Normal geom.Vec3
	Depth         float64 // of a shape that starts inside
	Triangle      int     // of a mesh
}

// span is the stretch of a line that lies within a convex set.
type span struct {
	enter, leave float64
	normal       geom.Vec3 // where it enters
}

var (
	everywhere = span{enter: math.Inf(-1), leave: math.Inf(1)}
	nowhere    = span{enter: math.Inf(1), leave: math.Inf(-1)}
)

type line struct{ origin, direction geom.Vec3 }

// Ray returns where a ray with a unit direction enters a convex shape or a plane's ground,
// or crosses a triangle from either side. A ray that starts inside does not hit.
func Ray(c *Convex, origin, direction geom.Vec3) (Hit, bool) {
	ray := line{origin, direction}
	if c.IsTriangle() {
		return ray.entering(ray.throughTriangle(c.Frame.Axes.X, c.Frame.Axes.Y, c.Frame.Axes.Z))
	}
	s := line{c.Frame.Unapply(origin), c.Frame.Axes.Unapply(direction)}.through(&c.Shape)
	s.normal = c.Frame.Axes.Apply(s.normal)
	return ray.entering(s)
}

// LocalRay is [Ray] for any shape at the origin, a mesh included, within a limit.
func LocalRay(s *shape.Shape, origin, direction geom.Vec3, limit float64) (Hit, bool) {
	ray := line{origin, direction}
	var within span
	var triangle int
	if s.Kind == shape.Surface {
		within, triangle = ray.throughMesh(s, limit)
	} else {
		within = ray.through(s)
	}
	if within.enter > limit {
		return Hit{}, false
	}
	hit, ok := ray.entering(within)
	hit.Triangle = triangle
	return hit, ok
}

func (l line) entering(s span) (Hit, bool) {
	if !(s.enter >= 0 && s.enter <= s.leave) {
		return Hit{}, false
	}
	return Hit{Distance: s.enter, Point: l.origin.AddScaled(l.direction, s.enter), Normal: s.normal}, true
}

// throughMesh finds the first triangle ahead. Of equals, the one with the lowest number wins.
func (l line) throughMesh(s *shape.Shape, limit float64) (_ span, triangle int) {
	const hair = 1e-9 // so that the tree hides no equal
	scale, first, firstTriangle := s.Size.X, nowhere, 0
	l.origin = l.origin.Scale(1 / scale)
	limit /= scale
	s.Mesh.Search(&bvh.Probe{Origin: l.origin, Direction: l.direction, Radius: hair}, limit+hair, func(i int) float64 {
		crossing := l.throughTriangle(s.Mesh.Triangle(i))
		if crossing.enter >= 0 && (crossing.enter < first.enter || crossing.enter == first.enter && i < firstTriangle) {
			first, firstTriangle = crossing, i
			limit = min(limit, first.enter)
		}
		return limit + hair
	})
	first.enter, first.leave = float64(first.enter*scale), float64(first.leave*scale)
	return first, firstTriangle
}

func (l line) through(s *shape.Shape) span {
	up := geom.Vec3{Y: 1}
	radius, half := s.Size.X, s.Size.Y
	switch s.Kind {
	case shape.Sphere:
		return l.withinBall(geom.Vec3{}, radius)
	case shape.Plane:
		return l.behind(geom.Plane{Normal: up}, everywhere)
	case shape.Capsule, shape.Cylinder:
		barrel := line{l.origin.With(1, 0), l.direction.With(1, 0)}.withinBall(geom.Vec3{}, radius)
		barrel = l.behind(geom.Plane{Normal: up.Neg(), Offset: half}, barrel)
		barrel = l.behind(geom.Plane{Normal: up, Offset: half}, barrel)
		if s.Kind == shape.Cylinder {
			return barrel
		}
		return barrel.join(l.withinBall(up.Scale(half), radius)).join(l.withinBall(up.Scale(-half), radius))
	}
	return l.throughHull(s)
}

// throughHull shrinks the line by the shape's size, which spares stretching each face.
func (l line) throughHull(s *shape.Shape) span {
	shrink := geom.Vec3{X: 1 / s.Size.X, Y: 1 / s.Size.Y, Z: 1 / s.Size.Z}
	origin, direction := l.origin.Mul(shrink), l.direction.Mul(shrink)
	within, entrance := everywhere, 0
	for i := range s.Hull.Faces {
		plane := &s.Hull.Faces[i].Plane
		height, rate := plane.Height(origin), plane.Normal.Dot(direction)
		crossing := -height / rate
		switch {
		case rate < 0 && crossing > within.enter:
			within.enter, entrance = crossing, i
		case rate > 0 && crossing < within.leave:
			within.leave = crossing
		case rate == 0 && height > 0:
			return nowhere
		}
		if within.enter > within.leave {
			return nowhere
		}
	}
	within.normal = s.FacePlane(&s.Hull.Faces[entrance]).Normal
	return within
}

// join returns the union of two spans of one convex set.
func (s span) join(t span) span {
	if t.enter > t.leave {
		return s
	}
	if s.enter > s.leave {
		return t
	}
	if t.enter < s.enter {
		s.enter, s.normal = t.enter, t.normal
	}
	s.leave = max(s.leave, t.leave)
	return s
}

// behind narrows a span to what is behind a plane.
func (l line) behind(plane geom.Plane, s span) span {
	height, rate := plane.Height(l.origin), plane.Normal.Dot(l.direction)
	switch {
	case rate == 0 && height > 0:
		return nowhere
	case rate < 0 && -height/rate > s.enter:
		s.enter, s.normal = -height/rate, plane.Normal
	case rate > 0:
		s.leave = min(s.leave, -height/rate)
	}
	return s
}

// withinBall measures from the line's nearest point to the centre, which keeps its precision from afar.
func (l line) withinBall(center geom.Vec3, radius float64) span {
	offset := l.origin.Sub(center)
	speedSq := l.direction.LenSq()
	if speedSq < 1e-30 {
		if offset.Len() <= radius {
			return everywhere
		}
		return nowhere
	}
	middle := -offset.Dot(l.direction) / speedSq
	halfSq := (float64(radius*radius) - offset.AddScaled(l.direction, middle).LenSq()) / speedSq
	if halfSq < 0 {
		return nowhere
	}
	half := math.Sqrt(halfSq)
	return span{enter: middle - half, leave: middle + half, normal: offset.AddScaled(l.direction, middle-half).Unit()}
}

// throughTriangle lets no ray slip between two triangles, because each edge is tested by
// one product that only changes its sign when the edge is reversed.
func (l line) throughTriangle(p, q, r geom.Vec3) span {
	a, b, c := p.Sub(l.origin), q.Sub(l.origin), r.Sub(l.origin)
	ab, bc, ca := a.Cross(b).Dot(l.direction), b.Cross(c).Dot(l.direction), c.Cross(a).Dot(l.direction)
	if (ab < 0 || bc < 0 || ca < 0) && (ab > 0 || bc > 0 || ca > 0) {
		return nowhere
	}
	front := q.Sub(p).Cross(r.Sub(p)).Unit()
	rate := front.Dot(l.direction)
	if math.Abs(rate) < 1e-12 {
		return nowhere
	}
	distance := front.Dot(a) / rate
	return span{enter: distance, leave: distance, normal: front.Scale(-sign(rate))}
}
