package mechanism

import (
	"github.com/clinker-physics/clinker/internal/body"
	"github.com/clinker-physics/clinker/internal/geom"
	"github.com/clinker-physics/clinker/internal/kernel"
	"github.com/clinker-physics/clinker/internal/sparse"
)

// twist is a velocity, or a change in one.
type twist struct{ linear, angular geom.Vec3 }

func twistOf(v *sparse.Vector) twist {
	return twist{geom.Vec3{X: v[0], Y: v[1], Z: v[2]}, geom.Vec3{X: v[3], Y: v[4], Z: v[5]}}
}

func vectorOf(linear, angular geom.Vec3) sparse.Vector {
	return sparse.Vector{linear.X, linear.Y, linear.Z, angular.X, angular.Y, angular.Z}
}

// pose is how a body has moved since the tick began.
type pose struct {
	shift geom.Vec3
	turn  geom.Quat
}

func (p *pose) read(s *kernel.State) {
	p.shift = s.Shift.Geom()
	p.turn = s.Turn.Geom()
}

// node is a body of a system. One that is not dynamic has only a pose and a velocity.
type node struct {
	pose
	next     pose // after a substep, where a path is being followed
	velocity twist
	state    *kernel.State
	body     *body.Body

	start geom.Vec3 // its velocity when the substep began

	// With no constraint it would have this velocity and this angular momentum.
	free     geom.Vec3
	momentum geom.Vec3

	inertia      geom.Sym3
	firstInertia geom.Sym3 // as the wide kernels have it for the whole tick
	leastInertia float64
	precesses    bool
	lead         geom.Vec3 // the momentum that makes its spin that of the middle of the substep

	// Geometric stiffness is inertia that resists any change from an earlier spin. Only what was carried
	// along at that spin has it. Any more starts at rest, or it would bring energy from nowhere.
	added           geom.Sym3
	carried, needed float64 // the traces of what it had in the last solve, and of what its joints now ask
	earlier         geom.Vec3

	own     twist   // what the system has done to its state in this substep, which the warm start repeats
	ballast float64 // kg that keep its centre where it is while joints are shut
	brake   float64 // kg·m² that keep it from turning far meanwhile
	leverSq float64 // m²: of the longest arm of its joints
}

func (n *node) begin(b *body.Body, state *kernel.State, follow bool) {
	*n = node{body: b, state: state, pose: pose{turn: geom.Identity}}
	n.velocity = twist{b.Linear.Geom(), b.Angular.Geom()}
	n.inertia = b.SolvedInertia(b.Rotation.Geom())
	n.firstInertia = n.inertia
	n.leastInertia = 1 / max(b.LocalInverseInertia.Geom().Trace(), 1e-100)
	n.precesses = follow && b.Gyroscopic > 0
	if follow {
		state.Precessed = 1
	}
}

// push gives the state a warm start.
func (n *node) push(impulse *sparse.Vector) {
	wrench, inverse := twistOf(impulse), n.body.InverseInertia.Geom()
	n.own = twist{wrench.linear.Mul(n.body.InverseMass.Geom()), inverse.Apply(wrench.angular)}
	n.state.Linear = kernel.ToVec(n.state.Linear.Geom().Add(n.own.linear))
	n.state.Angular = kernel.ToVec(n.state.Angular.Geom().Add(n.own.angular))
}

// beginSubstep takes in what forces and other constraints have done, without the system's own warm start.
func (n *node) beginSubstep() {
	n.start = n.velocity.linear
	n.free = n.state.Linear.Geom().Sub(n.own.linear)
	change := n.state.Angular.Geom().Sub(n.own.angular).Sub(n.velocity.angular)
	n.momentum = n.inertia.Apply(n.velocity.angular).Add(n.firstInertia.Apply(change))
	n.earlier = n.velocity.angular
	n.lead = geom.Vec3{}
}

// slowTurn is the most, in radians a substep, for which Euler's equations are about linear.
const slowTurn = 0.1

// precess adds the lead for a substep of length h. For a slow spin that is half of Euler's term, L × ω.
func (n *node) precess(h float64) {
	if !n.precesses {
		return
	}
	spin := n.velocity.angular
	if spin.LenSq()*h*h < slowTurn*slowTurn {
		n.lead = n.inertia.Apply(spin).Cross(spin).Scale(h / 2)
		return
	}
	if !spin.Within(2 * body.MaxSpin) { // It will not be kept, and following it would take steps without bound.
		n.lead = geom.Vec3{}
		return
	}
	from := n.rotation()
	to, _ := n.body.Coast(kernel.ToQuat(from), kernel.ToVec(spin), float32(h))
	mean := to.Geom().Mul(from.Inverse()).Log().Scale(1 / h)
	n.lead = n.inertia.Apply(mean.Sub(spin))
}

