package body

import (
	"slices"

	"github.com/clinker-physics/clinker/internal/kernel"
)

// Joint ties two bodies together. It acts while both are present.
type Joint struct {
	kernel.Joint
	JointOptions
	Key uint64
	Tag Tag
}

// JointOptions are a joint's settings that the kernels do not hold.
type JointOptions struct {
	A, B                    *Body
	Pin                     bool // It only holds two points together.
	Collide                 bool
	BreakForce, BreakTorque float64 // 0 is never
}

// Other returns the body that is not b.
func (j *Joint) Other(b *Body) *Body {
	if j.A == b {
		return j.B
	}
	return j.A
}

// Running reports whether a motor is trying to move the joint.
func (j *Joint) Running() bool {
	const arrived = 1e-3 // m or rad
	for i, position := range j.Positions.Geom().Array() {
		f := &j.Freedoms[i]
		off := position - float64(f.Target)
		seeking := f.Gain > 0 && off*off > arrived*arrived
		if f.MaxForce > 0 && (f.Speed != 0 || seeking) {
			return true
		}
	}
	return false
}

// Muted reports whether a joint keeps two bodies from colliding.
func Muted(a, b *Body) bool {
	if len(b.Joints) < len(a.Joints) {
		a, b = b, a
	}
	return slices.ContainsFunc(a.Joints, func(j *Joint) bool { return j.Other(a) == b && !j.Collide })
}
