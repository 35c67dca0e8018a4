package sim

import (
	"cmp"
	"slices"

	"github.com/clinker-physics/clinker/internal/body"
	"github.com/clinker-physics/clinker/internal/contact"
	"github.com/clinker-physics/clinker/internal/geom"
)

// Events holds what happened since [Sim.ClearEvents]. After a step each list is in order of keys.
type Events struct {
	Touches     []contact.Event // A has the lower key
	Hits        []Hit
	Broken      []*body.Joint // The owner removes them.
	Slept, Woke []*body.Body
	Lost        []*body.Body // They went out of range, or their motion was not a number.
}

// Hit is a contact that stopped a fast approach.
type Hit struct {
	A, B           *body.Part
	Point, Normal  geom.Vec3
	Speed, Impulse float64
}

// ClearEvents empties the lists.
func (s *Sim) ClearEvents() {
	s.Events = Events{s.Touches[:0], s.Hits[:0], s.Broken[:0], s.Slept[:0], s.Woke[:0], s.Lost[:0]}
}

// SetFilter sets the function that is asked about two parts when they come into reach, and
// asks it again about all that are in reach now.
func (s *Sim) SetFilter(filter func(a, b *body.Part) bool) {
	s.contacts.Filter = filter
	for b := range s.Bodies {
		s.Refilter(b)
	}
}

// Refilter has the filter asked again about the parts that are in reach of b.
func (s *Sim) Refilter(b *body.Body) {
	for p := range s.contacts.Of(b) {
		for i := range p.Touches {
			p.Touches[i].Asked, p.Touches[i].Ignored = false, false
		}
		if len(p.Touches) > 0 {
			s.contacts.Invalidate(p)
			s.Wake(p.A)
			s.Wake(p.B)
		}
	}
}

// describeHits runs while the manifolds are those that were solved.
func (s *Sim) describeHits() {
	s.hits = s.solver.Hits(s.hits[:0])
	for _, hit := range s.hits {
		from := s.sources[hit.Constraint]
		m := &from.pair.Manifolds[from.manifold]
		touch := &from.pair.Touches[m.Touches[hit.Point]]
		point, normal := from.pair.Locate(m, hit.Point)
		a, b := touch.A, touch.B
		if a.Key > b.Key {
			a, b, normal = b, a, normal.Neg()
		}
		s.Hits = append(s.Hits, Hit{a, b, point, normal, float64(hit.Speed), float64(m.Impulses.Total)})
	}
}

func (s *Sim) sortEvents() {
	for _, e := range s.contacts.Events {
		if e.A.Key > e.B.Key {
			e.A, e.B = e.B, e.A
		}
		s.Touches = append(s.Touches, e)
	}
	s.contacts.Events = s.contacts.Events[:0]
	// Two parts can end one touch and begin another in a tick, and they were recorded in that order.
	slices.SortStableFunc(s.Touches, func(e, f contact.Event) int { return cmp.Or(body.ByKey(e.A, f.A), body.ByKey(e.B, f.B)) })
	slices.SortStableFunc(s.Hits, func(e, f Hit) int { return cmp.Or(body.ByKey(e.A, f.A), body.ByKey(e.B, f.B)) })
	for _, list := range [...][]*body.Body{s.Slept, s.Woke, s.Lost} {
		slices.SortFunc(list, func(a, b *body.Body) int { return cmp.Compare(a.Key, b.Key) })
	}
}
