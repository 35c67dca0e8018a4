package mechanism

import (
	"math"

	"github.com/clinker-physics/clinker/internal/body"
	"github.com/clinker-physics/clinker/internal/geom"
	"github.com/clinker-physics/clinker/internal/kernel"
	"github.com/clinker-physics/clinker/internal/solver"
)

// system is some bodies, with the joints and contacts that are solved together. It is a [solver.IslandPass].
type system struct {
	problem
	bodies    []*body.Body // by node
	joints    []joint
	couplings []coupling
	contacts  []contact
	braced    []*link // all but those of the contacts
	firmness  float64 // as a multiple of its bulk
	dense     bool    // It could not be laid out.
	thrust    float64 // kg: the weight that its motors can push with

	step *kernel.Step
	h    float64
	// cuts is how many substeps make one of level 0, for which impulses are stored.
	cuts       float64
	ledger     ledger
	reboundAll func() bool
}

func newSystem() *system {
	s := &system{}
	s.reboundAll = s.rebound
	return s
}

// shared reports whether other joints act on its bodies. If not, it sees to their precession.
func (s *system) shared() bool { return s.firmness == sharedFirmness }

// nodeOf returns the node of one end of a link, which for a dynamic body it has already. All that are at rest share one.
func (s *system) nodeOf(b *body.Body, had int32) int32 {
	switch {
	case moves(b):
		return had
	case b.Kind == body.Kinematic && b.Awake:
		s.nodes = append(s.nodes, node{pose: pose{turn: geom.Identity}, velocity: twist{b.Linear.Geom(), b.Angular.Geom()}})
		return int32(len(s.nodes) - 1)
	}
	return s.dynamic
}

func (s *system) attach(l *link, a, b *body.Body) { l.a, l.b = s.nodeOf(a, l.a), s.nodeOf(b, l.b) }

// Prepare measures the constraints and applies the warm start.
func (s *system) Prepare(states []kernel.State, step *kernel.Step, cuts int) {
	s.nodes = sized(s.nodes, len(s.bodies)+1)
	for i, b := range s.bodies {
		s.nodes[i].begin(b, &states[b.Index], !s.shared())
	}
	s.begin(step, cuts)
	s.rate()
	for i := range s.contacts {
		s.contacts[i].noteApproach(&s.problem)
	}
	s.warmStart()
	s.brace(true)
	s.weighServos()
}

// begin finds the axes and rows, once the dynamic nodes have begun.
func (s *system) begin(step *kernel.Step, cuts int) {
	s.step = step
	s.h, s.cuts = float64(step.Substep), float64(cuts)
	s.dynamic = int32(len(s.bodies))
	s.nodes[s.dynamic] = node{pose: pose{turn: geom.Identity}}
	s.axes, s.rows = s.axes[:0], s.rows[:0]
	s.links, s.mixes = s.links[:0], s.mixes[:0]

	s.thrust = 0
	for i := range s.joints {
		j := &s.joints[i]
		s.thrust = max(s.thrust, thrustOf(j.source))
		s.attach(&j.link, j.source.A, j.source.B)
		j.gauge.begin(j.source)
		s.nodes[j.a].leverSq = max(s.nodes[j.a].leverSq, j.gauge.armA.LenSq())
		s.nodes[j.b].leverSq = max(s.nodes[j.b].leverSq, j.gauge.armB.LenSq())
	}
	bulk := s.bulk()
	s.beginJoints(bulk)
	s.beginContacts(bulk)

	s.change = sized(s.change, len(s.nodes))
	s.factored = false
}

func (s *system) beginJoints(all bulk) {
	for i := range s.joints {
		j := &s.joints[i]
		j.link.armA, j.link.armB = j.gauge.armA, j.gauge.armB
		j.begin(&s.problem, all.firmness(&s.problem, &j.link, s.firmness), s.h, s.cuts)
		s.links = append(s.links, &j.link)
	}
	for i := range s.couplings {
		c := &s.couplings[i]
		s.thrust = max(s.thrust, thrustOf(c.source))
		var firms [2]firmness
		for k, source := range c.source.Extras.Coupled {
			part := &c.parts[k]
			s.attach(&part.link, source.A, source.B)
			part.begin(source)
			part.position = 0
			part.link.armA, part.link.armB = part.gauge.armA, part.gauge.armB
			firms[k] = all.firmness(&s.problem, &part.link, s.firmness)
		}
		c.begin(&s.problem, firms, s.h, s.cuts)
		s.mixes = append(s.mixes, &c.mix)
		s.links = append(s.links, &c.parts[0].link, &c.parts[1].link)
	}
	s.braced = s.links
}

func (s *system) beginContacts(all bulk) {
	times := min(contactFirmness*max(s.thrust/all.mass, 1), loopFirmness)
	for i := range s.contacts {
		c := &s.contacts[i]
		s.attach(&c.link, c.A, c.B)
		var points [kernel.MaxPoints]coordinate
		normal := c.place(&points)
		c.begin(&s.problem, normal, &points, all.firmness(&s.problem, &c.link, times), s.cuts)
		s.links = append(s.links, &c.link)
	}
}

