package geom

import "math"

// Quat is a rotation as a unit quaternion.
type Quat struct{ X, Y, Z, W float64 }

// Identity is the rotation that turns nothing.
var Identity = Quat{W: 1}

// Turn returns the rotation about v by |v| radians.
func Turn(v Vec3) Quat {
	sin, cos := SinCos(float64(v.Len() * 0.5))
	axis := v.Unit().Scale(sin)
	return Quat{axis.X, axis.Y, axis.Z, cos}
}

// Between returns the shortest rotation that takes the unit vector a to b.
func Between(a, b Vec3) Quat {
	// (sin θ·axis, 1 + cos θ) is 2·cos(θ/2) times the quaternion.
	axis := a.Cross(b)
	w := 1 + a.Dot(b)
	if w < 1e-12 { // They are opposite, so any axis across them will do.
		axis, _ = a.Tangents()
	}
	return Quat{axis.X, axis.Y, axis.Z, w}.Unit()
}

// Array returns x, y, z and w.
func (q Quat) Array() [4]float64 { return [4]float64{q.X, q.Y, q.Z, q.W} }

// QuatOf is the inverse of [Quat.Array].
func QuatOf(a [4]float64) Quat { return Quat{a[0], a[1], a[2], a[3]} }

// Vec returns the vector part: the axis times the sine of half the angle.
func (q Quat) Vec() Vec3 { return Vec3{q.X, q.Y, q.Z} }

// Log is the inverse of [Turn]; it takes the short way round.
func (q Quat) Log() Vec3 {
	v := q.Vec()
	if q.W < 0 {
		v = v.Neg()
	}
	return v.Unit().Scale(2 * Atan2(v.Len(), math.Abs(q.W)))
}

// Inverse returns the rotation that undoes q.
func (q Quat) Inverse() Quat { return Quat{-q.X, -q.Y, -q.Z, q.W} }

// Dot returns the four-dimensional dot product.
func (q Quat) Dot(r Quat) float64 { return q.Vec().Dot(r.Vec()) + float64(q.W*r.W) }

// Chord returns the most that a point at unit distance moves in turning from r to q. For a turn by θ that
// is 2·sin(θ/2), and two nearby unit quaternions are sin(θ/2) apart.
func (q Quat) Chord(r Quat) float64 {
	return float64(2 * math.Sqrt(q.Vec().Sub(r.Vec()).LenSq()+float64((q.W-r.W)*(q.W-r.W))))
}

// Mul returns the rotation r followed by q.
func (q Quat) Mul(r Quat) Quat {
	return Quat{
		float64(q.W*r.X) + float64(q.X*r.W) + (float64(q.Y*r.Z) - float64(q.Z*r.Y)),
		float64(q.W*r.Y) + float64(q.Y*r.W) + (float64(q.Z*r.X) - float64(q.X*r.Z)),
		float64(q.W*r.Z) + float64(q.Z*r.W) + (float64(q.X*r.Y) - float64(q.Y*r.X)),
		float64(q.W*r.W) - float64(q.X*r.X) - (float64(q.Y*r.Y) + float64(q.Z*r.Z)),
	}
}

// Unit normalises q. Zero becomes the identity.
func (q Quat) Unit() Quat {
	lengthSq := q.Dot(q)
	if lengthSq < 1e-300 {
		return Identity
	}
	s := 1 / math.Sqrt(lengthSq)
	return Quat{float64(q.X * s), float64(q.Y * s), float64(q.Z * s), float64(q.W * s)}
}

// Blend returns a rotation a fraction t of the short way from q to r.
func (q Quat) Blend(r Quat, t float64) Quat {
	s := 1 - t
	if q.Dot(r) < 0 {
		t = -t
	}
	v := q.Vec().Scale(s).AddScaled(r.Vec(), t)
	return Quat{v.X, v.Y, v.Z, float64(q.W*s) + float64(r.W*t)}.Unit()
}

// Rotate turns v by q.
func (q Quat) Rotate(v Vec3) Vec3 {
	u := q.Vec()
	t := u.Cross(v)
	t = t.Add(t)
	return v.AddScaled(t, q.W).Add(u.Cross(t))
}

// Unrotate turns v by the inverse of q.
func (q Quat) Unrotate(v Vec3) Vec3 { return q.Inverse().Rotate(v) }

// Mat returns q as a matrix.
func (q Quat) Mat() (m Mat3) {
	m.SetRotation(q)
	return m
}

// SetRotation is [Quat.Mat] in place.
func (m *Mat3) SetRotation(q Quat) {
	x, y, z := q.X+q.X, q.Y+q.Y, q.Z+q.Z
	xx, yy, zz := float64(q.X*x), float64(q.Y*y), float64(q.Z*z)
	xy, xz, yz := float64(q.X*y), float64(q.X*z), float64(q.Y*z)
	wx, wy, wz := float64(q.W*x), float64(q.W*y), float64(q.W*z)
	m.X = Vec3{1 - yy - zz, xy + wz, xz - wy}
	m.Y = Vec3{xy - wz, 1 - xx - zz, yz + wx}
	m.Z = Vec3{xz + wy, yz - wx, 1 - xx - yy}
}

// Q makes a rotation from the fields of a quaternion such as an mgl64.Quat.
func Q(w float64, v [3]float64) Quat { return Quat{X: v[0], Y: v[1], Z: v[2], W: w} }
