package physics_test

import (
	"math"
	"testing"

	"github.com/mlange-42/arche/ecs"

	c "github.com/clinker-physics/clinker/components"
	clinker "github.com/clinker-physics/clinker/ecs"
	"github.com/clinker-physics/clinker/physicstest"
	"github.com/clinker-physics/clinker/systems/physics"
)

// flywheel hinges a ball of the given inertia to a frame, about z.
func flywheel(w *physicstest.World, frame ecs.Entity, at vec, inertia float64) (wheel, hinge ecs.Entity) {
	wheel = w.Spawn(c.Body{}, c.Transform{Position: at}, c.Sphere(0.5), c.Mass{Kilograms: 10 * inertia})
	j := c.Hinge(frame, wheel, at, z)
	j.CountTurns = true
	return wheel, w.Spawn(j)
}

func spinOf(w *physicstest.World, entity ecs.Entity) float64 {
	return w.Body(entity).Velocity().Angular.Z()
}

func jointOf(w *physicstest.World, entity ecs.Entity) *c.Joint {
	return clinker.Get[c.Joint](w.World, entity)
}

func TestGearsShareATorqueByTheirRatio(t *testing.T) {
	const torque, first = 6.0, 2.0
	for _, ratio := range []float64{-3, 0.25, 40, -0.01} {
		for _, second := range []float64{1e-3, 1, 1e3} {
			w := space(t)
			driver, a := flywheel(w, world, vec{}, first)
			driven, b := flywheel(w, world, vec{2, 0, 0}, second)
			gear := w.Spawn(c.Gear(a, b, ratio))
			w.Set(driver, c.ConstantForce{Torque: vec{0, 0, torque}})
			w.Run(2)
			gain := torque / (first + ratio*ratio*second)
			w.Want("the driver's spin", spinOf(w, driver), 2*gain, 0.002*gain)
			w.Want("the ratio of spins", spinOf(w, driven)/spinOf(w, driver), ratio, 1e-3*math.Abs(ratio))
			w.Want("the slip", stateOf(w, b).Twist-ratio*stateOf(w, a).Twist, 0, 2e-3)
			passed := second * ratio * gain
			w.Want("the torque passed on", stateOf(w, gear).Torque.Z(), passed, 0.01*math.Abs(passed))
		}
	}
}

func TestGearboxKeepsItsRatioAndItsMomentumInFreeFlight(t *testing.T) {
	w := space(t)
	frame := w.Spawn(c.Body{}, c.Sphere(0.5), c.Mass{Kilograms: 50})
	driver, a := flywheel(w, frame, vec{}, 1)
	driven, b := flywheel(w, frame, vec{}, 2)
	w.Spawn(c.Gear(a, b, 3))
	jointOf(w, a).Twist.Motor = c.Motor{Speed: 4, MaxForce: 100}
	w.Run(3)
	// 5ω + (ω + 4) + 2(ω + 12) = 0
	w.Want("the frame's spin", spinOf(w, frame), -3.5, 0.01)
	w.Want("the driver's", spinOf(w, driver), 0.5, 0.01)
	w.Want("the driven wheel's", spinOf(w, driven), 8.5, 0.01)
}

func TestTrainOfGearsLiftsWhatItsRatioAllows(t *testing.T) {
	const stages, radius, load = 6, 0.1, 5000.0
	needed := load * g * radius / (1 << stages)
	for _, margin := range []float64{1.05, 0.95} {
		w := earth(t)
		_, first := flywheel(w, world, vec{}, 1e-3)
		last := first
		for i := range stages {
			_, next := flywheel(w, world, vec{float64(i + 1), 0, 0}, 1e-3)
			w.Spawn(c.Gear(last, next, -0.5))
			last = next
		}
		rack := crate(w, vec{9, 0, 0}, c.Mass{Kilograms: load})
		w.Spawn(c.RackAndPinion(last, w.Spawn(c.Slider(world, rack, vec{9, 0, 0}, y)), radius))
		jointOf(w, first).Twist.Motor = c.Motor{Speed: 64, MaxForce: margin * needed}
		w.Run(1)
		const reach = radius / (1 << stages)                                      // m for each radian of the motor
		inertia := 1e-3 * (1 - math.Pow(0.25, stages+1)) / 0.75 / (reach * reach) // kg, as the rack feels it
		speed := min(radius, (margin-1)*load*g/(load+inertia))
		w.WantVelocity(rack, vec{0, speed, 0}, vec{}, 0.005)
	}
}

func TestGearHasBacklashOrSlipsIfAsked(t *testing.T) {
	w := space(t)
	_, a := flywheel(w, world, vec{}, 1)
	_, b := flywheel(w, world, vec{2, 0, 0}, 1)
	jointOf(w, a).Twist.Motor = c.Motor{Speed: 0.1, MaxForce: 100}
	jointOf(w, b).Twist.Motor = c.Motor{MaxForce: 5}
	loose := c.Gear(a, b, 2)
	loose.Slide.Limit = c.Between(-0.1, 0.1)
	gear := w.Spawn(loose)
	w.Run(0.4)
	w.Want("the driven wheel within the backlash", stateOf(w, b).Twist, 0, 1e-3)
	w.Run(1.6)
	w.Want("and beyond it", stateOf(w, b).Twist, 2*0.2-0.1, 2e-3)

	jointOf(w, a).Twist.Motor.Speed = 10
	jointOf(w, gear).Slide = c.Freedom{Motor: c.Motor{MaxForce: 8}}
	w.Run(1)
	w.Want("the spin that a clutch has given", spinOf(w, jointOf(w, b).B), 0.2+8-5, 0.05)
}

