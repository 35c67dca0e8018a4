// Package lockstep runs a long series of short parallel loops on a team.
//
// When a team's leader hands out a loop and gathers it in, about a dozen cache lines pass between the
// cores, one after another. That takes longer than most of the solver's loops. Here every member runs the
// whole series itself, and so knows its share of each loop unasked. It writes only to its own lines, and
// to learn that a loop has ended it reads one of each other member's.
package lockstep

import (
	"math"
	"runtime"
	"sync/atomic"

	"github.com/clinker-physics/clinker/internal/steal"
	"github.com/clinker-physics/clinker/jobs"
	"golang.org/x/sys/cpu"
)

// Series is a function that calls [Member.For] again and again. It must make the same calls on every member,
// so between them it may read what an earlier loop left for good, and write nothing.
type Series struct {
	members []Member
	shares  steal.Shares
	join    func(worker, _, _ int)
}

// Member is one goroutine's way through a series.
type Member struct {
	Worker int

	series *Series
	loop   steal.Loop // the last that it has begun
	total  int64      // the blocks of all those
	eager  bool       // Someone did not turn up for the last one.

	_    cpu.CacheLinePad
	done atomic.Int64 // the blocks that it has run, in all loops
	_    cpu.CacheLinePad
}

// New returns a series for a team of the given size. It may have up to 65,535 loops.
func New(workers int, run func(*Member)) *Series {
	s := &Series{members: make([]Member, workers), shares: make(steal.Shares, workers)}
	s.join = func(worker, _, _ int) {
		m, finished := &s.members[worker], false
		defer func() {
			if !finished { // It has panicked. Nobody must wait for it, and the team will pass the panic on.
				m.done.Store(math.MaxInt32)
			}
		}()
		if m.loop.Round == 0 {
			run(m)
		}
		finished = true
	}
	return s
}

// Run returns when the series has ended. Any one member can finish it alone.
func (s *Series) Run(team *jobs.Team) {
	for i := range s.members {
		s.members[i] = Member{Worker: i, series: s}
	}
	s.shares.Deal(0)
	team.For(len(s.members), 1, s.join)
}

// For calls fn on ranges that together cover 0 to count, and returns when all members' calls have.
func (m *Member) For(count, grain int, fn func(start, end int)) {
	const (
		patience      = 1500 // polls before it takes from another's share: about as long as a block runs
		pollsPerYield = 4096
	)
	grain = max(grain, count/steal.MaxBlocks+1)
	m.loop.Round++
	m.loop.Blocks = (count + grain - 1) / grain
	m.total += int64(m.loop.Blocks)
	run := func(block int) { fn(block*grain, min((block+1)*grain, count)) }

	m.work(m.Worker, run)
	for polls := 0; !m.ended(); polls++ {
		if polls%pollsPerYield == pollsPerYield-1 {
			runtime.Gosched()
		}
		if polls == patience || polls == 0 && m.eager && m.loop.Blocks > 1 {
			m.eager = false
			members := len(m.series.members)
			for i := 1; i < members; i++ {
				m.work((m.Worker+i)%members, run)
			}
		}
	}
}

func (m *Member) ended() bool {
	var done int64
	for i := range m.series.members {
		done += m.series.members[i].done.Load()
	}
	return done >= m.total
}

// work runs what is left of a member's share.
func (m *Member) work(owner int, run func(block int)) {
	shares := m.series.shares
	first, end := shares.Range(owner, m.loop.Blocks)
	if first == end {
		return
	}
	ran := shares.Work(m.loop, m.Worker, owner, run)
	if ran > 0 {
		m.done.Add(int64(ran))
	}
	if owner != m.Worker && ran == end-first {
		m.eager = true
	}
}
