package kernel

import (
	"math"

	"github.com/clinker-physics/clinker/internal/geom"
)

// The compiler knows these four by name and gives each one instruction.

func sqrt(x float32) float32 { return float32(math.Sqrt(float64(x))) }
func abs(x float32) float32  { return math.Float32frombits(math.Float32bits(x) &^ (1 << 31)) }

func lesser(a, b float32) float32 {
	if a < b {
		return a
	}
	return b
}

func greater(a, b float32) float32 {
	if a > b {
		return a
	}
	return b
}

func clamp(x, limit float32) float32 { return greater(lesser(x, limit), -limit) }

func signOf(x float32) float32 {
	var sign float32 = 1
	if x < 0 {
		sign = -1
	}
	return sign
}

// tiny stands in for zero under a division.
const tiny = 1e-30

// reciprocal returns 1/x, or 0 where nothing can move.
func reciprocal(x float32) float32 {
	r := 1 / x
	if x < tiny {
		r = 0
	}
	return r
}

// shrink returns the factor that brings a vector of the given squared length within limit.
func shrink(lengthSq, limit float32) float32 { return lesser(limit/sqrt(lengthSq+tiny), 1) }

// atan2 halves the angle twice and sums four terms of its series.
func atan2(y, x float32) float32 {
	t := lesser(abs(x), abs(y)) / (greater(abs(x), abs(y)) + tiny)
	for range 2 {
		t /= 1 + sqrt(1+float32(t*t))
	}
	s := t * t
	angle := float32(4 * t * (1 - float32(s*(1.0/3-float32(s*(1.0/5-float32(s*(1.0/7))))))))
	if abs(y) > abs(x) {
		angle = math.Pi/2 - angle
	}
	if x < 0 {
		angle = math.Pi - angle
	}
	if y < 0 {
		angle = -angle
	}
	return angle
}

// Vec is a vector in single precision.
type Vec struct{ X, Y, Z float32 }

// ToVec rounds v.
func ToVec(v geom.Vec3) Vec { return Vec{float32(v.X), float32(v.Y), float32(v.Z)} }

// Geom widens a.
func (a Vec) Geom() geom.Vec3 { return geom.Vec3{X: float64(a.X), Y: float64(a.Y), Z: float64(a.Z)} }

func (a Vec) add(b Vec) Vec { return Vec{a.X + b.X, a.Y + b.Y, a.Z + b.Z} }
func (a Vec) sub(b Vec) Vec { return Vec{a.X - b.X, a.Y - b.Y, a.Z - b.Z} }
func (a Vec) mul(b Vec) Vec { return Vec{float32(a.X * b.X), float32(a.Y * b.Y), float32(a.Z * b.Z)} }

func (a Vec) scale(s float32) Vec {
	return Vec{float32(a.X * s), float32(a.Y * s), float32(a.Z * s)}
}

func (a Vec) dot(b Vec) float32 { return float32(a.X*b.X) + float32(a.Y*b.Y) + float32(a.Z*b.Z) }

func (a Vec) cross(b Vec) Vec {
	return Vec{
		float32(a.Y*b.Z) - float32(a.Z*b.Y),
		float32(a.Z*b.X) - float32(a.X*b.Z),
		float32(a.X*b.Y) - float32(a.Y*b.X),
	}
}

func (a Vec) neg() Vec        { return Vec{-a.X, -a.Y, -a.Z} }
func (a Vec) abs() Vec        { return Vec{abs(a.X), abs(a.Y), abs(a.Z)} }
func (a Vec) length() float32 { return sqrt(a.dot(a)) }

func (a Vec) cycled() Vec       { return Vec{a.Y, a.Z, a.X} }
func (a Vec) array() [3]float32 { return [3]float32{a.X, a.Y, a.Z} }

// unit leaves a zero vector as it is.
func (a Vec) unit() Vec { return a.scale(1 / sqrt(a.dot(a)+tiny)) }

// reject returns the part of a that is perpendicular to the unit vector n.
func (a Vec) reject(n Vec) Vec { return a.sub(n.scale(a.dot(n))) }

func (a Vec) least(b Vec) Vec    { return Vec{lesser(a.X, b.X), lesser(a.Y, b.Y), lesser(a.Z, b.Z)} }
func (a Vec) greatest(b Vec) Vec { return Vec{greater(a.X, b.X), greater(a.Y, b.Y), greater(a.Z, b.Z)} }

// bottom and top return the least and the greatest component.
func (a Vec) bottom() float32 { return lesser(lesser(a.X, a.Y), a.Z) }
func (a Vec) top() float32    { return greater(greater(a.X, a.Y), a.Z) }

func (a Vec) clamp(limit float32) Vec {
	return Vec{clamp(a.X, limit), clamp(a.Y, limit), clamp(a.Z, limit)}
}

func (a Vec) within(limit float32) Vec { return a.scale(shrink(a.dot(a), limit)) }

