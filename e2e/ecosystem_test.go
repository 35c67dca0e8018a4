package e2e_test

import (
	"fmt"
	"image"
	"log"
	"reflect"
	"testing"

	c "github.com/clinker-physics/clinker/components"
	clinker "github.com/clinker-physics/clinker/ecs"
	"github.com/clinker-physics/clinker/physicstest"
	"github.com/clinker-physics/clinker/systems/buoyancy"
	"github.com/clinker-physics/clinker/systems/physics"
	"github.com/go-gl/mathgl/mgl64"
	"github.com/mlange-42/arche-model/model"
	"github.com/mlange-42/arche-model/system"
	archeserde "github.com/mlange-42/arche-serde"
	"github.com/mlange-42/arche/ecs"
	"github.com/mlange-42/arche/ecs/event"
	"github.com/mlange-42/arche/listener"
)

// The systems go into an arche-model Model as they are, and outlive its Reset.
func Example_archeModel() {
	m := model.New()
	engine, err := physics.New(&m.World, physics.Config{})
	if err != nil {
		log.Fatal(err)
	}
	water := buoyancy.New(engine)
	for _, density := range []float64{250, 400} {
		m.Reset()
		m.AddSystem(physics.NewFold(engine))
		m.AddSystem(physics.NewConstantForces(engine))
		m.AddSystem(water)
		m.AddSystem(physics.NewSolve(engine))
		m.AddSystem(&system.FixedTermination{Steps: 600})
		engine.Spawn(c.Water{})
		crate := engine.Spawn(c.Body{}, c.Box(1, 0.5, 1), c.Mass{Density: density}, c.Buoyant{})
		m.Run()
		fmt.Printf("draft %.2f m\n", 0.5-clinker.Get[c.Transform](&m.World, crate).Position.Y())
	}
	// Output:
	// draft 0.25 m
	// draft 0.40 m
}

func TestWorldSavedWithSerdeGoesOn(t *testing.T) {
	w := physicstest.New(t, physics.Config{})
	add := func(g *physics.Geometry, err error) c.Shape {
		if err != nil {
			t.Fatal(err)
		}
		return w.Engine.AddGeometry(g)
	}
	corners := []mgl64.Vec3{{-1, 0, -1}, {0, 0, 1}, {1, 0, -1}, {0, 1, 0}}
	w.Spawn(add(physics.NewHeightField(make([]float32, 9), 3, 2)), c.Collider{})
	w.Spawn(add(physics.NewMesh(corners, [][3]int{{0, 1, 2}})), c.Transform{Position: mgl64.Vec3{9, 0, 0}, Scale: 3}, c.Collider{})
	rock := clinker.Child{add(physics.NewHull(corners)), c.Collider{}, c.Mass{}, c.Appearance{Name: c.NameOf("rock")}}
	bodies := []ecs.Entity{w.Spawn(c.Body{}, c.At(0, 2, 0), rock), w.Spawn(c.Body{}, c.At(9, 2, 0), rock), w.Spawn(c.Body{}, c.At(20, 2, 0), rock)}
	w.Spawn(c.Hinge(ecs.Entity{}, bodies[2], mgl64.Vec3{20, 4, 0}, mgl64.Vec3{1, 0, 0}))
	w.Run(0.3)
	saved, err := archeserde.Serialize(w.World)
	if err != nil {
		t.Fatal(err)
	}

	loaded := physicstest.New(t, physics.Config{})
	if err := archeserde.Deserialize(saved, loaded.World); err != nil {
		t.Fatal(err)
	}
	w.Run(2)
	loaded.Run(2)
	for _, body := range bodies {
		loaded.WantPosition(body, w.Body(body).Position(), 0.005)
		loaded.WantBetween("height", loaded.Body(body).Position().Y(), -0.01, 2.1)
	}
}

func TestLevelSavedWithSerdeKeepsItsMaterialsAndEdits(t *testing.T) {
	w := physicstest.New(t, physics.Config{})
	surfaces := []physics.Surface{2: {Friction: c.Some(0.0)}, 3: {Restitution: c.Some(0.5)}}
	field := physics.HeightField{Heights: make([]float32, 9), Columns: 3, Spacing: 2, Materials: []uint8{0, 2, 3, 255}, Surfaces: surfaces}
	mesh := physics.Mesh{
		Vertices: []mgl64.Vec3{{-1, 0, -1}, {0, 0, 1}, {1, 0, -1}}, Triangles: [][3]int{{0, 0, 0}, {0, 1, 2}},
		Materials: []uint8{0, 3}, Surfaces: surfaces,
	}
	checked := func(g *physics.Geometry, err error) *physics.Geometry {
		if err != nil {
			t.Fatal(err)
		}
		return g
	}
	ground, ramp := w.Engine.AddGeometry(checked(field.Build())), w.Engine.AddGeometry(checked(mesh.Build()))
	dig := func(int, int, physics.Cell) physics.Cell { return physics.Cell{Hole: true} }
	w.Engine.ReplaceHeightField(ground, checked(w.Engine.Geometry(ground).EditCells(image.Rect(0, 0, 1, 1), dig)))
	field.Holes = []bool{true, false, false, false}
	w.Spawn(ground, c.Collider{})
	saved, err := archeserde.Serialize(w.World)
	if err != nil {
		t.Fatal(err)
	}

	loaded := physicstest.New(t, physics.Config{})
	if err := archeserde.Deserialize(saved, loaded.World); err != nil {
		t.Fatal(err)
	}
	if got, _ := loaded.Engine.Geometry(ground).HeightField(); !reflect.DeepEqual(got, field) {
		t.Errorf("the height field is %+v, want %+v", got, field)
	}
	if got, _ := loaded.Engine.Geometry(ramp).Mesh(); !reflect.DeepEqual(got, mesh) {
		t.Errorf("the mesh is %+v, want %+v", got, mesh)
	}
}

func TestGamesOwnListenerAndRelationsKeepWorking(t *testing.T) {
	type ownedBy struct{ ecs.Relation }
	w, events := physicstest.New(t, physics.Config{}), 0
	w.SetListener(new(listener.NewCallback(func(*ecs.World, ecs.EntityEvent) { events++ }, event.All)))
	owned := ecs.ComponentID[ownedBy](w.World)
	players := []ecs.Entity{w.NewEntity(), w.NewEntity(), w.NewEntity()}
	var crates []ecs.Entity
	for i := range 384 { // Three archetypes with one mask, each filled to the brim.
		crates = append(crates, w.Spawn(c.Body{}, c.At(2*float64(i), 0, 0), c.Sphere(0.5), c.Mass{}, ownedBy{}))
		w.Relations().Set(crates[i], owned, players[i%3])
	}
	heard := events
	w.Tick(10)
	w.Want("events that ticks caused", float64(events-heard), 0, 0)
	for i, crate := range crates {
		w.Relations().Set(crate, owned, players[i%2])
		clinker.Get[c.Mass](w.World, crate).Kilograms = float64(1 + i)
	}
	w.Tick(1)
	w.Want("events that the game caused", float64(events-heard), 256, 0)
	for i, crate := range crates {
		w.Want("mass", w.Body(crate).Mass(), float64(1+i), 0)
	}
}
