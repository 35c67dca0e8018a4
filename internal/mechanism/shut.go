package mechanism

import (
	"math"

	"github.com/clinker-physics/clinker/internal/geom"
	"github.com/clinker-physics/clinker/internal/kernel"
)

const (
	// wide is an opening, in m or rad, that must not be seen at all.
	wide      = 10 * slight
	mostShuts = 40
)

// shut moves the bodies as little as it can to where the joints that have opened are as they were meant to be.
// That gives them no energy of motion.
func (s *system) shut(tolerance float64) {
	for i := range s.rows {
		r := &s.rows[i]
		r.blocks = r.role == lock
		if x := &s.axes[r.axis]; r.role == touch {
			x.planned = x.position
		}
	}
	s.shutting = true
	straight, last := 0.3, unbounded // rad: the most that a step may turn a body
	for range mostShuts {
		worst := s.pullAll()
		if worst < tolerance {
			break
		}
		if worst > 0.7*last {
			straight = max(straight/2, 0.02)
		}
		last = worst
		s.direct()
		s.displace(straight)
		s.measure(0)
	}
	s.shutting, s.factored = false, false
	for i := range s.dynamic {
		s.nodes[i].brake = 0
	}
}

func (s *system) pullAll() (worst float64) {
	clear(s.change)
	s.clearImpulses()
	for i := range s.joints {
		worst = max(worst, s.joints[i].pull(&s.problem))
	}
	for i := range s.couplings {
		worst = max(worst, s.pull(s.couplings[i].rows, nil))
	}
	s.applyMixes()
	for i := range s.contacts {
		c := &s.contacts[i]
		worst = max(worst, s.pull(c.rows, nil))
		impulse, couple := wrench(s.axesOf(&c.link))
		c.apply(s.change, impulse, couple)
	}
	return worst
}

// pull adds the impulses that would undo the joint's opening in a second, and returns how wide that is.
func (j *joint) pull(p *problem) (worst float64) {
	worst = p.pull(j.rows, j)
	impulse, couple := wrench(p.axesOf(&j.link))
	if j.pinned {
		off := j.gap.Sub(j.planned)
		impulse = impulse.AddScaled(off, -j.pin.stiffness)
		worst = max(worst, off.Len())
	}
	j.apply(p.change, impulse, couple)
	return worst
}

// pull does so for some rows, which are j's unless that is nil. A stop or a contact blocks once it has been passed.
func (p *problem) pull(rows span, j *joint) (worst float64) {
	for i := rows.first; i < rows.end; i++ {
		r := &p.rows[i]
		x := &p.axes[r.axis]
		var off float64
		switch r.role {
		case lock:
			off = x.position - x.planned
		case lowStop:
			off = min(x.position-min(x.planned, float64(x.freedom.Low)), 0)
		case highStop:
			off = max(x.position-max(x.planned, float64(x.freedom.High)), 0)
		case touch:
			off = min(x.position-min(x.planned, 0), 0)
		}
		if j != nil && !j.isPlace(x) {
			off = 0
		} else if j != nil && x.turning {
			off = around(off, 0)
		}
		r.blocks = r.blocks || math.Abs(off) > slight
		if r.blocks {
			x.impulse -= float64(r.stiffness * off)
		}
		worst = max(worst, math.Abs(off))
	}
	return worst
}

// displace moves the bodies by the step, or by as much of it as is about straight. One that would have turned farther is
// braked from then on. Otherwise the light links of a taut chain would flap to and fro, and its heavy ends never move.
func (s *system) displace(straight float64) {
	var turnSq float64
	for i := range s.dynamic {
		n, own := &s.nodes[i], twistOf(&s.change[i]).angular.LenSq()
		turnSq = max(turnSq, own)
		if own > straight*straight {
			n.brake = (n.brake + n.inertia.Trace() + n.added.Trace()) * (4 * math.Sqrt(own) / straight)
		}
	}
	share := min(1, straight/math.Sqrt(turnSq))
	for i := range s.dynamic {
		n, step := &s.nodes[i], twistOf(&s.change[i])
		n.state.Shift = kernel.ToVec(n.shift.AddScaled(step.linear, share))
		n.state.Turn = kernel.ToQuat(geom.Turn(step.angular.Scale(share)).Mul(n.turn).Unit())
		n.place()
	}
	for i := range s.contacts {
		c := &s.contacts[i]
		a, b := twistOf(&s.change[c.a]), twistOf(&s.change[c.b])
		linear, angular := c.relative(&a, &b)
		for k := range c.points {
			x := &s.axes[c.axes.first+k]
			x.position += float64(x.along(linear, angular) * share)
		}
	}
}
