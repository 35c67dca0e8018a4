// Package steal shares the blocks of a parallel loop among workers.
//
// Each worker owns the same share of every loop, so its data stays in its cache. It takes its own
// blocks from the front, and then other workers' from the back.
package steal

import (
	"sync/atomic"

	"golang.org/x/sys/cpu"
)

// MaxBlocks is the most that a loop may have.
const MaxBlocks = 1<<24 - 1

// Shares holds the unclaimed blocks of each worker.
type Shares []share

type share struct {
	unclaimed atomic.Uint64 // the first of its blocks and their end, in 32 bits each
	_         cpu.CacheLinePad
}

func pack(first, end int) uint64 { return uint64(first)<<32 | uint64(end) }

func unpack(word uint64) (first, end int) { return int(word >> 32), int(word & MaxBlocks) }

// Deal hands out the blocks of a loop, once all of the last have been claimed.
func (s Shares) Deal(blocks int) {
	workers := len(s)
	for owner := range s {
		s[owner].unclaimed.Store(pack((blocks*owner+workers-1)/workers, (blocks*(owner+1)+workers-1)/workers))
	}
}

// Work claims and runs what is left of an owner's share, and returns how many blocks that was.
func (s Shares) Work(worker, owner int, run func(block int)) (ran int) {
	unclaimed := &s[owner].unclaimed
	for {
		word := unclaimed.Load()
		first, end := unpack(word)
		if first == end {
			return ran
		}
		block, rest := first, pack(first+1, end)
		if worker != owner {
			block, rest = end-1, pack(first, end-1)
		}
		if unclaimed.CompareAndSwap(word, rest) {
			run(block)
			ran++
		}
	}
}
