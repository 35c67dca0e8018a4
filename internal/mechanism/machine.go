package mechanism

import (
	"slices"

	"github.com/clinker-physics/clinker/internal/body"
	"github.com/clinker-physics/clinker/internal/geom"
	"github.com/clinker-physics/clinker/internal/kernel"
)

// machine is some dynamic bodies that joints connect.
type machine struct {
	bodies, joints int32
	grounded       bool  // A joint ties it to something that is not dynamic.
	locked         bool  // A body has a locked axis, which is as good as another joint.
	loose          bool  // All its joints are.
	sparse         bool  // It can be solved directly.
	first          int32 // of its joints, in the set's list by machine
	firstBody      int32 // the same of its bodies, if it is sparse
	group          int32 // the Index of its first body

	// These follow its bodies and motors from tick to tick.
	mass, lightest float64 // kg
	thrust, load   float64 // kg whose weight is that of its strongest motor, and of all that acts on it
	spinSq         float64 // of its fastest body
	velocities     geom.Box
	bend           float64 // rad: how far the wide kernels would let all its joints give, if it may be limp
	kicked         bool    // One of those joints' last impulses was too great for them.
	direct         bool    // It is, in this tick.
	wedged         bool    // Its last impulses were too great for the wide kernels to start from.
	torn           bool    // A body has been stopped apart from the rest.
}

func (m *machine) hasLoop() bool {
	spanning := m.bodies - 1
	if m.grounded {
		spanning++
	}
	return m.joints > spanning || m.locked
}

// moves reports whether the solver may change a body's velocity.
func moves(b *body.Body) bool { return b.Kind == body.Dynamic && b.Index >= 0 }

// endsOf returns the bodies that a joint acts on, with repeats.
func endsOf(j *body.Joint) [4]*body.Body {
	if !j.Couples() {
		return [...]*body.Body{j.A, j.B, j.A, j.B}
	}
	first, second := j.Extras.Coupled[0], j.Extras.Coupled[1]
	return [...]*body.Body{first.A, first.B, second.A, second.B}
}

// movingEnd returns the Index of one of two bodies that moves.
func movingEnd(a, b *body.Body) int32 {
	if moves(b) {
		return b.Index
	}
	return a.Index
}

// gravity turns forces into the masses that they could lift on Earth.
const gravity = 10

// thrustOf returns the mass that a joint's running motors could lift, at a metre if they turn.
func thrustOf(j *body.Joint) float64 { return j.Thrust() / gravity }

// weigh counts in one of the machine's bodies.
func (m *machine) weigh(b *body.Body) {
	velocity := b.Linear.Geom()
	if m.mass == 0 {
		m.velocities, m.lightest = geom.Box{Min: velocity, Max: velocity}, b.Mass
	}
	m.velocities = geom.Box{Min: m.velocities.Min.Min(velocity), Max: m.velocities.Max.Max(velocity)}
	m.mass += b.Mass
	m.lightest = min(m.lightest, b.Mass)
	m.load += b.Mass
	if b.Force != (kernel.Vec{}) {
		m.load += b.Force.Geom().Len() / gravity
	}
	m.spinSq = max(m.spinSq, b.Angular.Geom().LenSq())
}

// speedSqAgainst returns about the square of the greatest speed of its bodies against another.
func (m *machine) speedSqAgainst(other *body.Body) float64 {
	velocity := other.Linear.Geom()
	return m.velocities.Max.Sub(velocity).Max(velocity.Sub(m.velocities.Min)).LenSq()
}

// groups is a partition of the bodies, by Index.
type groups []int32

func (g *groups) reset(bodies int) {
	*g = slices.Grow((*g)[:0], bodies)[:bodies]
	for i := range *g {
		(*g)[i] = int32(i)
	}
}

// find returns the first body of a body's group.
func (g groups) find(i int32) int32 {
	for g[i] != i {
		g[i] = g[g[i]]
		i = g[i]
	}
	return i
}

func (g groups) join(a, b int32) {
	a, b = g.find(a), g.find(b)
	g[max(a, b)] = min(a, b)
}

func (g groups) joinEnds(j *body.Joint) {
	for _, end := range endsOf(j) {
		if moves(end) {
			g.join(end.Index, movingEnd(j.A, j.B))
		}
	}
}