func (n *node) rotation() geom.Quat { return n.turn.Mul(n.body.Rotation.Geom()) }

// moved takes in the body's new pose, at which it has the angular momentum that it had at the last.
func (n *node) moved() {
	n.free = n.state.Linear.Geom()
	change := n.state.Angular.Geom().Sub(n.velocity.angular)
	n.momentum = n.inertia.Apply(n.velocity.angular).Sub(n.lead).Add(n.firstInertia.Apply(change))
	n.earlier = n.velocity.angular
	n.lead = geom.Vec3{}
	n.place()
}

func (n *node) place() {
	n.read(n.state)
	if n.precesses {
		n.inertia = n.body.SolvedInertia(n.rotation())
	}
}

// write gives the state the node's velocity. The node keeps it unrounded, since a rigid row would take rounding for a blow.
func (n *node) write() {
	linear, angular := kernel.ToVec(n.velocity.linear), kernel.ToVec(n.velocity.angular)
	n.own.linear = n.own.linear.Add(linear.Geom().Sub(n.state.Linear.Geom()))
	n.own.angular = n.own.angular.Add(angular.Geom().Sub(n.state.Angular.Geom()))
	n.state.Linear, n.state.Angular = linear, angular
}

// ahead returns the pose after a substep at the present velocity.
func (n *node) ahead(h float64) (p pose) {
	state := kernel.State{
		Linear: kernel.ToVec(n.velocity.linear), Angular: kernel.ToVec(n.velocity.angular),
		Shift: kernel.ToVec(n.shift), Turn: kernel.ToQuat(n.turn),
	}
	state.Advance(float32(h))
	p.read(&state)
	return p
}

// shortfall sets the momentum that the body lacks.
func (n *node) shortfall(to *sparse.Vector) {
	spin := n.velocity.angular
	linear := n.free.Sub(n.velocity.linear).Scale(n.body.Mass)
	angular := n.momentum.Add(n.lead).Sub(n.inertia.Apply(spin))
	if added := n.added.Trace(); added > 0 {
		angular = angular.Add(n.added.Apply(n.earlier.Scale(min(n.carried/added, 1)).Sub(spin)))
	}
	to[0], to[1] = linear.X, linear.Y
	to[2], to[3] = linear.Z, angular.X
	to[4], to[5] = angular.Y, angular.Z
}

func (n *node) setMass(b *sparse.Block) {
	for i := range 3 {
		b[i][i] = n.body.Mass
	}
	b[3][3] = n.inertia.Diagonal.X + n.added.Diagonal.X
	b[4][4] = n.inertia.Diagonal.Y + n.added.Diagonal.Y
	b[5][5] = n.inertia.Diagonal.Z + n.added.Diagonal.Z
	b[5][4] = n.inertia.Off.X + n.added.Off.X
	b[5][3] = n.inertia.Off.Y + n.added.Off.Y
	b[4][3] = n.inertia.Off.Z + n.added.Off.Z
	for i := 0; n.body.Locks>>i != 0; i++ {
		if n.body.Locks>>i&1 != 0 {
			b[i][i] = 1e100
		}
	}
	for i := 0; n.ballast+n.brake > 0 && i < 3; i++ {
		b[i][i] += n.ballast
		b[i+3][i+3] += n.brake
	}
}

// energy returns twice the kinetic energy, as seen from a frame that moves.
func (n *node) energy(frame geom.Vec3) float64 {
	spin := n.velocity.angular
	return float64(n.body.Mass*n.velocity.linear.Sub(frame).LenSq()) + spin.Dot(n.inertia.Apply(spin))
}

// earned returns twice the energy that it began the substep with, and twice the work of outside impulses since.
func (n *node) earned(frame geom.Vec3) float64 {
	before, after := n.start.Sub(frame), n.velocity.linear.Sub(frame)
	momentum := n.inertia.Apply(n.earlier)
	linear := float64(n.body.Mass * (before.LenSq() + n.free.Sub(n.start).Dot(before.Add(after))))
	return linear + momentum.Dot(n.earlier) + n.momentum.Sub(momentum).Dot(n.earlier.Add(n.velocity.angular))
}
