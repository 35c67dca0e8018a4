package ecs

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/clinker-physics/clinker/components"
	"github.com/clinker-physics/clinker/internal/geom"
	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"
	"github.com/mlange-42/arche/ecs"
)

// ancestry returns an entity and its living ancestors, the nearest first. It stops at a cycle.
func ancestry(world *ecs.World, entity ecs.Entity) (line []ecs.Entity) {
	for Alive(world, entity) && !slices.Contains(line, entity) {
		line = append(line, entity)
		if parent := Get[components.Parent](world, entity); parent != nil {
			entity = parent.Entity
		}
	}
	return line
}

func decompose(t *components.Transform) (pose geom.Pose, scale float64) {
	rotation := geom.Q(t.Rotation.W, t.Rotation.V)
	return geom.Pose{Position: geom.V(t.Position), Rotation: rotation.Unit()}, cmp.Or(t.Scale, 1)
}

func compose(pose geom.Pose, scale float64) components.Transform {
	return components.Transform{
		Position: pose.Position.Array(),
		Rotation: mgl64.Quat{W: pose.Rotation.W, V: pose.Rotation.Vec().Array()},
		Scale:    scale,
	}
}

// WorldTransform returns where an entity is in the world, by its own and its ancestors' components.
func WorldTransform(world *ecs.World, entity ecs.Entity) components.Transform {
	pose, scale := decompose(&components.Transform{})
	for _, at := range ancestry(world, entity) {
		if t := Get[components.Transform](world, at); t != nil {
			outer, outerScale := decompose(t)
			pose.Position = pose.Position.Scale(outerScale)
			pose = outer.Mul(pose)
			scale *= outerScale
		}
		if Get[components.Body](world, at) != nil {
			break // A body's transform is in the world already.
		}
	}
	return compose(pose, scale)
}

// Reparent puts an entity below another, or with the zero entity below none, and keeps it where it is in the world.
func Reparent(world *ecs.World, entity, parent ecs.Entity) error {
	switch {
	case !Alive(world, entity) || !parent.IsZero() && !Alive(world, parent):
		return fmt.Errorf("reparent: entity %d or its new parent %d is not alive", entity.ID(), parent.ID())
	case slices.Contains(ancestry(world, parent), entity):
		return fmt.Errorf("reparent: entity %d would be its own ancestor", entity.ID())
	}
	if Get[components.Body](world, entity) == nil {
		pose, scale := decompose(new(WorldTransform(world, entity)))
		outer, outerScale := decompose(new(WorldTransform(world, parent)))
		pose = outer.Relative(pose)
		pose.Position = pose.Position.Scale(1 / outerScale)
		Set(world, entity, compose(pose, scale/outerScale))
	}
	Set(world, entity, components.Parent{Entity: parent})
	return nil
}

// childrenByParent returns every entity's children, in order of IDs.
func childrenByParent(world *ecs.World) map[ecs.Entity][]ecs.Entity {
	children := map[ecs.Entity][]ecs.Entity{}
	id := ecs.ComponentID[components.Parent](world)
	query := world.Query(ecs.All(id))
	for query.Next() {
		parent := (*components.Parent)(query.Get(id)).Entity
		children[parent] = append(children[parent], query.Entity())
	}
	for _, list := range children {
		slices.SortFunc(list, func(a, b ecs.Entity) int { return cmp.Compare(a.ID(), b.ID()) })
	}
	return children
}

// Children returns the entities directly below one, in order of IDs. It looks at every Parent in the world.
func Children(world *ecs.World, parent ecs.Entity) []ecs.Entity {
	return childrenByParent(world)[parent]
}

// RemoveTree removes an entity and all below it, bodies that it owns included, and returns them.
func RemoveTree(world *ecs.World, root ecs.Entity) (removed []ecs.Entity) {
	children := childrenByParent(world)
	queue := []ecs.Entity{root}
	for len(queue) > 0 {
		entity := queue[0]
		queue = queue[1:]
		if Alive(world, entity) {
			world.RemoveEntity(entity)
			removed = append(removed, entity)
			queue = append(queue, children[entity]...)
		}
	}
	return removed
}

// Matrix returns a transform as a renderer's model matrix.
func Matrix(t components.Transform) mgl32.Mat4 {
	pose, scale := decompose(&t)
	axes := pose.Rotation.Mat()
	column := func(v geom.Vec3, w float32) mgl32.Vec4 {
		return mgl32.Vec4{float32(v.X), float32(v.Y), float32(v.Z), w}
	}
	return mgl32.Mat4FromCols(
		column(axes.X.Scale(scale), 0),
		column(axes.Y.Scale(scale), 0),
		column(axes.Z.Scale(scale), 0),
		column(pose.Position, 1),
	)
}
