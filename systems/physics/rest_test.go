package physics_test

import (
	"math"
	"testing"

	"github.com/mlange-42/arche/ecs"

	c "github.com/clinker-physics/clinker/components"
	"github.com/clinker-physics/clinker/physicstest"
	"github.com/clinker-physics/clinker/systems/physics"
)

func TestStacksOfAnySizeStandAtTheirTrueHeightAndSleep(t *testing.T) {
	for name, stack := range map[string]struct {
		shape c.Shape
		count int
	}{
		"coins": {c.Cylinder(0.012, 0.001), 25},
		"cards": {c.Box(0.044, 0.0005, 0.031), 30},
		"dice":  {c.Box(0.008, 0.008, 0.008), 12},
		"books": {c.Box(0.1, 0.01, 0.15), 30},
		"tower": {cube, 35},
		"spire": {cube, 60},
	} {
		t.Run(name, func(t *testing.T) {
			w := earth(t)
			floor(w)
			course := 2 * stack.shape.Size.Y()
			var top ecs.Entity
			for i := range stack.count {
				top = crate(w, vec{0.02 * stack.shape.Size.X() * math.Sin(float64(i)), course * (float64(i) + 0.5), 0}, stack.shape)
			}
			w.During(1, func() {
				w.WantBetween("the top, which must not be thrown up", height(w, top), 0, course*float64(stack.count))
			})
			untilAsleep(w, 10)
			w.Want("the top", height(w, top), course*(float64(stack.count)-0.5), 0.02*course*float64(stack.count))
		})
	}
}

func TestTonneRestsOnAKilogramAndOnlyItsIslandPays(t *testing.T) {
	w, plain := physicstest.New(t, physics.Config{NeverSleep: true}), physicstest.New(t, physics.Config{NeverSleep: true})
	var thrown ecs.Entity
	for _, w := range []*physicstest.World{w, plain} {
		floor(w)
		thrown = crate(w, vec{9, 3, 0}, c.Velocity{Angular: vec{1, 2, 3}})
	}
	crate(w, vec{0, 0.1, 0}, c.Box(0.1, 0.1, 0.1), c.Mass{Kilograms: 1})
	top := crate(w, vec{0, 0.7, 0})
	w.Run(3)
	plain.Run(3)
	w.WantPosition(top, vec{0, 0.7, 0}, 0.005)
	w.WantPosition(thrown, plain.Body(thrown).Position(), 0)
	w.Want("substeps with no load", float64(plain.Engine.Stats().Substeps), 4, 0)

	w.Engine.Remove(top)
	w.Run(3)
	w.Want("substeps once the load has gone", float64(w.Engine.Stats().Substeps), 4, 0)
}

func TestBodyGetsTheSubstepsThatItAsksFor(t *testing.T) {
	w := earth(t)
	const substeps = 32
	weight := crate(w, vec{}, c.Body{Substeps: 17})
	hung := crate(w, vec{5, 0, 0}, c.Body{Substeps: 17})
	joint := w.Spawn(c.Ball(ecs.Entity{}, hung, vec{5, 1, 0}))
	w.Tick(20)
	w.Want("substeps", float64(w.Engine.Stats().Substeps), substeps, 0)
	const steps, h = 20 * substeps, tick / substeps
	w.Want("the fall, by Euler's steps", height(w, weight), -g*h*h*steps*(steps+1)/2, 1e-4)
	state, _ := w.Engine.Joint(joint)
	w.Want("the joint's force", state.Force.Len(), 1000*g, 20)
}

func TestLopsidedBodyDoesNotWalk(t *testing.T) {
	w := physicstest.New(t, physics.Config{NeverSleep: true})
	floor(w)
	box := crate(w, vec{0, 0.5, 0}, c.Box(1, 0.5, 0.4), c.MassOverride{Center: c.Some(vec{0.85, -0.2, 0.25})})
	w.Run(20)
	w.WantPosition(box, vec{0, 0.5, 0}, 0.002)
}

func TestSmallThingRestsOnTheLargestFloor(t *testing.T) {
	w := earth(t)
	w.Spawn(c.At(0, -1e5, 0), c.Box(1e5, 1e5, 1e5), c.Collider{})
	die := crate(w, vec{}, turned(vec{3e4, 0.3, 0}, 1, vec{1, 2, 3}), c.Box(0.01, 0.01, 0.01))
	untilAsleep(w, 5)
	w.Want("its height", height(w, die), 0.01, 5e-4)
}

func TestBallStopsSpinningOnTheSpot(t *testing.T) {
	const resistance, radius, spin = 0.1, 0.5, 5.0
	w := earth(t)
	floor(w, slick)
	ball := crate(w, vec{0, radius, 0}, c.Sphere(radius), c.Collider{RollingResistance: resistance}, c.Velocity{Angular: vec{0, spin, 0}})
	w.Run(0.5)
	w.Want("its spin", w.Body(ball).Velocity().Angular.Y(), spin-0.5*resistance*g/(0.4*radius), 0.02)
}
