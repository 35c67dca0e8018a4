package jobs

import (
	"context"
	"runtime/pprof"
	"runtime/trace"
	"sync/atomic"
)

// Options are shared by the jobs of a [Barrier] or a [Graph]. The zero value is the default.
type Options struct {
	Priority Priority
	// Name is the jobs' "job" label in a CPU profile, and their region in an execution trace.
	Name string
	// Once Context is done, jobs that have not started are skipped. nil is never.
	Context context.Context
}

// Barrier is a set of jobs that can be waited for. Jobs may add more jobs to it, and it can be used
// again after [Barrier.Wait].
type Barrier struct {
	pool     *Pool
	options  Options
	label    *label
	pending  atomic.Int64
	skipped  atomic.Bool
	needsLow atomic.Bool // It needs a low-priority job, so its waiter runs those too.
	failure  failure
}

// label is a name in the form in which the runtime takes it.
type label struct {
	name           string
	during, around context.Context
}

func newLabel(ctx context.Context, name string) *label {
	if name == "" {
		return nil
	}
	if ctx == nil {
		ctx = context.Background()
	}
	return &label{name: name, during: pprof.WithLabels(ctx, pprof.Labels("job", name)), around: ctx}
}

// NewBarrier returns an empty barrier whose jobs run on p.
func (p *Pool) NewBarrier(options Options) *Barrier {
	options.Priority = min(options.Priority, Low)
	return &Barrier{pool: p, options: options, label: newLabel(options.Context, options.Name)}
}

// Add runs fn once every job in after has finished. Those may belong to any barrier.
func (b *Barrier) Add(fn func(), after ...Job) Job { return b.add(fn, b.label, after) }

func (b *Barrier) add(fn func(), name *label, after []Job) Job {
	b.pending.Add(1)
	j := b.pool.newJob(fn, b, name)
	handle := Job{record: j, generation: j.generation}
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
		b.pool.enqueue(b.pool.newJob(fn, b, b.label))
	}
}

// AddGroup adds a [Pool.For] as one job, at the barrier's priority. Cancelling skips the ranges that
// have not started.
func (b *Barrier) AddGroup(count, grain int, fn func(start, end int), after ...Job) Job {
	return b.Add(func() {
		if b.pool.loop(b.options, b.label, count, grain, fn) != nil {
			b.skipped.Store(true)
		}
	}, after...)
}

// Wait runs jobs until all of the barrier's have finished. It returns the context's error if any was
// skipped. If any panicked, the rest still run, and Wait then panics with a [*Panic].
//
// A job may wait for jobs that it has added itself, to any depth. It must not wait for jobs that others
// added and that wait in turn, because one of those may lie beneath it on the same stack.
func (b *Barrier) Wait() error {
	p := b.pool
	low := func() bool { return b.options.Priority == Low || b.needsLow.Load() }
	p.runUntil(
		func() bool { return b.pending.Load() == 0 },
		func() bool { return p.runOne(High) || low() && p.runOne(Low) },
		func() bool { return !p.ready[High].empty() || low() && !p.ready[Low].empty() },
	)
	b.needsLow.Store(false)
	skipped := b.skipped.Swap(false)
	b.failure.rethrow()
	if skipped {
		return b.options.Context.Err()
	}
	return nil
}

func (b *Barrier) cancelled() bool {
	if b.options.Context == nil || b.options.Context.Err() == nil {
		return false
	}
	b.skipped.Store(true)
	return true
}

func (b *Barrier) call(fn func(), name *label) {
	if b.cancelled() {
		return
	}
	defer b.failure.catch()
	if name != nil {
		pprof.SetGoroutineLabels(name.during)
		defer pprof.SetGoroutineLabels(name.around)
		defer trace.StartRegion(name.during, name.name).End()
	}
	fn()
}
