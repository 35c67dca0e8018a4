package magnet

import (
	"testing"

	c "github.com/clinker-physics/clinker/components"
	clinker "github.com/clinker-physics/clinker/ecs"
	"github.com/clinker-physics/clinker/physicstest"
	"github.com/clinker-physics/clinker/systems/physics"
	"github.com/go-gl/mathgl/mgl64"
)

func TestMagnetPullsOnlyIron(t *testing.T) {
	w := physicstest.New(t, physics.Config{})
	nail := w.Spawn(c.Body{}, c.At(2, 0, 0), c.Sphere(0.1), c.Mass{}, Iron{})
	cork := w.Spawn(c.Body{}, c.At(0, 2, 0), c.Sphere(0.1), c.Mass{})
	w.Fold(System(w.Engine, mgl64.Vec3{}, 100))
	w.WantLoad(nail, mgl64.Vec3{-25, 0, 0}, mgl64.Vec3{}, 1e-9)
	w.WantLoad(cork, mgl64.Vec3{}, mgl64.Vec3{}, 0)
}

func TestIronSleepsUnderTheMagnet(t *testing.T) {
	w := physicstest.New(t, physics.Config{})
	w.Schedule.Add(clinker.Forces, System(w.Engine, mgl64.Vec3{0, 1, 0}, 500))
	w.Spawn(c.At(0, 1, 0), c.Box(1, 0.5, 1), c.Collider{})
	nail := w.Spawn(c.Body{}, c.Box(0.1, 0.1, 0.1), c.Collider{}, c.Mass{}, Iron{})
	w.Until(3, "the nail to sleep", func() bool { return !w.Body(nail).Awake() })
	w.Want("height", w.Body(nail).Position().Y(), 0.4, 0.002)
}
