package tests

import (
	"errors"
	"slices"
	"testing"

	c "github.com/clinker-physics/clinker/components"
	clinker "github.com/clinker-physics/clinker/ecs"
	"github.com/clinker-physics/clinker/internal/format"
	"github.com/clinker-physics/clinker/internal/steady"
	"github.com/clinker-physics/clinker/physicstest"
	"github.com/clinker-physics/clinker/systems/buoyancy"
	"github.com/clinker-physics/clinker/systems/physics"
	"github.com/mlange-42/arche/ecs"
)

// spawnRivers chains rivers that wind down to y = 0 at x = 0, each with a crate adrift near its lower end.
func spawnRivers(w *physicstest.World, count int, z, speed float64) (rivers []ecs.Entity) {
	for i := range count {
		river := c.River{Depth: 2}
		for j := range 5 {
			left := 4*(i+1) - j // points to the mouth
			place := vec{float64(-16 * left), float64(left) / 4, z + float64(left%2*4)}
			river.Points[j] = c.RiverPoint{Position: place, Width: float64(6 + left%3), Speed: speed}
		}
		rivers = append(rivers, w.Spawn(c.Water{}, river))
		loose(w, c.Transform{Position: river.Points[4].Position.Sub(vec{1, 0, 0})}, c.Box(1, 0.25, 0.5))
	}
	return rivers
}

func TestRiversRollBackAndAreStoredExactly(t *testing.T) {
	w := physicstest.New(t, physics.Config{Workers: 1})
	w.Spawn(c.Water{Waves: buoyancy.Sea(0.3, 1)})
	rivers := spawnRivers(w, 40, 0, 2)
	w.Tick(30)
	clinker.Get[c.River](w.World, rivers[1]).Points[3].Speed = 3 // The system has yet to see this.
	saved, kept := save(t, w), stored(t, w)
	probe := vec{-80, 9, 4}
	before, _ := w.Buoyancy.At(probe)
	want := record(w, 120)

	w.RemoveEntity(rivers[2])
	w.Tick(2)
	joiner := physicstest.New(t, physics.Config{Workers: 3})
	for world, snapshot := range map[*physicstest.World]*physics.Snapshot{w: saved, joiner: kept} {
		restore(t, world, snapshot)
		if after, wet := world.Buoyancy.At(probe); !wet || after != before {
			t.Errorf("the water is %+v, and was %+v", after, before)
		}
		if !slices.Equal(record(world, 120), want) {
			t.Error("it goes on differently")
		}
	}
	saved = save(t, w)
	w.Want("allocations", steady.Allocations(30, func() { w.Schedule.Update(w.World) }, func() { restore(t, w, saved) }), 0, 0)
}

func TestStoredRiverWakesNothing(t *testing.T) {
	w, joiner := physicstest.New(t, physics.Config{}), physicstest.New(t, physics.Config{})
	spawnRivers(w, 2, 0, 0)
	w.Until(60, "all to sleep", func() bool { return w.Engine.Stats().AwakeBodies == 0 })
	restore(t, joiner, stored(t, w))
	joiner.Tick(1)
	joiner.Want("bodies awake", float64(joiner.Engine.Stats().AwakeBodies), 0, 0)
}

func TestDamagedRiverIsRefused(t *testing.T) {
	w := physicstest.New(t, physics.Config{})
	spawnRivers(w, 1, 0, 1)
	w.Tick(1)
	sections := must(format.Read(must(save(t, w).MarshalBinary())))
	i := slices.IndexFunc(sections.Kept, func(k format.Kept) bool { return k.Name == format.BuoyancyName })
	var state format.Buoyancy
	if err := sections.Kept[i].ReadOwn(&state); err != nil {
		t.Fatal(err)
	}
	state.Waters[0].River.Points = make([]format.RiverPoint, c.MaxRiverPoints+1)
	sections.Kept[i] = format.NewKept(format.BuoyancyName, &state)
	if _, err := w.Engine.Restore(load(t, sections.Write())); !errors.Is(err, format.ErrDamaged) {
		t.Errorf("it gave %v", err)
	}
}
