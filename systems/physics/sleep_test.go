package physics_test

import (
	"math"
	"testing"

	c "github.com/clinker-physics/clinker/components"
	clinker "github.com/clinker-physics/clinker/ecs"
	"github.com/clinker-physics/clinker/physicstest"
	"github.com/clinker-physics/clinker/systems/physics"
	"github.com/mlange-42/arche/ecs"
)

func TestConstantForceForbidsSleepUntilCleared(t *testing.T) {
	const mass, lift, seconds = 100, 981.5, 20
	for _, onPart := range []bool{false, true} {
		w := earth(t)
		platform := crate(w, vec{}, c.Mass{Kilograms: mass})
		holder := platform
		if onPart {
			holder = w.Spawn(c.Parent{Entity: platform}, c.At(0, 0.5, 0))
		}
		w.Set(holder, c.ConstantForce{Force: vec{0, lift, 0}})
		w.During(seconds, func() { w.WantAwake(platform) })
		w.Want("rise", height(w, platform), (lift/mass-g)*seconds*seconds/2, 0.01)

		w.Set(holder, c.ConstantForce{})
		floor(w)
		untilAsleep(w, 3)
	}
}

func TestConstantTorqueForbidsSleep(t *testing.T) {
	w := space(t)
	wheel := crate(w, vec{}, c.Mass{Kilograms: 60}, c.ConstantForce{Torque: vec{0, 0.01, 0}})
	w.During(20, func() { w.WantAwake(wheel) })
	w.WantVelocity(wheel, vec{}, vec{0, 0.01 / 10 * 20, 0}, 2e-4)
}

func TestConstantForceFramesAndUnits(t *testing.T) {
	w := space(t)
	pose := turned(vec{}, math.Pi/2, vec{0, 1, 0}) // Local x points along −z.
	local := crate(w, vec{}, pose, c.ConstantForce{Force: vec{10, 0, 0}, Torque: vec{1, 0, 0}, Local: true})
	heavy := crate(w, vec{5, 0, 0}, c.ConstantForce{Force: vec{0, 2, 0}, Torque: vec{0, 0, 6}, Acceleration: true})
	ship := crate(w, vec{10, 0, 0})
	w.Spawn(c.Parent{Entity: ship}, c.At(2, 0, 0), c.ConstantForce{Force: vec{0, 0, 5}})
	w.Fold(physics.NewConstantForces(w.Engine))
	w.WantLoad(local, vec{0, 0, -10}, vec{0, 0, -1}, 1e-4)
	w.WantLoad(heavy, vec{0, 2000, 0}, vec{0, 0, 1000}, 1e-3)
	w.WantLoad(ship, vec{0, 0, 5}, vec{0, -10, 0}, 1e-4)
}

func TestSleeperRespondsInTheSameTick(t *testing.T) {
	up := vec{0, 1, 0}
	for name, disturb := range map[string]func(w *physicstest.World, top ecs.Entity){
		"force":           func(w *physicstest.World, top ecs.Entity) { w.Engine.Push(top, physics.Force, up.Mul(1e5)) },
		"torque":          func(w *physicstest.World, top ecs.Entity) { w.Engine.Turn(top, physics.Force, up.Mul(1e5)) },
		"impulse":         func(w *physicstest.World, top ecs.Entity) { w.Engine.Push(top, physics.Impulse, up.Mul(1e3)) },
		"velocity":        func(w *physicstest.World, top ecs.Entity) { w.Set(top, c.Velocity{Linear: up}) },
		"pose":            func(w *physicstest.World, top ecs.Entity) { w.Set(top, c.At(0, 5, 0)) },
		"constant force":  func(w *physicstest.World, top ecs.Entity) { w.Set(top, c.ConstantForce{Force: up.Mul(1e5)}) },
		"push after fold": func(w *physicstest.World, top ecs.Entity) { pushDuringForces(w, top, up.Mul(1e3)) },
	} {
		t.Run(name, func(t *testing.T) {
			w := earth(t)
			floor(w)
			bottom, top, distant := crate(w, vec{0, 0.5, 0}), crate(w, vec{0, 1.5, 0}), crate(w, vec{9, 0.5, 0})
			untilAsleep(w, 2)
			disturb(w, top)
			w.Tick(1)
			w.WantAwake(bottom, top)
			w.WantAsleep(distant)
			v := clinker.Get[c.Velocity](w.World, top)
			w.WantBetween("speed", v.Linear.Len()+v.Angular.Len(), 0.16, 20)
		})
	}
}

func pushDuringForces(w *physicstest.World, entity ecs.Entity, impulse vec) {
	w.Schedule.Add(clinker.Forces, clinker.SystemFunc(func(*ecs.World) { w.Engine.Push(entity, physics.Impulse, impulse) }))
}

func TestStaticBodyTurnedDynamicFallsAtOnceWithItsLoad(t *testing.T) {
	w := earth(t)
	shelf, load := crate(w, vec{}, static), crate(w, vec{0, 1, 0})
	untilAsleep(w, 2)
	w.Set(shelf, c.Body{})
	w.Tick(1)
	w.WantVelocity(shelf, vec{0, -g * tick, 0}, vec{}, 0.01)
	w.WantVelocity(load, vec{0, -g * tick, 0}, vec{}, 0.01)
}

