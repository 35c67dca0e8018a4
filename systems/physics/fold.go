package physics

import (
	"fmt"
	"time"

	"github.com/clinker-physics/clinker/internal/sim"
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
	e := f.engine
	if !e.usable(world, "Fold") {
		return
	}
	e.timing = timing{start: time.Now()}
	e.sim.Stats = sim.Stats{}
	e.problems.nextTick()

	e.sync()
	e.wakeRequested()
	e.listAwake()
	e.folded, e.standing.applied = true, false
	e.serveRequests()
	e.timing.fold = time.Since(e.timing.start)
}

// Finalize does nothing.
func (*Fold) Finalize(*ecs.World) {}

// listAwake fixes the bodies that force systems see in this tick.
func (e *Engine) listAwake() {
	awake := e.sim.ListAwake()
	if e.awake = e.awake[:0]; e.sim.Oversized(cap(e.awake)) {
		e.awake, e.events = nil, agenda{events: e.events}.clone().events
	}
	for _, b := range awake {
		e.awake = append(e.awake, Body{e, b})
	}
	e.team.For(len(awake), bodiesPerJob, e.tasks.unburden)
}

func (e *Engine) clearLoads(_, start, end int) {
	for _, b := range e.awake[start:end] {
		b.body.ClearLoads()
	}
}

// Ready is how a force system begins its Update. It reports whether the system may
// run, and if not, reports why under the given name.
func (e *Engine) Ready(world *ecs.World, system string) bool {
	if !e.usable(world, system) {
		return false
	}
	if !e.folded {
		e.Report(ecs.Entity{}, system, fmt.Errorf("%w: it must run after Fold, and before Solve ends the tick", ErrOrder))
	}
	return e.folded
}
