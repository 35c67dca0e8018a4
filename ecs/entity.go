package ecs

import (
	"fmt"
	"reflect"

	"github.com/clinker-physics/clinker/components"
	"github.com/go-gl/mathgl/mgl64"
	"github.com/mlange-42/arche/ecs"
)

// Get returns an entity's component, or nil if it has none or is not alive. The
// pointer is good until an entity or a component is next added or removed.
func Get[T any](world *ecs.World, entity ecs.Entity) *T {
	if !Alive(world, entity) {
		return nil
	}
	return (*T)(world.Get(entity, ecs.ComponentID[T](world)))
}

// Set gives an entity the component values, adding the components that it lacks. Like [Spawn], it gives a new
// body a Transform and a Velocity if it has none.
func Set(world *ecs.World, entity ecs.Entity, values ...any) {
	wasBody := Get[components.Body](world, entity) != nil
	ids, list := identify(world, values)
	for i, id := range ids {
		if !world.Has(entity, id) {
			world.Add(entity, id)
		}
		store(world, entity, id, list[i])
	}
	becameBody := !wasBody && Get[components.Body](world, entity) != nil
	for _, id := range [...]ecs.ID{ecs.ComponentID[components.Transform](world), ecs.ComponentID[components.Velocity](world)} {
		if becameBody && !world.Has(entity, id) {
			world.Add(entity, id)
		}
	}
}

// Remove takes a component off an entity, if it has it.
func Remove[T any](world *ecs.World, entity ecs.Entity) {
	if id := ecs.ComponentID[T](world); world.Has(entity, id) {
		world.Remove(entity, id)
	}
}

// Alive is the world's Alive, but false where that would panic: for an entity that
// comes from another world, a file or the network.
func Alive(world *ecs.World, entity ecs.Entity) (alive bool) {
	defer func() { _ = recover() }()
	if entity.IsZero() || !world.Alive(entity) {
		return false
	}
	_ = world.Mask(entity) // This panics on a generation that has not been given out yet.
	return true
}

// identify accepts components by value or by pointer.
func identify(world *ecs.World, values []any) (ids []ecs.ID, list []reflect.Value) {
	for _, value := range values {
		v := reflect.Indirect(reflect.ValueOf(value))
		if !v.IsValid() || !isComponent(v.Type()) {
			const advice = "spread a list with ..., and put a position in components.Transform"
			panic(fmt.Sprintf("clinker: a %T is not a component; %s", value, advice))
		}
		ids = append(ids, ecs.TypeID(world, v.Type()))
		list = append(list, v)
	}
	return ids, list
}

// isComponent is false for a plain number or list, and for the types of mathgl and arche.
func isComponent(t reflect.Type) bool {
	plain := t.PkgPath() == "" && t.Kind() != reflect.Struct
	mathgl := t.PkgPath() == reflect.TypeFor[mgl64.Vec3]().PkgPath()
	return !plain && !mathgl && t != reflect.TypeFor[ecs.Entity]() && t != reflect.TypeFor[Child]()
}

func store(world *ecs.World, entity ecs.Entity, id ecs.ID, value reflect.Value) {
	reflect.NewAt(value.Type(), world.Get(entity, id)).Elem().Set(value)
}
