package jobs

import (
	"sync/atomic"

	"github.com/clinker-physics/clinker/internal/steal"
	"golang.org/x/sys/cpu"
)

// Executor is whatever can lend goroutines to a [Team]: a [Pool], or an adapter
// for a pool that a game already has.
type Executor interface {
	// Workers returns how many goroutines may work at once, the caller included.
	Workers() int
	// Go arranges for fn to be called once. It may call it late, or at once on
	// the calling goroutine.
	Go(fn func())
}

// Team runs stages: parallel loops that follow each other so closely that its
// helpers stay and spin between them. Each member starts on the same share of
// every stage, so its data stays in its cache, and then takes from the others.
//
// One goroutine at a time leads a team. The leader can finish any stage alone,
// so a busy executor slows a team but never blocks it.
type Team struct {
	executor Executor
	seats    []seat
	shares   steal.Shares

	// The current stage. A member reads these only after it has claimed a block,
	// and the stage cannot end until that block is done.
	fn           func(worker, start, end int)
	count, grain int

	_         cpu.CacheLinePad
	remaining atomic.Int64 // blocks not yet done
	_         cpu.CacheLinePad
	active    atomic.Bool
	failure   failure
}

type seat struct {
	taken atomic.Bool // a helper is here or on its way
	help  func()
	_     cpu.CacheLinePad
}

// NewTeam returns a team that borrows its helpers from executor.
func NewTeam(executor Executor) *Team {
	workers := max(1, executor.Workers())
	t := &Team{executor: executor, seats: make([]seat, workers), shares: make(steal.Shares, workers)}
	for i := range t.seats {
		t.seats[i].help = func() { t.help(i) }
	}
	return t
}

// Workers returns the number of members, the leader included.
func (t *Team) Workers() int { return len(t.seats) }

// For runs one stage: it calls fn on ranges that together cover 0 to count and
// returns when all have run. No range starts off a multiple of grain. No two
// calls overlap in time with the same worker, which is below [Team.Workers] and
// can index scratch space. A panic on a helper reaches the leader as a [*Panic].
func (t *Team) For(count, grain int, fn func(worker, start, end int)) {
	grain = max(grain, 1)
	if count <= grain || len(t.seats) == 1 {
		if count > 0 {
			fn(0, 0, count)
		}
		return
	}
	grain *= count/grain/steal.MaxBlocks + 1
	t.fn = fn
	t.count, t.grain = count, grain
	blocks := (count + grain - 1) / grain
	t.remaining.Store(int64(blocks))
	t.shares.Deal(blocks)
	t.recruit(min(blocks, len(t.seats)))

	t.work(0)
	for spin := (spinner{}); t.remaining.Load() > 0; {
		spin.pause()
	}
	t.fn = nil
	t.failure.rethrow()
}

// Rest returns the helpers to the executor at once, where they would otherwise
// wait a little for another stage. The next stage calls them back.
func (t *Team) Rest() {
	if t.active.Load() {
		t.active.Store(false)
	}
}

func (t *Team) recruit(members int) {
	if !t.active.Load() {
		t.active.Store(true)
	}
	for i := 1; i < members; i++ {
		if s := &t.seats[i]; !s.taken.Load() {
			s.taken.Store(true)
			t.executor.Go(s.help)
		}
	}
}

func (t *Team) help(worker int) {
	for spin := (spinner{}); t.active.Load() && spin.pause(); {
		if t.work(worker) {
			spin.reset()
		}
	}
	t.seats[worker].taken.Store(false)
}

// work runs blocks until none is left to claim, and reports whether it ran any.
func (t *Team) work(worker int) bool {
	done := 0
	for i := range t.seats {
		owner := (worker + i) % len(t.seats)
		done += t.shares.Work(worker, owner, func(block int) { t.run(worker, block) })
	}
	if done > 0 {
		t.remaining.Add(-int64(done))
	}
	return done > 0
}

func (t *Team) run(worker, block int) {
	defer t.failure.catch()
	start := block * t.grain
	t.fn(worker, start, min(start+t.grain, t.count))
}
