package mechanism

import (
	"iter"
	"math"

	"github.com/clinker-physics/clinker/internal/body"
	"github.com/clinker-physics/clinker/internal/kernel"
)

// Choose finds the machines and the contacts that are too hard for the wide kernels, and reports whether
// they are not those of the last call. The rest are left with a warm start that those kernels can bear.
func (s *Set) Choose(tick float64) (changed bool) {
	s.weigh()
	for i := range s.machines {
		m := &s.machines[i]
		direct := m.sparse && !m.isLimp(s.jointsOf(m))
		changed = changed || direct != m.direct
		m.direct = direct
	}
	for i := range s.offered {
		o := &s.offered[i]
		hard := s.strains(o, o.A, o.B, tick) || s.strains(o, o.B, o.A, tick)
		hard = hard && s.mayJoin(o.A) && s.mayJoin(o.B)
		changed = changed || hard != o.hard
		o.hard = hard
	}
	s.findWedged()
	s.relieve()
	return changed
}

// Hurried yields a body of each machine whose anchors swing round too fast for some substeps, and how many it needs.
func (s *Set) Hurried(tick float64, substeps int) iter.Seq2[*body.Body, int] {
	const (
		turn = 0.25 // rad in a substep
		most = 16   // times as many
	)
	return func(yield func(*body.Body, int) bool) {
		slow := turn * float64(substeps) / tick
		for i := range s.machines {
			m := &s.machines[i]
			if !m.direct || m.spinSq < slow*slow {
				continue
			}
			var spinSq float64
			for _, j := range s.jointsOf(m) {
				spinSq = max(spinSq, swingSq(j.A, j.AnchorA), swingSq(j.B, j.AnchorB))
			}
			first := s.jointsOf(m)[0]
			needed := min(int(math.Sqrt(spinSq)*tick/turn), most*substeps)
			if needed > substeps && !yield(s.bodies[movingEnd(first.A, first.B)], needed) {
				return
			}
		}
	}
}

// swingSq returns the square of a body's spin if that carries an anchor round, as a wheel's does not.
func swingSq(b *body.Body, anchor kernel.Vec) float64 {
	spin, arm := b.Angular.Geom(), b.Rotation.Geom().Rotate(anchor.Geom()).Sub(b.Arm.Geom())
	if spin.Cross(arm).LenSq() < body.Speculative*body.Speculative*spin.LenSq() {
		return 0
	}
	return spin.LenSq()
}

// weigh brings up to date what the machines are, and what they bear.
func (s *Set) weigh() {
	for i := range s.machines {
		m := &s.machines[i]
		m.mass, m.load = 0, 0
		m.thrust, m.spinSq = 0, 0
		if m.loose || !m.sparse {
			continue
		}
		for _, j := range s.jointsOf(m) {
			m.thrust = max(m.thrust, thrustOf(j))
		}
	}
	for _, i := range s.members {
		s.machines[s.machineOf[i]].weigh(s.bodies[i])
	}
	for i := range s.offered {
		o := &s.offered[i]
		s.bear(o, o.A, o.B)
		s.bear(o, o.B, o.A)
	}
}

// bear counts what another body does to b as a load on b's machine, if it comes down on it or crashes into it.
func (s *Set) bear(o *offer, b, other *body.Body) {
	m := s.machine(b)
	if m == nil || !m.mayBeLimp() {
		return
	}
	// Limbs that are wedged among other limbs press hard, but with no load behind them.
	wedged := s.machine(other) != nil && s.machine(other).mayBeLimp()
	if m.speedSqAgainst(other) > limpSpeed*limpSpeed || !wedged && o.impulse() > limpSpeed*b.Mass {
		m.load = unbounded
	}
	if moves(other) && s.massOf(other) > m.load && !s.upholds(o, other) {
		m.load = s.massOf(other)
	}
}

// impulse returns that of the contact's last substep.
func (o *offer) impulse() (sum float64) {
	for _, point := range o.Manifold.Impulses.Normal {
		sum += float64(point)
	}
	return sum
}

// upholds reports whether one of a contact's bodies is under the other, as a deck is.
func (s *Set) upholds(o *offer, b *body.Body) bool {
	const steep = 0.5 // a cosine
	down := o.A.Rotation.Geom().Rotate(o.Manifold.Normal.Geom()).Dot(s.Down)
	return b == o.A && down < -steep || b == o.B && down > steep
}

// massOf returns that of a dynamic body, with all that is joined to it.
func (s *Set) massOf(b *body.Body) float64 {
	if m := s.machine(b); m != nil {
		return m.mass
	}
	return b.Mass
}

// mayJoin reports whether a body can be in a system: it cannot if the wide kernels have its joints.
func (s *Set) mayJoin(b *body.Body) bool {
	m := s.machine(b)
	return m == nil || m.direct
}

// strains reports whether b's contact with another body is hard. The wide kernels know only of the mass of b itself, so they
// need many sweeps to stop what is joined to it, or to let go of it. They also keep its inertia fixed as it turns.
func (s *Set) strains(o *offer, b, other *body.Body, tick float64) bool {
	const (
		fast    = 3   // m/s
		turn    = 0.2 // rad in a tick
		pressed = 1   // m/s: what its last impulse would give the body alone
	)
	m := s.machine(b)
	if m == nil || !m.direct {
		return false
	}
	load := max(m.load, m.thrust)
	if moves(other) && !s.upholds(o, other) {
		load = max(load, s.massOf(other))
	}
	spins := b.Gyroscopic > 0 && b.Angular.Geom().LenSq()*tick*tick > turn*turn
	crashes := m.bodies > 1 && m.speedSqAgainst(other) > fast*fast
	return s.machine(other) == m || load > heavy*b.Mass || o.impulse() > pressed*b.Mass || spins || crashes
}
