// Package shape is the geometry of single shapes: their extent, their moments,
// and the points and faces that lie farthest along a direction.
package shape

import (
	"math"

	"github.com/clinker-physics/clinker/internal/geom"
)

// Kind says how to read a [Shape].
type Kind uint8

// The kinds of shape. Capsules and cylinders lie along y.
const (
	None     Kind = iota
	Sphere        // Size.X is the radius.
	Capsule       // Size.X is the radius, Size.Y half the length of the core.
	Cylinder      // Size.X is the radius, Size.Y half the height.
	Box           // Size is the half extents, and Hull is [Cube].
	Polytope      // Hull, stretched by Size.
	Surface       // Mesh, scaled by Size.X.
	Plane         // All that lies below y = 0.
)

// Shape is a shape in its own space, with any scale already applied.
//
// A convex shape is a core grown by a radius. The core of a sphere is a point
// and that of a capsule a segment; the others have no radius.
type Shape struct {
	Kind Kind
	Size geom.Vec3
	Hull *Hull
	Mesh *Mesh
}

// NewBox returns a box with the given half extents.
func NewBox(half geom.Vec3) Shape { return Shape{Kind: Box, Size: half, Hull: Cube} }

// Radius returns how far the surface lies beyond the core.
func (s *Shape) Radius() float64 {
	if s.Kind == Sphere || s.Kind == Capsule {
		return s.Size.X
	}
	return 0
}

// IsConvex reports whether the shape is convex and bounded.
func (s *Shape) IsConvex() bool { return s.Kind < Surface }

// HasVolume reports whether the shape bounds a solid.
func (s *Shape) HasVolume() bool {
	if s.Kind == Surface {
		return s.Mesh.Closure() == Closed
	}
	return s.Kind != None && s.Kind != Plane
}

// Middle returns a point well inside a convex shape.
func (s *Shape) Middle() geom.Vec3 {
	if s.Kind == Polytope {
		return s.Hull.moments.Center().Mul(s.Size)
	}
	return geom.Vec3{}
}

// Contains reports whether a point is in a shape that has volume.
func (s *Shape) Contains(point geom.Vec3) bool {
	radius, beyond := s.Size.X, math.Abs(point.Y)-s.Size.Y
	switch s.Kind {
	case Box:
		return math.Abs(point.X) <= s.Size.X && beyond <= 0 && math.Abs(point.Z) <= s.Size.Z
	case Sphere:
		return point.LenSq() <= radius*radius
	case Capsule:
		return point.With(1, max(0, beyond)).LenSq() <= radius*radius
	case Cylinder:
		return beyond <= 0 && point.With(1, 0).LenSq() <= radius*radius
	case Surface:
		return s.Mesh.Contains(point.Scale(1 / s.Size.X))
	}
	unstretched := geom.Vec3{X: point.X / s.Size.X, Y: point.Y / s.Size.Y, Z: point.Z / s.Size.Z}
	for i := range s.Hull.Faces {
		if s.Hull.Faces[i].Plane.Height(unstretched) > 0 {
			return false
		}
	}
	return true
}

// Curved reports whether any of the surface is curved.
func (s *Shape) Curved() bool { return s.Kind >= Sphere && s.Kind <= Cylinder }

// Core returns the box around the core.
func (s *Shape) Core() geom.Box {
	switch s.Kind {
	case Capsule:
		return geom.Around(geom.Vec3{}, geom.Vec3{Y: s.Size.Y})
	case Cylinder:
		return geom.Around(geom.Vec3{}, s.Size.With(2, s.Size.X))
	case Box, Polytope:
		return geom.Box{Min: s.Hull.bounds.Min.Mul(s.Size), Max: s.Hull.bounds.Max.Mul(s.Size)}
	case Surface:
		bounds := s.Mesh.tree.Bounds()
		return geom.Box{Min: bounds.Min.Scale(s.Size.X), Max: bounds.Max.Scale(s.Size.X)}
	case Plane:
		const far = 1 << 25 // beyond any coordinate
		return geom.Box{Min: geom.Splat(-far), Max: geom.Vec3{X: far, Z: far}}
	}
	return geom.Box{}
}

// Bounds returns a box around the shape when it is placed by frame.
func (s *Shape) Bounds(frame *geom.Frame) geom.Box { return frame.Bound(s.Core()).Grown(s.Radius()) }

// Reach returns the distance from the origin to the farthest point.
func (s *Shape) Reach() float64 {
	core := s.Core()
	reach := core.Center().Abs().Add(core.Half()).Len() + s.Radius()
	if s.Kind == Polytope {
		return min(reach, s.Hull.reach*s.Size.Greatest())
	}
	return reach
}

// Thickness returns about half the shape's least width.
func (s *Shape) Thickness() float64 {
	if s.Kind == Polytope {
		return s.Hull.thickness * s.Size.Least()
	}
	return s.Core().Half().Least() + s.Radius()
}

// Support returns the point of the core that lies farthest along direction.
func (s *Shape) Support(direction geom.Vec3) geom.Vec3 {
	switch s.Kind {
	case Capsule:
		return geom.Vec3{Y: signed(s.Size.Y, direction.Y)}
	case Cylinder:
		return radial(direction).Scale(s.Size.X).With(1, signed(s.Size.Y, direction.Y))
	case Box:
		return geom.Vec3{X: signed(s.Size.X, direction.X), Y: signed(s.Size.Y, direction.Y), Z: signed(s.Size.Z, direction.Z)}
	case Polytope:
		return s.Hull.Vertices[s.Hull.farthest(direction.Mul(s.Size))].Mul(s.Size)
	case Surface:
		return s.Mesh.farthest(direction).Scale(s.Size.X)
	}
	return geom.Vec3{}
}

// signed gives size the sign of x. Adding zero makes −0 count as positive.
func signed(size, x float64) float64 { return math.Copysign(size, x+0) }

// radial returns the unit vector that points as direction does around the y axis.
func radial(direction geom.Vec3) geom.Vec3 {
	if r := direction.With(1, 0).Unit(); r != (geom.Vec3{}) {
		return r
	}
	return geom.Vec3{X: 1}
}

// FacePlane returns the plane of one of the hull's faces, stretched to the shape's size.
func (s *Shape) FacePlane(face *Face) geom.Plane {
	size := s.Size
	if size.X == size.Y && size.Y == size.Z {
		return geom.Plane{Normal: face.Plane.Normal, Offset: float64(face.Plane.Offset * size.X)}
	}
	normal := face.Plane.Normal.Mul(geom.Vec3{X: 1 / size.X, Y: 1 / size.Y, Z: 1 / size.Z})
	scale := 1 / normal.Len()
	return geom.Plane{Normal: normal.Scale(scale), Offset: float64(face.Plane.Offset * scale)}
}
