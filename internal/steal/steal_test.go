package steal

import (
	"slices"
	"sync"
	"sync/atomic"
	"testing"
)

func TestOwnerTakesFromTheFrontAndAThiefFromTheBack(t *testing.T) {
	shares := make(Shares, 2)
	shares.Deal(6)
	var order []int
	for owner := range shares {
		shares.Work(0, owner, func(block int) { order = append(order, block) })
	}
	if want := []int{0, 1, 2, 5, 4, 3}; !slices.Equal(order, want) {
		t.Errorf("the blocks ran in the order %v, want %v", order, want)
	}
}

func TestEveryBlockRunsOnceWhoeverArrivesFirst(t *testing.T) {
	const workers = 5
	shares := make(Shares, workers)
	for round := range 200 {
		blocks := round % 23
		shares.Deal(blocks)
		runs := make([]atomic.Int32, blocks)
		var group sync.WaitGroup
		for worker := range workers {
			group.Go(func() {
				for owner := range workers {
					shares.Work(worker, owner, func(block int) { runs[block].Add(1) })
				}
			})
		}
		group.Wait()
		for block := range runs {
			if got := runs[block].Load(); got != 1 {
				t.Fatalf("block %d of %d ran %d times", block, blocks, got)
			}
		}
	}
}
