package bvh

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/clinker-physics/clinker/internal/geom"
)

func TestRankedTreeAgreesWithAWalkOfItsList(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	point := func(size int) geom.Vec3 { // on a grid, so that there are ties
		return geom.Vec3{X: float64(random.IntN(size)), Y: float64(random.IntN(size)), Z: float64(random.IntN(size))}
	}
	var tree Ranked
	for trial := range 300 {
		boxes := make([]geom.Box, trial)
		for i := range boxes {
			boxes[i] = geom.Around(point(20), point(3))
		}
		tree.Build(len(boxes), func(i int) geom.Box { return boxes[i] })
		box, probe := geom.Around(point(20), point(5)), Probe{Origin: point(20)}
		first, nearest, least := -1, -1, math.Inf(1)
		for i, b := range slices.Backward(boxes) {
			if i%2 == 1 && b.Overlaps(box) {
				first = i
			}
			if distance := probe.Reach(b); distance <= least {
				nearest, least = i, distance
			}
		}
		odd := func(i int) bool { return i%2 == 1 }
		if got := tree.First(box, odd); got != first || tree.Any(box, 50, odd) != (first >= 0 && first < 50) {
			t.Fatalf("trial %d: the first is %d, want %d", trial, got, first)
		}
		if got := tree.Nearest(probe.Origin, func(i int) float64 { return probe.Reach(boxes[i]) }); got != nearest {
			t.Fatalf("trial %d: the nearest is %d, want %d", trial, got, nearest)
		}
	}
}
