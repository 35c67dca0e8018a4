package ecs

import (
	"slices"

	"github.com/mlange-42/arche/ecs"
)

// System is one step of a tick. It is the interface of arche-model, so each of
// Clinker's systems can be added to a Model as it is.
type System interface {
	Initialize(world *ecs.World)
	Update(world *ecs.World)
	Finalize(world *ecs.World)
}

// SystemFunc is a system that is only its Update.
type SystemFunc func(world *ecs.World)

// Initialize does nothing.
func (SystemFunc) Initialize(*ecs.World) {}

// Update calls f.
func (f SystemFunc) Update(world *ecs.World) { f(world) }

// Finalize does nothing.
func (SystemFunc) Finalize(*ecs.World) {}

// Stage is a place in a tick. Stages run in rising order, and a game may use any
// number between the named ones.
type Stage int

// The stages of a tick.
const (
	Input  Stage = 100 * iota // The game spawns, edits and removes.
	Fold                      // The engine reads those edits.
	Forces                    // Force systems push the bodies.
	Solve                     // The engine moves the bodies.
	Output                    // The game reads poses and events.
)

// Schedule runs systems by stage, and within a stage in the order they were added.
// It is itself a [System]. The zero value is empty.
type Schedule struct {
	entries []*entry
}

type entry struct {
	stage       Stage
	system      System
	initialized bool
}

// Add puts systems at the end of a stage. Those added during a tick first run in the next.
func (s *Schedule) Add(stage Stage, systems ...System) {
	entries := slices.Clone(s.entries)
	for _, system := range systems {
		entries = append(entries, &entry{stage: stage, system: system})
	}
	slices.SortStableFunc(entries, func(a, b *entry) int { return int(a.stage - b.stage) })
	s.entries = entries
}

// Initialize initializes the systems that have not been. Update does so too, so a
// game need not call it.
func (s *Schedule) Initialize(world *ecs.World) {
	for _, e := range s.entries {
		if !e.initialized {
			e.initialized = true
			e.system.Initialize(world)
		}
	}
}

// Update runs one tick.
func (s *Schedule) Update(world *ecs.World) {
	entries := s.entries
	s.Initialize(world)
	for _, e := range entries {
		e.system.Update(world)
	}
}

// Finalize finalizes the initialized systems, last first.
func (s *Schedule) Finalize(world *ecs.World) {
	for _, e := range slices.Backward(s.entries) {
		if e.initialized {
			e.initialized = false
			e.system.Finalize(world)
		}
	}
}
