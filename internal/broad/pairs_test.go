package broad_test

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"testing"

	"github.com/clinker-physics/clinker/internal/body"
)

// mayPair is the rule: one of the two must be able to move, and one must respond or be a sensor.
func mayPair(a, b *body.Body) bool {
	moves := a.Kind != body.Static || b.Kind != body.Static
	responds := a.Kind == body.Dynamic || b.Kind == body.Dynamic
	return moves && (responds || a.Sensing || b.Sensing)
}

func (w *world) bruteForcePairs() map[pair]bool {
	pairs := map[pair]bool{}
	for i, a := range w.bodies {
		for _, b := range w.bodies[:i] {
			if mayPair(a, b) && a.Fat.Geom().Overlaps(b.Fat.Geom()) {
				pairs[pairOf(a, b)] = true
			}
		}
	}
	return pairs
}

func (w *world) editAtRandom(r *rand.Rand) {
	b := w.bodies[r.IntN(len(w.bodies))]
	switch r.IntN(6) {
	case 0:
		w.addRandom(r)
	case 1:
		w.remove(b)
	case 2: // It leaves, and is back before the next search.
		w.Remove(b)
		w.Set(b)
	default:
		b.Fat = randomBox(r)
		w.Set(b)
	}
}

func TestEachOverlapIsFoundOnceThroughRandomEdits(t *testing.T) {
	for _, workers := range []int{1, 3} {
		t.Run(fmt.Sprint(workers, " workers"), func(t *testing.T) {
			r := rand.New(rand.NewPCG(1, 1))
			w := newWorld(t, workers)
			for range 300 {
				w.addRandom(r)
			}
			for round := range 80 {
				want := w.bruteForcePairs()
				maps.DeleteFunc(w.known, func(p pair, _ bool) bool { return !want[p] })
				for _, p := range w.findPairs() {
					if w.known[p] || !want[p] {
						t.Fatalf("round %d: found %v; known already: %v, a true pair: %v", round, p, w.known[p], want[p])
					}
					w.known[p] = true
				}
				if len(w.known) != len(want) {
					t.Fatalf("round %d: %d pairs are known, want %d", round, len(w.known), len(want))
				}

				for range r.IntN(20) * r.IntN(30) {
					w.editAtRandom(r)
				}
				if round%10 == 0 {
					w.Settle() // Only a settled phase may shed.
					w.Shed()
				}
			}
		})
	}
}

func TestWhichKindsOfBodyPair(t *testing.T) {
	for name, c := range map[string]struct {
		a, b              body.Kind
		plain, withSensor int // pairs
	}{
		"dynamic and dynamic":     {body.Dynamic, body.Dynamic, 1, 1},
		"dynamic and kinematic":   {body.Dynamic, body.Kinematic, 1, 1},
		"dynamic and static":      {body.Dynamic, body.Static, 1, 1},
		"kinematic and kinematic": {body.Kinematic, body.Kinematic, 0, 1},
		"kinematic and static":    {body.Kinematic, body.Static, 0, 1},
		"static and static":       {body.Static, body.Static, 0, 0},
	} {
		bySensors := map[[2]bool]int{{false, false}: c.plain, {true, false}: c.withSensor, {false, true}: c.withSensor}
		for sensors, want := range bySensors {
			w := newWorld(t, 1)
			w.add(c.a, sensors[0], unitBox)
			w.add(c.b, sensors[1], unitBox)
			found := w.findPairs()
			if len(found) != want {
				t.Errorf("%s with sensors %v: found %v, want %d", name, sensors, found, want)
			}
		}
	}
}

// No pair is ever known here, so every search from a body finds its pair again.
func TestOnlyBodiesThatChangedAreSearchedFrom(t *testing.T) {
	w := newWorld(t, 1)
	ground := w.add(body.Static, false, unitBox)
	crate := w.add(body.Dynamic, false, unitBox)
	expect := func(when string, want int) {
		t.Helper()
		searching := w.Searching(ground) || w.Searching(crate)
		found := w.findPairs()
		if len(found) != want || searching != (want > 0) {
			t.Errorf("%s: searching is %v and it found %v, want %d pairs", when, searching, found, want)
		}
	}
	expect("at first", 1)
	expect("after no change", 0)

	w.Set(ground)
	expect("after the ground was set", 1)

	w.Set(crate)
	w.SetSearching(crate, false)
	expect("after a search was called off", 0)

	w.SetSearching(crate, true)
	expect("after a search was asked for", 1)
}

func TestARemovedBodyPairsWithNothing(t *testing.T) {
	w := newWorld(t, 1)
	stays := w.add(body.Dynamic, false, unitBox)
	goes := w.add(body.Dynamic, false, unitBox)
	w.Remove(goes)
	w.Remove(goes)
	w.Remove(&body.Body{ID: 99})
	if !w.Has(stays) || w.Has(goes) {
		t.Errorf("Has is %v for the body that stays and %v for the removed one", w.Has(stays), w.Has(goes))
	}
	found := w.findPairs()
	if len(found) != 0 {
		t.Errorf("found %v, want none", found)
	}
}

func TestASteadySearchAllocatesNothing(t *testing.T) {
	r := rand.New(rand.NewPCG(2, 2))
	w := newWorld(t, 1)
	for range 300 {
		w.addRandom(r)
	}
	found := 0
	count := func(_, _ *body.Body) { found++ }
	allocations := testing.AllocsPerRun(5, func() {
		for _, b := range w.bodies {
			w.Set(b)
		}
		w.Settle()
		w.FindPairs(w.team, count)
	})
	if allocations != 0 || found == 0 {
		t.Errorf("%v allocations to find %d pairs, want none", allocations, found)
	}
}
