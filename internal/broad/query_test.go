package broad_test

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/clinker-physics/clinker/internal/body"
	"github.com/clinker-physics/clinker/internal/bvh"
)

func crowdedWorld(t *testing.T, r *rand.Rand) *world {
	w := newWorld(t, 1)
	for range 200 {
		w.addRandom(r)
	}
	for range 200 {
		w.editAtRandom(r)
	}
	w.Settle()
	return w
}

func sortedIDs(bodies []*body.Body) (ids []int32) {
	for _, b := range bodies {
		ids = append(ids, b.ID)
	}
	slices.Sort(ids)
	return ids
}

func TestNearAgreesWithBruteForce(t *testing.T) {
	r := rand.New(rand.NewPCG(3, 3))
	w := crowdedWorld(t, r)
	for round := range 200 {
		box := randomBox(r)
		var want []*body.Body
		for _, b := range w.bodies {
			if b.Fat.Geom().Overlaps(box.Geom()) {
				want = append(want, b)
			}
		}
		got := sortedIDs(w.Near(&box, nil))
		if !slices.Equal(got, sortedIDs(want)) {
			t.Fatalf("round %d: found %v, want %v", round, got, sortedIDs(want))
		}
	}
}

func TestSearchFindsTheNearestBodyOfAnyKind(t *testing.T) {
	const limit = 30.0
	r := rand.New(rand.NewPCG(4, 4))
	w := crowdedWorld(t, r)
	for round := range 200 {
		probe := bvh.Probe{Origin: randomVec(r, 8), Direction: randomVec(r, 1).Unit(), Radius: r.Float64() / 2}
		want := limit
		for _, b := range w.bodies {
			want = min(want, probe.Reach(b.Fat.Geom()))
		}
		nearest := limit
		w.Search(&probe, limit, func(b *body.Body) float64 {
			reach := probe.Reach(b.Fat.Geom())
			if reach > nearest {
				t.Fatalf("round %d: visited a body at %g m after one at %g m", round, reach, nearest)
			}
			nearest = reach
			return nearest
		})
		if nearest != want {
			t.Fatalf("round %d: the nearest is at %g m, want %g m", round, nearest, want)
		}
	}
}
