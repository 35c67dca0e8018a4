package kernel

import "github.com/clinker-physics/clinker/internal/geom"

// HullBlocks is a batch of the boxes that a hull is made of.
type HullBlocks struct {
	center vecLanes
	half   matLanes // from the centre to three faces
	volume lanes
}

// Set fills a lane.
func (b *HullBlocks) Set(index int, center geom.Vec3, half *geom.Mat3, volume float64) {
	i := lane(index)
	b.center.set(i, ToVec(center))
	b.half.set(i, mat{ToVec(half.X), ToVec(half.Y), ToVec(half.Z)})
	b.volume[i] = float32(volume)
}

// WaterPlane is the points p with Normal·p = Offset.
type WaterPlane struct {
	Normal Vec
	Offset float32
}

// HullCut is the integrals of 1 and p over what lies under a plane, and those of 1, p and p·pᵀ over the waterplane.
type HullCut struct {
	Volume, Area  float64
	Moment, First geom.Vec3
	Second        geom.Sym3
}

// HullCutSums is a [HullCut] by lanes.
type HullCutSums struct {
	volume, area  lanes
	moment, first vecLanes
	second        symLanes
}

// Total sums the lanes.
func (s *HullCutSums) Total() HullCut {
	return HullCut{
		Volume: s.volume.tally(), Moment: s.moment.tally(),
		Area: s.area.tally(), First: s.first.tally(), Second: s.second.tally(),
	}
}

// blockEdge is an edge of a box, and how far it climbs along the normal of a plane.
type blockEdge struct {
	span Vec
	rise float32
}

// climbingEdge returns the edge along a half axis, in the direction in which it climbs.
func climbingEdge(half, normal Vec) blockEdge {
	rise := half.dot(normal)
	var twice float32 = 2
	if rise < 0 {
		twice = -2
	}
	return blockEdge{half.scale(twice), float32(rise * twice)}
}

func steeperFirst(a, b blockEdge) (blockEdge, blockEdge) {
	steeper, flatter := a, b
	if b.rise > a.rise {
		steeper, flatter = b, a
	}
	return steeper, flatter
}

// wetFootprint is the integrals of 1, v, w and their products over a part of the unit square.
type wetFootprint struct{ area, v, w, vv, vw, ww float32 }

func (f wetFootprint) without(g wetFootprint) wetFootprint {
	return wetFootprint{f.area - g.area, f.v - g.v, f.w - g.w, f.vv - g.vv, f.vw - g.vw, f.ww - g.ww}
}

// mirrored swaps v for 1 − v, and w for 1 − w.
func (f wetFootprint) mirrored() wetFootprint {
	v, w := f.area-f.v, f.area-f.w
	return wetFootprint{f.area, v, w, v - f.v + f.vv, v - f.w + f.vw, w - f.w + f.ww}
}

// wetTrapezium returns the part of the unit square that has w below a length, and v below a width that goes from near to far.
func wetTrapezium(length, near, far float32) wetFootprint {
	nearSq, both, farSq := float32(near*near), float32(near*far), float32(far*far)
	lengthSq := float32(length * length)
	return wetFootprint{
		area: float32(length * (near + far) * 0.5),
		v:    float32(length * (nearSq + both + farSq) * (1.0 / 6)),
		w:    float32(lengthSq * (near + far + far) * (1.0 / 6)),
		vv:   float32(length * (near + far) * (nearSq + farSq) * (1.0 / 12)),
		vw:   float32(lengthSq * (nearSq + both + both + float32(3*farSq)) * (1.0 / 24)),
		ww:   float32(lengthSq * length * (near + float32(3*far)) * (1.0 / 12)),
	}
}

// wetTriangle is wetTrapezium with nothing at the far end.
func wetTriangle(length, width float32) wetFootprint {
	area := float32(length * width * 0.5)
	v, w := float32(area*width*(1.0/3)), float32(area*length*(1.0/3))
	return wetFootprint{area, v, w, float32(v * width * 0.5), float32(v * length * 0.25), float32(w * length * 0.5)}
}

// cutBlocks adds what lies under a plane of one box, exactly.
//
// From the box's lowest corner, u, v and w go from 0 to 1 along its edges, the steepest first. The plane is at
// u = t − b·v − c·w, with 1 ≥ b ≥ c. Where that is between 0 and 1 is the footprint of the waterplane, and since u is
// linear there, every integral follows from the moments of the footprint. No term is much larger than the result, so
// single precision is enough however nearly the plane lies along an edge.
//
//kernel:export CutBlocks
func cutBlocks(blocks *HullBlocks, sums *HullCutSums, plane *WaterPlane, i lane) {
	center, half, volume := blocks.center.at(i), blocks.half.at(i), blocks.volume[i]
	depth := plane.Offset - plane.Normal.dot(center)
	u, v := steeperFirst(climbingEdge(half.x, plane.Normal), climbingEdge(half.y, plane.Normal))
	v, w := steeperFirst(v, climbingEdge(half.z, plane.Normal))
	u, v = steeperFirst(u, v)

	const flattest = 1e-12
	riseU, riseV, riseW := greater(u.rise, flattest), greater(v.rise, flattest), greater(w.rise, flattest)
	run, perB, perC := 1/riseU, riseU/riseV, riseU/riseW
	b, c := float32(riseV*run), float32(riseW*run)
	t := greater(float32((1+b+c)*0.5)-float32(abs(depth)*run), 0)

	// The wet part of the square, or else the dry part, is at most half of it, and so a trapezium at one corner.
	reach := greater(lesser(t, b+c-t), 0)
	wet := wetTrapezium(lesser(reach*perC, 1), float32(reach*perB), float32(greater(reach-c, 0)*perB))
	if reach < t {
		wet = wetFootprint{1, 0.5, 0.5, 1.0 / 3, 0.25, 1.0 / 3}.without(wet.mirrored())
	}
	over := greater(t-1, 0)
	full := wetTriangle(over*perC, over*perB)
	f := wet.without(full)

	// These are the integrals of u, u·v, u·w and u² over the footprint.
	slope := Vec{t, -b, -c}
	plain, byV, byW := Vec{f.area, f.v, f.w}, Vec{f.v, f.vv, f.vw}, Vec{f.w, f.vw, f.ww}
	height := mat{plain, byV, byW}.apply(slope)
	square := height.dot(slope)

	// A box that is more than half under has had its dry part measured, as the wet part of its image through the origin.
	var whole float32
	var sign float32 = 1
	if depth > 0 {
		whole, sign = volume, -1
	}
	corner := center.scale(sign).sub(u.span.add(v.span).add(w.span).scale(0.5))
	share := height.X + full.area
	within := Vec{float32((square + full.area) * 0.5), height.Y + full.v, height.Z + full.w}
	moment := corner.scale(share).add(mat{u.span, v.span, w.span}.unapply(within))
	sums.volume.accrue(i, whole+float32(sign*volume*share))
	sums.moment.accrue(i, center.scale(whole).add(moment.scale(volume)))

	// A point of the waterplane is the first of these, plus v times the second and w times the third.
	section := mat{corner.add(u.span.scale(t)), v.span.sub(u.span.scale(b)), w.span.sub(u.span.scale(c))}
	area := float32(volume * run)
	first := section.unapply(plain.scale(area))
	sums.area.accrue(i, area*f.area)
	sums.first.accrue(i, first.scale(sign))
	second := lowerOuter(section.x, first).add(lowerOuter(section.y, section.unapply(byV.scale(area))))
	sums.second.accrue(i, second.add(lowerOuter(section.z, section.unapply(byW.scale(area)))))
}
