// Package physicstest helps a game test its own systems, in the manner of
// net/http/httptest: build a world, run one system or all of them, and state what
// should have happened. A failure shows the state of the body concerned.
package physicstest

import (
	"errors"
	"math"
	"testing"

	clinker "github.com/clinker-physics/clinker/ecs"
	"github.com/clinker-physics/clinker/systems/buoyancy"
	"github.com/clinker-physics/clinker/systems/character"
	"github.com/clinker-physics/clinker/systems/physics"
	"github.com/mlange-42/arche/ecs"
)

// World is an arche world with an engine and all of Clinker's systems.
type World struct {
	*ecs.World
	Engine     *physics.Engine
	Buoyancy   *buoyancy.System
	Characters *character.System
	Schedule   *clinker.Schedule // A test may add its own systems.
	// Events gathers those of every tick. A test may empty it.
	Events physics.Events

	t        testing.TB
	problems []physics.Problem // reported, and not yet expected
}

// New returns an empty world that is closed when the test ends. Any problem that the
// engine reports fails the test, unless [World.WantProblem] claims it.
func New(t testing.TB, config physics.Config) *World {
	t.Helper()
	return NewIn(t, new(ecs.NewWorld()), config)
}

// NewIn is [New] around a world that the test has made.
func NewIn(t testing.TB, world *ecs.World, config physics.Config) *World {
	t.Helper()
	w := &World{World: world, t: t}
	handle := config.OnProblem
	config.OnProblem = func(p physics.Problem) {
		if errors.Is(p, physics.ErrNameClash) { // It does no harm unless the world is saved with arche-serde.
			t.Log(p)
		} else {
			w.problems = append(w.problems, p)
		}
		if handle != nil {
			handle(p)
		}
	}
	var err error
	if w.Engine, err = physics.New(w.World, config); err != nil {
		t.Fatal(err)
	}
	w.Buoyancy = buoyancy.New(w.Engine)
	w.Characters = character.New(w.Engine, w.Buoyancy)
	w.Schedule = w.Engine.Schedule(w.Buoyancy, w.Characters)
	t.Cleanup(func() {
		w.Engine.Close()
		for _, p := range w.problems {
			t.Errorf("unexpected problem: %v", p)
		}
	})
	return w
}

// Spawn is [physics.Engine.Spawn].
func (w *World) Spawn(values ...any) ecs.Entity { return w.Engine.Spawn(values...) }

// Set is [physics.Engine.Set].
func (w *World) Set(entity ecs.Entity, values ...any) { w.Engine.Set(entity, values...) }

// Fold runs the fold system and then the given ones, but not the solver. Nothing moves,
// and [World.WantLoad] sees exactly what those systems applied.
func (w *World) Fold(systems ...clinker.System) {
	physics.NewFold(w.Engine).Update(w.World)
	for _, system := range systems {
		system.Update(w.World)
	}
}

// Tick runs whole ticks.
func (w *World) Tick(count int) {
	for range count {
		w.Schedule.Update(w.World)
		all, last := &w.Events, w.Engine.Events()
		all.Contacts = append(all.Contacts, last.Contacts...)
		all.Hits = append(all.Hits, last.Hits...)
		all.Broken = append(all.Broken, last.Broken...)
		all.Sensors = append(all.Sensors, last.Sensors...)
		all.Woke = append(all.Woke, last.Woke...)
		all.Slept = append(all.Slept, last.Slept...)
	}
}

// Run ticks for a time in seconds.
func (w *World) Run(seconds float64) { w.Tick(w.ticks(seconds)) }

func (w *World) ticks(seconds float64) int { return int(math.Round(seconds / w.Engine.TimeStep())) }

// During ticks for a time in seconds, and calls each after every tick.
func (w *World) During(seconds float64, each func()) {
	for range w.ticks(seconds) {
		w.Tick(1)
		each()
	}
}

// Until ticks until done is true after a tick, and returns the seconds that took. It
// ends the test if that would be more than limit.
func (w *World) Until(limit float64, what string, done func() bool) float64 {
	w.t.Helper()
	for tick := range w.ticks(limit) {
		w.Tick(1)
		if done() {
			return float64(tick+1) * w.Engine.TimeStep()
		}
	}
	w.t.Fatalf("still waiting after %g s for %s\n%s", limit, what, w.describeAwake())
	return 0
}

// Body returns the body that an entity is, or is a part of. It ends the test if there is none.
func (w *World) Body(entity ecs.Entity) physics.Body {
	w.t.Helper()
	b, ok := w.Engine.Body(entity)
	if !ok {
		w.t.Fatalf("entity %d has no body after tick %d; problems: %v", entity.ID(), w.Engine.Ticks(), w.Engine.Problems())
	}
	return b
}

// TakeProblems returns the problems that have been reported and not yet claimed, and claims them.
func (w *World) TakeProblems() (taken []physics.Problem) {
	taken = w.problems
	w.problems = nil
	return taken
}
