package mechanism

import (
	"math"

	"github.com/clinker-physics/clinker/internal/body"
	"github.com/clinker-physics/clinker/internal/geom"
	"github.com/clinker-physics/clinker/internal/kernel"
)

// freedoms is the most that a joint has.
const freedoms = 6

// joint is a joint within a tick.
type joint struct {
	link
	gauge
	source *body.Joint

	gap       geom.Vec3
	planned   geom.Vec3 // the gap that a pin should have after the move
	curve     geom.Vec3
	positions [freedoms]float64
	pinned    bool

	totalImpulse, totalCouple float64
}

// freedom returns what governs a slot, or nil.
func (j *joint) freedom(slot int) *kernel.Freedom {
	switch {
	case slot < moreSlot:
		return &j.source.Freedoms[slot]
	case j.form == sixForm && slot < freedoms:
		return &j.extras.Turns[slot-moreSlot]
	}
	return nil
}

// begin adds the joint's axes and rows. Its stored impulses are cuts times those of a substep.
func (j *joint) begin(p *problem, firm firmness, h, cuts float64) {
	source := j.source
	j.pin, j.pinned = pin{}, forms[j.form].pinned
	if j.pinned {
		j.pin.stiffness = firm.linear.lock
	}
	j.totalImpulse, j.totalCouple = 0, 0
	j.impulse = source.Impulse.Geom().Scale(1 / cuts)
	j.couple = source.Couple.Geom().Scale(1 / cuts)
	j.positions = vectorOf(source.Positions.Geom(), source.MorePositions.Geom())

	j.axes.first, j.rows.first = int32(len(p.axes)), int32(len(p.rows))
	for slot := 0; j.form != pinForm && slot < slots; slot++ {
		j.addSlot(p, slot, firm, h, cuts)
	}
	j.axes.end, j.rows.end = int32(len(p.axes)), int32(len(p.rows))
	j.measure(p, 0)
	p.wind(j.rows, source.Length)
}

func (j *joint) addSlot(p *problem, slot int, firm firmness, h, cuts float64) {
	x := axis{slot: uint8(slot), turning: forms[j.form].angles>>slot&1 != 0, scale: firm.linear}
	if x.turning {
		x.scale = firm.angular
	}
	// A cone with no opening has no side to be stopped at.
	shut := j.form == ballForm && j.source.Freedoms[swingSlot].High < 1e-4 && (slot == slideSlot || slot == swingSlot)
	switch f := j.freedom(slot); {
	case shut || forms[j.form].locks>>slot&1 != 0:
		p.addLock(p.addAxis(x))
	case f != nil && governs(f):
		var last kernel.FreedomImpulses
		if slot < moreSlot {
			last = j.source.FreedomImpulses[slot].Scaled(float32(1 / cuts))
		}
		x.freedom = f
		p.addFreedom(p.addAxis(x), last, motorOf(j.source), h)
	case j.driven() && slot >= moreSlot && slot < freedoms:
		p.addRow(p.addAxis(x), friction, x.stop/motorSoftness, -unbounded, unbounded, 0)
	}
}

// measure follows the bodies, which have moved for a time since the last call.
func (j *joint) measure(p *problem, time float64) {
	r, a, b := &p.reading, &p.nodes[j.a], &p.nodes[j.b]
	j.read(&a.pose, &b.pose, r)
	j.link.armA, j.link.armB = r.armA, r.armB
	j.gap = r.gap
	j.length = j.ropeLength(r)
	for slot := 0; slot < freedoms && forms[j.form].free>>slot != 0; slot++ {
		if forms[j.form].free>>slot&1 == 0 {
			continue
		}
		c := &r.coordinates[slot]
		if forms[j.form].wraps>>slot&1 != 0 {
			turned := float64(c.angular.Dot(b.velocity.angular.Sub(a.velocity.angular)) * time)
			c.position = j.unwrap(j.freedom(slot), c.position, j.positions[slot]+turned)
		}
		j.positions[slot] = c.position
	}
	for i := j.axes.first; i < j.axes.end; i++ {
		x := &p.axes[i]
		x.coordinate = r.coordinates[x.slot]
		if j.form == ballForm && x.slot >= moreSlot {
			j.positions[x.slot] = x.position
		}
	}
}

// unwrap chooses among the angles that are whole turns apart.
func (j *joint) unwrap(f *kernel.Freedom, angle, expected float64) float64 {
	const overshoot = 0.1 // A stop at half a turn must not be taken for the one opposite.
	nearest := around(angle, expected)
	stopped := f.High < kernel.Unlimited && nearest > float64(f.Low)-overshoot && nearest < float64(f.High)+overshoot
	if stopped || j.extras != nil && j.extras.CountsTurns {
		return nearest
	}
	return around(angle, float64(f.Middle))
}

// aim sets the targets that need the joint as a whole.
func (j *joint) aim(p *problem, at stage) {
	if j.pinned {
		j.aimPin(at)
	}
	if j.driven() {
		j.aimDrive(p, at.h)
	}
}

func (j *joint) aimPin(at stage) {
	j.pin.target, j.pin.applied = geom.Vec3{}, geom.Vec3{}
	if at.relaxing {
		j.pin.applied = j.pin.impulse
		return
	}
	apart := j.gap.Len()
	slack := float64(play * math.Sqrt(j.link.armA.LenSq()+j.link.armB.LenSq()))
	if apart > slack {
		j.pin.target = j.gap.Scale(-closing(apart-slack, kernel.ClosingSpeed, at.h) / apart)
	}
	j.planned = j.gap.AddScaled(j.pin.target, at.h)
	j.curve = geom.Vec3{}
}

// total sums the rows, which [problem.sum] has left in the axes.
func (j *joint) total(p *problem) {
	j.impulse, j.couple = wrench(p.axesOf(&j.link))
	if j.pinned {
		j.impulse = j.impulse.Add(j.pin.impulse)
	}
}

func (j *joint) store(p *problem, cuts float64) {
	result := kernel.JointResult{
		Impulse: kernel.ToVec(j.impulse.Scale(cuts)), TotalImpulse: float32(j.totalImpulse),
		Couple: kernel.ToVec(j.couple.Scale(cuts)), TotalCouple: float32(j.totalCouple),
		Positions:     kernel.ToVec(geom.V([3]float64(j.positions[:]))),
		MorePositions: kernel.ToVec(geom.V([3]float64(j.positions[moreSlot:]))),
	}
	for i := j.axes.first; i < j.axes.end; i++ {
		if slot := p.axes[i].slot; slot < moreSlot {
			result.FreedomImpulses[slot] = impulsesOf(p.rowsOf(&j.link), i, cuts)
		}
	}
	if j.form != pinForm && j.form != wheelForm { // The wide kernels may have it next.
		frame := p.nodes[j.a].turn.Mul(j.frameA)
		result.LockImpulse = kernel.ToVec(frame.Unrotate(result.Impulse.Geom()).Mul(j.source.LinearLocks.Geom()))
		result.LockCouple = kernel.ToVec(frame.Unrotate(result.Couple.Geom()).Mul(j.source.AngularLocks.Geom()))
	}
	result.Length = p.paidOut(j.rows)
	j.source.JointResult = result
}
