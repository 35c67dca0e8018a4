package physics_test

import (
	"encoding/json"
	"errors"
	"math/rand/v2"
	"slices"
	"testing"

	c "github.com/clinker-physics/clinker/components"
	clinker "github.com/clinker-physics/clinker/ecs"
	"github.com/clinker-physics/clinker/physicstest"
	"github.com/clinker-physics/clinker/systems/physics"
	game "github.com/clinker-physics/clinker/systems/physics/testdata/components"
	"github.com/mlange-42/arche/ecs"
)

type ownedBy struct{ ecs.Relation }

// With small capacities, the columns of archetypes that differ only in their target lie side by side in memory.
func TestEditsAreSeenAmongRelations(t *testing.T) {
	for _, capacity := range []int{1, 2, 4, 16} {
		world, random := new(ecs.NewWorld(1024, capacity)), rand.New(rand.NewPCG(1, 0))
		engine, _ := physics.New(world, physics.Config{Workers: 1})
		tick, owned := engine.Schedule(), ecs.ComponentID[ownedBy](world)
		var crates []ecs.Entity
		for range 40 {
			player := world.NewEntity()
			for range 1 + random.IntN(capacity) {
				world.Relations().Set(engine.Spawn(c.Transform{}, ownedBy{}), owned, player)
				crates = append(crates, engine.Spawn(c.Body{}, cube, c.Mass{}, ownedBy{}))
				world.Relations().Set(crates[len(crates)-1], owned, player)
			}
		}
		for kilograms := 1.0; kilograms < 4; kilograms++ {
			for _, crate := range crates {
				clinker.Get[c.Mass](world, crate).Kilograms = kilograms
			}
			tick.Update(world)
			for _, crate := range crates {
				if b, _ := engine.Body(crate); b.Mass() != kilograms {
					t.Fatalf("at a capacity of %d, a mass is %g, want %g", capacity, b.Mass(), kilograms)
				}
			}
		}
	}
}

// A scan compares the world with what the last scan saw, and that is not always what was last folded.
func TestUndoingAnEditThatNoScanSawIsSeen(t *testing.T) {
	w := space(t)
	for i := range 100 {
		crate(w, vec{float64(2 * i), 9, 0})
	}
	boat := w.Spawn(c.Body{})
	part(w, boat, vec{})
	part(w, boat, vec{1, 0, 0}, c.Key{Value: 7})
	w.Tick(1)
	saved, _ := w.Engine.Save()
	for range 2 {
		w.RemoveEntity(w.Engine.Entity(7))
		w.Tick(1)
		w.Want("mass without the block", w.Body(boat).Mass(), 1000, 1e-6)
		if _, err := w.Engine.Restore(saved); err != nil {
			t.Fatal(err)
		}
	}
	block := w.Engine.Entity(7)
	w.Tick(1)
	mass := clinker.Get[c.Mass](w.World, block)
	mass.Density = 3000
	if pieces, err := w.Engine.Split(boat, 0); len(pieces) > 0 || err != nil {
		t.Fatal(pieces, err)
	}
	w.Want("mass as Split found it", w.Body(boat).Mass(), 4000, 1e-6)
	mass.Density = 0
	w.Tick(1)
	w.Want("mass with the edit undone", w.Body(boat).Mass(), 2000, 1e-6)
}

func TestRebuildingReadsOnlyItsOwnBodyAndTheEnginesEdits(t *testing.T) {
	w := space(t)
	var others []ecs.Entity
	for i := range 200 {
		others = append(others, crate(w, vec{float64(2 * i), 9, 0}))
	}
	boat := w.Spawn(c.Body{})
	middle, given := part(w, boat, vec{1, 0, 0}), part(w, boat, vec{0, 1, 0})
	part(w, boat, vec{})
	part(w, boat, vec{2, 0, 0})
	w.Tick(1)

	w.RemoveEntity(middle)
	clinker.Get[c.Parent](w.World, given).Entity = others[0]
	clinker.Spawn(w.World, c.Parent{Entity: boat}, c.At(3, 0, 0), cube, c.Mass{})
	clinker.Get[c.Mass](w.World, others[1]).Kilograms = 1
	w.Set(others[2], c.Mass{Kilograms: 2})
	pieces, err := w.Engine.Split(boat, 0)
	if len(pieces) != 1 || err != nil {
		t.Fatal(pieces, err)
	}
	w.Want("mass of the heavier piece", w.Body(boat).Mass(), 2000, 1e-6)
	w.Want("mass of the lighter", w.Body(pieces[0]).Mass(), 1000, 1e-6)
	w.Want("mass of a body that was edited through a pointer", w.Body(others[1]).Mass(), 1000, 1e-6)
	w.Want("mass of one that was edited through the engine", w.Body(others[2]).Mass(), 2, 1e-6)
	w.Tick(1)
	w.Want("mass of the first, after a tick", w.Body(others[1]).Mass(), 1, 1e-6)
}

