// Package lockstep takes the regions of one job through a long series of short steps, each on its own worker.
//
// When a team's leader hands out a loop and gathers it in, about a dozen cache lines pass between the cores, one
// after another. That takes longer than most of the solver's loops. Here every member runs the whole series itself,
// and keeps to its own region, whose data then stays in its cache. In each step it does the region's border first and
// says so at once. The news travels while it does the interior, so that the others seldom wait for it.
package lockstep

import (
	"runtime"
	"sync/atomic"

	"github.com/clinker-physics/clinker/jobs"
	"golang.org/x/sys/cpu"
)

// Series is a function that calls [Member.Step] again and again. It must make the same calls on every member, and
// between them touch nothing that a step changes.
type Series struct {
	regions []region
	members []Member // by region
	failed  atomic.Bool
	join    func(worker, start, end int)
}

// region counts steps. The last is on a line of its own, since all the others poll it.
type region struct {
	claimed, finished atomic.Int32
	_                 cpu.CacheLinePad
	bordered          atomic.Int32
	attended          atomic.Bool // Its own member did the last step.
	_                 cpu.CacheLinePad
}

// Member is one goroutine's way through a series.
type Member struct {
	Worker int

	series *Series
	region int
	step   int32 // the last that it has begun
	_      cpu.CacheLinePad
}

// Part is one of the two parts of a region's step.
type Part bool

// A border may touch what other regions' borders do in other steps. An interior touches only what is the region's own.
const (
	Border   Part = true
	Interior Part = false
)

// New returns a series for a team of the given size.
func New(workers int, run func(*Member)) *Series {
	s := &Series{members: make([]Member, workers), regions: make([]region, workers)}
	s.join = func(worker, start, end int) {
		finished := false
		defer func() {
			if !finished { // It has panicked. Nobody must wait for it, and the team will pass the panic on.
				s.failed.Store(true)
			}
		}()
		for region := start; region < min(end, len(s.regions)); region++ {
			s.members[region] = Member{Worker: worker, series: s, region: region}
			run(&s.members[region])
		}
		finished = true
	}
	return s
}

// Run returns when the series has ended for some regions, no more than the workers. Any one member can finish it alone.
func (s *Series) Run(team *jobs.Team, regions int) {
	s.regions = s.regions[:regions]
	clear(s.regions)
	s.failed.Store(false)
	team.For(len(s.members), 1, s.join) // With a block for each, a worker gets the same region every time.
}

// Step has fn called with the border and then the interior of each region. It returns once all borders are done, and
// the interior of the member's own.
func (m *Member) Step(fn func(region int, part Part)) {
	const (
		patience      = 300     // polls before it does the step of a region whose member has not come
		longPatience  = 1 << 14 // or has just stalled
		pollsPerYield = 4096
	)
	m.step++
	regions := m.series.regions
	for polls := 0; regions[m.region].finished.Load() < m.step && !m.series.failed.Load(); polls++ {
		m.try(m.region, fn)
		if polls%pollsPerYield == pollsPerYield-1 {
			runtime.Gosched()
		}
	}
	for i := range regions {
		r := &regions[i]
		for polls := 0; r.bordered.Load() < m.step && !m.series.failed.Load(); polls++ {
			if polls >= longPatience || !r.attended.Load() && (m.step > 1 || polls >= patience) {
				m.try(i, fn)
			}
			if polls%pollsPerYield == pollsPerYield-1 {
				runtime.Gosched()
			}
		}
	}
}

// try does a region's step, if it has finished the last and nobody else has begun this one.
func (m *Member) try(region int, fn func(region int, part Part)) {
	r := &m.series.regions[region]
	if r.finished.Load() != m.step-1 || !r.claimed.CompareAndSwap(m.step-1, m.step) {
		return
	}
	if own := region == m.region; own != r.attended.Load() {
		r.attended.Store(own)
	}
	fn(region, Border)
	r.bordered.Store(m.step)
	fn(region, Interior)
	r.finished.Store(m.step)
}

// Join waits for every interior of the last step too.
func (m *Member) Join() {
	for i := range m.series.regions {
		for r := &m.series.regions[i]; r.finished.Load() < m.step && !m.series.failed.Load(); {
			runtime.Gosched()
		}
	}
}
