package shape

import (
	"math"

	"github.com/clinker-physics/clinker/internal/geom"
)

// Moments are the integrals of 1, x and x·xᵀ over a solid: by volume, or once
// scaled by a density, by mass. Unlike inertia about a centre, they simply add.
type Moments struct {
	Amount float64
	First  geom.Vec3
	Second geom.Sym3
}

// Moments returns the shape's moments by volume.
func (s *Shape) Moments() Moments {
	r, half := s.Size.X, s.Size.Y
	ball := float64(4 * math.Pi / 3 * r * r * r)
	barrel := float64(2 * math.Pi * r * r * half)
	switch s.Kind {
	case None, Plane:
		return Moments{}
	case Surface:
		return s.Mesh.enclosure.moments.stretched(geom.Splat(s.Size.X))
	case Sphere:
		half, barrel = 0, 0
	case Cylinder:
		ball = 0
	case Box, Polytope:
		return s.Hull.moments.stretched(s.Size)
	}
	// A barrel between two half balls, each with its centroid 3r/8 beyond the end.
	across := float64(barrel*r*r/4) + ball*r*r/5
	along := barrel*half*half/3 + float64(ball*(r*r/5+float64(half*half)+float64(0.75*half*r)))
	return Moments{Amount: ball + barrel, Second: geom.Sym3{Diagonal: geom.Vec3{X: across, Y: along, Z: across}}}
}

func (m *Moments) stretched(by geom.Vec3) Moments {
	stretch := geom.Outer(by)
	second := geom.Sym3{Diagonal: m.Second.Diagonal.Mul(stretch.Diagonal), Off: m.Second.Off.Mul(stretch.Off)}
	return Moments{m.Amount, m.First.Mul(by), second}.Scaled(by.X * by.Y * by.Z)
}

// Scaled returns m times k.
func (m Moments) Scaled(k float64) Moments {
	return Moments{float64(m.Amount * k), m.First.Scale(k), m.Second.Scale(k)}
}

// Add adds other to m.
func (m *Moments) Add(other *Moments) {
	m.Amount += other.Amount
	m.First = m.First.Add(other.First)
	m.Second.Diagonal = m.Second.Diagonal.Add(other.Second.Diagonal)
	m.Second.Off = m.Second.Off.Add(other.Second.Off)
}

// AddScaled adds k times other to m.
func (m *Moments) AddScaled(other *Moments, k float64) {
	m.Amount += float64(other.Amount * k)
	m.First = m.First.AddScaled(other.First, k)
	m.Second.Diagonal = m.Second.Diagonal.AddScaled(other.Second.Diagonal, k)
	m.Second.Off = m.Second.Off.AddScaled(other.Second.Off, k)
}

// Center returns the centroid.
func (m *Moments) Center() geom.Vec3 {
	if m.Amount == 0 {
		return geom.Vec3{}
	}
	return m.First.Scale(1 / m.Amount)
}

// Spread returns the second moment about the centroid.
func (m *Moments) Spread() geom.Sym3 { return m.Second.AddScaled(geom.Outer(m.Center()), -m.Amount) }

// Placed returns the moments of the same solid when it is placed by frame.
func (m Moments) Placed(frame *geom.Frame) Moments {
	center := frame.Apply(m.Center())
	return Moments{
		Amount: m.Amount,
		First:  center.Scale(m.Amount),
		Second: m.Spread().Rotated(&frame.Axes).AddScaled(geom.Outer(center), m.Amount), // the parallel axis theorem
	}
}

// Inertia returns the inertia tensor about the centroid.
func (m *Moments) Inertia() geom.Sym3 {
	spread := m.Spread()
	return geom.Sym3{Diagonal: geom.Splat(spread.Trace())}.AddScaled(spread, -1)
}

// AddTetrahedron adds one whose corners b, c, d run clockwise seen from a. It uses
// ∫x·xᵀ = V/20 · (Σ v·vᵀ + Σv·Σvᵀ) over the four corners v.
func (m *Moments) AddTetrahedron(a, b, c, d geom.Vec3) {
	volume := b.Sub(a).Dot(c.Sub(a).Cross(d.Sub(a))) / 6
	sum := a.Add(b).Add(c).Add(d)
	m.Amount += volume
	m.First = m.First.AddScaled(sum, volume/4)
	for _, v := range [...]geom.Vec3{a, b, c, d, sum} {
		m.Second.AddOuter(v, volume/20)
	}
}
