package overlay_test

import (
	"maps"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/clinker-physics/clinker/internal/overlay"
)

func TestEveryVersionKeepsItsOwnItems(t *testing.T) {
	const length = 70_003 // It spans several branches, and ends within a page.
	r := rand.New(rand.NewPCG(1, 2))
	base := r.Perm(length)
	arrays, lists := []overlay.Array[int]{overlay.Of(slices.Clone(base))}, [][]int{base}
	for range 30 {
		parent := r.IntN(len(arrays))
		draft, list := arrays[parent].Edit(), slices.Clone(lists[parent])
		for _, i := range append(r.Perm(length)[:40], length-1) {
			list[i] = r.Int()
			draft.Set(i, list[i])
		}
		arrays, lists = append(arrays, draft.Array), append(lists, list)
	}
	for version, list := range lists {
		other := r.IntN(len(arrays))
		unshared := slices.Collect(arrays[version].Unshared(&arrays[other], length))
		for i, want := range list {
			if got := *arrays[version].At(i); got != want {
				t.Fatalf("item %d of version %d is %d, want %d", i, version, got, want)
			}
			if _, named := slices.BinarySearch(unshared, i); want != lists[other][i] && !named {
				t.Fatalf("versions %d and %d differ at %d, which is not named", version, other, i)
			}
		}
	}
}

func TestZeroArrayTakesEditsAnywhereAndSharesTheRest(t *testing.T) {
	var zero overlay.Array[int]
	want := map[int]int{0: 1, 1 << 20: 2, 1<<25 + 1: 3, overlay.MaxLen - 1: 4}
	draft := zero.Edit()
	for i, item := range want {
		draft.Set(i, item)
	}
	got, looks := map[int]int{}, 0
	for i := range draft.Unshared(&zero, overlay.MaxLen) {
		looks++
		if item := draft.Get(i); item != zero.Get(i) {
			got[i] = item
		}
	}
	if !maps.Equal(got, want) || looks > 100 {
		t.Errorf("found %v in %d looks, want %v in a few", got, looks, want)
	}
}

func TestUnrelatedArraysShareNothing(t *testing.T) {
	a, b := overlay.Of([]int{1, 2, 3}), overlay.Of([]int{1, 5, 3})
	if got := slices.Collect(a.Unshared(&b, 3)); !slices.Equal(got, []int{0, 1, 2}) {
		t.Errorf("got %v, want every place", got)
	}
}
