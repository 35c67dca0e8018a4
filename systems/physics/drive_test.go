package physics_test

import (
	"math"
	"testing"

	"github.com/go-gl/mathgl/mgl64"

	c "github.com/clinker-physics/clinker/components"
)

func TestEachOfSixFreedomsObeysItsLimitSpringAndMotor(t *testing.T) {
	locked := c.Freedom{Limit: c.Between(0, 0)}
	for index := range 6 {
		for _, rule := range []struct {
			name    string
			freedom c.Freedom
			want    float64
		}{
			{"limit", c.Freedom{Limit: c.Between(-0.1, 0.4)}, 0.4},
			{"spring", c.Freedom{Spring: c.Spring{Rest: -0.1, Stiffness: 50, Damping: 20}}, 0.1},
			{"motor", c.Freedom{Motor: c.Motor{Target: c.Some(-0.7), MaxForce: 30}}, -0.7},
		} {
			w := space(t)
			// Every freedom is pushed by 10, and the other five must not give.
			ball := crate(w, vec{}, c.Sphere(1), c.Mass{Kilograms: 2}, c.ConstantForce{Force: vec{10, 10, 10}})
			six := c.Freedoms{Slide: [3]c.Freedom{locked, locked, locked}, Turn: [3]c.Freedom{locked, locked, locked}}
			var slides, turns vec
			if index < 3 {
				six.Slide[index], slides[index] = rule.freedom, rule.want
			} else {
				six.Turn[index-3], turns[index-3] = rule.freedom, rule.want
			}
			w.Set(ball, c.ConstantForce{Force: vec{10, 10, 10}, Torque: vec{10, 10, 10}})
			joint := w.Spawn(c.Six(world, ball, vec{}, x, z), six)
			w.Run(4)
			w.WantPosition(ball, slides, 2e-3)
			w.WantRotation(ball, mgl64.AnglesToQuat(turns[0], turns[1], turns[2], mgl64.XYZ), 2e-3)
			state := stateOf(w, joint)
			w.WantVector("slides under a "+rule.name, state.Slides, slides, 2e-3)
			w.WantVector("turns under a "+rule.name, state.Turns, turns, 2e-3)
			w.WantVector("force", state.Force, vec{-10, -10, -10}, 0.1)
			w.WantVector("torque", state.Torque, vec{-10, -10, -10}, 0.1)
		}
	}
}

func TestDriveTurnsABallTheShortWayWithinItsTorque(t *testing.T) {
	axis := vec{1, -2, 2}.Normalize()
	for _, angle := range []float64{0.5, 3, 4} {
		w := space(t)
		ball := crate(w, vec{}, c.Sphere(1), c.Mass{Kilograms: 10})
		j := c.Ball(world, ball, vec{})
		j.Drive = c.Drive{MaxTorque: 8, Speed: 1, Target: mgl64.QuatRotate(angle, axis)}
		w.Spawn(j)
		way := axis.Mul(math.Copysign(1, math.Pi-angle))
		w.Run(0.25)
		w.WantVelocity(ball, vec{}, way.Mul(8/4.0*0.25), 0.02)
		w.During(6, func() { w.WantBetween("spin", w.Body(ball).Velocity().Angular.Len(), 0, 1.01) })
		w.WantRotation(ball, j.Drive.Target, 2e-3)
		w.WantAsleep(ball)
	}
}

func TestDriveHoldsAnArmOutOnlyIfItIsStrongEnough(t *testing.T) {
	const moment = 20 * g
	for _, share := range []float64{1.1, 0.5} {
		w := earth(t)
		arm := crate(w, x, c.Box(1, 0.05, 0.05), c.Mass{Kilograms: 20})
		j := c.Ball(world, arm, vec{})
		j.Drive.MaxTorque = share * moment
		joint := w.Spawn(j)
		w.Run(0.1)
		w.Want("torque", stateOf(w, joint).Torque.Z(), min(share, 1)*moment, 0.03*moment)
		w.Want("spin", spinOf(w, arm), -0.1*max(1-share, 0)*moment/(20*4/3.0), 0.02)
	}
}

