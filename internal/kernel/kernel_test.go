package kernel_test

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/clinker-physics/clinker/internal/geom"
	"github.com/clinker-physics/clinker/internal/kernel"
)

const (
	tick     = 1.0 / 60 // s
	substeps = 4
	substep  = tick / substeps
	gravity  = 10.0 // m/s²
)

var down = kernel.Vec{Y: -gravity}

// randomVec has components from −size to size.
func randomVec(r *rand.Rand, size float64) geom.Vec3 {
	return geom.Vec3{X: 2*r.Float64() - 1, Y: 2*r.Float64() - 1, Z: 2*r.Float64() - 1}.Scale(size)
}

func randomRotation(r *rand.Rand) geom.Quat { return geom.Turn(randomVec(r, math.Pi)) }

func expectNear(t *testing.T, what string, got, want, tolerance float64) {
	t.Helper()
	if !(math.Abs(got-want) <= tolerance) {
		t.Fatalf("%s is %g, want %g ± %g", what, got, want, tolerance)
	}
}

func expectVec(t *testing.T, what string, got, want geom.Vec3, tolerance float64) {
	t.Helper()
	if !got.Sub(want).Within(tolerance) {
		t.Fatalf("%s is %v, want %v ± %g", what, got, want, tolerance)
	}
}

// rigid is one body: the kernels' two records of it, and its mass.
type rigid struct {
	kernel.Body
	state kernel.State
	mass  float64 // kg; 0 if nothing can move it
}

// newRigid returns a body at rest with the given principal moments of inertia.
func newRigid(mass float64, moments, center geom.Vec3) *rigid {
	b := &rigid{mass: mass}
	if mass > 0 {
		b.GravityScale = 1
		b.InverseMass = kernel.ToVec(geom.Splat(1 / mass))
		b.LocalInertia.Diagonal = kernel.ToVec(moments)
		b.LocalInverseInertia.Diagonal = kernel.ToVec(geom.Vec3{X: 1 / moments.X, Y: 1 / moments.Y, Z: 1 / moments.Z})
	}
	b.Orient(kernel.Quat{W: 1})
	b.moveCenterTo(center)
	return b
}

func newGround() *rigid { return newRigid(0, geom.Vec3{}, geom.Vec3{}) }

// randomRigid is uneven, turned and moving, and its centre of mass is off its origin.
func randomRigid(r *rand.Rand) *rigid {
	mass := 1 + 4*r.Float64()
	moments := randomVec(r, 0.1).Add(geom.Splat(0.4)).Scale(mass)
	b := newRigid(mass, moments, geom.Vec3{})
	b.Center = kernel.ToVec(randomVec(r, 0.3))
	b.Orient(kernel.ToQuat(randomRotation(r)))
	b.moveCenterTo(randomVec(r, 1))
	b.Linear = kernel.ToVec(randomVec(r, 2))
	b.Angular = kernel.ToVec(randomVec(r, 2))
	return b
}

func (b *rigid) pose() geom.Pose {
	return geom.Pose{Position: b.High.Geom().Add(b.Low.Geom()), Rotation: b.Rotation.Geom()}
}

func (b *rigid) center() geom.Vec3 { return b.pose().Position.Add(b.Arm.Geom()) }

func (b *rigid) moveCenterTo(center geom.Vec3) {
	origin := center.Sub(b.Arm.Geom())
	b.High = kernel.ToVec(origin)
	b.Low = kernel.ToVec(origin.Sub(b.High.Geom()))
}

func (b *rigid) velocityAt(point geom.Vec3) geom.Vec3 {
	return b.Linear.Geom().Add(b.Angular.Geom().Cross(point.Sub(b.center())))
}

// spinMomentum is I·ω, in world axes.
func (b *rigid) spinMomentum() geom.Vec3 {
	rotation := b.Rotation.Geom()
	inertia := b.LocalInertia.Geom()
	return rotation.Rotate(inertia.Apply(rotation.Unrotate(b.Angular.Geom())))
}

func (b *rigid) kineticEnergy() float64 {
	return (b.mass*b.Linear.Geom().LenSq() + b.spinMomentum().Dot(b.Angular.Geom())) / 2
}

// pair is the two bodies of a constraint.
type pair struct{ a, b *rigid }

// momentum returns the total of both bodies, the angular about the world's origin.
func (p pair) momentum() (linear, angular geom.Vec3) {
	for _, b := range []*rigid{p.a, p.b} {
		own := b.Linear.Geom().Scale(b.mass)
		linear = linear.Add(own)
		angular = angular.Add(b.center().Cross(own)).Add(b.spinMomentum())
	}
	return linear, angular
}

func (p pair) kineticEnergy() float64 { return p.a.kineticEnergy() + p.b.kineticEnergy() }

// relativeVelocity is that of B's material over A's, at a point in the world.
func (p pair) relativeVelocity(point geom.Vec3) geom.Vec3 {
	return p.b.velocityAt(point).Sub(p.a.velocityAt(point))
}

func (p pair) relativeSpin() geom.Vec3 { return p.b.Angular.Geom().Sub(p.a.Angular.Geom()) }

// expectMomentumKept checks that act exchanges momentum between the two bodies, and makes none.
func (p pair) expectMomentumKept(t *testing.T, act func()) {
	t.Helper()
	wantLinear, wantAngular := p.momentum()
	act()
	linear, angular := p.momentum()
	expectVec(t, "the momentum", linear, wantLinear, 1e-4)
	expectVec(t, "the angular momentum", angular, wantAngular, 2e-4)
}
