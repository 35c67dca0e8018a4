package hydro

import (
	"math"

	"github.com/clinker-physics/clinker/internal/geom"
	"github.com/clinker-physics/clinker/internal/shape"
)

// ball is a whole sphere.
type ball struct {
	center geom.Vec3
	radius float64
}

func (b *ball) bounds() geom.Box                     { return geom.Around(b.center, geom.Splat(b.radius)) }
func (b *ball) divide(_ *grid, pieces []cell) []cell { return append(pieces, b) }

func (b *ball) measure() (float64, geom.Vec3) {
	volume := 4 * math.Pi / 3 * b.radius * b.radius * b.radius
	return volume, b.center.Scale(volume)
}

// cut uses the spherical cap of height h. Its volume is π·h²·(r − h/3), its centroid is 3·(2r − h)²/4(3r − h) from
// the centre, and its base is a disc whose squared radius is h·(2r − h).
func (b *ball) cut(plane geom.Plane, sum *Cut) {
	r := b.radius
	h := geom.Clamp(r-plane.Height(b.center), 0, 2*r)
	dry := float64(2*r) - h
	centroid := b.center.AddScaled(plane.Normal, -0.75*dry*dry/(float64(3*r)-h))
	sum.addVolume(float64(math.Pi*h*h*(r-h/3)), centroid)
	u, v := plane.Normal.Tangents()
	sum.addArea(float64(math.Pi*h*dry), b.center.AddScaled(plane.Normal, h-r), u, v, h*dry/4)
}

// spindle is a length of a cylinder, or of a sphere, along an axis.
type spindle struct {
	origin, axis geom.Vec3
	from, to     float64 // along the axis
	radius       float64
	taper        float64 // 0 for a cylinder and 1 for a sphere: a slice at t has radius √(r² − taper·t²)
}

// capsuleSpindles returns a barrel, which is all there is to a cylinder, and its two caps.
func capsuleSpindles(s *shape.Shape, frame *geom.Frame) (all [3]spindle, count int) {
	r, half := s.Size.X, s.Size.Y
	axis := frame.Axes.Y
	all = [3]spindle{
		{origin: frame.Origin, axis: axis, from: -half, to: half, radius: r},
		{origin: frame.Origin.AddScaled(axis, half), axis: axis, from: 0, to: r, radius: r, taper: 1},
		{origin: frame.Origin.AddScaled(axis, -half), axis: axis, from: -r, to: 0, radius: r, taper: 1},
	}
	if s.Kind == shape.Cylinder {
		return all, 1
	}
	return all, 3
}

func (s *spindle) bounds() geom.Box {
	across := geom.Splat(1).Sub(s.axis.Mul(s.axis)).Max(geom.Vec3{})
	reach := geom.Vec3{X: math.Sqrt(across.X), Y: math.Sqrt(across.Y), Z: math.Sqrt(across.Z)}.Scale(s.radius)
	return geom.Around(s.origin.AddScaled(s.axis, s.from), reach).Union(geom.Around(s.origin.AddScaled(s.axis, s.to), reach))
}

func (s *spindle) measure() (float64, geom.Vec3) {
	var sum Cut
	s.addWhole(s.from, s.to, &sum)
	return sum.Volume, sum.Moment
}

// addWhole adds the slices from a to b, by integrating their area π·(r² − taper·t²), and t times that.
func (s *spindle) addWhole(a, b float64, sum *Cut) {
	rr := s.radius * s.radius
	squares := float64(b*b) - float64(a*a)
	cubes := float64(b*b*b) - float64(a*a*a)
	fourths := float64(b*b*b*b) - float64(a*a*a*a)
	volume := float64(math.Pi * (float64(rr*(b-a)) - s.taper*cubes/3))
	moment := math.Pi * (float64(rr*squares/2) - float64(s.taper*fourths/4))
	sum.addVolume(volume, s.origin)
	sum.Moment = sum.Moment.AddScaled(s.axis, moment)
}

func (s *spindle) divide(g *grid, pieces []cell) []cell {
	count := g.pieces(s.axis.Scale(s.to - s.from))
	step := (s.to - s.from) / float64(count)
	for i := range count {
		piece := *s
		piece.from = s.from + float64(step*float64(i))
		piece.to = s.from + float64(step*float64(i+1))
		pieces = append(pieces, &piece)
	}
	return pieces
}

// cut sums circular segments along the axis. The slice at t is wet up to the chord at
// (depth − t·cos)/sin, where cos is that of the angle between the axis and the normal.
func (s *spindle) cut(plane geom.Plane, sum *Cut) {
	depth := -plane.Height(s.origin)
	cos := plane.Normal.Dot(s.axis)
	rising := plane.Normal.Reject(s.axis)
	sin := rising.Len()
	rising = rising.Unit()
	if sin < 1e-7 {
		rising, _ = s.axis.Tangents()
		sin = 1e-7
	}
	// The plane crosses the slices between the roots of (depth − t·cos)² = sin²·(r² − taper·t²).
	first, last := s.from, s.from
	a := float64(cos*cos) + float64(s.taper*sin*sin)
	discriminant := float64(a*s.radius*s.radius) - float64(s.taper*depth*depth)
	if a < 1e-18 && math.Abs(depth) < s.radius { // A level cylinder is crossed from end to end.
		last = s.to
	} else if a >= 1e-18 && discriminant > 0 {
		half := float64(sin * math.Sqrt(discriminant))
		first = geom.Clamp((float64(depth*cos)-half)/a, s.from, s.to)
		last = geom.Clamp((float64(depth*cos)+half)/a, s.from, s.to)
	}
	for _, span := range [2][2]float64{{s.from, first}, {last, s.to}} {
		if depth > (span[0]+span[1])/2*cos {
			s.addWhole(span[0], span[1], sum)
		}
	}
	if !(first < last) {
		return
	}
	for _, sample := range quadrature {
		t := first + float64((last-first)*sample.at)
		width := float64((last - first) * sample.weight)
		center := s.origin.AddScaled(s.axis, t)
		rr := max(0, float64(s.radius*s.radius)-float64(s.taper*t*t))
		level := (depth - float64(t*cos)) / sin
		halfChord := math.Sqrt(max(0, rr-float64(level*level)))
		wetArea := float64(rr*geom.Atan2(halfChord, -level)) + float64(level*halfChord)
		sum.addVolume(float64(width*wetArea), center)
		sum.Moment = sum.Moment.AddScaled(rising, -width*2/3*halfChord*halfChord*halfChord)
		variance := float64(halfChord*halfChord) / 3 // along the chord
		sum.addArea(width*2*halfChord/sin, center.AddScaled(rising, level), s.axis.Cross(rising), geom.Vec3{}, variance)
	}
}

type quadraturePoint struct{ at, weight float64 }

// quadrature integrates from 0 to 1 with ten Gauss–Legendre points in the angle φ, where
// t = (1 + sin φ)/2. That change of variable smooths the square roots at both ends.
var quadrature = func() (points []quadraturePoint) {
	for _, gauss := range [...]quadraturePoint{ // the positive half
		{0.1488743389816312, 0.2955242247147529},
		{0.4333953941292472, 0.2692667193099963},
		{0.6794095682990244, 0.2190863625159820},
		{0.8650633666889845, 0.1494513491505806},
		{0.9739065285171717, 0.0666713443086881},
	} {
		sin, cos := geom.SinCos(gauss.at * math.Pi / 2)
		weight := gauss.weight * cos * math.Pi / 4
		points = append(points, quadraturePoint{(1 - sin) / 2, weight}, quadraturePoint{(1 + sin) / 2, weight})
	}
	return points
}()
