//go:build !purego

package kernel

import "golang.org/x/sys/cpu"

var wideSupported = cpu.X86.HasAVX2
