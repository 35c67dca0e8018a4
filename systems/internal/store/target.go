package store

import (
	"unsafe"

	"github.com/mlange-42/arche/ecs"

	"github.com/clinker-physics/clinker/components"
	"github.com/clinker-physics/clinker/internal/body"
	"github.com/clinker-physics/clinker/internal/geom"
)

// target is where an entity's motion is. Any field may be nil, and all are if it has died.
type target struct {
	transform *components.Transform
	velocity  *components.Velocity
	seen      *sighting
}

func (s *Store) targetOf(entity ecs.Entity) target {
	if !s.World.Alive(entity) {
		return target{}
	}
	return target{s.Transform.Of(entity), s.Velocity.Of(entity), s.sightingOf(entity)}
}

// batchSize is how many bodies' targets are found at once.
const batchSize = 32

// findTargets finds the targets of a batch of bodies, and has the motion of both fetched. A step pushes these out
// of the cache and bodies are not in the order of their rows, so one at a time would wait for each line in turn.
func (s *Store) findTargets(bodies []*body.Body, found *[batchSize]target) {
	var lines [batchSize][4]unsafe.Pointer
	all := unsafe.Slice(&lines[0][0], len(lines[0])*len(bodies))
	for i, b := range bodies {
		lines[i][0], lines[i][1] = unsafe.Pointer(&b.Origin), unsafe.Pointer(&b.Rotation)
		lines[i][2], lines[i][3] = unsafe.Pointer(&b.Linear), unsafe.Pointer(&b.Angular.Z)
	}
	prefetch(all)
	for i, b := range bodies {
		t := s.targetOf(EntityOf(b.Tag))
		found[i] = t
		if t.transform != nil {
			lines[i][0] = unsafe.Pointer(t.transform)
		}
		if t.velocity != nil { // It may lie across two lines.
			lines[i][1], lines[i][2] = unsafe.Pointer(t.velocity), unsafe.Pointer(&t.velocity.Angular[2])
		}
		if t.seen != nil {
			lines[i][3] = unsafe.Pointer(t.seen)
		}
	}
	prefetch(all)
}

// holds reports whether the components have the pose and velocity of a body.
func (t *target) holds(b *body.Body) bool {
	return t.transform != nil && HasPose(b, t.transform) && (t.velocity == nil || HasVelocity(b, t.velocity))
}

// editedAsleep reports whether a body that was asleep when the solver began has been edited
// since. The next fold must find that edit as the game left it.
func (t *target) editedAsleep(b *body.Body) bool {
	if t.transform == nil || !samePose(b.Previous.Origin, b.Previous.Rotation, t.transform) {
		return true
	}
	return t.velocity != nil && *t.velocity != components.Velocity{}
}

// setPose writes a pose, which the next scan will not take for an edit.
func (t *target) setPose(position geom.Vec3, q geom.Quat) {
	if t.transform == nil {
		return
	}
	geom.Put(&t.transform.Position, position)
	geom.Put(&t.transform.Rotation.V, q.Vec())
	t.transform.Rotation.W = q.W
	if t.seen != nil {
		t.seen.pose = digestPose(t.transform)
		t.seen.noteWritten()
	}
}

// setVelocity does the same for a velocity.
func (t *target) setVelocity(linear, angular geom.Vec3) {
	if t.velocity == nil {
		return
	}
	geom.Put(&t.velocity.Linear, linear)
	geom.Put(&t.velocity.Angular, angular)
	if t.seen != nil {
		t.seen.velocity = digestVelocity(t.velocity)
		t.seen.noteWritten()
	}
}
