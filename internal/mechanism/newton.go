package mechanism

import (
	"math"

	"github.com/clinker-physics/clinker/internal/sparse"
)

// problem is the linear algebra of a system, which knows nothing of what its rows mean.
type problem struct {
	nodes   []node
	dynamic int32 // of the nodes, which come first
	links   []*link
	mixes   []*mix
	axes    []axis
	rows    []row

	matrix   sparse.Matrix
	factored bool            // The factors are those of the present Jacobians and grips.
	shutting bool            // It is solving for positions.
	change   []sparse.Vector // by node: first an impulse, and then the velocity that it makes
	reading  reading         // of the joint that is being measured
}

// mix is an axis of up to four bodies.
type mix struct {
	axis  int32
	terms [4]term
}

const (
	// Mending every wrong grip at once nearly always finds them in a step or two, but can go round in circles.
	freeSteps = 3
	// After that, stops are let go only when none needs to take hold, and motors are thinned instead.
	carefulSteps = 12
	// In the end none is let go, and one that pulls is only kept from doing work. That must end.
	mostSteps = 32
)

// solve finds the velocities and the impulses. rebound is called between steps to bring what depends on the
// impulses up to date, and reports whether it changed anything.
func (p *problem) solve(rebound func() bool) {
	for step := range mostSteps {
		p.gather()
		p.direct()
		p.advance()
		changed := p.review(step < freeSteps)
		switch {
		case step < freeSteps:
			changed = rebound() || changed
		case step >= carefulSteps:
			changed = p.idleStops() || changed || p.thinMotors()
		case !changed:
			changed = p.thinMotors() || p.review(true) || rebound()
		}
		if !changed {
			return
		}
	}
}

// rate brings the rates up to date with the velocities.
func (p *problem) rate() {
	for _, l := range p.links {
		linear, angular := l.relative(&p.nodes[l.a].velocity, &p.nodes[l.b].velocity)
		l.pin.rate = linear
		for i := l.axes.first; i < l.axes.end; i++ {
			x := &p.axes[i]
			x.rate = x.along(linear, angular)
		}
	}
	for _, m := range p.mixes {
		x := &p.axes[m.axis]
		x.rate = 0
		for i := range m.terms {
			velocity := &p.nodes[m.terms[i].node].velocity
			v := vectorOf(velocity.linear, velocity.angular)
			x.rate += m.terms[i].jacobian.Dot(&v)
		}
	}
}

func (p *problem) axesOf(l *link) []axis { return p.axes[l.axes.first:l.axes.end] }
func (p *problem) rowsOf(l *link) []row  { return p.rows[l.rows.first:l.rows.end] }

func (p *problem) factor() {
	if p.factored {
		return
	}
	p.factored = true
	for i := range p.axes {
		p.axes[i].stiffness = 0
	}
	for i := range p.rows {
		if r := &p.rows[i]; p.shutting && r.blocks || !p.shutting && r.grip == holding {
			p.axes[r.axis].stiffness += r.stiffness
		}
	}
	p.matrix.Clear()
	for i := range p.dynamic {
		p.nodes[i].setMass(p.matrix.Diagonal(i))
	}
	for _, l := range p.links {
		l.stiffen(&p.matrix, p.dynamic, p.axesOf(l))
	}
	for _, m := range p.mixes {
		stiffen(&p.matrix, p.dynamic, m.terms[:], p.axes[m.axis].stiffness)
	}
	p.matrix.Factor()
}

// gather finds the impulse that is out of balance on each body.
func (p *problem) gather() {
	for i := range p.dynamic {
		p.nodes[i].shortfall(&p.change[i])
	}
	p.clearImpulses()
	for i := range p.rows {
		r := &p.rows[i]
		x := &p.axes[r.axis]
		x.impulse += r.at(x.rate) - r.applied
	}
	for _, l := range p.links {
		impulse, couple := wrench(p.axesOf(l))
		l.apply(p.change, impulse.Add(l.pin.change()), couple)
	}
	p.applyMixes()
}

func (p *problem) clearImpulses() {
	for i := range p.axes {
		p.axes[i].impulse = 0
	}
}

func (p *problem) applyMixes() {
	for _, m := range p.mixes {
		for i := range m.terms {
			p.change[m.terms[i].node].AddScaled(&m.terms[i].jacobian, p.axes[m.axis].impulse)
		}
	}
}

// direct turns the impulses into Newton's step.
func (p *problem) direct() {
	p.factor()
	p.matrix.Solve(p.change)
	clear(p.change[p.dynamic:])
}

// advance takes the step.
func (p *problem) advance() {
	for i := range p.dynamic {
		v, step := &p.nodes[i].velocity, twistOf(&p.change[i])
		v.linear = v.linear.Add(step.linear)
		v.angular = v.angular.Add(step.angular)
	}
	p.rate()
	for _, l := range p.links {
		l.pin.impulse = l.pin.applied.Add(l.pin.change())
	}
	for i := range p.rows {
		r := &p.rows[i]
		r.impulse = r.at(p.axes[r.axis].rate)
	}
}

// sum leaves in each axis the whole impulse of its rows.
func (p *problem) sum() {
	p.clearImpulses()
	for i := range p.rows {
		p.axes[p.rows[i].axis].impulse += p.rows[i].impulse
	}
}

// review has the rows take hold that need to, and if it may, lets go those that are beyond their bounds.
// It reports whether any did.
//
// A motor at its bound may have flung its axis past a stop. It takes hold again alone, or the stop would pull against it.
func (p *problem) review(letGo bool) (changed bool) {
	caught := int32(none)
	for i := len(p.rows) - 1; i >= 0; i-- { // An axis's motor comes after its stops.
		r := &p.rows[i]
		mayChange := r.grip == holding && letGo || r.grip != holding && r.axis != caught
		if r.bounded() && mayChange && r.review(&p.axes[r.axis]) {
			changed = true
			p.factored = false
			if r.role == motor && r.grip == holding {
				caught = r.axis
			}
		}
	}
	return changed
}

// thinMotors makes each motor that is beyond its bounds a viscosity, as friction is, for the rest of the solve.
func (p *problem) thinMotors() (changed bool) {
	for i := range p.rows {
		r := &p.rows[i]
		limit := max(-r.low, r.high)
		if x := &p.axes[r.axis]; r.motive() && r.grip == holding && math.Abs(r.impulse) > limit*(1+leeway) {
			r.stiffness = viscosity(limit, math.Abs(x.rate-r.target), math.Abs(r.impulse), x.bulk)
			r.center = 0
			changed = true
			p.factored = false
		}
	}
	return changed
}

// idleStops keeps the rows that should only push or only pull from doing work the other way, and reports whether any did.
func (p *problem) idleStops() (changed bool) {
	for i := range p.rows {
		r := &p.rows[i]
		if backward := r.low == 0 && r.impulse < 0 || r.high == 0 && r.impulse > 0; backward && r.impulse*r.target > 0 {
			r.target = 0
			changed = true
		}
	}
	return changed
}
