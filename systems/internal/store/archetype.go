package store

import (
	"slices"

	"github.com/mlange-42/arche/ecs"
)

// archetype names one of arche's tables. A query visits each as one run of entities, whose components of
// any one type lie in one array.
type archetype struct {
	mask   ecs.Mask
	target ecs.Entity // of its relation, if it has one
}

func archetypeAt(world *ecs.World, query *ecs.Query) archetype {
	// An archetype has one relation at most, and the unchecked call gives its target whatever the ID.
	return archetype{query.Mask(), world.Relations().GetUnchecked(query.Entity(), ecs.ID{})}
}

// mirrors keeps a T for each archetype that a query visits. The zero value has none.
type mirrors[T any] struct {
	byName map[archetype]*mirror[T]
	all    []*mirror[T]
}

type mirror[T any] struct {
	value   T
	name    archetype
	count   int // of its entities, when it was last visited
	visited bool
}

// walk calls visit with each archetype's T, a copy of the query at its first entity, and the number of its
// entities. It then calls drop with each T whose archetype is now empty. It leaves the query open.
func (m *mirrors[T]) walk(world *ecs.World, query *ecs.Query, visit func(*T, ecs.Query, int), drop func(*T)) {
	for left, stride := query.Count(), 1; left > 0; left -= stride {
		query.Step(stride)
		found := m.of(archetypeAt(world, query))
		found.visited = true
		found.count = runLength(left, found.count, func(i int) bool {
			probe := *query
			probe.Step(i)
			return archetypeAt(world, &probe) == found.name
		})
		visit(&found.value, *query, found.count)
		stride = found.count
	}
	m.all = slices.DeleteFunc(m.all, func(old *mirror[T]) bool {
		if old.visited {
			old.visited = false
			return false
		}
		drop(&old.value)
		delete(m.byName, old.name)
		return true
	})
}

func (m *mirrors[T]) of(name archetype) *mirror[T] {
	if found := m.byName[name]; found != nil {
		return found
	}
	if m.byName == nil {
		m.byName = map[archetype]*mirror[T]{}
	}
	made := &mirror[T]{name: name}
	m.byName[name] = made
	m.all = append(m.all, made)
	return made
}

// runLength returns the first place, from 1 to limit, that is not within a run which starts at 0. It gallops
// from a guess, so a run that has hardly changed costs two or three probes.
func runLength(limit, guess int, within func(i int) bool) int {
	inside, outside := 0, limit // the last place known to be in the run, and the first known not to be
	probe, step := min(guess, limit)-1, 1
	for outside-inside > 1 {
		if probe <= inside || probe >= outside {
			probe = inside + min(step, (outside-inside)/2)
		}
		if within(probe) {
			inside = probe
			probe += step
		} else {
			outside = probe
			probe -= step
		}
		step = min(2*step, limit)
	}
	return outside
}

// resized cuts a list to a length, or pads it with zeros.
func resized[T any](list []T, n int) []T {
	if n <= len(list) {
		return list[:n]
	}
	return append(list, make([]T, n-len(list))...)
}
