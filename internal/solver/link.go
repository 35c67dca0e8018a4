package solver

import (
	"github.com/clinker-physics/clinker/internal/body"
	"github.com/clinker-physics/clinker/internal/kernel"
)

// mount starts the stills of the moving kinematic bodies.
func (b *bundle) mount(int, int) {
	for i := 0; i < len(b.batches) && b.relink; i++ {
		ends := b.endsOf(&b.batches[i])
		for lane, index := range b.batches[i].constraints[:b.batches[i].count] {
			if c := &b.solver.constraints[index]; rides(c.A) {
				b.riders = append(b.riders, rider{ends.StateA[lane], c.A})
			} else if rides(c.B) {
				b.riders = append(b.riders, rider{ends.StateB[lane], c.B})
			}
		}
	}
	for _, r := range b.riders {
		r.state.Start(r.body.Linear, r.body.Angular)
	}
}

func (b *bundle) ride(int, int) {
	for _, r := range b.riders {
		r.state.Advance(b.solver.Substep)
	}
}

func rides(b *body.Body) bool { return b.Kind == body.Kinematic && b.Awake }

func (b *bundle) endsOf(from *batch) *kernel.Ends {
	if from.kind == contact {
		return &b.contacts[from.links].Ends
	}
	return &b.joints[from.links].Ends
}

// link points a batch's lanes at their records. Unused lanes repeat the last. It waits until the bundle
// is solved, when workers can share it.
func (b *bundle) link(_, i int) {
	from := &b.batches[i]
	ends, stills := b.endsOf(from), b.stills[from.stills:]
	stateOf := func(index int32) (state *kernel.State) {
		if index >= 0 {
			return &b.solver.states[index]
		}
		stills[0], state, stills = kernel.State{Turn: kernel.Quat{W: 1}}, &stills[0], stills[1:]
		return state
	}
	for lane := range from.constraints {
		index := from.constraints[min(lane, int(from.count)-1)]
		if lane < int(from.count) {
			ends.StateA[lane], ends.StateB[lane] = stateOf(b.solver.ends[index].A), stateOf(b.solver.ends[index].B)
		} else {
			ends.StateA[lane], ends.StateB[lane] = ends.StateA[lane-1], ends.StateB[lane-1]
		}
		c := &b.solver.constraints[index]
		if ends.BodyA[lane], ends.BodyB[lane] = &c.A.Body, &c.B.Body; from.kind == contact {
			b.contacts[from.links].Manifold[lane] = c.Manifold
		} else {
			b.joints[from.links].Joint[lane] = &c.Joint.Joint
		}
	}
}
