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

func TestSinglePrecisionHidesNoBoxFromAProbe(t *testing.T) {
	r := rand.New(rand.NewPCG(5, 5))
	point := func(scale float64) geom.Vec3 {
		return geom.Vec3{X: r.Float64(), Y: r.Float64(), Z: r.Float64()}.Scale(scale)
	}
	for _, far := range []float64{0, 1e3, 1e6} {
		var boxes []Box
		for range 200 {
			boxes = append(boxes, Round(geom.Around(point(20).Add(geom.Splat(far)), point(1))))
		}
		frozen := Freeze(boxes)
		for trial := range 400 {
			// It grazes a corner, half of the time along an axis, and its limit is just enough.
			aim := boxes[r.IntN(len(boxes))].Geom()
			probe := Probe{Direction: point(2).Sub(geom.Splat(1)).Unit(), Radius: float64(trial%3) * 0.1}
			if trial%2 == 0 {
				probe.Direction = geom.Vec3{}.With(r.IntN(3), 1)
			}
			probe.Origin = aim.Max.AddScaled(probe.Direction, -30*r.Float64())
			limit := min(probe.Reach(aim), 30)
			visited := make([]bool, len(boxes))
			frozen.Search(&probe, limit, func(i int32) float64 {
				visited[i] = true
				return limit
			})
			for i := range boxes {
				if reach := probe.Reach(boxes[i].Geom()); reach <= limit && !visited[i] {
					t.Fatalf("%+v missed %v, which is %g off, with a limit of %g", probe, boxes[i], reach, limit)
				}
			}
		}
	}
}

func TestDistanceIsThatOfTheNearestBoxWithinALimit(t *testing.T) {
	r := rand.New(rand.NewPCG(6, 6))
	var boxes []Box
	for range 300 {
		boxes = append(boxes, randomBox(r, 15))
	}
	frozen := Freeze(boxes)
	for range 300 {
		point, limit := new(randomBox(r, 20)).Min.Geom(), 4*r.Float64()
		want := limit
		for i := range boxes {
			want = min(want, (&Probe{Origin: point}).Reach(boxes[i].Geom()))
		}
		if got := frozen.Distance(point, limit); got > want || got < want-1e-4 {
			t.Fatalf("the distance from %v is %g, want %g", point, got, want)
		}
	}
}
