package physics

import (
	"cmp"
	"fmt"

	"github.com/clinker-physics/clinker/internal/body"
	"github.com/clinker-physics/clinker/internal/check"
	"github.com/mlange-42/arche/ecs"
)

// The calls of this file are for use between ticks. They rewrite Transform, Parent, Body and
// Velocity components so that every part stays where it is in the world, and momentum is kept.
// One that returns an error has changed nothing.

// Merge makes the body other a group within the body into, as in a collision where they stick.
func (e *Engine) Merge(into, other ecs.Entity) error {
	return e.rebuild("Merge", func() error { return e.parts.Rebuilder.Merge(into, other) }, into, other)
}

// Detach makes a part or a group, with all that is below it, a body of its own with the settings
// of the one it leaves.
func (e *Engine) Detach(entity ecs.Entity) error {
	return e.rebuild("Detach", func() error { return e.parts.Rebuilder.Detach(entity) }, entity)
}

// Split breaks a body into its connected pieces, and returns the new bodies. Parts are connected
// if their shapes come within gap metres, whether or not they collide; zero is 5 mm. The body keeps
// the piece that its own shape is in, or else the heaviest. A part with no shape, and a piece with
// no mass, go with the nearest piece that has mass.
func (e *Engine) Split(entity ecs.Entity, gap float64) (pieces []ecs.Entity, err error) {
	var fault check.First
	fault.Between("Split", gap, 0, body.MaxSize, " m")
	if fault.Err != nil {
		return nil, Problem{entity, "Split: gap", fault.Err}
	}
	err = e.rebuild("Split", func() error {
		pieces, err = e.parts.Rebuilder.Split(entity, cmp.Or(gap, body.Slop))
		return err
	}, entity)
	return pieces, err
}

// rebuild reads the game's edits to some bodies, and makes a call.
func (e *Engine) rebuild(name string, call func() error, entities ...ecs.Entity) error {
	err := e.syncAround(entities...)
	if err == nil {
		err = call()
	}
	if err != nil {
		return fmt.Errorf("physics: %s: %w", name, err)
	}
	return nil
}
