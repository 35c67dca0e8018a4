package collide

import (
	"math"

	"github.com/clinker-physics/clinker/internal/geom"
	"github.com/clinker-physics/clinker/internal/shape"
)

// Hit is where a ray, a moving shape or a growing ball first meets a surface.
type Hit struct {
	Distance      float64
	Point, Normal geom.Vec3
	Depth         float64 // of a shape that starts inside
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
	var s span
	if c.IsTriangle() {
		s = line{origin, direction}.throughTriangle(c)
	} else {
		s = line{c.Frame.Unapply(origin), c.Frame.Axes.Unapply(direction)}.through(&c.Shape)
		s.normal = c.Frame.Axes.Apply(s.normal)
	}
	hit := Hit{Distance: s.enter, Point: origin.AddScaled(direction, s.enter), Normal: s.normal}
	return hit, s.enter >= 0 && s.enter <= s.leave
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
	within := everywhere
	for i := range s.Hull.Faces {
		within = l.behind(s.FacePlane(&s.Hull.Faces[i]), within)
	}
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
func (l line) throughTriangle(triangle *Convex) span {
	corners := &triangle.Frame.Axes
	front := triangle.Front()
	a, b, c := corners.X.Sub(l.origin), corners.Y.Sub(l.origin), corners.Z.Sub(l.origin)
	sides := geom.Vec3{X: a.Cross(b).Dot(l.direction), Y: b.Cross(c).Dot(l.direction), Z: c.Cross(a).Dot(l.direction)}
	rate := front.Normal.Dot(l.direction)
	if math.Abs(rate) < 1e-12 || sides.Least() < 0 && sides.Greatest() > 0 {
		return nowhere
	}
	distance := -front.Height(l.origin) / rate
	return span{enter: distance, leave: distance, normal: front.Normal.Scale(-sign(rate))}
}
