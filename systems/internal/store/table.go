package store

import (
	"cmp"
	"slices"

	"github.com/mlange-42/arche/ecs"
)

// Table lists one type of component for a system, on every tick and without allocating.
type Table[T any] struct {
	Column[T]
	filter ecs.CachedFilter
	rows   []Row[T]
}

// Row is an entity's component, good until an entity or a component is next added or removed.
type Row[T any] struct {
	Key    uint64
	Entity ecs.Entity
	Value  *T
}

// Open ties the table to a world.
func (t *Table[T]) Open(world *ecs.World) {
	t.Column.Open(world)
	t.filter = world.Cache().Register(ecs.All(t.id))
}

// Find is [Column.Of] for an entity that may have died since the fold.
func (t *Table[T]) Find(entity ecs.Entity) *T {
	if !t.world.Alive(entity) {
		return nil
	}
	return t.Of(entity)
}

// Keys gives an entity's key, or zero if it has none yet.
type Keys interface{ Key(ecs.Entity) uint64 }

// Rows returns the components of the entities that have keys, in their order. The list is good until the next call.
func (t *Table[T]) Rows(keys Keys) []Row[T] {
	t.rows = t.rows[:0]
	for query := t.world.Query(&t.filter); query.Next(); {
		if key := keys.Key(query.Entity()); key != 0 {
			t.rows = append(t.rows, Row[T]{key, query.Entity(), (*T)(query.Get(t.id))})
		}
	}
	slices.SortFunc(t.rows, func(a, b Row[T]) int { return cmp.Compare(a.Key, b.Key) })
	return t.rows
}
