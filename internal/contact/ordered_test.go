package contact

import (
	"maps"
	"math/rand/v2"
	"slices"
	"testing"
)

func TestAnOrderedListFindsEveryEntryThroughRandomEdits(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 2))
	var list orderedList
	want := map[uint64]*Pair{}
	for round := range 600 {
		for _, drawn := range r.Perm(2000)[:1+r.IntN(1+round%100)] {
			key := uint64(drawn)
			switch keys := (pairKeys{b: key}); {
			case want[key] != nil:
				list.vacate(&list.entries[list.find(keys)].entry)
				delete(want, key)
			case round < 400: // Then it empties.
				want[key] = new(Pair)
				list.insert(&orderedEntry{entry: entry{pair: want[key]}, keys: keys})
			}
		}
		list.settle()
		at := 0
		for _, key := range slices.Sorted(maps.Keys(want)) {
			at = list.gallop(at, pairKeys{b: key})
			if at != list.find(pairKeys{b: key}) || list.entries[at].pair != want[key] {
				t.Fatalf("round %d: key %d is not at %d", round, key, at)
			}
		}
		if list.count != len(want) || len(list.entries) > 2*len(want) {
			t.Fatalf("round %d: %d entries count as %d in %d places", round, len(want), list.count, len(list.entries))
		}
	}
}
