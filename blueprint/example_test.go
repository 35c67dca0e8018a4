package blueprint_test

import (
	"fmt"
	"log"

	"github.com/clinker-physics/clinker/blueprint"
	"github.com/clinker-physics/clinker/components"
	"github.com/clinker-physics/clinker/systems/physics"
	"github.com/mlange-42/arche/ecs"
)

func ExampleParse() {
	design, err := blueprint.Parse([]byte(`{"version": 1, "parts": [{"shape": {"kind": "box", "halfExtents": [2, 0.25, 1]}, "mass": {"density": 500}}]}`))
	if err != nil {
		log.Fatal(err)
	}
	world := ecs.NewWorld()
	engine, err := physics.New(&world, physics.Config{})
	if err != nil {
		log.Fatal(err)
	}
	defer engine.Close()
	raft := design.Spawn(engine, components.At(10, 0, 0))
	engine.Sync()
	body, _ := engine.Body(raft)
	fmt.Printf("%.0f kg\n", body.Mass())
	// Output: 2000 kg
}
