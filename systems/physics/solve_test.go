package physics_test

import (
	"math"
	"math/rand/v2"
	"testing"

	c "github.com/clinker-physics/clinker/components"
	clinker "github.com/clinker-physics/clinker/ecs"
	"github.com/clinker-physics/clinker/internal/kernel"
	"github.com/clinker-physics/clinker/internal/steady"
	"github.com/clinker-physics/clinker/physicstest"
	"github.com/clinker-physics/clinker/systems/physics"
)

func TestBoxHoldsBelowTheFrictionAngleAndSlidesAbove(t *testing.T) {
	const friction = 0.5
	for _, slope := range []float64{26 * degree, 30 * degree} {
		w := physicstest.New(t, physics.Config{NeverSleep: true})
		rough, ramp := c.Collider{Friction: c.Some(friction)}, turned(vec{}, slope, vec{0, 0, 1})
		floor(w, ramp, rough)
		ramp.Position = ramp.Rotation.Rotate(vec{0, 1.5, 0})
		box := crate(w, vec{}, ramp, rough)
		w.Run(1)
		speed, at := w.Body(box).Velocity().Linear.Len(), w.Body(box).Position()
		w.Run(2)
		if want := g * (math.Sin(slope) - friction*math.Cos(slope)); want > 0 {
			w.Want("acceleration", (w.Body(box).Velocity().Linear.Len()-speed)/2, want, 0.03*want)
		} else {
			w.WantPosition(box, at, 1e-4)
		}
	}
}

func TestBallReboundsByTheSquareOfRestitution(t *testing.T) {
	const restitution = 0.8
	for _, drop := range []float64{1.97, 2, 2.03, 2.06} {
		w := earth(t)
		floor(w)
		ball := crate(w, vec{0, drop + 0.5, 0}, c.Sphere(0.5), c.Collider{Restitution: restitution})
		w.Until(1, "the bounce", func() bool { return w.Body(ball).Velocity().Linear.Y() > 0 })
		w.Until(1, "the top", func() bool { return w.Body(ball).Velocity().Linear.Y() < 0 })
		want := drop * restitution * restitution
		w.Want("rebound", height(w, ball)-0.5, want, 0.03*want)
	}
}

func TestStacksComeToRest(t *testing.T) {
	for name, masses := range map[string][]float64{
		"column":         {1000, 1000, 1000, 1000, 1000, 1000, 1000, 1000, 1000, 1000},
		"heavy on light": {10, 1000},
	} {
		for _, x := range []float64{0, 20_000} {
			t.Run(name, func(t *testing.T) {
				w := earth(t)
				floor(w, c.At(x, -1, x))
				top := crate(w, vec{x, 0.5, x}, c.Mass{Kilograms: masses[0]})
				for i, mass := range masses[1:] {
					top = crate(w, vec{x, 1.5 + float64(i), x}, c.Mass{Kilograms: mass})
				}
				untilAsleep(w, 5)
				w.WantPosition(top, vec{x, float64(len(masses)) - 0.5, x}, 0.04)
			})
		}
	}
}

func TestSpinAboutTheMiddleAxisFlips(t *testing.T) {
	w := space(t)
	box := crate(w, vec{}, c.Box(0.5, 1, 1.5), c.Velocity{Angular: vec{0.03, 3, 0}})
	w.Fold()
	momentum, energy := spinMomentum(w.Body(box))
	lowest := 1.0
	w.During(10, func() {
		nowMomentum, nowEnergy := spinMomentum(w.Body(box))
		w.WantVector("angular momentum", nowMomentum, momentum, 0.02*momentum.Len())
		w.WantBetween("energy over that at the start", nowEnergy/energy, 0.98, 1+1e-5) // single precision
		lowest = min(lowest, w.Body(box).Rotation().Rotate(vec{0, 1, 0}).Y())
	})
	w.Want("the axis at its most inverted", lowest, -1, 0.01)
}

func TestSphereRollsDownASlopeAtFiveSevenths(t *testing.T) {
	const slope = 10 * degree
	w := earth(t)
	ramp := turned(vec{}, slope, vec{0, 0, 1})
	floor(w, ramp)
	ball := crate(w, ramp.Rotation.Rotate(vec{0, 1.5, 0}), c.Sphere(0.5))
	w.Run(3)
	want := 5.0 / 7 * g * math.Sin(slope) * 3
	w.Want("speed", w.Body(ball).Velocity().Linear.Len(), want, 0.01*want)
}

