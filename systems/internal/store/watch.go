package store

import (
	"bytes"
	"slices"
	"unsafe"

	"github.com/clinker-physics/clinker/jobs"
	"github.com/mlange-42/arche/ecs"
)

// watcher finds the entities whose components have changed, which arche does
// not track. It keeps a copy of each archetype's columns, in the archetype's own
// order, so that the search is a comparison of long runs of bytes.
type watcher struct {
	world  *ecs.World
	ids    *[len(Kinds)]ecs.ID
	filter ecs.CachedFilter

	tables  mirrors[archetypeCopy]
	rows    []row // by entity ID
	blocks  []block
	workers []worker
	compare func(worker, start, end int)
}

// archetypeCopy is the copy of one archetype.
type archetypeCopy struct {
	entities []ecs.Entity
	current  []ecs.Entity
	columns  []shadow
}

type shadow struct {
	id            ecs.ID
	size          int
	copy, current []byte
}

type row struct {
	table *archetypeCopy
	index int
}

// block is the rows that are compared at once.
type block struct {
	table      *archetypeCopy
	start, end int
}

type worker struct {
	changed []row
	gone    []ecs.Entity
	_       [64]byte
}

// anyOf is a filter for the entities that have any of some components.
type anyOf ecs.Mask

// Matches makes it an [ecs.Filter].
func (m *anyOf) Matches(bits *ecs.Mask) bool { return bits.ContainsAny((*ecs.Mask)(m)) }

// newWatcher returns a watcher to which every entity is new.
func newWatcher(world *ecs.World, ids *[len(Kinds)]ecs.ID, workers int) *watcher {
	w := &watcher{world: world, ids: ids, workers: make([]worker, workers)}
	watched := ecs.All(ids[:]...)
	w.filter = world.Cache().Register((*anyOf)(&watched))
	w.compare = w.compareBlocks
	return w
}

func (w *watcher) close() { w.world.Cache().Unregister(&w.filter) }

// Forget makes every entity new again.
func (w *watcher) Forget() {
	w.tables = mirrors[archetypeCopy]{}
	w.blocks, w.rows = nil, nil
	clear(w.workers)
}

// Scan calls changed, in no fixed order, for each entity that was spawned, edited or
// removed since the last scan. It also calls it for some that only moved in memory.
func (w *watcher) Scan(team *jobs.Team, changed func(ecs.Entity)) {
	w.blocks = w.blocks[:0]
	align := func(t *archetypeCopy, first ecs.Query, count int) {
		if len(t.entities) == 0 {
			t.columns = w.columnsOf(first.Mask())
		}
		t.resize(count, changed)
		t.align(&first)
		const rowsPerBlock = 64
		for start := 0; start < count; start += rowsPerBlock {
			w.blocks = append(w.blocks, block{t, start, min(start+rowsPerBlock, count)})
		}
	}
	query := w.world.Query(&w.filter)
	w.tables.walk(w.world, &query, align, func(t *archetypeCopy) { t.resize(0, changed) })
	query.Close()

	const grain = 32
	team.For(len(w.blocks), grain, w.compare)
	for i := range w.workers {
		found := &w.workers[i]
		for _, entity := range found.gone {
			changed(entity)
		}
		for _, r := range found.changed {
			entity := r.table.entities[r.index]
			if missing := int(entity.ID()) + 1 - len(w.rows); missing > 0 {
				w.rows = append(w.rows, make([]row, missing)...)
			}
			w.rows[entity.ID()] = r
			changed(entity)
		}
		found.gone, found.changed = found.gone[:0], found.changed[:0]
	}
}

// Entities returns the watched entities in query order.
func (w *watcher) Entities() (entities []ecs.Entity) {
	for query := w.world.Query(&w.filter); query.Next(); {
		entities = append(entities, query.Entity())
	}
	return entities
}

func (w *watcher) columnsOf(mask ecs.Mask) (columns []shadow) {
	for kind, id := range w.ids {
		if mask.Get(id) && sizes[kind] > 0 {
			columns = append(columns, shadow{id: id, size: sizes[kind]})
		}
	}
	return columns
}

// align points the table at its archetype's memory, given a query at the first entity.
func (t *archetypeCopy) align(query *ecs.Query) {
	count := len(t.entities)
	for i := range t.columns {
		c := &t.columns[i]
		c.current = unsafe.Slice((*byte)(query.Get(c.id)), count*c.size)
	}
	current := slices.Grow(t.current[:0], count)[:count]
	current[0] = query.Entity()
	for i := 1; i < count; i++ {
		query.Next()
		current[i] = query.Entity()
	}
	t.current = current
}

// resize gives new rows the zero entity, so that they compare as changed.
func (t *archetypeCopy) resize(n int, changed func(ecs.Entity)) {
	for _, entity := range t.entities[min(n, len(t.entities)):] {
		changed(entity)
	}
	t.entities = resized(t.entities, n)
	for i := range t.columns {
		t.columns[i].copy = resized(t.columns[i].copy, n*t.columns[i].size)
	}
}

func resized[T any](s []T, n int) []T {
	if n <= len(s) {
		return s[:n]
	}
	return append(s, make([]T, n-len(s))...)
}

func (w *watcher) compareBlocks(worker, start, end int) {
	found := &w.workers[worker]
	for _, b := range w.blocks[start:end] {
		t := b.table
		if t.equal(b.start, b.end) {
			continue
		}
		for i := b.start; i < b.end; i++ {
			if t.equal(i, i+1) {
				continue
			}
			if old := t.entities[i]; old != t.current[i] && !old.IsZero() {
				found.gone = append(found.gone, old)
			}
			found.changed = append(found.changed, row{t, i})
			t.entities[i] = t.current[i]
			for _, c := range t.columns {
				copy(c.copy[i*c.size:(i+1)*c.size], c.current[i*c.size:])
			}
		}
	}
}

func (t *archetypeCopy) equal(start, end int) bool {
	for i := range t.columns {
		if c := &t.columns[i]; !bytes.Equal(c.copy[start*c.size:end*c.size], c.current[start*c.size:end*c.size]) {
			return false
		}
	}
	return bytes.Equal(raw(t.entities[start:end]), raw(t.current[start:end]))
}

func raw(entities []ecs.Entity) []byte {
	return unsafe.Slice((*byte)(unsafe.Pointer(&entities[0])), len(entities)*int(unsafe.Sizeof(entities[0])))
}

// copyOf returns the watcher's copy of an entity's component, or nil. Writing the same
// value to both keeps the next scan from taking it for an edit.
func (w *watcher) copyOf(entity ecs.Entity, id ecs.ID) unsafe.Pointer {
	if int(entity.ID()) >= len(w.rows) {
		return nil
	}
	r := w.rows[entity.ID()]
	if r.table == nil || r.index >= len(r.table.entities) || r.table.entities[r.index] != entity {
		return nil
	}
	for i := range r.table.columns {
		if c := &r.table.columns[i]; c.id == id {
			return unsafe.Pointer(&c.copy[r.index*c.size])
		}
	}
	return nil
}
