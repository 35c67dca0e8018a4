package geom

import "math"

// Vec3 is a point or a direction. It is a struct because Go keeps structs, but
// never arrays, in registers.
type Vec3 struct{ X, Y, Z float64 }

// V converts an array such as an mgl64.Vec3.
func V(a [3]float64) Vec3 { return Vec3{a[0], a[1], a[2]} }

// At is [V] without a copy, which stalls on an array that has just been written.
func At[A ~[3]float64](a *A) Vec3 { return Vec3{(*a)[0], (*a)[1], (*a)[2]} }

// Put is the inverse of [At].
func Put[A ~[3]float64](a *A, v Vec3) { (*a)[0], (*a)[1], (*a)[2] = v.X, v.Y, v.Z }

// Vs converts a list of them.
func Vs[A ~[3]float64](list []A) []Vec3 {
	converted := make([]Vec3, len(list))
	for i, a := range list {
		converted[i] = V(a)
	}
	return converted
}

// Splat returns the vector whose three components are s.
func Splat(s float64) Vec3 { return Vec3{s, s, s} }

// Axis returns the unit vector along axis 0, 1 or 2.
func Axis(i int) Vec3 { return Vec3{}.With(i, 1) }

// Array is the inverse of [V].
func (a Vec3) Array() [3]float64 { return [3]float64{a.X, a.Y, a.Z} }

// At returns component i.
func (a Vec3) At(i int) float64 {
	switch i {
	case 0:
		return a.X
	case 1:
		return a.Y
	}
	return a.Z
}

// With returns a with component i set to s.
func (a Vec3) With(i int, s float64) Vec3 {
	switch i {
	case 0:
		a.X = s
	case 1:
		a.Y = s
	default:
		a.Z = s
	}
	return a
}

// Add returns a + b.
func (a Vec3) Add(b Vec3) Vec3 { return Vec3{a.X + b.X, a.Y + b.Y, a.Z + b.Z} }

// Sub returns a − b.
func (a Vec3) Sub(b Vec3) Vec3 { return Vec3{a.X - b.X, a.Y - b.Y, a.Z - b.Z} }

// Neg returns −a.
func (a Vec3) Neg() Vec3 { return Vec3{-a.X, -a.Y, -a.Z} }

// Scale returns s·a.
func (a Vec3) Scale(s float64) Vec3 {
	return Vec3{float64(a.X * s), float64(a.Y * s), float64(a.Z * s)}
}

// AddScaled returns a + s·b.
func (a Vec3) AddScaled(b Vec3, s float64) Vec3 {
	return Vec3{a.X + float64(b.X*s), a.Y + float64(b.Y*s), a.Z + float64(b.Z*s)}
}

// Mul multiplies component by component.
func (a Vec3) Mul(b Vec3) Vec3 {
	return Vec3{float64(a.X * b.X), float64(a.Y * b.Y), float64(a.Z * b.Z)}
}

// Dot returns a · b.
func (a Vec3) Dot(b Vec3) float64 { return float64(a.X*b.X) + float64(a.Y*b.Y) + float64(a.Z*b.Z) }

// Cross returns a × b.
func (a Vec3) Cross(b Vec3) Vec3 {
	return Vec3{
		float64(a.Y*b.Z) - float64(a.Z*b.Y),
		float64(a.Z*b.X) - float64(a.X*b.Z),
		float64(a.X*b.Y) - float64(a.Y*b.X),
	}
}

// LenSq returns |a|².
func (a Vec3) LenSq() float64 { return a.Dot(a) }

// Len returns |a|.
func (a Vec3) Len() float64 { return math.Sqrt(a.Dot(a)) }

// Unit returns the direction of a, or zero if it has none.
func (a Vec3) Unit() Vec3 {
	length := a.Len()
	if length < 1e-150 {
		return Vec3{}
	}
	return a.Scale(1 / length)
}

// Lerp returns the point a fraction t of the way from a to b.
func (a Vec3) Lerp(b Vec3, t float64) Vec3 { return a.AddScaled(b.Sub(a), t) }

// Reject returns the part of a that is perpendicular to the unit vector n.
func (a Vec3) Reject(n Vec3) Vec3 { return a.AddScaled(n, -a.Dot(n)) }

// Abs drops each component's sign.
func (a Vec3) Abs() Vec3 { return Vec3{math.Abs(a.X), math.Abs(a.Y), math.Abs(a.Z)} }

// Min takes the lesser of each pair of components.
func (a Vec3) Min(b Vec3) Vec3 { return Vec3{min(a.X, b.X), min(a.Y, b.Y), min(a.Z, b.Z)} }

// Max takes the greater of each pair of components.
func (a Vec3) Max(b Vec3) Vec3 { return Vec3{max(a.X, b.X), max(a.Y, b.Y), max(a.Z, b.Z)} }

// Least returns the smallest component.
func (a Vec3) Least() float64 { return min(a.X, a.Y, a.Z) }

// Greatest returns the largest component.
func (a Vec3) Greatest() float64 { return max(a.X, a.Y, a.Z) }

// Major returns the axis of the largest component.
func (a Vec3) Major() int {
	switch {
	case a.X >= a.Y && a.X >= a.Z:
		return 0
	case a.Y >= a.Z:
		return 1
	}
	return 2
}

// Within reports whether every component is a number no larger than limit.
func (a Vec3) Within(limit float64) bool {
	return math.Abs(a.X) <= limit && math.Abs(a.Y) <= limit && math.Abs(a.Z) <= limit
}

// Tangents completes the unit vector a to a right-handed basis (u, v, a), by
// the method of Duff and others (2017).
func (a Vec3) Tangents() (u, v Vec3) {
	sign := 1.0
	if a.Z < 0 {
		sign = -1
	}
	k := -1 / (sign + a.Z)
	m := float64(a.X * a.Y * k)
	return Vec3{1 + float64(sign*a.X*a.X*k), float64(sign * m), float64(-sign * a.X)},
		Vec3{m, sign + float64(a.Y*a.Y*k), -a.Y}
}

// Clamp limits x to the range from low to high.
func Clamp(x, low, high float64) float64 {
	if x < low {
		return low
	}
	if x > high {
		return high
	}
	return x
}