func TestCollisionKeepsMomentum(t *testing.T) {
	shapes := []c.Shape{cube, c.Sphere(0.5), c.Capsule(0.3, 0.4)}
	for i := range len(shapes) * len(shapes) {
		w := space(t)
		a := crate(w, vec{}, turned(vec{-2, 0.2, 0}, 1, vec{1, 1, 0}), shapes[i%3], c.Mass{Kilograms: 2}, c.Velocity{Linear: vec{3, 0, 0}})
		b := crate(w, vec{}, shapes[i/3], c.Mass{Kilograms: 5})
		w.Run(1)
		var linear, angular vec
		for _, body := range []physics.Body{w.Body(a), w.Body(b)} {
			spin, _ := spinMomentum(body)
			momentum := body.Velocity().Linear.Mul(body.Mass())
			linear, angular = linear.Add(momentum), angular.Add(spin).Add(body.CenterOfMass().Cross(momentum))
		}
		w.WantVector("momentum", linear, vec{6, 0, 0}, 1e-4)
		w.WantVector("angular momentum", angular, vec{0, 0, -1.2}, 0.06)
		w.WantBetween("the speed of the one that was hit", w.Body(b).Velocity().Linear.Len(), 0.3, 3)
	}
}

// heap is a large island, many small ones, compounds, water and sleepers.
func heap(t testing.TB, config physics.Config) *physicstest.World {
	w := physicstest.New(t, config)
	fillHeap(w)
	return w
}

func fillHeap(w *physicstest.World) {
	r := rand.New(rand.NewPCG(1, 1))
	floor(w)
	w.Spawn(c.Water{Level: 0.7})
	shapes := []c.Shape{cube, c.Sphere(0.5), c.Capsule(0.3, 0.2)}
	for i := range 300 {
		at := vec{float64(i % 7), float64(i/49) + 0.5, float64(i / 7 % 7)}
		crate(w, at, shapes[i%9/7*(1+i%2)], c.Collider{Restitution: r.Float64() / 2})
		if i < 60 {
			tumbler := crate(w, vec{-10 - 4*at[0], 3, 4*at[2] + 30*at[1]}, shapes[i%3], c.Buoyant{}, c.Velocity{Angular: vec{r.Float64(), 2, r.Float64()}})
			part(w, tumbler, vec{0.7, 0.3, 0}, c.Buoyant{}, c.Mass{Density: 1000 * r.Float64()})
		}
	}
	crate(w, vec{-3, 1, 3}, kinematic, c.Velocity{Linear: vec{2, 0, 0}, Angular: vec{0, 1, 0}})
}

func TestSameBitsForAnyWorkerCountAndKernel(t *testing.T) {
	defer kernel.UseWide(true)
	var want []uint64
	for _, run := range []struct {
		workers int
		wide    bool
	}{{1, true}, {1, false}, {2, true}, {7, true}} {
		kernel.UseWide(run.wide)
		w := heap(t, physics.Config{Workers: run.workers, Splitting: physics.Splitting{Threshold: 128, MinGroup: 32}})
		for i := range 100 {
			if w.Tick(1); len(want) == i {
				want = append(want, w.Engine.Hash())
			}
			if w.Engine.Hash() != want[i] {
				t.Fatalf("%+v differs at tick %d", run, i)
			}
		}
		if s := w.Engine.Stats(); s.SplitGroups < 2 || s.Islands < 20 {
			t.Errorf("the scene does not exercise both paths: %+v", s)
		}
	}
}

func TestSteadyTickAllocatesNothing(t *testing.T) {
	for _, workers := range []int{1, 2} {
		w := heap(t, physics.Config{Workers: workers, NeverSleep: true})
		w.Spawn(c.Body{}, c.At(50, 0.5, 50), c.ConstantForce{Force: vec{0, 1, 0}}, clinker.Child{cube, c.Mass{}, c.Collider{}})
		w.Run(2)
		saved, _ := w.Engine.Save()
		rewind := func() { _, _ = w.Engine.Restore(saved) }
		w.Want("allocations in 50 ticks", steady.Allocations(50, func() { w.Schedule.Update(w.World) }, rewind), 0, 0)
	}
}
