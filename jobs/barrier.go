package jobs

import "sync/atomic"

// Barrier is a set of jobs that can be waited for. Jobs may add more jobs to it,
// and it can be used again after [Barrier.Wait].
type Barrier struct {
	pool    *Pool
	pending atomic.Int64
	failure failure
}

// NewBarrier returns an empty barrier whose jobs run on p.
func (p *Pool) NewBarrier() *Barrier { return &Barrier{pool: p} }

// Add runs fn once every job in after has finished. Those may belong to any barrier.
func (b *Barrier) Add(fn func(), after ...Job) Job {
	b.pending.Add(1)
	j := b.pool.newJob(fn, b)
	handle := Job{j, j.life}
	j.blocked.Store(1) // Held until every dependency is counted.
	for _, earlier := range after {
		j.dependOn(earlier)
	}
	b.pool.unblock(j)
	return handle
}

// AddBatch adds jobs that depend on nothing, more cheaply than one at a time.
func (b *Barrier) AddBatch(fns ...func()) {
	b.pending.Add(int64(len(fns)))
	for _, fn := range fns {
		b.pool.enqueue(b.pool.newJob(fn, b))
	}
}

// Wait runs jobs until all of the barrier's have finished. If any of them
// panicked, the rest still run, and Wait then panics with a [*Panic].
func (b *Barrier) Wait() {
	b.pool.workUntil(func() bool { return b.pending.Load() == 0 })
	b.failure.rethrow()
}

func (b *Barrier) call(fn func()) {
	defer b.failure.catch()
	fn()
}
