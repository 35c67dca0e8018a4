package hydro

import (
	"math"

	"github.com/clinker-physics/clinker/internal/geom"
)

// prism stands for any number of blocks that are upright in the body. While a plane passes through the
// sides of them all, what lies under it follows from the moments of their footprints, so a course of
// planks costs as much as one however they differ in size.
type prism struct {
	floor, ceiling float64 // the highest bottom, and the lowest top

	// Integrals over the footprints: of 1, x, z, x², z² and x·z,
	area, x, z, xx, zz, xz float64
	// and the volume and moment between y = 0 and the bottoms.
	base       float64
	baseMoment geom.Vec3
}

// prismOf reports false for a cell that is no upright block.
func prismOf(c cell) (p prism, ok bool) {
	b, ok := c.(*block)
	if !ok {
		return p, false
	}
	const plumb = 1e-12
	up := geom.Vec3{X: b.half.X.Y, Y: b.half.Y.Y, Z: b.half.Z.Y}.Abs().Major()
	rise := b.half.Column(up)
	u, v := b.half.Column((up+1)%3), b.half.Column((up+2)%3)
	height := rise.Abs().Y
	if !rise.With(1, 0).Within(plumb*height) || height == 0 {
		return p, false
	}
	area := b.volume / (2 * height)
	bottom := b.center.Y - height
	var second geom.Sym3
	second.AddOuter(b.center, area)
	second.AddOuter(u, area/3)
	second.AddOuter(v, area/3)
	first := b.center.Scale(area)
	base := float64(area * bottom)
	return prism{
		floor:      bottom,
		ceiling:    b.center.Y + height,
		area:       area,
		x:          first.X,
		z:          first.Z,
		xx:         second.Diagonal.X,
		zz:         second.Diagonal.Z,
		xz:         second.Off.Y,
		base:       base,
		baseMoment: b.center.With(1, bottom/2).Scale(base),
	}, true
}

func (p *prism) add(q *prism) {
	p.floor, p.ceiling = max(p.floor, q.floor), min(p.ceiling, q.ceiling)
	p.area += q.area
	p.x += q.x
	p.z += q.z
	p.xx += q.xx
	p.zz += q.zz
	p.xz += q.xz
	p.base += q.base
	p.baseMoment = p.baseMoment.Add(q.baseMoment)
}

// slope is a plane that faces up, as the height h = level + alongX·x + alongZ·z.
type slope struct {
	level, alongX, alongZ float64
	stretch               float64 // an area on the plane, over its footprint
}

func slopeOf(plane geom.Plane) (s slope, ok bool) {
	const steepest = 0.5
	stretch := 1 / plane.Normal.Y
	s = slope{
		level:   plane.Offset * stretch,
		alongX:  -plane.Normal.X * stretch,
		alongZ:  -plane.Normal.Z * stretch,
		stretch: stretch,
	}
	return s, plane.Normal.Y > steepest
}

// cut adds what lies under the slope, if that stays between floor and ceiling over the node.
func (p *prism) cut(s *slope, n *node, sum *Cut) bool {
	// The height is linear, so the integral of f·h follows from those of f, f·x and f·z.
	along := func(one, x, z float64) float64 {
		return float64(s.level*one) + float64(s.alongX*x) + float64(s.alongZ*z)
	}
	middle := along(1, n.center.X, n.center.Z)
	tilt := float64(math.Abs(s.alongX)*n.half.X) + float64(math.Abs(s.alongZ)*n.half.Z)
	if middle-tilt < p.floor || middle+tilt > p.ceiling {
		return false
	}
	h := along(p.area, p.x, p.z)
	xh := along(p.x, p.xx, p.xz)
	zh := along(p.z, p.xz, p.zz)
	hh := along(h, xh, zh)
	sum.Volume += h - p.base
	sum.Moment = sum.Moment.Add(geom.Vec3{X: xh, Y: float64(hh / 2), Z: zh}.Sub(p.baseMoment))
	w := &sum.Waterplane
	w.Amount += float64(p.area * s.stretch)
	w.First = w.First.AddScaled(geom.Vec3{X: p.x, Y: h, Z: p.z}, s.stretch)
	w.Second.Diagonal = w.Second.Diagonal.AddScaled(geom.Vec3{X: p.xx, Y: hh, Z: p.zz}, s.stretch)
	w.Second.Off = w.Second.Off.AddScaled(geom.Vec3{X: zh, Y: p.xz, Z: xh}, s.stretch)
	return true
}
