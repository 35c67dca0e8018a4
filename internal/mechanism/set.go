package mechanism

import (
	"slices"

	"github.com/clinker-physics/clinker/internal/body"
	"github.com/clinker-physics/clinker/internal/geom"
	"github.com/clinker-physics/clinker/internal/kernel"
	"github.com/clinker-physics/clinker/internal/solver"
)

// Set decides which of the awake joints and contacts are solved directly, and makes the passes that do so.
// What it decides follows from their present state alone.
type Set struct {
	Down geom.Vec3 // the direction of gravity, which the owner sets

	bodies    []*body.Body  // the dynamic ones, by Index
	joints    []*body.Joint // by their number as constraints
	machines  []machine
	machineOf []int32       // by Index
	members   []*body.Body  // the bodies of the machines that are sparse, by machine
	sorted    []*body.Joint // by machine
	numbers   []int32       // of those, as constraints
	shared    []int32       // the numbers of the joints that the wide kernels cannot solve, in machines that are theirs
	offered   []offer

	joined, groups groups // by joints, and by hard contacts too
	builder        builder

	weighMachines, weighOffers func(worker, start, end int)
}

// Contact is a manifold, and its number as a constraint.
type Contact struct {
	A, B       *body.Body
	Ends       solver.Ends
	Manifold   *kernel.Manifold
	Constraint int32
}

type offer struct {
	Contact
	loads   [2]float64 // kg that it puts on the machines of A and of B
	kicks   [2]bool    // Its last impulse is too great for that body.
	hard    bool
	refused bool // It would make its system too dense.
}

const none = -1

// Connect finds the machines among some bodies. The set keeps both lists.
func (s *Set) Connect(bodies []*body.Body, joints []*body.Joint) {
	s.bodies, s.joints = bodies, joints
	s.machines, s.members = s.machines[:0], s.members[:0]
	s.shared = s.shared[:0]
	s.offered = s.offered[:0]
	if len(joints) == 0 {
		return
	}
	s.findMachines()
	s.sortJoints()

	// A tree is sparse. Any other is laid out to see.
	for i := range s.machines {
		m := &s.machines[i]
		m.sparse = !m.hasLoop()
		m.direct = !m.sparse
	}
	s.assemble()
	for _, system := range s.builder.systems() {
		s.machine(system.bodies[0]).sparse = s.builder.lay(system)
	}
	for i, j := range s.joints {
		if j.Extras != nil && !s.machineAt(j).sparse {
			s.shared = append(s.shared, int32(i))
		}
	}
	s.sortMembers()
}

// sortMembers lists the bodies of the sparse machines by machine.
func (s *Set) sortMembers() {
	var end int32
	for i := range s.machines {
		if m := &s.machines[i]; m.sparse {
			end += m.bodies
			m.firstBody = end
		}
	}
	s.members = sized(s.members, int(end))
	for i, b := range slices.Backward(s.bodies) {
		if m := s.machineByIndex(int32(i)); m != nil && m.sparse {
			m.firstBody--
			s.members[m.firstBody] = b
		}
	}
}

func (s *Set) bodiesOf(m *machine) []*body.Body { return s.members[m.firstBody:][:m.bodies] }

// sortJoints lists the joints by machine.
func (s *Set) sortJoints() {
	var end int32
	for i := range s.machines {
		m := &s.machines[i]
		end += m.joints
		m.first = end
	}
	s.sorted = sized(s.sorted, len(s.joints))
	s.numbers = sized(s.numbers, len(s.joints))
	for i, j := range slices.Backward(s.joints) {
		m := s.machineAt(j)
		m.first--
		s.sorted[m.first], s.numbers[m.first] = j, int32(i)
	}
}

func (s *Set) jointsOf(m *machine) []*body.Joint { return s.sorted[m.first:][:m.joints] }

func (s *Set) findMachines() {
	s.joined.reset(len(s.bodies))
	s.machineOf = slices.Grow(s.machineOf[:0], len(s.bodies))[:len(s.bodies)]
	for i := range s.machineOf {
		s.machineOf[i] = none
	}
	for _, j := range s.joints {
		s.joined.joinEnds(j)
	}
	for _, j := range s.joints {
		first := s.joined.find(movingEnd(j.A, j.B))
		if s.machineOf[first] == none {
			s.machineOf[first] = int32(len(s.machines))
			s.machines = append(s.machines, machine{group: first, loose: true})
		}
		m := &s.machines[s.machineOf[first]]
		m.joints++
		m.loose = m.loose && j.Loose()
		m.grounded = m.grounded || !moves(j.A) || !moves(j.B)
	}
	for i, b := range s.bodies {
		s.machineOf[i] = s.machineOf[s.joined.find(int32(i))]
		if m := s.machine(b); m != nil {
			m.bodies++
			m.locked = m.locked || b.Locks != 0
		}
	}
}

