package mechanism

import (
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
