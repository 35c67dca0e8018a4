package physics

import (
	"github.com/clinker-physics/clinker/components"
	"github.com/clinker-physics/clinker/internal/geom"
	"github.com/clinker-physics/clinker/systems/internal/fold"
	"github.com/mlange-42/arche/ecs"
)

// MaxDepth is the most ancestors that an entity may have.
const MaxDepth = fold.MaxDepth

// Sync reads the game's edits without ticking, so that queries and [Engine.Body] see them.
// No time passes and nothing moves.
func (e *Engine) Sync() {
	if e.usable(e.world, "Sync") {
		e.parts.Folder.Sync()
		e.parts.Team.Rest()
	}
}

func (e *Engine) syncAround(entities ...ecs.Entity) error {
	err := e.misuse(e.world)
	if err == nil {
		e.parts.Folder.SyncAround(entities...)
	}
	return err
}

// Changed names entities that the game has spawned, edited or removed, for Config.ManualSync and the tag
// [components.ManualSync]. Without those it is never needed, and does no harm.
func (e *Engine) Changed(entities ...ecs.Entity) {
	e.attach().Store.DoubtLinks()
	for _, entity := range entities {
		e.parts.Folder.MarkDirty(entity)
	}
}

// Key returns the number that fixes an entity's place in every order. It is zero until a fold has seen the
// entity, and for one with no physics at or below it. Those that the engine gives have their highest bit set.
func (e *Engine) Key(entity ecs.Entity) uint64 { return e.attach().Folder.Key(entity) }

// Entity is the inverse of [Engine.Key]. It returns the zero entity for a key that nothing alive has.
func (e *Engine) Entity(key uint64) ecs.Entity { return e.attach().Folder.Entity(key) }

// RenderTransform returns where to draw a body, a part or a group in the world, a share alpha of the way
// from the tick before the last to the last. A body that was teleported is never drawn on the way. It
// reports false for an entity that no fold has placed.
func (e *Engine) RenderTransform(entity ecs.Entity, alpha float64) (components.Transform, bool) {
	place, placed := e.attach().Folder.Locate(entity)
	if place.Owner != nil {
		place.Pose = place.Owner.PoseAt(geom.Clamp(alpha, 0, 1)).Mul(place.Pose)
	}
	return fold.TransformOf(place.Pose, place.Scale), placed
}