func TestRemoveTakesWhatNoTickHasSeen(t *testing.T) {
	w := space(t)
	boat, other := crate(w, vec{}), crate(w, vec{3, 0, 0})
	moved := part(w, other, vec{1, 0, 0})
	w.Engine.Remove(crate(w, vec{9, 0, 0}))
	w.Tick(1)
	clinker.Get[c.Parent](w.World, moved).Entity = boat
	lamp := clinker.Spawn(w.World, c.Parent{Entity: moved})
	rope := clinker.Spawn(w.World, c.Ball(other, moved, vec{}))
	if got, want := w.Engine.Remove(boat), []ecs.Entity{boat, moved, lamp, rope}; !slices.Equal(got, want) {
		t.Errorf("it removed %v, want %v", got, want)
	}
	w.Tick(1)
}

func TestNothingOfAResetWorldIsServed(t *testing.T) {
	down := physics.Ray{Origin: vec{0, 5, 0}, Direction: vec{0, -1, 0}}
	type world = *physicstest.World
	for name, served := range map[string]func(w world, old ecs.Entity) bool{
		"Raycast":     func(w world, _ ecs.Entity) bool { return w.Engine.RaycastAny(down, physics.Filter{}) },
		"Ticks":       func(w world, _ ecs.Entity) bool { return w.Engine.Ticks() > 0 },
		"Stats":       func(w world, _ ecs.Entity) bool { return w.Engine.Stats().Bodies > 0 },
		"Events":      func(w world, _ ecs.Entity) bool { return len(w.Engine.Events().Contacts) > 0 },
		"AwakeBodies": func(w world, _ ecs.Entity) bool { return len(w.Engine.AwakeBodies()) > 0 },
		"Bodies":      func(w world, _ ecs.Entity) bool { return len(slices.Collect(w.Engine.Bodies())) > 0 },
		"Contacts":    func(w world, _ ecs.Entity) bool { return len(slices.Collect(w.Engine.ContactPoints())) > 0 },
		"Key":         func(w world, old ecs.Entity) bool { return w.Engine.Key(old) != 0 },
		"Body":        func(w world, old ecs.Entity) bool { _, ok := w.Engine.Body(old); return ok },
		"Part":        func(w world, old ecs.Entity) bool { _, ok := w.Engine.Part(old); return ok },
		"Render":      func(w world, old ecs.Entity) bool { _, ok := w.Engine.RenderTransform(old, 1); return ok },
		"Water":       func(w world, _ ecs.Entity) bool { _, ok := w.Buoyancy.At(vec{}); return ok },
		"Submerged":   func(w world, old ecs.Entity) bool { return w.Buoyancy.Submerged(old) > 0 },
		"Splashes":    func(w world, _ ecs.Entity) bool { return len(w.Buoyancy.Events().Splashes) > 0 },
		"Displaced":   func(w world, old ecs.Entity) bool { mass, _ := w.Buoyancy.Displacement(old); return mass > 0 },
		"Holds":       func(w world, old ecs.Entity) bool { return len(w.Buoyancy.Compartments(old)) > 0 },
		"Hollows":     func(w world, _ ecs.Entity) bool { return len(slices.Collect(w.Buoyancy.HollowBodies())) > 0 },
	} {
		w := earth(t)
		floor(w)
		w.Spawn(c.Water{Level: 0.2})
		old := crate(w, vec{0, 0.5, 0}, c.Compartment{Bilge: c.Bilge{Water: 0.6}})
		w.Tick(1)
		before := served(w, old)
		w.Reset()
		if !before || served(w, old) {
			t.Errorf("%s gave %v before the reset, and must give nothing after it", name, before)
		}
	}
}

func TestSavedAssetsLoadIntoAResetWorld(t *testing.T) {
	hull := func(size float64) *physics.Geometry {
		g, _ := physics.NewHull([]vec{{-size, 0, -1}, {0, 0, 1}, {1, 0, -1}, {0, 1, 0}})
		return g
	}
	w := earth(t)
	small := hull(1)
	shape := w.Engine.AddGeometry(small)
	w.Engine.Close()
	saved, err := json.Marshal(ecs.GetResource[physics.Assets](w.World)) // It outlives Close.
	if err != nil {
		t.Fatal(err)
	}
	for name, prepare := range map[string]func(*physicstest.World){
		"the same geometry": func(w *physicstest.World) { w.Engine.AddGeometry(small) },
		"other geometry":    func(w *physicstest.World) { w.Engine.AddGeometry(hull(2)); w.Reset(); w.Engine.Sync() },
		"the game's dummy":  func(w *physicstest.World) { w.Reset(); ecs.AddResource(w.World, new(physics.Assets)) },
	} {
		w := earth(t)
		prepare(w)
		if err := json.Unmarshal(saved, ecs.GetResource[physics.Assets](w.World)); err != nil {
			t.Fatalf("with %s: %v", name, err)
		}
		rock := crate(w, vec{}, shape)
		w.Tick(1)
		w.Want("with "+name+", the mass", w.Body(rock).Mass(), 1000*2.0/3, 1e-6)
	}
}

func TestComponentWithOneOfOurNamesIsReported(t *testing.T) {
	var problems []physics.Problem
	w := physicstest.New(t, physics.Config{OnProblem: func(p physics.Problem) { problems = append(problems, p) }})
	w.Spawn(game.Velocity{})
	w.Tick(3)
	if len(problems) != 1 || !errors.Is(problems[0], physics.ErrNameClash) || problems[0].Field != "components.Velocity" {
		t.Errorf("the problems are %v", problems)
	}
}
