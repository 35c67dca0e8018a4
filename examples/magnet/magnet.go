// Package magnet is a game's own force system. Its test shows how to try one without the solver.
package magnet

import (
	clinker "github.com/clinker-physics/clinker/ecs"
	"github.com/clinker-physics/clinker/systems/physics"
	"github.com/go-gl/mathgl/mgl64"
	"github.com/mlange-42/arche/ecs"
)

// Iron is the game's own component for what the magnet attracts.
type Iron struct{}

// System returns a magnet that pulls iron with strength newtons at one metre, by the inverse square beyond that.
func System(engine *physics.Engine, at mgl64.Vec3, strength float64) clinker.System {
	return clinker.SystemFunc(func(world *ecs.World) {
		if !engine.Ready(world, "magnet") {
			return
		}
		for _, body := range engine.AwakeBodies() {
			if clinker.Get[Iron](world, body.Entity()) != nil {
				toward := at.Sub(body.CenterOfMass())
				distance := max(1, toward.Len())
				// AddForce does not wake, so iron that has come to rest against the magnet can sleep.
				body.AddForce(toward.Mul(strength/(distance*distance*distance)), body.CenterOfMass())
			}
		}
	})
}