// machine returns the one that a body is in, or nil.
func (s *Set) machine(b *body.Body) *machine {
	if !moves(b) {
		return nil
	}
	return s.machineByIndex(b.Index)
}

// machineByIndex takes one of a constraint's ends.
func (s *Set) machineByIndex(index int32) *machine {
	if index < 0 || s.machineOf[index] == none {
		return nil
	}
	return &s.machines[s.machineOf[index]]
}

func (s *Set) machineAt(j *body.Joint) *machine { return &s.machines[s.machineOf[movingEnd(j.A, j.B)]] }

// ClearContacts forgets those that have been offered.
func (s *Set) ClearContacts() { s.offered = s.offered[:0] }

// Concerns reports whether a contact with these ends should be offered.
func (s *Set) Concerns(ends solver.Ends) bool {
	if len(s.members) == 0 {
		return false
	}
	concerns := false
	for _, end := range [...]int32{ends.A, ends.B} {
		if end >= 0 && s.machineOf[end] != none {
			if !s.machines[s.machineOf[end]].sparse {
				return false
			}
			concerns = true
		}
	}
	return concerns
}

// Offer lists a contact that a machine may need to solve with its joints.
func (s *Set) Offer(c Contact) { s.offered = append(s.offered, offer{Contact: c}) }

// Build makes the passes for what has been chosen, and tells constraints which are no longer the solver's own.
func (s *Set) Build(constraints *solver.Constraints) {
	s.builder.reset(len(s.bodies))
	if len(s.joints) == 0 {
		return
	}
	for i := range s.offered {
		s.offered[i].refused = false
	}
	s.assemble()
	if !s.layAll() {
		s.assemble()
		s.layAll()
	}
	for i := range s.machines {
		m := &s.machines[i]
		for _, number := range s.numbers[m.first:][:m.joints] {
			constraints.Delegate(number, m.direct)
		}
	}
	for _, number := range s.shared {
		s.builder.addShared(s.joints[number], s.machineAt(s.joints[number]).group)
		constraints.Delegate(number, true)
	}
	for i := range s.offered {
		o := &s.offered[i]
		constraints.Delegate(o.Constraint, o.taken())
	}
}

func (o *offer) taken() bool { return o.hard && !o.refused }

// assemble sorts the joints of the direct machines, and the contacts that they take, into systems.
func (s *Set) assemble() {
	s.groups = append(s.groups[:0], s.joined...)
	for i := range s.offered {
		if o := &s.offered[i]; o.taken() && moves(o.A) && moves(o.B) {
			s.groups.join(o.A.Index, o.B.Index)
		}
	}
	s.builder.reset(len(s.bodies))
	for i := range s.machines {
		m := &s.machines[i]
		if !m.direct {
			continue
		}
		for _, j := range s.jointsOf(m) {
			s.builder.addJoint(s.builder.systemOf(s.groups.find(m.group)), j, m.hasLoop())
		}
	}
	for i := range s.offered {
		if o := &s.offered[i]; o.taken() {
			s.builder.addContact(s.builder.systemOf(s.groups.find(movingEnd(o.A, o.B))), o.Contact)
		}
	}
}

// layAll reports whether every system is sparse enough. One that is not is refused its contacts between dynamic bodies.
func (s *Set) layAll() bool {
	all := true
	for _, system := range s.builder.systems() {
		system.dense = !s.builder.lay(system)
		all = all && !system.dense
	}
	for i := 0; !all && i < len(s.offered); i++ {
		o := &s.offered[i]
		o.refused = o.hard && moves(o.A) && moves(o.B) && s.builder.systemOf(s.groups.find(o.A.Index)).dense
	}
	return all
}

// Passes yields each pass, with the Index of one of its bodies.
func (s *Set) Passes(yield func(body int32, pass solver.IslandPass) bool) {
	for _, system := range s.builder.systems() {
		if !system.shared() && !yield(system.bodies[0].Index, system) {
			return
		}
	}
	for _, r := range s.builder.relays[:s.builder.usedRelays] {
		if !yield(r.systems[0].bodies[0].Index, r) {
			return
		}
	}
}

// Members yields the Index of one body of each machine that may have a pass, or whose contacts must be offered.
func (s *Set) Members(yield func(index int32) bool) {
	for i := range s.machines {
		if m := &s.machines[i]; m.sparse && !yield(m.group) {
			return
		}
	}
	for _, number := range s.shared {
		if !yield(s.machineAt(s.joints[number]).group) {
			return
		}
	}
}
