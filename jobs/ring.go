package jobs

import (
	"sync/atomic"

	"golang.org/x/sys/cpu"
)

const ringSize = 1024

// ring is a bounded queue for many producers and consumers, after Dmitry Vyukov.
// A slot's turn says whose it is: the producer's at position p when it equals p,
// the consumer's when it equals p+1.
type ring struct {
	head  atomic.Uint64
	_     cpu.CacheLinePad
	tail  atomic.Uint64
	_     cpu.CacheLinePad
	slots [ringSize]struct {
		turn atomic.Uint64
		job  *job
	}
}

func (r *ring) init() {
	for i := range r.slots {
		r.slots[i].turn.Store(uint64(i))
	}
}

// push reports false if the ring is full.
func (r *ring) push(j *job) bool {
	for {
		position := r.tail.Load()
		slot := &r.slots[position%ringSize]
		turn := slot.turn.Load()
		if turn < position {
			return false
		}
		if turn == position && r.tail.CompareAndSwap(position, position+1) {
			slot.job = j
			slot.turn.Store(position + 1)
			return true
		}
	}
}

// pop returns nil if the ring is empty.
func (r *ring) pop() *job {
	for {
		position := r.head.Load()
		slot := &r.slots[position%ringSize]
		turn := slot.turn.Load()
		if turn <= position {
			return nil
		}
		if turn == position+1 && r.head.CompareAndSwap(position, position+1) {
			j := slot.job
			slot.turn.Store(position + ringSize)
			return j
		}
	}
}

func (r *ring) empty() bool { return r.head.Load() >= r.tail.Load() }
