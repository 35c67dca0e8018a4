package physics_test

import (
	"testing"

	"github.com/go-gl/mathgl/mgl64"
	"github.com/mlange-42/arche/ecs"

	c "github.com/clinker-physics/clinker/components"
	clinker "github.com/clinker-physics/clinker/ecs"
	"github.com/clinker-physics/clinker/physicstest"
	"github.com/clinker-physics/clinker/systems/physics"
)

func TestBoxThatLandsFlatNeitherSkidsNorSpins(t *testing.T) {
	for name, ground := range map[string]func(w *physicstest.World){
		"a slab": func(w *physicstest.World) { floor(w) },
		"a mesh": func(w *physicstest.World) { w.Spawn(c.At(0.1, 0, 0.2), field(t, w, 9, 0.7), c.Collider{}) },
		"two rails": func(w *physicstest.World) {
			w.Spawn(c.At(-0.4, -1, 0), c.Box(0.05, 1, 2), c.Collider{})
			w.Spawn(c.At(0.3, -1, 0), c.Box(0.05, 1, 2), c.Collider{})
		},
		"a lighter box": func(w *physicstest.World) {
			w.Spawn(c.At(0, -1, 0), c.Plane(), c.Collider{})
			crate(w, vec{0, -0.5, 0}, c.Mass{Density: 200})
		},
	} {
		t.Run(name, func(t *testing.T) {
			w := earth(t)
			ground(w)
			box := crate(w, vec{0, 12, 0})
			untilAsleep(w, 4)
			w.WantPosition(box, vec{0, 0.5, 0}, 0.005)
			w.WantRotation(box, mgl64.QuatIdent(), 0.002)
		})
	}
}

func TestBoxReboundsByTheSquareOfRestitution(t *testing.T) {
	for _, e := range []float64{0.4, 0.8, 1} {
		w := earth(t)
		floor(w)
		box := crate(w, vec{0, 5.1, 0}, c.Box(0.3, 0.1, 0.5), c.Collider{Restitution: e})
		w.Run(1.05)
		top := 0.0
		w.During(1.1*e, func() { top = max(top, height(w, box)-0.1) })
		w.Want("the rebound", top, 5*e*e, 0.01)
	}
}

func TestBlowPassesAlongARowOfBalls(t *testing.T) {
	for _, gap := range []float64{0, 0.001, 0.03} {
		for _, speed := range []float64{0.2, 30} {
			w := space(t)
			row := []ecs.Entity{crate(w, vec{-0.1, 0, 0}, c.Sphere(0.02), bouncy(1), moving(vec{speed, 0, 0}))}
			for i := range 40 {
				row = append(row, crate(w, vec{(0.04 + gap) * float64(i), 0, 0}, c.Sphere(0.02), bouncy(1)))
			}
			w.Run(1 + 45*gap/speed)
			for _, ball := range row[:40] {
				w.WantVelocity(ball, vec{}, vec{}, speed/100)
			}
			w.WantVelocity(row[40], vec{speed, 0, 0}, vec{}, speed/100)
		}
	}
}

func TestBounceSpeedIsTheSlowestBounce(t *testing.T) {
	for speed, want := range map[float64]float64{1.9: 0, 2.1: 1.05} {
		w := physicstest.New(t, physics.Config{Gravity: c.Some(vec{}), BounceSpeed: 1})
		floor(w)
		ball := crate(w, vec{0, 1, 0}, c.Sphere(0.5), bouncy(0.5), moving(vec{0, -speed, 0}))
		w.Run(0.5)
		w.WantVelocity(ball, vec{0, want, 0}, vec{}, 0.02)
	}
}

func TestFastFreeSpinKeepsItsMomentumAndGainsNoEnergy(t *testing.T) {
	for _, spin := range []vec{{300, 10, 10}, {20, 40, 5}, {100, 100, 100}} {
		w := space(t)
		bar := crate(w, vec{}, c.Box(1, 0.1, 0.2), c.Velocity{Angular: spin})
		w.Engine.Sync()
		momentum, energy := spinMomentum(w.Body(bar))
		w.During(0.5, func() {
			now, spinning := spinMomentum(w.Body(bar))
			w.WantBetween("the share of its energy", spinning/energy, 0.99, 1.0001)
			w.WantVector("its momentum", now, momentum, 0.01*momentum.Len())
		})
	}
}

func TestEachPartThatStrikesGetsAHitWithItsShare(t *testing.T) {
	for _, e := range []float64{0, 0.5} {
		w := space(t)
		floor(w, bouncy(e))
		raft := w.Spawn(c.Body{}, c.At(0, 2, 0), moving(vec{0, -5, 0}))
		for i := range 9 {
			part(w, raft, vec{float64(i % 3), 0, float64(i / 3)})
		}
		part(w, raft, vec{1, 1, 1}) // It strikes nothing.
		w.Run(0.5)
		w.Want("hits", float64(len(w.Events.Hits)), 9, 0)
		for _, hit := range w.Events.Hits {
			place := clinker.Get[c.Transform](w.World, hit.B.Part).Position
			w.WantVector("a hit's point", hit.Point, place, 0.01)
			w.Want("its speed", hit.Speed, 5, 1e-3)
			w.Want("its impulse", hit.Impulse, (1+e)*5*10000/9, 10)
		}
	}
}
