package physics

import (
	"hash/maphash"
	"unsafe"

	"github.com/clinker-physics/clinker/components"
	"github.com/clinker-physics/clinker/internal/body"
	"github.com/clinker-physics/clinker/systems/physics/internal/watch"
	"github.com/mlange-42/arche/ecs"
)

// column reads one type of component.
type column[T any] struct{ id ecs.ID }

// of returns the component of an entity that is alive, or nil. Workers may call it.
func (c column[T]) of(world *ecs.World, entity ecs.Entity) *T {
	return (*T)(world.GetUnchecked(entity, c.id))
}

// componentIDs are the components that the engine watches.
type componentIDs struct {
	transform column[components.Transform]
	velocity  column[components.Velocity]
	parent    column[components.Parent]
	key       column[components.Key]
	body      column[components.Body]
	override  column[components.MassOverride]
	shape     column[components.Shape]
	collider  column[components.Collider]
	mass      column[components.Mass]
	buoyant   column[components.Buoyant]
	joint     column[components.Joint]
	force     column[components.ConstantForce]

	all     []watch.Column
	watched ecs.Mask
	// An entity with any of these is a part, which is to say it has a place on a body.
	placed  ecs.Mask
	digests []func(*ecs.World, ecs.Entity) uint64
}

func (c *componentIDs) register(world *ecs.World) []watch.Column {
	c.transform = watched[components.Transform](c, world, false)
	c.velocity = watched[components.Velocity](c, world, false)
	c.parent = watched[components.Parent](c, world, false)
	c.key = watched[components.Key](c, world, false)
	c.body = watched[components.Body](c, world, false)
	c.override = watched[components.MassOverride](c, world, false)
	c.joint = watched[components.Joint](c, world, false)
	c.shape = watched[components.Shape](c, world, true)
	c.collider = watched[components.Collider](c, world, true)
	c.mass = watched[components.Mass](c, world, true)
	c.buoyant = watched[components.Buoyant](c, world, true)
	c.force = watched[components.ConstantForce](c, world, true)

	// Other systems read these. The engine gives their entities keys and places, and wakes a body when one changes.
	foreign[components.Water](c, world, false)
	foreign[components.Character](c, world, false)
	foreign[components.Wind](c, world, false)
	foreign[components.Hydrodynamics](c, world, false)
	foreign[components.Hollow](c, world, false)
	foreign[components.Compartment](c, world, true)
	foreign[components.Leak](c, world, true)
	foreign[components.Propeller](c, world, true)
	foreign[components.Sail](c, world, true)
	ecs.ComponentID[components.Appearance](world) // A saved world can then be loaded with no more ado.
	return c.all
}

func watched[T any](c *componentIDs, world *ecs.World, placed bool) column[T] {
	var zero T
	id := ecs.ComponentID[T](world)
	c.all = append(c.all, watch.Column{ID: id, Size: int(unsafe.Sizeof(zero))})
	c.watched.Set(id, true)
	c.placed.Set(id, placed)
	return column[T]{id}
}

var seed = maphash.MakeSeed()

func foreign[T comparable](c *componentIDs, world *ecs.World, placed bool) {
	values := watched[T](c, world, placed)
	c.digests = append(c.digests, func(world *ecs.World, entity ecs.Entity) uint64 {
		if value := values.of(world, entity); value != nil {
			return maphash.Comparable(seed, *value)
		}
		return 0
	})
}

// digest changes when one of an entity's components for other systems does.
func (c *componentIDs) digest(world *ecs.World, entity ecs.Entity) (sum uint64) {
	for _, digest := range c.digests {
		sum += digest(world, entity)
	}
	return sum
}

// An entity is two 32-bit numbers that arche does not let others set, and a tag holds them as they are.

func tagOf(entity ecs.Entity) (tag body.Tag) {
	*(*ecs.Entity)(unsafe.Pointer(&tag)) = entity
	return tag
}

func entityOf(tag body.Tag) ecs.Entity { return *(*ecs.Entity)(unsafe.Pointer(&tag)) }

var _ [unsafe.Sizeof(body.Tag(0))]byte = [unsafe.Sizeof(ecs.Entity{})]byte{}