// warmStart lets the wide kernels and the medium see the bodies as they will be held. The system itself needs none.
func (s *system) warmStart() {
	clear(s.change)
	s.sum()
	for i := range s.joints {
		j := &s.joints[i]
		j.apply(s.change, j.impulse, j.couple)
	}
	for i := range s.contacts {
		c := &s.contacts[i]
		impulse, couple := wrench(s.axesOf(&c.link))
		c.apply(s.change, impulse, couple)
	}
	for i := range s.couplings {
		c := &s.couplings[i]
		s.axes[c.axis].impulse = c.lastImpulse(s.cuts)
		c.total(&s.problem)
	}
	s.applyMixes()
	for i := range s.dynamic {
		s.nodes[i].push(&s.change[i])
	}
}

// Solve finds the velocities with which the bodies move through a substep.
func (s *system) Solve() {
	dynamic := s.nodes[:s.dynamic]
	for i := range dynamic {
		dynamic[i].beginSubstep()
	}
	s.carry()
	s.aim(stage{h: s.h})
	s.followPaths()
	for i := range dynamic {
		dynamic[i].write()
	}
}

// Relax takes out of the velocities what the constraints do not allow where the bodies now are.
func (s *system) Relax() {
	dynamic := s.nodes[:s.dynamic]
	s.ledger.credit(dynamic)
	for i := range dynamic {
		dynamic[i].moved()
	}
	for i := int(s.dynamic) + 1; i < len(s.nodes); i++ {
		s.nodes[i].pose = s.nodes[i].ahead(s.h)
	}
	for i := range s.contacts {
		s.contacts[i].advance(&s.problem, s.h)
	}
	s.measure(s.h)
	s.reel(s.h)
	s.carry()
	s.brace(true)
	if s.ledger.open {
		s.shut(wide)
	}

	s.rate()
	s.aim(stage{h: s.h, relaxing: true})
	s.settle()
	if s.ledger.balance(&s.problem) {
		s.rate()
	}
	for i := range dynamic {
		dynamic[i].write()
	}
	s.count()
}

func (s *system) measure(time float64) {
	for i := range s.joints {
		s.joints[i].measure(&s.problem, time)
	}
	for i := range s.couplings {
		s.couplings[i].measure(&s.problem, time)
	}
	s.factored = false
}

func (s *system) aim(at stage) {
	for i := range s.rows {
		r := &s.rows[i]
		x := &s.axes[r.axis]
		if firm := x.stop / motorSoftness; r.motive() && r.stiffness != firm {
			r.stiffness = firm
			s.factored = false
		}
		r.aim(x, at)
	}
	for _, l := range s.braced {
		l.aimSideways()
	}
	for i := range s.joints {
		s.joints[i].aim(&s.problem, at)
	}
	for i := range s.contacts {
		s.contacts[i].aim(&s.problem, at, float64(s.step.PushOut))
	}
	s.thicken()
}

func (s *system) easeWedges() (eased bool) {
	for i := range s.contacts {
		eased = s.contacts[i].ease(&s.problem, float64(s.step.PushOut)) || eased
	}
	return eased
}

// settle solves for the present targets, and sums each joint's rows.
func (s *system) settle() {
	s.solve(s.reboundAll)
	s.sum()
	for i := range s.joints {
		s.joints[i].total(&s.problem)
	}
	for i := range s.couplings {
		s.couplings[i].total(&s.problem)
	}
}

// count adds a substep's impulses to those of the tick.
func (s *system) count() {
	for i := range s.joints {
		j := &s.joints[i]
		j.totalImpulse += j.impulse.Len()
		j.totalCouple += j.couple.Len()
	}
	for i := range s.couplings {
		c := &s.couplings[i]
		c.totalImpulse += math.Abs(s.axes[c.axis].impulse)
	}
	for i := range s.contacts {
		impulse, _ := s.contacts[i].load(&s.problem)
		s.contacts[i].total += impulse
	}
}

// Store keeps the impulses for the next tick, and lists the contacts that stopped an approach faster than hitSpeed.
func (s *system) Store(hits []solver.Hit, hitSpeed float32) []solver.Hit {
	for i := range s.joints {
		s.joints[i].store(&s.problem, s.cuts)
	}
	for i := range s.couplings {
		s.couplings[i].store(&s.problem, s.cuts)
	}
	for i := range s.contacts {
		c := &s.contacts[i]
		c.store(&s.problem, s.cuts)
		if c.fastest > float64(hitSpeed) && c.total > 0 {
			hits = append(hits, solver.Hit{Constraint: c.Constraint, Approach: c.approach})
		}
	}
	return hits
}

// sized returns a slice of length n with undefined contents, in the memory of s if it has room.
func sized[T any](s []T, n int) []T {
	if n > cap(s) {
		return make([]T, n, n+n/2)
	}
	return s[:n]
}
