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
	const (
		opposite     = -0.5 // a cosine
		sagPerWeight = body.Slop / 10
	)
	if len(p.Manifolds) == 0 {
		return
	}
	light, heavy := p.A, p.B
	if light.Mass > heavy.Mass {
		light, heavy = heavy, light
	}
	push := p.pushOn(light, &p.Manifolds[0])
	bearsDown := push.Dot(s.Gravity.Unit()) > -opposite
	for q := range s.Of(light) {
		backing := q.Other(light)
		firm := bearsDown || backing.Kind != body.Dynamic || backing.Mass >= crushingRatio*light.Mass
		for i := 0; q != p && firm && i < len(q.Manifolds); i++ {
			if q.pushOn(light, &q.Manifolds[i]).Dot(push) < opposite {
				light.Sag = max(light.Sag, float32(sagPerWeight*heavy.Mass/light.Mass))
				s.Crushing = true
				return
			}
		}
	}
}
