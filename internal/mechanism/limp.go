package mechanism

import "github.com/clinker-physics/clinker/internal/body"

// A direct solve costs several times what the wide kernels do, and a crowd of ragdolls does not need it. A limp machine is a
// few bodies of like mass, loose in the world, on balls and hinges that nothing drives. It can put no load on a joint that
// iteration would not hold, so it is left to the wide kernels until it meets one, and the [Mender] sees to hard knocks.

const (
	// heavy is how many times its own mass a body may bear and be left to the wide kernels.
	heavy = 32

	mostLimpBodies = 24
	limpSpin       = 60 // rad/s
	limpSpeed      = 20 // m/s, against what it touches
)

// mayBeLimp reports whether a machine is of the right make.
func (m *machine) mayBeLimp() bool { return m.bodies <= mostLimpBodies && !m.grounded && !m.hasLoop() }

// isLimp also goes by what its joints are now set to, and by what they bore in the last tick.
func (m *machine) isLimp(joints []*body.Joint) bool {
	if !m.mayBeLimp() || m.thrust > 0 || m.load > heavy*m.lightest || m.spinSq > limpSpin*limpSpin {
		return false
	}
	const still = 1 // m/s. A blow is soon over, so only the load of a machine at rest counts.
	resting := m.velocities.Max.Sub(m.velocities.Min).LenSq() < still*still
	for _, j := range joints {
		if !isLoose(j) || resting && sags(j, m.bodies) {
			return false
		}
	}
	return true
}

func isLoose(j *body.Joint) bool {
	if j.Extras != nil || j.BreakForce > 0 || j.BreakTorque > 0 || j.Ball+j.Hinge == 0 {
		return false
	}
	return j.Pin || j.Freedoms[twistSlot].Stiffness+j.Freedoms[swingSlot].Stiffness == 0
}

// sags reports whether a joint's couple would bend a machine of some bodies by a tenth of a radian, if all did as much.
func sags(j *body.Joint, bodies int32) bool {
	const most = 60 // rad/s: the spin that an impulse gives, in the wide kernels, when it is held by a tenth of a radian
	inertia := float64(min(j.A.LocalInertia.Geom().Trace(), j.B.LocalInertia.Geom().Trace()) / 2)
	limit := most * inertia / float64(bodies)
	return j.Couple.Geom().LenSq() > limit*limit
}
