package body

import (
	"fmt"
	"math"

	"github.com/clinker-physics/clinker/internal/geom"
)

// The methods of this file are how force systems load a body for one tick. Each reports false, and
// does nothing, if a number is out of range. A body that is not listed as awake keeps the loads
// under which it came to rest, so there they do nothing either.

// ErrBadLoad is what to tell a game when one of them reports false.
var ErrBadLoad = fmt.Errorf("a value is negative, beyond %g or not a number, so the load was left out", MaxLoad)

// AddForce applies a force at a point in the world, which moves with the body through the tick.
func (b *Body) AddForce(force, point geom.Vec3) (valid bool) {
	arm := point.Sub(b.WorldCenter())
	valid = force.Within(MaxLoad) && arm.Within(MaxCoordinate)
	if !valid || b.Index < 0 {
		return valid
	}
	m := b.Immerse()
	m.Force = m.Force.Add(force)
	m.Torque = m.Torque.Add(arm.Cross(force))
	m.Lever.X = m.Lever.X.AddScaled(force, arm.X)
	m.Lever.Y = m.Lever.Y.AddScaled(force, arm.Y)
	m.Lever.Z = m.Lever.Z.AddScaled(force, arm.Z)
	return true
}

// AddTorque applies a torque.
func (b *Body) AddTorque(torque geom.Vec3) (valid bool) {
	valid = torque.Within(MaxLoad)
	if valid && b.Index >= 0 {
		m := b.Immerse()
		m.Torque = m.Torque.Add(torque)
	}
	return valid
}

// Resistance is one element of a [Medium]: how it answers the motion of a point along a direction.
type Resistance struct {
	Point, Direction geom.Vec3
	Flow             float64 // the medium's own speed along Direction

	Stiffness, Damping, Drag, AddedMass float64
}

// Resist adds an element to the body's medium.
func (b *Body) Resist(r *Resistance) (valid bool) {
	arm := r.Point.Sub(b.WorldCenter())
	positive := r.Stiffness >= 0 && r.Damping >= 0 && r.Drag >= 0 && r.AddedMass >= 0
	size := r.Stiffness + r.Damping + r.Drag + r.AddedMass + math.Abs(r.Flow) + arm.LenSq() + r.Direction.LenSq()
	valid = positive && size <= MaxLoad
	if !valid || b.Index < 0 {
		return valid
	}
	var row Six
	row.Set(r.Direction, arm.Cross(r.Direction))
	m := b.Immerse()
	m.Stiffness.Add(&row, r.Stiffness, 0)
	m.Damping.Add(&row, r.Damping, r.Flow)
	m.Drag.Add(&row, r.Drag, r.Flow)
	m.Inertia.Add(&row, r.AddedMass, r.Flow)
	return true
}

// Load returns what has been applied, with damping and drag at the body's present velocity.
func (b *Body) Load() (force, torque geom.Vec3) {
	force, torque = b.Force.Geom(), b.Torque.Geom()
	m := b.Medium
	if m == nil || !m.Active {
		return force, torque
	}
	force, torque = force.Add(m.Force), torque.Add(m.Torque)
	velocity := Join(b.Linear.Geom(), b.Angular.Geom())
	for _, form := range [...]*Form{&m.Damping, &m.Drag} {
		resisted := form.Apply(&velocity)
		pull, twist := form.Pull.Split()
		drag, brake := resisted.Split()
		force = force.Add(pull.Sub(drag))
		torque = torque.Add(twist.Sub(brake))
	}
	return force, torque
}

// Weight returns the force of a gravity on the body.
func (b *Body) Weight(gravity geom.Vec3) geom.Vec3 {
	return gravity.Scale(b.Mass * float64(b.GravityScale))
}
