package kernel_test

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/clinker-physics/clinker/internal/geom"
	"github.com/clinker-physics/clinker/internal/kernel"
)

// second is the number of ticks in one.
const second = 60

// Semi-implicit Euler steps of length h move a body by v·t + a·t·(t + h)/2.
func TestAThrownBodyFollowsAParabolaWhateverItsMass(t *testing.T) {
	velocity := geom.Vec3{X: 3, Y: 4}
	for _, mass := range []float64{1e-6, 1, 1e9} {
		for _, scale := range []float64{1, 0, -0.5} {
			b := newRigid(mass, geom.Splat(mass), geom.Vec3{})
			b.Linear = kernel.ToVec(velocity)
			b.GravityScale = float32(scale)
			g := bodyRig(b)
			g.Gravity = down
			g.advance(second)
			acceleration := down.Geom().Scale(scale)
			expectVec(t, "the velocity", b.Linear.Geom(), velocity.Add(acceleration), 1e-4)
			expectVec(t, "the position", b.center(), velocity.AddScaled(acceleration, (1+substep)/2), 1e-4)
		}
	}
}

func TestForceAndTorqueChangeMomentumByTheirImpulse(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 1))
	for range 20 {
		b := randomRigid(r)
		b.Angular = kernel.Vec{}
		b.Force = kernel.ToVec(randomVec(r, 50))
		b.Torque = kernel.ToVec(randomVec(r, 1))
		want := b.Linear.Geom().AddScaled(b.Force.Geom(), tick/b.mass)
		bodyRig(b).advance(1)
		expectVec(t, "the velocity", b.Linear.Geom(), want, 1e-5)
		expectVec(t, "the angular momentum", b.spinMomentum(), b.Torque.Geom().Scale(tick), 1e-5)
	}
}

func TestDampingIsExponential(t *testing.T) {
	b := newRigid(2, geom.Splat(1), geom.Vec3{})
	b.Linear.X = 1
	b.Angular.Y = 1
	b.LinearDamping = 0.5
	b.AngularDamping = 2
	bodyRig(b).advance(second)
	expectNear(t, "the speed", float64(b.Linear.X), math.Exp(-0.5), 1e-4)
	expectNear(t, "the spin", float64(b.Angular.Y), math.Exp(-2), 1e-4)
}

func TestNoDampingReversesABody(t *testing.T) {
	for _, damping := range []float32{10, 1e3, 1e6} {
		b := newRigid(1, geom.Splat(1), geom.Vec3{})
		b.Linear.X = 1
		b.LinearDamping = damping
		bodyRig(b).advance(1)
		if !(b.Linear.X >= 0 && b.Linear.X < 1 && b.center().X >= 0) {
			t.Errorf("damping of %g/s leaves %g m/s of 1, at %g m", damping, b.Linear.X, b.center().X)
		}
	}
}

func TestALockedAxisFeelsNoGravityForceOrTorque(t *testing.T) {
	r := rand.New(rand.NewPCG(2, 2))
	for axis := range 3 {
		b := randomRigid(r)
		b.Linear = kernel.Vec{}
		b.Angular = kernel.Vec{}
		b.InverseMass = kernel.ToVec(b.InverseMass.Geom().With(axis, 0))
		b.SpinLock = kernel.ToVec(geom.Axis(axis))
		b.Orient(b.Rotation)
		b.Force = kernel.Vec{X: 1, Y: 1, Z: 1}
		b.Torque = kernel.Vec{X: 1, Y: 1, Z: 1}
		g := bodyRig(b)
		g.Gravity = kernel.Vec{X: 2, Y: 2, Z: 2}
		g.advance(second)
		expectVec(t, "the velocity", b.Linear.Geom(), geom.Splat(2+1/b.mass).With(axis, 0), 1e-4)
		expectNear(t, "the spin about the locked axis", b.Angular.Geom().At(axis), 0, 0)
		if b.Angular == (kernel.Vec{}) {
			t.Errorf("a lock on axis %d stops the other two as well", axis)
		}
	}
}

func TestASteadySpinTurnsABodyAboutItsCentreOfMass(t *testing.T) {
	r := rand.New(rand.NewPCG(3, 3))
	for range 20 {
		b := randomRigid(r)
		b.Linear = kernel.Vec{}
		b.Angular = kernel.ToVec(randomVec(r, 20))
		center := b.center()
		want := geom.Turn(b.Angular.Geom()).Mul(b.Rotation.Geom())
		bodyRig(b).advance(second)
		expectVec(t, "the error in rotation", want.Inverse().Mul(b.Rotation.Geom()).Log(), geom.Vec3{}, 1e-4)
		expectVec(t, "the centre of mass", b.pose().Apply(b.Center.Geom()), center, 1e-5)
	}
}

// A spin near the middle axis is unstable, so the body tumbles.
func TestATumblingBodyKeepsItsAngularMomentumAndEnergy(t *testing.T) {
	b := newRigid(1, geom.Vec3{X: 1, Y: 2, Z: 2.8}, geom.Vec3{})
	b.Gyroscopic = 1
	b.Angular = kernel.Vec{X: 0.1, Y: 4, Z: 0.1}
	momentum := b.spinMomentum()
	energy := b.kineticEnergy()
	g := bodyRig(b)
	flipped := false
	for range 5 * second {
		g.advance(1)
		expectVec(t, "the angular momentum", b.spinMomentum(), momentum, 0.01*momentum.Len())
		expectNear(t, "the energy", b.kineticEnergy(), energy, 0.001*energy)
		flipped = flipped || b.Rotation.Geom().Rotate(geom.Axis(1)).Y < -0.9
	}
	if !flipped {
		t.Error("the middle axis never turned over")
	}
}

func TestAThinBodyThatTurnsRadiansInATickGainsNoEnergy(t *testing.T) {
	r := rand.New(rand.NewPCG(4, 4))
	for range 20 {
		b := newRigid(1, geom.Vec3{X: 0.001, Y: 1, Z: 1.0005}, geom.Vec3{})
		b.Gyroscopic = 1
		b.Angular = kernel.ToVec(randomVec(r, 1).Unit().Scale(3 / tick * r.Float64()))
		before := b.kineticEnergy()
		bodyRig(b).advance(second)
		if !(b.kineticEnergy() <= 1.001*before) {
			t.Fatalf("the energy went from %g J to %g J", before, b.kineticEnergy())
		}
	}
}

func TestNoLoadTakesABodyBeyondTheSpeedLimits(t *testing.T) {
	b := newRigid(1e-6, geom.Splat(1e-6), geom.Vec3{})
	b.Force.X = 1e30
	b.Torque.Z = -1e30
	g := bodyRig(b)
	g.advance(1)
	expectVec(t, "the velocity", b.Linear.Geom(), geom.Vec3{X: float64(g.MaxSpeed)}, 1e-3)
	expectVec(t, "the spin", b.Angular.Geom(), geom.Vec3{Z: -float64(g.MaxSpin)}, 1e-3)
}
