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

// mergeForce keeps the force on a body as it is, once that body is only a group.
func (r *Rebuilder) mergeForce(into ecs.Entity, b *body.Body) {
	f, theirs := r.Store.Force.Of(entityOf(b)), r.Store.Force.Of(into)
	if f == nil {
		return
	}
	if f.Acceleration && !f.Local && !f.Point.Set && theirs != nil && *theirs == *f { // The whole will have it.
		f.Force, f.Torque = mgl64.Vec3{}, mgl64.Vec3{}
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

func (r *Rebuilder) centerOf(b *body.Body) components.Optional[mgl64.Vec3] {
	return components.Some(mgl64.Vec3(b.Center.Geom().Scale(1 / r.scaleOf(entityOf(b))).Array()))
}

// inheritAcceleration gives a new body that of the one it has left, in whose axes it has a rotation.
func (r *Rebuilder) inheritAcceleration(b *body.Body, from ecs.Entity, rotation geom.Quat) {
	had := r.Store.Force.Of(from)
	if had == nil || !had.Acceleration || had.Point.Set || command.IsZero(had) {
		return
	}
	f, entity := *had, entityOf(b)
	if f.Local {
		f.Force = rotation.Unrotate(geom.V(f.Force)).Array()
		f.Torque = rotation.Unrotate(geom.V(f.Torque)).Array()
	}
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
