package mechanism

import (
	"math"

	"github.com/clinker-physics/clinker/internal/body"
	"github.com/clinker-physics/clinker/internal/geom"
	"github.com/clinker-physics/clinker/internal/kernel"
	"github.com/clinker-physics/clinker/jobs"
)

// ajar is how far, in m or rad, a joint may be open at the end of a tick.
const ajar = 1.6 * body.Slop

// Mender shuts the joints that a tick has left open: those of a body that continuous collision has stopped,
// and those of a limp machine that has had a hard knock.
type Mender struct {
	set      *Set
	stopped  []bool  // by Index
	offers   []int32 // by machine, and then by offer: the next offer with a body that cannot yield
	workers  []mendWorker
	mendSome func(worker, start, end int)
}

type mendWorker struct {
	builder builder
	states  []kernel.State
	step    kernel.Step
	moves   []move
}

type move struct {
	body *body.Body
	from geom.Pose
}

// NewMender returns one for a team of the given size.
func NewMender(set *Set, workers int) *Mender {
	m := &Mender{set: set, workers: make([]mendWorker, workers)}
	m.mendSome = func(worker, start, end int) {
		for i := start; i < end; i++ {
			set.prefetch(&set.machines[min(i+1, end-1)])
			if machine := &set.machines[i]; machine.sparse && (machine.torn || !machine.direct && isAjar(set.jointsOf(machine))) {
				m.mend(&m.workers[worker], int32(i))
			}
		}
	}
	return m
}

// Run is given the bodies that have been stopped. It calls moved with each body that it moves, and where that was.
func (m *Mender) Run(team *jobs.Team, stopped []*body.Body, moved func(b *body.Body, from geom.Pose)) {
	s := m.set
	if len(s.members) == 0 {
		return
	}
	const grain = 16
	m.markTorn(stopped)
	m.listOffers()
	team.For(len(s.machines), grain, m.mendSome)
	for i := range m.workers {
		w := &m.workers[i]
		for _, move := range w.moves {
			moved(move.body, move.from)
		}
		w.moves = w.moves[:0]
	}
}

func (m *Mender) markTorn(stopped []*body.Body) {
	s := m.set
	m.stopped = sized(m.stopped, len(s.bodies))
	clear(m.stopped)
	for i := range s.machines {
		s.machines[i].torn = false
	}
	for _, b := range stopped {
		if machine := s.machine(b); machine != nil {
			m.stopped[b.Index] = true
			machine.torn = true
		}
	}
}

func isAjar(joints []*body.Joint) bool {
	for _, j := range joints {
		if j.B.Pose().Apply(j.AnchorB.Geom()).Sub(j.A.Pose().Apply(j.AnchorA.Geom())).LenSq() > ajar*ajar {
			return true
		}
	}
	return false
}

func (m *Mender) listOffers() {
	s := m.set
	m.offers = sized(m.offers, len(s.machines)+len(s.offered))
	for i := range s.machines {
		m.offers[i] = none
	}
	for i := range s.offered {
		if o := &s.offered[i]; min(o.Ends.A, o.Ends.B) < 0 {
			first := &m.offers[s.machineOf[max(o.Ends.A, o.Ends.B)]]
			m.offers[len(s.machines)+i] = *first
			*first = int32(i)
		}
	}
}

func (m *Mender) mend(w *mendWorker, machine int32) {
	set := m.set
	w.builder.reuse(len(set.bodies))
	s := w.builder.open(treeFirmness)
	for _, j := range set.jointsOf(&set.machines[machine]) {
		w.builder.addJoint(s, j, set.machines[machine].hasLoop())
	}
	for i := m.offers[machine]; i != none; i = m.offers[len(set.machines)+int(i)] {
		w.builder.addContact(s, set.offered[i].Contact)
	}
	w.builder.lay(s)
	w.builder.release(s)

	w.states = sized(w.states, len(s.bodies))
	s.nodes = sized(s.nodes, len(s.bodies)+1)
	for i, b := range s.bodies {
		w.states[i].Start(b.Linear, b.Angular)
		s.nodes[i].begin(b, &w.states[i], true)
	}
	w.step.Substep = 1 // No row that needs it takes part.
	s.begin(&w.step, 1)
	for i, b := range s.bodies {
		if m.stopped[b.Index] {
			s.nodes[i].ballast = contactFirmness * s.bulk().mass
		}
	}
	s.planAsBefore()
	s.shut(ajar / 2)
	for i, b := range s.bodies {
		w.place(b, &s.nodes[i].pose)
	}
	for i := range s.couplings {
		c := &s.couplings[i]
		c.source.Positions.X = float32(s.axes[c.axis].position)
	}
}

// planAsBefore means each joint to be shut, or if it was wide open before the tick, no more open than it was then.
// Those are being drawn together at their own speed.
func (s *system) planAsBefore() {
	for i, b := range s.bodies {
		before := b.PreviousPose()
		s.nodes[i].shift = before.Apply(b.Center.Geom()).Sub(b.WorldCenter())
		s.nodes[i].turn = before.Rotation.Mul(b.Rotation.Geom().Inverse())
	}
	s.measure(0)
	for i := range s.axes {
		s.axes[i].planned = s.axes[i].position
	}
	for i := range s.joints {
		s.joints[i].planned = s.joints[i].gap
	}

	for i := range s.dynamic {
		s.nodes[i].pose = pose{turn: geom.Identity}
	}
	s.measure(0)
	for i := range s.axes {
		x := &s.axes[i]
		before, now := x.beyond(x.planned), x.beyond(x.position)
		x.planned = x.position - now
		if math.Abs(before) > 2*ajar && math.Abs(now) < math.Abs(before) {
			x.planned += now
		} else if math.Abs(before) > 2*ajar {
			x.planned += before
		}
	}
	for i := range s.joints {
		switch j := &s.joints[i]; {
		case j.planned.Len() < 2*ajar:
			j.planned = geom.Vec3{}
		case j.gap.LenSq() < j.planned.LenSq():
			j.planned = j.gap
		}
	}
}

// beyond returns how far a position is from the nearest that the axis allows.
func (x *axis) beyond(position float64) float64 {
	if x.freedom == nil {
		return position
	}
	return position - geom.Clamp(position, float64(x.freedom.Low), float64(x.freedom.High))
}

// place moves a body, and turns its spin with it so that its energy stays the same.
func (w *mendWorker) place(b *body.Body, by *pose) {
	finite := by.shift.Within(body.MaxSize) && by.turn.Vec().Within(1)
	if *by == (pose{turn: geom.Identity}) || !finite {
		return
	}
	w.moves = append(w.moves, move{b, b.Pose()})
	rotation := by.turn.Mul(b.Rotation.Geom()).Unit()
	center := b.WorldCenter().Add(by.shift)
	b.Place(center.Sub(rotation.Rotate(b.Center.Geom())), kernel.ToQuat(rotation))
	b.SetVelocity(b.Linear.Geom(), by.turn.Rotate(b.Angular.Geom()))
}
