//go:build go1.27 && !purego

package kernel

const wideSupported = true // A host without SIMD refuses the whole module.
