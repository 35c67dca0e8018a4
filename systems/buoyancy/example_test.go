package buoyancy_test

import (
	"fmt"
	"log"

	"github.com/clinker-physics/clinker/components"
	"github.com/clinker-physics/clinker/systems/buoyancy"
	"github.com/clinker-physics/clinker/systems/physics"
	"github.com/mlange-42/arche/ecs"
)

func Example() {
	world := ecs.NewWorld()
	engine, err := physics.New(&world, physics.Config{})
	if err != nil {
		log.Fatal(err)
	}
	defer engine.Close()
	water := buoyancy.New(engine)
	schedule := engine.Schedule(water)

	engine.Spawn(components.Water{})
	raft := engine.Spawn(components.Body{}, components.Box(2, 0.25, 1), components.Mass{Density: 400}, components.Buoyant{})
	design, err := water.Hydrostatics(raft, 0)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Printf("it should draw %.2f m and carry %.0f kg more\n", design.Draft, design.SpareLoad)

	for range 600 {
		schedule.Update(&world)
	}
	fmt.Printf("afloat, %.0f%% of it is under\n", 100*water.Submerged(raft))
	// Output:
	// it should draw 0.20 m and carry 2400 kg more
	// afloat, 40% of it is under
}
