package solver

import (
	"github.com/clinker-physics/clinker/internal/body"
	"github.com/clinker-physics/clinker/internal/kernel"
)

func (b *bundle) bodyBatch(i int) (*kernel.Bodies, *kernel.BodyRows, *kernel.Step, int) {
	return &b.bodies[i].Bodies, &b.rows.bodies[i], &b.solver.Step, b.bodies[i].count
}

func (b *bundle) contactBatch(i int) (*kernel.Contacts, *kernel.ContactRows, *kernel.Step, int) {
	return &b.contacts[i].Contacts, &b.rows.contacts[i], &b.solver.Step, int(b.batches[i].count)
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
	kernel.PrepareContacts(b.contactBatch(i))
	kernel.WarmContacts(b.contactBatch(i))
	if b.rows.contacts[i].Approaches(min(b.solver.BounceSpeed, b.solver.HitSpeed), int(b.batches[i].count)) {
		raise(&b.struck)
	}
}

func (b *bundle) push(_, i int)  { kernel.PushContacts(b.contactBatch(i)) }
func (b *bundle) relax(_, i int) { kernel.RelaxContacts(b.contactBatch(i)) }

func (b *bundle) relaxAndStore(worker, i int) {
	b.relax(worker, i)
	kernel.StoreContacts(b.contactBatch(i))
}

func (b *bundle) bounce(worker, i int) {
	s, batch, rows := b.solver, &b.batches[i], &b.rows.contacts[i]
	if !rows.Approaches(min(s.BounceSpeed, s.HitSpeed), int(batch.count)) {
		return
	}
	kernel.BounceContacts(b.contactBatch(i))
	kernel.StoreContacts(b.contactBatch(i))
	for lane, index := range batch.constraints[:batch.count] {
		if speed, point := rows.Impact(lane, s.Reach); speed > s.HitSpeed && b.contacts[i].Manifold[lane].Impulses.Total > 0 {
			s.workers[worker].hits = append(s.workers[worker].hits, Hit{index, point, speed})
		}
	}
}
