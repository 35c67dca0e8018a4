package physics_test

import (
	"math/rand/v2"
	"testing"

	c "github.com/clinker-physics/clinker/components"
	clinker "github.com/clinker-physics/clinker/ecs"
	"github.com/clinker-physics/clinker/physicstest"
	"github.com/clinker-physics/clinker/systems/physics"
	"github.com/mlange-42/arche/ecs"
)

var manual = c.ManualSync{}

func tagged(world *ecs.World, entity ecs.Entity) bool {
	return clinker.Get[c.ManualSync](world, entity) != nil
}

// The game names only what it has promised to, and never the adding or taking off of the tag.
func TestTaggedAndPlainEntitiesAgreeWithAFoldFromScratch(t *testing.T) {
	quiet := func(p physics.Problem) {
		if p.Field == "Changed" {
			t.Error(p)
		}
	}
	for seed := range uint64(30) {
		var editors [2]editor
		for i := range editors {
			world := new(ecs.NewWorld())
			editors[i] = editor{rand.New(rand.NewPCG(seed, 0)), world, []ecs.Entity{clinker.Spawn(world, c.Body{}, cube, c.Mass{})}}
		}
		game, plain, r := &editors[0], &editors[1], rand.New(rand.NewPCG(seed, 1))
		engine, _ := physics.New(game.world, physics.Config{VerifySync: seed%2 == 0, OnProblem: quiet})
		promised := map[ecs.Entity]bool{}
		for round := range 80 {
			for range 1 + round%5 {
				plain.edit()
				edited := game.edit()
				if promised[edited] {
					engine.Changed(edited)
				}
			}
			engine.Sync()
			fresh, _ := physics.New(plain.world, physics.Config{OnProblem: quiet})
			fresh.Sync()
			for _, entity := range game.entities {
				if got, want := describe(engine, entity), describe(fresh, entity); got != want {
					t.Fatalf("seed %d, round %d:\n%s\nwant\n%s", seed, round, got, want)
				}
				if !game.world.Alive(entity) || r.IntN(4) != 0 {
					continue
				}
				promised[entity] = !promised[entity]
				clinker.Remove[c.ManualSync](game.world, entity)
				if promised[entity] {
					clinker.Set(game.world, entity, manual)
				}
			}
			fresh.Close()
		}
	}
}

func TestTagSparesOnlyItsOwnEntityFromTheSearch(t *testing.T) {
	w := space(t)
	boat := crate(w, vec{})
	plank := part(w, boat, vec{1, 0, 0}, manual)
	nail := part(w, plank, vec{1, 0, 0})
	w.Tick(1)
	clinker.Get[c.Mass](w.World, plank).Kilograms = 10
	clinker.Get[c.Mass](w.World, nail).Kilograms = 1
	w.Tick(1)
	w.Want("mass with the plank's edit unnamed", w.Body(boat).Mass(), 2001, 1e-9)

	w.Engine.Changed(plank)
	w.Tick(1)
	w.Want("mass once it is named", w.Body(boat).Mass(), 1011, 1e-9)

	w.Set(plank, c.Mass{Kilograms: 20})
	w.Tick(1)
	w.Want("mass after Set", w.Body(boat).Mass(), 1021, 1e-9)

	clinker.Get[c.Mass](w.World, plank).Kilograms = 30
	clinker.Remove[c.ManualSync](w.World, plank)
	w.Tick(1)
	w.Want("mass once the tag is off", w.Body(boat).Mass(), 1031, 1e-9)
}

func TestAwakeTaggedBodyIsStillCompared(t *testing.T) {
	w := space(t)
	box := crate(w, vec{}, manual, c.Body{NeverSleep: true})
	w.Tick(2)
	clinker.Get[c.Mass](w.World, box).Kilograms = 5
	clinker.Get[c.Transform](w.World, box).Position = vec{7, 0, 0}
	w.Engine.Sync()
	w.Want("mass", w.Body(box).Mass(), 5, 0)
	w.WantPosition(box, vec{7, 0, 0}, 0)
}

