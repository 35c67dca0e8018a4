package kernel_test

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/clinker-physics/clinker/internal/geom"
	"github.com/clinker-physics/clinker/internal/kernel"
)

var up = geom.Vec3{Y: 1}

// randomContact has 1 to 4 points in a plane between two moving bodies, and no friction or bounce. It also
// returns its normal and its points, in the world.
func randomContact(r *rand.Rand, gap float64) (c *contact, normal geom.Vec3, points []geom.Vec3) {
	normal = randomVec(r, 1).Unit()
	middle := randomVec(r, 0.5)
	for range 1 + r.IntN(kernel.MaxPoints) {
		points = append(points, middle.Add(randomVec(r, 1).Reject(normal)))
	}
	return newContact(randomRigid(r), randomRigid(r), normal, gap, points...), normal, points
}

// roughen gives a contact every kind of grip and bounce.
func (c *contact) roughen(r *rand.Rand) {
	c.Friction = r.Float32()
	c.Restitution = r.Float32()
	c.Rolling = 0.1 * r.Float32()
	c.Surface = kernel.ToVec(randomVec(r, 1))
}

const crateMass = 3.0 // kg

// crateOnGround is a cube of side 1 m whose base is the given gap above the ground.
func crateOnGround(gap float64) *contact {
	crate := newRigid(crateMass, geom.Splat(crateMass/6), geom.Vec3{Y: 0.5 + gap})
	corners := []geom.Vec3{
		{X: -0.5, Y: gap, Z: -0.5}, {X: 0.5, Y: gap, Z: 0.5},
		{X: 0.5, Y: gap, Z: -0.5}, {X: -0.5, Y: gap, Z: 0.5},
	}
	return newContact(newGround(), crate, up, gap, corners...)
}

const ballRadius = 0.5 // m

// ballOnGround is a solid ball of 1 kg. Its one point is its centre, so the manifold stays true as it rolls.
func ballOnGround() *contact {
	center := geom.Vec3{Y: ballRadius}
	c := newContact(newGround(), newRigid(1, geom.Splat(0.4*ballRadius*ballRadius), center), up, 0, center)
	c.Radius = ballRadius
	return c
}

// underGravity returns a rig in which a contact has had a second to settle.
func underGravity(c *contact) *rig {
	g := contactRig(c)
	g.Gravity = down
	g.advance(second)
	return g
}

func TestAContactConservesMomentum(t *testing.T) {
	r := rand.New(rand.NewPCG(5, 5))
	for range 200 {
		c, _, _ := randomContact(r, 0.02*(r.Float64()-0.7))
		c.roughen(r)
		g := contactRig(c)
		for range 2 { // The second has a warm start.
			c.expectMomentumKept(t, func() { g.collide(3) })
		}
	}
}

// These are Signorini's conditions.
func TestAContactStopsEveryApproachAndNeverPulls(t *testing.T) {
	const tolerance = 0.01 // m/s
	r := rand.New(rand.NewPCG(6, 6))
	for round := range 200 {
		c, normal, points := randomContact(r, 0)
		contactRig(c).collide(converged)
		for i, point := range points {
			impulse := c.Impulses.Normal[i]
			parting := c.relativeVelocity(point).Dot(normal)
			if !(impulse >= 0 && parting > -tolerance) || impulse > 0 && parting > tolerance {
				t.Fatalf("round %d, point %d: an impulse of %g N·s, and it parts at %g m/s", round, i, impulse, parting)
			}
		}
	}
}

func TestABodyThatLeavesIsNotHeldBack(t *testing.T) {
	c := crateOnGround(0)
	c.Friction = 1
	g := underGravity(c) // It leaves impulses for the warm start, which must be taken back.
	g.Gravity = kernel.Vec{}
	want := geom.Vec3{X: 1, Y: 2}
	c.b.Linear = kernel.ToVec(want)
	g.advance(1)
	expectVec(t, "the velocity", c.b.Linear.Geom(), want, 1e-5)
}

func TestAContactAddsNoEnergy(t *testing.T) {
	r := rand.New(rand.NewPCG(7, 7))
	for round := range 200 {
		c, _, _ := randomContact(r, 0)
		c.Friction = r.Float32()
		before := c.kineticEnergy()
		contactRig(c).collide(substeps)
		if !(c.kineticEnergy() <= before*(1+1e-5)) {
			t.Fatalf("round %d: the energy went from %g J to %g J", round, before, c.kineticEnergy())
		}
	}
}

