package mechanism

import (
	"slices"

	"github.com/clinker-physics/clinker/internal/body"
)

// A direct solve costs several times what the wide kernels do, and a crowd of ragdolls does not need it. A limp machine is a
// few bodies of like mass, loose in the world, on balls and hinges that nothing drives. It can put no load on a joint that
// iteration would not hold, so it is left to the wide kernels until it meets one, and the [Mender] sees to hard knocks.

const (
	// heavy is how many times its own mass a body may bear and be left to the wide kernels.
	heavy = 32

	mostLimpBodies = 24
	limpBend       = 0.05 // rad, over all its joints
	limpSpin       = 60   // rad/s
	limpSpeed      = 20   // m/s, against what it touches
	limpKick       = 10   // m/s that an impulse of its warm start may give one of its bodies
)

// mayBeLimp reports whether a machine is of the right make.
func (m *machine) mayBeLimp() bool {
	return m.loose && m.bodies <= mostLimpBodies && !m.grounded && !m.hasLoop()
}

// isLimp also goes by how it moves, and by what its joints bore in the last tick.
func (m *machine) isLimp(joints []*body.Joint) bool {
	if !m.mayBeLimp() || m.load > heavy*m.lightest || m.spinSq > limpSpin*limpSpin {
		return false
	}
	const still = 1 // m/s. A blow is soon over, so only the load of a machine at rest counts.
	if m.velocities.Max.Sub(m.velocities.Min).LenSq() > still*still {
		return true
	}
	var bend float64
	for _, j := range joints {
		bend += float64(sag(j))
	}
	return bend < limpBend
}

// sag returns about how far, in radians, the wide kernels let a joint give under its couple.
func sag(j *body.Joint) float64 {
	const give = 0.1 / 60 // rad for each rad/s that its impulse would give the lighter body
	inertia := min(j.A.LocalInertia.Geom().Trace(), j.B.LocalInertia.Geom().Trace()) / 2
	return give * j.Couple.Geom().Len() / inertia
}

// findWedged marks the machines that would hand the wide kernels a great impulse. A direct solve holds a wedged limb with thousands
// of times its weight, in impulses that cancel only as a whole. The wide kernels would throw it with what no longer cancels.
func (s *Set) findWedged() {
	for i := range s.machines {
		m := &s.machines[i]
		m.wedged = m.sparse && !m.direct && slices.ContainsFunc(s.jointsOf(m), kicks)
	}
	for i := range s.offered {
		o := &s.offered[i]
		if s.mayJoin(o.A) && s.mayJoin(o.B) {
			continue
		}
		// A direct machine's warm start would be out of balance too, without its contact with a limp one.
		for _, b := range [...]*body.Body{o.A, o.B} {
			if m := s.machine(b); m != nil && o.impulse() > limpKick*b.Mass {
				m.wedged = true
			}
		}
	}
}

// relieve starts the wedged machines, and their contacts, from no impulse.
func (s *Set) relieve() {
	for i := range s.machines {
		if m := &s.machines[i]; m.wedged {
			for _, j := range s.jointsOf(m) {
				j.Rescale(0)
			}
		}
	}
	for i := range s.offered {
		if o := &s.offered[i]; s.isWedged(o.A) || s.isWedged(o.B) {
			o.Manifold.Impulses.Rescale(0)
		}
	}
}

func (s *Set) isWedged(b *body.Body) bool {
	m := s.machine(b)
	return m != nil && m.wedged
}

// kicks reports whether a joint's last impulse is too great for its lighter body.
func kicks(j *body.Joint) bool {
	most := limpKick * min(j.A.Mass, j.B.Mass)
	return j.Impulse.Geom().LenSq() > most*most
}