func TestPushModes(t *testing.T) {
	const mass, inertia = 60.0, 10.0
	for mode, perUnit := range map[physics.PushMode][2]float64{
		physics.Force:          {tick / mass, tick / inertia},
		physics.Acceleration:   {tick, tick},
		physics.Impulse:        {1 / mass, 1 / inertia},
		physics.VelocityChange: {1, 1},
	} {
		w := space(t)
		centred, offset := crate(w, vec{}, c.Mass{Kilograms: mass}), crate(w, vec{9, 0, 0}, c.Mass{Kilograms: mass})
		w.Engine.Push(centred, mode, vec{3, 0, 0})
		w.Engine.Turn(centred, mode, vec{0, 2, 0})
		w.Engine.PushAt(offset, mode, vec{0, 1, 0}, vec{9.5, 0, 0})
		w.Tick(3)
		w.WantVelocity(centred, vec{3 * perUnit[0], 0, 0}, vec{0, 2 * perUnit[1], 0}, 1e-5)
		w.WantVelocity(offset, vec{0, perUnit[0], 0}, vec{0, 0, perUnit[0] * mass * 0.5 / inertia}, 1e-4)
	}
}

func TestPushThatCannotActIsReported(t *testing.T) {
	w := earth(t)
	ground, box := floor(w), crate(w, vec{0, 0.5, 0})
	w.Engine.Push(ground, physics.Force, vec{1, 0, 0})
	w.Engine.Turn(box, physics.Impulse, vec{math.NaN(), 0, 0})
	w.Tick(1)
	w.WantProblem(ground, "Push")
	w.WantProblem(box, "Turn")
}

func TestForceThatAllowsSleep(t *testing.T) {
	for _, allow := range []bool{true, false} {
		w := space(t)
		floor(w)
		box := crate(w, vec{0, 0.5, 0}, c.Mass{Kilograms: 10}, c.ConstantForce{Force: vec{0, -98.1, 0}, AllowSleep: allow})
		if allow {
			untilAsleep(w, 2)
			w.During(1, func() { w.WantAsleep(box) })
		} else {
			w.During(5, func() { w.WantAwake(box) })
		}
	}
}

func TestSleeperFallsWhenItsSupportGoes(t *testing.T) {
	for name, undermine := range map[string]func(w *physicstest.World, plank ecs.Entity){
		"removed":       func(w *physicstest.World, plank ecs.Entity) { w.RemoveEntity(plank) },
		"moved":         func(w *physicstest.World, plank ecs.Entity) { w.Set(plank, c.At(20, 0.95, 0)) },
		"shrunk":        func(w *physicstest.World, plank ecs.Entity) { w.Set(plank, c.Box(0.1, 0.05, 0.1)) },
		"another layer": func(w *physicstest.World, plank ecs.Entity) { w.Set(plank, c.Collider{Layers: 2, Mask: 2}) },
	} {
		for _, inCompound := range []bool{false, true} {
			t.Run(name, func(t *testing.T) {
				w := earth(t)
				floor(w)
				var pier c.Parent
				if inCompound {
					pier.Entity = w.Spawn(static)
				}
				plank := w.Spawn(pier, c.At(1, 0.95, 0), c.Box(2, 0.05, 1), c.Collider{})
				w.Spawn(pier, c.At(9, 0.95, 0), c.Box(2, 0.05, 1), c.Collider{})
				box, distant := crate(w, vec{0, 1.5, 0}), crate(w, vec{9, 1.5, 0})
				untilAsleep(w, 2)
				undermine(w, plank)
				took := w.Until(1, "the landing", func() bool { return height(w, box) < 0.505 })
				w.Want("time to fall 1 m", took, math.Sqrt(2/g), 2*tick)
				w.WantAsleep(distant)
			})
		}
	}
}

func TestBodyCanBeBarredFromSleepPutToSleepAndWoken(t *testing.T) {
	w := earth(t)
	floor(w)
	restless, airborne := crate(w, vec{0, 0.5, 0}, c.Body{NeverSleep: true}), crate(w, vec{5, 9, 0}, c.Velocity{Linear: vec{1, 0, 0}})
	neighbour := crate(w, vec{0, 1.5, 0})
	w.Engine.Sleep(airborne)
	w.Run(2)
	w.WantAwake(restless, neighbour)
	w.WantAsleep(airborne)
	w.WantPosition(airborne, vec{5, 9, 0}, 0)
	w.WantVector("its Velocity", clinker.Get[c.Velocity](w.World, airborne).Linear, vec{}, 0)

	w.Engine.Sleep(neighbour)
	w.Engine.Wake(airborne)
	w.Tick(1)
	w.WantProblem(neighbour, "Sleep")
	w.WantVelocity(airborne, vec{0, -g * tick, 0}, vec{}, 1e-6)
}

func TestSlowPlatformCarriesItsSleepingLoad(t *testing.T) {
	w := earth(t)
	platform, box := crate(w, vec{}, kinematic), crate(w, vec{0, 1, 0})
	untilAsleep(w, 2)
	w.Set(platform, c.Velocity{Linear: vec{0.01, -0.01, 0}})
	w.Run(10)
	w.WantPosition(box, vec{0.1, 0.9, 0}, 0.002)
	w.Set(platform, c.Velocity{})
	untilAsleep(w, 2)
}
