package solver

import (
	"github.com/clinker-physics/clinker/internal/body"
	"github.com/clinker-physics/clinker/internal/kernel"
)

func (b *bundle) bodyBatch(i int) (*kernel.Bodies, *kernel.BodyRows, *kernel.Step, int) {
	return &b.bodies[i].Bodies, &b.rows.bodies[i], &b.solver.Step, b.bodies[i].count
}

func (b *bundle) contactBatch(i int) (*kernel.Contacts, *kernel.ContactRows, *kernel.Step, int) {
	batch := &b.batches[i]
	return &b.contacts[batch.links], &b.rows.contacts[batch.rows], &b.solver.Step, int(batch.count)
}

func (b *bundle) pinBatch(i int) (*kernel.Joints, *kernel.PinRows, *kernel.Step, int) {
	batch := &b.batches[i]
	return &b.joints[batch.links], &b.rows.pins[batch.rows], &b.solver.Step, int(batch.count)
}

func (b *bundle) jointBatch(i int) (*kernel.Joints, *kernel.JointRows, *kernel.Step, int) {
	batch := &b.batches[i]
	return &b.joints[batch.links], &b.rows.joints[batch.rows], &b.solver.Step, int(batch.count)
}

func (b *bundle) start(_, i int) {
	kernel.Start(b.bodyBatch(i))
	batch := &b.bodies[i]
	batch.immersed = 0
	for lane, owner := range batch.owners[:batch.count] {
		if owner.Medium != nil && owner.Medium.Active && owner.Kind == body.Dynamic {
			batch.immersed |= 1 << lane
			enter(owner, float64(b.solver.Substep))
			raise(&b.immersed)
		}
	}
}

func (b *bundle) accelerate(_, i int) { kernel.Accelerate(b.bodyBatch(i)) }
func (b *bundle) move(_, i int)       { kernel.Move(b.bodyBatch(i)) }

func (b *bundle) resist(_, i int) {
	batch := &b.bodies[i]
	for lane, owner := range batch.owners[:batch.count] {
		if batch.immersed>>lane&1 != 0 {
			resist(owner, batch.State[lane], float64(b.solver.Substep))
		}
	}
}

func (b *bundle) finish(worker, i int) {
	batch := &b.bodies[i]
	var arms [kernel.Width]kernel.Vec
	for lane, owner := range batch.owners[:batch.count] {
		owner.Settle()
		arms[lane] = owner.Arm
		if batch.immersed>>lane&1 != 0 {
			leave(owner.Medium, batch.State[lane])
		}
	}
	kernel.Finish(b.bodyBatch(i))
	for lane, owner := range batch.owners[:batch.count] {
		owner.Travel(batch.State[lane].Shift, arms[lane])
		b.solver.Moved(worker, owner, batch.State[lane])
	}
}

func (b *bundle) prepare(_, i int) {
	switch b.batches[i].kind {
	case contact:
		if next := int(b.batches[i].links) + 1; next < len(b.contacts) {
			b.contacts[next].Prefetch()
		}
		kernel.PrepareContacts(b.contactBatch(i))
		kernel.WarmContacts(b.contactBatch(i))
		if b.strikes(i) {
			raise(&b.struck)
		}
	case pin:
		if next := int(b.batches[i].links) + 1; next < len(b.joints) {
			b.joints[next].PrefetchPins()
		}
		kernel.PreparePins(b.pinBatch(i))
	default:
		kernel.PrepareJoints(b.jointBatch(i))
	}
}

func (b *bundle) push(_, i int) {
	switch b.batches[i].kind {
	case contact:
		kernel.SolveContacts(b.contactBatch(i))
	case pin:
		kernel.SolvePins(b.pinBatch(i))
	default:
		kernel.SolveJoints(b.jointBatch(i))
	}
}

func (b *bundle) relax(_, i int) {
	switch b.batches[i].kind {
	case contact:
		kernel.RelaxContacts(b.contactBatch(i))
	case pin:
		kernel.RelaxPins(b.pinBatch(i))
	default:
		kernel.RelaxJoints(b.jointBatch(i))
	}
}

func (b *bundle) relaxAndStore(worker, i int) {
	b.relax(worker, i)
	switch b.batches[i].kind {
	case contact:
		kernel.StoreContacts(b.contactBatch(i))
	case pin:
		kernel.StorePins(b.pinBatch(i))
	default:
		kernel.StoreJoints(b.jointBatch(i))
	}
}

// strikes reports whether a batch has a contact that closes fast enough to bounce or to be reported.
func (b *bundle) strikes(i int) bool {
	batch := &b.batches[i]
	return batch.kind == contact && b.rows.contacts[batch.rows].Approaches(min(b.solver.BounceSpeed, b.solver.HitSpeed), int(batch.count))
}

func (b *bundle) bounce(worker, i int) {
	if !b.strikes(i) {
		return
	}
	s, batch := b.solver, &b.batches[i]
	contacts, rows, _, _ := b.contactBatch(i)
	kernel.BounceContacts(b.contactBatch(i))
	kernel.StoreContacts(b.contactBatch(i))
	for lane, index := range batch.constraints[:batch.count] {
		if speed, point := rows.Impact(lane, s.Reach); speed > s.HitSpeed && contacts.Manifold[lane].Impulses.Total > 0 {
			s.workers[worker].hits = append(s.workers[worker].hits, Hit{index, point, speed})
		}
	}
}
