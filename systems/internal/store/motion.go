package store

import (
	"slices"

	"github.com/clinker-physics/clinker/components"
	"github.com/clinker-physics/clinker/internal/body"
	"github.com/clinker-physics/clinker/internal/geom"
	"github.com/clinker-physics/clinker/internal/kernel"
	"github.com/go-gl/mathgl/mgl64"
	"github.com/mlange-42/arche/ecs"
)

// A body's components are what the engine last wrote or read, so one that does not
// match the body has been edited.

// HasPose reports whether a transform is the body's pose.
func HasPose(b *body.Body, t *components.Transform) bool { return samePose(b.Origin, b.Rotation, t) }

func samePose(position geom.Vec3, rotation kernel.Quat, t *components.Transform) bool {
	v := geom.At(&t.Rotation.V)
	q := geom.Quat{X: v.X, Y: v.Y, Z: v.Z, W: t.Rotation.W}
	return position == geom.At(&t.Position) && (rotation == kernel.ToQuat(q) || rotation == kernel.ToQuat(q.Unit()))
}

// HasVelocity reports whether a velocity is the body's.
func HasVelocity(b *body.Body, v *components.Velocity) bool {
	return b.Linear == kernel.ToVec(geom.At(&v.Linear)) && b.Angular == kernel.ToVec(geom.At(&v.Angular))
}

// Unmoved reports whether a body's entity is alive and has the pose and velocity that the engine gave it.
func (s *Store) Unmoved(b *body.Body) bool {
	entity := EntityOf(b.Tag)
	if !s.World.Alive(entity) {
		return false
	}
	t, v := s.Transform.Of(entity), s.Velocity.Of(entity)
	return t != nil && HasPose(b, t) && (v == nil || HasVelocity(b, v))
}

// editedAsleep reports whether a body that was asleep when the solver began has been edited
// since. The next fold must find that edit as the game left it.
func (s *Store) editedAsleep(b *body.Body) bool {
	entity := EntityOf(b.Tag)
	if !s.World.Alive(entity) {
		return true
	}
	t, v := s.Transform.Of(entity), s.Velocity.Of(entity)
	return t == nil || !samePose(b.Previous.Origin, b.Previous.Rotation, t) || v != nil && *v != components.Velocity{}
}

// target is where a body's motion is written. Either component may be nil.
type target struct {
	transform *components.Transform
	velocity  *components.Velocity
}

func (s *Store) targetOf(entity ecs.Entity) target {
	return target{s.Transform.Of(entity), s.Velocity.Of(entity)}
}

func (t target) setPose(position geom.Vec3, q geom.Quat) {
	if t.transform != nil {
		geom.Put(&t.transform.Position, position)
		geom.Put(&t.transform.Rotation.V, q.Vec())
		t.transform.Rotation.W = q.W
	}
}

func (t target) setVelocity(linear, angular geom.Vec3) {
	if t.velocity != nil {
		geom.Put(&t.velocity.Linear, linear)
		geom.Put(&t.velocity.Angular, angular)
	}
}

// WriteBodies writes the pose and velocity of bodies that have just been stepped. Workers may write
// different bodies at once.
func (s *Store) WriteBodies(all []*body.Body) {
	var found [32]target // Finding several before writing any overlaps the waits for memory.
	for bodies := range slices.Chunk(all, len(found)) {
		for i, b := range bodies {
			found[i] = target{}
			if !b.WokeInStep || !s.editedAsleep(b) {
				found[i] = s.targetOf(EntityOf(b.Tag))
			}
		}
		for i, b := range bodies {
			found[i].setPose(b.Origin, b.Rotation.Geom())
			found[i].setVelocity(b.Linear.Geom(), b.Angular.Geom())
			b.WokeInStep = false
		}
		for i, b := range bodies {
			s.acceptMotion(EntityOf(b.Tag), found[i].transform, found[i].velocity)
		}
	}
}

// WriteVelocity writes the velocity of a body whose entity is alive.
func (s *Store) WriteVelocity(b *body.Body) {
	entity := EntityOf(b.Tag)
	t := s.targetOf(entity)
	t.setVelocity(b.Linear.Geom(), b.Angular.Geom())
	s.acceptMotion(entity, nil, t.velocity)
}

// Motion is the fields of a body's components that a tick writes.
type Motion struct {
	Position mgl64.Vec3
	Rotation mgl64.Quat
	components.Velocity
}

// MotionOf reads them from an entity that is alive.
func (s *Store) MotionOf(entity ecs.Entity) (m Motion) {
	if t := s.Transform.Of(entity); t != nil {
		m.Position, m.Rotation = t.Position, t.Rotation
	}
	if v := s.Velocity.Of(entity); v != nil {
		m.Velocity = *v
	}
	return m
}

// SetMotion is the inverse of MotionOf.
func (s *Store) SetMotion(entity ecs.Entity, m *Motion) {
	t := s.targetOf(entity)
	t.setPose(geom.V(m.Position), geom.Q(m.Rotation.W, m.Rotation.V))
	t.setVelocity(geom.V(m.Linear), geom.V(m.Angular))
	s.acceptMotion(entity, t.transform, t.velocity)
}
