package buoyancy_test

import (
	"math"
	"testing"

	"github.com/mlange-42/arche/ecs"

	c "github.com/clinker-physics/clinker/components"
	clinker "github.com/clinker-physics/clinker/ecs"
	"github.com/clinker-physics/clinker/internal/steady"
	"github.com/clinker-physics/clinker/physicstest"
	"github.com/clinker-physics/clinker/systems/buoyancy"
	"github.com/clinker-physics/clinker/systems/physics"
)

// tub is an open box of five planks, 4 × 2 × 1 m outside, with its origin at the bottom.
type tub struct {
	thick, density float64
	found          bool
}

func (b tub) room() float64 { return (4 - 2*b.thick) * (2 - 2*b.thick) * (1 - b.thick) }
func (b tub) wood() float64 { return 8 - b.room() }

func (b tub) spawn(w *physicstest.World, more ...any) ecs.Entity {
	half, rise := b.thick/2, (1-b.thick)/2
	values := []any{c.Body{}, c.At(0, -b.wood()*b.density/waterDensity/8, 0), plank(vec{0, half, 0}, c.Box(2, half, 1), b.density)}
	for _, side := range []float64{-1, 1} {
		values = append(values,
			plank(vec{0, 1 - rise, side * (1 - half)}, c.Box(2, rise, half), b.density),
			plank(vec{side * (2 - half), 1 - rise, 0}, c.Box(half, rise, 1-b.thick), b.density))
	}
	if b.found {
		values = append(values, c.Hollow{})
	} else {
		values = append(values, clinker.Child{c.At(0, 1-rise, 0), c.Box(2-b.thick, rise, 1-b.thick), c.Compartment{Open: true}})
	}
	return w.Spawn(append(values, more...)...)
}

var wooden = tub{thick: 0.05, density: 600}

func bothWays(t *testing.T, b tub, test func(t *testing.T, b tub, tolerance float64)) {
	t.Run("declared", func(t *testing.T) { test(t, b, 0.01) })
	b.found = true
	t.Run("found", func(t *testing.T) { test(t, b, 0.01) })
}

func aboard(w *physicstest.World, boat ecs.Entity) float64 {
	return w.Buoyancy.Compartments(boat)[0].Water
}

// dunk holds a boat under until it is full, and lets go.
func dunk(w *physicstest.World, boat ecs.Entity) {
	for range 180 {
		w.Set(boat, c.At(0, -1.6, 0), c.Velocity{})
		w.Tick(1)
	}
}

func hole(at vec) clinker.Child { return clinker.Child{c.Transform{Position: at}, c.Leak{Area: 0.01}} }

func TestTubFloatsOnItsAirAndKeepsItsCargoDry(t *testing.T) {
	for _, b := range []tub{wooden, {thick: 0.01, density: 7850}} {
		bothWays(t, b, func(t *testing.T, b tub, tolerance float64) {
			w := calm(t)
			boat := b.spawn(w)
			untilAsleep(w, 30)
			want := b.wood() * b.density / waterDensity / 8
			w.Want("draft", -height(w, boat), want, tolerance*want)
			w.Want("capacity", w.Buoyancy.Compartments(boat)[0].Capacity, b.room(), tolerance*b.room())

			crate := solid(w, cube, 800, c.At(0, height(w, boat)+b.thick+0.5, 0))
			untilAsleep(w, 30)
			w.Want("laden draft", -height(w, boat), want+0.1, tolerance*(want+0.1))
			w.WantLoad(crate, vec{}, vec{}, 0)
			w.Want("the crate's wet share", w.Buoyancy.Submerged(crate), 0, 0)
		})
	}
}

func TestSwampedWoodenTubFloatsAndSteelOneSinks(t *testing.T) {
	bothWays(t, wooden, func(t *testing.T, b tub, tolerance float64) {
		w, swampings := calm(t), 0
		w.Schedule.Add(clinker.Output, clinker.SystemFunc(func(*ecs.World) { swampings += len(w.Buoyancy.Events().Swampings) }))
		boat := b.spawn(w)
		dunk(w, boat)
		w.Run(40)
		want := (b.wood()*b.density/waterDensity + b.room()) / 8
		w.Want("draft", -height(w, boat), want, tolerance*want)
		w.Want("swampings", float64(swampings), 1, 0)

		w.Spawn(append(hole(vec{0, 0.05, 0}), c.Parent{Entity: boat}, c.Leak{Area: 0.2})...)
		w.Run(120)
		wet := 8*0.05 + (-height(w, boat)-0.05)*(8-3.9*1.9)
		w.Want("the share of its wood that is under water", wet/b.wood(), 0.6, tolerance*0.6)
	})
	bothWays(t, tub{thick: 0.01, density: 7850}, func(t *testing.T, b tub, _ float64) {
		w := calm(t)
		boat := b.spawn(w)
		dunk(w, boat)
		w.Run(10)
		w.WantBetween("depth", height(w, boat), -100, -5)
	})
}