// direction returns a as a unit vector and a length, with a fallback for one that is too short to have a direction.
func (a Vec) direction(fallback Vec) (Vec, float32) {
	length := sqrt(a.dot(a))
	if length > 1e-6 {
		fallback = a.scale(1 / length)
	}
	return fallback, length
}

// nonzero returns 1 for each positive component and 0 for the others.
func (a Vec) nonzero() Vec { return Vec{step(a.X), step(a.Y), step(a.Z)} }

func step(x float32) float32 {
	var s float32
	if x > 0 {
		s = 1
	}
	return s
}

// tangent returns a unit vector perpendicular to the unit vector a (Duff and others, 2017).
func (a Vec) tangent() Vec {
	sign := signOf(a.Z)
	k := a.X / (sign + a.Z)
	return Vec{1 - float32(sign*a.X*k), float32(-sign * a.Y * k), float32(-sign * a.X)}
}

// Quat is a rotation in single precision.
type Quat struct {
	V Vec
	W float32
}

// ToQuat rounds q.
func ToQuat(q geom.Quat) Quat { return Quat{ToVec(q.Vec()), float32(q.W)} }

// Geom widens q.
func (q Quat) Geom() geom.Quat {
	return geom.Quat{X: float64(q.V.X), Y: float64(q.V.Y), Z: float64(q.V.Z), W: float64(q.W)}
}

// turn returns the rotation by the vector v, not normalised: (v·tan(θ/2)/θ, 1).
func turn(v Vec) Quat {
	s := v.dot(v)
	return Quat{v.scale(0.5 + float32(s*(1.0/24+float32(s*(1.0/240))))), 1}
}

func (q Quat) mul(r Quat) Quat {
	return Quat{q.V.cross(r.V).add(r.V.scale(q.W)).add(q.V.scale(r.W)), float32(q.W*r.W) - q.V.dot(r.V)}
}

func (q Quat) inverse() Quat { return Quat{q.V, -q.W} }

func (q Quat) unit() Quat {
	s := 1 / sqrt(q.V.dot(q.V)+float32(q.W*q.W))
	return Quat{q.V.scale(s), float32(q.W * s)}
}

func (q Quat) rotate(v Vec) Vec {
	t := q.V.cross(v)
	t = t.add(t)
	return v.add(t.scale(q.W)).add(q.V.cross(t))
}

// mat is a matrix stored as its rows.
type mat struct{ x, y, z Vec }

func (q Quat) mat() mat {
	d := q.V.add(q.V)
	square := q.V.mul(d)
	w := d.scale(q.W)
	yz, zx, xy := float32(q.V.Y*d.Z), float32(q.V.Z*d.X), float32(q.V.X*d.Y)
	return mat{
		Vec{1 - square.Y - square.Z, xy - w.Z, zx + w.Y},
		Vec{xy + w.Z, 1 - square.X - square.Z, yz - w.X},
		Vec{zx - w.Y, yz + w.X, 1 - square.X - square.Y},
	}
}

func (m mat) apply(v Vec) Vec   { return Vec{m.x.dot(v), m.y.dot(v), m.z.dot(v)} }
func (m mat) unapply(v Vec) Vec { return m.x.scale(v.X).add(m.y.scale(v.Y)).add(m.z.scale(v.Z)) }

// Sym is a symmetric matrix in single precision.
type Sym struct {
	Diagonal Vec // xx, yy, zz
	Off      Vec // yz, zx, xy
}

// ToSym rounds s.
func ToSym(s geom.Sym3) Sym { return Sym{ToVec(s.Diagonal), ToVec(s.Off)} }

// Geom widens s.
func (s Sym) Geom() geom.Sym3 { return geom.Sym3{Diagonal: s.Diagonal.Geom(), Off: s.Off.Geom()} }

func outer(v Vec) Sym { return Sym{v.mul(v), Vec{v.Y, v.Z, v.X}.mul(Vec{v.Z, v.X, v.Y})} }

func (s Sym) mat() mat {
	d, o := s.Diagonal, s.Off
	return mat{Vec{d.X, o.Z, o.Y}, Vec{o.Z, d.Y, o.X}, Vec{o.Y, o.X, d.Z}}
}

func (s Sym) apply(v Vec) Vec     { return s.mat().apply(v) }
func (s Sym) add(t Sym) Sym       { return Sym{s.Diagonal.add(t.Diagonal), s.Off.add(t.Off)} }
func (s Sym) scale(k float32) Sym { return Sym{s.Diagonal.scale(k), s.Off.scale(k)} }

// project returns M·S·Mᵀ.
func (s Sym) project(m mat) Sym {
	x, y, z := s.apply(m.x), s.apply(m.y), s.apply(m.z)
	return Sym{
		Diagonal: Vec{m.x.dot(x), m.y.dot(y), m.z.dot(z)},
		Off:      Vec{m.y.dot(z), m.z.dot(x), m.x.dot(y)},
	}
}
