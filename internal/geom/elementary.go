package geom

import "math"

// The functions of package math differ between architectures in their last
// bit. These use only the four operations and the square root, which IEEE 754
// defines exactly. Each reduces its argument and sums a Taylor series.

// horner evaluates the polynomial whose coefficients run from the highest power down.
func horner(x float64, coefficients []float64) float64 {
	sum := 0.0
	for _, c := range coefficients {
		sum = float64(sum*x) + c
	}
	return sum
}

var (
	sinSeries = []float64{
		-1.0 / 1307674368000, 1.0 / 6227020800, -1.0 / 39916800, 1.0 / 362880, -1.0 / 5040, 1.0 / 120, -1.0 / 6, 1,
	}
	cosSeries = []float64{
		-1.0 / 87178291200, 1.0 / 479001600, -1.0 / 3628800, 1.0 / 40320, -1.0 / 720, 1.0 / 24, -1.0 / 2, 1,
	}
	atanSeries = []float64{
		1.0 / 17, -1.0 / 15, 1.0 / 13, -1.0 / 11, 1.0 / 9, -1.0 / 7, 1.0 / 5, -1.0 / 3, 1,
	}
	expSeries = []float64{
		1.0 / 39916800, 1.0 / 3628800, 1.0 / 362880, 1.0 / 40320, 1.0 / 5040, 1.0 / 720,
		1.0 / 120, 1.0 / 24, 1.0 / 6, 1.0 / 2, 1, 1,
	}
)

// SinCos returns the sine and cosine of x.
func SinCos(x float64) (sin, cos float64) {
	// π/2 in two pieces, the first short enough that its multiples are exact.
	const high = 26353589.0 / (1 << 24)
	const low = math.Pi/2 - high
	quarters := math.Floor(float64(x*(2/math.Pi)) + 0.5)
	r := x - float64(quarters*high) - float64(quarters*low)
	sin = float64(r * horner(r*r, sinSeries))
	cos = horner(r*r, cosSeries)
	quadrant := quarters - float64(4*math.Floor(quarters*0.25))
	switch quadrant {
	case 1:
		return cos, -sin
	case 2:
		return -sin, -cos
	case 3:
		return -cos, sin
	}
	return sin, cos
}

// Atan2 returns the angle of the point (x, y), from −π to π.
func Atan2(y, x float64) float64 {
	ax, ay := math.Abs(x), math.Abs(y)
	if ax == 0 && ay == 0 {
		return 0
	}
	t := min(ax, ay) / max(ax, ay)
	for range 2 { // Halve the angle, so that the series converges fast: tan(θ/2) = t/(1 + √(1 + t²)).
		t /= 1 + math.Sqrt(1+float64(t*t))
	}
	angle := float64(4 * t * horner(t*t, atanSeries))
	if ay > ax {
		angle = math.Pi/2 - angle
	}
	if x < 0 {
		angle = math.Pi - angle
	}
	if y < 0 {
		return -angle
	}
	return angle
}

// Decay returns e⁻ˣ for x ≥ 0.
func Decay(x float64) float64 {
	if !(x < 700) {
		return 0
	}
	// e⁻ˣ = 2⁻ⁿ·e^(n·ln 2 − x), and 2⁻ⁿ is written straight into a float's exponent.
	halvings := math.Floor(float64(x*math.Log2E) + 0.5)
	scale := math.Float64frombits(uint64(1023-int(halvings)) << 52)
	return float64(horner(float64(halvings*math.Ln2)-float64(x), expSeries) * scale)
}

// Cbrt returns the cube root of x ≥ 0.
func Cbrt(x float64) float64 {
	if x == 0 {
		return 0
	}
	_, exponent := math.Frexp(x)
	root := math.Ldexp(1, exponent/3)
	for range 7 { // Newton's method.
		root = (root + root + x/(root*root)) / 3
	}
	return root
}

// Log returns the natural logarithm of x > 0.
func Log(x float64) float64 {
	fraction, exponent := math.Frexp(x * math.Sqrt2)
	ratio := float64(fraction * math.Sqrt2) // x over a power of two, within √2 of 1
	s := (ratio - 1) / (ratio + 1)
	var series float64 // of artanh(s)/s
	for n := 19.0; n > 0; n -= 2 {
		series = float64(series*s*s) + 1/n
	}
	return float64(float64(exponent-1)*math.Ln2) + float64(2*s*series)
}

// Smoothstep rises from 0 at low to 1 at high, with no kink.
func Smoothstep(x, low, high float64) float64 {
	t := Clamp((float64(x)-float64(low))/(float64(high)-float64(low)), 0, 1)
	return float64(t * t * (3 - float64(2*t)))
}
