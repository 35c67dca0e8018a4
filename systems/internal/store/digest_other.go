//go:build !amd64 || purego

package store

import "unsafe"

// digestRun is [digestOn] for a run of a column.
func digestRun(sum uint64, start unsafe.Pointer, size int) uint64 { return digestOn(sum, start, size) }
