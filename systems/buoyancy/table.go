package buoyancy

import (
	"cmp"
	"slices"

	"github.com/clinker-physics/clinker/internal/check"
	"github.com/clinker-physics/clinker/systems/physics"
	"github.com/mlange-42/arche/ecs"
)

// table reads one type of component.
type table[T any] struct {
	engine *physics.Engine
	id     ecs.ID
	filter ecs.CachedFilter
	rows   []row[T]
}

type row[T any] struct {
	key    uint64
	entity ecs.Entity
	value  *T
}

func (t *table[T]) open(engine *physics.Engine) {
	t.engine, t.id = engine, ecs.ComponentID[T](engine.World())
	t.filter = engine.World().Cache().Register(ecs.All(t.id))
}

// of returns nil if the entity lacks the component, or was removed after the fold.
func (t *table[T]) of(entity ecs.Entity) *T {
	if world := t.engine.World(); world.Alive(entity) {
		return (*T)(world.GetUnchecked(entity, t.id))
	}
	return nil
}

// all returns the components that the fold has seen, in order of keys.
func (t *table[T]) all() []row[T] {
	t.rows = t.rows[:0]
	for query := t.engine.World().Query(&t.filter); query.Next(); {
		if key := t.engine.Key(query.Entity()); key != 0 {
			t.rows = append(t.rows, row[T]{key, query.Entity(), (*T)(query.Get(t.id))})
		}
	}
	slices.SortFunc(t.rows, func(a, b row[T]) int { return cmp.Compare(a.key, b.key) })
	return t.rows
}

// sound reports a fault, and whether there was none.
func (s *System) sound(entity ecs.Entity, fault *check.First) bool {
	if fault.Err != nil {
		s.engine.Report(entity, fault.Field, fault.Err)
	}
	return fault.Err == nil
}
