package footing

import (
	"cmp"
	"math"
	"slices"

	"github.com/clinker-physics/clinker/internal/body"
	"github.com/clinker-physics/clinker/internal/contact"
	"github.com/clinker-physics/clinker/internal/geom"
)

// Touch is a place at which a body meets a part of another, or nearly does. It is in the world.
type Touch struct {
	Part     *body.Part
	Point    geom.Vec3 // the highest, if there are several
	Normal   geom.Vec3 // a unit vector out of the part
	Gap      float64   // m; negative for an overlap
	Impulse  float64   // N·s along the normal in the last step, if it is a contact
	Material uint8
}

// AppendTouches appends the contacts that a body had in the last step, as they are now, in order of the others' keys.
func AppendTouches(touches []Touch, contacts *contact.Set, b *body.Body, up geom.Vec3) []Touch {
	first := len(touches)
	for p := range contacts.Touches(b) {
		for k := range p.Manifolds {
			touches = append(touches, touchOf(p, &p.Manifolds[k], b, up))
		}
	}
	slices.SortStableFunc(touches[first:], func(a, b Touch) int { return cmp.Compare(a.Part.Body.Key, b.Part.Body.Key) })
	return touches
}

// sideOf returns what makes a pair's normals and velocities, which are those of B over A, those of b over the other.
func sideOf(p *contact.Pair, b *body.Body) float64 {
	if p.A == b {
		return -1
	}
	return 1
}

func touchOf(p *contact.Pair, m *contact.Manifold, b *body.Body, up geom.Vec3) Touch {
	plane := m.Plane(p.A.Pose(), p.B.Pose())
	touch := Touch{
		Normal: plane.Normal.Scale(sideOf(p, b)), Gap: math.Inf(1),
		Impulse: float64(m.Impulses.Total), Material: m.Material,
	}
	for i := range int(m.Count) {
		touch.Gap = min(touch.Gap, plane.Gap(m.Points[i]))
		point, _ := p.Locate(m, i)
		if i > 0 && point.Sub(touch.Point).Dot(up) <= 0 {
			continue
		}
		parts := &p.Contacts[m.Contacts[i]]
		touch.Point = point
		touch.Part = parts.A
		if p.A == b {
			touch.Part = parts.B
		}
	}
	return touch
}
