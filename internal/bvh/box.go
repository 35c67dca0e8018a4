package bvh

import (
	"math"

	"github.com/clinker-physics/clinker/internal/geom"
	"github.com/clinker-physics/clinker/internal/kernel"
)

// Box is an axis-aligned box in single precision.
type Box = kernel.Box

// Point is a corner of a [Box].
type Point = kernel.Vec

// Round returns a Box that holds b.
func Round(b geom.Box) Box {
	return Box{
		Min: Point{X: -roundUp(-b.Min.X), Y: -roundUp(-b.Min.Y), Z: -roundUp(-b.Min.Z)},
		Max: Point{X: roundUp(b.Max.X), Y: roundUp(b.Max.Y), Z: roundUp(b.Max.Z)},
	}
}

// roundUp adds more than rounding to the nearest float32 can take away.
func roundUp(x float64) float32 { return float32(x + float64(math.Abs(x)*1.2e-7)) }

// At rounds v to the nearest Point.
func At(v geom.Vec3) Point { return kernel.ToVec(v) }
