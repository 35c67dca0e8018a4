package tests

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	c "github.com/clinker-physics/clinker/components"
	clinker "github.com/clinker-physics/clinker/ecs"
	"github.com/clinker-physics/clinker/physicstest"
	"github.com/clinker-physics/clinker/systems/physics"
	"github.com/go-gl/mathgl/mgl64"
	"github.com/mlange-42/arche/ecs"
)

// stock is what rebuilding must keep.
type stock struct {
	mass, displacement, aboard float64
	momentum, spin             vec // the latter about the origin
}

func takeStock(t *testing.T, w *physicstest.World) (s stock) {
	for _, b := range slices.Collect(w.Engine.Bodies()) {
		v, turn := b.Velocity(), b.Rotation()
		momentum := v.Linear.Mul(b.Mass())
		s.mass += b.Mass()
		s.momentum = s.momentum.Add(momentum)
		s.spin = s.spin.Add(b.CenterOfMass().Cross(momentum)).Add(turn.Rotate(b.Inertia().Mul3x1(turn.Conjugate().Rotate(v.Angular))))
		for _, room := range w.Buoyancy.Compartments(b.Entity()) {
			s.aboard += room.Water
		}
	}
	// A tick of another world shows what all of it displaces, without moving this one.
	twin := newBuilder(t, physics.Config{Workers: 1}).World
	restore(t, twin, save(t, w))
	twin.Fold(twin.Buoyancy)
	for b := range twin.Engine.Bodies() {
		displaced, _ := twin.Buoyancy.Displacement(b.Entity())
		s.displacement += displaced
	}
	return s
}

// Tubs and logs lie apart under water, and are merged, split and detached at random, at times straight after a restore.
func TestRebuildingKeepsMassMomentumDisplacementAndWater(t *testing.T) {
	for seed := range uint64(6) {
		random := rand.New(rand.NewPCG(seed, 0))
		vector := func() vec { return vec{random.NormFloat64(), random.NormFloat64(), random.NormFloat64()} }
		b := newBuilder(t, physics.Config{Workers: 1, ManualSync: seed%2 == 0})
		b.spawn(c.Water{Level: 20})
		b.spawnCrowd()
		b.keys = nil
		for i := range 5 {
			place := c.Transform{Position: vec{9 * float64(i), 0, 0}}
			values := append(tub(), c.Hollow{Bilges: [c.MaxBilges]c.Bilge{{Water: 0.1 + random.Float64()/2}}})
			if i%2 == 1 {
				place.Rotation = mgl64.QuatRotate(float64(i)*math.Pi/2, vec{1, 0, 0})
				values = []any{c.Body{}, c.Cylinder(0.3, 1), c.Mass{}, c.Buoyant{}, c.MassOverride{Kilograms: 50, Center: c.Some(vector().Mul(0.1))}}
			}
			b.spawn(append(values, place, c.Velocity{Linear: vector(), Angular: vector()})...)
		}
		b.Tick(1)
		want := takeStock(t, b.World)
		for step := range 10 {
			if random.IntN(3) == 0 {
				restore(t, b.World, save(t, b.World))
			}
			anyone := func() ecs.Entity { return b.Engine.Entity(b.keys[random.IntN(len(b.keys))]) }
			switch target := anyone(); random.IntN(4) {
			case 0:
				_ = b.Engine.Detach(target)
			case 1:
				_, _ = b.Engine.Split(bodyAbove(b.World, target), 0)
			default:
				_ = b.Engine.Merge(bodyAbove(b.World, target), bodyAbove(b.World, anyone()))
			}
			got, what := takeStock(t, b.World), fmt.Sprintf("with seed %d after step %d, the ", seed, step)
			b.Want(what+"mass", got.mass, want.mass, 1e-6)
			b.Want(what+"water aboard", got.aboard, want.aboard, 1e-6)
			b.Want(what+"displacement", got.displacement, want.displacement, 0.02*want.displacement)
			b.WantVector(what+"momentum", got.momentum, want.momentum, 1e-5*want.mass)
			b.WantVector(what+"angular momentum", got.spin, want.spin, 1e-3*want.mass)
		}
	}
}

func bodyAbove(w *physicstest.World, entity ecs.Entity) ecs.Entity {
	for clinker.Get[c.Body](w.World, entity) == nil {
		entity = clinker.Get[c.Parent](w.World, entity).Entity
	}
	return entity
}
