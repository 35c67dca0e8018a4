package physics

import (
	"runtime"
	"sync/atomic"

	"github.com/clinker-physics/clinker/internal/body"
	"github.com/clinker-physics/clinker/jobs"
	"github.com/mlange-42/arche/ecs"
)

// ownPool is the executor of an engine that was given none. It starts its goroutines
// when they are first wanted, so a small world has none.
type ownPool struct {
	workers int
	pool    atomic.Pointer[jobs.Pool]
}

func (p *ownPool) Workers() int {
	if p.workers == 0 {
		p.workers = runtime.GOMAXPROCS(0)
	}
	return p.workers
}

func (p *ownPool) Go(fn func()) {
	if p.pool.Load() == nil {
		p.pool.Store(jobs.NewPool(jobs.Config{Workers: p.Workers()}))
	}
	p.pool.Load().Go(fn)
}

func (p *ownPool) stop() {
	if pool := p.pool.Swap(nil); pool != nil {
		pool.Close()
	}
}

// tasks are the engine's methods that it hands to others, bound once so that a tick
// does not allocate.
type tasks struct {
	touch                                     func(ecs.Entity)
	committed                                 func(*body.Body)
	compareAwake, publish, unburden, castRays func(worker, start, end int)
}

func (e *Engine) bindTasks() tasks {
	return tasks{touch: e.touch, committed: e.committed, compareAwake: e.compareAwake, publish: e.publishAwake, unburden: e.clearLoads, castRays: e.castRays}
}

// worker holds what one goroutine found.
type worker struct {
	edited []ecs.Entity
	_      [64]byte
}

// bodiesPerJob is the fewest bodies worth sharing in a loop that does little to each.
const bodiesPerJob = 256