func TestWeakServoBrakesInTime(t *testing.T) {
	const torque, angle, inertia = 20, 2.5, 10 * 4 / 3.0
	axis := vec{0, 2, 3}.Normalize()
	for _, driven := range []bool{false, true} {
		w := space(t)
		arm := crate(w, x, c.Box(1, 0.03, 0.03), c.Mass{Kilograms: 10})
		j := c.Hinge(world, arm, vec{}, axis)
		j.Twist.Motor = c.Motor{Target: c.Some(angle), MaxForce: torque}
		if driven {
			j = c.Ball(world, arm, vec{})
			j.Drive = c.Drive{Target: mgl64.QuatRotate(angle, axis), MaxTorque: torque}
		}
		joint := w.Spawn(j)
		// With all its torque to start and half to stop, it takes √(6·θ·I/τ).
		w.During(1.1*math.Sqrt(6*angle*inertia/torque), func() {
			w.WantBetween("spin", w.Body(arm).Velocity().Angular.Dot(axis), -0.01, 2)
			w.WantBetween("torque", stateOf(w, joint).Torque.Len(), 0, 1.01*torque)
		})
		w.WantRotation(arm, mgl64.QuatRotate(angle, axis), 0.01)
	}
}

func TestHingeCountsWholeTurns(t *testing.T) {
	const turn = 2 * math.Pi
	for name, test := range map[string]struct {
		freedom c.Freedom
		want    float64
	}{
		"a limit":  {c.Freedom{Limit: c.Between(-turn, 3.25*turn), Motor: c.Motor{Speed: 30, MaxForce: 100}}, 3.25 * turn},
		"a target": {c.Freedom{Motor: c.Motor{Target: c.Some(-2.5 * turn), Speed: 5, MaxForce: 1000}}, -2.5 * turn},
		"a spring": {c.Freedom{Spring: c.Spring{Rest: 4 * turn, Stiffness: 25, Damping: 10}}, 4 * turn},
	} {
		w := space(t)
		wheel := crate(w, vec{}, c.Sphere(0.5), c.Mass{Kilograms: 10})
		j := c.Hinge(world, wheel, vec{}, z)
		j.Twist = test.freedom
		hinge := w.Spawn(j)
		var turned float64
		w.During(5, func() { turned += spinOf(w, wheel) * tick })
		w.Want("the angle at "+name, stateOf(w, hinge).Twist, test.want, 5e-3)
		w.Want("the sum of its spins", turned, test.want, 1)
	}
}

func TestWinchLiftsAndLowersButNeverPushes(t *testing.T) {
	w := earth(t)
	floor(w)
	load, rope := hoist(w, vec{0, 0.5, 0}, 500)
	jointOf(w, rope).Slide.Motor = c.Motor{Speed: -1, MaxForce: 20 * 500 * g}
	w.Run(2)
	w.WantPosition(load, vec{0, 2.5, 0}, 0.01)
	w.Want("the pull", stateOf(w, rope).Force.Y(), 500*g, 10)

	jointOf(w, rope).Slide.Motor.Speed = 20 // It pays out faster than the load can fall.
	w.During(0.5, func() { w.Want("the pull of a slack rope", stateOf(w, rope).Force.Y(), 0, 1e-3) })
	w.WantVelocity(load, vec{0, 1 - g/2, 0}, vec{}, 0.01)
	w.Want("the rope that is out", stateOf(w, rope).PaidOut, 18, 0.02)

	jointOf(w, rope).Slide.Motor.Speed = -2
	w.Run(3.9)
	w.WantPosition(load, vec{0, 0.5, 0}, 0.01)
	w.Run(1.1)
	w.WantPosition(load, vec{0, 2.5, 0}, 0.03)
}

func TestWinchSlipsBeyondItsForce(t *testing.T) {
	w := earth(t)
	load, rope := hoist(w, vec{}, 100)
	jointOf(w, rope).Slide.Motor = c.Motor{Speed: -1, MaxForce: 75 * g}
	w.Run(1)
	w.WantVelocity(load, vec{0, -g / 4, 0}, vec{}, 0.02)
}

func TestMotorStallsAtAStopHoweverStrong(t *testing.T) {
	for _, torque := range []float64{1e2, 1e6, 1e12} {
		w := earth(t)
		arm := crate(w, x, c.Box(1, 0.05, 0.05), c.Mass{Kilograms: 2})
		j := c.Hinge(world, arm, vec{}, z)
		j.Twist = c.Freedom{Limit: c.Between(-1, 1), Motor: c.Motor{Speed: 10, MaxForce: torque}}
		w.Spawn(j)
		w.During(2, func() { w.WantBetween("height", height(w, arm), -1e-3, math.Sin(1.002)) })
		w.WantRotation(arm, mgl64.QuatRotate(1, z), 2e-3)
	}
}