func TestHoleFloodsByTorricellisLaw(t *testing.T) {
	const laden, area, discharge = 2000.0, 0.01, 0.6
	w := calm(t)
	boat := wooden.spawn(w, c.Body{Locks: c.LockTurning}, c.At(0, -0.25, 0), clinker.Child{c.Mass{Kilograms: laden - 600*wooden.wood()}})
	leak := w.Spawn(append(hole(vec{0, 0.05, 0}), c.Parent{Entity: boat})...)
	w.Run(1)
	want := discharge * area * math.Sqrt(2*g*0.2)
	w.Want("flow", aboard(w, boat), want, 0.01*want)

	w.Run(99)
	w.Set(leak, c.Leak{})
	kept := aboard(w, boat)
	untilAsleep(w, 30)
	w.Want("the water aboard once plugged", aboard(w, boat), kept, 0)

	w.Set(leak, c.Leak{Area: area})
	took := 100 + w.Until(600, "the rim to reach the sea", func() bool { return height(w, boat) < -1 })
	w.Want("time to sink", took, 550, 55)
}

func TestPumpEmptiesABilgeWhoseWaterWeighs(t *testing.T) {
	w := calm(t)
	boat := tub{0.05, 600, true}.spawn(w, c.Hollow{Bilges: [c.MaxBilges]c.Bilge{{Water: 2}}})
	untilAsleep(w, 60)
	w.Want("draft", -height(w, boat), (0.6*wooden.wood()+2)/8, 0.003)
	cork := solid(w, c.Box(0.3, 0.1, 0.3), 500, c.At(0, 0, 0))
	w.Run(15)
	w.Want("the cork, afloat in the bilge", height(w, cork), height(w, boat)+0.05+2/(3.9*1.9), 0.01)

	clinker.Get[c.Hollow](w.World, boat).Pump = 0.1
	w.Run(10)
	w.Want("water aboard", aboard(w, boat), 1, 1e-6)
}

func TestUpturnedTubTrapsItsAir(t *testing.T) {
	bothWays(t, tub{thick: 0.01, density: 7850}, func(t *testing.T, b tub, tolerance float64) {
		w := calm(t)
		boat := b.spawn(w, heeled(0.8, math.Pi), c.Body{Locks: c.LockTurning})
		untilAsleep(w, 30)
		dry := b.wood() * b.density / waterDensity / 8
		squeezed := b.room() * dry / (atmosphere + dry) // by Boyle's law, under about that head
		want := dry + squeezed/8
		w.Want("draft", 1-height(w, boat), want, tolerance*want)
		w.Spawn(append(hole(vec{}), c.Parent{Entity: boat})...)
		w.Until(30, "it to sink once its air can leave", func() bool { return height(w, boat) < -1 })
	})
}

// planked is a tub whose floor is boards with narrow gaps between them.
func planked(w *physicstest.World) (boat ecs.Entity, boards []ecs.Entity) {
	boat = w.Spawn(c.Body{}, c.At(0, -0.1, 0), c.Hollow{})
	for _, side := range []float64{-1, 1} {
		w.Spawn(plank(vec{0, 0.5, side}, c.Box(2, 0.5, 0.025), 600, c.Parent{Entity: boat})...)
		w.Spawn(plank(vec{2 * side, 0.5, 0}, c.Box(0.025, 0.5, 1), 600, c.Parent{Entity: boat})...)
	}
	for i := range 20 {
		boards = append(boards, w.Spawn(plank(vec{0.2*float64(i) - 1.9, 0.025, 0}, c.Box(0.095, 0.025, 1), 600, c.Parent{Entity: boat})...))
	}
	return boat, boards
}

func TestKnockingOutAPlankOpensALeak(t *testing.T) {
	w := calm(t)
	boat, boards := planked(w)
	untilAsleep(w, 30)
	w.Want("water aboard while the gaps are within tolerance", aboard(w, boat), 0, 0)
	w.Set(boards[9], c.Box(0.095, 0.025, 0.5), c.At(-0.1, 0.025, -0.5))
	w.Until(1, "water", func() bool { return aboard(w, boat) > 0 })
	var area float64
	for _, leak := range w.Buoyancy.Compartments(boat)[0].Leaks {
		area += leak.Area
		w.WantVector("a leak's place", leak.Position, vec{-0.1, 0, 0.5}, 0.55)
	}
	w.Want("the leak's area", area, 0.19*0.96, 0.05)

	w.Run(1)
	taken := aboard(w, boat)
	w.Set(boards[9], c.Box(0.095, 0.025, 1), c.At(-0.1, 0.025, 0))
	untilAsleep(w, 60)
	w.WantBetween("water that stays aboard after the repair", aboard(w, boat), taken, 2*taken)
}

