package collide

import (
	"github.com/clinker-physics/clinker/internal/geom"
	"github.com/clinker-physics/clinker/internal/shape"
)

// Convex is a convex shape or a triangle, placed in the space that a pair shares. A mesh or a
// plane may be placed in one too, but only to be cut up by [Scratch.Pieces].
//
// A triangle is kept in the Frame, which has room for just its three corners and its normal. So a Convex
// stays one flat value, which is copied and stored without allocating. And with the corners as the axes,
// Axes.Unapply gives the dot products of a direction with all three, the greatest of which picks the
// support point: the same call that takes the direction into any other shape's own space.
type Convex struct {
	Shape shape.Shape // of kind None for a triangle
	Frame geom.Frame  // For a triangle, the axes are its corners and the origin is its normal.
}

// Triangle returns the triangle whose front is the side from which a, b and c run counter-clockwise.
func Triangle(a, b, c geom.Vec3) (t Convex) {
	t.setTriangle(a, b, c)
	return t
}

func (c *Convex) setTriangle(p, q, r geom.Vec3) {
	c.Frame.Axes.X = p
	c.Frame.Axes.Y = q
	c.Frame.Axes.Z = r
	c.Frame.Origin = q.Sub(p).Cross(r.Sub(p)).Unit()
}

// IsTriangle reports whether c was made by [Triangle].
func (c *Convex) IsTriangle() bool { return c.Shape.Kind == shape.None }

// Front returns the plane of a triangle.
func (c *Convex) Front() geom.Plane { return geom.Through(c.Frame.Axes.X, c.Frame.Origin) }

// Center returns a point inside.
func (c *Convex) Center() geom.Vec3 {
	if c.IsTriangle() {
		corners := &c.Frame.Axes
		return corners.X.Add(corners.Y).Add(corners.Z).Scale(1.0 / 3)
	}
	if c.Shape.Kind == shape.Polytope {
		return c.Frame.Apply(c.Shape.Middle())
	}
	return c.Frame.Origin
}

// Support returns the point of the core that lies farthest along direction.
func (c *Convex) Support(direction geom.Vec3) geom.Vec3 {
	if c.Shape.Kind == shape.Sphere {
		return c.Frame.Origin
	}
	local := c.Frame.Axes.Unapply(direction)
	if c.IsTriangle() {
		return c.Frame.Axes.Column(local.Major())
	}
	return c.Frame.Axes.Apply(c.Shape.Support(local)).Add(c.Frame.Origin)
}

// Extent returns how far the surface reaches along the unit vector direction.
func (c *Convex) Extent(direction geom.Vec3) float64 {
	local := c.Frame.Axes.Unapply(direction)
	switch c.Shape.Kind {
	case shape.None:
		return local.Greatest()
	case shape.Box:
		return c.Frame.Origin.Dot(direction) + local.Abs().Dot(c.Shape.Size)
	}
	return c.Frame.Origin.Dot(direction) + c.Shape.Support(local).Dot(local) + c.Shape.Radius()
}

// FaceNormal returns the normal of the face that best faces direction, or zero if there is none.
func (c *Convex) FaceNormal(direction geom.Vec3) geom.Vec3 {
	if !c.IsTriangle() {
		return c.Frame.Axes.Apply(c.Shape.FaceNormal(c.Frame.Axes.Unapply(direction)))
	}
	if c.Frame.Origin.Dot(direction) < 0 {
		return c.Frame.Origin.Neg()
	}
	return c.Frame.Origin
}

// feature is a face, a segment or a point of a core.
type feature struct {
	points []geom.Vec3
	normal geom.Vec3 // zero unless it is a face
}

func (c *Convex) feature(direction geom.Vec3, f *feature) {
	if c.IsTriangle() {
		corners := &c.Frame.Axes
		f.points = append(f.points[:0], corners.X, corners.Y, corners.Z)
		f.normal = c.FaceNormal(direction)
		if f.normal != c.Frame.Origin { // The back winds the other way.
			f.points[1], f.points[2] = f.points[2], f.points[1]
		}
		return
	}
	f.points, f.normal = c.Shape.Feature(c.Frame.Axes.Unapply(direction), f.points[:0])
	f.normal = c.Frame.Axes.Apply(f.normal)
	for i, p := range f.points {
		f.points[i] = c.Frame.Axes.Apply(p).Add(c.Frame.Origin)
	}
}

func (c *Convex) round() bool { return c.Shape.Kind == shape.Sphere || c.Shape.Kind == shape.Capsule }

// segment returns the ends of the core of a sphere or a capsule.
func (c *Convex) segment() (from, to geom.Vec3) {
	if c.Shape.Kind == shape.Sphere {
		return c.Frame.Origin, c.Frame.Origin
	}
	half := c.Frame.Axes.Y.Scale(c.Shape.Size.Y)
	return c.Frame.Origin.Sub(half), c.Frame.Origin.Add(half)
}
