package buoyancy_test

import (
	"math"
	"testing"

	c "github.com/clinker-physics/clinker/components"
	clinker "github.com/clinker-physics/clinker/ecs"
	"github.com/clinker-physics/clinker/physicstest"
	"github.com/clinker-physics/clinker/systems/physics"
	"github.com/go-gl/mathgl/mgl64"
	"github.com/mlange-42/arche/ecs"
)

const (
	g            = 9.81
	waterDensity = 1000.0
	degree       = math.Pi / 180
)

type vec = mgl64.Vec3

var cube = c.Box(0.5, 0.5, 0.5)

// sea returns a world with water up to y = 0, and the water's entity.
func sea(t testing.TB, config physics.Config) (*physicstest.World, ecs.Entity) {
	w := physicstest.New(t, config)
	return w, w.Spawn(c.Water{})
}

func calm(t testing.TB) *physicstest.World {
	w, _ := sea(t, physics.Config{})
	return w
}

func solid(w *physicstest.World, shape c.Shape, density float64, more ...any) ecs.Entity {
	return w.Spawn(append([]any{c.Body{}, shape, c.Collider{}, c.Mass{Density: density}, c.Buoyant{}}, more...)...)
}

// raft is 4 m along x, 2 m wide and 0.5 m high, and weighs 2,000 kg. At y = 0 it is in balance.
func raft(w *physicstest.World, more ...any) ecs.Entity {
	return solid(w, c.Box(2, 0.25, 1), 500, more...)
}

func plank(at vec, shape c.Shape, density float64, more ...any) clinker.Child {
	return append(clinker.Child{c.Transform{Position: at}, shape, c.Collider{}, c.Mass{Density: density}, c.Buoyant{}}, more...)
}

// diced is a box with the given half extents, made of 1,000 pieces.
func diced(w *physicstest.World, half vec, density float64, more ...any) ecs.Entity {
	values := []any{c.Body{}}
	for i := range 1000 {
		at := vec{half[0] * (float64(i%10) - 4.5), half[1] * (float64(i/10%10) - 4.5), half[2] * (float64(i/100) - 4.5)}.Mul(0.2)
		values = append(values, plank(at, c.Box(half[0]/10, half[1]/10, half[2]/10), density))
	}
	return w.Spawn(append(values, more...)...)
}

func heeled(y, angle float64) c.Transform {
	return c.Transform{Position: vec{0, y, 0}, Rotation: mgl64.QuatRotate(angle, vec{1, 0, 0})}
}

func heel(w *physicstest.World, boat ecs.Entity) float64 {
	up := w.Body(boat).Rotation().Rotate(vec{0, 1, 0})
	return math.Atan2(up.Z(), up.Y())
}

func height(w *physicstest.World, entity ecs.Entity) float64 { return w.Body(entity).Position().Y() }

func untilAsleep(w *physicstest.World, limit float64) {
	w.Until(limit, "all to sleep", func() bool { return w.Engine.Stats().AwakeBodies == 0 })
}
