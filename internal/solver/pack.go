package solver

import (
	"github.com/clinker-physics/clinker/internal/body"
	"github.com/clinker-physics/clinker/internal/kernel"
)

// layout is a bundle's bodies and constraints in batches.
type layout struct {
	bodies   []bodyBatch
	batches  []batch // in the order in which they are solved
	groups   []int32 // where each run of independent batches ends
	contacts []contactBatch
	riders   []rider
	open     int32 // no batch before this has a free lane
}

type bodyBatch struct {
	kernel.Bodies
	owners   [kernel.Width]*body.Body
	count    int
	immersed uint8 // the lanes that have a medium in this tick
}

// batch is up to a vector's width of constraints that share no dynamic body.
type batch struct {
	constraints [kernel.Width]int32
	count       int32
}

type contactBatch struct {
	kernel.Contacts
	// still stands in for static bodies. If all batches shared one, workers would
	// fight over its cache line.
	still kernel.State
}

// rider stands in for a moving kinematic body in one constraint.
type rider struct {
	state kernel.State
	body  *body.Body
}

func (b *bundle) reset() {
	b.bodies, b.batches, b.groups, b.riders, b.open = b.bodies[:0], b.batches[:0], b.groups[:0], b.riders[:0], 0
}

func (b *bundle) addBody(index int32) {
	if len(b.bodies) == 0 || b.bodies[len(b.bodies)-1].count == kernel.Width {
		b.bodies = append(b.bodies, bodyBatch{})
	}
	last, owner := &b.bodies[len(b.bodies)-1], b.solver.bodies[index]
	end := last.count + 1
	if last.count == 0 {
		end = kernel.Width // Unused lanes repeat the first.
	}
	for lane := last.count; lane < end; lane++ {
		last.Body[lane], last.State[lane], last.owners[lane] = &owner.Body, &b.solver.states[index], owner
	}
	last.count++
}

func (b *bundle) pack(bodies, constraints, groups []int32) {
	b.reset()
	for _, index := range bodies {
		b.addBody(index)
	}
	riders := 0
	for i, index := range constraints {
		c := &b.solver.constraints[index]
		b.place(index, c)
		if rides(c.A) || rides(c.B) {
			riders++
		}
		if len(groups) > 0 && int(groups[0]) == i+1 {
			groups, b.open = groups[1:], int32(len(b.batches))
			b.groups = append(b.groups, b.open)
		}
	}
	b.riders = sized(b.riders, riders)[:0]
	b.contacts = sized(b.contacts, len(b.batches))
	for i := range b.batches {
		b.linkContacts(&b.batches[i], &b.contacts[i])
	}
}

func rides(b *body.Body) bool { return b.Kind == body.Kinematic && b.Awake }

// place puts a constraint into the first batch with a free lane that comes after
// every batch that uses its bodies. Each body thus meets its constraints in the
// order given, and the result is that of solving them one by one.
func (b *bundle) place(index int32, c *Constraint) {
	ready, at := b.solver.ready, b.open
	if c.A.Kind == body.Dynamic {
		at = max(at, ready[c.A.Index])
	}
	if c.B.Kind == body.Dynamic {
		at = max(at, ready[c.B.Index])
	}
	for int(at) < len(b.batches) && b.batches[at].count == kernel.Width {
		at++
	}
	if int(at) == len(b.batches) {
		b.batches = append(b.batches, batch{})
	}
	chosen := &b.batches[at]
	chosen.constraints[chosen.count] = index
	chosen.count++
	for int(b.open) < len(b.batches) && b.batches[b.open].count == kernel.Width {
		b.open++
	}
	if c.A.Kind == body.Dynamic {
		ready[c.A.Index] = at + 1
	}
	if c.B.Kind == body.Dynamic {
		ready[c.B.Index] = at + 1
	}
}

func (b *bundle) linkContacts(from *batch, to *contactBatch) {
	to.still.Start(kernel.Vec{}, kernel.Vec{})
	for lane, index := range from.constraints[:from.count] {
		c := &b.solver.constraints[index]
		to.StateA[lane], to.StateB[lane] = b.stateOf(c.A, &to.still), b.stateOf(c.B, &to.still)
		to.BodyA[lane], to.BodyB[lane], to.Manifold[lane] = &c.A.Body, &c.B.Body, c.Manifold
	}
	for lane := from.count; lane < kernel.Width; lane++ {
		to.StateA[lane], to.StateB[lane] = to.StateA[0], to.StateB[0]
		to.BodyA[lane], to.BodyB[lane], to.Manifold[lane] = to.BodyA[0], to.BodyB[0], to.Manifold[0]
	}
}

func (b *bundle) stateOf(owner *body.Body, still *kernel.State) *kernel.State {
	switch {
	case owner.Kind == body.Dynamic:
		return &b.solver.states[owner.Index]
	case rides(owner):
		b.riders = append(b.riders, rider{body: owner})
		return &b.riders[len(b.riders)-1].state
	}
	return still
}
