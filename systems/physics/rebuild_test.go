package physics_test

import (
	"math"
	"testing"

	c "github.com/clinker-physics/clinker/components"
	"github.com/clinker-physics/clinker/physicstest"
	"github.com/clinker-physics/clinker/systems/physics"
	"github.com/mlange-42/arche/ecs"
)

func TestMergeSharesMomentum(t *testing.T) {
	w := space(t)
	raft := crate(w, vec{}, c.Box(2, 0.25, 1), c.Mass{Density: 500}, c.Velocity{Linear: vec{2.1, 0, 0}})
	box := crate(w, vec{2.4, 0, 0}, c.Mass{Kilograms: 100})
	if err := w.Engine.Merge(raft, box); err != nil {
		t.Fatal(err)
	}
	w.Tick(10)
	w.Want("mass", w.Body(box).Mass(), 2100, 1e-9)
	w.WantVelocity(raft, vec{2, 0, 0}, vec{}, 1e-6)
	w.Want("pairs", float64(w.Engine.Stats().Pairs), 0, 0)
	if w.Engine.Merge(raft, raft) == nil || w.Engine.Merge(raft, box) == nil || w.Engine.Detach(raft) == nil {
		t.Error("a body merged with itself or its part, or was detached")
	}
}

func TestSplitLeavesEachPieceMovingAsItWas(t *testing.T) {
	w := space(t)
	boat := w.Spawn(c.Body{}, c.Velocity{Linear: vec{2, 0, 0}, Angular: vec{0, 0, 1}})
	left, middle, right := part(w, boat, vec{-1, 0, 0}), part(w, boat, vec{}), part(w, boat, vec{1, 0, 0})
	if pieces, err := w.Engine.Split(boat, 0); err != nil || len(pieces) != 0 {
		t.Fatal(pieces, err)
	}
	w.RemoveEntity(middle)
	if pieces, err := w.Engine.Split(boat, 0); err != nil || len(pieces) != 1 {
		t.Fatal(pieces, err)
	}
	for entity, side := range map[ecs.Entity]float64{left: -1, right: 1} {
		w.WantVelocity(entity, vec{2, side, 0}, vec{0, 0, 1}, 1e-6)
		w.WantVector("centre", w.Body(entity).CenterOfMass(), vec{side, 0, 0}, 1e-6)
	}
}

// survey returns the total momentum and angular momentum, and a corner of each part.
func survey(w *physicstest.World, parts []ecs.Entity) (all []vec) {
	all = make([]vec, 2)
	for b := range w.Engine.Bodies() {
		spin, _ := spinMomentum(b)
		momentum := b.Velocity().Linear.Mul(b.Mass())
		all[0], all[1] = all[0].Add(momentum.Mul(1e-4)), all[1].Add(spin.Add(b.CenterOfMass().Cross(momentum)).Mul(1e-4))
	}
	for _, entity := range parts {
		p, _ := w.Engine.Part(entity)
		shape, _ := p.Shape()
		all = append(all, p.Body().Position().Add(p.Body().Rotation().Rotate(p.Position().Add(p.Rotation().Rotate(shape.Size)))))
	}
	return all
}

func TestRebuildingKeepsMomentumAndPosesThroughGroupsAndScales(t *testing.T) {
	w := space(t)
	pose := turned(vec{1, 2, 3}, 1, vec{1, 2, 0})
	pose.Scale = 2
	ship := crate(w, vec{}, pose, c.Velocity{Linear: vec{1, 0, 2}, Angular: vec{0.3, 1, 0}})
	group := w.Spawn(c.Parent{Entity: ship}, turned(vec{0, 3, 0}, math.Pi/3, vec{0, 0, 1}))
	mast := part(w, group, vec{}, c.Transform{Scale: 0.5})
	lamp := part(w, mast, vec{0, 9, 0})
	weight := w.Spawn(c.Parent{Entity: ship}, c.At(0, 3.1, 0), c.Mass{Kilograms: 50})
	dinghy := crate(w, vec{}, turned(vec{9, 0, 0}, 2, vec{0, 1, 1}), c.Velocity{Linear: vec{0, 3, 0}, Angular: vec{2, 0, 0}})
	parts := []ecs.Entity{ship, mast, lamp, weight, dinghy, part(w, dinghy, vec{1, 0, 0})}
	w.Engine.Sync()
	before := survey(w, parts)
	for _, step := range []struct {
		name   string
		do     func() error
		bodies int
	}{
		{"merge", func() error { return w.Engine.Merge(ship, dinghy) }, 1},
		{"detach", func() error { return w.Engine.Detach(dinghy) }, 2},
		{"split", func() error { _, err := w.Engine.Split(ship, 0); return err }, 4},
	} {
		if err := step.do(); err != nil {
			t.Fatal(err)
		}
		for i, after := range survey(w, parts) {
			w.WantVector("after the "+step.name+", momentum or a corner", after, before[i], 1e-4)
		}
		w.Want("bodies after the "+step.name, float64(w.Engine.Stats().Bodies), float64(step.bodies), 0)
	}
	if w.Body(weight) != w.Body(mast) {
		t.Error("the point mass did not go with the nearest piece")
	}
}

func BenchmarkMovingOnePlank(b *testing.B) {
	for _, edit := range []string{"still", "moved"} {
		b.Run(edit, func(b *testing.B) {
			w := physicstest.New(b, physics.Config{Workers: 1, NeverSleep: true})
			w.Spawn(c.Water{})
			boat := w.Spawn(c.Body{})
			parts := planks(w, boat, 500)
			for _, plank := range parts[1:] {
				w.Set(plank, c.Buoyant{}, c.Mass{Density: 400})
			}
			w.Run(5)
			place := (*c.Transform)(w.Get(parts[0], ecs.ComponentID[c.Transform](w.World)))
			for i := 0; b.Loop(); i++ {
				if edit == "moved" {
					place.Position = vec{float64(i % 10), 3, float64(i % 20)}
				}
				w.Tick(1)
			}
		})
	}
}

func BenchmarkBuildingABody(b *testing.B) {
	for name, count := range map[string]int{"1000": 1000, "10000": 10000} {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				b.StopTimer()
				w := physicstest.New(b, physics.Config{Workers: 1})
				planks(w, w.Spawn(c.Body{}), count)
				b.StartTimer()
				w.Engine.Sync()
			}
		})
	}
}
