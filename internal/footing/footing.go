// Package footing makes bodies walk. A [Footing] replaces the friction of a body's contacts, and may turn them, so that
// the solver treats the edge of a step as a floor. A [Probe] finds what is around the body before it touches it.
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
	Up       geom.Vec3 // a unit vector
	Grip     float64   // the coefficient of friction
	Upright  float64   // the least cosine from Up of a normal that is ground
	Judge    Judge     // If it is not nil, it decides in place of Upright.
}

// Judge has the last word on each contact of a footing.
type Judge interface {
	Judge(Touch) Verdict
}

// Verdict is what becomes of a touch.
type Verdict struct {
	Normal geom.Vec3
	Grips  bool
	// Forgiven leaves an overlap as it is. The solver would push it apart, and in a wedge that is a catapult.
	Forgiven bool
}

// UpFor returns the direction opposite to a body's weight. If it has none, that is its own y.
func UpFor(b *body.Body, gravity geom.Vec3) geom.Vec3 {
	weight := gravity.Scale(float64(b.GravityScale))
	if weight.Within(1e-9) {
		return b.UnitPose().Rotation.Rotate(geom.Axis(1))
	}
	return weight.Unit().Neg()
}

// Set is the footings of the next step. It is a [contact.Adjuster].
type Set struct{ footings []Footing }

// Add overrides the friction of a body's contacts in the next step.
func (s *Set) Add(f Footing) { s.footings = append(s.footings, f) }

// Adjust applies the footings and forgets them.
func (s *Set) Adjust(contacts *contact.Set) {
	for i := range s.footings {
		f := &s.footings[i]
		if !f.Body.Present || !f.Body.Awake {
			continue
		}
		for p := range contacts.Touches(f.Body) {
			for k := range p.Manifolds {
				f.apply(p, &p.Manifolds[k])
			}
			contacts.Expire(p)
		}
	}
	clear(s.footings)
	s.footings = s.footings[:0]
}

// apply gives a manifold the surface velocity at which the feet do not slip, as a conveyor belt has.
func (f *Footing) apply(p *contact.Pair, m *contact.Manifold) {
	side := sideOf(p, f.Body)
	touch := touchOf(p, m, f.Body, f.Up)
	verdict := Verdict{Normal: touch.Normal, Grips: touch.Normal.Dot(f.Up) >= f.Upright}
	if f.Judge != nil {
		verdict = f.Judge.Judge(touch)
	}
	if verdict.Normal != touch.Normal {
		turn(p, m, verdict.Normal.Scale(side))
	}
	if verdict.Forgiven {
		forgive(p, m)
	}

	rotation := p.A.Rotation.Geom()
	parts := &p.Contacts[m.Contacts[0]]
	beltOfB := rotation.Unrotate(p.B.Rotation.Geom().Rotate(parts.B.Surface.Geom()))
	belt := parts.A.Surface.Geom().Sub(beltOfB)
	m.Surface = kernel.ToVec(belt.AddScaled(rotation.Unrotate(f.Velocity), side))
	m.Friction = 0 // Ground that is too steep gives no grip.
	if verdict.Grips {
		m.Friction = float32(f.Grip)
	}
}

// turn gives a manifold another normal, from A toward B. Its points keep their places and their gaps.
func turn(p *contact.Pair, m *contact.Manifold, normal geom.Vec3) {
	a, b := p.A.Pose(), p.B.Pose()
	before := m.Plane(a, b)
	toSurface := b.Rotation.Unrotate(before.Normal).Scale(-float64(m.Radius))
	m.Normal = kernel.ToVec(a.Rotation.Unrotate(normal))
	m.Radius = 0
	after := m.Plane(a, b)
	for i := range m.Count {
		point := &m.Points[i]
		gap := before.Gap(*point)
		point.Local = kernel.ToVec(point.Local.Geom().Add(toSurface))
		point.Offset += float32(after.Gap(*point) - gap)
	}
}

func forgive(p *contact.Pair, m *contact.Manifold) {
	plane := m.Plane(p.A.Pose(), p.B.Pose())
	for i := range m.Count {
		m.Points[i].Offset += float32(min(0, plane.Gap(m.Points[i])))
	}
}
