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

// targets are where a body's motion is written: its components, and the watcher's copies, so that the next
// scan does not take it for an edit. Any may be nil.
type targets struct {
	transforms [2]*components.Transform
	velocities [2]*components.Velocity
}

func (t *targets) find(s *Store, entity ecs.Entity) {
	t.transforms[0] = s.Transform.Of(entity)
	t.transforms[1] = (*components.Transform)(s.copyOf(entity, s.Transform.id))
	t.velocities[0] = s.Velocity.Of(entity)
	t.velocities[1] = (*components.Velocity)(s.copyOf(entity, s.Velocity.id))
}

func (t *targets) setPose(position geom.Vec3, q geom.Quat) {
	for _, transform := range &t.transforms {
		if transform != nil {
			geom.Put(&transform.Position, position)
			geom.Put(&transform.Rotation.V, q.Vec())
			transform.Rotation.W = q.W
		}
	}
}

func (t *targets) setVelocity(linear, angular geom.Vec3) {
	for _, v := range &t.velocities {
		if v != nil {
			geom.Put(&v.Linear, linear)
			geom.Put(&v.Angular, angular)
		}
	}
}

// WriteBodies writes the pose and velocity of bodies that have just been stepped. Workers may write
// different bodies at once.
func (s *Store) WriteBodies(all []*body.Body) {
	var found [16]targets // Finding several before writing any overlaps the waits for memory.
	for bodies := range slices.Chunk(all, len(found)) {
		for i, b := range bodies {
			found[i] = targets{}
			if !b.WokeInStep || !s.editedAsleep(b) {
				found[i].find(s, EntityOf(b.Tag))
			}
		}
		for i, b := range bodies {
			found[i].setPose(b.Origin, b.Rotation.Geom())
			found[i].setVelocity(b.Linear.Geom(), b.Angular.Geom())
			b.WokeInStep = false
		}
	}
}

// WriteVelocity writes the velocity of a body whose entity is alive.
func (s *Store) WriteVelocity(b *body.Body) {
	var t targets
	t.find(s, EntityOf(b.Tag))
	t.setVelocity(b.Linear.Geom(), b.Angular.Geom())
}

// AcceptJoint keeps the next scan from taking the engine's own change of a joint for an edit.
func (s *Store) AcceptJoint(entity ecs.Entity) {
	if copied := (*components.Joint)(s.copyOf(entity, s.Joint.id)); copied != nil {
		*copied = *s.Joint.Of(entity)
	}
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
	var t targets
	t.find(s, entity)
	t.setPose(geom.V(m.Position), geom.Q(m.Rotation.W, m.Rotation.V))
	t.setVelocity(geom.V(m.Linear), geom.V(m.Angular))
}
