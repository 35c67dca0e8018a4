package character_test

import (
	"fmt"
	"log"

	"github.com/clinker-physics/clinker/components"
	"github.com/clinker-physics/clinker/systems/character"
	"github.com/clinker-physics/clinker/systems/physics"
	"github.com/go-gl/mathgl/mgl64"
	"github.com/mlange-42/arche/ecs"
)

func Example() {
	world := ecs.NewWorld()
	engine, err := physics.New(&world, physics.Config{})
	if err != nil {
		log.Fatal(err)
	}
	defer engine.Close()
	crew := character.New(engine, nil)
	schedule := engine.Schedule(crew)

	floor := engine.Spawn(components.Plane(), components.Collider{})
	player := character.Spawn(engine, mgl64.Vec3{}, components.Character{Velocity: mgl64.Vec3{2, 0, 0}})
	for range 180 {
		schedule.Update(&world)
	}
	state, _ := crew.State(player)
	fmt.Printf("on the floor: %v, %.0f m on\n", state.Ground.Body == floor, state.Local.Position.X())
	// Output: on the floor: true, 6 m on
}