// hoist hangs a load on a rope from a sheave above it.
func hoist(w *physicstest.World, at vec, kilograms float64) (load, rope ecs.Entity) {
	load = crate(w, at, c.Mass{Kilograms: kilograms})
	return load, w.Spawn(c.Distance(world, load, at.Add(vec{0, 10, 0}), at, c.Freedom{Limit: c.Between(0, 100)}))
}

func TestAtwoodsMachine(t *testing.T) {
	for _, m := range []struct{ first, second, falls float64 }{{3, 2, 1}, {10, 20, 2}, {10, 50, 4}, {1, 1e4, 1}} {
		w := earth(t)
		a, ropeA := hoist(w, vec{}, m.first)
		b, ropeB := hoist(w, vec{3, 0, 0}, m.second)
		pulley := w.Spawn(c.Pulley(ropeA, ropeB, m.falls))
		w.Run(1)
		rise := g * (m.falls*m.first - m.second) / (m.second + m.falls*m.falls*m.first)
		w.WantVelocity(b, vec{0, rise, 0}, vec{}, 0.005)
		w.WantVelocity(a, vec{0, -m.falls * rise, 0}, vec{}, 0.02)
		w.Want("the pull on the second", stateOf(w, pulley).Force.Y(), m.second*(g+rise), 0.01*m.first*g)
	}
}

func TestPulleysRopeGoesSlack(t *testing.T) {
	w := earth(t)
	thrown, ropeA := hoist(w, vec{}, 5)
	other, ropeB := hoist(w, vec{3, 0, 0}, 5)
	w.Spawn(c.Pulley(ropeA, ropeB, 1))
	w.Set(thrown, c.Velocity{Linear: vec{0, 8, 0}})
	w.Run(0.5)
	w.WantVelocity(thrown, vec{0, 8 - g/2, 0}, vec{}, 0.01)
	w.WantVelocity(other, vec{0, -g / 2, 0}, vec{}, 0.01)
	w.Run(1) // The jerk keeps the momentum along the rope.
	w.WantVelocity(thrown, vec{0, 4, 0}, vec{}, 0.02)
	w.WantVelocity(other, vec{0, -4, 0}, vec{}, 0.02)
}

func TestCouplingBreaksAndFollowsItsJoints(t *testing.T) {
	w := space(t)
	driver, a := flywheel(w, world, vec{}, 1)
	driven, b := flywheel(w, world, vec{2, 0, 0}, 1)
	teeth := c.Gear(a, b, 1)
	teeth.BreakTorque = 10
	gear := w.Spawn(teeth)
	w.Set(driver, c.ConstantForce{Torque: vec{0, 0, 19}})
	w.Run(1)
	physicstest.WantEvents(w, w.Events.Broken)

	jointOf(w, b).Broken = true
	w.Run(1)
	w.Want("the spin of a wheel off its shaft", spinOf(w, driven), 9.5, 0.02)
	jointOf(w, b).Broken = false
	w.Run(1)
	physicstest.WantEvents(w, w.Events.Broken, gear)
}

func TestBadCouplingIsSetAsideByName(t *testing.T) {
	w := physicstest.New(t, physics.Config{})
	wheel, a := flywheel(w, world, vec{}, 1)
	_, b := flywheel(w, world, vec{2, 0, 0}, 1)
	_, rope := hoist(w, vec{5, 0, 0}, 1)
	weld := w.Spawn(c.Weld(world, crate(w, vec{9, 0, 0}), vec{9, 0, 0}))
	driven := c.Hinge(world, wheel, vec{}, z)
	driven.Drive.MaxTorque = 1
	for _, bad := range []struct {
		joint         c.Joint
		field, phrase string
	}{
		{c.Gear(wheel, b, 1), "Joint.A", "not two bodies"},
		{c.Gear(a, weld, 1), "Joint.B", "not a hinge"},
		{c.Gear(a, a, 1), "Joint.B", "the same joint"},
		{c.Gear(a, b, 0), "Joint.Ratio", "would not move"},
		{c.Gear(a, b, math.NaN()), "Joint.Ratio", "NaN"},
		{c.Pulley(rope, b, 1), "Joint.B", "not a rope"},
		{c.Hinge(a, wheel, vec{}, z), "Joint.A", "is a joint"},
		{c.Distance(world, wheel, vec{}, x, c.Freedom{Limit: c.Between(-3, -1)}), "Joint.Slide.Limit", "negative"},
		{driven, "Joint.Drive", "only a ball"},
		{c.Six(world, wheel, vec{}, x, x), "Joint.Axle", "along Axis"},
	} {
		entity := w.Spawn(bad.joint)
		w.Tick(1)
		w.WantProblem(entity, bad.field, bad.phrase)
	}
}
