package physics

import (
	"errors"
	"fmt"
	"time"

	"github.com/clinker-physics/clinker/internal/body"
	"github.com/mlange-42/arche/ecs"
)

// Solve is the system that ends a tick. It collides and moves the bodies, puts resting
// islands to sleep, and writes each moved body's Transform and Velocity.
type Solve struct{ engine *Engine }

// NewSolve returns the solve system of an engine.
func NewSolve(engine *Engine) *Solve { return &Solve{engine} }

// Initialize reports a world that is not the engine's.
func (s *Solve) Initialize(world *ecs.World) { s.engine.usable(world, "Solve") }

// Update runs the system.
func (s *Solve) Update(world *ecs.World) {
	e := s.engine
	if !e.usable(world, "Solve") {
		return
	}
	if !e.folded {
		e.Report(ecs.Entity{}, "Solve", fmt.Errorf("%w: Fold must run before it in every tick", ErrOrder))
		return
	}
	if len(e.standing.forces) > 0 && !e.standing.applied {
		e.Report(ecs.Entity{}, "Solve", fmt.Errorf("%w: there is a ConstantForce, but ConstantForces did not run before it", ErrOrder))
	}
	e.timing.forces = e.timing.lap() - e.timing.fold

	e.touchMovedBodies() // A system between Fold and here may have set a pose or a velocity.
	e.foldTouched()
	e.applyKicks()
	e.timing.fold = e.timing.lap() - e.timing.forces

	e.sim.Step(e.lulled)
	stepped := e.timing.lap()
	e.writeBack()
	e.team.Rest()
	e.folded = false
	e.ticks++
	e.timing.tick = e.timing.lap()
	e.timing.writeBack = e.timing.tick - stepped
}

// Finalize stops the engine's own workers. They start again if there is another tick.
func (s *Solve) Finalize(*ecs.World) { s.engine.pool.stop() }

func (e *Engine) writeBack() {
	e.team.For(len(e.sim.Awake()), bodiesPerJob, e.tasks.publish)
	for _, b := range e.lulled {
		if entity := entityOf(b.Tag); b.Present && b.Awake {
			e.Report(entity, "Sleep", errors.New("the body, or one that it touches, is barred from sleep or held awake by a force"))
		}
	}
	for _, b := range e.sim.Slept {
		if b.WokeInStep = false; b.Index < 0 && e.world.Alive(entityOf(b.Tag)) { // It was put to sleep before it could move.
			e.publishVelocity(b)
		}
	}
	for _, b := range e.sim.Lost {
		if e.touch(entityOf(b.Tag)); b.Origin.Within(body.MaxCoordinate) {
			e.Report(entityOf(b.Tag), "Velocity", errors.New("the forces on the body overflowed, so it was stopped where it was"))
		}
	}
	e.lulled = e.lulled[:0]
	e.markBroken()
	e.events.fill(&e.sim.Events)
	e.sim.ClearEvents()
}

type timing struct {
	start                         time.Time
	fold, forces, writeBack, tick time.Duration
}

func (t *timing) lap() time.Duration { return time.Since(t.start) }
