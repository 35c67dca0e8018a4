package physics

import (
	"github.com/clinker-physics/clinker/components"
	"github.com/clinker-physics/clinker/internal/body"
	"github.com/clinker-physics/clinker/internal/geom"
	"github.com/clinker-physics/clinker/internal/kernel"
	"github.com/mlange-42/arche/ecs"
)

// A body's components are what the engine last wrote or read, so one that does not
// match the body has been edited.

func hasPose(b *body.Body, t *components.Transform) bool { return samePose(b.Origin, b.Rotation, t) }

func samePose(position geom.Vec3, rotation kernel.Quat, t *components.Transform) bool {
	q := toQuat(t.Rotation)
	return position == geom.V(t.Position) && (rotation == kernel.ToQuat(q) || rotation == kernel.ToQuat(q.Unit()))
}

func hasVelocity(b *body.Body, v *components.Velocity) bool {
	return b.Linear == kernel.ToVec(geom.V(v.Linear)) && b.Angular == kernel.ToVec(geom.V(v.Angular))
}

// touchMovedBodies finds the awake bodies whose pose or velocity the game has set.
func (e *Engine) touchMovedBodies() {
	e.sim.ListAwake()
	e.team.For(len(e.sim.Awake()), bodiesPerJob, e.tasks.compareAwake)
	for i := range e.workers {
		w := &e.workers[i]
		e.touched, w.edited = append(e.touched, w.edited...), w.edited[:0]
	}
}

func (e *Engine) compareAwake(worker, start, end int) {
	for _, b := range e.sim.Awake()[start:end] {
		if entity := entityOf(b.Tag); !e.unmoved(b) || e.thorough && e.nodes[entity.ID()].fingerprint != e.fingerprint(entity) {
			e.workers[worker].edited = append(e.workers[worker].edited, entity)
		}
	}
}

// unread reports whether a body that was asleep when the solver began has been edited
// since. The next fold must find that edit as the game left it.
func (e *Engine) unread(b *body.Body) bool {
	entity := entityOf(b.Tag)
	if !e.world.Alive(entity) {
		return true
	}
	t, v := e.ids.transform.of(e.world, entity), e.ids.velocity.of(e.world, entity)
	return t == nil || !samePose(b.Previous.Origin, b.Previous.Rotation, t) || v != nil && *v != components.Velocity{}
}

func (e *Engine) publishAwake(_, start, end int) {
	for _, b := range e.sim.Awake()[start:end] {
		if !b.Roused || !e.unread(b) {
			e.publishPose(b)
			e.publishVelocity(b)
		}
		b.Roused = false
	}
}

func (e *Engine) publishPose(b *body.Body) {
	for _, t := range e.ids.transform.withCopy(e, entityOf(b.Tag)) {
		if t != nil {
			t.Position, t.Rotation = b.Origin.Array(), fromQuat(b.Rotation.Geom())
		}
	}
}

func (e *Engine) publishVelocity(b *body.Body) {
	for _, v := range e.ids.velocity.withCopy(e, entityOf(b.Tag)) {
		if v != nil {
			v.Linear, v.Angular = b.Linear.Geom().Array(), b.Angular.Geom().Array()
		}
	}
}

// withCopy returns an entity's component and the watcher's copy of it. Either may be nil.
func (c column[T]) withCopy(e *Engine, entity ecs.Entity) [2]*T {
	return [2]*T{c.of(e.world, entity), (*T)(e.watcher.Copy(entity, c.id))}
}
