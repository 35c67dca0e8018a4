package kernel_test

import (
	"math"

	"github.com/clinker-physics/clinker/internal/geom"
	"github.com/clinker-physics/clinker/internal/kernel"
)

// This file alone knows how batches are laid out and in which order the kernels run. The tests state laws in its terms.

// rig is a small solver: some bodies, and at most one batch of constraints between them.
type rig struct {
	kernel.Step
	bodies    []*rigid
	manifolds []*kernel.Manifold
	joints    []*kernel.Joint

	start, accelerate, move, finish pass
	prepare, push, relax, store     pass

	contactRows  *kernel.ContactRows
	alwaysBlocks bool
	ran          func(kernel any) // If set, it is called after each kernel.
}

// pass is some kernels, each bound to its batch.
type pass []func()

func (p pass) run() {
	for _, call := range p {
		call()
	}
}

// bind adds a kernel to a pass.
func bind[B, R any](g *rig, p *pass, k func(*B, *R, *kernel.Step, int), batch *B, rows *R, count int) {
	*p = append(*p, func() {
		k(batch, rows, &g.Step, count)
		if g.ran != nil {
			g.ran(k)
		}
	})
}

// inLane returns what a lane points at. Unused lanes repeat the last.
func inLane[T any](list []T, lane int) T { return list[min(lane, len(list)-1)] }

const slop, pushOutSpeed = 0.005, 3

// bindBlocks binds the kernel that a solver would choose for a batch of contacts.
func bindBlocks(g *rig, p *pass, plain, block contactKernel, batch *kernel.Contacts, count int) {
	*p = append(*p, func() {
		var ran any = plain
		switch {
		case g.alwaysBlocks || g.contactRows.Unsettled(count):
			block(batch, g.contactRows, &g.Step, count)
			ran = block
		case plain == nil:
			return
		default:
			plain(batch, g.contactRows, &g.Step, count)
		}
		if g.ran != nil {
			g.ran(ran)
		}
	})
}

type contactKernel = func(*kernel.Contacts, *kernel.ContactRows, *kernel.Step, int)

// bodyRig holds one batch of free bodies. It has no gravity until a test gives it some.
func bodyRig(bodies ...*rigid) *rig {
	const omega = 2 * math.Pi * 30
	g := &rig{Step: kernel.Step{
		Tick: tick, Substep: substep, InverseSubstep: 1 / substep,
		Contact:       kernel.Soften(omega, 10, substep),
		StaticContact: kernel.Soften(2*omega, 5, substep),
		Joint:         kernel.Soften(2*omega, 2, substep),
		PushOut:       pushOutSpeed / slop, Unsettled: 0.02, MaxSpeed: 1000, MaxSpin: 500,
	}}
	g.addBodies(bodies)
	return g
}

func (g *rig) addBodies(bodies []*rigid) {
	g.bodies = append(g.bodies, bodies...)
	batch := new(kernel.Bodies)
	for lane := range kernel.Width {
		batch.Body[lane] = &inLane(bodies, lane).Body
		batch.State[lane] = &inLane(bodies, lane).state
	}
	rows := new(kernel.BodyRows)
	bind(g, &g.start, kernel.Start, batch, rows, len(bodies))
	bind(g, &g.accelerate, kernel.Accelerate, batch, rows, len(bodies))
	bind(g, &g.move, kernel.Move, batch, rows, len(bodies))
	bind(g, &g.finish, kernel.Finish, batch, rows, len(bodies))
}

func pairRig(pairs []pair) (g *rig, ends kernel.Ends) {
	var firsts, seconds []*rigid
	for _, p := range pairs {
		firsts = append(firsts, p.a)
		seconds = append(seconds, p.b)
	}
	g = bodyRig(firsts...)
	g.addBodies(seconds)
	for lane := range kernel.Width {
		p := inLane(pairs, lane)
		ends.BodyA[lane] = &p.a.Body
		ends.BodyB[lane] = &p.b.Body
		ends.StateA[lane] = &p.a.state
		ends.StateB[lane] = &p.b.state
	}
	return g, ends
}

// contact is a manifold between two bodies.
type contact struct {
	pair
	kernel.Manifold
}

// newContact takes, in the world, the normal from A to B and points of B that are all the given gap away from A.
func newContact(a, b *rigid, normal geom.Vec3, gap float64, points ...geom.Vec3) *contact {
	c := &contact{pair: pair{a, b}}
	c.Normal = kernel.ToVec(a.pose().Rotation.Unrotate(normal))
	c.Slop = slop
	for i := range c.Points {
		c.Points[i] = kernel.NoPoint
	}
	for i, point := range points {
		height := point.Sub(a.pose().Position).Dot(normal)
		c.Points[i] = kernel.Point{Local: kernel.ToVec(b.pose().Unapply(point)), Offset: float32(height - gap)}
	}
	return c
}

func contactRig(contacts ...*contact) *rig {
	var pairs []pair
	for _, c := range contacts {
		pairs = append(pairs, c.pair)
	}
	g, ends := pairRig(pairs)
	batch := &kernel.Contacts{Ends: ends}
	for lane := range kernel.Width {
		batch.Manifold[lane] = &inLane(contacts, lane).Manifold
	}
	count := len(contacts)
	g.manifolds = batch.Manifold[:count]
	rows := new(kernel.ContactRows)
	g.contactRows = rows
	bind(g, &g.prepare, kernel.PrepareContacts, batch, rows, count)
	bindBlocks(g, &g.prepare, nil, kernel.PrepareBlocks, batch, count)
	bind(g, &g.prepare, kernel.WarmContacts, batch, rows, count)
	bindBlocks(g, &g.push, kernel.SolveContacts, kernel.SolveBlocks, batch, count)
	bindBlocks(g, &g.relax, kernel.RelaxContacts, kernel.RelaxBlocks, batch, count)
	bind(g, &g.store, kernel.StoreContacts, batch, rows, count)
	return g
}

