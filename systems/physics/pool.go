package physics

import (
	"runtime"
	"sync/atomic"

	"github.com/clinker-physics/clinker/jobs"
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
