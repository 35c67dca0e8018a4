package physics

import (
	"errors"
	"slices"

	"github.com/clinker-physics/clinker/components"
	clinker "github.com/clinker-physics/clinker/ecs"
	"github.com/mlange-42/arche/ecs"
)

// The calls of this file edit the world, and name what they edit to [Engine.Changed].

// Spawn is [clinker.Spawn] on the engine's world.
func (e *Engine) Spawn(values ...any) ecs.Entity {
	var own []any
	var children []clinker.Child
	for _, value := range values {
		switch v := value.(type) {
		case clinker.Child:
			children = append(children, v)
		case []clinker.Child:
			children = append(children, v...)
		default:
			own = append(own, v)
		}
	}
	entity := clinker.Spawn(e.world, own...)
	e.edited(entity)
	e.parts.Folder.NoteSpawn(entity)
	for _, child := range children {
		e.Spawn(append(slices.Clip(child), components.Parent{Entity: entity})...)
	}
	return entity
}

// Set is [clinker.Set] on the engine's world.
func (e *Engine) Set(entity ecs.Entity, values ...any) {
	if e.editable(entity, "Set") {
		clinker.Set(e.world, entity, values...)
		e.edited(entity)
	}
}

// Remove is [clinker.RemoveTree] on the engine's world, and also removes the joints on any of the tree.
func (e *Engine) Remove(entity ecs.Entity) (removed []ecs.Entity) {
	if !e.editable(entity, "Remove") {
		return nil
	}
	removed = clinker.RemoveTree(e.world, entity)
	gone := map[ecs.Entity]bool{}
	for _, entity := range removed {
		gone[entity] = true
	}
	var joints []ecs.Entity
	for joint, j := range e.parts.Store.Joint.All {
		if gone[j.A] || gone[j.B] {
			joints = append(joints, joint)
		}
	}
	for _, joint := range joints {
		removed = append(removed, clinker.RemoveTree(e.world, joint)...)
	}
	e.edited(removed...)
	return removed
}

func (e *Engine) editable(entity ecs.Entity, call string) bool {
	alive := clinker.Alive(e.world, entity)
	if !alive {
		e.Report(entity, call, errors.New("the entity is not alive"))
	}
	return alive && e.usable(e.world, call)
}

// edited does nothing by default, because the next scan finds the edit.
func (e *Engine) edited(entities ...ecs.Entity) {
	e.attach()
	if e.parts.Config.ManualSync {
		e.Changed(entities...)
	}
}
