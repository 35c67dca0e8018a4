package jobs

import "sync/atomic"

// For calls fn on ranges that together cover 0 to count, and returns when all
// have run. Each range has grain indices, except perhaps the last; a grain of
// zero or less picks one that suits the pool. A panic reaches the caller as a
// [*Panic].
func (p *Pool) For(count, grain int, fn func(start, end int)) {
	_ = p.loop(Options{}, nil, count, grain, fn) // With no context there is no error.
}

func (p *Pool) loop(options Options, name *label, count, grain int, fn func(start, end int)) error {
	if grain <= 0 {
		grain = max(1, count/(4*p.workers))
	}
	l := p.loops.get()
	if l.share == nil {
		l.share = l.run
		l.barrier.pool = p
	}
	l.fn = fn
	l.count = int64(count)
	l.grain = int64(grain)
	l.barrier.options = options
	l.barrier.label = name
	l.next.Store(0)
	defer func() {
		l.fn = nil
		p.loops.put(l)
	}()

	ranges := (count + grain - 1) / grain
	helpers := min(p.workers, ranges) - 1 // The caller takes a share too.
	for range helpers {
		l.barrier.Add(l.share)
	}
	l.barrier.call(l.share, name)
	return l.barrier.Wait()
}

// loop is one call of For.
type loop struct {
	fn           func(start, end int)
	count, grain int64
	next         atomic.Int64
	share        func() // run, bound once so that For does not allocate
	barrier      Barrier
}

func (l *loop) run() {
	for {
		start := l.next.Add(l.grain) - l.grain
		if start >= l.count || l.barrier.cancelled() {
			return
		}
		l.fn(int(start), int(min(start+l.grain, l.count)))
	}
}
