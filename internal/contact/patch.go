package contact

import (
	"slices"

	"github.com/clinker-physics/clinker/internal/body"
	"github.com/clinker-physics/clinker/internal/collide"
	"github.com/clinker-physics/clinker/internal/geom"
	"github.com/clinker-physics/clinker/internal/kernel"
)

// patch gathers the points of all shape pairs that can share a manifold.
type patch struct {
	normal geom.Vec3
	surface
	points []collide.Point
}

// surface is what must be equal for two shape pairs to share a manifold.
type surface struct {
	radius, friction, restitution, rolling float32
	velocity                               kernel.Vec
}

func (n *narrow) surfaceOf(t *PartContact) surface {
	s := surface{radius: float32(t.B.Shape.Radius())}
	s.friction, s.restitution = body.Combine(&t.A.Material, &t.B.Material)
	if rolling := max(t.A.Rolling, t.B.Rolling); rolling > 0 {
		roller := &t.B.Shape
		if t.A.Shape.Curved() && !roller.Curved() {
			roller = &t.A.Shape
		}
		if roller.Curved() {
			s.rolling = rolling * float32(roller.Size.X)
		}
	}
	s.velocity = t.A.Surface
	if t.B.Surface != (kernel.Vec{}) {
		s.velocity = kernel.ToVec(t.A.Surface.Geom().Sub(n.seen.Rotation.Rotate(t.B.Surface.Geom())))
	}
	return s
}

// gatherPatches clips each meeting, and merges them by normal and material.
func (n *narrow) gatherPatches() {
	const aligned = 0.9995
	n.patches = n.patches[:0]
	for i := range n.shapePairs {
		m := &n.shapePairs[i]
		if m.Separation > body.Speculative {
			continue
		}
		n.points = n.Clip(&m.A, &m.B, &m.Axis, body.Speculative, n.points[:0])
		if len(n.points) == 0 {
			continue
		}
		contact := &n.contacts[m.Tag]
		surface, k := n.surfaceOf(contact), 0
		for k < len(n.patches) && (n.patches[k].surface != surface || n.patches[k].normal.Dot(m.Normal) < aligned) {
			k++
		}
		if k == len(n.patches) {
			n.patches = slices.Grow(n.patches, 1)[:k+1]
			n.patches[k] = patch{m.Normal, surface, n.patches[k].points[:0]}
		}
		for _, point := range n.points {
			point.Tag = m.Tag
			if float32(point.Separation) < contact.Gap {
				contact.Gap = float32(point.Separation)
				contact.Manifold = int32(k)
			}
			n.patches[k].points = append(n.patches[k].points, point)
		}
	}
	for k := range n.patches {
		n.patches[k].points = collide.Reduce(n.patches[k].points, n.patches[k].normal)
	}
}

func (n *narrow) retag(from, to int32) {
	for k := range n.patches {
		for i := range n.patches[k].points {
			if point := &n.patches[k].points[i]; point.Tag == from {
				point.Tag = to
			}
		}
	}
}

func (n *narrow) storeManifolds(s *Set, p *Pair) {
	n.changed = n.changed || len(n.patches) != len(p.Manifolds)
	n.old = append(n.old[:0], p.Manifolds...)
	p.Manifolds = s.manifolds.resize(p.Manifolds, len(n.patches))
	p.driven = false
	if len(n.patches) == 0 {
		return
	}
	frame := n.seen.Frame()
	for k := range n.patches {
		patch, m := &n.patches[k], &p.Manifolds[k]
		*m = Manifold{Count: int32(len(patch.points))}
		m.Normal = kernel.ToVec(patch.normal)
		m.Radius = patch.radius
		m.Friction = patch.friction
		m.Restitution = patch.restitution
		m.Rolling = patch.rolling
		m.Surface = patch.velocity
		for i := range m.Points {
			m.Points[i] = kernel.NoPoint
		}
		normal := m.Normal.Geom()
		for i, point := range patch.points {
			m.Points[i].Local = kernel.ToVec(frame.Unapply(point.Position))
			m.Points[i].Offset = float32(normal.Dot(point.Position) - point.Separation)
			m.Contacts[i] = point.Tag
		}
		p.driven = p.driven || m.Surface != kernel.Vec{}
	}
	for i := range n.old {
		transferImpulses(&n.old[i], p.Manifolds)
	}
}

// transferImpulses hands an old manifold's impulses to the nearest of the new ones, and
// each point's to the nearest point. The total is kept however the points changed,
// so a stack does not sag when they do.
func transferImpulses(old *Manifold, manifolds []Manifold) {
	var nearest *Manifold
	alignment := 0.9
	for i := range manifolds {
		m := &manifolds[i]
		a := m.Normal.Geom().Dot(old.Normal.Geom())
		if m.Friction != old.Friction || m.Restitution != old.Restitution || m.Radius != old.Radius || m.Surface != old.Surface {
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
