package solver

import "github.com/clinker-physics/clinker/internal/kernel"

// layout is a bundle's bodies and constraints in batches.
type layout struct {
	bodies  []bodyBatch
	batches []batch // in the order in which they are solved
	groups  []int32 // where each run of independent batches ends
	passes  []IslandPass
	level   uint8

	// statics stand in for bodies that are not dynamic, one in each constraint. If constraints shared one,
	// workers would fight over its cache line, and an overflow in one island would spread to others.
	statics    []kernel.State
	kinematics []kinematicState // those of them that move

	packed bool // The layout is new since the last tick,
	relink bool // or in this one.

	counts [familyCount]int32 // of batches
	open   [familyCount]int32 // No batch of the family before this has a free lane.
}

// batch is up to a vector's width of constraints of one family that share no dynamic body.
type batch struct {
	constraints [kernel.Width]int32
	bodies      [kernel.Width]Ends
	count       int32
	family      familyID
	unsettled   bool  // in this tick, for contacts
	index       int32 // within the family
	statics     int32 // at first how many it needs, and then where they begin
	ends        *kernel.Ends
}

func (b *batch) takes(family familyID) bool { return b.family == family && b.count < kernel.Width }

func (l *layout) reset() {
	*l = layout{
		bodies: l.bodies[:0], batches: l.batches[:0], groups: l.groups[:0],
		statics: l.statics[:0], kinematics: l.kinematics[:0],
	}
}

func (b *bundle) addBody(index int32) {
	if len(b.bodies) == 0 || b.bodies[len(b.bodies)-1].count == kernel.Width {
		b.bodies = append(b.bodies, bodyBatch{})
	}
	last, owner := &b.bodies[len(b.bodies)-1], b.solver.bodies[index]
	for lane := last.count; lane < kernel.Width; lane++ { // Unused lanes repeat the last.
		last.Body[lane] = owner.Kernel()
		last.State[lane] = &b.solver.states[index]
		last.owners[lane] = owner
	}
	last.count++
}

func (b *bundle) pack(work *Work) {
	b.reset()
	b.passes = work.Passes
	b.level = work.Level
	for _, index := range work.Bodies {
		b.addBody(index)
	}
	for i := 1; i < len(b.bodies); i++ {
		b.bodies[i-1].Next = &b.bodies[i].Bodies
	}
	all, groups := b.solver.constraints, work.Groups
	for i, index := range work.Constraints {
		if family := all.families[index]; family < delegated {
			b.place(index, family, all.Ends[index])
		}
		if len(groups) > 0 && int(groups[0]) == i+1 {
			groups = groups[1:]
			b.closeGroup()
		}
	}
	statics := int32(0)
	for i := range b.batches {
		needed := b.batches[i].statics
		b.batches[i].statics = statics
		statics += needed
	}
	b.statics = sized(b.statics, int(statics))
	for id, family := range b.families {
		family.resize(int(b.counts[id]))
	}
	b.packed = true
}

// closeGroup keeps later constraints out of the batches so far.
func (l *layout) closeGroup() {
	end := int32(len(l.batches))
	l.groups = append(l.groups, end)
	for family := range l.open {
		l.open[family] = end
	}
}

// place puts a constraint into the first batch with a free lane that comes after
// every batch that uses its bodies. Each body thus meets its constraints in the
// order given, and the result is that of solving them one by one.
func (b *bundle) place(index int32, family familyID, ends Ends) {
	ready, at := b.solver.ready, b.open[family]
	if ends.A >= 0 {
		at = max(at, ready[ends.A])
	}
	if ends.B >= 0 {
		at = max(at, ready[ends.B])
	}
	at = b.nextWithRoom(at, family)
	if int(at) == len(b.batches) {
		b.batches = append(b.batches, batch{family: family, index: b.counts[family]})
		b.counts[family]++
	}
	chosen := &b.batches[at]
	chosen.constraints[chosen.count] = index
	chosen.bodies[chosen.count] = ends
	chosen.count++
	if min(ends.A, ends.B) < 0 {
		chosen.statics++
	}
	b.open[family] = b.nextWithRoom(b.open[family], family)
	if ends.A >= 0 {
		ready[ends.A] = at + 1
	}
	if ends.B >= 0 {
		ready[ends.B] = at + 1
	}
}

func (l *layout) nextWithRoom(at int32, family familyID) int32 {
	for int(at) < len(l.batches) && !l.batches[at].takes(family) {
		at++
	}
	return at
}

// link points a batch's lanes at their records. Unused lanes repeat the last. It waits until the bundle
// is solved, when workers can share it.
func (b *bundle) link(worker, i int) {
	batch, all := &b.batches[i], b.solver.constraints
	lanes := &b.solver.workers[worker].lanes
	for lane := range lanes {
		lanes[lane] = &all.records[batch.constraints[min(lane, int(batch.count)-1)]]
	}
	ends := b.families[batch.family].link(int(batch.index), lanes)
	batch.ends = ends

	statics := b.statics[batch.statics:]
	stateOf := func(index int32) *kernel.State {
		if index >= 0 {
			return &b.solver.states[index]
		}
		state := &statics[0]
		*state = kernel.State{Turn: kernel.Quat{W: 1}}
		statics = statics[1:]
		return state
	}
	for lane, c := range lanes {
		ends.BodyA[lane], ends.BodyB[lane] = c.a.Kernel(), c.b.Kernel()
		if lane < int(batch.count) {
			indices := batch.bodies[lane]
			ends.StateA[lane], ends.StateB[lane] = stateOf(indices.A), stateOf(indices.B)
		} else {
			ends.StateA[lane], ends.StateB[lane] = ends.StateA[lane-1], ends.StateB[lane-1]
		}
	}
}
