package body_test

import (
	"cmp"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/clinker-physics/clinker/internal/body"
)

func TestMergeSortedEqualsAStableSortOfBothLists(t *testing.T) {
	type item struct{ key, label int }
	byKey := func(a, b item) int { return cmp.Compare(a.key, b.key) }
	r := rand.New(rand.NewPCG(20, 20))
	sortedItems := func() (items []item) {
		for range r.IntN(8) {
			items = append(items, item{key: r.IntN(10), label: r.Int()})
		}
		slices.SortFunc(items, byKey)
		return items
	}
	for range 500 {
		list := sortedItems()
		extra := sortedItems()
		want := slices.Concat(list, extra)
		slices.SortStableFunc(want, byKey)
		got := body.MergeSorted(list, extra, byKey)
		if !slices.Equal(got, want) {
			t.Fatalf("got %v, want %v", got, want)
		}
	}
}

func TestMergeSortedAllocatesNothingIfTheListHasRoom(t *testing.T) {
	room := make([]int, 0, 6)
	extra := []int{2, 4, 6}
	allocations := testing.AllocsPerRun(5, func() { body.MergeSorted(append(room, 1, 3, 5), extra, cmp.Compare) })
	if allocations != 0 {
		t.Errorf("%v allocations, want none", allocations)
	}
}
