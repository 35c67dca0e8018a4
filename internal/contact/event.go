package contact

import (
	"slices"

	"github.com/clinker-physics/clinker/internal/body"
)

// Event says that two parts began or ceased to touch.
type Event struct {
	A, B   *body.Part
	Begin  bool
	Sensor Sensor
}

// Swapped returns the same event with B first.
func (e Event) Swapped() Event {
	swapped := [...]Sensor{NoSensor: NoSensor, SensorA: SensorB, SensorB: SensorA}
	return Event{A: e.B, B: e.A, Begin: e.Begin, Sensor: swapped[e.Sensor]}
}

// end appends the contact's end, if it has begun.
func (c *PartContact) end(events []Event) []Event {
	if !c.Begun {
		return events
	}
	return append(events, Event{A: c.A, B: c.B, Sensor: c.Sensor})
}

// Announce runs after the solver, and begins the contacts that have closed their
// gap or carried an impulse.
func (s *Set) Announce() {
	for i := range s.workers {
		w := &s.workers[i]
		for _, p := range w.waiting {
			s.announce(p)
		}
		w.waiting = w.waiting[:0]
	}
}

func (s *Set) announce(p *Pair) {
	p.waiting = false
	for i := range p.Contacts {
		switch c := &p.Contacts[i]; {
		case c.Begun || c.Ignored:
		case c.Gap <= body.Slop || p.Manifolds[c.Manifold].pressed(int32(i)):
			c.Begun = true
			s.Events = append(s.Events, Event{A: c.A, B: c.B, Begin: true, Sensor: c.Sensor})
		default:
			p.waiting = true
		}
	}
}

// pressed reports whether the manifold carried an impulse and has a point of the contact.
func (m *Manifold) pressed(contact int32) bool {
	return m.Impulses.Total > 0 && slices.Contains(m.Contacts[:m.Count], contact)
}
