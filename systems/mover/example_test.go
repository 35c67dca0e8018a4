package mover_test

import (
	"fmt"
	"log"

	"github.com/clinker-physics/clinker/components"
	"github.com/clinker-physics/clinker/systems/mover"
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
	tick := engine.Schedule()
	dt := engine.TimeStep()

	// A platform that rises as it goes.
	platform := engine.Spawn(components.Body{Kind: components.Kinematic}, components.At(0, -0.5, 0),
		components.Box(5, 0.5, 5), components.Collider{}, components.Velocity{Linear: mgl64.Vec3{1, 0.5, 0}})

	var person mover.Mover
	var velocity mgl64.Vec3 // its own, apart from the player's walking
	at := mover.Result{Feet: mgl64.Vec3{0, 0.5, 0}}
	move := func(m mover.Mover, path mgl64.Vec3) {
		at, err = m.Move(engine, at.Feet, path, at.Contacts[:0])
		if err != nil {
			log.Fatal(err)
		}
	}

	for frame := range 180 {
		tick.Update(&world)
		walk, jump := mgl64.Vec3{0, 0, 1}, frame == 60 // the player's input
		up := engine.Gravity().Normalize().Mul(-1)

		if at.Standing {
			// The ground has moved in this tick. Go with it, stopped only by other things.
			ground := at.Ground
			rider := person
			rider.Filter.Ignore = ground.Body
			move(rider, ground.Velocity.Mul(dt))
			velocity = mgl64.Vec3{}
			if jump {
				velocity = ground.Velocity.Add(up.Mul(4))
			}
		}
		velocity = velocity.Add(engine.Gravity().Mul(dt))
		move(person, velocity.Add(walk).Mul(dt))

		for _, contact := range at.Contacts {
			if contact.Normal.Dot(up) < -0.5 && velocity.Dot(up) > 0 { // A ceiling ends the jump.
				velocity = velocity.Sub(up.Mul(velocity.Dot(up)))
			}
		}
	}
	fmt.Printf("on the platform: %v, %.2f m up, %.2f m across\n", at.Ground.Body == platform, at.Feet.Y(), at.Feet.Z())
	// Output: on the platform: true, 1.50 m up, 3.00 m across
}
