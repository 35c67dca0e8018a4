package sparse

import "math"

// Go does not unroll loops, and these are the innermost. So rows are written out.

// Vector is one body's unknowns.
type Vector [6]float64

// Block is stored by rows.
type Block [6]Vector

// Dot returns the sum of the products.
func (v *Vector) Dot(w *Vector) float64 {
	return (float64(v[0]*w[0]) + float64(v[1]*w[1]) + float64(v[2]*w[2])) +
		(float64(v[3]*w[3]) + float64(v[4]*w[4]) + float64(v[5]*w[5]))
}

// AddScaled adds k·w to v.
func (v *Vector) AddScaled(w *Vector, k float64) {
	v[0] += float64(k * w[0])
	v[1] += float64(k * w[1])
	v[2] += float64(k * w[2])
	v[3] += float64(k * w[3])
	v[4] += float64(k * w[4])
	v[5] += float64(k * w[5])
}

// AddOuter adds k·v·wᵀ to b.
func (b *Block) AddOuter(v, w *Vector, k float64) {
	for i := range b {
		b[i].AddScaled(w, k*v[i])
	}
}

// subtractApplied takes B·w from v.
func (v *Vector) subtractApplied(b *Block, w *Vector) {
	v[0] -= b[0].Dot(w)
	v[1] -= b[1].Dot(w)
	v[2] -= b[2].Dot(w)
	v[3] -= b[3].Dot(w)
	v[4] -= b[4].Dot(w)
	v[5] -= b[5].Dot(w)
}

// subtractUnapplied takes Bᵀ·w from v.
func (v *Vector) subtractUnapplied(b *Block, w *Vector) {
	for j := range v {
		upper := float64(b[0][j]*w[0]) + float64(b[1][j]*w[1]) + float64(b[2][j]*w[2])
		lower := float64(b[3][j]*w[3]) + float64(b[4][j]*w[4]) + float64(b[5][j]*w[5])
		v[j] -= upper + lower
	}
}

// subtract takes X·Yᵀ from b.
func (b *Block) subtract(x, y *Block) {
	for i := range b {
		b[i].subtractApplied(y, &x[i])
	}
}

// subtractLower is subtract for the lower triangle alone.
func (b *Block) subtractLower(x, y *Block) {
	for j := range b {
		y0, y1, y2 := y[j][0], y[j][1], y[j][2]
		y3, y4, y5 := y[j][3], y[j][4], y[j][5]
		for i := j; i < len(b); i++ {
			v := &x[i]
			b[i][j] -= (float64(v[0]*y0) + float64(v[1]*y1) + float64(v[2]*y2)) + (float64(v[3]*y3) + float64(v[4]*y4) + float64(v[5]*y5))
		}
	}
}

// factor leaves a symmetric block's unit factor L below its diagonal, and the inverse of D on it. It goes
// by rows: u is a row of L·D, which the rows above give by forward substitution.
func (b *Block) factor() {
	var u0, u1, u2, u3, u4 float64
	b[0][0] = invertPivot(b[0][0], 0)

	r := &b[1]
	u0 = r[0]
	r[0] *= b[0][0]
	r[1] = invertPivot(r[1], float64(u0*r[0]))

	r = &b[2]
	u0 = r[0]
	u1 = r[1] - float64(u0*b[1][0])
	r[0], r[1] = u0*b[0][0], u1*b[1][1]
	r[2] = invertPivot(r[2], float64(u0*r[0])+float64(u1*r[1]))

	r = &b[3]
	u0 = r[0]
	u1 = r[1] - float64(u0*b[1][0])
	u2 = r[2] - float64(u0*b[2][0]) - float64(u1*b[2][1])
	r[0], r[1] = u0*b[0][0], u1*b[1][1]
	r[2] = u2 * b[2][2]
	r[3] = invertPivot(r[3], float64(u0*r[0])+float64(u1*r[1])+float64(u2*r[2]))

	r = &b[4]
	u0 = r[0]
	u1 = r[1] - float64(u0*b[1][0])
	u2 = r[2] - float64(u0*b[2][0]) - float64(u1*b[2][1])
	u3 = r[3] - float64(u0*b[3][0]) - float64(u1*b[3][1]) - float64(u2*b[3][2])
	r[0], r[1] = u0*b[0][0], u1*b[1][1]
	r[2], r[3] = u2*b[2][2], u3*b[3][3]
	r[4] = invertPivot(r[4], float64(u0*r[0])+float64(u1*r[1])+float64(u2*r[2])+float64(u3*r[3]))

	r = &b[5]
	u0 = r[0]
	u1 = r[1] - float64(u0*b[1][0])
	u2 = r[2] - float64(u0*b[2][0]) - float64(u1*b[2][1])
	u3 = r[3] - float64(u0*b[3][0]) - float64(u1*b[3][1]) - float64(u2*b[3][2])
	u4 = r[4] - float64(u0*b[4][0]) - float64(u1*b[4][1]) - float64(u2*b[4][2]) - float64(u3*b[4][3])
	r[0], r[1] = u0*b[0][0], u1*b[1][1]
	r[2], r[3] = u2*b[2][2], u3*b[3][3]
	r[4] = u4 * b[4][4]
	r[5] = invertPivot(r[5], float64(u0*r[0])+float64(u1*r[1])+float64(u2*r[2])+float64(u3*r[3])+float64(u4*r[4]))
}

