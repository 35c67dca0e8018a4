package contact

import (
	"cmp"
	"slices"

	"github.com/clinker-physics/clinker/internal/body"
	"github.com/clinker-physics/clinker/internal/kernel"
)

// State is a saved set. It never changes.
type State struct {
	Pairs  []PairState
	Events []EventState
}

// PairState is a saved pair.
type PairState struct {
	A, B uint64
	kernel.Memo
	Hint                   kernel.Vec
	Stale, Waiting, Driven bool
	Porous                 bool
	Unmeasured             bool // Its manifolds were not stored, and must be found again.

	Manifolds []Manifold
	Contacts  []SavedContact
}

// SavedContact is a contact that names its parts.
type SavedContact struct {
	A, B body.Name
	PartContactState
	RemovedA, RemovedB bool
}

// EventState is a saved event. Between steps the only events are ends.
type EventState struct {
	A, B   body.PartName
	Sensor Sensor
}

// Save returns the state of the pairs of some bodies, which are all that have any.
func (s *Set) Save(bodies []*body.Body) State {
	pairs := make([]*Pair, 0, s.count)
	var manifoldCount, contactCount int
	for _, b := range bodies {
		for p := range s.Of(b) {
			if p.B == b {
				pairs = append(pairs, p)
				manifoldCount += len(p.Manifolds)
				contactCount += len(p.Contacts)
			}
		}
	}
	slices.SortFunc(pairs, byKeys)
	state := State{Pairs: make([]PairState, len(pairs))}
	manifolds := make([]Manifold, 0, manifoldCount) // The pairs' lists are cut from these two.
	contacts := make([]SavedContact, 0, contactCount)
	for i, p := range pairs {
		manifolds = append(manifolds[len(manifolds):], p.Manifolds...)
		contacts = contacts[len(contacts):]
		for _, c := range p.Contacts {
			contacts = append(contacts, SavedContact{
				A: body.Name{Key: c.A.Key, Tag: c.A.Tag}, RemovedA: c.A.Removed,
				B: body.Name{Key: c.B.Key, Tag: c.B.Tag}, RemovedB: c.B.Removed,
				PartContactState: c.PartContactState,
			})
		}
		state.Pairs[i] = PairState{
			A: p.A.Key, B: p.B.Key, Memo: p.Memo, Hint: p.Hint,
			Stale: p.Stale, Waiting: p.waiting, Driven: p.driven, Porous: p.Porous,
			Manifolds: manifolds, Contacts: contacts,
		}
	}
	for _, e := range s.Events {
		state.Events = append(state.Events, EventState{A: e.A.Name(), B: e.B.Name(), Sensor: e.Sensor})
	}
	slices.SortStableFunc(state.Events, func(e, f EventState) int {
		return cmp.Or(cmp.Compare(e.A.Part.Key, f.A.Part.Key), cmp.Compare(e.B.Part.Key, f.B.Part.Key))
	})
	return state
}

// Clear removes the pairs of a body, and all events.
func (s *Set) Clear(b *body.Body) {
	for p := range s.Of(b) {
		s.Remove(p)
	}
	s.Events = s.Events[:0]
}

// Restore fills a set whose bodies have all been cleared, and calls added with each pair.
func (s *Set) Restore(state *State, names body.Directory, added func(*Pair)) {
	s.refresh() // This forgets the old pairs.
	for i := range state.Pairs {
		saved := &state.Pairs[i]
		a, b := names.Body(saved.A), names.Body(saved.B)
		if a == nil || b == nil || !a.Present || !b.Present || !a.HasColliders() || !b.HasColliders() || s.Find(a, b) != nil {
			continue // Only a state that was forged has such a pair.
		}
		p := s.link(a, b)
		p.Memo = saved.Memo
		p.Hint = saved.Hint
		p.Stale = saved.Stale
		p.waiting = saved.Waiting
		p.driven = saved.Driven
		p.Porous = saved.Porous
		p.Manifolds = s.manifolds.resize(nil, len(saved.Manifolds))
		copy(p.Manifolds, saved.Manifolds)
		p.Contacts = s.contacts.resize(nil, len(saved.Contacts))
		for k, c := range saved.Contacts {
			p.Contacts[k] = PartContact{
				A:                names.Part(body.PartName{Part: c.A, Body: a.Name(), Removed: c.RemovedA}),
				B:                names.Part(body.PartName{Part: c.B, Body: b.Name(), Removed: c.RemovedB}),
				PartContactState: c.PartContactState,
			}
		}
		added(p)
		if saved.Unmeasured {
			s.measure(p)
		}
		s.noteTouching(p)
		if p.needsUpdates() {
			s.Activate(p)
		}
	}
	for i := range state.Events {
		e := &state.Events[i]
		s.Events = append(s.Events, Event{A: names.Part(e.A), B: names.Part(e.B), Sensor: e.Sensor})
	}
}

// measure finds a pair's manifolds at once. Left to an update, they would be new, and wake the bodies.
func (s *Set) measure(p *Pair) {
	w := &s.workers[0]
	w.collide(s, p)
	s.Events = append(s.Events, w.ended...)
	w.ended = w.ended[:0]
	p.Stale = true // The filter has yet to see what is new.
}

// Plausible reports whether every index in the state is in range.
func (s *State) Plausible() bool {
	return !slices.ContainsFunc(s.Pairs, func(p PairState) bool { return !p.plausible() }) &&
		!slices.ContainsFunc(s.Events, func(e EventState) bool { return e.Sensor > SensorB })
}

func (p *PairState) plausible() bool {
	for _, m := range p.Manifolds {
		named := slices.Min(m.Contacts[:]) >= 0 && int(slices.Max(m.Contacts[:])) < len(p.Contacts)
		if m.Count < 1 || m.Count > kernel.MaxPoints || !named {
			return false
		}
	}
	for _, t := range p.Contacts {
		if t.Sensor > SensorB || int(t.Manifold) >= len(p.Manifolds) {
			return false
		}
	}
	return p.A != p.B
}
