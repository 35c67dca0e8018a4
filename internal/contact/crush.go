package contact

import (
	"github.com/clinker-physics/clinker/internal/body"
	"github.com/clinker-physics/clinker/internal/geom"
)

// crushingRatio is the ratio of masses from which a light body cannot stop a heavy one without more substeps.
const crushingRatio = 8

func (p *Pair) lopsided() bool {
	return p.A.Kind == body.Dynamic && max(p.A.Mass, p.B.Mass) >= crushingRatio*min(p.A.Mass, p.B.Mass)
}

// pushOn returns the direction in which a manifold pushes one of its bodies.
func (p *Pair) pushOn(b *body.Body, m *Manifold) geom.Vec3 {
	normal := p.A.Rotation.Geom().Rotate(m.Normal.Geom())
	if b == p.A {
		return normal.Neg()
	}
	return normal
}

// foreseeCrush marks a light body as sagging if a heavy one has just come to press it against something. Waiting
// for the load to show would be a tick too late.
func (s *Set) foreseeCrush(p *Pair) {
	const sagPerWeight = body.Slop / 10
	if len(p.Manifolds) == 0 {
		return
	}
	light, heavy := p.A, p.B
	if light.Mass > heavy.Mass {
		light, heavy = heavy, light
	}
	if s.backed(light, p) {
		light.Sag = max(light.Sag, float32(sagPerWeight*heavy.Mass/light.Mass))
		s.Crushing = true
	}
}

// backed reports whether something firm stands behind a body that a pair pushes.
func (s *Set) backed(b *body.Body, p *Pair) bool {
	const opposite = -0.5 // a cosine
	push := p.pushOn(b, &p.Manifolds[0])
	bearsDown := push.Dot(s.Gravity.Unit()) > -opposite
	for q := range s.Touches(b) {
		backing := q.Other(b)
		firm := bearsDown || backing.Kind != body.Dynamic || backing.Mass >= crushingRatio*b.Mass
		for i := 0; q != p && firm && i < len(q.Manifolds); i++ {
			if q.pushOn(b, &q.Manifolds[i]).Dot(push) < opposite {
				return true
			}
		}
	}
	return false
}

// hammers reports whether two dynamic bodies are about to meet at a speed that their springs cannot take in one substep.
func (p *Pair) hammers() bool {
	const hard = 5 // m/s
	return p.A.Kind == body.Dynamic && len(p.Manifolds) > 0 && p.B.Linear.Geom().Sub(p.A.Linear.Geom()).LenSq() > hard*hard
}

// foreseeBlow lists a body that hammers others against something, in several places.
// Those would take the blow in turn, and so skew it.
func (s *Set) foreseeBlow(p *Pair) {
	if len(p.Manifolds) > 0 && (s.backed(p.A, p) && s.meetsAnother(p.B, p) || s.backed(p.B, p) && s.meetsAnother(p.A, p)) {
		s.Hammered = append(s.Hammered, p.B)
	}
}

// meetsAnother reports whether a body hammers in a pair other than p.
func (s *Set) meetsAnother(b *body.Body, p *Pair) bool {
	for q := range s.Touches(b) {
		if q != p && q.hammers() {
			return true
		}
	}
	return false
}
