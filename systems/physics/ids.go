package physics

import (
	"hash/maphash"
	"reflect"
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

// kind is a type of component that the engine watches.
type kind struct {
	reflect.Type
	role
	// digest is set if only other systems read it. The engine gives its entity a key, and wakes the
	// body when it changes.
	digest func(unsafe.Pointer) uint64
}

type role uint8

const (
	inert    role = iota // A game's cameras and ornaments have it too, so alone it does not make an entity ours.
	physical             // It does.
	placed               // So does this, and the entity is a part, which is to say it has a place on a body.
)

// kinds may only grow at its end, because a snapshot numbers components by it.
var kinds = [...]kind{
	own[components.Transform](inert), own[components.Velocity](inert), own[components.Parent](inert), own[components.Key](physical),
	own[components.Body](physical), own[components.MassOverride](physical), own[components.Joint](physical),
	own[components.Shape](placed), own[components.Collider](placed), own[components.Mass](placed), own[components.Buoyant](placed),
	own[components.ConstantForce](placed),

	foreign[components.Water](physical), foreign[components.Character](physical), foreign[components.Wind](physical),
	foreign[components.Hydrodynamics](physical), foreign[components.Hollow](physical),
	foreign[components.Compartment](placed), foreign[components.Leak](placed), foreign[components.Propeller](placed), foreign[components.Sail](placed),

	own[components.Appearance](inert),
}

func own[T any](r role) kind { return kind{reflect.TypeFor[T](), r, nil} }

var seed = maphash.MakeSeed()

func foreign[T comparable](r role) kind {
	return kind{reflect.TypeFor[T](), r, func(pointer unsafe.Pointer) uint64 {
		if a, b := (*T)(pointer), (*T)(pointer); *a == *b {
			return maphash.Comparable(seed, *a)
		}
		return 1 // It holds a NaN, which would hash differently every time.
	}}
}

// componentIDs are the kinds in one world.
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

	all                                []watch.Column // by kind
	watched, physical, placed, foreign ecs.Mask
}

func (c *column[T]) open(world *ecs.World) { c.id = ecs.ComponentID[T](world) }

func (c *componentIDs) register(world *ecs.World) []watch.Column {
	for _, k := range kinds {
		id := ecs.TypeID(world, k.Type)
		c.all = append(c.all, watch.Column{ID: id, Size: int(k.Size())})
		c.watched.Set(id, true)
		c.physical.Set(id, k.role != inert)
		c.placed.Set(id, k.role == placed)
		c.foreign.Set(id, k.digest != nil)
	}
	for _, column := range [...]interface{ open(*ecs.World) }{
		&c.transform, &c.velocity, &c.parent, &c.key, &c.body, &c.override, &c.shape, &c.collider, &c.mass, &c.buoyant, &c.joint, &c.force,
	} {
		column.open(world)
	}
	return c.all
}

// digest changes when one of an entity's components for other systems does.
func (c *componentIDs) digest(world *ecs.World, entity ecs.Entity) (sum uint64) {
	mask := world.Mask(entity)
	for i := 0; i < len(kinds) && mask.ContainsAny(&c.foreign); i++ {
		if id := c.all[i].ID; kinds[i].digest != nil && mask.Get(id) {
			sum += kinds[i].digest(world.GetUnchecked(entity, id))
		}
	}
	return sum
}

// kindsOf returns a bit for each kind that an entity has.
func (c *componentIDs) kindsOf(world *ecs.World, entity ecs.Entity) (has uint32) {
	mask := world.Mask(entity)
	for i := range c.all {
		if mask.Get(c.all[i].ID) {
			has |= 1 << i
		}
	}
	return has
}

// bytesOf returns the memory of an entity's component.
func bytesOf(world *ecs.World, entity ecs.Entity, c watch.Column) []byte {
	return unsafe.Slice((*byte)(world.GetUnchecked(entity, c.ID)), c.Size)
}

// An entity is two 32-bit numbers that arche does not let others set, and a tag holds them as they are.

func tagOf(entity ecs.Entity) (tag body.Tag) {
	*(*ecs.Entity)(unsafe.Pointer(&tag)) = entity
	return tag
}

func entityOf(tag body.Tag) ecs.Entity { return *(*ecs.Entity)(unsafe.Pointer(&tag)) }

var _ [unsafe.Sizeof(body.Tag(0))]byte = [unsafe.Sizeof(ecs.Entity{})]byte{}
