package buoyancy_test

import (
	"testing"

	"github.com/go-gl/mathgl/mgl64"
	"github.com/mlange-42/arche/ecs"

	c "github.com/clinker-physics/clinker/components"
	clinker "github.com/clinker-physics/clinker/ecs"
	"github.com/clinker-physics/clinker/physicstest"
	"github.com/clinker-physics/clinker/systems/physics"
)

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// group is a tub's planks, to go below a body.
func (b tub) group(place c.Transform) clinker.Child {
	half, rise := b.thick/2, (1-b.thick)/2
	group := clinker.Child{place, plank(vec{0, half, 0}, c.Box(2, half, 1), b.density)}
	for _, side := range []float64{-1, 1} {
		group = append(group,
			plank(vec{0, 1 - rise, side * (1 - half)}, c.Box(2, rise, half), b.density),
			plank(vec{side * (2 - half), 1 - rise, 0}, c.Box(half, rise, 1-b.thick), b.density))
	}
	return group
}

func (b tub) draft(water float64) float64 { return (b.wood()*b.density/waterDensity + water) / 8 }

func totalAboard(w *physicstest.World, bodies ...ecs.Entity) (sum float64) {
	for _, body := range bodies {
		for _, room := range w.Buoyancy.Compartments(body) {
			sum += room.Water
		}
	}
	return sum
}

var steel = tub{thick: 0.01, density: 7850, found: true}

func TestEachHalfOfASplitBoatKeepsItsOwnAirAndWater(t *testing.T) {
	for _, ticks := range []int{0, 60} {
		w := calm(t)
		boat := w.Spawn(c.Body{Locks: c.LockTurning}, c.At(0, -steel.draft(0.75), 0), c.Hollow{Bilges: [c.MaxBilges]c.Bilge{{Water: 0.5}, {Water: 1}}},
			steel.group(c.At(0, 0, -2)), steel.group(c.At(0, 0, 2)))
		w.Tick(ticks)
		pieces, err := w.Engine.Split(boat, 0)
		must(t, err)
		halves := append(pieces, boat)
		w.Want("water aboard straight after", totalAboard(w, halves...), 1.5, 1e-9)
		w.Run(20)
		for _, half := range halves {
			want := 0.75 + w.Body(half).CenterOfMass().Z()/8
			w.Want("water in a half", totalAboard(w, half), want, 1e-3)
			w.Want("its draft", -height(w, half), steel.draft(want), 0.003)
		}
	}
}

func TestCuttingAMovingBoatInTwoDisturbsNeitherHalf(t *testing.T) {
	whole, cut := calm(t), calm(t)
	var boat ecs.Entity
	for _, w := range []*physicstest.World{whole, cut} {
		boat = w.Spawn(c.Body{}, c.At(0, -steel.draft(0), 0), c.Hollow{}, c.ConstantForce{Force: vec{0.5, 0, 0}, Acceleration: true},
			steel.group(c.At(0, 0, -9)), steel.group(c.At(0, 0, 9)))
		w.Run(5)
	}
	pieces, err := cut.Engine.Split(boat, 0)
	must(t, err)
	whole.Tick(2)
	cut.Tick(2)
	for _, half := range append(pieces, boat) {
		cut.WantVector("velocity", cut.Body(half).Velocity().Linear, whole.Body(boat).Velocity().Linear, 0.02)
	}
	physicstest.WantEvents(cut, cut.Buoyancy.Events().Splashes)
}

func TestTubKeepsItsAirAndWaterInABodyOfOtherAxes(t *testing.T) {
	w := calm(t)
	drag := c.Hydrodynamics{PressureDrag: c.Some(2.0)}
	boat := steel.spawn(w, c.At(0, -steel.draft(1), 0), c.Hollow{Bilges: [c.MaxBilges]c.Bilge{{Water: 1}}}, drag)
	rivet := w.Spawn(c.Body{}, c.Transform{Rotation: mgl64.QuatRotate(2, vec{1, 0, 1}.Normalize())}, c.Sphere(0.01), c.Mass{})
	wantAfloat := func(body ecs.Entity) {
		t.Helper()
		w.Want("water aboard", totalAboard(w, body), 1, 1e-9)
		w.Run(5)
		w.Want("draft", -clinker.WorldTransform(w.World, boat).Position.Y(), steel.draft(1), 0.003)
		if h := clinker.Get[c.Hydrodynamics](w.World, body); h == nil || *h != drag {
			t.Errorf("the hydrodynamics are %v", h)
		}
	}
	must(t, w.Engine.Merge(rivet, boat))
	wantAfloat(rivet)
	must(t, w.Engine.Detach(boat))
	w.Want("water left on the rivet", totalAboard(w, rivet), 0, 0)
	wantAfloat(boat)
}

func TestChipWithNoAirHasNoSayInAHollow(t *testing.T) {
	for _, gap := range []float64{0.4, -1} {
		w := calm(t)
		boat := steel.spawn(w, c.At(0, -steel.draft(0), 0))
		chip := w.Spawn(c.Body{}, c.At(0, 2, 0), c.Sphere(0.01), c.Mass{}, c.Buoyant{}, c.Hollow{Gap: gap})
		before := *clinker.Get[c.Hollow](w.World, boat)
		must(t, w.Engine.Merge(boat, chip))
		w.TakeProblems()
		w.Run(2)
		w.Want("the gap", clinker.Get[c.Hollow](w.World, boat).Gap, before.Gap, 0)
		w.Want("draft", -height(w, boat), steel.draft(0), 0.003)
	}
}

