package store

import (
	"math"
	"math/bits"
	"sync/atomic"
	"unsafe"

	"github.com/mlange-42/arche/ecs"

	"github.com/clinker-physics/clinker/components"
)

// watchedTable is what the watcher keeps of one archetype.
type watchedTable struct {
	kinds  KindSet
	count  int
	blocks []*block
	lister entityColumn

	// These are good for one scan.
	entities         []ecs.Entity
	motion, settings []watchedColumn
}

type watchedColumn struct {
	id    ecs.ID
	size  int
	start unsafe.Pointer
}

// rowsPerBlock is enough that a digest runs at the speed of memory, and as many as [block.changed] has bits.
const rowsPerBlock = 64

// block is the rows that are digested at once.
type block struct {
	table        *watchedTable
	start, count int

	// The digests of its rows in those columns of the table. That of the settings covers the entities too.
	motion, settings uint64
	// written says that the engine has written some of its motion, so that digest is out of date. A game that puts a
	// body back where it was would otherwise go unseen.
	written atomic.Bool

	changed  uint64 // a bit for each row that the last scan reports
	entities [rowsPerBlock]ecs.Entity
}

// unknown stands for a digest that has not been taken.
const unknown = 0

// describe lists the columns to watch.
func (t *watchedTable) describe(s *Store, mask ecs.Mask) {
	t.kinds = s.kindsIn(&mask)
	if t.kinds.IsManual() {
		return
	}
	for kind := range (t.kinds & sized).All() {
		column := watchedColumn{id: s.ids[kind], size: sizes[kind]}
		if motionKinds.Has(kind) {
			t.motion = append(t.motion, column)
		} else {
			t.settings = append(t.settings, column)
		}
	}
}

// endsAlike reports whether the archetype has as many entities as it had, and the same last one. arche adds
// at the end and fills gaps from there, so few changes of its members leave both.
func (t *watchedTable) endsAlike(query ecs.Query, count int) bool {
	if count != t.count {
		return false
	}
	last := count - 1
	if last > 0 {
		query.Step(last)
	}
	return query.Entity() == t.blocks[last/rowsPerBlock].entities[last%rowsPerBlock]
}

// resize appends the entities of the rows that it drops. New rows have the zero entity, and so compare as changed.
func (t *watchedTable) resize(count int, gone []ecs.Entity) []ecs.Entity {
	for row := count; row < t.count; row++ {
		entity := &t.blocks[row/rowsPerBlock].entities[row%rowsPerBlock]
		gone = append(gone, *entity)
		*entity = ecs.Entity{}
	}
	firstChanged := min(count, t.count) / rowsPerBlock
	t.count = count
	t.blocks = resized(t.blocks, (count+rowsPerBlock-1)/rowsPerBlock)
	for i := firstChanged; i < len(t.blocks); i++ {
		if t.blocks[i] == nil {
			t.blocks[i] = &block{table: t, start: i * rowsPerBlock}
		}
		t.blocks[i].count = min(rowsPerBlock, count-i*rowsPerBlock)
	}
	return gone
}

// align points the table at its archetype's memory, given a query at the first entity.
func (t *watchedTable) align(first ecs.Query) {
	t.entities = t.lister.of(&first, t.count)
	for _, columns := range [...][]watchedColumn{t.motion, t.settings} {
		for i := range columns {
			columns[i].start = first.Get(columns[i].id)
		}
	}
}

// compare finds the rows that have changed.
func (b *block) compare(w *watcher, found *findings) {
	b.changed = 0
	entities := b.table.entities[b.start:][:b.count]
	settings := digestRun(b.digest(b.table.settings), unsafe.Pointer(&entities[0]), b.count*referenceSize)
	if settings != b.settings {
		b.settings = settings
		b.compareEntities(entities, found)
		b.compareSettings(w)
	}
	if b.written.Load() { // It will most likely be written again, so a digest would be wasted.
		b.written.Store(false)
		b.motion = unknown
		b.compareMotions(w)
	} else if motion := b.digest(b.table.motion); motion != b.motion {
		b.motion = motion
		b.compareMotions(w)
	}
	if b.changed != 0 {
		found.changed = append(found.changed, b)
	}
}

func (b *block) digest(columns []watchedColumn) (sum uint64) {
	for _, c := range columns {
		sum = digestRun(sum, unsafe.Add(c.start, b.start*c.size), b.count*c.size)
	}
	return sum
}

func (b *block) compareEntities(entities []ecs.Entity, found *findings) {
	for i, now := range entities {
		old := b.entities[i]
		if now == old {
			continue
		}
		if !old.IsZero() {
			found.gone = append(found.gone, old)
		}
		b.entities[i] = now
		b.changed |= 1 << i
	}
}

// unchanged returns a bit for each row in which no change has been found yet.
func (b *block) unchanged() uint64 { return (1<<b.count - 1) &^ b.changed }

func (b *block) compareSettings(w *watcher) {
	if b.table.kinds.IsManual() {
		return
	}
	for rows := b.unchanged(); rows != 0; rows &= rows - 1 {
		i := bits.TrailingZeros64(rows)
		entity := b.entities[i]
		if w.seen[entity.ID()].settings != w.store.digestKinds(entity, b.table.kinds&^motionKinds) {
			b.changed |= 1 << i
		}
	}
}

func (b *block) compareMotions(w *watcher) {
	transforms := rowsOf[components.Transform](b, w.store.Transform.id)
	velocities := rowsOf[components.Velocity](b, w.store.Velocity.id)
	if transforms == nil && velocities == nil {
		return
	}
	for rows := b.unchanged(); rows != 0; rows &= rows - 1 {
		i := bits.TrailingZeros64(rows)
		seen := &w.seen[b.entities[i].ID()]
		placed := transforms != nil && (seen.pose != digestPose(&transforms[i]) || seen.scale != scaleBits(&transforms[i]))
		pushed := velocities != nil && seen.velocity != digestVelocity(&velocities[i])
		if placed || pushed {
			b.changed |= 1 << i
		}
	}
}

// rowsOf returns a block's rows of one of the columns of motion, or nil if that is not watched.
func rowsOf[T any](b *block, id ecs.ID) []T {
	for _, c := range b.table.motion {
		if c.id == id {
			return unsafe.Slice((*T)(c.start), b.table.count)[b.start:][:b.count]
		}
	}
	return nil
}

func scaleBits(t *components.Transform) uint64 { return math.Float64bits(t.Scale) }

// changedEntities yields those that the last scan reports.
func (b *block) changedEntities(yield func(ecs.Entity) bool) {
	for rows := b.changed; rows != 0; rows &= rows - 1 {
		if !yield(b.entities[bits.TrailingZeros64(rows)]) {
			return
		}
	}
}
