package body

import (
	"github.com/clinker-physics/clinker/internal/geom"
	"github.com/clinker-physics/clinker/internal/kernel"
)

// Medium is how a body's surroundings, such as water, answer its motion within a
// tick. Such forces can be too stiff to apply explicitly, so the solver integrates
// them implicitly in every substep. All is in world axes, about the centre of mass.
type Medium struct {
	Active bool
	MediumLoad
	Unseen  Six     // what contacts and joints changed after the medium last acted
	Carried float64 // twice the kinetic energy of the added mass
}

// MediumLoad is what force systems state anew in each tick.
type MediumLoad struct {
	Force, Torque geom.Vec3
	// Lever is Σ f·rᵀ by columns, for forces f that keep their direction while their
	// arms r turn with the body.
	Lever     geom.Mat3
	Stiffness Form
	Damping   Form // force in proportion to speed
	Drag      Form // the same at the start of the tick, but it grows with the square
	Inertia   Form // added mass
}

// Six is a linear and an angular quantity together.
type Six [6]float64

// Join makes a Six.
func Join(linear, angular geom.Vec3) Six {
	return Six{linear.X, linear.Y, linear.Z, angular.X, angular.Y, angular.Z}
}

// Set is [Join] in place.
func (s *Six) Set(linear, angular geom.Vec3) {
	geom.Put((*[3]float64)(s[:3]), linear)
	geom.Put((*[3]float64)(s[3:]), angular)
}

// Split is the inverse of [Join].
func (s *Six) Split() (linear, angular geom.Vec3) {
	return geom.Vec3{X: s[0], Y: s[1], Z: s[2]}, geom.Vec3{X: s[3], Y: s[4], Z: s[5]}
}

// Dot returns s · t.
func (s *Six) Dot(t *Six) float64 {
	return float64(s[0]*t[0]) + float64(s[1]*t[1]) + float64(s[2]*t[2]) +
		(float64(s[3]*t[3]) + float64(s[4]*t[4]) + float64(s[5]*t[5]))
}

// Form is Σ c·(u − J·v)² for a body's velocity v, over elements that each have a
// row J, a coefficient c and a speed u of their own. It can never be negative, and
// so a medium can never drive a body unstable.
type Form struct {
	Matrix [21]float64 // Σ c·J·Jᵀ, the lower triangle by rows
	Pull   Six         // Σ c·u·J
	Rest   float64     // Σ c·u²
}

// Add adds an element.
func (f *Form) Add(row *Six, coefficient, speed float64) {
	if coefficient != 0 {
		f.add(row, coefficient, speed)
	}
}

// add is unrolled, since it runs dozens of times for each hull.
func (f *Form) add(row *Six, coefficient, speed float64) {
	m := &f.Matrix
	j0, j1, j2 := row[0], row[1], row[2] // Go keeps these in registers, as it would not an array.
	j3, j4, j5 := row[3], row[4], row[5]

	k := coefficient * j0
	m[0] += float64(k * j0)

	k = coefficient * j1
	m[1] += float64(k * j0)
	m[2] += float64(k * j1)

	k = coefficient * j2
	m[3] += float64(k * j0)
	m[4] += float64(k * j1)
	m[5] += float64(k * j2)

	k = coefficient * j3
	m[6] += float64(k * j0)
	m[7] += float64(k * j1)
	m[8] += float64(k * j2)
	m[9] += float64(k * j3)

	k = coefficient * j4
	m[10] += float64(k * j0)
	m[11] += float64(k * j1)
	m[12] += float64(k * j2)
	m[13] += float64(k * j3)
	m[14] += float64(k * j4)

	k = coefficient * j5
	m[15] += float64(k * j0)
	m[16] += float64(k * j1)
	m[17] += float64(k * j2)
	m[18] += float64(k * j3)
	m[19] += float64(k * j4)
	m[20] += float64(k * j5)

	if speed != 0 {
		for i, j := range row {
			f.Pull[i] += float64(coefficient * speed * j)
		}
		f.Rest += float64(coefficient * speed * speed)
	}
}

