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
		shares.Work(Loop{}, 0, owner, func(block int) { order = append(order, block) })
	}
	if want := []int{0, 1, 2, 5, 4, 3}; !slices.Equal(order, want) {
		t.Errorf("the blocks ran in the order %v, want %v", order, want)
	}
}

func TestEveryBlockRunsOnceWhoeverArrivesFirst(t *testing.T) {
	const workers = 5
	shares := make(Shares, workers)
	for round := range uint16(200) {
		loop := Loop{Round: round + 1, Blocks: int(round) % 23}
		runs := make([]atomic.Int32, loop.Blocks)
		var group sync.WaitGroup
		for worker := range workers {
			group.Go(func() {
				for owner := range workers {
					shares.Work(loop, worker, owner, func(block int) { runs[block].Add(1) })
				}
			})
		}
		group.Wait()
		for block := range runs {
			if got := runs[block].Load(); got != 1 {
				t.Fatalf("block %d of %d ran %d times", block, loop.Blocks, got)
			}
		}
	}
}

func TestWorkerThatFellBehindTakesNothingOfALaterLoop(t *testing.T) {
	shares := make(Shares, 1)
	stale := 0
	shares.Work(Loop{Round: 2, Blocks: 3}, 0, 0, func(int) {
		stale += shares.Work(Loop{Round: 1, Blocks: 9}, 0, 0, func(int) {})
	})
	if stale != 0 {
		t.Errorf("it ran %d blocks of a loop that had ended", stale)
	}
}
