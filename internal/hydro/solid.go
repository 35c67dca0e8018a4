package hydro

import (
	"cmp"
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
	outer  bool // It is the shape's own surface, and not a cut.
}

func newSolid(faces []face) *solid {
	s := &solid{faces: faces, bounds: geom.Nowhere}
	for _, f := range faces {
		s.bounds = s.bounds.Union(geom.Enclose(f.points))
	}
	return s
}

// solidOf returns a shape as a solid. A curved one gets flat faces and keeps its volume.
func solidOf(s *shape.Shape, frame *geom.Frame) *solid {
	if s.Curved() {
		return lathe(s, frame)
	}
	faces, corners := make([]face, len(s.Hull.Faces)), 0
	for _, f := range s.Hull.Faces {
		corners += len(f.Corners)
	}
	points := make([]geom.Vec3, 0, corners)
	for i := range faces {
		f, first := &s.Hull.Faces[i], len(points)
		for _, corner := range f.Corners {
			points = append(points, frame.Apply(s.Hull.Vertices[corner].Mul(s.Size)))
		}
		plane := s.FacePlane(f)
		plane.Normal = frame.Axes.Apply(plane.Normal)
		plane.Offset += plane.Normal.Dot(frame.Origin)
		faces[i] = face{plane, slices.Clip(points[first:]), true}
	}
	return newSolid(faces)
}

// lathe turns the outline of a curved shape about its axis.
func lathe(s *shape.Shape, frame *geom.Frame) *solid {
	const sides, bands = 12, 3
	radius, half := s.Size.X, s.Size.Y
	outline := []geom.Vec3{{X: radius, Y: half}} // the upper half, rising
	for band := 1; band < bands && s.Kind != shape.Cylinder; band++ {
		sin, cos := geom.SinCos(math.Pi / 2 * float64(band) / (bands - 0.5))
		outline = append(outline, geom.Vec3{X: radius * cos, Y: half + radius*sin})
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
	volume, _ := build(1).measure()
	return build(math.Sqrt(s.Moments().Amount / volume))
}

func outerFace(points []geom.Vec3) face {
	return face{geom.Through(points[0], areaOf(points).Unit()), points, true}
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

// split returns what lies behind a plane and in front of it; either may be nil.
func (s *solid) split(plane geom.Plane) (behind, front *solid) {
	switch low, high := s.heights(plane); {
	case high < sliver:
		return s, nil
	case low > -sliver:
		return nil, s
	}
	var faces [2][]face
	var rim []geom.Vec3
	for _, f := range s.faces {
		for side, cut := range [2]geom.Plane{plane, plane.Flipped()} {
			points := f.points
			if _, high := heights(points, cut); high > 0 {
				points = cut.Clip(points, make([]geom.Vec3, 0, len(points)+1))
			}
			if len(points) >= 3 {
				faces[side] = append(faces[side], face{f.plane, points, f.outer})
			}
			for _, p := range points {
				const same = 1e-9
				if math.Abs(plane.Height(p)) < same && !slices.ContainsFunc(rim, func(q geom.Vec3) bool { return p.Sub(q).Within(same) }) {
					rim = append(rim, p)
				}
			}
		}
	}
	if len(rim) >= 3 {
		sortAround(rim, plane.Normal)
		back := slices.Clone(rim)
		slices.Reverse(back)
		faces[0], faces[1] = append(faces[0], face{plane, rim, false}), append(faces[1], face{plane.Flipped(), back, false})
	}
	return newSolid(faces[0]), newSolid(faces[1])
}

// sortAround orders the corners of a convex polygon counter-clockwise.
func sortAround(points []geom.Vec3, normal geom.Vec3) {
	var center geom.Vec3
	for _, p := range points {
		center = center.AddScaled(p, 1/float64(len(points)))
	}
	u, v := normal.Tangents()
	turn := func(p geom.Vec3) float64 { // It rises with the angle, and needs no trigonometry.
		x, y := p.Sub(center).Dot(u), p.Sub(center).Dot(v)
		t := 1 - x/(math.Abs(x)+math.Abs(y))
		if y < 0 {
			return -t
		}
		return t
	}
	slices.SortFunc(points, func(a, b geom.Vec3) int { return cmp.Compare(turn(a), turn(b)) })
}

// clearOf reports whether one of other's faces has all of s in front of it.
func (s *solid) clearOf(other *solid) bool {
	return slices.ContainsFunc(other.faces, func(f face) bool {
		low, _ := s.heights(f.plane)
		return low > -sliver
	})
}

// subtract appends to rest the convex pieces of s that lie outside other.
func (s *solid) subtract(other *solid, rest []*solid) []*solid {
	whole := len(rest)
	if !s.bounds.Grown(-sliver).Overlaps(other.bounds) || s.clearOf(other) || other.clearOf(s) {
		return append(rest, s)
	}
	inside := s
	for _, f := range other.faces {
		var outside *solid
		if inside, outside = inside.split(f.plane); inside == nil {
			return append(rest[:whole], s)
		}
		if outside != nil {
			rest = append(rest, outside)
		}
	}
	return rest
}

// shade appends to rest the convex pieces of a polygon that, moved by offset, lie outside s.
func (s *solid) shade(polygon []geom.Vec3, offset geom.Vec3, rest [][]geom.Vec3) [][]geom.Vec3 {
	moved := func(f *face) geom.Plane {
		return geom.Plane{Normal: f.plane.Normal, Offset: f.plane.Offset - f.plane.Normal.Dot(offset)}
	}
	for i := range s.faces {
		if low, _ := heights(polygon, moved(&s.faces[i])); low > -sliver {
			return append(rest, polygon)
		}
	}
	whole, inside := len(rest), polygon
	for i := range s.faces {
		plane := moved(&s.faces[i])
		switch low, high := heights(inside, plane); {
		case low > -sliver:
			return append(rest[:whole], polygon)
		case high > sliver:
			rest = append(rest, plane.Flipped().Clip(inside, make([]geom.Vec3, 0, len(inside)+1)))
			inside = plane.Clip(inside, make([]geom.Vec3, 0, len(inside)+1))
		}
	}
	return rest
}
