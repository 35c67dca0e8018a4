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

	entities []ecs.Entity // in query order
	tables   []*archetypeCopy
	rows     []row // by entity ID
	blocks   []block
	workers  []worker
	compare  func(worker, start, end int)
}

// archetypeCopy is the copy of one archetype.
type archetypeCopy struct {
	mask     ecs.Mask
	entities []ecs.Entity
	current  []ecs.Entity
	columns  []shadow
}

type shadow struct {
	ID            ecs.ID
	Size          int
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

// Close lets go of the world.
func (w *watcher) Close() { w.world.Cache().Unregister(&w.filter) }

// Forget makes every entity new again.
func (w *watcher) Forget() {
	w.tables, w.blocks = nil, nil
	w.entities, w.rows = nil, nil
	clear(w.workers)
}

// Scan calls changed, in no fixed order, for each entity that was spawned, edited or
// removed since the last scan. It also calls it for some that only moved in memory.
func (w *watcher) Scan(team *jobs.Team, changed func(ecs.Entity)) {
	w.blocks = w.blocks[:0]
	used := 0
	for rest := w.Entities(); len(rest) > 0; used++ {
		t := w.tableFor(used, w.world.Mask(rest[0]))
		t.align(w.world, rest, changed)
		const rowsPerBlock = 64
		for start := 0; start < len(t.current); start += rowsPerBlock {
			w.blocks = append(w.blocks, block{t, start, min(start+rowsPerBlock, len(t.current))})
		}
		rest = rest[len(t.current):]
	}
	for _, t := range w.tables[used:] {
		t.resize(0, changed)
	}
	w.tables = slices.Delete(w.tables, used, len(w.tables))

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

// Entities returns the watched entities in query order. The list is good until the next call or scan.
func (w *watcher) Entities() []ecs.Entity {
	query := w.world.Query(&w.filter)
	entities := slices.Grow(w.entities[:0], query.Count())[:query.Count()]
	for i := 0; query.Next(); i++ {
		entities[i] = query.Entity()
	}
	w.entities = entities
	return entities
}

// tableFor moves a table with the given mask to position i, or makes one there.
func (w *watcher) tableFor(i int, mask ecs.Mask) *archetypeCopy {
	found := slices.IndexFunc(w.tables[i:], func(t *archetypeCopy) bool { return t.mask == mask })
	if found == 0 {
		return w.tables[i]
	}
	t := &archetypeCopy{mask: mask}
	if found > 0 {
		t = w.tables[i+found]
		w.tables = slices.Delete(w.tables, i+found, i+found+1)
	} else {
		for kind, id := range w.ids {
			if mask.Get(id) && sizes[kind] > 0 {
				t.columns = append(t.columns, shadow{ID: id, Size: sizes[kind]})
			}
		}
	}
	w.tables = slices.Insert(w.tables, i, t)
	return t
}

// align points the table at the archetype with which entities begins. arche does not
// say where an archetype ends, but up to there each column is one array.
//
//go:nocheckptr
func (t *archetypeCopy) align(world *ecs.World, entities []ecs.Entity, changed func(ecs.Entity)) {
	within := func(i int) bool {
		if i >= len(entities) || world.Mask(entities[i]) != t.mask {
			return false
		}
		for _, c := range t.columns {
			if uintptr(world.GetUnchecked(entities[i], c.ID))-uintptr(world.GetUnchecked(entities[0], c.ID)) != uintptr(i*c.Size) {
				return false
			}
		}
		return true
	}
	n := len(t.entities)
	if n == 0 || !within(n-1) || within(n) {
		last := 0
		for step := 1 << 30; step > 0; step /= 2 {
			if within(last + step) {
				last += step
			}
		}
		n = last + 1
		t.resize(n, changed)
	}
	t.current = entities[:n]
	for i := range t.columns {
		c := &t.columns[i]
		c.current = unsafe.Slice((*byte)(world.GetUnchecked(entities[0], c.ID)), n*c.Size)
	}
}

// resize gives new rows the zero entity, so that they compare as changed.
func (t *archetypeCopy) resize(n int, changed func(ecs.Entity)) {
	for _, entity := range t.entities[min(n, len(t.entities)):] {
		changed(entity)
	}
	t.entities = resized(t.entities, n)
	for i := range t.columns {
		t.columns[i].copy = resized(t.columns[i].copy, n*t.columns[i].Size)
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
				copy(c.copy[i*c.Size:(i+1)*c.Size], c.current[i*c.Size:])
			}
		}
	}
}

func (t *archetypeCopy) equal(start, end int) bool {
	for i := range t.columns {
		if c := &t.columns[i]; !bytes.Equal(c.copy[start*c.Size:end*c.Size], c.current[start*c.Size:end*c.Size]) {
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
		if c := &r.table.columns[i]; c.ID == id {
			return unsafe.Pointer(&c.copy[r.index*c.Size])
		}
	}
	return nil
}
