package solver

import (
	"sync/atomic"

	"github.com/clinker-physics/clinker/internal/kernel"
	"github.com/clinker-physics/clinker/jobs"
)

// bundle is a set of islands that go through the substeps together.
type bundle struct {
	solver *Solver
	layout

	// For the tick being solved.
	rows     *rows
	team     *jobs.Team // nil if one worker has the bundle to itself
	worker   int
	immersed atomic.Bool // some body has a medium
	struck   atomic.Bool // some contact has a fast approach

	// For the stage that the team is on.
	pass  pass
	first int
	stage func(worker, start, end int)
}

// rows is a bundle's scratch space. It belongs to the worker, which uses it for
// one bundle after another, so it stays in that worker's cache.
type rows struct {
	bodies   []kernel.BodyRows
	contacts []kernel.ContactRows
	pins     []kernel.PinRows
	joints   []kernel.JointRows
}

// pass does one thing to batch i.
type pass func(b *bundle, worker, i int)

func (b *bundle) init(s *Solver) {
	b.solver = s
	b.stage = func(worker, start, end int) { b.run(b.pass, worker, b.first+start, b.first+end) }
}

func (b *bundle) solve(worker int, team *jobs.Team) {
	if len(b.bodies) == 0 {
		return
	}
	b.begin(worker, team)
	b.eachBody((*bundle).start)
	b.sweep((*bundle).prepare)
	for substep := range b.solver.Substeps {
		if substep > 0 {
			b.eachBody((*bundle).accelerate)
		}
		if b.immersed.Load() {
			b.eachBody((*bundle).resist)
		}
		b.sweep((*bundle).push)
		b.eachBody((*bundle).move)
		for i := range b.riders {
			b.riders[i].state.Advance(b.solver.Substep)
		}
		if substep < b.solver.Substeps-1 {
			b.sweep((*bundle).relax)
		} else {
			b.sweep((*bundle).relaxAndStore)
		}
	}
	if b.struck.Load() {
		b.sweep((*bundle).bounce)
	}
	b.eachBody((*bundle).finish)
}

func (b *bundle) begin(worker int, team *jobs.Team) {
	b.worker, b.team, b.rows = worker, team, &b.solver.workers[worker].rows
	b.rows.bodies, b.rows.contacts = sized(b.rows.bodies, len(b.bodies)), sized(b.rows.contacts, int(b.counts[contact]))
	b.rows.pins, b.rows.joints = sized(b.rows.pins, int(b.counts[pin])), sized(b.rows.joints, int(b.counts[joint]))
	if !b.linked {
		b.linkAll()
	}
	b.immersed.Store(false)
	b.struck.Store(false)
	for i := range b.riders {
		r := &b.riders[i]
		r.state.Start(r.body.Linear, r.body.Angular)
	}
}

func (b *bundle) eachBody(p pass) {
	const grain = 16
	b.share(p, 0, len(b.bodies), grain)
}

// sweep visits every constraint: the groups one after another, each shared among
// the workers, and then the serial rest.
func (b *bundle) sweep(p pass) {
	const grain = 8
	first := 0
	for _, end := range b.groups {
		b.share(p, first, int(end), grain)
		first = int(end)
	}
	b.run(p, b.worker, first, len(b.batches))
}

func (b *bundle) share(p pass, first, end, grain int) {
	if b.team == nil {
		b.run(p, b.worker, first, end)
		return
	}
	b.pass, b.first = p, first
	b.team.For(end-first, grain, b.stage)
}

func (b *bundle) run(p pass, worker, first, end int) {
	for i := first; i < end; i++ {
		p(b, worker, i)
	}
}

// raise sets a flag without taking its cache line from other workers if it is set already.
func raise(flag *atomic.Bool) {
	if !flag.Load() {
		flag.Store(true)
	}
}
