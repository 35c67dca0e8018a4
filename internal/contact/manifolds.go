package contact

import (
	"cmp"

	"github.com/clinker-physics/clinker/internal/body"
	"github.com/clinker-physics/clinker/internal/kernel"
)

func (n *narrow) storeManifolds(s *Set, p *Pair) {
	n.old = append(n.old[:0], p.Manifolds...)
	p.Manifolds = s.manifolds.resize(p.Manifolds, len(n.patches))
	p.driven = false
	if len(n.patches) == 0 {
		return
	}
	frame, slop := n.seen.Frame(), p.fineness()
	for k := range n.patches {
		patch, m := &n.patches[k], &p.Manifolds[k]
		*m = Manifold{}
		m.Count = int16(len(patch.points))
		m.Material = patch.material
		m.Normal = kernel.ToVec(patch.normal)
		m.Radius = patch.radius
		m.Friction = patch.friction
		m.Restitution = patch.restitution
		m.Rolling = patch.rolling
		m.Surface = patch.velocity
		for i := range m.Points {
			m.Points[i] = kernel.NoPoint
		}
		m.Delay = float32(patch.time * s.tick)
		m.Slop = slop
		normal := m.Normal.Geom()
		height := normal.Dot(n.seen.Position) // of B's origin
		if p.A.Kind == body.Static {
			m.Base = cmp.Or(p.B.High, kernel.Vec{X: body.Slop})
			height = p.A.Rotation.Geom().Rotate(normal).Dot(p.B.Origin.Sub(m.Base.Geom()))
		}
		patch.height = height
		for i, point := range patch.points {
			m.Points[i].Local = kernel.ToVec(frame.Unapply(point.Position))
			m.Points[i].Offset = float32(height + normal.Dot(point.Position.Sub(n.seen.Position)) - point.Separation)
			m.Contacts[i] = n.places[point.Tag]
		}
		p.driven = p.driven || m.Surface != kernel.Vec{}
	}
	for i := 0; i < len(p.Contacts) && len(n.contacts) > 1; i++ {
		if c := &p.Contacts[i]; c.Manifold >= 0 {
			arm := c.Point.Local.Geom()
			offset := n.patches[c.Manifold].height + p.Manifolds[c.Manifold].Normal.Geom().Dot(arm) - float64(c.Gap)
			c.Point = kernel.Point{Local: kernel.ToVec(frame.Axes.Unapply(arm)), Offset: float32(offset)}
		}
	}
	for i := range n.old {
		transferImpulses(&n.old[i], p.Manifolds)
	}
}

func (m *Manifold) sameSurface(other *Manifold) bool {
	return m.Friction == other.Friction && m.Restitution == other.Restitution && m.Material == other.Material &&
		m.Radius == other.Radius && m.Surface == other.Surface
}

// transferImpulses hands an old manifold's impulses to the nearest of the new ones, and
// each point's to the nearest point. The total is kept however the points changed,
// so a stack does not sag when they do.
func transferImpulses(old *Manifold, manifolds []Manifold) {
	var nearest *Manifold
	alignment := kernel.Alike
	for i := range manifolds {
		m := &manifolds[i]
		a := m.Normal.Geom().Dot(old.Normal.Geom())
		if !m.sameSurface(old) {
			a -= 0.01
		}
		if a > alignment {
			nearest, alignment = m, a
		}
	}
	if nearest == nil {
		return
	}
	from, to := &old.Impulses, &nearest.Impulses
	for i, point := range old.Points[:old.Count] {
		closest, least := 0, 0.0
		for j := range nearest.Points[:nearest.Count] {
			if d := nearest.Points[j].Local.Geom().Sub(point.Local.Geom()).LenSq(); j == 0 || d < least {
				closest, least = j, d
			}
		}
		to.Normal[closest] += from.Normal[i]
	}
	to.Friction = kernel.ToVec(to.Friction.Geom().Add(from.Friction.Geom()))
	to.Roll = kernel.ToVec(to.Roll.Geom().Add(from.Roll.Geom()))
	to.Twist += from.Twist
}