func TestFrictionStaysWithinItsCone(t *testing.T) {
	r := rand.New(rand.NewPCG(8, 8))
	for round := range 200 {
		c, normal, _ := randomContact(r, 0)
		c.Friction = r.Float32()
		before := c.b.Linear.Geom()
		contactRig(c).collide(1 + r.IntN(8))
		impulse := c.b.Linear.Geom().Sub(before).Scale(c.b.mass)
		along := impulse.Dot(normal)
		across := impulse.Reject(normal).Len()
		if !(across <= float64(c.Friction)*along+1e-5) {
			t.Fatalf("round %d: %g N·s across and %g N·s along the normal, with friction %g", round, across, along, c.Friction)
		}
	}
}

func TestTheGroundCarriesTheWeightOfARestingCrate(t *testing.T) {
	c := crateOnGround(0)
	underGravity(c)
	expectVec(t, "the velocity", c.b.Linear.Geom(), geom.Vec3{}, 1e-3)
	expectNear(t, "the height", c.b.center().Y, 0.5, 1e-3)
	expectNear(t, "the normal force", float64(c.Impulses.Total)/tick, crateMass*gravity, 0.01)
}

func TestTheWarmStartAloneHoldsACrateOnASlope(t *testing.T) {
	c := crateOnGround(0)
	c.Friction = 1
	g := contactRig(c)
	g.Gravity = kernel.Vec{X: 2, Y: -gravity, Z: -3}
	g.advance(second)
	g.warmStart()
	expectVec(t, "the velocity", c.b.Linear.Geom(), geom.Vec3{}, 1e-3)
	expectVec(t, "the spin", c.b.Angular.Geom(), geom.Vec3{}, 1e-3)
}

func TestACrateOnASlopeObeysCoulombsLaw(t *testing.T) {
	const friction = 0.4
	for _, slope := range []float64{0.2, 0.35, 0.45, 0.7} { // the tangent of its angle
		c := crateOnGround(0)
		c.Friction = friction
		g := underGravity(c)
		downhill := geom.Vec3{X: 0.6, Z: 0.8}
		g.Gravity = kernel.ToVec(down.Geom().AddScaled(downhill, slope*gravity))
		g.advance(second)
		want := downhill.Scale(gravity * max(0, slope-friction))
		expectVec(t, "the velocity after a second", c.b.Linear.Geom(), want, 0.01)
	}
}

func TestAConveyorBringsACrateToItsOwnSpeed(t *testing.T) {
	c := crateOnGround(0)
	c.Friction = 0.5
	c.Surface = kernel.Vec{X: 1, Z: -2}
	underGravity(c)
	expectVec(t, "the velocity", c.b.Linear.Geom(), c.Surface.Geom(), 1e-3)
}

// The crate stands on its corners, each at a distance d from its axis, so the torque is μ·m·g·d.
func TestFrictionSlowsASpinningCrate(t *testing.T) {
	const friction, spin, inertia = 0.1, 6.0, crateMass / 6
	c := crateOnGround(0)
	c.Friction = friction
	g := underGravity(c)
	c.b.Angular.Y = spin
	g.advance(second)
	torque := friction * crateMass * gravity * math.Sqrt(0.5)
	expectNear(t, "the spin after a second", float64(c.b.Angular.Y), spin-torque/inertia, 0.02)
}

// Friction has no moment about the point of contact, so m·r·v + I·ω is conserved.
func TestASlidingBallEndsUpRollingAtFiveSeventhsOfItsSpeed(t *testing.T) {
	const speed = 3.5
	c := ballOnGround()
	c.Friction = 0.5
	c.b.Linear.X = speed
	underGravity(c)
	expectNear(t, "the speed", float64(c.b.Linear.X), speed*5/7, 1e-3)
	expectNear(t, "the spin", float64(c.b.Angular.Z), -speed*5/7/ballRadius, 2e-3)
}

// A torque of k·m·g slows a rolling solid ball by 5/7·k·g/r.
func TestRollingResistanceSlowsABall(t *testing.T) {
	const speed, rolling = 2.0, 0.02
	c := ballOnGround()
	c.Friction = 1
	c.Rolling = rolling
	c.b.Linear.X = speed
	c.b.Angular.Z = -speed / ballRadius
	underGravity(c)
	expectNear(t, "the speed after a second", float64(c.b.Linear.X), speed-5.0/7*rolling*gravity/ballRadius, 0.005)
}

