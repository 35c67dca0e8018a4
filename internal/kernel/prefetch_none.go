//go:build !(amd64 || arm64) || purego

package kernel

import "unsafe"

// prefetch does nothing here.
func prefetch(unsafe.Pointer, uintptr) {}
