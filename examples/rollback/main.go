// Command rollback shows a client that hears of another player's shove late. It goes back to the tick
// of the shove, plays the ticks since then again, and ends in the very state that the server has.
package main

import (
	"fmt"
	"log"

	"github.com/clinker-physics/clinker/components"
	clinker "github.com/clinker-physics/clinker/ecs"
	"github.com/clinker-physics/clinker/systems/buoyancy"
	"github.com/clinker-physics/clinker/systems/physics"
	"github.com/go-gl/mathgl/mgl64"
	"github.com/mlange-42/arche/ecs"
)

const raftKey = 1 // Peers name an entity by its key.

type peer struct {
	world    ecs.World
	engine   *physics.Engine
	schedule *clinker.Schedule
	shoves   map[uint64]mgl64.Vec3        // by tick: the inputs that it knows of
	history  map[uint64]*physics.Snapshot // by tick
}

func newPeer() *peer {
	p := &peer{world: ecs.NewWorld(), shoves: map[uint64]mgl64.Vec3{}, history: map[uint64]*physics.Snapshot{}}
	p.engine = must(physics.New(&p.world, physics.Config{}))
	p.schedule = p.engine.Schedule(buoyancy.New(p.engine))
	return p
}

func (p *peer) runTo(end uint64) {
	const remembered = 16
	for tick := p.engine.Ticks(); tick < end; tick++ {
		p.history[tick] = must(p.engine.Save())
		delete(p.history, tick-remembered)
		if shove, ok := p.shoves[tick]; ok {
			p.engine.Push(p.engine.Entity(raftKey), physics.Impulse, shove)
		}
		p.schedule.Update(&p.world)
	}
}

func main() {
	server, client := newPeer(), newPeer()
	defer server.engine.Close()
	defer client.engine.Close()
	server.engine.Spawn(components.Water{Waves: buoyancy.Sea(0.5, 0)})
	server.engine.Spawn(components.Key{Value: raftKey}, components.Body{}, components.Box(2, 0.25, 1),
		components.Mass{Density: 500}, components.Buoyant{})
	server.runTo(60)

	// The client joins late, from bytes.
	var received physics.Snapshot
	if err := received.UnmarshalBinary(must(must(server.engine.Save()).MarshalBinary())); err != nil {
		log.Fatal(err)
	}
	fmt.Println("entities received:", len(must(client.engine.Restore(&received)).Spawned))

	server.shoves[90] = mgl64.Vec3{4000, 0, 0}
	server.runTo(100)
	client.runTo(100)
	fmt.Println("in step before the news:", client.engine.Hash() == server.engine.Hash())

	client.shoves[90] = server.shoves[90]
	must(client.engine.Restore(client.history[90]))
	client.runTo(100)
	fmt.Println("in step after rolling back:", client.engine.Hash() == server.engine.Hash())
}

func must[T any](value T, err error) T {
	if err != nil {
		log.Fatal(err)
	}
	return value
}
