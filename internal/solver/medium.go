package solver

import (
	"math"

	"github.com/clinker-physics/clinker/internal/body"
	"github.com/clinker-physics/clinker/internal/geom"
	"github.com/clinker-physics/clinker/internal/kernel"
)

// A medium with force F, stiffness K, damping C and added mass A gives a body that
// has moved by x, in a substep of length h, the impulse
//
//	λ = h·(F − K·x) − h·C·(v − u) − (A + h²K/4)·(v − v₀)
//
// where u is the medium's own velocity, v₀ the body's when the medium last acted,
// and v the new one, v* + W·λ, with W the inverse mass. v* already holds the warm
// start of contacts and joints, so a hull feels the weight of its cargo.
//
// Damping is implicit, and can stop a body but never reverse it. The spring is
// explicit, so a slow bob keeps its energy; the term h²K/4 makes it the trapezoidal
// rule, which is stable at any stiffness.

// immersion is a medium within a tick.
type immersion struct {
	*body.Medium
	last     body.Six  // the velocity when the medium last acted
	momentum body.Six  // of the added mass
	applied  body.Six  // the change of velocity that it made then
	power    float64   // the value of Drag at the start of the tick
	mass     body.Form // the added mass, with the terms that keep springs stable
	rigid    geom.Sym3 // the body's own inertia
}

// prepare readies a body's medium for the substeps.
func (m *immersion) prepare(b *body.Body, h float64) {
	m.Medium = b.Medium
	velocity := body.Join(b.Linear.Geom(), b.Angular.Geom())
	for i := range m.last {
		m.last[i] = velocity[i] - m.Unseen[i]
	}
	m.applied = body.Six{}
	m.power = m.Drag.At(&m.last)
	m.rigid = b.Inertia()

	m.mass = body.Form{}
	for i := range m.mass.Matrix {
		m.mass.Matrix[i] = m.Stiffness.Matrix[i] * (h * h / 4)
	}
	pendulum := float64((m.Lever.X.Len() + m.Lever.Y.Len() + m.Lever.Z.Len()) * (h * h / 4))
	for i := 3; i < 6; i++ {
		m.mass.Matrix[at(i, i)] += pendulum
	}
	m.momentum = m.mass.Apply(&m.last)

	// Mass that was not carried along in the last tick is still at rest in the medium,
	// and the body must share its momentum with it. That is the slam of entering water.
	carried, moving := 1.0, m.Inertia.Apply(&m.last)
	if energy := m.Inertia.At(&m.last); energy > m.Carried {
		carried = m.Carried / energy
	}
	for i := range m.momentum {
		m.momentum[i] += float64(carried*moving[i]) + float64((1-carried)*m.Inertia.Pull[i])
	}
	for i := range m.mass.Matrix {
		m.mass.Matrix[i] += m.Inertia.Matrix[i]
	}
}

// apply lets the medium act for one substep.
func (m *immersion) apply(b *body.Body, s *kernel.State, h float64) {
	// Drag was stated for the speed at the start of the tick. Scaling it by the speed
	// at the start of each substep solves v' = −c·v² exactly.
	drag := 1.0
	if m.power > 0 {
		const mostGrowth = 2
		drag = min(mostGrowth, math.Sqrt(m.Drag.At(&m.last)/m.power))
	}
	turn := s.Turn.V.Geom().Scale(2)
	moved := body.Join(s.Shift.Geom(), turn)
	spring := m.Stiffness.Apply(&moved)
	// Σ (θ × r) × f, from the columns Σ r·f of Lever.
	tilt := m.Lever.Unapply(turn).Sub(turn.Scale(m.Lever.X.X + m.Lever.Y.Y + m.Lever.Z.Z))
	force := body.Join(m.Force, m.Torque.Add(tilt))

	free := body.Join(s.Linear.Geom(), s.Angular.Geom())
	var system [21]float64
	var momentum body.Six
	for i := range free {
		free[i] -= m.applied[i] // The warm start repeated it.
		momentum[i] = m.momentum[i] + float64(h*(force[i]-spring[i]+m.Damping.Pull[i]+float64(drag*m.Drag.Pull[i])))
	}
	for i := range system {
		system[i] = m.mass.Matrix[i] + float64(h*(m.Damping.Matrix[i]+float64(drag*m.Drag.Matrix[i])))
	}
	m.addRigid(b, &free, &system, &momentum)
	solveSymmetric(&system, &momentum)

	linear, angular := momentum.Split()
	s.Linear, s.Angular = kernel.ToVec(linear), kernel.ToVec(angular)
	m.last = body.Join(s.Linear.Geom(), s.Angular.Geom())
	m.momentum = m.mass.Apply(&m.last)
	for i := range free {
		m.applied[i] = m.last[i] - free[i]
	}
}

// addRigid adds the body's own mass and momentum, and takes the locked axes out.
func (m *immersion) addRigid(b *body.Body, velocity *body.Six, system *[21]float64, momentum *body.Six) {
	linear, angular := velocity.Split()
	inertia := m.rigid
	own := body.Join(linear.Scale(b.Mass), inertia.Apply(angular))
	for i := range own {
		momentum[i] += own[i]
	}
	for i := range 3 {
		system[at(i, i)] += b.Mass
	}
	system[at(3, 3)] += inertia.Diagonal.X
	system[at(4, 4)] += inertia.Diagonal.Y
	system[at(5, 5)] += inertia.Diagonal.Z
	system[at(5, 4)] += inertia.Off.X
	system[at(5, 3)] += inertia.Off.Y
	system[at(4, 3)] += inertia.Off.Z
	for i := 0; i < 6 && b.Locks != 0; i++ {
		if b.Locks>>i&1 != 0 {
			for j := range 6 {
				system[at(max(i, j), min(i, j))] = 0
			}
			system[at(i, i)] = 1
			momentum[i] = 0
		}
	}
}

// at returns an entry's place in a lower triangle that is stored by rows.
func at(row, column int) int { return row*(row+1)/2 + column }

// solveSymmetric replaces x by M⁻¹·x, and the positive definite M by its factors L·D·Lᵀ.
func solveSymmetric(m *[21]float64, x *body.Six) {
	var inverse body.Six
	for i := range 6 {
		row := m[at(i, 0) : at(i, i)+1]
		for j := 1; j < i; j++ {
			for k, l := range m[at(j, 0):at(j, j)] {
				row[j] -= float64(row[k] * l)
			}
		}
		floor := row[i] * 1e-14 // Below this a pivot is all rounding.
		for j, scaled := range row[:i] {
			row[j] = scaled * inverse[j]
			row[i] -= float64(scaled * row[j])
			x[i] -= float64(row[j] * x[j])
		}
		inverse[i] = 1 / max(row[i], floor)
	}
	for i := range x {
		x[i] *= inverse[i]
	}
	for i := 5; i > 0; i-- {
		for j, l := range m[at(i, 0):at(i, i)] {
			x[j] -= float64(l * x[i])
		}
	}
}

// store keeps what the medium needs in the next tick.
func (m *immersion) store(s *kernel.State) {
	m.Unseen = body.Join(s.Linear.Geom(), s.Angular.Geom())
	for i := range m.Unseen {
		m.Unseen[i] -= m.last[i]
	}
	m.Carried = m.Inertia.At(&m.last)
}
