// Command rooms ticks many small worlds on one pool, as a game server would.
package main

import (
	"fmt"
	"log"

	"github.com/clinker-physics/clinker/components"
	clinker "github.com/clinker-physics/clinker/ecs"
	"github.com/clinker-physics/clinker/jobs"
	"github.com/clinker-physics/clinker/systems/buoyancy"
	"github.com/clinker-physics/clinker/systems/physics"
	"github.com/mlange-42/arche/ecs"
)

type room struct {
	world  ecs.World
	engine *physics.Engine
	tick   *clinker.Schedule
}

func main() {
	pool := jobs.NewPool(jobs.Config{})
	defer pool.Close()

	rooms := make([]room, 100)
	for i := range rooms {
		r := &rooms[i]
		r.world = ecs.NewWorld()
		var err error
		if r.engine, err = physics.New(&r.world, physics.Config{Executor: pool}); err != nil {
			log.Fatal(err)
		}
		r.tick = r.engine.Schedule(buoyancy.New(r.engine))
		r.engine.Spawn(components.Water{Waves: buoyancy.Sea(0.5, 0)})
		r.engine.Spawn(components.Body{}, components.Box(2, 0.25, 1), components.Mass{Density: 500}, components.Buoyant{})
	}

	// Each room is one job. One that has enough to do borrows more workers from the same pool.
	for range 120 {
		pool.For(len(rooms), 1, func(start, end int) {
			for i := start; i < end; i++ {
				rooms[i].tick.Update(&rooms[i].world)
			}
		})
	}
	outcomes := map[uint64]bool{}
	for i := range rooms {
		outcomes[rooms[i].engine.Hash()] = true
	}
	fmt.Printf("%d rooms with the same inputs, %d outcome\n", len(rooms), len(outcomes))
}
