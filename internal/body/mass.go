package body

import (
	"math"

	"github.com/clinker-physics/clinker/internal/geom"
	"github.com/clinker-physics/clinker/internal/kernel"
	"github.com/clinker-physics/clinker/internal/shape"
)

// Override replaces some of what a body's parts sum to.
type Override struct {
	Mass      float64 // 0 keeps the sum
	Center    geom.Vec3
	HasCenter bool
	Inertia   geom.Sym3 // about the centre of mass; zero keeps the sum, scaled to Mass
}

// Movable reports whether the body has the mass and inertia that its kind needs.
func (b *Body) Movable() bool { return b.Kind != Dynamic || b.LocalInverseInertia != kernel.Sym{} }

// Single precision cannot turn a tensor whose moments differ by more than this.
const thinnest = 1e-6

func thickened(inertia geom.Sym3) geom.Sym3 {
	return inertia.AddScaled(geom.Sym3{Diagonal: geom.Splat(inertia.Trace())}, thinnest)
}

// SolvedInertia returns, at a rotation, the inertia whose inverse the kernels have.
// A needle has more about its axis than it should.
func (b *Body) SolvedInertia(rotation geom.Quat) geom.Sym3 {
	var axes geom.Mat3
	axes.SetRotation(rotation)
	return thickened(b.LocalInertia.Geom()).Rotated(&axes)
}

// setMass leaves the velocity of every material point as it was, so the velocity
// at the centre changes if the centre does.
func (b *Body) setMass(total *shape.Moments, override *Override) {
	mass, center, inertia := b.overridden(total, override)
	if !center.Within(2*MaxCoordinate) || !inertia.Diagonal.Within(math.MaxFloat32/4) { // So absurd a mass has overflowed.
		center, inertia = geom.Vec3{}, geom.Sym3{}
	}
	b.Mass = mass
	b.Center = kernel.ToVec(center)
	b.LocalInertia = kernel.ToSym(inertia)
	b.InverseMass = kernel.Vec{}
	b.LocalInverseInertia = kernel.Sym{}
	b.Gyroscopic = 0

	trace := inertia.Trace()
	inverse, ok := thickened(inertia).Inverse()
	if b.Kind == Dynamic && ok && mass >= MinMass && mass <= MaxMass && trace > mass*MinSize*MinSize/10 {
		b.InverseMass = kernel.ToVec(b.Locks.free().Scale(1 / mass))
		b.LocalInverseInertia = kernel.ToSym(inverse)
		uneven := inertia.Diagonal.Greatest() - inertia.Diagonal.Least() + inertia.Off.Abs().Greatest()
		if b.Locks>>3 == 0 && uneven > thinnest*trace {
			b.Gyroscopic = 1
		}
	}
	b.SpinLock = kernel.ToVec((b.Locks >> 3).axes())

	arm := b.Arm.Geom()
	b.Orient(b.Rotation)
	b.SetVelocity(b.Linear.Geom().Add(b.Angular.Geom().Cross(b.Arm.Geom().Sub(arm))), b.Angular.Geom())
}

func (b *Body) overridden(total *shape.Moments, o *Override) (mass float64, center geom.Vec3, inertia geom.Sym3) {
	if o == nil {
		return total.Amount, total.Center(), total.Inertia()
	}
	if total.Amount == 0 && o.Mass > 0 { // Spread the mass evenly through the shapes.
		for _, p := range b.Parts {
			frame := p.Pose.Frame()
			solid := p.Shape.Moments().Placed(&frame)
			total.Add(&solid)
		}
	}
	mass = total.Amount
	center = total.Center()
	inertia = total.Inertia()
	if o.Mass > 0 {
		if mass > 0 {
			inertia = inertia.Scale(o.Mass / mass)
		}
		mass = o.Mass
	}
	if o.HasCenter {
		center = o.Center
	}
	if o.Inertia != (geom.Sym3{}) {
		inertia = o.Inertia
	}
	return mass, center, inertia
}

// gyration returns the root mean square distance of the mass from its centre.
func (b *Body) gyration() float64 {
	if b.Mass == 0 {
		return 0
	}
	return math.Sqrt(max(0, b.LocalInertia.Geom().Trace()/(2*b.Mass)))
}
