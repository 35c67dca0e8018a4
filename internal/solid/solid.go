// Package solid is polyhedra in the form that is easy to cut: a list of faces.
package solid

import (
	"math"
	"slices"

	"github.com/clinker-physics/clinker/internal/geom"
	"github.com/clinker-physics/clinker/internal/shape"
)

// Sliver is the overlap below which two solids merely touch.
const Sliver = 1e-6 // m

// Solid is a convex polyhedron. It never changes.
type Solid struct {
	Faces  []Face
	Bounds geom.Box
}

// Face is a polygon whose points run counter-clockwise, seen from outside.
type Face struct {
	Plane  geom.Plane
	Points []geom.Vec3
}

// Bounds returns a box around the solid of a shape, without making it.
func Bounds(s *shape.Shape, frame *geom.Frame) geom.Box {
	const widening = 0.1 // more than flat faces ever add to a radius
	if s.Curved() {
		return s.Bounds(frame).Grown(float64(widening * s.Size.X))
	}
	return s.Bounds(frame)
}

func newSolid(faces []Face) *Solid {
	s := &Solid{Faces: faces, Bounds: geom.Nowhere}
	for _, f := range faces {
		s.Bounds.Include(f.Points)
	}
	return s
}

// Of returns a convex shape as a solid. A curved one gets flat faces and keeps its volume.
func Of(s *shape.Shape, frame *geom.Frame) *Solid {
	if s.Curved() {
		return lathe(s, frame)
	}
	faces := make([]Face, len(s.Hull.Faces))
	corners := 0
	for _, f := range s.Hull.Faces {
		corners += len(f.Corners)
	}
	points := make([]geom.Vec3, 0, corners)
	for i := range faces {
		f := &s.Hull.Faces[i]
		first := len(points)
		for _, corner := range f.Corners {
			points = append(points, frame.Apply(s.Hull.Vertices[corner].Mul(s.Size)))
		}
		plane := s.FacePlane(f)
		plane.Normal = frame.Axes.Apply(plane.Normal)
		plane.Offset += plane.Normal.Dot(frame.Origin)
		faces[i] = Face{plane, slices.Clip(points[first:])}
	}
	return newSolid(faces)
}

// A curved shape has so many faces around, and so many bands of them from its equator to a pole.
const (
	sides = 12
	bands = 3
)

// FaceCount returns about how many faces the solid of a shape has, without making it.
func FaceCount(s *shape.Shape) int {
	switch {
	case s.Kind == shape.Surface:
		return s.Mesh.Len()
	case s.Kind == shape.Cylinder:
		return sides + 2
	case s.Curved():
		return sides*(2*bands-1) + 2
	}
	return len(s.Hull.Faces)
}

// lathe turns the outline of a curved shape about its axis.
func lathe(s *shape.Shape, frame *geom.Frame) *Solid {
	radius, half := s.Size.X, s.Size.Y
	outline := []geom.Vec3{{X: radius, Y: half}} // the upper half, rising
	for band := 1; band < bands && s.Kind != shape.Cylinder; band++ {
		sin, cos := geom.SinCos(math.Pi / 2 * float64(band) / (bands - 0.5))
		outline = append(outline, geom.Vec3{X: radius * cos, Y: half + float64(radius*sin)})
	}
	for _, p := range outline {
		if p.Y > 0 {
			outline = slices.Insert(slices.Clip(outline), 0, geom.Vec3{X: p.X, Y: -p.Y})
		}
	}
	build := func(widen float64) *Solid {
		rings := make([][]geom.Vec3, len(outline))
		for i, p := range outline {
			for side := range sides {
				sin, cos := geom.SinCos(2 * math.Pi * (float64(side) + 0.5) / sides)
				rings[i] = append(rings[i], frame.Apply(geom.Vec3{X: p.X * widen * sin, Y: p.Y, Z: p.X * widen * cos}))
			}
		}
		bottom := slices.Clone(rings[0])
		slices.Reverse(bottom)
		faces := []Face{FaceOf(bottom), FaceOf(rings[len(rings)-1])}
		for i, upper := range rings[1:] {
			for side := range sides {
				next := (side + 1) % sides
				faces = append(faces, FaceOf([]geom.Vec3{rings[i][side], rings[i][next], upper[next], upper[side]}))
			}
		}
		return newSolid(faces)
	}
	// Flat faces lose volume, which goes with the square of the width.
	return build(math.Sqrt(s.Moments().Amount / build(1).Moments().Amount))
}

// FaceOf returns a polygon as a face.
func FaceOf(points []geom.Vec3) Face {
	return Face{geom.Through(points[0], Area(points).Unit()), points}
}

// Area returns a polygon's normal times its area.
func Area(points []geom.Vec3) (area geom.Vec3) {
	for i := 2; i < len(points); i++ {
		area = area.AddScaled(points[i-1].Sub(points[0]).Cross(points[i].Sub(points[0])), 0.5)
	}
	return area
}

// PointOn maps the unit cube to a polygon: z chooses a triangle of its fan by area, and x and y a point of that.
func PointOn(polygon []geom.Vec3, at geom.Vec3) geom.Vec3 {
	corner, left := 2, float64(at.Z*Area(polygon).Len())
	for ; corner < len(polygon)-1; corner++ {
		left -= float64(polygon[corner-1].Sub(polygon[0]).Cross(polygon[corner].Sub(polygon[0])).Len() / 2)
		if left < 0 {
			break
		}
	}
	if at.X+at.Y > 1 {
		at.X, at.Y = 1-at.X, 1-at.Y
	}
	return polygon[0].AddScaled(polygon[corner-1].Sub(polygon[0]), at.X).AddScaled(polygon[corner].Sub(polygon[0]), at.Y)
}

// Moments returns the moments by volume.
func (s *Solid) Moments() (sum shape.Moments) {
	apex := s.Faces[0].Points[0]
	for _, f := range s.Faces[1:] {
		for i := 2; i < len(f.Points); i++ {
			sum.AddTetrahedron(apex, f.Points[0], f.Points[i-1], f.Points[i])
		}
	}
	return sum
}

// Contains reports whether a point is inside or on the surface.
func (s *Solid) Contains(point geom.Vec3) bool {
	for i := range s.Faces {
		if s.Faces[i].Plane.Height(point) > 0 {
			return false
		}
	}
	return true
}

// Shadow returns the area of the solid as seen along a unit vector.
func (s *Solid) Shadow(direction geom.Vec3) (area float64) {
	for _, f := range s.Faces {
		area += max(0, Area(f.Points).Dot(direction))
	}
	return area
}

// heights returns the least and greatest height of some points above a plane.
func heights(points []geom.Vec3, plane geom.Plane) (low, high float64) {
	low, high = math.Inf(1), math.Inf(-1)
	for _, p := range points {
		h := plane.Height(p)
		if h < low {
			low = h
		}
		if h > high {
			high = h
		}
	}
	return low, high
}

func (s *Solid) heights(plane geom.Plane) (low, high float64) {
	low, high = math.Inf(1), math.Inf(-1)
	for _, f := range s.Faces {
		l, h := heights(f.Points, plane)
		low, high = min(low, l), max(high, h)
	}
	return low, high
}
