//go:build !purego

package store

import (
	"unsafe"

	"golang.org/x/sys/cpu"
)

var hasAES = cpu.X86.HasAES && cpu.X86.HasAVX

// digestRun is [digestOn] for a run of a column, whose next run will be wanted soon. The runtime's hash waits for
// each line of memory in turn. This one fetches ahead, which makes it four times as fast beyond the cache.
func digestRun(sum uint64, start unsafe.Pointer, size int) uint64 {
	const least, farthest = 128, 4096 // bytes
	if size < least || !hasAES {
		return digestOn(sum, start, size)
	}
	return sum*odd + digestAES(start, size, min(size, farthest), &salts)
}

// digestAES digests 128 bytes or more by rounds of AES, and prefetches what lies some way ahead of each.
//
//go:noescape
func digestAES(start unsafe.Pointer, size, ahead int, salts *[18]uint64) uint64
