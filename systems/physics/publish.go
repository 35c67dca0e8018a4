package physics

import (
	"slices"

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
	v := geom.At(&t.Rotation.V)
	q := geom.Quat{X: v.X, Y: v.Y, Z: v.Z, W: t.Rotation.W}
	return position == geom.At(&t.Position) && (rotation == kernel.ToQuat(q) || rotation == kernel.ToQuat(q.Unit()))
}

func hasVelocity(b *body.Body, v *components.Velocity) bool {
	return b.Linear == kernel.ToVec(geom.At(&v.Linear)) && b.Angular == kernel.ToVec(geom.At(&v.Angular))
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
		if entity := entityOf(b.Tag); !e.unmoved(b) || e.thorough && e.nodes[entity.ID()].fingerprint != e.fingerprint(&e.nodes[entity.ID()]) {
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

// outlets are where a body's motion is written: its components, and the watcher's copies. Any may be nil.
type outlets struct {
	transforms [2]*components.Transform
	velocities [2]*components.Velocity
}

// publishAwake finds the outlets of several bodies before it writes any, which overlaps the waits for memory.
func (e *Engine) publishAwake(_, start, end int) {
	var found [16]outlets
	for bodies := range slices.Chunk(e.sim.Awake()[start:end], len(found)) {
		for i, b := range bodies {
			if found[i] = (outlets{}); !b.WokeInStep || !e.unread(b) {
				found[i].find(e, entityOf(b.Tag))
			}
		}
		for i, b := range bodies {
			found[i].setPose(b.Origin, b.Rotation.Geom())
			found[i].setVelocity(b.Linear.Geom(), b.Angular.Geom())
			b.WokeInStep = false
		}
	}
}

func (o *outlets) setPose(position geom.Vec3, q geom.Quat) {
	for _, t := range &o.transforms {
		if t != nil {
			geom.Put(&t.Position, position)
			geom.Put(&t.Rotation.V, q.Vec())
			t.Rotation.W = q.W
		}
	}
}

func (o *outlets) setVelocity(linear, angular geom.Vec3) {
	for _, v := range &o.velocities {
		if v != nil {
			geom.Put(&v.Linear, linear)
			geom.Put(&v.Angular, angular)
		}
	}
}

func (o *outlets) find(e *Engine, entity ecs.Entity) *outlets {
	o.transforms[0], o.transforms[1] = e.ids.transform.withCopy(e, entity)
	o.velocities[0], o.velocities[1] = e.ids.velocity.withCopy(e, entity)
	return o
}

func (e *Engine) publishVelocity(b *body.Body) {
	new(outlets).find(e, entityOf(b.Tag)).setVelocity(b.Linear.Geom(), b.Angular.Geom())
}

// withCopy returns an entity's component and the watcher's copy of it. Either may be nil.
func (c column[T]) withCopy(e *Engine, entity ecs.Entity) (value, copied *T) {
	return c.of(e.world, entity), (*T)(e.watcher.Copy(entity, c.id))
}
