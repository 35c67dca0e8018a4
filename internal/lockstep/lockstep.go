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

	"github.com/clinker-physics/clinker/jobs"
	"golang.org/x/sys/cpu"
)

// Series is a function that calls [Member.For] again and again. It must make the same calls on every member,
// so between them it may read what an earlier loop left for good, and write nothing.
type Series struct {
	members []Member
	join    func(worker, _, _ int)
}

// Member is one goroutine's way through a series.
type Member struct {
	Worker int

	all   []Member
	loop  uint64 // how many it has begun
	total int64  // their blocks
	eager bool   // Someone did not turn up for the last one.

	_ cpu.CacheLinePad
	// claims is the loop, and the first and the end of the blocks of this member's share that are left,
	// in 16, 24 and 24 bits.
	claims atomic.Uint64
	_      cpu.CacheLinePad
	done   atomic.Int64 // the blocks that it has run, in all loops
	_      cpu.CacheLinePad
}

// New returns a series for a team of the given size. It may have up to 65,535 loops.
func New(workers int, run func(*Member)) *Series {
	s := &Series{members: make([]Member, workers)}
	s.join = func(worker, _, _ int) {
		m, finished := &s.members[worker], false
		defer func() {
			if !finished { // It has panicked. Nobody must wait for it, and the team will pass the panic on.
				m.done.Store(math.MaxInt32)
			}
		}()
		if m.loop == 0 {
			run(m)
		}
		finished = true
	}
	return s
}

// Run returns when the series has ended. Any one member can finish it alone.
func (s *Series) Run(team *jobs.Team) {
	for i := range s.members {
		s.members[i] = Member{Worker: i, all: s.members}
	}
	team.For(len(s.members), 1, s.join)
}

// For calls fn on ranges that together cover 0 to count, and returns when all members' calls have.
func (m *Member) For(count, grain int, fn func(start, end int)) {
	const (
		patience      = 1500 // polls before it takes from another's share: about as long as a block runs
		pollsPerYield = 4096
	)
	grain = max(grain, count>>23+1)
	blocks := (count + grain - 1) / grain
	m.loop, m.total = m.loop+1, m.total+int64(blocks)
	m.work(m, blocks, count, grain, fn)
	for polls := 0; !m.ended(); polls++ {
		if polls%pollsPerYield == pollsPerYield-1 {
			runtime.Gosched()
		}
		if polls == patience || polls == 0 && m.eager && blocks > 1 {
			m.eager = false
			for i := 1; i < len(m.all); i++ {
				m.work(&m.all[(m.Worker+i)%len(m.all)], blocks, count, grain, fn)
			}
		}
	}
}

func (m *Member) ended() bool {
	var done int64
	for i := range m.all {
		done += m.all[i].done.Load()
	}
	return done >= m.total
}

// work runs what is left of a share: its own from the front, and another's from the back.
func (m *Member) work(owner *Member, blocks, count, grain int, fn func(start, end int)) {
	const mask = 1<<24 - 1
	members, ran := len(m.all), int64(0)
	start, stop := uint64((blocks*owner.Worker+members-1)/members), uint64((blocks*(owner.Worker+1)+members-1)/members)
	for start < stop {
		claims := owner.claims.Load()
		first, end := claims>>24&mask, claims&mask
		if claims>>48 < m.loop {
			first, end = start, stop
		}
		if claims>>48 > m.loop || first == end {
			break
		}
		block := first
		if owner == m {
			first++
		} else {
			end--
			block = end
		}
		if owner.claims.CompareAndSwap(claims, m.loop<<48|first<<24|end) {
			fn(int(block)*grain, min(int(block+1)*grain, count))
			ran, m.eager = ran+1, m.eager || owner != m && block == start
		}
	}
	if ran > 0 {
		m.done.Add(ran)
	}
}
