// Package kernel has one small kernel for each construct that the compiler takes.
package kernel

import "math"

const width = 8

type (
	lane  int
	lanes [width]float32
	vec   struct{ x, y, z float32 }
)

// record is three rows of 16 bytes. Its vectors do not keep to them.
type record struct {
	position, velocity vec
	mass               float32
	history            [5]float32
}

type batch struct{ a, b [width]*record }

// many is more than the vector registers of any target.
const many = 48

type rows struct{ in, out [many]lanes }

// Step is the same for all lanes.
type Step struct {
	scale   float32
	gravity vec
}

var wide bool

func sqrt(x float32) float32 { return float32(math.Sqrt(float64(x))) }
func abs(x float32) float32  { return math.Float32frombits(math.Float32bits(x) &^ (1 << 31)) }

func lesser(a, b float32) float32 {
	if a < b {
		return a
	}
	return b
}

func greater(a, b float32) float32 {
	if a > b {
		return a
	}
	return b
}
