package kernel

import "github.com/clinker-physics/clinker/internal/geom"

// Box is an axis-aligned box in single precision.
type Box struct{ Min, Max Vec }

// Geom widens b.
func (b *Box) Geom() geom.Box { return geom.Box{Min: b.Min.Geom(), Max: b.Max.Geom()} }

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

// area is half the surface, to which the chance of being searched is proportional.
func (b *Box) area() float32 {
	size := b.Max.sub(b.Min)
	return size.dot(Vec{size.Y, size.Z, size.X})
}

// Boxes is one box for each lane: the children of a node of a tree.
type Boxes struct{ min, max vecLanes }

// At returns the box of a lane.
func (b *Boxes) At(i int) Box { return b.at(lane(i)) }

func (b *Boxes) at(i lane) Box { return Box{b.min.at(i), b.max.at(i)} }

// Set replaces the box of a lane.
func (b *Boxes) Set(i int, box *Box) {
	b.min.set(lane(i), box.Min)
	b.max.set(lane(i), box.Max)
}

// Union returns the least box around the first count lanes, of which there is at least one.
func (b *Boxes) Union(count int) Box {
	low, high := b.min.at(0), b.max.at(0).neg() // Go's min takes half the instructions of its max.
	for i := range lane(min(count, Width)) {
		low = Vec{min(low.X, b.min.x[i]), min(low.Y, b.min.y[i]), min(low.Z, b.min.z[i])}
		high = Vec{min(high.X, -b.max.x[i]), min(high.Y, -b.max.y[i]), min(high.Z, -b.max.z[i])}
	}
	return Box{low, high.neg()}
}

// Measures is one number for each lane of some [Boxes].
type Measures [Width]float32

//kernel:export Overlap
func overlap(boxes *Boxes, box *Box, i lane) bool {
	own := boxes.at(i)
	return own.Overlaps(box)
}

// measureGrowth finds what it would cost a tree to put a new box below each lane: the area that the lane
// would gain, and to settle ties a little of what it has.
//
//kernel:export MeasureGrowth
func measureGrowth(boxes *Boxes, costs *Measures, box *Box, i lane) {
	own := boxes.at(i)
	union := Box{own.Min.least(box.Min), own.Max.greatest(box.Max)}
	costs[i] = union.area() - float32(own.area()*(1-1.0/64))
}

// Probe is a ball that moves or grows, with enough to spare that rounding never hides a box from it.
type Probe struct {
	high        Vec // Its centre, rounded.
	least, most Vec // The corners of its box, from there.
	slowness    Vec // 1 over its direction
	radius      float32
	limit       float32
}

// spare is more than the rounding of a few operations, as a share.
const spare = 1e-6

// Aim places the probe. With no direction it grows.
func (p *Probe) Aim(origin, direction geom.Vec3, radius float64) {
	p.high = ToVec(origin)
	p.radius = float32(radius * (1 + spare))
	low := origin.Sub(p.high.Geom())
	reach := low.Abs().Scale(spare).Add(geom.Splat(1e-9))
	if direction != (geom.Vec3{}) {
		reach = reach.Add(geom.Splat(float64(p.radius)))
		p.slowness = Vec{slowness(direction.X), slowness(direction.Y), slowness(direction.Z)}
	}
	p.least, p.most = ToVec(low.Sub(reach)), ToVec(low.Add(reach))
}

// slowness stays finite, since zero times infinity is no number.
func slowness(speed float64) float32 {
	if -tiny < speed && speed < tiny {
		return 1 / tiny
	}
	return 1 / float32(speed)
}

// Limit says how far the probe may move or grow.
func (p *Probe) Limit(distance float64) { p.limit = float32(distance * (1 + spare)) }

// gaps returns how far the probe's box must move along each axis to begin to overlap another, and to cease to.
func (p *Probe) gaps(box Box) (near, far Vec) {
	return box.Min.sub(p.high).sub(p.most), box.Max.sub(p.high).sub(p.least)
}

// moveProbe reports whether a moving probe reaches a box, and finds no more than how far off that is.
//
//kernel:export MoveProbe
func moveProbe(boxes *Boxes, reaches *Measures, p *Probe, i lane) bool {
	near, far := p.gaps(boxes.at(i))
	near, far = near.mul(p.slowness), far.mul(p.slowness)
	enter := greater(near.least(far).top(), 0) * (1 - spare)
	reaches[i] = enter
	return enter <= lesser(near.greatest(far).bottom(), p.limit)
}

// growProbe is [moveProbe] for one that grows.
//
//kernel:export GrowProbe
func growProbe(boxes *Boxes, reaches *Measures, p *Probe, i lane) bool {
	near, far := p.gaps(boxes.at(i))
	gap := near.greatest(far.neg()).greatest(Vec{})
	reach := greater(float32(sqrt(gap.dot(gap))*(1-spare))-p.radius, 0)
	reaches[i] = reach
	return reach <= p.limit
}
