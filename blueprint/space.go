package blueprint

import (
	"cmp"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/clinker-physics/clinker/components"
	"github.com/clinker-physics/clinker/internal/geom"
)

// space is an entity's own space as seen from another. It uses geom and not mathgl, so that peers on
// different processors spawn the same bits.
type space struct {
	pose  geom.Pose
	scale float64
}

func spaceOf(t components.Transform) space {
	return space{geom.Pose{Position: geom.V(t.Position), Rotation: rotationOf(t.Rotation)}, cmp.Or(t.Scale, 1)}
}

func rotationOf(q mgl64.Quat) geom.Quat { return geom.Q(q.W, q.V).Unit() }

func quatOf(q geom.Quat) mgl64.Quat { return mgl64.Quat{W: q.W, V: vectorOf(q.Vec())} }

// vectorOf adds zero, which keeps "-0" out of files.
func vectorOf(v geom.Vec3) mgl64.Vec3 { return v.Add(geom.Vec3{}).Array() }

func (s space) transform() components.Transform {
	return components.Transform{Position: vectorOf(s.pose.Position), Rotation: quatOf(s.pose.Rotation), Scale: s.scale}
}

// point takes a point out of the space.
func (s space) point(p mgl64.Vec3) mgl64.Vec3 {
	return vectorOf(s.pose.Apply(geom.V(p).Scale(s.scale)))
}

// direction takes a direction out of the space.
func (s space) direction(d mgl64.Vec3) mgl64.Vec3 { return vectorOf(s.pose.Rotation.Rotate(geom.V(d))) }

// mul takes another space out of this one.
func (s space) mul(inner space) space {
	inner.pose.Position = inner.pose.Position.Scale(s.scale)
	return space{s.pose.Mul(inner.pose), s.scale * inner.scale}
}

// relative is the inverse of mul.
func (s space) relative(other space) space {
	pose := s.pose.Relative(other.pose)
	pose.Position = pose.Position.Scale(1 / s.scale)
	return space{pose, other.scale / s.scale}
}

func (s space) inverse() space { return s.relative(spaceOf(components.Transform{})) }
