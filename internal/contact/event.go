package contact

import (
	"slices"
	"sort"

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
	slop := float32(p.slop())
	for i := range p.Contacts {
		switch c := &p.Contacts[i]; {
		case c.Begun || c.Ignored:
		case c.Gap <= slop || c.Manifold >= 0 && p.Manifolds[c.Manifold].pressed(int32(i)):
			c.Begun = true
			s.Events = append(s.Events, Event{A: c.A, B: c.B, Begin: true, Sensor: c.Sensor})
		default:
			p.waiting = true
		}
	}
}

// Touch records that two parts met between one update and the next. Their contact begins now, and the next
// update ends it unless they still touch.
func (s *Set) Touch(a, b *body.Part) {
	p := s.Find(a.Body, b.Body)
	if p == nil {
		p = s.Add(a.Body, b.Body)
		p.Muted = body.Muted(a.Body, b.Body)
	}
	if p.A != a.Body {
		a, b = b, a
	}
	touch := PartContact{A: a, B: b}
	touch.PartContactState = PartContactState{Manifold: -1, Sensor: sensorOf(a, b), Asked: s.Filter != nil}
	at, found := p.search(&touch)
	if !found {
		p.Contacts = s.contacts.append(p.Contacts, touch)
		copy(p.Contacts[at+1:], p.Contacts[at:])
		p.Contacts[at] = touch
		p.makeRoom(int32(at))
	}
	if c := &p.Contacts[at]; !c.Begun && !c.Ignored {
		c.Begun = true
		s.Events = append(s.Events, Event{A: a, B: b, Begin: true, Sensor: c.Sensor})
	}
	s.Invalidate(p)
}

// search returns the place that a contact has, or would have.
func (p *Pair) search(c *PartContact) (at int, found bool) {
	at = sort.Search(len(p.Contacts), func(i int) bool { return !p.Contacts[i].before(c) })
	return at, at < len(p.Contacts) && p.Contacts[at].A == c.A && p.Contacts[at].B == c.B
}

// makeRoom renumbers the contacts that the manifolds name, for a new one at a place.
func (p *Pair) makeRoom(at int32) {
	for i := range p.Manifolds {
		m := &p.Manifolds[i]
		for j := range m.Count {
			if m.Contacts[j] >= at {
				m.Contacts[j]++
			}
		}
	}
}

func sensorOf(a, b *body.Part) Sensor {
	switch {
	case a.Sensor:
		return SensorA
	case b.Sensor:
		return SensorB
	}
	return NoSensor
}

// pressed reports whether the manifold carried an impulse and has a point of the contact.
func (m *Manifold) pressed(contact int32) bool {
	return m.Impulses.Total > 0 && slices.Contains(m.Contacts[:m.Count], contact)
}
