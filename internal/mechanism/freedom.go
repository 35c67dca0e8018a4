package mechanism

import (
	"math"

	"github.com/clinker-physics/clinker/internal/geom"
	"github.com/clinker-physics/clinker/internal/kernel"
)

// stage is one of a substep's two solves.
type stage struct {
	h float64 // s: the substep
	// relaxing is set for the second, which mends no error and so takes back the speed that mending added.
	relaxing bool
}

const (
	// A motor is softer than a stop, so that one of unbounded force stalls before a joint opens. It makes up for
	// that by starting from its last impulse, up to what would pass a stop at a creep.
	motorSoftness = 30
	creep         = 0.05 // m/s or rad/s
)

func (p *problem) addAxis(x axis) int32 {
	p.axes = append(p.axes, x)
	return int32(len(p.axes) - 1)
}

func (p *problem) addRow(axis int32, role role, stiffness, low, high, impulse float64) {
	p.rows = append(p.rows, row{axis: axis, role: role, stiffness: stiffness, low: low, high: high})
	p.rows[len(p.rows)-1].resume(impulse)
}

func (p *problem) addLock(axis int32) {
	p.addRow(axis, lock, p.axes[axis].lock, -unbounded, unbounded, 0)
}

// governs reports whether a freedom needs any row.
func governs(f *kernel.Freedom) bool {
	return f.Low > -kernel.Unlimited || f.High < kernel.Unlimited || f.Stiffness > 0 || f.Damping > 0 || f.MaxForce > 0
}

// addFreedom gives an axis the rows of its freedom. Its motor takes the given role.
func (p *problem) addFreedom(axis int32, last kernel.FreedomImpulses, motor role, h float64) {
	f, firmness := p.axes[axis].freedom, p.axes[axis].stop
	if f.Low == f.High {
		p.addLock(axis)
		return
	}
	if f.Low > -kernel.Unlimited {
		p.addRow(axis, lowStop, firmness, 0, unbounded, float64(last.Low))
	}
	if f.High < kernel.Unlimited {
		p.addRow(axis, highStop, firmness, -unbounded, 0, -float64(last.High))
	}
	if f.Stiffness > 0 || f.Damping > 0 {
		p.addRow(axis, spring, min(drag(f, h), firmness), -unbounded, unbounded, float64(last.Spring))
	}
	if most := float64(float64(f.MaxForce) * h); most > 0 {
		push := most
		if motor == winch {
			push = 0
		}
		p.addRow(axis, motor, firmness/motorSoftness, -most, push, float64(last.Motor))
	}
}

// drag is a spring's impulse per unit of rate. It is taken half a substep ahead, which is stable at any stiffness
// and loses little energy.
func drag(f *kernel.Freedom, h float64) float64 {
	return float64(h * (float64(f.Damping) + float64(h*float64(f.Stiffness)*0.5)))
}

// impulsesOf is the inverse of addFreedom, for the rows of one axis.
func impulsesOf(rows []row, axis int32, cuts float64) (sum kernel.FreedomImpulses) {
	for i := range rows {
		r := &rows[i]
		if r.axis != axis {
			continue
		}
		switch impulse := float32(r.impulse * cuts); r.role {
		case spring:
			sum.Spring = impulse
		case motor, winch:
			sum.Motor = impulse
		default:
			sum.Low += max(impulse, 0)
			sum.High += max(-impulse, 0)
		}
	}
	return sum
}

// aim sets what a row is to do in a stage. Drives and contacts get their targets from their links.
func (r *row) aim(x *axis, at stage) {
	r.center, r.applied = 0, 0
	switch r.role {
	case lock:
		r.target = x.mend(x.error(), at)
	case lowStop:
		r.target = x.approach(x.position-float64(x.freedom.Low), at)
	case highStop:
		r.target = -x.approach(float64(x.freedom.High)-x.position, at)
	case spring:
		f := x.freedom
		elastic := at.h * float64(f.Stiffness) * (float64(f.Rest) - x.position)
		r.target = 0
		if at.relaxing { // It has acted already.
			r.target = x.rate
		} else {
			r.center = elastic * r.stiffness / drag(f, at.h)
		}
	case motor:
		r.target = x.wanted(x.position, at.h)
		r.center = x.remembered(r.impulse)
	case winch:
		r.target = x.reeling(at.h) - x.approach(x.length-x.position, at)
		r.center = x.remembered(r.impulse)
	}
	if at.relaxing {
		r.applied = r.impulse
	}
	if at.relaxing && r.role != friction {
		r.center = r.impulse
	}
}

func (x *axis) remembered(impulse float64) float64 {
	return geom.Clamp(impulse, -creep*x.stop, creep*x.stop)
}

// error returns how far a locked axis is from where it should be.
func (x *axis) error() float64 {
	if x.freedom == nil {
		return x.position
	}
	return x.position - float64(x.freedom.Low)
}

func (x *axis) mend(off float64, at stage) float64 {
	if at.relaxing {
		return 0
	}
	fastest := float64(kernel.ClosingSpeed)
	if x.turning {
		fastest = kernel.ClosingSpin
	}
	return -math.Copysign(closing(math.Abs(off)-play, fastest, at.h), off)
}

// approach returns the least rate at which the room before a stop may grow.
func (x *axis) approach(room float64, at stage) float64 {
	if room > 0 { // The gap may close, but no more.
		return -room / at.h
	}
	return x.mend(room, at)
}

// wanted returns a motor's speed. It does not drive into its own stops.
func (x *axis) wanted(position, h float64) float64 {
	f := x.freedom
	speed := float64(f.Speed)
	if off := float64(f.Target) - position; f.Gain > 0 {
		speed = math.Copysign(approachSpeed(math.Abs(off), float64(f.MaxSpeed), x.braking), off)
	}
	return geom.Clamp(speed, min(float64(f.Low)-position, 0)/h, max(float64(f.High)-position, 0)/h)
}
