package hydro

import (
	"math"
	"slices"

	"github.com/clinker-physics/clinker/internal/geom"
	"github.com/clinker-physics/clinker/internal/shape"
)

// sliver is the overlap below which two solids merely touch.
const sliver = 1e-6 // m

// solid is a convex polyhedron as a list of faces, the form that is easy to cut.
type solid struct {
	faces  []face
	bounds geom.Box
}

type face struct {
	plane  geom.Plane
	points []geom.Vec3
}

func newSolid(faces []face) *solid {
	s := &solid{faces: faces, bounds: geom.Nowhere}
	for _, f := range faces {
		s.bounds.Include(f.points)
	}
	return s
}

// solidOf returns a shape as a solid. A curved one gets flat faces and keeps its volume.
func solidOf(s *shape.Shape, frame *geom.Frame) *solid {
	if s.Curved() {
		return lathe(s, frame)
	}
	faces := make([]face, len(s.Hull.Faces))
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
		faces[i] = face{plane, slices.Clip(points[first:])}
	}
	return newSolid(faces)
}

// lathe turns the outline of a curved shape about its axis.
func lathe(s *shape.Shape, frame *geom.Frame) *solid {
	const (
		sides = 12
		bands = 3 // from the equator to a pole
	)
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
	build := func(widen float64) *solid {
		rings := make([][]geom.Vec3, len(outline))
		for i, p := range outline {
			for side := range sides {
				sin, cos := geom.SinCos(2 * math.Pi * (float64(side) + 0.5) / sides)
				rings[i] = append(rings[i], frame.Apply(geom.Vec3{X: p.X * widen * sin, Y: p.Y, Z: p.X * widen * cos}))
			}
		}
		bottom := slices.Clone(rings[0])
		slices.Reverse(bottom)
		faces := []face{outerFace(bottom), outerFace(rings[len(rings)-1])}
		for i, upper := range rings[1:] {
			for side := range sides {
				next := (side + 1) % sides
				faces = append(faces, outerFace([]geom.Vec3{rings[i][side], rings[i][next], upper[next], upper[side]}))
			}
		}
		return newSolid(faces)
	}
	// Flat faces lose volume, which goes with the square of the width.
	volume, _ := build(1).measure()
	return build(math.Sqrt(s.Moments().Amount / volume))
}

func outerFace(points []geom.Vec3) face {
	return face{geom.Through(points[0], areaOf(points).Unit()), points}
}

// areaOf returns a polygon's normal times its area.
func areaOf(points []geom.Vec3) (area geom.Vec3) {
	for i := 2; i < len(points); i++ {
		area = area.AddScaled(points[i-1].Sub(points[0]).Cross(points[i].Sub(points[0])), 0.5)
	}
	return area
}

// measure returns the volume and its first moment.
func (s *solid) measure() (volume float64, moment geom.Vec3) {
	var sum Cut
	apex := s.faces[0].points[0]
	for _, f := range s.faces {
		for i := 2; i < len(f.points); i++ {
			sum.addTetrahedron(apex, f.points[0], f.points[i-1], f.points[i])
		}
	}
	return sum.Volume, sum.Moment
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

func (s *solid) heights(plane geom.Plane) (low, high float64) {
	low, high = math.Inf(1), math.Inf(-1)
	for _, f := range s.faces {
		l, h := heights(f.points, plane)
		low, high = min(low, l), max(high, h)
	}
	return low, high
}
