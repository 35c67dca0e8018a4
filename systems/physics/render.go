package physics

import (
	"github.com/clinker-physics/clinker/components"
	"github.com/clinker-physics/clinker/internal/check"
	"github.com/clinker-physics/clinker/internal/geom"
	"github.com/mlange-42/arche/ecs"
)

// RenderTransform returns where to draw a body, a part or a group in the world, a share alpha of the way
// from the tick before the last to the last. A body that was teleported is never drawn on the way. It
// reports false for an entity that no fold has placed.
func (e *Engine) RenderTransform(entity ecs.Entity, alpha float64) (components.Transform, bool) {
	n := e.node(entity)
	if n == nil || !e.world.Alive(entity) {
		return components.Transform{}, false
	}
	place, placed := e.locate(n, &check.First{})
	if place.owner != nil {
		place.pose = place.owner.PoseAt(geom.Clamp(alpha, 0, 1)).Mul(place.pose)
	}
	return transformOf(place.pose, place.scale), placed
}
