package jobs

import (
	"runtime"
	"sync"
	"sync/atomic"

	"golang.org/x/sync/errgroup"
)

// Config sets up a [Pool]. The zero value is the default.
type Config struct {
	// Workers counts the goroutines that run jobs at once, the waiting one
	// included. Zero or less means GOMAXPROCS.
	Workers int
}

// Pool is a set of persistent workers. All its methods are safe for concurrent use.
type Pool struct {
	ready   ring
	workers int
	running errgroup.Group
	closed  atomic.Bool
	parking parking
	jobs    freeList[job]
	loops   freeList[loop]
}

// NewPool starts a pool. Close it when it is no longer needed.
func NewPool(config Config) *Pool {
	p := &Pool{workers: config.Workers}
	if p.workers <= 0 {
		p.workers = runtime.GOMAXPROCS(0)
	}
	p.ready.init()
	p.parking.wake.L = &p.parking.lock
	for range p.workers - 1 {
		p.running.Go(p.work)
	}
	return p
}

// Workers returns how many goroutines run jobs at once, the waiting one included.
func (p *Pool) Workers() int { return p.workers }

// Go runs fn on the pool with nobody waiting for it, so a panic in it ends the
// program as it would in a goroutine.
func (p *Pool) Go(fn func()) { p.enqueue(p.newJob(fn, nil)) }

// Close runs every job that is ready and then stops the workers. Work given to
// a closed pool runs on the caller. A job must not close its own pool.
func (p *Pool) Close() {
	p.closed.Store(true)
	p.parking.wakeAll()
	_ = p.running.Wait() // Workers return no error.
	for p.runOne() {
	}
}

func (p *Pool) work() error {
	p.workUntil(func() bool { return p.closed.Load() && p.ready.empty() })
	return nil
}

// workUntil runs jobs until done, and parks while there are none.
func (p *Pool) workUntil(done func() bool) {
	var spin spinner
	for !done() {
		if p.runOne() {
			spin.reset()
		} else if !spin.pause() {
			p.parking.parkUnless(func() bool { return done() || !p.ready.empty() })
			spin.reset()
		}
	}
	if !p.ready.empty() {
		p.parking.wakeOne() // The call that woke this goroutine may have been meant for a job.
	}
}

func (p *Pool) runOne() bool {
	j := p.ready.pop()
	if j != nil {
		p.run(j)
	}
	return j != nil
}

// enqueue makes a producer that finds the ring full do some of the work itself.
func (p *Pool) enqueue(j *job) {
	for !p.ready.push(j) {
		if !p.runOne() {
			runtime.Gosched()
		}
	}
	p.parking.wakeOne()
	for p.closed.Load() && p.runOne() {
	}
}

// parking is where goroutines with nothing to do sleep. The count keeps the lock
// off the path of a busy pool.
type parking struct {
	parked atomic.Int32
	lock   sync.Mutex
	wake   sync.Cond
}

func (p *parking) parkUnless(busy func() bool) {
	p.lock.Lock()
	p.parked.Add(1)
	if !busy() {
		p.wake.Wait()
	}
	p.parked.Add(-1)
	p.lock.Unlock()
}

func (p *parking) wakeOne() {
	if p.parked.Load() > 0 {
		p.lock.Lock()
		p.wake.Signal()
		p.lock.Unlock()
	}
}

func (p *parking) wakeAll() {
	if p.parked.Load() > 0 {
		p.lock.Lock()
		p.wake.Broadcast()
		p.lock.Unlock()
	}
}

// freeList recycles records. Unlike a sync.Pool it keeps them through a
// garbage collection, so a steady load never allocates.
type freeList[T any] struct {
	lock  sync.Mutex
	spare []*T
}

func (f *freeList[T]) get() *T {
	f.lock.Lock()
	defer f.lock.Unlock()
	n := len(f.spare)
	if n == 0 {
		return new(T)
	}
	record := f.spare[n-1]
	f.spare = f.spare[:n-1]
	return record
}

func (f *freeList[T]) put(records ...*T) {
	f.lock.Lock()
	f.spare = append(f.spare, records...)
	f.lock.Unlock()
}
