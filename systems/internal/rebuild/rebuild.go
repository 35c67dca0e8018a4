// Package rebuild merges bodies and takes them apart. It rewrites components so that every part stays where
// it is in the world, and momentum is kept. A call that returns an error has changed nothing.
package rebuild

import (
	"cmp"
	"errors"
	"fmt"

	"github.com/clinker-physics/clinker/components"
	clinker "github.com/clinker-physics/clinker/ecs"
	"github.com/clinker-physics/clinker/internal/body"
	"github.com/clinker-physics/clinker/internal/geom"
	"github.com/clinker-physics/clinker/internal/sim"
	"github.com/clinker-physics/clinker/systems/internal/fold"
	"github.com/clinker-physics/clinker/systems/internal/store"
	"github.com/mlange-42/arche/ecs"
)

// Rebuilder rebuilds the bodies of one world, whose edits must have been folded.
type Rebuilder struct {
	world  *ecs.World
	store  *store.Store
	bodies *sim.Bodies
	folder *fold.Folder
}

// New returns the rebuilder of a world.
func New(components *store.Store, s *sim.Sim, folder *fold.Folder) *Rebuilder {
	return &Rebuilder{world: components.World, store: components, bodies: s.Bodies, folder: folder}
}

// Merge makes the body other a group within the body into.
func (r *Rebuilder) Merge(into, other ecs.Entity) error {
	a, err := r.bodyOf(into)
	if err != nil {
		return err
	}
	b, err := r.bodyOf(other)
	if err != nil {
		return err
	}
	for ancestor := range r.folder.Lineage(into) {
		if ancestor == other {
			return fmt.Errorf("entity %d is entity %d or lies below it", into.ID(), other.ID())
		}
	}
	center := a.WorldCenter()
	var linear, angular geom.Vec3 // momentum, the latter about center
	for _, from := range [...]*body.Body{a, b} {
		momentum := from.Linear.Geom().Scale(from.Mass)
		linear = linear.Add(momentum)
		angular = angular.Add(new(from.Inertia()).Apply(from.Angular.Geom())).Add(from.WorldCenter().Sub(center).Cross(momentum))
	}

	r.place(other, into, a.UnitPose().Relative(b.UnitPose()), r.scaleOf(other))
	clinker.Remove[components.Body](r.world, other)
	clinker.Remove[components.Velocity](r.world, other)
	r.folder.FlushEdits()
	if a.Kind == body.Dynamic && a.Present {
		inverse, _ := a.Inertia().Inverse()
		r.setVelocity(a, linear.Scale(1/a.Mass), inverse.Apply(angular.Sub(a.WorldCenter().Sub(center).Cross(linear))))
	}
	return nil
}

// Detach makes a part or a group a body of its own.
func (r *Rebuilder) Detach(entity ecs.Entity) error {
	place, _ := r.folder.Locate(entity)
	if place.Owner == nil || r.folder.RecordsOf(entity).Declared {
		return fmt.Errorf("entity %d is not a part or a group below a body", entity.ID())
	}
	if _, err := r.bodyOf(store.EntityOf(place.Owner.Tag)); err != nil {
		return err
	}
	was := *place.Owner
	clinker.Remove[components.Parent](r.world, entity)
	r.makeBody(entity, store.EntityOf(was.Tag), fold.TransformOf(place.InWorld(), place.Scale))
	r.folder.FlushEdits()
	r.carryOn(entity, &was)
	return nil
}

// bodyOf returns an entity's own body, if that can be rebuilt.
func (r *Rebuilder) bodyOf(entity ecs.Entity) (*body.Body, error) {
	var err error
	records := r.folder.RecordsOf(entity)
	switch {
	case !records.Declared || !records.Body.Present:
		err = errors.New("it is not a body, or it is set aside")
	case records.Body.Override != nil:
		err = errors.New("it has a MassOverride, which cannot be shared out; give its parts a Mass")
	default:
		return records.Body, nil
	}
	return nil, fmt.Errorf("entity %d: %w", entity.ID(), err)
}

func (r *Rebuilder) scaleOf(body ecs.Entity) float64 {
	return cmp.Or(r.store.Transform.Of(body).Scale, 1)
}

// place puts an entity directly below a body, at a pose in the body's axes and an overall scale.
func (r *Rebuilder) place(entity, owner ecs.Entity, pose geom.Pose, scale float64) {
	shrink := 1 / r.scaleOf(owner)
	pose.Position = pose.Position.Scale(shrink)
	clinker.Set(r.world, entity, components.Parent{Entity: owner}, fold.TransformOf(pose, scale*shrink))
	r.folder.MarkDirty(entity)
}

// makeBody gives an entity the settings of another body.
func (r *Rebuilder) makeBody(entity, like ecs.Entity, transform components.Transform) {
	clinker.Set(r.world, entity, *r.store.Body.Of(like), transform, components.Velocity{})
	if h := clinker.Get[components.Hydrodynamics](r.world, like); h != nil {
		clinker.Set(r.world, entity, *h)
	}
	r.folder.MarkDirty(entity)
}

// carryOn gives a new body the motion that its material had as a part of the old one.
func (r *Rebuilder) carryOn(entity ecs.Entity, was *body.Body) {
	if b := r.folder.BodyOf(entity); b != nil {
		r.setVelocity(b, was.VelocityAt(b.WorldCenter()), was.Angular.Geom())
	}
}

func (r *Rebuilder) setVelocity(b *body.Body, linear, angular geom.Vec3) {
	r.bodies.SetVelocity(b, linear, angular)
	r.folder.Commit()
}
