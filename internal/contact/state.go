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
	Memo
	Stale, Waiting, Driven bool

	Manifolds []Manifold
	Touches   []SavedTouch
}

// SavedTouch is a touch that names its parts.
type SavedTouch struct {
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
	pairs, manifoldCount, touchCount := make([]*Pair, 0, s.count), 0, 0
	for _, b := range bodies {
		for p := range s.Of(b) {
			if p.B == b {
				pairs, manifoldCount, touchCount = append(pairs, p), manifoldCount+len(p.Manifolds), touchCount+len(p.Touches)
			}
		}
	}
	slices.SortFunc(pairs, byKeys)
	state := State{Pairs: make([]PairState, len(pairs))}
	manifolds, touches := make([]Manifold, 0, manifoldCount), make([]SavedTouch, 0, touchCount)
	for i, p := range pairs {
		manifolds, touches = append(manifolds[len(manifolds):], p.Manifolds...), touches[len(touches):]
		for _, t := range p.Touches {
			touches = append(touches, SavedTouch{body.Name{Key: t.A.Key, Tag: t.A.Tag}, body.Name{Key: t.B.Key, Tag: t.B.Tag}, t.PartContactState, t.A.Removed, t.B.Removed})
		}
		state.Pairs[i] = PairState{p.A.Key, p.B.Key, p.Memo, p.Stale, p.waiting, p.driven, manifolds, touches}
	}
	for _, e := range s.Events {
		state.Events = append(state.Events, EventState{e.A.Name(), e.B.Name(), map[*body.Part]Sensor{e.A: SensorA, e.B: SensorB}[e.Sensor]})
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
	s.merge() // This recycles the old pairs.
	for i := range state.Pairs {
		saved := &state.Pairs[i]
		a, b := names.Body(saved.A), names.Body(saved.B)
		if a == nil || b == nil || !a.Present || !b.Present || !a.HasColliders() || !b.HasColliders() || s.Find(a, b) != nil {
			continue // Only a state that was forged has such a pair.
		}
		p := s.link(a, b)
		p.Memo, p.Stale, p.waiting, p.driven = saved.Memo, saved.Stale, saved.Waiting, saved.Driven
		p.Manifolds, p.Touches = s.manifolds.resize(nil, len(saved.Manifolds)), s.touches.resize(nil, len(saved.Touches))
		copy(p.Manifolds, saved.Manifolds)
		for k := range p.Touches {
			t := &saved.Touches[k]
			onA, onB := body.PartName{Part: t.A, Body: a.Name(), Removed: t.RemovedA}, body.PartName{Part: t.B, Body: b.Name(), Removed: t.RemovedB}
			p.Touches[k] = PartContact{names.Part(onA), names.Part(onB), t.PartContactState}
		}
		if p.restless() {
			s.Activate(p)
		}
		added(p)
	}
	for i := range state.Events {
		e := &state.Events[i]
		ended := PartContact{names.Part(e.A), names.Part(e.B), PartContactState{Sensor: e.Sensor}}
		s.Events = append(s.Events, ended.event(false))
	}
	s.Changed = true
}

// Plausible reports whether every index in the state is in range.
func (s *State) Plausible() bool {
	return !slices.ContainsFunc(s.Pairs, func(p PairState) bool { return !p.plausible() }) &&
		!slices.ContainsFunc(s.Events, func(e EventState) bool { return e.Sensor > SensorB })
}

func (p *PairState) plausible() bool {
	for _, m := range p.Manifolds {
		if m.Count < 1 || m.Count > kernel.MaxPoints || slices.Min(m.Touches[:]) < 0 || int(slices.Max(m.Touches[:])) >= len(p.Touches) {
			return false
		}
	}
	for _, t := range p.Touches {
		awaitsImpulse := !t.Begun && !t.Ignored && t.Gap > body.Slop && !p.Stale
		if t.Sensor > SensorB || int(t.Manifold) >= len(p.Manifolds) || t.Manifold < 0 && awaitsImpulse {
			return false
		}
	}
	return p.A != p.B
}
