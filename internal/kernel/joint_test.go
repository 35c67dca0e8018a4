package kernel_test

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/clinker-physics/clinker/internal/geom"
	"github.com/clinker-physics/clinker/internal/kernel"
)

var generalKinds = []jointKind{weld, ball, hinge, slider, distance, wheel}

// lockedAxes has 1 for each axis of a joint's frame along which, and about which, its bodies may not move against each other.
var lockedAxes = map[jointKind]struct{ linear, angular geom.Vec3 }{
	pin:      {linear: geom.Splat(1)},
	weld:     {linear: geom.Splat(1), angular: geom.Splat(1)},
	ball:     {linear: geom.Splat(1)},
	hinge:    {linear: geom.Splat(1), angular: geom.Vec3{Y: 1, Z: 1}},
	slider:   {linear: geom.Vec3{Y: 1, Z: 1}, angular: geom.Splat(1)},
	distance: {linear: geom.Vec3{X: 1}},
	wheel:    {linear: geom.Vec3{Y: 1, Z: 1}, angular: geom.Vec3{Y: 1}},
}

func forEachKind(t *testing.T, test func(t *testing.T, kind jointKind, r *rand.Rand)) {
	for _, kind := range append([]jointKind{pin}, generalKinds...) {
		t.Run(string(kind), func(t *testing.T) { test(t, kind, rand.New(rand.NewPCG(11, 11))) })
	}
}

// randomJoint is between two moving bodies, and is not strained. Where B's anchor may lie off A's along x, it does.
func randomJoint(r *rand.Rand, kind jointKind) *joint {
	const length = 0.5
	onA := geom.Pose{Position: randomVec(r, 0.5), Rotation: randomRotation(r)}
	onB := onA
	if kind == slider || kind == distance || kind == wheel {
		onB.Position = onA.Apply(geom.Vec3{X: length})
	}
	j := newJoint(kind, randomRigid(r), randomRigid(r), onA, onB)
	if kind == distance {
		j.Freedoms[slide].Low = length
		j.Freedoms[slide].High = length
	}
	return j
}

// drive gives every freedom limits, a spring and a motor.
func (j *joint) drive(r *rand.Rand) {
	for i := range j.Freedoms {
		j.Freedoms[i] = kernel.Freedom{
			Low: -0.3 * r.Float32(), High: 0.6 * r.Float32(), Middle: r.Float32(),
			Rest: r.Float32(), Stiffness: 100 * r.Float32(), Damping: 10 * r.Float32(),
			Speed: r.Float32(), Target: r.Float32(), Gain: 20 * r.Float32(), MaxSpeed: r.Float32(), MaxForce: 50 * r.Float32(),
		}
	}
}

const (
	bobMass    = 2.0 // kg
	bobInertia = 0.5 // kg·m²
)

var worldFrame = geom.Pose{Rotation: geom.Identity}

// toGround holds a body to the ground at the origin, with the joint's axis along x.
func toGround(kind jointKind, center geom.Vec3) *joint {
	return newJoint(kind, newGround(), newRigid(bobMass, geom.Splat(bobInertia), center), worldFrame, worldFrame)
}

func TestAJointConservesMomentum(t *testing.T) {
	forEachKind(t, func(t *testing.T, kind jointKind, r *rand.Rand) {
		for round := range 40 {
			j := randomJoint(r, kind)
			if round%2 == 0 && lockedAxes[kind].linear.X == 0 {
				j.drive(r)
			}
			g := jointRig(j)
			for range 2 { // The second has a warm start.
				j.expectMomentumKept(t, func() { g.collide(3) })
			}
		}
	})
}

func TestAJointStopsRelativeMotionAlongWhatItLocks(t *testing.T) {
	forEachKind(t, func(t *testing.T, kind jointKind, r *rand.Rand) {
		for range 20 {
			j := randomJoint(r, kind)
			jointRig(j).collide(converged)
			onA, onB := j.frames()
			velocity := onA.Rotation.Unrotate(j.relativeVelocity(onB.Position))
			spin := onA.Rotation.Unrotate(j.relativeSpin())
			expectVec(t, "the locked part of the velocity", velocity.Mul(lockedAxes[kind].linear), geom.Vec3{}, 1e-3)
			expectVec(t, "the locked part of the spin", spin.Mul(lockedAxes[kind].angular), geom.Vec3{}, 1e-3)
		}
	})
}

