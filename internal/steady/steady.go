// Package steady helps tests hold the rule that a steady tick does not allocate.
package steady

import "testing"

// Allocations runs some ticks, rewinds, and returns how often the same ticks then allocate in all. The
// first pass grows every buffer to the size that they need, so contacts may come and go in them. Which buffer a piece
// of work uses can differ from pass to pass, so it tries a few times: what a tick itself allocates is there in all.
func Allocations(ticks int, tick, rewind func()) (count float64) {
	const tries = 3
	for try := range tries {
		if try > 0 {
			rewind()
		}
		count = replay(ticks, tick, rewind)
		if count == 0 {
			break
		}
	}
	return count
}

func replay(ticks int, tick, rewind func()) float64 {
	rehearsed := false
	return testing.AllocsPerRun(1, func() { // It calls this twice, and counts the second.
		for range ticks {
			tick()
		}
		if !rehearsed {
			rehearsed = true
			tick()
			rewind()
			tick() // The tick after a restore is not a steady one.
		}
	})
}
