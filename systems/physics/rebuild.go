package physics

import (
	"cmp"
	"errors"
	"fmt"

	"github.com/clinker-physics/clinker/components"
	clinker "github.com/clinker-physics/clinker/ecs"
	"github.com/clinker-physics/clinker/internal/body"
	"github.com/clinker-physics/clinker/internal/check"
	"github.com/clinker-physics/clinker/internal/geom"
	"github.com/mlange-42/arche/ecs"
)

// The calls of this file are for use between ticks. They rewrite Transform, Parent, Body and
// Velocity components so that every part stays where it is in the world, and momentum is kept.
// One that returns an error has changed nothing.

// Merge makes the body other a group within the body into, as in a collision where they stick.
func (e *Engine) Merge(into, other ecs.Entity) error {
	bodies, err := e.rebuildable("Merge", into, other)
	if err != nil {
		return err
	}
	a, b := bodies[0], bodies[1]
	for n := e.node(into); n != nil; n = e.node(n.parent) {
		if n.entity == other {
			return fmt.Errorf("physics: Merge: entity %d is entity %d or lies below it", into.ID(), other.ID())
		}
	}
	center := a.WorldCenter()
	var linear, angular geom.Vec3 // momentum, the latter about center
	for _, from := range bodies {
		momentum := from.Linear.Geom().Scale(from.Mass)
		linear = linear.Add(momentum)
		angular = angular.Add(new(from.Inertia()).Apply(from.Angular.Geom())).Add(from.WorldCenter().Sub(center).Cross(momentum))
	}

	e.place(other, into, unitPose(a).Relative(unitPose(b)), e.scaleOf(other))
	clinker.Remove[components.Body](e.world, other)
	clinker.Remove[components.Velocity](e.world, other)
	e.foldTouched()
	if a.Kind == body.Dynamic && a.Present {
		inverse, _ := a.Inertia().Inverse()
		e.launch(a, linear.Scale(1/a.Mass), inverse.Apply(angular.Sub(a.WorldCenter().Sub(center).Cross(linear))))
	}
	return nil
}

// Detach makes a part or a group, with all that is below it, a body of its own with the settings
// of the one it leaves.
func (e *Engine) Detach(entity ecs.Entity) error {
	if _, err := e.rebuildable("Detach"); err != nil {
		return err
	}
	var place placement
	if n := e.node(entity); n != nil && !n.declared {
		place, _ = e.locate(n, &check.First{})
	}
	if place.owner == nil {
		return fmt.Errorf("physics: Detach: entity %d is not a part or a group below a body", entity.ID())
	}
	if _, err := e.rebuildable("Detach", entityOf(place.owner.Tag)); err != nil {
		return err
	}
	was := *place.owner
	clinker.Remove[components.Parent](e.world, entity)
	e.makeBody(entity, entityOf(was.Tag), transformOf(unitPose(&was).Mul(place.pose), place.scale))
	e.foldTouched()
	e.carryOn(entity, &was)
	return nil
}

// rebuildable reads the game's edits, and returns the bodies of some entities if they can be rebuilt.
func (e *Engine) rebuildable(call string, entities ...ecs.Entity) (bodies []*body.Body, err error) {
	if err := e.misuse(e.world); err != nil {
		return nil, fmt.Errorf("physics: %s: %w", call, err)
	}
	e.sync()
	for _, entity := range entities {
		switch n := e.node(entity); {
		case n == nil || !n.declared || !n.body.Present:
			err = errors.New("it is not a body, or it is set aside")
		case n.body.Override != nil:
			err = errors.New("it has a MassOverride, which cannot be shared out; give its parts a Mass")
		default:
			bodies = append(bodies, n.body)
			continue
		}
		return nil, fmt.Errorf("physics: %s: entity %d: %w", call, entity.ID(), err)
	}
	return bodies, nil
}

func unitPose(b *body.Body) geom.Pose {
	return geom.Pose{Position: b.Origin, Rotation: b.Rotation.Geom().Unit()}
}

func transformOf(pose geom.Pose, scale float64) components.Transform {
	return components.Transform{Position: pose.Position.Array(), Rotation: fromQuat(pose.Rotation), Scale: scale}
}

func (e *Engine) scaleOf(body ecs.Entity) float64 {
	return cmp.Or(e.ids.transform.of(e.world, body).Scale, 1)
}

// place puts an entity directly below a body, at a pose in the body's axes and an overall scale.
func (e *Engine) place(entity, owner ecs.Entity, pose geom.Pose, scale float64) {
	shrink := 1 / e.scaleOf(owner)
	pose.Position = pose.Position.Scale(shrink)
	clinker.Set(e.world, entity, components.Parent{Entity: owner}, transformOf(pose, scale*shrink))
	e.touch(entity)
}

// makeBody gives an entity the settings of another body.
func (e *Engine) makeBody(entity, like ecs.Entity, transform components.Transform) {
	clinker.Set(e.world, entity, *e.ids.body.of(e.world, like), transform, components.Velocity{})
	if h := clinker.Get[components.Hydrodynamics](e.world, like); h != nil {
		clinker.Set(e.world, entity, *h)
	}
	e.touch(entity)
}

// carryOn gives a new body the motion that its material had as a part of the old one.
func (e *Engine) carryOn(entity ecs.Entity, was *body.Body) {
	if b := e.bodyOf(entity); b != nil {
		e.launch(b, was.VelocityAt(b.WorldCenter()), was.Angular.Geom())
	}
}

func (e *Engine) launch(b *body.Body, linear, angular geom.Vec3) {
	e.sim.Launch(b, linear, angular)
	e.sim.Commit(e.tasks.committed)
}
