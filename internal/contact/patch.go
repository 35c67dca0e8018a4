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
	if s.velocity = t.A.Surface; t.B.Surface != (kernel.Vec{}) {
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
		if n.points = n.Clip(&m.A, &m.B, &m.Axis, body.Speculative, n.points[:0]); len(n.points) == 0 {
			continue
		}
		touch := &n.touches[m.Tag]
		surface, k := n.surfaceOf(touch), 0
		for k < len(n.patches) && (n.patches[k].surface != surface || n.patches[k].normal.Dot(m.Normal) < aligned) {
			k++
		}
		if k == len(n.patches) {
			n.patches = slices.Grow(n.patches, 1)[:k+1]
			n.patches[k] = patch{m.Normal, surface, n.patches[k].points[:0]}
		}
		for _, point := range n.points {
			if point.Tag = m.Tag; float32(point.Separation) < touch.Gap {
				touch.Gap, touch.Manifold = float32(point.Separation), int32(k)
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
	p.Manifolds, p.driven = s.manifolds.resize(p.Manifolds, len(n.patches)), false
	if len(n.patches) == 0 {
		return
	}
	frame := n.seen.Frame()
	for k := range n.patches {
		patch, m := &n.patches[k], &p.Manifolds[k]
		m.Normal, m.Radius, m.Impulses = kernel.ToVec(patch.normal), patch.radius, kernel.Impulses{}
		m.Friction, m.Restitution, m.Rolling, m.Surface = patch.friction, patch.restitution, patch.rolling, patch.velocity
		m.Count, m.Touches = int32(len(patch.points)), [kernel.MaxPoints]int32{}
		for i := range m.Points {
			m.Points[i] = kernel.NoPoint
		}
		normal := m.Normal.Geom()
		for i, point := range patch.points {
			m.Points[i] = kernel.Point{Local: kernel.ToVec(frame.Unapply(point.Position)), Offset: float32(normal.Dot(point.Position) - point.Separation)}
			m.Touches[i] = point.Tag
		}
		p.driven = p.driven || m.Surface != kernel.Vec{}
	}
	for i := range n.old {
		bequeath(&n.old[i], p.Manifolds)
	}
}

// bequeath hands an old manifold's impulses to the nearest of the new ones, and
// each point's to the nearest point. The total is kept however the points changed,
// so a stack does not sag when they do.
func bequeath(old *Manifold, manifolds []Manifold) {
	var heir *Manifold
	alignment := 0.9
	for i := range manifolds {
		m := &manifolds[i]
		a := m.Normal.Geom().Dot(old.Normal.Geom())
		if m.Friction != old.Friction || m.Restitution != old.Restitution || m.Radius != old.Radius || m.Surface != old.Surface {
			a -= 0.01
		}
		if a > alignment {
			heir, alignment = m, a
		}
	}
	if heir == nil {
		return
	}
	from, to := &old.Impulses, &heir.Impulses
	for i, point := range old.Points[:old.Count] {
		nearest, least := 0, 0.0
		for j := range heir.Points[:heir.Count] {
			if d := heir.Points[j].Local.Geom().Sub(point.Local.Geom()).LenSq(); j == 0 || d < least {
				nearest, least = j, d
			}
		}
		to.Normal[nearest] += from.Normal[i]
	}
	to.Friction = kernel.ToVec(to.Friction.Geom().Add(from.Friction.Geom()))
	to.Roll = kernel.ToVec(to.Roll.Geom().Add(from.Roll.Geom()))
	to.Twist += from.Twist
}
