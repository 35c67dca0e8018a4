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
	list := make([]component, 0, usualCount)
	for _, value := range values {
		list = append(list, identify(world, value))
	}
	for _, c := range list {
		if !world.Has(entity, c.id) {
			world.Add(entity, c.id)
		}
		c.store(world, entity)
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

// component is a value that is about to be given to an entity.
type component struct {
	id    ecs.ID
	value reflect.Value
}

// usualCount is how many values a call takes without allocating a list for them.
const usualCount = 16

// identify accepts a component by value or by pointer.
func identify(world *ecs.World, value any) component {
	v := reflect.Indirect(reflect.ValueOf(value))
	if !v.IsValid() || !isComponent(v.Type()) {
		const advice = "spread a list with ..., and put a position in components.Transform"
		panic(fmt.Sprintf("clinker: a %T is not a component; %s", value, advice))
	}
	return component{ecs.TypeID(world, v.Type()), v}
}

var mathglPath = reflect.TypeFor[mgl64.Vec3]().PkgPath()

// isComponent is false for a plain number or list, and for the types of mathgl and arche.
func isComponent(t reflect.Type) bool {
	path := t.PkgPath()
	plain := path == "" && t.Kind() != reflect.Struct
	return !plain && path != mathglPath && t != reflect.TypeFor[ecs.Entity]() && t != reflect.TypeFor[Child]()
}

func (c component) store(world *ecs.World, entity ecs.Entity) {
	reflect.NewAt(c.value.Type(), world.Get(entity, c.id)).Elem().Set(c.value)
}
