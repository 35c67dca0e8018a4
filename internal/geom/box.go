package geom

// Box is an axis-aligned box.
type Box struct{ Min, Max Vec3 }

// Nowhere is the box that overlaps nothing and adds nothing to a union.
var Nowhere = Box{Splat(1e30), Splat(-1e30)}

// Around returns the box with the given centre and half extents.
func Around(center, half Vec3) Box { return Box{center.Sub(half), center.Add(half)} }

// Enclose returns the smallest box that holds the points.
func Enclose(points []Vec3) Box {
	b := Nowhere
	b.Include(points)
	return b
}

// Include grows b to hold the points.
func (b *Box) Include(points []Vec3) {
	low, high := b.Min, b.Max // Go keeps these in registers.
	for _, p := range points {
		low = Vec3{least(low.X, p.X), least(low.Y, p.Y), least(low.Z, p.Z)}
		high = Vec3{greatest(high.X, p.X), greatest(high.Y, p.Y), greatest(high.Z, p.Z)}
	}
	b.Min, b.Max = low, high
}

// least and greatest pass over a NaN, which makes them quicker than min and max.
func least(a, b float64) float64 {
	if b < a {
		return b
	}
	return a
}

func greatest(a, b float64) float64 {
	if b > a {
		return b
	}
	return a
}

// Center returns the middle of b.
func (b Box) Center() Vec3 { return b.Min.Add(b.Max).Scale(0.5) }

// Half returns the half extents of b.
func (b Box) Half() Vec3 { return b.Max.Sub(b.Min).Scale(0.5) }

// Grown returns b with every side moved out by margin.
func (b Box) Grown(margin float64) Box {
	return Box{b.Min.Sub(Splat(margin)), b.Max.Add(Splat(margin))}
}

// Swept returns the space that b passes through when it moves by delta.
func (b Box) Swept(delta Vec3) Box {
	return Box{b.Min.Add(delta.Min(Vec3{})), b.Max.Add(delta.Max(Vec3{}))}
}

// Union returns the smallest box that holds both.
func (b Box) Union(c Box) Box { return Box{b.Min.Min(c.Min), b.Max.Max(c.Max)} }

// Intersection returns the space that two overlapping boxes share.
func (b Box) Intersection(c Box) Box { return Box{b.Min.Max(c.Min), b.Max.Min(c.Max)} }

// Overlaps reports whether b and c share a point.
func (b Box) Overlaps(c Box) bool {
	return b.Min.X <= c.Max.X && c.Min.X <= b.Max.X &&
		b.Min.Y <= c.Max.Y && c.Min.Y <= b.Max.Y &&
		b.Min.Z <= c.Max.Z && c.Min.Z <= b.Max.Z
}

// Contains reports whether all of c lies in b.
func (b Box) Contains(c Box) bool {
	return b.Min.X <= c.Min.X && c.Max.X <= b.Max.X &&
		b.Min.Y <= c.Min.Y && c.Max.Y <= b.Max.Y &&
		b.Min.Z <= c.Min.Z && c.Max.Z <= b.Max.Z
}

// DistanceSq returns the square of the distance from a point to b.
func (b *Box) DistanceSq(point Vec3) float64 {
	return point.Sub(b.Min).Min(b.Max.Sub(point)).Min(Vec3{}).LenSq()
}
