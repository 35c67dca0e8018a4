// Package footing makes bodies walk, by replacing the friction of their contacts.
package footing

import (
	"github.com/clinker-physics/clinker/internal/body"
	"github.com/clinker-physics/clinker/internal/contact"
	"github.com/clinker-physics/clinker/internal/geom"
	"github.com/clinker-physics/clinker/internal/kernel"
)

// Footing is how a body grips what it stands on in one tick.
type Footing struct {
	Body     *body.Body
	Velocity geom.Vec3 // over the ground
	Grip     float64   // the coefficient of friction
	Upright  float64   // the least y of a normal that is ground
}

// Set is the footings of the next step. It is a [contact.Adjuster].
type Set struct{ footings []Footing }

// Add overrides the friction of a body's contacts in the next step.
func (s *Set) Add(f Footing) { s.footings = append(s.footings, f) }

// Adjust applies the footings and forgets them.
func (s *Set) Adjust(contacts *contact.Set) {
	for i := range s.footings {
		if f := &s.footings[i]; f.Body.Present {
			for p := range contacts.Of(f.Body) {
				f.apply(p)
			}
		}
	}
	s.footings = s.footings[:0]
}

// apply gives each manifold the surface velocity at which the feet do not slip, as a conveyor belt has.
func (f *Footing) apply(p *contact.Pair) {
	side := 1.0 // A manifold's normal and velocity are those of B over A.
	if p.A == f.Body {
		side = -1
	}
	rotation := p.A.Rotation.Geom()
	walk := rotation.Unrotate(f.Velocity)
	for i := range p.Manifolds {
		m := &p.Manifolds[i]
		parts := &p.Contacts[m.Contacts[0]]
		beltOfB := rotation.Unrotate(p.B.Rotation.Geom().Rotate(parts.B.Surface.Geom()))
		belt := parts.A.Surface.Geom().Sub(beltOfB)
		m.Surface = kernel.ToVec(belt.AddScaled(walk, side))

		cosSlope := side * rotation.Rotate(m.Normal.Geom()).Y
		m.Friction = 0 // Ground that is too steep gives no grip.
		if cosSlope >= f.Upright {
			m.Friction = float32(f.Grip)
		}
	}
}
