package mechanism

import (
	"slices"

	"github.com/clinker-physics/clinker/internal/body"
	"github.com/clinker-physics/clinker/internal/kernel"
	"github.com/clinker-physics/clinker/internal/solver"
	"github.com/clinker-physics/clinker/internal/sparse"
)

// builder fills systems, and keeps their memory from one plan to the next.
type builder struct {
	pool       []*system
	used       int
	relays     []*relay
	usedRelays int

	// By Index. The first body of a group has the number of the group's system or relay.
	passOf, nodeOf []int32

	orderer sparse.Orderer
	edges   []sparse.Edge
}

func (b *builder) reset(bodies int) {
	if b.used > 0 || len(b.passOf) != bodies {
		b.passOf = slices.Grow(b.passOf[:0], bodies)[:bodies]
		b.nodeOf = slices.Grow(b.nodeOf[:0], bodies)[:bodies]
		for i := range bodies {
			b.passOf[i], b.nodeOf[i] = none, none
		}
	}
	b.used, b.usedRelays = 0, 0
}

func (b *builder) systems() []*system { return b.pool[:b.used] }

func (b *builder) open(firmness float64) *system {
	if b.used == len(b.pool) {
		b.pool = append(b.pool, newSystem())
	}
	s := b.pool[b.used]
	b.used++
	s.bodies, s.joints = s.bodies[:0], s.joints[:0]
	s.couplings, s.contacts = s.couplings[:0], s.contacts[:0]
	s.firmness = firmness
	return s
}

func (b *builder) systemOf(group int32) *system {
	if b.passOf[group] == none {
		b.passOf[group] = int32(b.used)
		b.open(treeFirmness)
	}
	return b.pool[b.passOf[group]]
}

// join gives a link the nodes of those of its bodies that move. The others get theirs in each tick.
func (b *builder) join(s *system, l *link, first, second *body.Body) {
	node := func(end *body.Body) int32 {
		if !moves(end) {
			return none
		}
		if b.nodeOf[end.Index] == none {
			b.nodeOf[end.Index] = int32(len(s.bodies))
			s.bodies = append(s.bodies, end)
		}
		return b.nodeOf[end.Index]
	}
	l.a = node(first)
	l.b = node(second)
}

func (b *builder) addJoint(s *system, j *body.Joint, loop bool) {
	if loop {
		s.firmness = loopFirmness
	}
	if !j.Couples() {
		added := grow(&s.joints)
		added.source = j
		b.join(s, &added.link, j.A, j.B)
		return
	}
	added := grow(&s.couplings)
	added.source = j
	for i, part := range j.Extras.Coupled {
		b.join(s, &added.parts[i].link, part.A, part.B)
	}
}

func (b *builder) addContact(s *system, c Contact) {
	added := grow(&s.contacts)
	added.Contact = c
	b.join(s, &added.link, c.A, c.B)
}

// grow adds an element with undefined contents. Those of a system are large, and each tick fills them in.
func grow[T any](list *[]T) *T {
	*list = slices.Grow(*list, 1)[:len(*list)+1]
	return &(*list)[len(*list)-1]
}

// addShared gives a system of its own to a joint that the wide kernels cannot solve, in a machine that is theirs.
func (b *builder) addShared(j *body.Joint, group int32) {
	if b.passOf[group] == none {
		if b.usedRelays == len(b.relays) {
			b.relays = append(b.relays, &relay{})
		}
		b.passOf[group] = int32(b.usedRelays)
		b.relays[b.usedRelays].systems = b.relays[b.usedRelays].systems[:0]
		b.usedRelays++
	}
	s, r := b.open(sharedFirmness), b.relays[b.passOf[group]]
	r.systems = append(r.systems, s)
	b.addJoint(s, j, false)
	b.lay(s)
	b.release(s)
}

// release lets a system's bodies be in another too.
func (b *builder) release(s *system) {
	for _, member := range s.bodies {
		b.nodeOf[member.Index] = none
	}
}

// reuse is reset for a builder whose systems have all been released.
func (b *builder) reuse(bodies int) {
	b.used = 0
	b.reset(bodies)
}

// lay gives a system's matrix its pattern, and reports whether that is sparse enough.
func (b *builder) lay(s *system) bool {
	b.edges = b.edges[:0]
	couple := func(first, second int32) {
		if first != none && second != none {
			b.edges = append(b.edges, sparse.Edge{A: first, B: second})
		}
	}
	for i := range s.joints {
		couple(s.joints[i].a, s.joints[i].b)
	}
	for i := range s.contacts {
		couple(s.contacts[i].a, s.contacts[i].b)
	}
	for i := range s.couplings {
		parts := &s.couplings[i].parts
		ends := [...]int32{parts[0].a, parts[0].b, parts[1].a, parts[1].b}
		for k, first := range ends {
			for _, second := range ends[:k] {
				couple(first, second)
			}
		}
	}
	return b.orderer.Lay(&s.matrix, len(s.bodies), b.edges)
}

// relay is a pass of systems that share bodies, and so take turns.
type relay struct{ systems []*system }

func (r *relay) Prepare(states []kernel.State, step *kernel.Step, cuts int) {
	for _, s := range r.systems {
		s.Prepare(states, step, cuts)
	}
}

func (r *relay) Solve() {
	for _, s := range r.systems {
		s.Solve()
	}
}

func (r *relay) Relax() {
	for _, s := range r.systems {
		s.Relax()
	}
}

func (r *relay) Store(hits []solver.Hit, hitSpeed float32) []solver.Hit {
	for _, s := range r.systems {
		hits = s.Store(hits, hitSpeed)
	}
	return hits
}