// invertPivot returns the inverse of what elimination has left of an entry on the diagonal.
func invertPivot(entry, eliminated float64) float64 {
	pivot, floor := entry-eliminated, float64(entry*1e-15) // Below that it is all rounding.
	if !(pivot > floor && pivot > 0) {
		pivot = math.Abs(floor) + 1e-200
	}
	return 1 / pivot
}

// divide replaces b by b·L⁻ᵀ·D⁻¹, and leaves b·L⁻ᵀ in unscaled.
func (b *Block) divide(pivot, unscaled *Block) {
	for i := range b {
		pivot.forward(&unscaled[i], &b[i])
		pivot.scale(&b[i], &unscaled[i])
	}
}

// forward sets x to L⁻¹·v, for a block that is factored.
func (b *Block) forward(x, v *Vector) {
	x0 := v[0]
	x1 := v[1] - float64(b[1][0]*x0)
	x2 := v[2] - float64(b[2][0]*x0) - float64(b[2][1]*x1)
	x3 := v[3] - float64(b[3][0]*x0) - float64(b[3][1]*x1) - float64(b[3][2]*x2)
	x4 := v[4] - float64(b[4][0]*x0) - float64(b[4][1]*x1) - float64(b[4][2]*x2) - float64(b[4][3]*x3)
	x[5] = v[5] - float64(b[5][0]*x0) - float64(b[5][1]*x1) - float64(b[5][2]*x2) - float64(b[5][3]*x3) - float64(b[5][4]*x4)
	x[4] = x4
	x[3] = x3
	x[2] = x2
	x[1] = x1
	x[0] = x0
}

// scale sets x to D⁻¹·v.
func (b *Block) scale(x, v *Vector) {
	x[0] = v[0] * b[0][0]
	x[1] = v[1] * b[1][1]
	x[2] = v[2] * b[2][2]
	x[3] = v[3] * b[3][3]
	x[4] = v[4] * b[4][4]
	x[5] = v[5] * b[5][5]
}

// backward replaces x by L⁻ᵀ·x.
func (b *Block) backward(x *Vector) {
	x5 := x[5]
	x4 := x[4] - float64(b[5][4]*x5)
	x3 := x[3] - float64(b[5][3]*x5) - float64(b[4][3]*x4)
	x2 := x[2] - float64(b[5][2]*x5) - float64(b[4][2]*x4) - float64(b[3][2]*x3)
	x1 := x[1] - float64(b[5][1]*x5) - float64(b[4][1]*x4) - float64(b[3][1]*x3) - float64(b[2][1]*x2)
	x[0] = x[0] - float64(b[5][0]*x5) - float64(b[4][0]*x4) - float64(b[3][0]*x3) - float64(b[2][0]*x2) - float64(b[1][0]*x1)
	x[1] = x1
	x[2] = x2
	x[3] = x3
	x[4] = x4
}
