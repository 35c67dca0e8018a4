package sim

import (
	"cmp"
	"slices"

	"github.com/clinker-physics/clinker/internal/body"
	"github.com/clinker-physics/clinker/internal/contact"
	"github.com/clinker-physics/clinker/internal/geom"
)

// Events is what happened since [Sim.ClearEvents]. After a step each list is in order of keys.
type Events struct {
	Contacts    []contact.Event // A has the lower key.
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

// Events returns lists that are good until they are cleared.
func (s *Sim) Events() Events {
	events := s.events
	events.Broken = s.Joints.Broken
	events.Slept, events.Woke = s.Awake.Slept, s.Awake.Woke
	return events
}

// ClearEvents empties the lists.
func (s *Sim) ClearEvents() {
	s.events = Events{Contacts: s.events.Contacts[:0], Hits: s.events.Hits[:0], Lost: s.events.Lost[:0]}
	s.Joints.Broken = s.Joints.Broken[:0]
	s.Awake.Slept, s.Awake.Woke = s.Awake.Slept[:0], s.Awake.Woke[:0]
}

// describeHits runs while the manifolds are those that were solved.
func (s *Sim) describeHits() {
	s.hits = s.solver.Hits(s.hits[:0])
	for _, solved := range s.hits {
		pair, m := s.Plan.Manifold(solved.Constraint)
		parts := &pair.Contacts[m.Contacts[solved.Point]]
		hit := Hit{A: parts.A, B: parts.B, Speed: float64(solved.Speed), Impulse: float64(m.Impulses.Total)}
		hit.Point, hit.Normal = pair.Locate(m, solved.Point)
		if hit.A.Key > hit.B.Key {
			hit.A, hit.B = hit.B, hit.A
			hit.Normal = hit.Normal.Neg()
		}
		s.events.Hits = append(s.events.Hits, hit)
	}
}

func (s *Sim) sortEvents() {
	events := &s.events
	for _, e := range s.Contacts.Events {
		if e.A.Key > e.B.Key {
			e = e.Swapped()
		}
		events.Contacts = append(events.Contacts, e)
	}
	s.Contacts.Events = s.Contacts.Events[:0]
	// Two parts can end one contact and begin another in a tick, and they were recorded in that order.
	slices.SortStableFunc(events.Contacts, func(e, f contact.Event) int { return byParts(e.A, e.B, f.A, f.B) })
	slices.SortStableFunc(events.Hits, func(e, f Hit) int { return byParts(e.A, e.B, f.A, f.B) })
	for _, list := range [...][]*body.Body{s.Awake.Slept, s.Awake.Woke, events.Lost} {
		slices.SortFunc(list, byKey)
	}
}

func byParts(a, b, c, d *body.Part) int { return cmp.Or(body.ByKey(a, c), body.ByKey(b, d)) }

func byKey(a, b *body.Body) int { return cmp.Compare(a.Key, b.Key) }
