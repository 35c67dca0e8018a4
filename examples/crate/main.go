// Command crate is the first program of the README: it floats a crate.
package main

import (
	"fmt"
	"log"

	"github.com/clinker-physics/clinker/components"
	"github.com/clinker-physics/clinker/systems/buoyancy"
	"github.com/clinker-physics/clinker/systems/physics"
	"github.com/mlange-42/arche/ecs"
)

func main() {
	world := ecs.NewWorld()
	engine, err := physics.New(&world, physics.Config{})
	if err != nil {
		log.Fatal(err)
	}
	defer engine.Close()
	tick := engine.Schedule(buoyancy.New(engine))

	engine.Spawn(components.Water{})
	crate := engine.Spawn(components.Body{}, components.At(0, 2, 0), components.Box(1, 0.5, 1),
		components.Collider{}, components.Mass{Density: 250}, components.Buoyant{})

	for range 600 { // ten seconds
		tick.Update(&world)
	}
	body, _ := engine.Body(crate)
	fmt.Printf("the crate floats %.2f m deep\n", 0.5-body.Position().Y())
}