// AddPanels adds elements that were summed along some axes, with their speeds relative to a current.
// It reports false, and adds nothing, if they are out of range.
func (f *Form) AddPanels(sum *kernel.PanelForm, axes *geom.Mat3, current geom.Vec3) (valid bool) {
	// The diagonal bounds every other entry.
	const largest = 1e37 // that single precision can sum
	valid = sum.Linear.Trace() <= MaxLoad && sum.Angular.Trace()+sum.Rest+current.LenSq() <= largest
	if !valid {
		return false
	}
	linear, angular := sum.Linear.Rotated(axes), sum.Angular.Rotated(axes)
	turned := geom.Mat3{X: axes.Apply(sum.Coupling.X), Y: axes.Apply(sum.Coupling.Y), Z: axes.Apply(sum.Coupling.Z)}
	coupling := geom.Mat3{
		X: turned.Apply(geom.Vec3{X: axes.X.X, Y: axes.Y.X, Z: axes.Z.X}),
		Y: turned.Apply(geom.Vec3{X: axes.X.Y, Y: axes.Y.Y, Z: axes.Z.Y}),
		Z: turned.Apply(geom.Vec3{X: axes.X.Z, Y: axes.Y.Z, Z: axes.Z.Z}),
	}
	matrix := [...]float64{
		linear.Diagonal.X,
		linear.Off.Z, linear.Diagonal.Y,
		linear.Off.Y, linear.Off.X, linear.Diagonal.Z,
		coupling.X.X, coupling.X.Y, coupling.X.Z, angular.Diagonal.X,
		coupling.Y.X, coupling.Y.Y, coupling.Y.Z, angular.Off.Z, angular.Diagonal.Y,
		coupling.Z.X, coupling.Z.Y, coupling.Z.Z, angular.Off.Y, angular.Off.X, angular.Diagonal.Z,
	}
	for i := range matrix {
		f.Matrix[i] += matrix[i]
	}

	own, dragged := axes.Apply(sum.Pull), linear.Apply(current)
	var pull Six
	pull.Set(own.Add(dragged), axes.Apply(sum.Twist).Add(coupling.Unapply(current)))
	for i := range pull {
		f.Pull[i] += pull[i]
	}
	f.Rest += sum.Rest + dragged.AddScaled(own, 2).Dot(current)
	return true
}

// Apply returns the matrix times v.
func (f *Form) Apply(v *Six) Six {
	m := &f.Matrix
	return Six{
		v.Dot(&Six{m[0], m[1], m[3], m[6], m[10], m[15]}),
		v.Dot(&Six{m[1], m[2], m[4], m[7], m[11], m[16]}),
		v.Dot(&Six{m[3], m[4], m[5], m[8], m[12], m[17]}),
		v.Dot(&Six{m[6], m[7], m[8], m[9], m[13], m[18]}),
		v.Dot(&Six{m[10], m[11], m[12], m[13], m[14], m[19]}),
		v.Dot((*Six)(m[15:])),
	}
}

// At returns the value of the form.
func (f *Form) At(v *Six) float64 {
	mv := f.Apply(v)
	return max(0, f.Rest-float64(2*f.Pull.Dot(v))+mv.Dot(v))
}

// Carry lets the added mass have some more energy in this tick than it had in the last, without that being a slam.
func (b *Body) Carry(energy float64) {
	if energy > 0 && energy < MaxLoad && b.Index >= 0 {
		b.Immerse().Carried += float64(2 * float64(energy))
	}
}

// Immerse returns the body's medium, ready for this tick's elements.
func (b *Body) Immerse() *Medium {
	if b.Medium == nil {
		b.Medium = new(Medium)
	}
	b.Medium.Active = true
	return b.Medium
}

func (m *Medium) clear() {
	if !m.Active {
		m.Unseen = Six{}
		m.Carried = 0
		return
	}
	m.Active = false
	m.MediumLoad = MediumLoad{}
}
