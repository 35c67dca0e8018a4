package physics

import (
	"iter"

	"github.com/clinker-physics/clinker/internal/contact"
	"github.com/clinker-physics/clinker/systems/internal/store"
	"github.com/go-gl/mathgl/mgl64"
	"github.com/mlange-42/arche/ecs"
)

// ContactPoint is one point at which the last tick held two parts apart.
type ContactPoint struct {
	A, B   Ref
	Point  mgl64.Vec3 // m, in the world
	Normal mgl64.Vec3 // a unit vector from A toward B
	Force  float64    // N along the normal
	Group  int        // its colour if its island was split, and otherwise −1
	// Material is that of the triangle, if either part is a mesh or a height field.
	Material uint8
}

// ContactPoints yields the contacts of the awake bodies, in no fixed order. It is for use after a
// tick, before anything is synced.
func (e *Engine) ContactPoints() iter.Seq[ContactPoint] {
	rate := float64(e.parts.Sim.Substeps) / e.parts.Sim.Tick
	return func(yield func(ContactPoint) bool) {
		e.attach().Sim.Plan.Solved(func(p *contact.Pair, m *contact.Manifold, group int) bool {
			for i := range int(m.Count) {
				parts := &p.Contacts[m.Contacts[i]]
				point, normal := p.Locate(m, i)
				force := float64(m.Impulses.Normal[i]) * rate
				if !yield(ContactPoint{refOf(parts.A), refOf(parts.B), point.Array(), normal.Array(), force, group, m.Material}) {
					return false
				}
			}
			return true
		})
	}
}

// Island returns an entity that is the same for all bodies of one awake island, as of the last tick.
// It is zero for any other body.
func (b Body) Island() ecs.Entity {
	s := b.engine.parts.Sim
	if members := s.Plan.IslandOf(b.body); members != nil && b.body.Awake {
		return store.EntityOf(s.Awake.Bodies()[members[0]].Tag)
	}
	return ecs.Entity{}
}