func TestHydrostaticsNeedNoTick(t *testing.T) {
	w := physicstest.New(t, physics.Config{})
	of := func(boat ecs.Entity) buoyancy.Hydrostatics {
		h, err := w.Buoyancy.Hydrostatics(boat, 0)
		if err != nil {
			t.Fatal(err)
		}
		return h
	}
	metacentric := func(mass, keelToCenter, freeSurface float64) float64 {
		volume := mass / waterDensity
		return volume/8/2 + (4*8.0/12-freeSurface)/volume - keelToCenter
	}
	for _, boat := range []ecs.Entity{raft(w, heeled(5, 1)), diced(w, vec{2, 0.25, 1}, 500)} {
		h := of(boat)
		w.WantVector("draft, metacentric height and spare load", vec{h.Draft, h.MetacentricHeight, h.SpareLoad}, vec{0.25, metacentric(2000, 0.25, 0), 2000}, 0.001)
		w.WantVector("centre of buoyancy", h.CenterOfBuoyancy, vec{0, -0.125, 0}, 1e-6)
		tan := math.Tan(10 * degree) // the wall-sided formula
		w.Want("righting arm at 10°", h.RightingArms[2], math.Sin(10*degree)*(h.MetacentricHeight+4.0/3*tan*tan/2), 1e-4)
	}
	for _, above := range []float64{1, 6} {
		h := of(raft(w, clinker.Child{c.At(0, above-0.25, 0), c.Mass{Kilograms: 500}}))
		w.Want("metacentric height with a load aloft", h.MetacentricHeight, metacentric(2500, (2000*0.25+500*above)/2500, 0), 0.001)
	}

	mass := 600 * wooden.wood()
	for _, b := range []tub{wooden, {0.05, 600, true}} {
		w.Want("spare load", of(b.spawn(w)).SpareLoad, 8000-mass, 80)
	}
	half := tub{0.05, 600, true}.spawn(w, c.Hollow{Bilges: [c.MaxBilges]c.Bilge{{Water: 3}}})
	dry, wet := of(wooden.spawn(w)), of(half)
	center := (mass*dry.CenterOfMass.Y() + 3000*(0.05+1.5/(3.9*1.9))) / (mass + 3000)
	w.Want("metacentric height with a free surface", wet.MetacentricHeight, metacentric(mass+3000, center, 3.9*1.9*1.9*1.9/12), 0.01)
	w.Want("flooding heel", wet.FloodingHeel, 30*degree, 5.1*degree)
	if _, err := w.Buoyancy.Hydrostatics(w.Spawn(c.Body{}, cube, c.Mass{}), 0); err == nil || of(solid(w, cube, 2000)).Floats || w.Engine.Ticks() != 0 {
		t.Error("a stone floats, a body with no buoyant part has hydrostatics, or time has passed")
	}
}

func TestWaterGivesTheSameBitsForAnyWorkersAndAllocatesNothing(t *testing.T) {
	var want uint64
	for _, workers := range []int{1, 2, 5} {
		w, water := sea(t, physics.Config{Workers: workers})
		w.Set(water, c.Water{Waves: buoyancy.Sea(0.8, 1)})
		w.Spawn(c.Wind{Velocity: vec{3, 0, 5}})
		for i := range 40 {
			at := vec{9 * float64(i), 0, 0}
			tub{0.05, 600, i < 3}.spawn(w, c.Transform{Position: at}, hole(vec{1, 0, 0}), clinker.Child{c.At(-2, -0.1, 0), c.Propeller{Thrust: vec{300, 0, 0}}, c.Sail{Area: 2}})
			solid(w, c.Box(0.2, 0.2, 0.2), 300, c.Transform{Position: at.Add(vec{0, 0.3, 0})})
		}
		if w.Run(3); want == 0 {
			want = w.Engine.Hash()
		}
		if w.Engine.Hash() != want {
			t.Errorf("%d workers give another result", workers)
		}
		saved, _ := w.Engine.Save()
		rewind := func() { _, _ = w.Engine.Restore(saved) }
		w.Want("allocations in 50 ticks", steady.Allocations(50, func() { w.Schedule.Update(w.World) }, rewind), 0, 0)
	}
}
