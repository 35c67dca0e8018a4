// Package impact is what happens in an instant: bounces, and the reports of hits.
//
// The solver spreads a blow over its substeps, and would share it among all the contacts in reach. A bounce
// must instead be whole, at its time, and over before the next begins, or a row of balls would move off together.
package impact

import (
	"math"

	"github.com/clinker-physics/clinker/internal/body"
	"github.com/clinker-physics/clinker/internal/geom"
	"github.com/clinker-physics/clinker/internal/kernel"
)

// Mover is a body at the moment of an impact, in world axes. With no inverse mass it cannot be moved.
type Mover struct {
	Linear, Angular geom.Vec3
	InverseMass     geom.Vec3
	InverseInertia  geom.Sym3
}

// MoverOf returns a body as it is now.
func MoverOf(b *kernel.Body) Mover {
	return Mover{
		Linear: b.Linear.Geom(), Angular: b.Angular.Geom(),
		InverseMass: b.InverseMass.Geom(), InverseInertia: b.InverseInertia.Geom(),
	}
}

// Velocity returns that of the point at the end of an arm from the centre of mass.
func (m *Mover) Velocity(arm geom.Vec3) geom.Vec3 { return m.Linear.Add(m.Angular.Cross(arm)) }

func (m *Mover) push(arm, impulse geom.Vec3) {
	m.Linear = m.Linear.Add(impulse.Mul(m.InverseMass))
	m.Angular = m.Angular.Add(m.InverseInertia.Apply(arm.Cross(impulse)))
}

func (m *Mover) response(arm, direction geom.Vec3) float64 {
	lever := arm.Cross(direction)
	return direction.Mul(m.InverseMass).Dot(direction) + m.InverseInertia.Apply(lever).Dot(lever)
}

// Point is one place at which B strikes A.
type Point struct {
	A, B                  *Mover
	ArmA, ArmB            geom.Vec3 // from their centres of mass
	Normal                geom.Vec3 // toward B
	Surface               geom.Vec3 // the velocity of B over A at which nothing slips
	Friction, Restitution float64

	Impulse float64 // the result, along the normal

	before          geom.Vec3 // the velocity
	friction        geom.Vec3
	mass, slideMass float64
}

func (p *Point) velocity() geom.Vec3 {
	return p.B.Velocity(p.ArmB).Sub(p.A.Velocity(p.ArmA)).Sub(p.Surface.Reject(p.Normal))
}

func (p *Point) push(impulse geom.Vec3) {
	p.A.push(p.ArmA, impulse.Neg())
	p.B.push(p.ArmB, impulse)
}

func (p *Point) response(direction geom.Vec3) float64 {
	return p.A.response(p.ArmA, direction) + p.B.response(p.ArmB, direction)
}

// Speed returns how fast the point was closing before it was resolved.
func (p *Point) Speed() float64 { return -p.before.Dot(p.Normal) }

// Resolve applies the impulses of points that strike at the same moment. Each leaves with its share of the speed at
// which it came, by Newton's law, under Coulomb's friction.
func Resolve(points []Point) {
	var fastest float64
	for i := range points {
		p := &points[i]
		u, v := p.Normal.Tangents()
		p.before = p.velocity()
		p.mass = reciprocal(p.response(p.Normal))
		p.slideMass = reciprocal(max(p.response(u), p.response(v)))
		fastest = max(fastest, p.Speed())
	}
	// Friction waits until the normal impulses have settled. Otherwise it would act on the spin that the first
	// corner of a flat landing gives, and leave a skid.
	if isFlat(points) { // The least spin would grow from bounce to bounce.
		settle(points, 200, 1e-8*fastest, (*Point).bounce)
		settle(points, 24, 1e-3*fastest, (*Point).rubAndBounce)
	} else {
		settle(points, min(len(points)*len(points), 16), 1e-3*fastest, (*Point).bounce)
		settle(points, 4, 1e-2*fastest, (*Point).rubAndBounce)
	}
	limitEnergy(points)
}

func isFlat(points []Point) bool {
	for i := range points {
		if math.Abs(points[i].Normal.Dot(points[0].Normal)) < 1-1e-7 {
			return false
		}
	}
	return len(points) > 1
}

func reciprocal(x float64) float64 {
	if x < 1/(body.MaxMass*1e3) {
		return 0
	}
	return 1 / x
}

// settle takes the points in turn until none changes its velocity by more than a tolerance.
func settle(points []Point, rounds int, tolerance float64, step func(*Point) (change float64)) {
	for range rounds {
		var most float64
		for i := range points {
			most = max(most, step(&points[i]))
		}
		if most <= tolerance {
			return
		}
	}
}

func (p *Point) bounce() (change float64) {
	wanted := float64(p.Restitution * max(p.Speed(), 0))
	impulse := max(0, p.Impulse+float64(p.mass*(wanted-p.velocity().Dot(p.Normal))))
	added := impulse - p.Impulse
	p.Impulse = impulse
	p.push(p.Normal.Scale(added))
	return math.Abs(added) * reciprocal(p.mass)
}

func (p *Point) rubAndBounce() (change float64) {
	friction := p.friction.AddScaled(p.velocity().Reject(p.Normal), -p.slideMass)
	if limit, size := p.Friction*p.Impulse, friction.Len(); size > limit {
		friction = friction.Scale(limit / size)
	}
	added := friction.Sub(p.friction)
	p.friction = friction
	p.push(added)
	return max(added.Len()*reciprocal(p.slideMass), p.bounce())
}

// limitEnergy takes back a share of all the impulses if they have added energy, as Newton's law with friction can.
// A share s of impulses P adds s·P·v + s²·P·Δv/2.
func limitEnergy(points []Point) {
	var first, second float64
	for i := range points {
		p := &points[i]
		impulse := p.friction.AddScaled(p.Normal, p.Impulse)
		first += impulse.Dot(p.before)
		second += impulse.Dot(p.velocity().Sub(p.before))
	}
	if second <= 0 || second <= -2*first {
		return
	}
	share := max(0, -2*first/second)
	for i := range points {
		p := &points[i]
		p.push(p.friction.AddScaled(p.Normal, p.Impulse).Scale(share - 1))
		p.Impulse *= share
	}
}
