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
	contacts []kernel.Contacts
	joints   []kernel.Joints
	counts   [kinds]int32 // of batches
	// stills stand in for bodies that are not dynamic, one in each constraint. If constraints shared one,
	// workers would fight over its cache line, and an overflow in one island would spread to others.
	stills         []kernel.State
	riders         []rider
	packed, relink bool         // The layout is new since the last tick, and in this one.
	open           [kinds]int32 // no batch of the kind before this has a free lane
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
	kind        kind
	stills      int32 // at first how many it needs, and then where they begin
	links, rows int32 // its places among the contact or joint batches, and among the rows of its kind
}

// kind says which kernels solve a constraint.
type kind uint8

const (
	contact kind = iota
	pin
	joint
	kinds
)

func (s *Solver) kindOf(constraint int32) kind {
	if int(constraint) >= s.joints {
		return contact
	} else if s.constraints[constraint].Joint.Pin {
		return pin
	}
	return joint
}

func (b *batch) takes(k kind) bool { return b.kind == k && b.count < kernel.Width }

// rider is a still that moves with a kinematic body.
type rider struct {
	state *kernel.State
	body  *body.Body
}

func (b *bundle) reset() {
	b.bodies, b.batches, b.groups, b.riders = b.bodies[:0], b.batches[:0], b.groups[:0], b.riders[:0]
	b.open, b.counts = [kinds]int32{}, [kinds]int32{}
}

func (b *bundle) addBody(index int32) {
	if len(b.bodies) == 0 || b.bodies[len(b.bodies)-1].count == kernel.Width {
		b.bodies = append(b.bodies, bodyBatch{})
	}
	last, owner := &b.bodies[len(b.bodies)-1], b.solver.bodies[index]
	for lane := last.count; lane < kernel.Width; lane++ { // Unused lanes repeat the last.
		last.Body[lane], last.State[lane], last.owners[lane] = &owner.Body, &b.solver.states[index], owner
	}
	last.count++
}

func (b *bundle) pack(bodies, constraints, groups []int32) {
	b.reset()
	for _, index := range bodies {
		b.addBody(index)
	}
	for i, index := range constraints {
		b.place(index, b.solver.kindOf(index), b.solver.ends[index])
		if len(groups) > 0 && int(groups[0]) == i+1 {
			end := int32(len(b.batches))
			groups, b.groups, b.open = groups[1:], append(b.groups, end), [kinds]int32{end, end, end}
		}
	}
	stills := int32(0)
	for i := range b.batches {
		b.batches[i].stills, stills = stills, stills+b.batches[i].stills
	}
	b.stills, b.packed = sized(b.stills, int(stills)), true
	b.contacts, b.joints = sized(b.contacts, int(b.counts[contact])), sized(b.joints, int(b.counts[pin]+b.counts[joint]))
}

// place puts a constraint into the first batch with a free lane that comes after
// every batch that uses its bodies. Each body thus meets its constraints in the
// order given, and the result is that of solving them one by one.
func (b *bundle) place(index int32, k kind, ends Ends) {
	ready, at := b.solver.ready, b.open[k]
	if ends.A >= 0 {
		at = max(at, ready[ends.A])
	}
	if ends.B >= 0 {
		at = max(at, ready[ends.B])
	}
	for int(at) < len(b.batches) && !b.batches[at].takes(k) {
		at++
	}
	if int(at) == len(b.batches) {
		links := b.counts[contact]
		if k != contact {
			links = b.counts[pin] + b.counts[joint]
		}
		b.batches = append(b.batches, batch{kind: k, links: links, rows: b.counts[k]})
		b.counts[k]++
	}
	chosen := &b.batches[at]
	chosen.constraints[chosen.count] = index
	if chosen.count++; min(ends.A, ends.B) < 0 {
		chosen.stills++
	}
	for int(b.open[k]) < len(b.batches) && !b.batches[b.open[k]].takes(k) {
		b.open[k]++
	}
	if ends.A >= 0 {
		ready[ends.A] = at + 1
	}
	if ends.B >= 0 {
		ready[ends.B] = at + 1
	}
}
