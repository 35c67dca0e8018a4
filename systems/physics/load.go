package physics

import (
	"fmt"
	"math"

	"github.com/clinker-physics/clinker/internal/body"
	"github.com/clinker-physics/clinker/internal/geom"
	"github.com/clinker-physics/clinker/internal/sim"
	"github.com/go-gl/mathgl/mgl64"
)

// The methods of this file are for force systems. They act for one tick, on the bodies of
// [Engine.AwakeBodies], and wake nothing. A body that sleeps keeps the loads under which it
// came to rest, so on any other body there is nothing for them to do.

// AddForce applies a force in N at a point in the world, without waking the body. The point
// moves with the body through the tick. Use it for a force under which a body should be
// able to sleep, as it does under gravity; [Engine.Push] is the one that wakes.
func (b Body) AddForce(force, point mgl64.Vec3) {
	f, arm := geom.V(force), geom.V(point).Sub(b.body.WorldCenter())
	if !b.accepts("AddForce", f.Within(maxLoad) && arm.Within(body.MaxCoordinate)) {
		return
	}
	m := b.body.Immerse()
	m.Force, m.Torque = m.Force.Add(f), m.Torque.Add(arm.Cross(f))
	m.Lever = geom.Mat3{X: m.Lever.X.AddScaled(f, arm.X), Y: m.Lever.Y.AddScaled(f, arm.Y), Z: m.Lever.Z.AddScaled(f, arm.Z)}
}

// AddTorque applies a torque in N·m without waking the body.
func (b Body) AddTorque(torque mgl64.Vec3) {
	if b.accepts("AddTorque", geom.V(torque).Within(maxLoad)) {
		m := b.body.Immerse()
		m.Torque = m.Torque.Add(geom.V(torque))
	}
}

// Resistance is how a body's surroundings answer the motion of one of its points along
// one direction. The solver applies it in every substep, together with contacts and joints,
// and stays stable however large the numbers are beside the body's mass.
type Resistance struct {
	Point     mgl64.Vec3 // m, in the world
	Direction mgl64.Vec3 // a unit vector
	Flow      float64    // m/s, the speed of the surroundings along Direction

	Stiffness float64 // N per metre that the point moves from where it is now
	Damping   float64 // N per m/s against the flow
	// Drag is like Damping at the point's present speed, and grows in step with that speed.
	// For a force of c·v², give c·|v|.
	Drag      float64
	AddedMass float64 // kg that must be accelerated with the point
}

// Resist applies a resistance without waking the body.
func (b Body) Resist(r *Resistance) {
	direction, arm := geom.At(&r.Direction), geom.At(&r.Point).Sub(b.body.WorldCenter())
	positive := r.Stiffness >= 0 && r.Damping >= 0 && r.Drag >= 0 && r.AddedMass >= 0
	finite := r.Stiffness+r.Damping+r.Drag+r.AddedMass+math.Abs(r.Flow)+arm.LenSq()+direction.LenSq() <= maxLoad
	if !b.accepts("Resist", positive && finite) {
		return
	}
	var row body.Six
	row.Set(direction, arm.Cross(direction))
	m := b.body.Immerse()
	m.Stiffness.Add(&row, r.Stiffness, 0)
	m.Damping.Add(&row, r.Damping, r.Flow)
	m.Drag.Add(&row, r.Drag, r.Flow)
	m.Inertia.Add(&row, r.AddedMass, r.Flow)
}

// Walk replaces the friction of the body's contacts for this tick. On ground that is no steeper than
// maxSlope radians, friction drives the body toward a velocity over that ground, with at most grip
// times the normal force. Anything steeper has none. The ground feels the opposite force. Unlike the
// other methods, it is not for workers.
func (b Body) Walk(velocity mgl64.Vec3, grip, maxSlope float64) {
	if b.accepts("Walk", geom.V(velocity).Within(body.MaxSpeed) && grip >= 0 && grip <= 1e3 && maxSlope >= 0 && maxSlope <= math.Pi) {
		_, upright := geom.SinCos(maxSlope)
		b.engine.sim.Walk(sim.Footing{Body: b.body, Velocity: geom.V(velocity), Grip: grip, Upright: upright})
	}
}

// KeepAwake forbids the body and its island to fall asleep in this tick.
func (b Body) KeepAwake() {
	if b.body.Index >= 0 && b.body.Veto == body.NoVeto {
		b.body.Veto = body.BySystem
	}
}

// Load returns the force in N, and the torque in N·m about the centre of mass, that have
// been applied in this tick or the last. It counts damping and drag at the body's present
// velocity, and leaves out gravity, contacts and joints.
func (b Body) Load() (force, torque mgl64.Vec3) {
	f, t := b.body.Force.Geom(), b.body.Torque.Geom()
	if m := b.body.Medium; m != nil && m.Active {
		f, t = f.Add(m.Force), t.Add(m.Torque)
		velocity := body.Join(b.body.Linear.Geom(), b.body.Angular.Geom())
		for _, form := range [...]*body.Form{&m.Damping, &m.Drag} {
			resisted := form.Apply(&velocity)
			pull, twist := form.Pull.Split()
			drag, brake := resisted.Split()
			f, t = f.Add(pull.Sub(drag)), t.Add(twist.Sub(brake))
		}
	}
	return f.Array(), t.Array()
}

// accepts reports whether a load is to be applied.
func (b Body) accepts(call string, valid bool) bool {
	return valid && b.body.Index >= 0 || b.refuse(call, valid)
}

func (b Body) refuse(call string, valid bool) bool {
	if !valid {
		b.engine.Report(b.Entity(), call, fmt.Errorf("a value is negative, beyond %g or not a number, so the load was left out", maxLoad))
	}
	return false
}
