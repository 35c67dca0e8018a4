package physics_test

import (
	"fmt"
	"log"

	"github.com/clinker-physics/clinker/components"
	clinker "github.com/clinker-physics/clinker/ecs"
	"github.com/clinker-physics/clinker/systems/physics"
	"github.com/go-gl/mathgl/mgl64"
	"github.com/mlange-42/arche/ecs"
)

func newEngine() *physics.Engine {
	engine, err := physics.New(new(ecs.NewWorld()), physics.Config{})
	if err != nil {
		log.Fatal(err)
	}
	return engine
}

func ExampleNew() {
	world := ecs.NewWorld()
	engine, err := physics.New(&world, physics.Config{})
	if err != nil {
		log.Fatal(err)
	}
	defer engine.Close()
	schedule := engine.Schedule()

	engine.Spawn(components.Plane(), components.Collider{})
	ball := engine.Spawn(components.Body{}, components.At(0, 5, 0), components.Sphere(0.5), components.Collider{}, components.Mass{})
	for range 120 {
		schedule.Update(&world)
		for _, hit := range engine.Events().Hits {
			fmt.Printf("it lands at %.0f m/s\n", hit.Speed)
		}
	}
	fmt.Printf("and rests at y = %.2f\n", clinker.Get[components.Transform](&world, ball).Position.Y())
	// Output:
	// it lands at 9 m/s
	// and rests at y = 0.50
}

func ExampleEngine_Spawn() {
	engine := newEngine()
	defer engine.Close()
	dumbbell := engine.Spawn(components.Body{},
		clinker.Child{components.At(-1, 0, 0), components.Sphere(0.2), components.Collider{}, components.Mass{Kilograms: 10}},
		clinker.Child{components.At(1, 0, 0), components.Sphere(0.3), components.Collider{}, components.Mass{Kilograms: 30}},
	)
	engine.Sync()
	body, _ := engine.Body(dumbbell)
	fmt.Printf("%.0f kg, centred at x = %.1f\n", body.Mass(), body.CenterOfMass().X())
	// Output: 40 kg, centred at x = 0.5
}

func ExampleEngine_Raycast() {
	engine := newEngine()
	defer engine.Close()
	crate := engine.Spawn(components.Box(1, 1, 1), components.Collider{})
	engine.Sync() // Queries see what has been folded.

	hit, ok := engine.Raycast(physics.Ray{Origin: mgl64.Vec3{0, 10, 0}, Direction: mgl64.Vec3{0, -1, 0}}, physics.Filter{})
	fmt.Println(ok, hit.Body == crate, hit.Distance)
	// Output: true true 9
}

func ExampleEngine_Restore() {
	engine := newEngine()
	defer engine.Close()
	crate := engine.Spawn(components.Body{}, components.Box(1, 1, 1), components.Mass{})
	saved, err := engine.Save()
	if err != nil {
		log.Fatal(err)
	}
	engine.World().RemoveEntity(crate)

	restored, err := engine.Restore(saved)
	if err != nil {
		log.Fatal(err)
	}
	again := restored.Spawned[0]
	body, _ := engine.Body(again.Entity)
	fmt.Printf("%v, %.0f kg\n", again.Was == crate, body.Mass())
	// Output: true, 8000 kg
}
