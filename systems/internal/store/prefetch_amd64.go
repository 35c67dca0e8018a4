//go:build !purego

package store

import "unsafe"

// prefetch starts to bring the line at each address into the cache.
//
//go:noescape
func prefetch(addresses []unsafe.Pointer)
