package mechanism

import "github.com/clinker-physics/clinker/internal/body"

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
func (m *machine) isLimp() bool {
	if !m.mayBeLimp() || m.load > heavy*m.lightest || m.spinSq > limpSpin*limpSpin {
		return false
	}
	const still = 1 // m/s. A blow is soon over, so only the load of a machine at rest counts.
	return m.velocities.Max.Sub(m.velocities.Min).LenSq() > still*still || m.bend < limpBend
}

// weighJoint counts in one of the machine's joints.
func (m *machine) weighJoint(j *body.Joint) {
	if !m.loose {
		m.thrust = max(m.thrust, thrustOf(j))
	} else if m.mayBeLimp() {
		m.bend += float64(sag(j))
		m.kicked = m.kicked || kicks(j)
	}
}

// sag returns about how far, in radians, the wide kernels let a joint give under its couple.
func sag(j *body.Joint) float64 {
	const give = 0.1 / 60 // rad for each rad/s that its impulse would give the lighter body
	inertia := min(j.A.LocalInertia.Geom().Trace(), j.B.LocalInertia.Geom().Trace()) / 2
	return give * j.Couple.Geom().Len() / inertia
}

// findWedged marks the machines that would hand the wide kernels a great impulse. A direct solve holds a wedged
// limb with thousands of times its weight, in impulses that cancel only as a whole. The wide kernels would throw it
// with what no longer cancels.
func (s *Set) findWedged() {
	for i := range s.machines {
		m := &s.machines[i]
		m.wedged = !m.direct && m.kicked
	}
	for i := range s.offered {
		o := &s.offered[i]
		if s.mayJoin(o.Ends) {
			continue
		}
		// A direct machine's warm start would be out of balance too, without its contact with a limp one.
		for side, end := range [...]int32{o.Ends.A, o.Ends.B} {
			if m := s.machineByIndex(end); m != nil && o.kicks[side] {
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
		if o := &s.offered[i]; s.isWedged(o.Ends.A) || s.isWedged(o.Ends.B) {
			o.Manifold.Impulses.Rescale(0)
		}
	}
}

func (s *Set) isWedged(index int32) bool {
	m := s.machineByIndex(index)
	return m != nil && m.wedged
}

// kicks reports whether a joint's last impulse is too great for its lighter body.
func kicks(j *body.Joint) bool {
	most := limpKick * min(j.A.Mass, j.B.Mass)
	return j.Impulse.Geom().LenSq() > most*most
}