// jointKind is a kind of joint. A pin has kernels of its own.
type jointKind string

const (
	pin      jointKind = "pin"
	weld     jointKind = "weld"
	ball     jointKind = "ball"
	hinge    jointKind = "hinge"
	slider   jointKind = "slider"
	distance jointKind = "distance"
	wheel    jointKind = "wheel"
)

// The freedoms of a joint.
const (
	slide = iota
	twist
	swing
)

var (
	allAxes   = kernel.Vec{X: 1, Y: 1, Z: 1}
	crossAxes = kernel.Vec{Y: 1, Z: 1}

	jointSpecs = map[jointKind]kernel.JointSpec{
		pin:      {LinearLocks: allAxes, Ball: 1},
		weld:     {LinearLocks: allAxes, AngularLocks: allAxes},
		ball:     {LinearLocks: allAxes, Ball: 1},
		hinge:    {LinearLocks: allAxes, AngularLocks: crossAxes, Hinge: 1},
		slider:   {LinearLocks: crossAxes, AngularLocks: allAxes},
		distance: {Distance: 1},
		wheel:    {LinearLocks: crossAxes, AngularLocks: kernel.Vec{X: 1}, Wheel: 1},
	}
)

// joint is a joint between two bodies.
type joint struct {
	pair
	kernel.Joint
	kind jointKind
}

// newJoint takes the joint's frame on each body, in the world. Its freedoms have no limit, spring or motor.
func newJoint(kind jointKind, a, b *rigid, onA, onB geom.Pose) *joint {
	const unlimited = 1e9
	j := &joint{pair: pair{a, b}, kind: kind}
	j.JointSpec = jointSpecs[kind]
	inA := a.pose().Relative(onA)
	inB := b.pose().Relative(onB)
	j.AnchorA = kernel.ToVec(inA.Position)
	j.AnchorB = kernel.ToVec(inB.Position)
	j.FrameA = kernel.ToQuat(inA.Rotation)
	j.FrameB = kernel.ToQuat(inB.Rotation)
	for i := range j.Freedoms {
		j.Freedoms[i] = kernel.Freedom{Low: -unlimited, High: unlimited}
	}
	return j
}

// frames returns where the joint's two frames now are in the world.
func (j *joint) frames() (onA, onB geom.Pose) {
	onA = j.a.pose().Mul(geom.Pose{Position: j.AnchorA.Geom(), Rotation: j.FrameA.Geom()})
	onB = j.b.pose().Mul(geom.Pose{Position: j.AnchorB.Geom(), Rotation: j.FrameB.Geom()})
	return onA, onB
}

// jointRig takes joints that are all pins, or of which none is.
func jointRig(joints ...*joint) *rig {
	var pairs []pair
	for _, j := range joints {
		pairs = append(pairs, j.pair)
	}
	g, ends := pairRig(pairs)
	batch := &kernel.Joints{Ends: ends}
	for lane := range kernel.Width {
		batch.Joint[lane] = &inLane(joints, lane).Joint
	}
	count := len(joints)
	g.joints = batch.Joint[:count]
	if joints[0].kind == pin {
		rows := new(kernel.PinRows)
		bind(g, &g.prepare, kernel.PreparePins, batch, rows, count)
		bind(g, &g.push, kernel.SolvePins, batch, rows, count)
		bind(g, &g.relax, kernel.RelaxPins, batch, rows, count)
		bind(g, &g.store, kernel.StorePins, batch, rows, count)
		return g
	}
	rows := new(kernel.JointRows)
	bind(g, &g.prepare, kernel.PrepareJoints, batch, rows, count)
	bind(g, &g.push, kernel.SolveJoints, batch, rows, count)
	bind(g, &g.relax, kernel.RelaxJoints, batch, rows, count)
	bind(g, &g.store, kernel.StoreJoints, batch, rows, count)
	return g
}

// advance runs whole ticks, as the solver does.
func (g *rig) advance(ticks int) {
	for range ticks {
		g.start.run()
		g.prepare.run()
		for i := range substeps {
			if i > 0 {
				g.accelerate.run()
			}
			g.push.run()
			g.move.run()
			g.relax.run()
		}
		g.endTick()
	}
}

// collide solves the constraints in an instant, in which no body moves, so the laws of impulses hold exactly.
func (g *rig) collide(sweeps int) {
	g.start.run()
	g.prepare.run()
	g.push.run()
	for range sweeps {
		g.relax.run()
	}
	g.endTick()
}

// warmStart applies one substep's forces and the impulses that the last tick left, and solves nothing.
func (g *rig) warmStart() {
	g.start.run()
	g.prepare.run()
	g.finish.run()
}

// converged is enough sweeps for one constraint.
const converged = 300

func (g *rig) endTick() {
	g.store.run()
	var centers []geom.Vec3
	for _, b := range g.bodies {
		centers = append(centers, b.center().Add(b.state.Shift.Geom()))
	}
	g.finish.run()
	for i, b := range g.bodies {
		b.moveCenterTo(centers[i])
	}
}
