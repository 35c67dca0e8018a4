package command

import (
	"slices"

	"github.com/clinker-physics/clinker/internal/body"
	"github.com/clinker-physics/clinker/internal/geom"
	"github.com/clinker-physics/clinker/systems/internal/store"
)

// A push that waits while its body is rebuilt does what it would have done had it come first.

func (c *Command) pushes() bool { return c.Kind == Push || c.Kind == PushAt || c.Kind == Turn }

// Merge is called before a body b becomes a part of a. The pushes on both keep their line and their size.
func (q *Queue) Merge(a, b *body.Body) {
	for i := range q.waiting {
		c := &q.waiting[i]
		if target := q.bodies.BodyOf(c.Entity); c.pushes() && (target == a || target == b) {
			c.pin(target)
		}
		if c.Entity == store.EntityOf(b.Tag) && c.Kind != MoveTo {
			c.Entity = store.EntityOf(a.Tag)
		}
	}
}

// pin restates a push so that it no longer depends on the body's mass or centre.
func (c *Command) pin(b *body.Body) {
	linear, angular := c.load(b)
	c.Vector = linear
	switch c.Kind {
	case Push:
		c.Kind, c.Point = PushAt, b.WorldCenter()
	case Turn:
		c.Vector = angular
	}
	switch c.Mode {
	case Acceleration:
		c.Mode = Force
	case VelocityChange:
		c.Mode = Impulse
	}
}

// Divide shares the pushes on a dynamic body's own entity among the pieces that it has become. One on a part
// goes with the part.
func (q *Queue) Divide(was *body.Body, pieces []*body.Body) {
	if was.Kind != body.Dynamic {
		return
	}
	var forces, impulses rigidField
	q.waiting = slices.DeleteFunc(q.waiting, func(c Command) bool {
		switch {
		case !c.pushes() || c.Entity != store.EntityOf(was.Tag):
			return false
		case c.Mode == Force || c.Mode == Acceleration:
			forces.add(&c, was)
		default:
			impulses.add(&c, was)
		}
		return true
	})
	for _, piece := range pieces {
		q.waiting = forces.appendFor(q.waiting, piece, was.WorldCenter(), Acceleration)
		q.waiting = impulses.appendFor(q.waiting, piece, was.WorldCenter(), VelocityChange)
	}
}

// rigidField is what some pushes do to a body: its acceleration, or its change of velocity.
type rigidField struct {
	linear, angular geom.Vec3
	any             bool
}

func (f *rigidField) add(c *Command, b *body.Body) {
	linear, angular := c.load(b)
	f.linear = f.linear.AddScaled(linear, 1/b.Mass)
	f.angular = f.angular.Add(new(b.InverseInertia.Geom()).Apply(angular))
	f.any = true
}

func (f *rigidField) appendFor(list []Command, piece *body.Body, center geom.Vec3, mode Mode) []Command {
	if !f.any || !piece.Present {
		return list
	}
	entity, arm := store.EntityOf(piece.Tag), piece.WorldCenter().Sub(center)
	return append(list,
		Command{Kind: Push, Mode: mode, Entity: entity, Vector: f.linear.Add(f.angular.Cross(arm))},
		Command{Kind: Turn, Mode: mode, Entity: entity, Vector: f.angular},
	)
}
