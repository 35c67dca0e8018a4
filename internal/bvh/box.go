package bvh

import (
	"math"

	"github.com/clinker-physics/clinker/internal/geom"
)

// Box is an axis-aligned box in single precision.
type Box struct{ Min, Max Point }

// Point is a corner of a [Box].
type Point struct{ X, Y, Z float32 }

// Round returns a Box that holds b.
func Round(b geom.Box) Box {
	return Box{
		Min: Point{-roundUp(-b.Min.X), -roundUp(-b.Min.Y), -roundUp(-b.Min.Z)},
		Max: Point{roundUp(b.Max.X), roundUp(b.Max.Y), roundUp(b.Max.Z)},
	}
}

// roundUp adds more than rounding to the nearest float32 can take away.
func roundUp(x float64) float32 { return float32(x + float64(math.Abs(x)*1.2e-7)) }

// Geom widens b.
func (b *Box) Geom() geom.Box { return geom.Box{Min: b.Min.Geom(), Max: b.Max.Geom()} }

// Geom widens p.
func (p Point) Geom() geom.Vec3 { return geom.Vec3{X: float64(p.X), Y: float64(p.Y), Z: float64(p.Z)} }

// At rounds v to the nearest Point.
func At(v geom.Vec3) Point { return Point{float32(v.X), float32(v.Y), float32(v.Z)} }

// Span returns the centre and the half extents.
func (b *Box) Span() (center, half geom.Vec3) {
	low := b.Min.Geom()
	half = b.Max.Geom().Sub(low).Scale(0.5)
	return low.Add(half), half
}

// Overlaps reports whether b and c share a point.
func (b *Box) Overlaps(c *Box) bool {
	return b.Min.X <= c.Max.X && c.Min.X <= b.Max.X &&
		b.Min.Z <= c.Max.Z && c.Min.Z <= b.Max.Z &&
		b.Min.Y <= c.Max.Y && c.Min.Y <= b.Max.Y
}

// union returns the smallest box that holds both.
func (b *Box) union(c *Box) Box {
	return Box{
		Point{min(b.Min.X, c.Min.X), min(b.Min.Y, c.Min.Y), min(b.Min.Z, c.Min.Z)},
		Point{-min(-b.Max.X, -c.Max.X), -min(-b.Max.Y, -c.Max.Y), -min(-b.Max.Z, -c.Max.Z)},
	}
}

// area is half the surface, to which the chance of being searched is proportional.
func (b *Box) area() float32 {
	x, y, z := b.Max.X-b.Min.X, b.Max.Y-b.Min.Y, b.Max.Z-b.Min.Z
	return float32(x*y) + float32(y*z) + float32(z*x)
}

func (b *Box) unionArea(c *Box) float32 {
	u := b.union(c)
	return u.area()
}
