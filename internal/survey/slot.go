package survey

import (
	"cmp"
	"slices"

	"github.com/clinker-physics/clinker/internal/bvh"
	"github.com/clinker-physics/clinker/internal/geom"
)

// addSlots gives a cell of its own to each gap between two square-set planks that the nodes would miss. So a hole
// that is left in a wall is found, however small it is beside the hull.
func addSlots(rulers *[3]ruler, outlines []outline, gap float64) {
	const mostJambs, mostSlots = 256, 8 // the largest planks that are tried; along one axis
	jambs := slices.DeleteFunc(slices.Clone(outlines), func(o outline) bool { return !o.square })
	slices.SortStableFunc(jambs, func(a, b outline) int { return cmp.Compare(b.area, a.area) })
	jambs = jambs[:min(len(jambs), mostJambs)]
	var tree bvh.Ranked
	tree.Build(len(outlines), func(i int) geom.Box { return outlines[i].Box })
	for axis := range rulers {
		r, added := &rulers[axis], 0
		for pair := 0; pair < len(jambs)*len(jambs) && added < mostSlots; pair++ {
			before, after := &jambs[pair/len(jambs)], &jambs[pair%len(jambs)]
			low, high := before.Max.At(axis), after.Min.At(axis)
			if high-low < 2*gap { // Much of so narrow a one is sealed.
				continue
			}
			facing := geom.Box{Min: before.Min.Max(after.Min).With(axis, low), Max: before.Max.Min(after.Max).With(axis, high)}
			if facing.Half().Least() <= 0 || r.hasNode(low+float64(gap/2), high-float64(gap/2)) {
				continue
			}
			if hasHole(facing, &tree, outlines, gap) {
				*r = r.with(low, high)
				added++
			}
		}
	}
}

// hasHole reports whether the solids leave some of a box clear. It tries the middle, and beside each solid in it.
func hasHole(box geom.Box, tree *bvh.Ranked, outlines []outline, gap float64) bool {
	isClear := func(point geom.Vec3) bool {
		at := geom.Box{Min: point, Max: point}
		return box.Contains(at) && !tree.Any(at.Grown(float64(gap/2)), len(outlines), func(int) bool { return true })
	}
	middle := box.Center()
	return isClear(middle) || tree.Any(box, len(outlines), func(i int) bool {
		around := outlines[i].Grown(gap)
		for axis := range 3 {
			if isClear(middle.With(axis, around.Min.At(axis))) || isClear(middle.With(axis, around.Max.At(axis))) {
				return true
			}
		}
		return false
	})
}

func (r *ruler) hasNode(low, high float64) bool {
	first, end := r.between(low, high)
	return first < end
}

// with returns the ruler with a cell from low to high. It takes the place of any edges within it or very near.
func (r *ruler) with(low, high float64) ruler {
	near := float64((high - low) / 16)
	last := len(r.edges) - 2 // The two edges at each end bound the solids, and stay.
	inner := slices.DeleteFunc(slices.Clone(r.edges[2:last]), func(edge float64) bool { return edge > low-near && edge < high+near })
	edges := slices.Concat(r.edges[:2], inner, r.edges[last:], []float64{low, high})
	slices.Sort(edges)
	return newRuler(slices.Compact(edges))
}
