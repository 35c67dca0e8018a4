//go:build (amd64 || arm64) && !purego

package kernel

import "unsafe"

// prefetch starts to bring some memory into the cache. It never faults, whatever the address.
//
//go:noescape
func prefetch(start unsafe.Pointer, size uintptr)
