package mechanism

import (
	"math"

	"github.com/clinker-physics/clinker/internal/body"
)

// A winch is a stop that its motor moves, and that slips beyond the motor's force. The rope may be slack.

func motorOf(j *body.Joint) role {
	if j.Extras != nil && j.Extras.Winch {
		return winch
	}
	return motor
}

// winchAmong returns the axis of the winch among a joint's rows, or nil. It is the last of them.
func (p *problem) winchAmong(rows span) *axis {
	if rows.first == rows.end || p.rows[rows.end-1].role != winch {
		return nil
	}
	return &p.axes[p.rows[rows.end-1].axis]
}

// wind gives a winch the length that it had. A new one has no slack.
func (p *problem) wind(rows span, length float32) {
	if x := p.winchAmong(rows); x != nil {
		x.length = float64(length)
		if length == 0 {
			x.length = x.position
		}
	}
}

// paidOut is the inverse of wind.
func (p *problem) paidOut(rows span) float32 {
	if x := p.winchAmong(rows); x != nil {
		return max(float32(x.length), math.SmallestNonzeroFloat32)
	}
	return 0
}

func (x *axis) reeling(h float64) float64 { return max(x.wanted(x.length, h), -x.length/h) }

// reel pays out or takes in a substep's rope, once the bodies have moved.
func (p *problem) reel(h float64) {
	for i := range p.rows {
		if r := &p.rows[i]; r.role == winch {
			x := &p.axes[r.axis]
			x.length += float64(x.reeling(h) * h)
			if r.grip == atLow { // It has slipped.
				x.length = max(x.length, x.position)
			}
		}
	}
}
