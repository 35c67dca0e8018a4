package mechanism

import (
	"iter"
	"math"

	"github.com/clinker-physics/clinker/internal/body"
	"github.com/clinker-physics/clinker/internal/kernel"
	"github.com/clinker-physics/clinker/internal/solver"
	"github.com/clinker-physics/clinker/jobs"
)

// Choose finds the machines and the contacts that are too hard for the wide kernels, and reports whether
// they are not those of the last call. The rest are left with a warm start that those kernels can bear.
func (s *Set) Choose(team *jobs.Team, tick float64) (changed bool) {
	s.weigh(team)
	for i := range s.machines {
		m := &s.machines[i]
		direct := m.sparse && !m.isLimp()
		changed = changed || direct != m.direct
		m.direct = direct
	}
	for i := range s.offered {
		o := &s.offered[i]
		hard := s.mayJoin(o.Ends) && (s.strains(o, o.A, o.B, tick) || s.strains(o, o.B, o.A, tick))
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

// mayJoin reports whether a contact can be in a system: it cannot if the wide kernels have the joints of one of its bodies.
func (s *Set) mayJoin(ends solver.Ends) bool {
	a, b := s.machineByIndex(ends.A), s.machineByIndex(ends.B)
	return (a == nil || a.direct) && (b == nil || b.direct)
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
