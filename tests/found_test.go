package tests

import (
	"bytes"
	"math"
	"testing"

	"github.com/mlange-42/arche/ecs"

	c "github.com/clinker-physics/clinker/components"
	"github.com/clinker-physics/clinker/physicstest"
	"github.com/clinker-physics/clinker/systems/physics"
)

// Each of these is a fault that random edits found, made small.
func TestAwkwardWorldsStayFiniteAndSurviveARestore(t *testing.T) {
	spinning := func(w *physicstest.World) ecs.Entity {
		return w.Spawn(c.Body{}, c.Velocity{Angular: vec{0, 0, 400}})
	}
	for name, build := range map[string]func(w *physicstest.World){
		"a hinge 100 km from its body": func(w *physicstest.World) {
			rock := loose(w, c.At(0, 0, 0), c.Box(0.1, 0.2, 0.3), c.Velocity{Angular: vec{30, 20, 10}})
			w.Spawn(c.Hinge(ecs.Entity{}, rock, vec{9e4, 9e4, 0}, vec{1, 2, 3}))
			w.Run(3)
		},
		"a hinged mote under the greatest torque": func(w *physicstest.World) {
			mote := w.Spawn(c.Body{}, c.Box(1e-3, 2e-3, 3e-3), c.Mass{Kilograms: 1e-8})
			w.Spawn(c.Hinge(ecs.Entity{}, mote, vec{1, 0, 0}, vec{1, 2, 3}))
			w.During(1, func() { w.Engine.PushAt(mote, physics.Force, vec{1e18, -1e18, 1e18}, vec{9e6, 9e6, -9e6}) })
		},
		"a rod that is too long once it has been measured": func(w *physicstest.World) {
			w.Spawn(c.Distance(ecs.Entity{}, loose(w, c.At(0, 0, 0), c.Sphere(1)), vec{9e6, 0, 0}, vec{}, c.Freedom{}))
		},
		"a spinning body that loses its mass": func(w *physicstest.World) {
			weight := w.Spawn(c.Parent{Entity: spinning(w)}, c.At(1, 0, 0), c.Sphere(1), c.Mass{})
			w.Tick(1)
			w.RemoveEntity(weight)
		},
		"a spinning body whose centre moves far": func(w *physicstest.World) {
			body := spinning(w)
			w.Set(body, c.Sphere(1), c.Mass{})
			w.Tick(1)
			w.Spawn(c.Parent{Entity: body}, c.At(900, 0, 0), c.Sphere(1), c.Mass{})
		},
		"a resting body with a NaN in a component for another system": func(w *physicstest.World) {
			loose(w, c.At(0, 0, 0), c.Sphere(1), c.Sail{Area: math.NaN()})
			w.Tick(9)
		},
	} {
		t.Run(name, func(t *testing.T) {
			w, joiner := newBuilder(t, physics.Config{Gravity: c.Some(vec{})}).World, newBuilder(t, physics.Config{}).World
			build(w)
			stored := must(save(t, w).MarshalBinary())
			wantFinite(t, w)
			if restore(t, joiner, load(t, stored)); !bytes.Equal(must(save(t, joiner).MarshalBinary()), stored) {
				t.Error("what was restored is stored differently")
			}
		})
	}
}
