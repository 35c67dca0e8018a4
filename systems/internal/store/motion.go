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
	t := s.targetOf(EntityOf(b.Tag))
	return t.holds(b)
}

// Moved appends the entities of those bodies that are not [Store.Unmoved].
func (s *Store) Moved(all []*body.Body, moved []ecs.Entity) []ecs.Entity {
	var found [batchSize]target
	for bodies := range slices.Chunk(all, batchSize) {
		s.findTargets(bodies, &found)
		for i, b := range bodies {
			if !found[i].holds(b) {
				moved = append(moved, EntityOf(b.Tag))
			}
		}
	}
	return moved
}

// WriteBodies writes the pose and velocity of bodies that have just been stepped. Workers may write
// different bodies at once.
func (s *Store) WriteBodies(all []*body.Body) {
	var found [batchSize]target
	for bodies := range slices.Chunk(all, batchSize) {
		s.findTargets(bodies, &found)
		for i, b := range bodies {
			if !b.WokeInStep || !found[i].editedAsleep(b) {
				found[i].setPose(b.Origin, b.Rotation.Geom())
				found[i].setVelocity(b.Linear.Geom(), b.Angular.Geom())
			}
			b.WokeInStep = false
		}
	}
}

// WriteVelocity writes the velocity of a body.
func (s *Store) WriteVelocity(b *body.Body) {
	t := s.targetOf(EntityOf(b.Tag))
	t.setVelocity(b.Linear.Geom(), b.Angular.Geom())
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
}
