package shape

import (
	"math"

	"github.com/clinker-physics/clinker/internal/geom"
)

// Feature returns the face, segment or point of the core that best faces the
// unit vector direction, appended to points. A face runs counter-clockwise about
// its normal; the others have a zero normal.
func (s *Shape) Feature(direction geom.Vec3, points []geom.Vec3) (_ []geom.Vec3, normal geom.Vec3) {
	switch s.Kind {
	case Sphere:
		return append(points, geom.Vec3{}), normal
	case Capsule:
		return append(points, geom.Vec3{Y: -s.Size.Y}, geom.Vec3{Y: s.Size.Y}), normal
	case Cylinder:
		return s.cylinderFeature(direction, points)
	}
	face, normal := s.bestFace(direction)
	for _, corner := range face.Corners {
		points = append(points, s.Hull.Vertices[corner].Mul(s.Size))
	}
	return points, normal
}

// FaceNormal returns the normal that [Shape.Feature] would.
func (s *Shape) FaceNormal(direction geom.Vec3) (normal geom.Vec3) {
	switch {
	case s.Hull != nil:
		_, normal = s.bestFace(direction)
	case s.Kind == Cylinder && math.Abs(direction.Y) > math.Sqrt2/2:
		normal.Y = signed(1, direction.Y)
	}
	return normal
}

// bestFace chooses among the faces around the farthest vertex, so that the face
// holds the deepest point.
func (s *Shape) bestFace(direction geom.Vec3) (best *Face, normal geom.Vec3) {
	h := s.Hull
	if s.Kind == Box {
		axis := direction.Abs().Major()
		best = &h.Faces[2*axis]
		if direction.At(axis) < 0 {
			best = &h.Faces[2*axis+1]
		}
		return best, best.Plane.Normal
	}
	bestAlignment := math.Inf(-1)
	for _, i := range h.around[h.farthest(direction.Mul(s.Size))] {
		n := s.FacePlane(&h.Faces[i]).Normal
		if alignment := n.Dot(direction); alignment > bestAlignment {
			best, normal = &h.Faces[i], n
			bestAlignment = alignment
		}
	}
	return best, normal
}

// cylinderFeature stands a twelve-sided polygon in for a cap. Once the cap tilts,
// the polygon turns to put a corner at the deepest point; a level one stays still,
// so that rounding does not move its corners from tick to tick.
func (s *Shape) cylinderFeature(direction geom.Vec3, points []geom.Vec3) ([]geom.Vec3, geom.Vec3) {
	const (
		level    = 0.9998 // the cosine of the tilt up to which a cap is level
		corners  = 12
		sin, cos = 0.5, 0.8660254037844386 // of the 30° between corners
	)
	spoke := radial(direction).Scale(s.Size.X)
	normal := s.FaceNormal(direction)
	if normal.Y == 0 {
		return append(points, spoke.With(1, -s.Size.Y), spoke.With(1, s.Size.Y)), normal
	}
	if math.Abs(direction.Y) > level {
		spoke = geom.Vec3{X: s.Size.X}
	}
	for range corners {
		points = append(points, spoke.AddScaled(normal, s.Size.Y))
		spoke = spoke.Scale(cos).AddScaled(normal.Cross(spoke), sin)
	}
	return points, normal
}
