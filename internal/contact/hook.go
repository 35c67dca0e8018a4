package contact

import (
	"math"

	"github.com/clinker-physics/clinker/internal/body"
	"github.com/clinker-physics/clinker/internal/geom"
	"github.com/clinker-physics/clinker/internal/kernel"
)

// Verdict is a manifold as a hook sees it, in the world.
type Verdict struct {
	A, B          *body.Part
	Point, Normal geom.Vec3
	Gap           float64
	Material      uint8

	// The hook may change these.
	Friction, Restitution float64
	Surface               geom.Vec3
	Drop                  bool
}

// runHook asks about each awake manifold of a hooked part.
func (s *Set) runHook(disturb func(b *body.Body, carried bool)) {
	if s.Hook == nil {
		return
	}
	s.refresh()
	for k := range s.touching.entries {
		e := &s.touching.entries[k]
		p := e.pair
		for i := 0; e.hooked && i < len(p.Manifolds) && (p.A.Awake || p.B.Awake); i++ {
			m := &p.Manifolds[i]
			if c := &p.Contacts[m.Contacts[0]]; c.A.Hook || c.B.Hook {
				s.judge(p, m)
			}
		}
	}
	for _, p := range s.driven {
		for side := range 2 {
			if b := p.body(side); b.Kind == body.Dynamic {
				disturb(b, true)
			}
		}
	}
	s.driven = s.driven[:0]
}

func (s *Set) judge(p *Pair, m *Manifold) {
	parts, axes := &p.Contacts[m.Contacts[0]], p.A.Rotation.Geom()
	plane, v := m.Plane(p.A.Pose(), p.B.Pose()), &s.verdict
	surface := axes.Rotate(m.Surface.Geom())
	*v = Verdict{
		A: parts.A, B: parts.B, Normal: plane.Normal, Gap: math.Inf(1), Material: m.Material,
		Friction: float64(m.Friction), Restitution: float64(m.Restitution), Surface: surface,
	}
	for i := range int(m.Count) {
		point, _, gap := p.onA(m, i)
		v.Point = v.Point.AddScaled(point, 1/float64(m.Count))
		v.Gap = min(v.Gap, gap)
	}
	if v.Gap > dropped/2 {
		return // It fell asleep so, and has woken too late in this tick to be measured.
	}
	s.Hook(v)

	m.Friction, m.Restitution = float32(v.Friction), float32(v.Restitution)
	if v.Drop {
		s.drop(p, m)
	} else if v.Surface != surface {
		m.Surface = kernel.ToVec(axes.Unrotate(v.Surface))
		s.driven = append(s.driven, p)
	}
	s.Expire(p)
	if m.Restitution > 0 {
		s.Striking = append(s.Striking, p)
	}
}

// dropped is the gap, in metres, that a dropped manifold is given. Taking it away would change the islands.
const dropped = 1e6

func (s *Set) drop(p *Pair, m *Manifold) {
	p.Porous = true
	m.Impulses = kernel.Impulses{}
	for i := range m.Count {
		m.Points[i].Offset -= dropped
		c := &p.Contacts[m.Contacts[i]]
		s.Events = c.end(s.Events)
		c.Begun = false
		c.Gap = dropped
	}
}
