package hydro

import (
	"math"

	"github.com/clinker-physics/clinker/internal/geom"
)

// grid divides a hull's bounds into regions.
type grid struct {
	origin, size geom.Vec3
	counts       [3]int
}

// newGrid aims at regions that follow the waves which matter to a boat, and are still few.
// A slender hull of any size has enough of them to pitch as a ship does. There are at least two along any
// direction in which the hull is not flat, so that resistance acts off centre and can slow a spin.
func newGrid(bounds geom.Box) *grid {
	const (
		wantedSize = 1.5  // m
		maxCount   = 10   // along one axis
		flat       = 0.3  // of the longest extent
		narrow     = 0.15 // likewise, for the next longest
	)
	extent := bounds.Max.Sub(bounds.Min)
	longest := extent.Greatest()
	next := extent.With(extent.Major(), 0)
	size := longest / geom.Clamp(math.Ceil(longest/min(wantedSize, next.Greatest())-0.01), 2, maxCount)
	g := &grid{origin: bounds.Min}
	for axis := range g.counts {
		count := max(1, math.Floor(extent.At(axis)/size+0.5))
		if extent.At(axis) > flat*longest || axis == next.Major() && extent.At(axis) > narrow*longest {
			count = max(2, count)
		}
		g.counts[axis] = int(count)
		g.size = g.size.With(axis, extent.At(axis)/count)
	}
	return g
}

func (g *grid) len() int { return g.counts[0] * g.counts[1] * g.counts[2] }

// index returns the region that holds a point.
func (g *grid) index(p geom.Vec3) (index int) {
	for axis, count := range g.counts {
		index = index*count + int(geom.Clamp((p.At(axis)-g.origin.At(axis))/g.size.At(axis), 0, float64(count-1)))
	}
	return index
}

// pieces returns into how many lengths a span must be cut to fit a region, roughly.
func (g *grid) pieces(span geom.Vec3) int {
	regions := span.Abs().Mul(geom.Vec3{X: 1 / g.size.X, Y: 1 / g.size.Y, Z: 1 / g.size.Z}).Greatest()
	return int(max(1, regions+0.5))
}

// divider returns a wall between regions that cuts well into the box.
func (g *grid) divider(box geom.Box) (geom.Plane, bool) {
	const overhang = 0.35 // of a region
	for axis := range 3 {
		origin, size := g.origin.At(axis), g.size.At(axis)
		wall := origin + float64(size*math.Ceil((box.Min.At(axis)-origin)/size+overhang))
		if wall < box.Max.At(axis)-float64(overhang*size) {
			return geom.Plane{Normal: geom.Axis(axis), Offset: wall}, true
		}
	}
	return geom.Plane{}, false
}