func TestTaggedEntitiesComeAndGo(t *testing.T) {
	w := space(t)
	boat := crate(w, vec{})
	plank := func(kilograms float64) []any {
		return []any{c.Parent{Entity: boat}, c.Mass{Kilograms: kilograms}, manual}
	}
	first, second := w.Spawn(plank(1)...), w.Spawn(plank(2)...)
	w.Spawn(plank(4)...)
	w.Tick(1)

	w.Spawn(plank(8)...) // It takes the row of the one removed, so the archetype ends as it did.
	w.Engine.Remove(first)
	w.Tick(1)
	w.Want("mass after the engine's calls", w.Body(boat).Mass(), 1014, 1e-9)

	clinker.Spawn(w.World, plank(16)...)
	w.Tick(1)
	w.Want("mass after an unnamed spawn", w.Body(boat).Mass(), 1030, 1e-9)

	w.RemoveEntity(second)
	w.Tick(1)
	w.Want("mass after an unnamed removal", w.Body(boat).Mass(), 1028, 1e-9)
}

func TestVerifyReportsAnUnnamedEditOfATaggedEntity(t *testing.T) {
	w := physicstest.New(t, physics.Config{VerifySync: true})
	ground, other := floor(w, manual), floor(w)
	w.Tick(1)
	clinker.Get[c.Collider](w.World, ground).Restitution = 0.5
	clinker.Get[c.Collider](w.World, other).Restitution = 0.5
	w.Tick(1)
	w.WantProblem(ground, "Changed", "edited")
}

// wreck builds, breaks and mends a boat, with the given values on each of its entities.
func wreck(t *testing.T, more ...any) (hashes []uint64) {
	w := physicstest.New(t, physics.Config{VerifySync: true})
	floor(w, more...)
	boat := crate(w, vec{0, 2, 0}, more...)
	var planks []ecs.Entity
	for i := range 6 {
		planks = append(planks, part(w, boat, vec{float64(i + 1), 0, 0}, more...))
	}
	check := func(err error) {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
		w.Tick(70) // long enough to fall asleep
		hashes = append(hashes, w.Engine.Hash())
	}
	check(nil)
	check(w.Engine.Detach(planks[5]))
	w.Engine.Remove(planks[2])
	pieces, err := w.Engine.Split(boat, 0)
	check(err)
	w.Want("mass of the piece", w.Body(pieces[0]).Mass(), 2000, 1e-9)
	check(w.Engine.Merge(boat, planks[5]))
	w.Want("mass of the boat", w.Body(boat).Mass(), 4000, 1e-9)
	return hashes
}

func TestTagChangesNoResultOfDetachSplitOrMerge(t *testing.T) {
	want := wreck(t)
	for step, got := range wreck(t, manual) {
		if got != want[step] {
			t.Errorf("the hashes differ after step %d", step)
		}
	}
}

func TestSnapshotsHoldTheTagAndRollBackWhatHasIt(t *testing.T) {
	w := physicstest.New(t, physics.Config{VerifySync: true})
	ground := floor(w, manual)
	boat := crate(w, vec{0, 1, 0}, manual)
	heavy, lost, freed := part(w, boat, x, manual), part(w, boat, y, manual), part(w, boat, z, manual)
	w.Tick(5)
	saved, err := w.Engine.Save()
	if err != nil {
		t.Fatal(err)
	}
	keys := []uint64{w.Engine.Key(ground), w.Engine.Key(heavy), w.Engine.Key(lost), w.Engine.Key(freed)}
	w.Tick(60)
	want := w.Engine.Hash()
	w.Set(heavy, c.Mass{Kilograms: 9000})
	w.Set(ground, c.At(0, -5, 0))
	w.Engine.Remove(lost)
	clinker.Remove[c.ManualSync](w.World, freed)
	part(w, boat, vec{-1, 0, 0}, manual)

	var stored physics.Snapshot
	data, err := saved.MarshalBinary()
	if err == nil {
		err = stored.UnmarshalBinary(data)
	}
	if err != nil {
		t.Fatal(err)
	}
	for w, snapshot := range map[*physicstest.World]*physics.Snapshot{w: saved, earth(t): &stored} {
		_, err := w.Engine.Restore(snapshot)
		if err != nil {
			t.Fatal(err)
		}
		w.Tick(60)
		if w.Engine.Hash() != want {
			t.Error("the replay differs")
		}
		for _, key := range keys {
			if !tagged(w.World, w.Engine.Entity(key)) {
				t.Errorf("the entity with key %x has lost its tag", key)
			}
		}
	}
}