func TestManyWetHullsSpawnedAtOnceKeepTheirWater(t *testing.T) {
	w := calm(t)
	var tubs []ecs.Entity
	for i := range 12 {
		b := tub{0.01 + 0.001*float64(i), 7850, true}
		tubs = append(tubs, b.spawn(w, c.At(9*float64(i), -b.draft(1), 0), c.Hollow{Bilges: [c.MaxBilges]c.Bilge{{Water: 1}}}))
	}
	w.During(3, func() { w.Want("water aboard", totalAboard(w, tubs...), 12, 1e-9) })
}

func TestNewBulkheadDividesTheWaterAboard(t *testing.T) {
	w := calm(t)
	boat := steel.spawn(w, c.Body{Kind: c.Static}, c.Hollow{Bilges: [c.MaxBilges]c.Bilge{{Water: 5}}})
	w.Tick(1)
	w.Spawn(plank(vec{1, 0.5, 0}, c.Box(0.005, 0.5, 1), 600, c.Parent{Entity: boat})...)
	w.Until(1, "two compartments", func() bool { return len(w.Buoyancy.Compartments(boat)) == 2 })
	w.Want("water aboard", totalAboard(w, boat), 5, 1e-9)
	w.Want("water in the larger", aboard(w, boat), 3.75, 0.25)
}

func TestFarPartLeavesAHollowBoatItsHold(t *testing.T) {
	w := calm(t)
	boat := steel.spawn(w, plank(vec{300, 0.9, 300}, c.Box(0.001, 0.001, 0.001), 500))
	w.Run(2)
	w.Want("draft", -height(w, boat), steel.draft(0), 0.003)
}

// More are spawned than one tick may survey or bake.
func TestFleetFloatsWhileItWaitsItsTurnAndRollsBackExactly(t *testing.T) {
	w, joiner := calm(t), calm(t)
	var tubs, rafts []ecs.Entity
	for i := range 12 {
		b := tub{0.01 + 0.001*float64(i), 7850, true}
		tubs = append(tubs, b.spawn(w, c.At(9*float64(i), -b.draft(0), 0)))
	}
	for i := range 3 {
		raft := w.Spawn(c.Body{}, c.At(40*float64(i), 0, 20))
		for k := range 900 + i {
			w.Spawn(plank(vec{float64(k % 30), 0, float64(k / 30)}, c.Box(0.5, 0.5, 0.5), 500, c.Parent{Entity: raft})...)
		}
		rafts = append(rafts, raft)
	}
	w.Tick(1)
	saved, _ := w.Engine.Save()
	data, _ := saved.MarshalBinary()
	w.During(3, func() {
		for i, boat := range tubs {
			w.Want("a tub's draft", -height(w, boat), tub{thick: 0.01 + 0.001*float64(i), density: 7850}.draft(0), 0.002)
		}
		for _, raft := range rafts {
			w.Want("a raft's height", height(w, raft), 0, 0.002)
		}
	})
	want, stored := w.Engine.Hash(), new(physics.Snapshot)
	must(t, stored.UnmarshalBinary(data))
	for again, from := range map[*physicstest.World]*physics.Snapshot{w: saved, joiner: stored} {
		_, err := again.Engine.Restore(from)
		must(t, err)
		again.Run(3)
		if again.Engine.Hash() != want {
			t.Error("the replay differs")
		}
	}
}

func TestSurveyOfAHullThatHasBeenReleasedIsStoredWhole(t *testing.T) {
	w, joiner := calm(t), calm(t)
	boat, boards := planked(w)
	var corners []vec
	for i := range 8 {
		corners = append(corners, vec{0.19 * float64(i&1), 0.05 * float64(i>>1&1), 2 * float64(i>>2)}.Sub(vec{0.095, 0.025, 1}))
	}
	hull, _ := physics.NewHull(corners)
	board := w.Engine.AddGeometry(hull)
	w.Set(boards[9], board)
	w.Run(1)
	w.Engine.Remove(boards[9])
	w.Engine.ReleaseGeometry(board)
	w.Tick(1)
	saved, _ := w.Engine.Save()
	data, _ := saved.MarshalBinary()
	must(t, saved.UnmarshalBinary(data))
	_, err := joiner.Engine.Restore(saved)
	must(t, err)
	w.Run(1)
	joiner.Run(1)
	if aboard(w, boat) == 0 || joiner.Engine.Hash() != w.Engine.Hash() {
		t.Error("the boat does not leak, or leaks otherwise for a late joiner")
	}
}

func TestCheckReportsFaultsWithNoTick(t *testing.T) {
	w := physicstest.New(t, physics.Config{})
	boat := wooden.spawn(w, c.Hydrodynamics{Lift: c.Some(-1.0)})
	leak := w.Spawn(c.Parent{Entity: raft(w)}, c.Leak{Area: 1})
	w.Buoyancy.Check()
	w.WantProblem(boat, "Hydrodynamics.Lift")
	w.WantProblem(leak, "Leak")
	w.Want("compartments that were baked", float64(len(w.Buoyancy.Compartments(boat))), 0, 0)
}
