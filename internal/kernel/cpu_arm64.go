//go:build !purego

package kernel

const wideSupported = true // Every arm64 has NEON.