// This is d'Alembert's principle: a constraint does no work in any motion that it allows.
func TestAJointExertsNothingAlongWhatItLeavesFree(t *testing.T) {
	forEachKind(t, func(t *testing.T, kind jointKind, r *rand.Rand) {
		for range 20 {
			j := randomJoint(r, kind)
			before := *j.b
			jointRig(j).collide(substeps)
			onA, onB := j.frames()
			impulse := j.b.Linear.Geom().Sub(before.Linear.Geom()).Scale(j.b.mass)
			arm := onB.Position.Sub(j.b.center())
			couple := j.b.spinMomentum().Sub(before.spinMomentum()).Sub(arm.Cross(impulse))
			expectVec(t, "the impulse that it reports", j.Impulse.Geom(), impulse, 1e-4)
			expectVec(t, "the couple that it reports", j.Couple.Geom(), couple, 1e-4)

			impulse = onA.Rotation.Unrotate(impulse)
			couple = onA.Rotation.Unrotate(couple)
			expectVec(t, "the impulse", impulse, impulse.Mul(lockedAxes[kind].linear), 1e-4)
			expectVec(t, "the couple", couple, couple.Mul(lockedAxes[kind].angular), 1e-4)
		}
	})
}

func TestAStrainedJointClosesAndHoldsWhileItsBodiesTumble(t *testing.T) {
	const slop = 0.005 // m or rad
	forEachKind(t, func(t *testing.T, kind jointKind, r *rand.Rand) {
		for range 10 {
			j := randomJoint(r, kind)
			j.b.moveCenterTo(j.b.center().Add(randomVec(r, 0.05)))
			if kind == slider || kind == wheel { // Stops keep it from sliding away.
				j.Freedoms[slide].Low = 0
				j.Freedoms[slide].High = 1
			}
			jointRig(j).advance(second)
			onA, onB := j.frames()
			strain := onA.Relative(onB)
			if kind == distance {
				expectNear(t, "the length", strain.Position.Len(), float64(j.Freedoms[slide].Low), slop)
				continue
			}
			expectVec(t, "the gap", strain.Position.Mul(lockedAxes[kind].linear), geom.Vec3{}, slop)
			if kind == wheel {
				expectNear(t, "the axle's part along the steering axis", strain.Rotation.Rotate(geom.Axis(2)).X, 0, slop)
				continue
			}
			expectVec(t, "the misalignment", strain.Rotation.Log().Mul(lockedAxes[kind].angular), geom.Vec3{}, slop)
		}
	})
}

func TestAJointCarriesTheWeightOfWhatHangsFromIt(t *testing.T) {
	for _, kind := range []jointKind{pin, weld, ball, hinge, slider, wheel} {
		j := toGround(kind, geom.Vec3{Y: -1})
		g := jointRig(j)
		g.Gravity = down
		g.advance(second)
		expectVec(t, string(kind)+": the force", j.Impulse.Geom().Scale(1/substep), geom.Vec3{Y: bobMass * gravity}, 0.01)
		expectNear(t, string(kind)+": the mean force", float64(j.TotalImpulse)/tick, bobMass*gravity, 0.01)
		g.warmStart()
		expectVec(t, string(kind)+": the velocity under the warm start alone", j.b.Linear.Geom(), geom.Vec3{}, 1e-3)
	}
}

// The period of a physical pendulum of length l is 2π·√((I + m·l²) / (m·g·l)).
func TestAPendulumHasItsPeriod(t *testing.T) {
	const length, angle, ticks = 1.0, 0.05, 3 * second
	omega := math.Sqrt(bobMass * gravity * length / (bobInertia + bobMass*length*length))
	for _, kind := range []jointKind{pin, ball, hinge} {
		j := toGround(kind, geom.Vec3{Y: -length * math.Cos(angle), Z: length * math.Sin(angle)})
		g := jointRig(j)
		g.Gravity = down
		for i := range ticks {
			g.advance(1)
			want := length * angle * math.Cos(omega*float64(i+1)*tick)
			expectNear(t, string(kind)+": the displacement", j.b.center().Z, want, 0.02*length*angle)
		}
	}
}

