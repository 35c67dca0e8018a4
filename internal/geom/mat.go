package geom

// Mat3 is a matrix stored as its three columns.
type Mat3 struct{ X, Y, Z Vec3 }

// Column returns column i.
func (m *Mat3) Column(i int) Vec3 {
	switch i {
	case 0:
		return m.X
	case 1:
		return m.Y
	}
	return m.Z
}

// Apply returns M·v.
func (m *Mat3) Apply(v Vec3) Vec3 {
	return Vec3{
		float64(m.X.X*v.X) + float64(m.Y.X*v.Y) + float64(m.Z.X*v.Z),
		float64(m.X.Y*v.X) + float64(m.Y.Y*v.Y) + float64(m.Z.Y*v.Z),
		float64(m.X.Z*v.X) + float64(m.Y.Z*v.Y) + float64(m.Z.Z*v.Z),
	}
}

// Unapply returns Mᵀ·v, which undoes a rotation.
func (m *Mat3) Unapply(v Vec3) Vec3 { return Vec3{m.X.Dot(v), m.Y.Dot(v), m.Z.Dot(v)} }

// AddOuter adds a·bᵀ to M.
func (m *Mat3) AddOuter(a, b Vec3) {
	m.X = m.X.AddScaled(a, b.X)
	m.Y = m.Y.AddScaled(a, b.Y)
	m.Z = m.Z.AddScaled(a, b.Z)
}

// Sym3 is a symmetric matrix, such as an inertia tensor.
type Sym3 struct {
	Diagonal Vec3 // xx, yy, zz
	Off      Vec3 // yz, zx, xy
}

// Outer returns v·vᵀ.
func Outer(v Vec3) Sym3 { return Sym3{v.Mul(v), Vec3{v.Y, v.Z, v.X}.Mul(Vec3{v.Z, v.X, v.Y})} }

// AddScaled returns S + k·T.
func (s Sym3) AddScaled(t Sym3, k float64) Sym3 {
	return Sym3{s.Diagonal.AddScaled(t.Diagonal, k), s.Off.AddScaled(t.Off, k)}
}

// Scale returns k·S.
func (s Sym3) Scale(k float64) Sym3 { return Sym3{s.Diagonal.Scale(k), s.Off.Scale(k)} }

// Trace returns the sum of the diagonal.
func (s Sym3) Trace() float64 { return s.Diagonal.X + s.Diagonal.Y + s.Diagonal.Z }

// Mat returns S in full.
func (s Sym3) Mat() Mat3 {
	d, o := s.Diagonal, s.Off
	return Mat3{Vec3{d.X, o.Z, o.Y}, Vec3{o.Z, d.Y, o.X}, Vec3{o.Y, o.X, d.Z}}
}

// Apply returns S·v. Go copies a value this large through memory, so hot methods take a pointer.
func (s *Sym3) Apply(v Vec3) Vec3 {
	return Vec3{
		float64(s.Diagonal.X*v.X) + float64(s.Off.Z*v.Y) + float64(s.Off.Y*v.Z),
		float64(s.Off.Z*v.X) + float64(s.Diagonal.Y*v.Y) + float64(s.Off.X*v.Z),
		float64(s.Off.Y*v.X) + float64(s.Off.X*v.Y) + float64(s.Diagonal.Z*v.Z),
	}
}

// AddOuter adds k·v·vᵀ to S.
func (s *Sym3) AddOuter(v Vec3, k float64) {
	w := v.Scale(k)
	s.Diagonal = s.Diagonal.Add(v.Mul(w))
	s.Off = s.Off.Add(Vec3{v.Y, v.Z, v.X}.Mul(Vec3{w.Z, w.X, w.Y}))
}

// Rotated returns R·S·Rᵀ.
func (s Sym3) Rotated(r *Mat3) Sym3 {
	// Element ij is rowᵢ·S·rowⱼ, over the rows of R.
	x := Vec3{r.X.X, r.Y.X, r.Z.X}
	y := Vec3{r.X.Y, r.Y.Y, r.Z.Y}
	z := Vec3{r.X.Z, r.Y.Z, r.Z.Z}
	sx, sy, sz := s.Apply(x), s.Apply(y), s.Apply(z)
	return Sym3{
		Diagonal: Vec3{x.Dot(sx), y.Dot(sy), z.Dot(sz)},
		Off:      Vec3{y.Dot(sz), z.Dot(sx), x.Dot(sy)},
	}
}

// Inverse returns S⁻¹, and whether S is positive definite.
func (s Sym3) Inverse() (Sym3, bool) {
	m := s.Mat()
	x, y, z := m.Y.Cross(m.Z), m.Z.Cross(m.X), m.X.Cross(m.Y) // the rows of the adjugate
	determinant := m.X.Dot(x)
	if !(m.X.X > 0 && z.Z > 0 && determinant > 0) { // Sylvester's criterion, which a NaN fails too.
		return Sym3{}, false
	}
	return Sym3{Vec3{x.X, y.Y, z.Z}, Vec3{y.Z, z.X, x.Y}}.Scale(1 / determinant), true
}
