package survey

import (
	"cmp"
	"math"
	"slices"

	"github.com/clinker-physics/clinker/internal/bvh"
	"github.com/clinker-physics/clinker/internal/geom"
	"github.com/clinker-physics/clinker/internal/shape"
)

// outline is what the rulers need to know of a solid.
type outline struct {
	geom.Box
	area   float64 // half its surface
	square bool    // It is a box along the axes.
}

func outlineOf(s *shape.Shape, frame *geom.Frame) outline {
	size := s.Core().Grown(s.Radius()).Half().Scale(2)
	bounds := s.Bounds(frame)
	half := bounds.Half()
	square := s.Kind == shape.Box && 8*half.X*half.Y*half.Z < 1.001*size.X*size.Y*size.Z
	return outline{bounds, size.Dot(geom.Vec3{X: size.Y, Y: size.Z, Z: size.X}), square}
}

// wall returns the length of wall that a slice across an axis meets. A slanting rod has much less than its box.
func (o *outline) wall(axis int) float64 {
	size := o.Max.Sub(o.Min)
	across := size.With(axis, 0)
	return min(across.X+across.Y+across.Z, o.area/size.At(axis))
}

// withoutStrays leaves out the solids that have too few others near them to be part of a hull, unless all have.
func withoutStrays(outlines []outline, gap float64) (kept []outline) {
	var tree bvh.Ranked
	tree.Build(len(outlines), func(i int) geom.Box { return outlines[i].Box })
	for _, o := range outlines {
		near := 0
		enough := func(int) bool {
			near++
			return near == fewestPieces
		}
		if tree.Any(o.Grown(gap+float64(math.Sqrt(o.area)/4)), len(outlines), enough) {
			kept = append(kept, o)
		}
	}
	if len(kept) == 0 {
		return outlines
	}
	return kept
}

// profile cuts an axis wherever a solid begins or ends. The density of each stretch is the square root of the
// length of wall that a slice through it meets.
func profile(outlines []outline, axis int) (stretches []stretch) {
	type step struct{ at, wall float64 }
	steps := make([]step, 0, 2*len(outlines))
	for i := range outlines {
		o := &outlines[i]
		steps = append(steps, step{o.Min.At(axis), o.wall(axis)}, step{o.Max.At(axis), -o.wall(axis)})
	}
	slices.SortFunc(steps, func(a, b step) int { return cmp.Or(cmp.Compare(a.at, b.at), cmp.Compare(a.wall, b.wall)) })
	var met slice
	for i, s := range steps[:len(steps)-1] {
		met.add(s.wall)
		if next := steps[i+1].at; next > s.at {
			stretches = append(stretches, stretch{s.at, next, float64((next - s.at) * math.Sqrt(met.length()))})
		}
	}
	return stretches
}

// slice sums the walls that a plane meets.
type slice struct {
	count        int
	sum, squares float64
}

// add takes a wall away if it is negative.
func (s *slice) add(wall float64) {
	sign := math.Copysign(1, wall)
	s.count += int(sign)
	s.sum += wall
	s.squares += float64(wall * math.Abs(wall))
	if s.count == 0 {
		*s = slice{}
	}
}

// length leaves out about the longest wall, since no one convex solid encloses anything, however large it is.
func (s *slice) length() float64 {
	const least = 1e-6 // of the sum, so that the whole profile has some weight
	if !(s.sum > 0) {
		return 0
	}
	return max(s.sum-s.squares/s.sum, float64(least*s.sum))
}