func TestAJointMeasuresItsFreedoms(t *testing.T) {
	for _, position := range []float64{-3, -1.2, 0.1, 0.8, 2, 3} {
		for _, c := range []struct {
			kind    jointKind
			freedom int
			onB     geom.Pose
			want    float64
		}{
			{slider, slide, geom.Pose{Position: geom.Vec3{X: position}, Rotation: geom.Identity}, position},
			{distance, slide, geom.Pose{Position: geom.Vec3{Y: position}, Rotation: geom.Identity}, math.Abs(position)},
			{hinge, twist, geom.Pose{Rotation: geom.Turn(geom.Vec3{X: position})}, position},
			{ball, swing, geom.Pose{Rotation: geom.Turn(geom.Vec3{Y: position})}, math.Abs(position)},
			{wheel, twist, geom.Pose{Rotation: geom.Turn(geom.Vec3{X: position})}, position},
			{wheel, swing, geom.Pose{Rotation: geom.Turn(geom.Vec3{Z: position})}, position},
		} {
			j := newJoint(c.kind, newGround(), newRigid(1, geom.Splat(1), geom.Vec3{}), worldFrame, c.onB)
			jointRig(j).advance(1)
			expectNear(t, string(c.kind)+": the position", j.Positions.Geom().At(c.freedom), c.want, 1e-4)
		}
	}
}

func TestASpringSagsByHookesLaw(t *testing.T) {
	const stiffness, rest = 200.0, 0.3
	j := toGround(slider, geom.Vec3{})
	j.Freedoms[slide].Rest = rest
	j.Freedoms[slide].Stiffness = stiffness
	j.Freedoms[slide].Damping = float32(2 * math.Sqrt(stiffness*bobMass))
	g := jointRig(j)
	g.Gravity = kernel.Vec{X: -gravity}
	g.advance(2 * second)
	expectNear(t, "the position", j.b.center().X, rest-bobMass*gravity/stiffness, 1e-4)
}

func TestAMotorGivesItsFullTorqueUntilItReachesItsSpeed(t *testing.T) {
	const torque, speed = 1.0, 3.0
	j := toGround(hinge, geom.Vec3{})
	j.Freedoms[twist].Speed = speed
	j.Freedoms[twist].MaxForce = torque
	g := jointRig(j)
	g.advance(second)
	expectNear(t, "the spin after one second", float64(j.b.Angular.X), torque/bobInertia, 1e-3)
	g.advance(second)
	expectNear(t, "the spin after two", float64(j.b.Angular.X), speed, 1e-3)
}

func TestAServoGoesToItsTargetAtItsTopSpeed(t *testing.T) {
	const target, topSpeed = -1.5, 1.0
	j := toGround(hinge, geom.Vec3{})
	servo := &j.Freedoms[twist]
	servo.Target = target
	servo.Gain = 20
	servo.MaxSpeed = topSpeed
	servo.MaxForce = 1e3
	g := jointRig(j)
	g.advance(second)
	expectNear(t, "the angle on the way", j.b.Rotation.Geom().Log().X, -topSpeed, 1e-3)
	g.advance(second)
	expectNear(t, "the angle in the end", j.b.Rotation.Geom().Log().X, target, 1e-3)
}

func TestALimitStopsAFreedomAndLetsItGoAgain(t *testing.T) {
	const low, high = -0.2, 0.4
	j := toGround(slider, geom.Vec3{})
	j.Freedoms[slide].Low = low
	j.Freedoms[slide].High = high
	g := jointRig(j)
	for _, stop := range []float64{low, high, low} {
		g.Gravity.X = float32(math.Copysign(gravity, stop))
		for range second {
			g.advance(1)
			expectNear(t, "the position", j.b.center().X, (low+high)/2, (high-low)/2+1e-3)
		}
		expectNear(t, "the position at rest", j.b.center().X, stop, 1e-3)
	}
}
