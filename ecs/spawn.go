package ecs

import (
	"slices"

	"github.com/clinker-physics/clinker/components"
	"github.com/mlange-42/arche/ecs"
)

// Child, among the values given to [Spawn], holds the values for an entity below the new one.
type Child []any

// Spawn makes an entity from component values, the game's own included, and a tree
// below it from each [Child], or each in a []Child. Of two values of one type the later counts. A body is
// given a Transform and a Velocity if it has none. It panics on a value that cannot be meant as a component,
// such as a slice or a bare vector.
func Spawn(world *ecs.World, values ...any) ecs.Entity {
	var own []any
	var children []Child
	for _, value := range values {
		switch v := value.(type) {
		case Child:
			children = append(children, v)
		case []Child:
			children = append(children, v...)
		case components.Body, *components.Body:
			own = slices.Concat([]any{components.Transform{}, components.Velocity{}}, own, []any{v})
		default:
			own = append(own, v)
		}
	}
	ids, list := identify(world, own)
	var distinct []ecs.ID
	for _, id := range ids {
		if !slices.Contains(distinct, id) {
			distinct = append(distinct, id)
		}
	}
	entity := world.NewEntityFn(func(entity ecs.Entity) { // A listener then sees the values.
		for i, id := range ids {
			store(world, entity, id, list[i])
		}
	}, distinct...)
	for _, child := range children {
		Spawn(world, append(slices.Clip(child), components.Parent{Entity: entity})...)
	}
	return entity
}
