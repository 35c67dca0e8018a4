//go:build !amd64 || purego

package store

import "unsafe"

// prefetch does nothing here.
func prefetch([]unsafe.Pointer) {}
