package body

import (
	"slices"

	"github.com/clinker-physics/clinker/internal/geom"
	"github.com/clinker-physics/clinker/internal/kernel"
)

// Joint ties two bodies together. It acts while both are present.
type Joint struct {
	kernel.Joint
	JointOptions
	Extras *JointExtras // nil if the wide kernels can solve it
	Key    uint64
	Tag    Tag
}

// JointOptions are a joint's settings that the kernels do not hold.
type JointOptions struct {
	A, B                    *Body
	Pin                     bool // It only holds two points together.
	Collide                 bool
	BreakForce, BreakTorque float64 // 0 is never
}

// JointExtras is what only package mechanism can do.
type JointExtras struct {
	// With six freedoms, the spec's three are the slides, and these are the turns.
	// FirstTurn is the axis of the one that is taken first.
	Six       bool
	FirstTurn uint8
	Turns     [3]kernel.Freedom

	CountsTurns bool
	Winch       bool // Its motor cannot push.
	Drive       Drive

	// A gear's or a pulley's one freedom is a weighted sum of those of two other joints. Its own
	// bodies are one of each of theirs, which puts all in one island.
	Coupled [2]*Joint
	Weights [2]float64
	Pulley  bool // The sum is of their whole lengths, and not of how far they have moved.
}

// Drive turns a ball joint to a rotation.
type Drive struct {
	Target    geom.Quat // of B's frame in A's
	MaxTorque float64   // N·m; 0 if there is none
	MaxSpeed  float64   // rad/s
}

// ServoGain is how quickly, in 1/s, a motor closes the last of the way to its target.
const ServoGain = 20

// Couples reports whether the joint is a gear or a pulley.
func (j *Joint) Couples() bool { return j.Extras != nil && j.Extras.Coupled[0] != nil }

// Acts reports whether the joint is in, and all that it needs is present.
func (j *Joint) Acts() bool {
	present := func(j *Joint) bool { return j.A != nil && j.A.Present && j.B.Present }
	return present(j) && (!j.Couples() || present(j.Extras.Coupled[0]) && present(j.Extras.Coupled[1]))
}

// Loose reports whether the joint is a ball or a hinge with nothing but stops and friction.
func (j *Joint) Loose() bool {
	passive := func(f *kernel.Freedom) bool { return f.Stiffness == 0 && f.Speed == 0 && f.Gain == 0 }
	unbreakable := j.BreakForce == 0 && j.BreakTorque == 0
	return j.Extras == nil && unbreakable && j.Ball+j.Hinge > 0 && passive(&j.Freedoms[1]) && passive(&j.Freedoms[2])
}

// Other returns the body that is not b.
func (j *Joint) Other(b *Body) *Body {
	if j.A == b {
		return j.B
	}
	return j.A
}

// HasMotor reports whether the joint has a motor or a drive, running or not.
func (j *Joint) HasMotor() bool {
	motor := func(f kernel.Freedom) bool { return f.MaxForce > 0 }
	if j.Extras != nil && (j.Extras.Drive.MaxTorque > 0 || slices.ContainsFunc(j.Extras.Turns[:], motor)) {
		return true
	}
	return slices.ContainsFunc(j.Freedoms[:], motor)
}

// Running reports whether a motor is trying to move the joint.
func (j *Joint) Running() bool { return j.Thrust() > 0 }

// Thrust returns the greatest force or torque of the motors that are trying to move the joint.
func (j *Joint) Thrust() float64 {
	if j.Pin {
		return 0
	}
	positions := j.Positions
	if j.Length > 0 {
		positions.X = j.Length
	}
	most := thrust(&j.Freedoms, positions)
	if j.Extras == nil {
		return most
	}
	if j.MorePositions.Geom().LenSq() > arrived*arrived {
		most = max(most, j.Extras.Drive.MaxTorque)
	}
	return max(most, thrust(&j.Extras.Turns, j.MorePositions))
}

// arrived is how near, in m or rad, a motor's target counts as reached.
const arrived = 1e-3

func thrust(freedoms *[3]kernel.Freedom, positions kernel.Vec) (most float64) {
	for i := range freedoms {
		f := &freedoms[i]
		if f.MaxForce == 0 {
			continue
		}
		off := positions.Geom().At(i) - float64(f.Target)
		if seeking := f.Gain > 0 && off*off > arrived*arrived; seeking || f.Speed != 0 {
			most = max(most, float64(f.MaxForce))
		}
	}
	return most
}

// Muted reports whether a joint keeps two bodies from colliding.
func Muted(a, b *Body) bool {
	if len(b.Joints) < len(a.Joints) {
		a, b = b, a
	}
	return slices.ContainsFunc(a.Joints, func(j *Joint) bool { return j.Other(a) == b && !j.Collide })
}
