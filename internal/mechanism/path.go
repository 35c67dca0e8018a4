package mechanism

import (
	"math"
)

// The rows are linear, and anchors move along curves. For a slow machine the error is slight, and the next
// substep mends it. This file is what a fast or a taut one needs besides.

const (
	// slight is an error of one substep, in m or rad, that is left to the next.
	slight    = 1e-4
	mostBends = 4
)

// followPaths solves for velocities that leave the joints shut at the end of the substep.
func (s *system) followPaths() {
	s.ledger.open = false
	fast := s.hasFastSpin()
	if !fast {
		s.precess()
	}
	s.settle()
	if s.easeWedges() {
		s.settle()
	}
	for range mostBends {
		if !s.brace(false) {
			break
		}
		s.settle()
	}
	s.plan()
	if !fast && !s.hasBend() {
		return
	}
	s.ledger.begin(s)
	if fast {
		s.precess()
	}
	last := math.Inf(1)
	for i := range mostBends {
		if i > 0 || fast {
			s.settle()
		}
		worst := s.bend(1)
		if worst > last || s.ledger.overdrawn(&s.problem) { // There is no such velocity, so the bodies must be moved instead.
			s.bend(0)
			break
		}
		if worst < slight {
			return
		}
		last = worst
	}
	s.settle()
}

func (s *system) hasFastSpin() bool {
	for i := range s.dynamic {
		if n := &s.nodes[i]; n.precesses && n.velocity.angular.LenSq()*s.h*s.h > slowTurn*slowTurn {
			return true
		}
	}
	return false
}

func (s *system) precess() {
	for i := range s.dynamic {
		s.nodes[i].precess(s.h)
	}
}

// plan notes where each row means its axis to be after the move.
func (s *system) plan() {
	for i := range s.axes {
		x := &s.axes[i]
		x.curve = 0
		x.planned = x.position + float64(x.rate*s.h)
	}
}

func (s *system) hasBend() bool {
	for i := range s.joints {
		if s.joints[i].bends(&s.problem, s.h) {
			return true
		}
	}
	return false
}

// bends reports whether the joint's path may leave its tangent by more than is slight.
func (j *joint) bends(p *problem, h float64) bool {
	const leastArmSq = 0.1 * 0.1 // which stands for the joint's axes
	a, b := &p.nodes[j.a], &p.nodes[j.b]
	spinA, spinB := a.velocity.angular.LenSq(), b.velocity.angular.LenSq()
	// These are the squares of accelerations: centripetal, and then Coriolis's.
	worst := max(spinA*spinA*max(j.link.armA.LenSq(), leastArmSq), spinB*spinB*max(j.link.armB.LenSq(), leastArmSq))
	if speedSq := j.pin.rate.LenSq(); j.form == distanceForm {
		worst = max(worst, speedSq*speedSq/(j.gap.LenSq()+slight*slight))
	} else if !j.pinned {
		worst = max(worst, 4*spinA*speedSq)
	}
	least := 2 * slight / (h * h)
	return worst > least*least
}

// bend has the rows allow for a share of the curve that the present velocities would give. It returns the greatest change
// that this makes to where any ends.
func (s *system) bend(share float64) (worst float64) {
	for i := range s.nodes {
		s.nodes[i].next = s.nodes[i].ahead(s.h)
	}
	for i := range s.joints {
		worst = max(worst, s.joints[i].bend(&s.problem, s.h, share))
	}
	for i := range s.couplings {
		worst = max(worst, s.couplings[i].bend(&s.problem, s.h, share))
	}
	return worst * s.h
}

func (j *joint) bend(p *problem, h, share float64) (worst float64) {
	next := &p.reading
	j.read(&p.nodes[j.a].next, &p.nodes[j.b].next, next)
	if j.pinned {
		curve := next.gap.Sub(j.gap).Scale(1 / h).Sub(j.pin.rate).Scale(share)
		change := curve.Sub(j.curve)
		j.curve = curve
		j.pin.target = j.pin.target.Sub(change)
		worst = change.Len()
	}
	for i := j.axes.first; i < j.axes.end; i++ {
		if x := &p.axes[i]; j.isPlace(x) {
			worst = max(worst, p.bendAxis(i, j.rows, x.curveTo(next.coordinates[x.slot].position, h)*share))
		}
	}
	return worst
}

func (c *coupling) bend(p *problem, h, share float64) (worst float64) {
	var curve float64
	for i, weight := range c.source.Extras.Weights {
		part, next := &c.parts[i], &p.reading
		a, b := &p.nodes[part.a], &p.nodes[part.b]
		part.read(&a.next, &b.next, next)
		x := axis{coordinate: part.coordinate, rate: part.along(part.relative(&a.velocity, &b.velocity)), turning: part.turning()}
		curve += float64(weight * x.curveTo(next.coordinates[part.slot()].position, h))
	}
	return p.bendAxis(c.axis, c.rows, curve*share)
}

// curveTo returns what the axis would need besides its rate to reach a position in a substep.
func (x *axis) curveTo(end, h float64) float64 {
	straight := x.position + float64(x.rate*h)
	if x.turning {
		end = around(end, straight)
	}
	return (end - straight) / h
}

// bendAxis returns the change in an axis's curve, if any of some rows feels it.
func (p *problem) bendAxis(index int32, rows span, curve float64) (felt float64) {
	x := &p.axes[index]
	change := float64(curve) - x.curve
	x.curve = curve
	for i := rows.first; i < rows.end; i++ {
		if r := &p.rows[i]; r.axis == index && r.rigid() {
			r.target -= change
			if trial := r.trial(x.rate); r.grip == holding || r.low < trial && trial < r.high {
				felt = math.Abs(change)
			}
		}
	}
	return felt
}

// isPlace reports whether an axis's position changes smoothly with its rate. A ball's swing does not near the middle of its cone.
func (j *joint) isPlace(x *axis) bool {
	const narrow = 0.01 // rad
	return j.form != ballForm || x.slot == twistSlot || x.slot == swingSlot && x.position > narrow
}

// rigid reports whether a row keeps a position.
func (r *row) rigid() bool { return r.role <= highStop || r.role == winch }
