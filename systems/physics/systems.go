package physics

import (
	"fmt"

	"github.com/mlange-42/arche/ecs"
)

// Fold is the system that begins a tick. It reads what the game spawned, edited and
// removed, folds each part into its nearest ancestor body, and clears the forces of
// the tick before.
type Fold struct{ engine *Engine }

// NewFold returns the fold system of an engine.
func NewFold(engine *Engine) *Fold { return &Fold{engine} }

// Initialize reports a world that is not the engine's.
func (f *Fold) Initialize(world *ecs.World) { f.engine.usable(world, "Fold") }

// Update runs the system.
func (f *Fold) Update(world *ecs.World) {
	if f.engine.usable(world, "Fold") {
		f.engine.ticker.fold()
	}
}

// Finalize does nothing.
func (*Fold) Finalize(*ecs.World) {}

// Ready is how a force system begins its Update. It reports whether the system may
// run, and if not, reports why under the given name.
func (e *Engine) Ready(world *ecs.World, system string) bool {
	if !e.usable(world, system) {
		return false
	}
	if !e.ticker.folded {
		e.Report(ecs.Entity{}, system, fmt.Errorf("%w: it must run after Fold, and before Solve ends the tick", ErrOrder))
	}
	return e.ticker.folded
}

// ConstantForces is the force system that applies each ConstantForce component.
type ConstantForces struct{ engine *Engine }

// NewConstantForces returns the constant-force system of an engine.
func NewConstantForces(engine *Engine) *ConstantForces { return &ConstantForces{engine} }

// Initialize reports a world that is not the engine's.
func (c *ConstantForces) Initialize(world *ecs.World) { c.engine.usable(world, "ConstantForces") }

// Update runs the system.
func (c *ConstantForces) Update(world *ecs.World) {
	if c.engine.Ready(world, "ConstantForces") {
		c.engine.ticker.forcesApplied = true
		c.engine.parts.Forces.Apply()
	}
}

// Finalize does nothing.
func (*ConstantForces) Finalize(*ecs.World) {}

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
	if !e.ticker.folded {
		e.Report(ecs.Entity{}, "Solve", fmt.Errorf("%w: Fold must run before it in every tick", ErrOrder))
		return
	}
	if e.parts.Forces.Len() > 0 && !e.ticker.forcesApplied {
		e.Report(ecs.Entity{}, "Solve", fmt.Errorf("%w: there is a ConstantForce, but ConstantForces did not run before it", ErrOrder))
	}
	e.ticker.solve()
}

// Finalize stops the engine's own workers. They start again if there is another tick.
func (s *Solve) Finalize(*ecs.World) { s.engine.pool.stop() }
