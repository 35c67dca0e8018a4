package bvh

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/clinker-physics/clinker/internal/geom"
)

func TestFrozenTreeAgreesWithBruteForce(t *testing.T) {
	r := rand.New(rand.NewPCG(4, 4))
	point := func(scale float64) geom.Vec3 {
		return geom.Vec3{X: r.Float64(), Y: r.Float64(), Z: r.Float64()}.Scale(scale)
	}
	for _, count := range []int{0, 1, 2, 5, 700} {
		var boxes []Box
		for range count {
			boxes = append(boxes, Round(geom.Around(point(20), point(1))))
		}
		frozen := Freeze(boxes)
		for range 100 {
			within, probe := Round(geom.Around(point(20), point(6))), Probe{Origin: point(20)}
			var want []int32
			region, nearest := geom.Nowhere, math.Inf(1)
			for i := range boxes {
				nearest = min(nearest, probe.Reach(boxes[i].Geom()))
				if boxes[i].Overlaps(&within) {
					want = append(want, int32(i))
					region = region.Union(boxes[i].Geom().Intersection(within.Geom()))
				}
			}
			if got := frozen.Overlapping(&within, nil); !slices.Equal(slices.Sorted(slices.Values(got)), want) {
				t.Fatalf("%d boxes: found %v, want %v", count, got, want)
			}
			if got, found := frozen.Region(within.Geom()); found != (want != nil) || found && !(got.Contains(region) && region.Grown(1e-5).Contains(got)) {
				t.Fatalf("%d boxes: the region is %v, want %v", count, got, region)
			}
			got := math.Inf(1)
			frozen.Search(&probe, got, func(i int32) float64 {
				got = min(got, probe.Reach(boxes[i].Geom()))
				return got
			})
			if got != nearest {
				t.Fatalf("%d boxes: the nearest is %g away, want %g", count, got, nearest)
			}
		}
	}
}
