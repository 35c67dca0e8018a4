package ragdoll

import (
	"cmp"
	"slices"

	"github.com/clinker-physics/clinker/components"
	clinker "github.com/clinker-physics/clinker/ecs"
	"github.com/clinker-physics/clinker/systems/physics"
	"github.com/go-gl/mathgl/mgl64"
	"github.com/mlange-42/arche/ecs"
)

// These components hold what the engine's own cannot say about a ragdoll. Snapshots and arche-serde store
// them by the names of their types and fields, so those must stay.

// figure is on a ragdoll's root.
type figure struct {
	Bones  int // how many it was made with
	Fallen components.Optional[stowed]
}

// stowed is what a character was before it fell.
type stowed struct {
	Character components.Character
	Body      components.Body
	Collider  components.Optional[components.Collider]
	Mass      components.Optional[components.Mass]
	Override  components.Optional[components.MassOverride]
	Buoyant   components.Optional[components.Buoyant]
	Crouched  bool // Its capsule was, as in a seat, whatever Character.Crouch asked for.
}

// segment is on a bone's body.
type segment struct {
	Bone int
	Name components.Name
	Rest mgl64.Vec3 // m: where the bone's From is at rest, in the space of the root's body
}

// muscle is on a bone's joint.
type muscle struct {
	Bone               int
	Friction, Strength float64 // N·m
}

// flesh is on the parts that a bone is made of, to tell them from those that a game hangs on it.
type flesh struct{ Bone int }

type keyed[T any] struct {
	Key   uint64
	Value T
}

// keep puts a type of component into snapshots. restored is called after each restore.
func keep[T any](engine *physics.Engine, name string, restored func()) error {
	world := engine.World()
	id := ecs.ComponentID[T](world)
	save := func() (all []keyed[T]) {
		for query := world.Query(ecs.All(id)); query.Next(); {
			if key := engine.Key(query.Entity()); key != 0 {
				all = append(all, keyed[T]{key, *(*T)(query.Get(id))})
			}
		}
		slices.SortFunc(all, func(a, b keyed[T]) int { return cmp.Compare(a.Key, b.Key) })
		return all
	}
	restore := func(all []keyed[T]) {
		var stale []ecs.Entity
		for query := world.Query(ecs.All(id)); query.Next(); {
			_, stays := slices.BinarySearchFunc(all, engine.Key(query.Entity()), func(k keyed[T], key uint64) int {
				return cmp.Compare(k.Key, key)
			})
			if !stays {
				stale = append(stale, query.Entity())
			}
		}
		for _, entity := range stale {
			world.Remove(entity, id)
		}
		for _, saved := range all {
			put(world, engine.Entity(saved.Key), id, saved.Value)
		}
		restored()
	}
	return physics.Keep(engine, name, save, restore)
}

// put is [clinker.Set] without its allocations, for an entity that may be dead.
func put[T any](world *ecs.World, entity ecs.Entity, id ecs.ID, value T) {
	if !clinker.Alive(world, entity) {
		return
	}
	if !world.Has(entity, id) {
		world.Add(entity, id)
	}
	*(*T)(world.Get(entity, id)) = value
}

// optional returns a copy of an entity's component, if it has one.
func optional[T any](world *ecs.World, entity ecs.Entity) components.Optional[T] {
	if c := clinker.Get[T](world, entity); c != nil {
		return components.Some(*c)
	}
	return components.Optional[T]{}
}

// appendSet appends a component to a list of them, if it is set.
func appendSet[T any](values []any, c components.Optional[T]) []any {
	if c.Set {
		return append(values, c.Value)
	}
	return values
}
