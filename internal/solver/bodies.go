package solver

import (
	"github.com/clinker-physics/clinker/internal/body"
	"github.com/clinker-physics/clinker/internal/kernel"
)

// bodyBatch is up to a vector's width of bodies to integrate.
type bodyBatch struct {
	kernel.Bodies
	owners   [kernel.Width]*body.Body
	count    int
	immersed uint8 // the lanes that have a medium in this tick
}

// bodiesAt returns a kernel's arguments.
func (b *bundle) bodiesAt(i int) (*kernel.Bodies, *kernel.BodyRows, *kernel.Step, int) {
	return &b.bodies[i].Bodies, &b.bodyRows[i], &b.tuned, b.bodies[i].count
}

func (b *bundle) startBodies(_, i int) {
	kernel.Start(b.bodiesAt(i))
	batch := &b.bodies[i]
	batch.immersed = 0
	for lane, owner := range batch.owners[:batch.count] {
		if owner.Medium != nil && owner.Medium.Active && owner.Kind == body.Dynamic {
			batch.immersed |= 1 << lane
			b.scratch.media = sized(b.scratch.media, len(b.bodies)) // only now, so that dry land needs no memory for them
			b.scratch.media[i][lane].prepare(owner, float64(b.tuned.Substep))
		}
	}
}

func (b *bundle) integrateVelocities(worker, i int) {
	kernel.Accelerate(b.bodiesAt(i))
	b.applyMedia(worker, i)
}

func (b *bundle) integratePositions(_, i int) { kernel.Move(b.bodiesAt(i)) }

func (b *bundle) applyMedia(_, i int) {
	batch := &b.bodies[i]
	for lane := range kernel.Lanes(uint(batch.immersed)) {
		b.scratch.media[i][lane].apply(batch.owners[lane], batch.State[lane], float64(b.tuned.Substep))
	}
}

func (b *bundle) finishBodies(worker, i int) {
	batch := &b.bodies[i]
	for _, next := range &b.bodies[min(i+1, len(b.bodies)-1)].owners {
		kernel.Prefetch(next)
	}
	var arms [kernel.Width]kernel.Vec
	tick := b.tuned.Tick
	for lane, owner := range batch.owners[:batch.count] {
		owner.Settle()
		arms[lane] = owner.Arm
		if batch.immersed>>lane&1 != 0 {
			b.scratch.media[i][lane].store(batch.State[lane])
		}
	}
	kernel.Finish(b.bodiesAt(i))
	for lane, owner := range batch.owners[:batch.count] {
		if owner.Tumbling(batch.State[lane], tick) {
			substeps := b.solver.Substeps * b.cuts()
			if len(owner.Joints) > 0 { // Its joints would have held it to their axis within a radian.
				substeps = min(substeps, int(1/(owner.Angular.Geom().Len()*float64(b.tuned.Substep))))
			}
			owner.Tumble(owner.Previous.Rotation, b.tuned.Substep, substeps)
		}
		owner.Travel(batch.State[lane].Shift, arms[lane])
		batch.State[lane].Sag *= float32(Stiffness(b.level))
	}
	b.solver.Moved(worker, batch.owners[:batch.count], &batch.Bodies)
}

// kinematicState is the solver's stand-in for a moving kinematic body in one constraint.
type kinematicState struct {
	state *kernel.State
	body  *body.Body
}

func isMovingKinematic(b *body.Body) bool { return b.Kind == body.Kinematic && b.Awake }

func (b *bundle) startKinematics() {
	for _, k := range b.kinematics {
		k.state.Start(k.body.Linear, k.body.Angular)
	}
}

func (b *bundle) findKinematics() {
	for i := 0; i < len(b.batches) && len(b.solver.kinematic[0].bodies) > 0; i++ {
		batch := &b.batches[i]
		for lane, index := range batch.constraints[:batch.count] {
			switch c := &b.solver.constraints.records[index]; {
			case isMovingKinematic(c.a):
				b.kinematics = append(b.kinematics, kinematicState{batch.ends.StateA[lane], c.a})
			case isMovingKinematic(c.b):
				b.kinematics = append(b.kinematics, kinematicState{batch.ends.StateB[lane], c.b})
			}
		}
	}
}

func (b *bundle) advanceKinematics(int) {
	for _, k := range b.kinematics {
		k.state.Advance(b.tuned.Substep)
	}
}
