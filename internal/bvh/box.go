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

// Oriented is a box at any angle, and a [Box] around it.
type Oriented struct {
	own    kernel.OrientedBox
	around Box
}

// Set makes o hold a box of an inner space.
func (o *Oriented) Set(frame *geom.Frame, box *geom.Box) {
	const rounding = 2e-6
	axes := &frame.Axes
	center, half := frame.Apply(box.Min.Add(box.Max).Scale(0.5)), box.Max.Sub(box.Min).Scale(0.5)
	half = half.Add(geom.Splat(float64(rounding * center.Abs().Add(half).Dot(geom.Splat(1)))))
	reach := axes.X.Abs().Scale(half.X).AddScaled(axes.Y.Abs(), half.Y).AddScaled(axes.Z.Abs(), half.Z)
	o.own = kernel.OrientedBox{Center: At(center), X: At(axes.X), Y: At(axes.Y), Z: At(axes.Z), Half: At(half)}
	o.around = Box{Min: At(center.Sub(reach)), Max: At(center.Add(reach))}
}

// Around returns a box around o.
func (o *Oriented) Around() geom.Box { return o.around.Geom() }
