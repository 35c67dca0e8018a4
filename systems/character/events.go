package character

import (
	"github.com/clinker-physics/clinker/systems/physics"
	"github.com/mlange-42/arche/ecs"
)

// EventKind is what has happened to a character.
type EventKind uint8

// The kinds of event, in the order in which one character's are listed.
const (
	StoodUp      EventKind = iota // It left its seat.
	LetGo                         // It stopped climbing, at the top or otherwise.
	Landed                        // It came to stand on something.
	Jumped                        // from the ground, the water or a ladder
	Fell                          // It left the ground with no jump, and is in the air.
	EnteredWater                  // It began to swim.
	Dived                         // Its head went under.
	Surfaced                      // Its head came out.
	LeftWater                     // It stopped swimming.
	TookHold                      // It began to climb a ladder or a ledge.
	SatDown                       // It was welded to a seat.
	Dropped                       // Its load was torn away or is gone. A throw makes no event.
	eventKinds
)

// Event is a change in what a character is doing.
type Event struct {
	Character ecs.Entity
	Kind      EventKind
	// Other is its [State.Ground], which is zero for a swimmer. For Dropped it is the load, which may no longer be alive.
	Other physics.Ref
	Speed float64 // m/s into the ground, for Landed
}

// Events returns what happened in the last tick, in order of the characters' keys. The list is good until the next.
func (s *System) Events() []Event { return s.events }

type eventSet uint16

func (s *eventSet) add(kind EventKind) { *s |= 1 << kind }

func (s eventSet) has(kind EventKind) bool { return s&(1<<kind) != 0 }

func (w *walker) noteChanges(before *stance) {
	note := func(was, is bool, began, ended EventKind) {
		switch {
		case is && !was:
			w.happened.add(began)
		case was && !is:
			w.happened.add(ended)
		}
	}
	note(before.seated, w.seated, SatDown, StoodUp)
	note(before.holding, w.holding, TookHold, LetGo)
	note(before.swimming, w.swimming, EnteredWater, LeftWater)
	note(before.underwater, w.underwater, Dived, Surfaced)
	airborne := !w.standing && !w.swimming && !w.holding && !w.seated
	if before.standing && airborne && !w.happened.has(Jumped) {
		w.happened.add(Fell)
	}
}

func (w *walker) appendEvents(events []Event) []Event {
	for kind := EventKind(0); w.happened != 0 && kind < eventKinds; kind++ {
		if !w.happened.has(kind) {
			continue
		}
		e := Event{Character: w.entity, Kind: kind, Other: w.ground}
		if kind == Landed {
			e.Speed = w.landing
		}
		if kind == Dropped {
			e.Other = physics.Ref{Part: w.load, Body: w.load}
		}
		events = append(events, e)
	}
	return events
}
