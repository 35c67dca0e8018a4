package mechanism

import (
	"math"

	"github.com/clinker-physics/clinker/internal/geom"
	"github.com/clinker-physics/clinker/internal/kernel"
)

// coordinate is where something stands, and the motion of B against A that changes it.
type coordinate struct {
	linear, angular geom.Vec3
	position        float64
}

// axis is a coordinate on which rows act.
type axis struct {
	coordinate
	rate    float64
	curve   float64 // the rate that a curved path adds over a substep
	length  float64 // m of rope that its winch has paid out
	braking float64 // the acceleration with which its servo could stop it
	planned float64 // its position after the move
	scale
	// These are summed over its rows.
	stiffness, impulse float64

	freedom *kernel.Freedom // nil if it is locked, or a contact's
	slot    uint8           // of a joint's coordinates
	turning bool            // It has no linear part.
}

// role says what a row is for.
type role uint8

const (
	lock role = iota
	lowStop
	highStop
	spring
	motor
	winch // a motor that cannot push
	touch
	friction // or a drive
)

// grip says whether a row's impulse is within its bounds.
type grip uint8

const (
	holding grip = iota
	atLow
	atHigh
)

// row is an impulse along an axis: clamp(center − stiffness·(rate − target), low, high).
type row struct {
	stiffness, center, target float64
	low, high                 float64
	impulse                   float64
	applied                   float64 // the part of it that the bodies' free momenta hold already
	axis                      int32
	role                      role
	grip                      grip
	blocks                    bool // It holds while joints are being shut.
}

var unbounded = math.Inf(1)

// trial returns the impulse that the row would need to hold.
func (r *row) trial(rate float64) float64 { return r.center - float64(r.stiffness*(rate-r.target)) }

// at returns the impulse for as long as the grip stays as it is.
func (r *row) at(rate float64) float64 {
	switch r.grip {
	case atLow:
		return r.low
	case atHigh:
		return r.high
	}
	return r.trial(rate)
}

// motive reports whether a row is a motor of some kind.
func (r *row) motive() bool { return r.role == motor || r.role == winch }

// leeway is the share by which the impulse of a viscosity may miss the limit that it stands for.
const leeway = 0.1

func (r *row) bounded() bool { return r.role != lock && r.role != spring && r.role != friction }

// review changes the grip if it is wrong by enough to matter, and reports whether it was. A row never goes straight from
// one bound to the other, since it would as likely come straight back.
func (r *row) review(x *axis) bool {
	const negligible = 1e-4 // m/s or rad/s
	trial, was := r.trial(x.rate), r.grip
	switch slip, pull := float64(r.stiffness*negligible), float64(x.least*negligible); {
	case was == holding && trial < r.low-pull:
		r.grip = atLow
	case was == holding && trial > r.high+pull:
		r.grip = atHigh
	case r.low == r.high:
	case was == atLow && trial > r.low+slip, was == atHigh && trial < r.high-slip:
		r.grip = holding
	}
	return r.grip != was
}

// resume takes up an impulse of the last tick.
func (r *row) resume(impulse float64) {
	const rounding = 1 - 1e-5
	r.impulse = impulse
	switch {
	case impulse <= r.low*rounding:
		r.grip = atLow
	case impulse >= r.high*rounding:
		r.grip = atHigh
	}
}

const (
	// feedback is the share of an error that a substep mends.
	feedback = 0.4
	// play is an error, in rad or per metre of arm, that is left alone. Redundant joints disagree by that
	// much through rounding, and would strain against each other.
	play = 1e-6
)

// closing returns the speed at which an error, which is not negative, is mended.
func closing(excess, fastest, h float64) float64 {
	return geom.Clamp(feedback*excess/h, 0, fastest)
}