func TestACrateThatLandsFlatNeitherSkidsNorSpins(t *testing.T) {
	const speed = 5.0
	c := crateOnGround(0.01)
	c.b.Linear.Y = -speed
	contactRig(c).advance(2)
	expectVec(t, "the velocity", c.b.Linear.Geom(), geom.Vec3{}, speed/500)
	expectVec(t, "the spin", c.b.Angular.Geom(), geom.Vec3{}, speed/500)
}

// Which lanes share a batch depends on the number of workers.
func TestASettledLaneHasTheSameBitsBesideAnUnsettledOne(t *testing.T) {
	outcome := func(seed uint64, blocks bool) kernel.Body {
		r := rand.New(rand.NewPCG(seed, 11))
		c, _, _ := randomContact(r, -0.002)
		c.roughen(r)
		g := contactRig(c)
		g.Unsettled = 1e9
		g.alwaysBlocks = blocks
		g.advance(2)
		return c.b.Body
	}
	for seed := range uint64(50) {
		if plain, beside := outcome(seed, false), outcome(seed, true); plain != beside {
			t.Fatalf("seed %d: %+v and %+v", seed, plain, beside)
		}
	}
}

func TestAGapMayCloseButNoMore(t *testing.T) {
	const gap = 0.015
	for _, speed := range []float64{0.5, 2, 100} {
		c := ballOnGround()
		c.b.moveCenterTo(geom.Vec3{Y: ballRadius + gap})
		c.b.Linear.Y = float32(-speed)
		contactRig(c).advance(1)
		expectNear(t, "the gap", c.b.center().Y-ballRadius, max(0, gap-speed*tick), 1e-4)
	}
}

func TestASunkenBallIsPushedOutGentlyAndKeepsNoSpeed(t *testing.T) {
	c := ballOnGround()
	c.b.moveCenterTo(geom.Vec3{Y: ballRadius - 0.3})
	g := contactRig(c)
	for range second {
		before := c.b.center().Y
		g.advance(1)
		speed := (c.b.center().Y - before) / tick
		if speed > 1.01*pushOutSpeed {
			t.Fatalf("it is pushed out at %g m/s, want at most %d", speed, pushOutSpeed)
		}
	}
	expectNear(t, "the height", c.b.center().Y, ballRadius, 1e-3)
	expectVec(t, "the velocity", c.b.Linear.Geom(), geom.Vec3{}, 1e-3)
}

func TestAContactFarFromTheOriginActsAsAtTheOrigin(t *testing.T) {
	outcome := func(seed uint64, offset geom.Vec3) *rigid {
		r := rand.New(rand.NewPCG(seed, 10))
		c, _, _ := randomContact(r, -0.002)
		c.roughen(r)
		c.a.moveCenterTo(c.a.center().Add(offset))
		c.b.moveCenterTo(c.b.center().Add(offset))
		contactRig(c).advance(1)
		return c.b
	}
	for seed := range uint64(50) {
		near := outcome(seed, geom.Vec3{})
		far := outcome(seed, geom.Vec3{X: 2e4, Y: -3e3, Z: 1e6})
		expectVec(t, "the velocity", far.Linear.Geom(), near.Linear.Geom(), 1e-3)
		expectVec(t, "the spin", far.Angular.Geom(), near.Angular.Geom(), 1e-3)
	}
}

func TestAnImpactIsReportedWithItsSpeedAtEveryPoint(t *testing.T) {
	c := crateOnGround(0)
	c.b.Linear.Y = -2
	c.b.Angular = kernel.Vec{X: 1, Z: 1}
	const wantSpeed = 3.0 // The corner at (−0.5, 0.5) gains 0.5 m/s from each spin.
	g := contactRig(c)
	g.advance(1)
	approach := g.contactRows.Approach(0)
	if !g.contactRows.Strikes(0, wantSpeed-1e-5) || g.contactRows.Strikes(0, wantSpeed+1e-5) {
		t.Errorf("Strikes does not change its answer at %g m/s", wantSpeed)
	}
	opposite := geom.Vec3{X: 0.5, Y: -0.5, Z: -0.5}.Sub(approach.Arm.Geom())
	expectNear(t, "the speed at the opposite corner", float64(approach.Speed)+approach.Slope.Geom().Dot(opposite), 1, 1e-5)
	if !g.contactRows.Approaches(wantSpeed-0.01, 1) || g.contactRows.Approaches(wantSpeed+0.01, 1) {
		t.Errorf("Approaches does not change its answer at %g m/s", wantSpeed)
	}
}
