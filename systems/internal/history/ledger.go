package history

import (
	"cmp"
	"math"
	"math/bits"

	"github.com/clinker-physics/clinker/systems/internal/fold"
	"github.com/clinker-physics/clinker/systems/internal/store"
	"github.com/mlange-42/arche/ecs"
)

// ledger holds a record of each entity by ID, in pages that never change. Snapshots share the pages, so
// saving copies only those with an edit, and restoring looks only at those that differ.
type ledger []*page

type page [64]*entry

// entry is an entity as a snapshot holds it.
type entry struct {
	key    uint64
	entity ecs.Entity // in the world where it was saved
	store.Record
}

func byKey(a, b *entry) int { return cmp.Compare(a.key, b.key) }

// nobody is the key in a record for an entity that is dead, or that the engine does not know.
const nobody = math.MaxUint64

// update records the entities that have been folded since the last time.
func (l *ledger) update(folder *fold.Folder, components *store.Store) {
	keyOf := func(entity ecs.Entity) uint64 {
		if entity.IsZero() {
			return 0
		}
		return cmp.Or(folder.Key(entity), nobody)
	}
	folder.TakeFolded(func(i int, folded uint64) {
		for i >= len(*l) {
			*l = append(*l, nil)
		}
		old := cmp.Or((*l)[i], new(page))
		next := *old
		for ; folded != 0; folded &= folded - 1 {
			slot := bits.TrailingZeros64(folded)
			entity, key := folder.At(i*len(next) + slot)
			if key == 0 {
				next[slot] = nil
			} else if now := (entry{key, entity, components.Capture(entity, keyOf)}); next[slot] == nil || *next[slot] != now {
				next[slot] = new(now)
			}
		}
		if next != *old {
			(*l)[i] = new(next)
		}
	})
}

// add puts an entry in the next free place of a ledger that is not shared yet.
func (l *ledger) add(index int, e *entry) {
	if index%len(page{}) == 0 {
		*l = append(*l, new(page))
	}
	(*l)[index/len(page{})][index%len(page{})] = e
}

// except returns the entries that are not in the same place in another ledger.
func (l ledger) except(other ledger) (entries []*entry) {
	for i, ours := range l {
		theirs := &page{}
		if i < len(other) && other[i] != nil {
			theirs = other[i]
		}
		if ours == nil || ours == theirs {
			continue
		}
		for slot, e := range ours {
			if e != nil && e != theirs[slot] {
				entries = append(entries, e)
			}
		}
	}
	return entries
}
