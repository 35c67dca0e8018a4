package physics

import (
	"errors"
	"fmt"
	"runtime"
	"sync"

	clinker "github.com/clinker-physics/clinker/ecs"
	"github.com/clinker-physics/clinker/internal/body"
	"github.com/clinker-physics/clinker/internal/check"
	"github.com/clinker-physics/clinker/internal/geom"
	"github.com/clinker-physics/clinker/internal/sim"
	"github.com/clinker-physics/clinker/jobs"
	"github.com/clinker-physics/clinker/systems/physics/internal/watch"
	"github.com/go-gl/mathgl/mgl64"
	"github.com/mlange-42/arche/ecs"
)

// Engine is the simulation of one world.
type Engine struct {
	world     *ecs.World
	config    Config
	settings  sim.Settings
	ids       componentIDs
	resource  ecs.ResID
	assets    *Assets
	filter    func(a, b *body.Part) bool
	watcher   *watch.Watcher
	pool      *ownPool
	team      *jobs.Team
	closed    bool
	tasks     tasks
	workers   []worker
	reporting sync.Mutex // held by a worker that reports a problem

	batch   rayBatch
	keepers []keeper // by name

	session
}

// session is all that World.Reset discards.
type session struct {
	sim      *sim.Sim
	ticks    uint64
	folded   bool // Fold has run and Solve has not.
	scanned  bool // The whole world has been read once.
	thorough bool // The comparison of awake bodies covers all their components.
	awake    []Body
	problems problems
	timing   timing
	events   Events
	hierarchy
	ledger ledger
	requests
	standing standingForces
}

// New returns an engine for a world, which may already hold entities. A world has at
// most one engine.
func New(world *ecs.World, config Config) (*Engine, error) {
	settings, err := config.settings()
	switch {
	case err != nil:
		return nil, err
	case world == nil:
		return nil, errors.New("physics: the world is nil")
	case world.IsLocked():
		return nil, fmt.Errorf("physics: %w", ErrLocked)
	case world.Resources().Has(ecs.ResourceID[Assets](world)):
		return nil, errors.New("physics: the world already has an engine; close that one first")
	}
	e := &Engine{world: world, config: config, settings: settings, resource: ecs.ResourceID[Assets](world), assets: newAssets()}
	e.pool = &ownPool{workers: config.Workers}
	executor := config.Executor
	if executor == nil {
		executor = e.pool
	}
	runtime.AddCleanup(e, (*ownPool).stop, e.pool) // arche-model's Reset skips Finalize.
	e.team = jobs.NewTeam(executor)
	e.workers = make([]worker, e.team.Workers())
	e.watcher = watch.New(world, e.ids.register(world), e.team.Workers())
	e.tasks = e.bindTasks()
	e.attach()
	return e, nil
}

// attach starts afresh if the world is new to the engine or has been reset. World.Reset
// tells nobody, but it drops the resources.
func (e *Engine) attach() {
	resources := e.world.Resources()
	if resources.Has(e.resource) || e.closed {
		return
	}
	resources.Add(e.resource, e.assets)
	e.watcher.Forget()
	e.session = session{
		sim:       sim.New(e.settings, geom.V(e.config.Gravity.Or(standardGravity)), e.team),
		hierarchy: hierarchy{keys: map[uint64]ecs.Entity{}, jointsAt: map[ecs.Entity][]ecs.Entity{}},
		problems:  newProblems(e.config.OnProblem),
		ledger:    ledger{era: eras.Add(1)},
	}
	for _, k := range e.keepers {
		k.restore(nil)
	}
	e.sim.SetFilter(e.filter)
}

// Close stops the engine's own workers and lets go of the world. The components stay as they are.
func (e *Engine) Close() {
	if e.closed {
		return
	}
	e.attach()
	e.closed = true
	e.team.Rest()
	e.pool.stop()
	e.watcher.Close()
	e.world.Resources().Remove(e.resource)
}

func (e *Engine) misuse(world *ecs.World) error {
	switch e.attach(); {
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
func (e *Engine) TimeStep() float64 { return e.settings.Tick }

// Ticks returns how many ticks have been solved.
func (e *Engine) Ticks() uint64 { return e.ticks }

// Time returns the simulated time in seconds.
func (e *Engine) Time() float64 { return float64(float64(e.ticks) * e.settings.Tick) }

// Gravity returns the acceleration of free fall in m/s².
func (e *Engine) Gravity() mgl64.Vec3 { return e.sim.Gravity().Array() }

// SetGravity changes gravity, and wakes every body that feels it.
func (e *Engine) SetGravity(gravity mgl64.Vec3) {
	var fault check.First
	if e.attach(); fault.Vector("SetGravity", geom.V(gravity), maxAcceleration, " m/s²") != e.sim.Gravity() && fault.Err == nil {
		e.sim.SetGravity(geom.V(gravity))
	}
	e.reportFault(ecs.Entity{}, &fault)
}

// reportFault reports whether there was none.
func (e *Engine) reportFault(entity ecs.Entity, fault *check.First) bool {
	if fault.Err != nil {
		e.Report(entity, fault.Field, fault.Err)
	}
	return fault.Err == nil
}

// SetPairFilter sets a function that decides whether two parts may collide or sense each other,
// once their layers allow it; nil removes it. It is called on the ticking goroutine, in a fixed
// order, when the parts come into reach, and its answer stands until they part or [Engine.Refilter].
func (e *Engine) SetPairFilter(filter func(a, b Part) bool) {
	if e.filter = nil; filter != nil {
		e.filter = func(a, b *body.Part) bool { return filter(Part{e, a}, Part{e, b}) }
	}
	e.sim.SetFilter(e.filter)
}

// Refilter has the pair filter asked again about all that is in reach of a body.
func (e *Engine) Refilter(entity ecs.Entity) {
	if b := e.bodyOf(entity); b != nil {
		e.sim.Refilter(b)
	}
}

// Hash digests the pose, velocity and sleep of every body. Two runs that have had the
// same inputs have the same hash, whatever their workers and machines.
func (e *Engine) Hash() uint64 { return e.sim.Hash() }

// Team returns the workers that share a tick, for a force system's own loops.
func (e *Engine) Team() *jobs.Team { return e.team }
