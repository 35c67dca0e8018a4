package physics

import (
	"errors"
	"fmt"
	"runtime"

	"github.com/go-gl/mathgl/mgl64"
	"github.com/mlange-42/arche/ecs"

	clinker "github.com/clinker-physics/clinker/ecs"
	"github.com/clinker-physics/clinker/internal/body"
	"github.com/clinker-physics/clinker/internal/check"
	"github.com/clinker-physics/clinker/internal/contact"
	"github.com/clinker-physics/clinker/internal/geom"
	"github.com/clinker-physics/clinker/jobs"
	"github.com/clinker-physics/clinker/systems/internal/core"
	"github.com/clinker-physics/clinker/systems/internal/store"
)

// Engine is the simulation of one world.
type Engine struct {
	access
	world    *ecs.World
	parts    core.Parts
	assets   Assets
	resource ecs.ResID // of the assets
	pool     *ownPool
	filter   func(a, b *body.Part) bool
	hook     func(*contact.Verdict)
	closed   bool

	ticker  *ticker
	queries *queries
}

type access = core.Access

// New returns an engine for a world, which may already hold entities. A world has at
// most one engine.
func New(world *ecs.World, config Config) (*Engine, error) {
	checked, err := config.check()
	switch {
	case err != nil:
		return nil, err
	case world == nil:
		return nil, errors.New("physics: the world is nil")
	case world.IsLocked():
		return nil, fmt.Errorf("physics: %w", ErrLocked)
	case hasEngine(world):
		return nil, errors.New("physics: the world already has an engine; close that one first")
	}
	e := &Engine{world: world, resource: ecs.ResourceID[Assets](world), pool: &ownPool{workers: config.Workers}}
	runtime.AddCleanup(e, (*ownPool).stop, e.pool) // arche-model's Reset skips Finalize.
	executor := config.Executor
	if executor == nil {
		executor = e.pool
	}
	team := jobs.NewTeam(executor)
	e.parts = core.Parts{Config: checked, Team: team, Store: store.New(world, team.Workers()), Assets: &e.assets.table}
	e.parts.WasReset = e.wasReset
	e.parts.SyncAround = e.syncAround
	e.assets.engine = e
	e.access = core.Grant(&e.parts)
	e.queries = newQueries(e)
	e.attach()
	return e, nil
}

func hasEngine(world *ecs.World) bool {
	held, _ := world.Resources().Get(ecs.ResourceID[Assets](world)).(*Assets)
	return held != nil && held.engine != nil && !held.engine.closed
}

// wasReset goes by the resource, since World.Reset tells nobody but drops that.
func (e *Engine) wasReset() bool {
	return e.world.Resources().Get(e.resource) != &e.assets && !e.closed
}

// attach starts afresh if the world is new to the engine or has been reset, and returns the parts.
func (e *Engine) attach() *core.Parts {
	if e.wasReset() {
		e.start()
	}
	return &e.parts
}

func (e *Engine) start() {
	resources := e.world.Resources()
	other, _ := resources.Get(e.resource).(*Assets)
	if resources.Has(e.resource) {
		resources.Remove(e.resource)
	}
	resources.Add(e.resource, &e.assets)
	e.parts.Start()
	if other != nil && other.engine == nil { // The game put it there for arche-serde to load into.
		e.assets.table.Restore(other.table.Save())
	}
	e.ticker = newTicker(e)
	e.parts.Keepers.Reset()
	e.parts.Sim.SetFilter(e.filter)
	e.parts.Sim.Contacts.Hook = e.hook
}

// Close stops the engine's own workers and lets go of the world. The components stay as they are, and so
// does the [Assets] resource until the world has another engine, so the world can still be saved.
func (e *Engine) Close() {
	if e.closed {
		return
	}
	e.attach()
	e.closed = true
	e.parts.Team.Rest()
	e.pool.stop()
	e.parts.Store.Close()

}

// misuse returns why the engine cannot work on a world now, or nil.
func (e *Engine) misuse(world *ecs.World) error {
	e.attach()
	switch {
	case e.closed:
		return ErrClosed
	case world != e.world:
		return ErrWrongWorld
	case world.IsLocked():
		return ErrLocked
	}
	return nil
}

// usable reports misuse on behalf of the named call.
func (e *Engine) usable(world *ecs.World, call string) bool {
	err := e.misuse(world)
	if err != nil {
		e.Report(ecs.Entity{}, call, err)
	}
	return err == nil
}

// World returns the world that the engine was made for.
func (e *Engine) World() *ecs.World { return e.world }

// Schedule returns a new schedule of the engine's three systems, with the given force
// systems after [ConstantForces]. Its Update is one tick.
func (e *Engine) Schedule(forces ...clinker.System) *clinker.Schedule {
	s := new(clinker.Schedule)
	s.Add(clinker.Fold, NewFold(e))
	s.Add(clinker.Forces, NewConstantForces(e))
	s.Add(clinker.Forces, forces...)
	s.Add(clinker.Solve, NewSolve(e))
	return s
}

// TimeStep returns the length of a tick in seconds.
func (e *Engine) TimeStep() float64 { return e.parts.Sim.Tick }

// Ticks returns how many ticks have been solved.
func (e *Engine) Ticks() uint64 {
	e.attach()
	return e.ticker.ticks
}

// Time returns the simulated time in seconds.
func (e *Engine) Time() float64 { return float64(float64(e.Ticks()) * e.TimeStep()) }

// Gravity returns the acceleration of free fall in m/s².
func (e *Engine) Gravity() mgl64.Vec3 { return e.attach().Sim.Gravity().Array() }

// SetGravity changes gravity, and wakes every body that feels it.
func (e *Engine) SetGravity(gravity mgl64.Vec3) {
	e.attach()
	var fault check.First
	fault.Vector("SetGravity", geom.V(gravity), body.MaxAcceleration, " m/s²")
	if e.parts.Problems.Sound(ecs.Entity{}, &fault) {
		e.parts.Sim.SetGravity(geom.V(gravity))
	}
}

// SetPairFilter sets a function that decides whether two parts may collide or sense each other,
// once their layers allow it; nil removes it. It is called on the ticking goroutine, in a fixed
// order, when the parts come into reach, and its answer stands until they part or [Engine.Refilter].
func (e *Engine) SetPairFilter(filter func(a, b Part) bool) {
	e.filter = nil
	if filter != nil {
		e.filter = func(a, b *body.Part) bool { return filter(Part{e, a}, Part{e, b}) }
	}
	e.parts.Sim.SetFilter(e.filter)
}

// Refilter has the pair filter asked again about all that is in reach of a body.
func (e *Engine) Refilter(entity ecs.Entity) {
	if b := e.attach().Folder.BodyOf(entity); b != nil {
		e.parts.Sim.Refilter(b)
	}
}

// Hash digests the pose, velocity and sleep of every body. Two runs that have had the
// same inputs have the same hash, whatever their workers and machines.
func (e *Engine) Hash() uint64 { return e.attach().Sim.Hash() }

// Team returns the workers that share a tick, for a force system's own loops.
func (e *Engine) Team() *jobs.Team { return e.parts.Team }
