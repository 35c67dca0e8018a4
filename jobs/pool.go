package jobs

import (
	"cmp"
	"math"
	"runtime"
	"sync/atomic"

	"golang.org/x/sync/errgroup"
)

// Priority says how urgent a job is.
type Priority uint8

// The priorities.
const (
	High Priority = iota // work that a tick waits for
	Low                  // background work, such as loading or path finding
)

// Config sets up a [Pool]. The zero value is the default.
type Config struct {
	// Workers counts the goroutines that run jobs at once, the waiting one included. Zero or less
	// means GOMAXPROCS. A pool of one still has a goroutine for work that nobody waits for.
	Workers int
	// LowShare is the most of the pool's goroutines, from 0 to 1, that low-priority jobs may hold.
	// It is never less than one of them. Zero is a half.
	LowShare float64
	// These are called on each of the pool's goroutines, numbered from 0, as it starts and ends.
	OnStart, OnExit func(worker int)
}

// Pool is a set of persistent workers. All its methods are safe for concurrent use.
type Pool struct {
	ready    [2]ring // by priority
	workers  int
	lowSlots atomic.Int32 // how many more workers may take a low-priority job
	running  errgroup.Group
	closed   atomic.Bool
	parking  parking
	jobs     freeList[job]
	loops    freeList[loop]
}

// NewPool starts a pool. Close it when it is no longer needed.
func NewPool(config Config) *Pool {
	p := &Pool{workers: config.Workers}
	if p.workers <= 0 {
		p.workers = runtime.GOMAXPROCS(0)
	}
	p.ready[High].init()
	p.ready[Low].init()
	p.parking.wake.L = &p.parking.lock
	goroutines := max(1, p.workers-1)
	lowShare := min(1, cmp.Or(config.LowShare, 0.5))
	p.lowSlots.Store(max(1, int32(math.Floor(lowShare*float64(goroutines)))))
	for worker := range goroutines {
		p.running.Go(func() error {
			if config.OnStart != nil {
				config.OnStart(worker)
			}
			p.work()
			if config.OnExit != nil {
				config.OnExit(worker)
			}
			return nil
		})
	}
	return p
}

// Workers returns how many goroutines run jobs at once, the waiting one included.
func (p *Pool) Workers() int { return p.workers }

// Go runs fn on the pool with nobody waiting for it, so a panic in it ends the program as it would in
// a goroutine.
func (p *Pool) Go(fn func()) {
	j := p.newJob(fn, nil, nil)
	if p.workers == 1 {
		j.priority = Low // Only such jobs run without a waiter there.
	}
	p.enqueue(j)
}

// Close runs every job that is ready and then stops the workers. Work given to a closed pool runs on
// the caller. A job must not close its own pool.
func (p *Pool) Close() {
	p.closed.Store(true)
	p.parking.wakeAll()
	_ = p.running.Wait() // Workers return no error.
	p.drain()
}

func (p *Pool) drain() {
	for p.runOne(High) || p.runOne(Low) {
	}
}

// work is the life of a worker. Every so often it looks at low priority first, which is thus never starved.
func (p *Pool) work() {
	const lowFirstEvery = 16
	takesHigh := p.workers > 1 // In a pool of one, the waiter runs those.
	turn := 0
	runOne := func() bool {
		turn++
		if turn%lowFirstEvery == 0 && p.runInSlot() {
			return true
		}
		return takesHigh && p.runOne(High) || p.runInSlot()
	}
	available := func() bool {
		return takesHigh && !p.ready[High].empty() || !p.ready[Low].empty() && p.lowSlots.Load() > 0
	}
	p.runUntil(p.closed.Load, runOne, available)
}

func (p *Pool) runInSlot() bool {
	slots := p.lowSlots.Load()
	if p.ready[Low].empty() || slots == 0 || !p.lowSlots.CompareAndSwap(slots, slots-1) {
		return false
	}
	defer p.lowSlots.Add(1)
	return p.runOne(Low)
}

// runUntil runs jobs until done, and parks while none is available.
func (p *Pool) runUntil(done, runOne, available func() bool) {
	var spin spinner
	for !done() {
		if runOne() {
			spin.reset()
		} else if !spin.pause() {
			p.parking.parkUnless(func() bool { return done() || available() })
			spin.reset()
		}
	}
}

func (p *Pool) runOne(priority Priority) bool {
	j := p.ready[priority].pop()
	if j != nil {
		p.run(j)
	}
	return j != nil
}

// enqueue makes a producer that finds the ring full do some of the work itself. It wakes all who are
// parked, since not every one of them may take every job.
func (p *Pool) enqueue(j *job) {
	priority := j.priority
	for !p.ready[priority].push(j) {
		if !p.runOne(priority) {
			runtime.Gosched()
		}
	}
	p.parking.wakeAll()
	if p.closed.Load() {
		p.drain()
	}
}
