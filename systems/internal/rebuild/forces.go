package rebuild

import (
	"github.com/clinker-physics/clinker/components"
	clinker "github.com/clinker-physics/clinker/ecs"
	"github.com/clinker-physics/clinker/internal/body"
	"github.com/clinker-physics/clinker/internal/geom"
	"github.com/clinker-physics/clinker/systems/internal/command"
	"github.com/go-gl/mathgl/mgl64"
	"github.com/mlange-42/arche/ecs"
)

// A constant force in newtons is an engine or a rope, and stays where it acts. One that is an acceleration acts on
// all of a body's material, as gravity does, so every piece has it.

// mergeForce keeps the force on a body as it is, once that body is only a group with a rotation in another's axes.
func (r *Rebuilder) mergeForce(into ecs.Entity, b *body.Body, rotation geom.Quat) {
	f, whole := r.Store.Force.Of(entityOf(b)), r.Store.Force.Of(into)
	if f == nil {
		return
	}
	if actsThroughout(f) && actsThroughout(whole) && f.Local == whole.Local { // It needs only what the whole will lack.
		shared := turnedBack(*whole, rotation)
		f.Force = f.Force.Sub(shared.Force)
		f.Torque = f.Torque.Sub(shared.Torque)
	}
	if f.Acceleration && !command.IsZero(f) {
		inertia := b.Inertia()
		if f.Local {
			inertia = b.LocalInertia.Geom()
		}
		f.Acceleration = false
		f.Force = geom.V(f.Force).Scale(b.Mass).Array()
		f.Torque = inertia.Apply(geom.V(f.Torque)).Array()
	}
	if !f.Point.Set {
		f.Point = r.centerOf(b)
	}
}

func actsThroughout(f *components.ConstantForce) bool {
	return f != nil && f.Acceleration && !f.Point.Set && !command.IsZero(f)
}

// turnedBack restates a force for an entity that has a rotation in the axes of the one that it is on.
func turnedBack(f components.ConstantForce, rotation geom.Quat) components.ConstantForce {
	if f.Local {
		f.Force = rotation.Unrotate(geom.V(f.Force)).Array()
		f.Torque = rotation.Unrotate(geom.V(f.Torque)).Array()
	}
	return f
}

func (r *Rebuilder) centerOf(b *body.Body) components.Optional[mgl64.Vec3] {
	return components.Some(mgl64.Vec3(b.Center.Geom().Scale(1 / r.scaleOf(entityOf(b))).Array()))
}

// inheritAcceleration gives a new body that of the one it has left, in whose axes it has a rotation.
func (r *Rebuilder) inheritAcceleration(b *body.Body, from ecs.Entity, rotation geom.Quat) {
	had := r.Store.Force.Of(from)
	if !actsThroughout(had) {
		return
	}
	f, entity := turnedBack(*had, rotation), entityOf(b)
	if own := r.Store.Force.Of(entity); own != nil && !command.IsZero(own) { // An entity has room for only one.
		f.Point = r.centerOf(b)
		entity = clinker.Spawn(r.world, components.Parent{Entity: entity})
		r.Folder.NoteSpawn(entity)
	}
	r.set(entity, f)
}

// moveForce gives a force on the body that acts at a point to the piece that is there.
func (s *splitting) moveForce() {
	f := s.Store.Force.Of(s.roots[0])
	if f == nil || !f.Point.Set {
		return
	}
	if piece := s.nearest(geom.V(f.Point.Value).Scale(s.scaleOf(s.roots[0])), nil); piece != 0 {
		moved := *f
		s.set(s.roots[0], components.ConstantForce{})
		s.set(s.roots[piece], moved)
	}
}
