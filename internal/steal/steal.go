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
	// unclaimed is the loop's round, and the first and the end of its blocks, in 16, 24 and 24 bits.
	unclaimed atomic.Uint64
	_         cpu.CacheLinePad
}

func pack(round uint16, first, end int) uint64 {
	return uint64(round)<<48 | uint64(first)<<24 | uint64(end)
}

func unpack(word uint64) (round uint16, first, end int) {
	return uint16(word >> 48), int(word >> 24 & MaxBlocks), int(word & MaxBlocks)
}

// Loop is one of a series of loops that every worker knows of without being told. The first worker
// to reach a share deals it. The zero Loop is the one that [Shares.Deal] dealt.
type Loop struct {
	Round  uint16 // from 1, and higher than that of any loop since the last Deal
	Blocks int
}

// Range returns the blocks that a worker owns.
func (s Shares) Range(owner, blocks int) (first, end int) {
	workers := len(s)
	return (blocks*owner + workers - 1) / workers, (blocks*(owner+1) + workers - 1) / workers
}

// Deal hands out the blocks of a loop, once all of the last have been claimed.
func (s Shares) Deal(blocks int) {
	for owner := range s {
		first, end := s.Range(owner, blocks)
		s[owner].unclaimed.Store(pack(0, first, end))
	}
}

// Work claims and runs what is left of an owner's share, and returns how many blocks that was.
func (s Shares) Work(loop Loop, worker, owner int, run func(block int)) (ran int) {
	unclaimed := &s[owner].unclaimed
	for {
		word := unclaimed.Load()
		round, first, end := unpack(word)
		if round < loop.Round {
			first, end = s.Range(owner, loop.Blocks)
		}
		if round > loop.Round || first == end {
			return ran
		}
		block, rest := first, pack(loop.Round, first+1, end)
		if worker != owner {
			block, rest = end-1, pack(loop.Round, first, end-1)
		}
		if unclaimed.CompareAndSwap(word, rest) {
			run(block)
			ran++
		}
	}
}
