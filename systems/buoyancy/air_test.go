package buoyancy_test

import (
	"fmt"
	"math"
	"testing"

	"github.com/mlange-42/arche/ecs"

	c "github.com/clinker-physics/clinker/components"
	clinker "github.com/clinker-physics/clinker/ecs"
	"github.com/clinker-physics/clinker/physicstest"
)

const atmosphere = 101325 / (waterDensity * g) // m of water

// squeezedTo returns the height a of the air in an upright space that was full of it, whose top is at a depth:
// (atmosphere + depth + a)·a = atmosphere·height.
func squeezedTo(height, depth float64) float64 {
	b := atmosphere + depth
	return (math.Sqrt(b*b+4*atmosphere*height) - b) / 2
}

// lower takes a kinematic body to a height in ten seconds, and lets it settle.
func lower(w *physicstest.World, body ecs.Entity, y float64) {
	w.Tick(1)
	w.Set(body, c.Velocity{Linear: vec{0, (y - height(w, body)) / 10, 0}})
	w.Run(10)
	w.Set(body, c.Velocity{})
	w.Run(3)
}

func airHeight(w *physicstest.World, bell ecs.Entity) float64 {
	room := w.Buoyancy.Compartments(bell)[0]
	return (1 - steel.thick) * (1 - room.Water/room.Capacity)
}

func TestAirInABellObeysBoylesLaw(t *testing.T) {
	for _, depth := range []float64{2, 10, 30, 100} {
		t.Run(fmt.Sprint(depth), func(t *testing.T) {
			bothWays(t, tub{thick: steel.thick, density: 7850}, func(t *testing.T, b tub, tolerance float64) {
				w := calm(t)
				bell := b.spawn(w, heeled(1.05, math.Pi), c.Body{Kind: c.Kinematic})
				lower(w, bell, -depth)
				want := squeezedTo(1-b.thick, depth+b.thick)
				w.Want("air", airHeight(w, bell), want, 2*tolerance*want)
				pressure := waterDensity * g * (depth + b.thick + want)
				w.Want("its pressure", w.Buoyancy.Compartments(bell)[0].Pressure, pressure, tolerance*pressure)
				lower(w, bell, 0.5)
				w.Want("air, once it is raised again", airHeight(w, bell), squeezedTo(1-b.thick, b.thick-0.5), 2*tolerance)
			})
		})
	}
}

func TestBellThatHasSpilledItsAirDoesNotGetItBack(t *testing.T) {
	w := calm(t)
	bell := steel.spawn(w, heeled(-10, math.Pi), c.Body{Kind: c.Kinematic})
	for _, angle := range []float64{math.Pi, 0, math.Pi} {
		w.Set(bell, heeled(-10, angle))
		w.Run(5)
	}
	w.Want("air", airHeight(w, bell), 0, 0.01)
}

func TestCapsizedHullSinksFromBelowItsCriticalDepth(t *testing.T) {
	// Its air bears it while that is a fifth of the room, which is down to about four atmospheres.
	for depth, rises := range map[float64]bool{35: true, 70: false} {
		w := calm(t)
		bell := steel.spawn(w, heeled(-depth, math.Pi), c.Body{Kind: c.Static})
		w.Run(5)
		w.Set(bell, c.Body{Locks: c.LockTurning})
		w.Run(5)
		if y := height(w, bell); y > -depth != rises {
			t.Errorf("let go at %g m, it comes to %g", -depth, y)
		}
	}
}

func TestSpacesUnderOneDeckShareTheirAir(t *testing.T) {
	w := calm(t)
	boat := barge(w, c.At(0, -8, 0), slab(vec{0, 3, 0}, vec{20, 3 + plate, 6}), bulkhead(5, 1), clinker.Child{c.At(2, 0, 3), c.Leak{Area: 0.5}})
	w.Run(150)
	wantSpaces(w, boat, 2)
	w.Want("water aboard", totalAboard(w, boat), 120*(3-squeezedTo(3, 5)), 1.5)
}

func TestTankIsHollowedOutOfTheSolidsAroundIt(t *testing.T) {
	w := calm(t)
	tank := func(y float64) clinker.Child {
		return clinker.Child{c.At(0, y, 0), c.Box(1, 0.2, 0.5), c.Compartment{Bilge: c.Bilge{Water: 0.8}}}
	}
	for _, boat := range []ecs.Entity{raft(w, tank(0), c.At(0, 0, 9)), diced(w, vec{2, 0.25, 1}, 500, tank(0))} {
		untilAsleep(w, 60)
		w.Want("capacity", w.Buoyancy.Compartments(boat)[0].Capacity, 0.8, 1e-9)
		w.Want("sinkage", -height(w, boat), 0.8/8, 0.002)
	}
	proud := raft(w, tank(0.2), c.At(0, 0, 19))
	w.Tick(1)
	w.Want("capacity of one that stands proud", w.Buoyancy.Compartments(proud)[0].Capacity, 0.8, 1e-9)
}
