package sim

import (
	"cmp"
	"slices"

	"github.com/clinker-physics/clinker/internal/body"
	"github.com/clinker-physics/clinker/internal/contact"
	"github.com/clinker-physics/clinker/internal/geom"
	"github.com/clinker-physics/clinker/internal/kernel"
)

// State is all that the next step depends on besides the settings, parts and joints that the owner
// states. Islands are not in it, since they follow from the contacts. It never changes.
type State struct {
	Gravity  geom.Vec3
	Bodies   []BodyState // by key
	Joints   []JointState
	Contacts contact.State
	Woke     []body.Name // since the last step
}

// BodyState is a saved body.
type BodyState struct {
	Key uint64
	body.State
	Awake     bool
	Searching bool // Its box has moved, and its new pairs have not been looked for.
}

// JointState is a saved joint.
type JointState struct {
	Key uint64
	kernel.JointResult
}

// Save returns the state between two steps. Edits must have been committed.
func (s *Sim) Save() State {
	bodies := slices.DeleteFunc(slices.Clone(s.bodies), func(b *body.Body) bool { return b == nil })
	slices.SortFunc(bodies, func(a, b *body.Body) int { return cmp.Compare(a.Key, b.Key) })
	state := State{Gravity: s.gravity, Bodies: make([]BodyState, len(bodies)), Contacts: s.contacts.Save(bodies)}
	for i, b := range bodies {
		state.Bodies[i] = BodyState{b.Key, b.Save(), b.Awake, s.broad.Searching(b)}
		for _, j := range b.Joints {
			if j.A == b || !s.Holds(j.A) {
				state.Joints = append(state.Joints, JointState{j.Key, j.JointResult})
			}
		}
	}
	for _, b := range s.Woke {
		state.Woke = append(state.Woke, b.Name())
	}
	slices.SortFunc(state.Woke, func(a, b body.Name) int { return cmp.Compare(a.Key, b.Key) })
	return state
}

// Restore goes back to a state, once the bodies, parts and joints are those of that time again.
func (s *Sim) Restore(state *State, names body.Directory) {
	for b := range s.Bodies {
		s.contacts.Clear(b)
		b.Awake, s.unsettled = false, true
	}
	s.ListAwake()
	s.gravity, s.solver.Gravity = state.Gravity, kernel.ToVec(state.Gravity)
	for i := range state.Bodies {
		if b := names.Body(state.Bodies[i].Key); b != nil {
			s.restoreBody(b, &state.Bodies[i])
		}
	}
	s.broad.Settle()
	for i := range state.Joints {
		if j := names.Joint(state.Joints[i].Key); j != nil {
			j.JointResult = state.Joints[i].JointResult
		}
	}
	s.contacts.Restore(&state.Contacts, names, func(p *contact.Pair) { p.Muted = muted(p.A, p.B) })

	s.ClearEvents()
	for _, name := range state.Woke {
		s.Woke = append(s.Woke, &body.Body{Key: name.Key, Tag: names.Tag(name)})
	}
	for _, b := range s.ListAwake() { // The solver needs whole islands, even of a forged state.
		for other := range s.neighbours(b) {
			s.rouse(other)
		}
	}
}

func (s *Sim) restoreBody(b *body.Body, state *BodyState) {
	if b.Present && !state.Origin.Within(body.MaxCoordinate) {
		return
	}
	if state.Awake && b.Present && b.Kind != body.Static {
		s.list(b)
	}
	fat := b.Fat
	if b.Restore(&state.State); !s.broad.Has(b) {
		return
	}
	if b.Fat != fat {
		s.broad.Set(b)
	}
	s.broad.SetSearching(b, state.Searching)
}

// Plausible reports whether a state whose bodies are finite is safe to restore.
func (s *State) Plausible() bool {
	return s.Contacts.Plausible() && !slices.ContainsFunc(s.Bodies, func(b BodyState) bool { return !b.Plausible() })
}
