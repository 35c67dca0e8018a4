package ecs

import (
	"slices"

	"github.com/clinker-physics/clinker/components"
	"github.com/mlange-42/arche/ecs"
)

// Child, among the values given to [Spawn], holds the values for an entity below the new one.
type Child []any

// What a body is given unless a later value says otherwise.
var noTransform, noVelocity any = components.Transform{}, components.Velocity{}

// Spawn makes an entity from component values, the game's own included, and a tree
// below it from each [Child], or each in a []Child. Of two values of one type the later counts. A body is
// given a Transform and a Velocity if it has none. It panics on a value that cannot be meant as a component,
// such as a slice or a bare vector.
func Spawn(world *ecs.World, values ...any) ecs.Entity {
	own := make([]any, 0, usualCount)
	var children []Child
	for _, value := range values {
		switch v := value.(type) {
		case Child:
			children = append(children, v)
		case []Child:
			children = append(children, v...)
		case components.Body, *components.Body:
			own = append(slices.Insert(own, 0, noTransform, noVelocity), v)
		default:
			own = append(own, v)
		}
	}
	list, distinct := make([]component, 0, usualCount), make([]ecs.ID, 0, usualCount)
	for _, value := range own {
		c := identify(world, value)
		list = append(list, c)
		if !slices.Contains(distinct, c.id) {
			distinct = append(distinct, c.id)
		}
	}
	entity := world.NewEntityFn(func(entity ecs.Entity) { // A listener then sees the values.
		for _, c := range list {
			c.store(world, entity)
		}
	}, distinct...)
	for _, child := range children {
		Spawn(world, append(slices.Clip(child), components.Parent{Entity: entity})...)
	}
	return entity
}
