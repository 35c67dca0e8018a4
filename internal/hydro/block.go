package hydro

import (
	"math"

	"github.com/clinker-physics/clinker/internal/geom"
	"github.com/clinker-physics/clinker/internal/shape"
	"github.com/clinker-physics/clinker/internal/solid"
)

// block is a box, the commonest cell by far.
type block struct {
	center geom.Vec3
	half   geom.Mat3 // from the centre to three faces; right-handed
	volume float64   // less than the box's own if it stands for one that others overlap
}

func alignedBlock(box geom.Box) *block {
	return boxBlock(box.Half(), &geom.Frame{Axes: identity, Origin: box.Center()})
}

func (b *block) bounds() geom.Box {
	return geom.Around(b.center, b.half.X.Abs().Add(b.half.Y.Abs()).Add(b.half.Z.Abs()))
}

func (b *block) measure() (float64, geom.Vec3) { return b.volume, b.center.Scale(b.volume) }

func (b *block) cut(plane geom.Plane, sum *Cut) {
	depth := -plane.Height(b.center)
	rise := b.half.Unapply(plane.Normal) // how far each half axis climbs along the normal
	// up is the half axis that climbs most, and u and v follow it cyclically.
	up, u, v := b.half.Y, b.half.Z, b.half.X
	riseUp, riseU, riseV := rise.Y, rise.Z, rise.X
	switch rise.Abs().Major() {
	case 0:
		up, riseUp = b.half.X, rise.X
		u, riseU = b.half.Y, rise.Y
		v, riseV = b.half.Z, rise.Z
	case 2:
		up, riseUp = b.half.Z, rise.Z
		u, riseU = b.half.X, rise.X
		v, riseV = b.half.Y, rise.Y
	}
	if riseUp < 0 {
		up, riseUp = up.Neg(), -riseUp
	}
	switch slant := math.Abs(riseU) + math.Abs(riseV); {
	case depth <= -riseUp-slant: // It is dry.
	case depth >= riseUp+slant:
		sum.addVolume(b.volume, b.center)
	case math.Abs(depth) <= riseUp-slant:
		// The plane crosses only the four upright edges. In the box's own coordinates from
		// −1 to 1 it lies at m + s·u + t·v, and the integrals under it are polynomials.
		m := depth / riseUp
		s, t := -riseU/riseUp, -riseV/riseUp
		half := b.volume / 2
		sum.addVolume(float64(half*(1+m)), b.center)
		meanSquare := float64(m*m) + (float64(s*s)+float64(t*t))/3 // of the plane's height over the box
		sum.Moment = sum.Moment.AddScaled(u, half*s/3).AddScaled(v, half*t/3).AddScaled(up, half*(meanSquare-1)/2)
		sum.addArea(half/riseUp, b.center.AddScaled(up, m), u.AddScaled(up, s), v.AddScaled(up, t), 1.0/3)
	default:
		b.cutCorners(depth, rise, sum)
	}
}

// cutCorners sums the tetrahedra that the plane cuts from the octant at each corner, with
// alternating signs. In the box's own coordinates, the one at corner s whose depth is t has
// volume t³/6abc and its centroid at s + t/4·(1/a, 1/b, 1/c), where a, b, c are the rises.
func (b *block) cutCorners(depth float64, rise geom.Vec3, sum *Cut) {
	sides := geom.Vec3{X: math.Copysign(1, rise.X), Y: math.Copysign(1, rise.Y), Z: math.Copysign(1, rise.Z)}
	const flattest = 1e-4 // Any less, and the terms would cancel to noise.
	rise = rise.Abs()
	rise = rise.Max(geom.Splat(rise.Greatest() * flattest))
	sign := 1.0
	if depth > 0 { // Take the dry part, which has fewer corners, from the whole.
		sum.addVolume(b.volume, b.center)
		depth = -depth
		sides = sides.Neg()
		sign = -1
	}
	var squares, cubes, fourths float64
	var bySquare, byCube geom.Vec3
	for _, s := range shape.Cube.Vertices[:7] { // The last corner is the highest, and the plane is no higher than the centre.
		if t := depth - s.Dot(rise); t > 0 {
			square := float64(-s.X * s.Y * s.Z * t * t)
			squares += square
			cubes += float64(square * t)
			fourths += float64(square * t * t)
			bySquare = bySquare.AddScaled(s, square)
			byCube = byCube.AddScaled(s, square*t)
		}
	}
	if squares <= 0 {
		return
	}
	run := geom.Vec3{X: 1 / rise.X, Y: 1 / rise.Y, Z: 1 / rise.Z}
	scale := b.volume / (8 * rise.X * rise.Y * rise.Z)
	sum.addVolume(sign*scale*cubes/6, b.center)
	sum.Moment = sum.Moment.AddScaled(b.half.Apply(byCube.AddScaled(run, fourths/4).Mul(sides)), sign*scale/6)

	// The section's spread only stiffens the motion within a tick, so a rectangle that is
	// centred there and fits in the box will do.
	middle := bySquare.AddScaled(run, cubes/3).Scale(1 / squares)
	room := geom.Splat(1).Sub(middle.Abs())
	up := rise.Major()
	u, v := (up+1)%3, (up+2)%3
	center := b.half.Apply(middle.Mul(sides)).Add(b.center)
	halfU := b.half.Column(u).Scale(room.At(u))
	halfV := b.half.Column(v).Scale(room.At(v))
	sum.addArea(float64(scale*squares/2), center, halfU, halfV, 1.0/3)
}

func (b *block) divide(g *grid, pieces []cell) []cell {
	var counts [3]int
	for i := range counts {
		counts[i] = g.pieces(b.half.Column(i).Scale(2))
	}
	share := geom.Vec3{X: 1 / float64(counts[0]), Y: 1 / float64(counts[1]), Z: 1 / float64(counts[2])}
	half := stretched(&b.half, share)
	total := counts[0] * counts[1] * counts[2]
	if total == 1 {
		return append(pieces, b)
	}
	for i := range total {
		x := i % counts[0]
		y := i / counts[0] % counts[1]
		z := i / counts[0] / counts[1]
		at := geom.Vec3{X: float64(2*x + 1 - counts[0]), Y: float64(2*y + 1 - counts[1]), Z: float64(2*z + 1 - counts[2])}
		pieces = append(pieces, &block{center: half.Apply(at).Add(b.center), half: half, volume: b.volume / float64(total)})
	}
	return pieces
}

var identity = geom.Identity.Mat()

func stretched(m *geom.Mat3, by geom.Vec3) geom.Mat3 {
	return geom.Mat3{X: m.X.Scale(by.X), Y: m.Y.Scale(by.Y), Z: m.Z.Scale(by.Z)}
}

func boxBlock(half geom.Vec3, frame *geom.Frame) *block {
	return &block{center: frame.Origin, half: stretched(&frame.Axes, half), volume: 8 * half.X * half.Y * half.Z}
}

// blockLike returns the block along a frame's axes that has the given volume, centroid and spread in that frame.
func blockLike(m *shape.Moments, frame *geom.Frame) *block {
	half := halfOf(m.Spread().Diagonal.Scale(1 / m.Amount))
	return &block{center: frame.Apply(m.Center()), half: stretched(&frame.Axes, half), volume: m.Amount}
}

// halfOf returns the half extents of a box with the given variances, which are h²/3.
func halfOf(variance geom.Vec3) geom.Vec3 {
	v := variance.Scale(3).Max(geom.Splat(solid.Sliver * solid.Sliver))
	return geom.Vec3{X: math.Sqrt(v.X), Y: math.Sqrt(v.Y), Z: math.Sqrt(v.Z)}
}
