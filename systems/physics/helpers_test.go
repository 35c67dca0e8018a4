package physics_test

import (
	"math"
	"testing"

	c "github.com/clinker-physics/clinker/components"
	"github.com/clinker-physics/clinker/physicstest"
	"github.com/clinker-physics/clinker/systems/physics"
	"github.com/go-gl/mathgl/mgl64"
	"github.com/mlange-42/arche/ecs"
)

const (
	g      = 9.81
	tick   = 1.0 / 60
	degree = math.Pi / 180
)

type vec = mgl64.Vec3

var (
	cube      = c.Box(0.5, 0.5, 0.5)
	static    = c.Body{Kind: c.Static}
	kinematic = c.Body{Kind: c.Kinematic}
	slick     = c.Collider{Friction: c.Some(0.0)}
)

func earth(t testing.TB) *physicstest.World { return physicstest.New(t, physics.Config{}) }

func space(t testing.TB) *physicstest.World {
	return physicstest.New(t, physics.Config{Gravity: c.Some(vec{})})
}

// floor has its top at y = 0.
func floor(w *physicstest.World, more ...any) ecs.Entity {
	return w.Spawn(append([]any{c.Box(100, 1, 100), c.At(0, -1, 0), c.Collider{}}, more...)...)
}

// crate is a dynamic metre cube of 1,000 kg, unless more says otherwise.
func crate(w *physicstest.World, at vec, more ...any) ecs.Entity {
	return w.Spawn(append([]any{c.Body{}, c.Transform{Position: at}, cube, c.Collider{}, c.Mass{}}, more...)...)
}

// part is the same cube below a parent.
func part(w *physicstest.World, parent ecs.Entity, at vec, more ...any) ecs.Entity {
	return w.Spawn(append([]any{c.Parent{Entity: parent}, c.Transform{Position: at}, cube, c.Collider{}, c.Mass{}}, more...)...)
}

func turned(at vec, angle float64, axis vec) c.Transform {
	return c.Transform{Position: at, Rotation: mgl64.QuatRotate(angle, axis.Normalize())}
}

func untilAsleep(w *physicstest.World, limit float64) {
	w.Until(limit, "all to sleep", func() bool { return w.Engine.Stats().AwakeBodies == 0 })
}

func height(w *physicstest.World, entity ecs.Entity) float64 { return w.Body(entity).Position().Y() }

// spinMomentum returns a body's angular momentum about its centre, and its energy of spin.
func spinMomentum(b physics.Body) (momentum vec, energy float64) {
	spin := b.Rotation().Conjugate().Rotate(b.Velocity().Angular)
	local := b.Inertia().Mul3x1(spin)
	return b.Rotation().Rotate(local), local.Dot(spin) / 2
}
