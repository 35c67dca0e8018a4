package ragdoll

import (
	"math"

	"github.com/clinker-physics/clinker/components"
	"github.com/clinker-physics/clinker/internal/geom"
	"github.com/clinker-physics/clinker/systems/physics"
	"github.com/go-gl/mathgl/mgl64"
)

// The package computes with geom, because mathgl's results differ between processors.

var yAxis = geom.Vec3{Y: 1}

func quatOf(q geom.Quat) mgl64.Quat { return mgl64.Quat{W: q.W, V: q.Vec().Array()} }

// readRotation gives a rotation unit length. Zero is no rotation.
func readRotation(q mgl64.Quat) geom.Quat { return geom.Q(q.W, q.V).Unit() }

func isFinite(rotation mgl64.Quat) bool {
	q := geom.Q(rotation.W, rotation.V)
	return q.Dot(q) <= math.MaxFloat64
}

func poseOf(b physics.Body) geom.Pose {
	return geom.Pose{Position: geom.V(b.Position()), Rotation: readRotation(b.Rotation())}
}

func transformOf(pose geom.Pose) components.Transform {
	return components.Transform{Position: pose.Position.Array(), Rotation: quatOf(pose.Rotation)}
}

// twistAbout returns the angle, within ±π, of the part of a rotation that is about a unit axis.
func twistAbout(axis geom.Vec3, q geom.Quat) float64 {
	sin := q.Vec().Dot(axis)
	if q.W < 0 {
		sin = -sin
	}
	return float64(2 * geom.Atan2(sin, math.Abs(q.W)))
}

// overlap reports whether two bones' capsules do at rest.
func overlap(a, b *Bone) bool {
	// The nearest points are a.From + s·u and b.From + t·v. Take s for the two lines, then the best t for that, then the best s.
	u, v := a.span(), b.span()
	between := geom.V(b.From).Sub(geom.V(a.From))
	across := u.Reject(v.Unit())
	var s float64
	if across.LenSq() > 1e-12*u.LenSq() {
		s = geom.Clamp(between.Dot(across)/across.LenSq(), 0, 1)
	}
	t := geom.Clamp(u.Scale(s).Sub(between).Dot(v)/v.LenSq(), 0, 1)
	onB := between.AddScaled(v, t)
	s = geom.Clamp(onB.Dot(u)/u.LenSq(), 0, 1)
	return onB.AddScaled(u, -s).Len() < a.Radius+b.Radius
}
