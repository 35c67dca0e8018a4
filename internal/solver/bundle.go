package solver

import (
	"sync/atomic"

	"github.com/clinker-physics/clinker/internal/kernel"
	"github.com/clinker-physics/clinker/internal/lockstep"
)

// bundle is a set of islands that go through the substeps together.
type bundle struct {
	solver *Solver
	layout

	// For the tick being solved.
	rows     *rows
	immersed atomic.Bool // some body has a medium
	struck   atomic.Bool // some contact has a fast approach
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

// shift is one worker's part in solving a bundle.
type shift struct {
	*bundle
	worker int
	member *lockstep.Member // nil if it has the bundle to itself
}

func (b *bundle) solveAlone(worker int) {
	if len(b.bodies) > 0 {
		b.begin(worker)
		shift{b, worker, nil}.solve()
	}
}

func (b *bundle) begin(worker int) {
	b.rows = &b.solver.workers[worker].rows
	b.rows.bodies, b.rows.contacts = sized(b.rows.bodies, len(b.bodies)), sized(b.rows.contacts, int(b.counts[contact]))
	b.rows.pins, b.rows.joints = sized(b.rows.pins, int(b.counts[pin])), sized(b.rows.joints, int(b.counts[joint]))
	b.immersed.Store(false)
	b.struck.Store(false)
	b.relink, b.packed = b.packed, false
}

func (s shift) solve() {
	if s.relink {
		s.share((*bundle).link, 0, len(s.batches))
	}
	s.forRiders((*bundle).mount)
	s.eachBody((*bundle).start)
	s.sweep((*bundle).prepare)
	for substep := range s.solver.Substeps {
		if substep > 0 {
			s.eachBody((*bundle).accelerate)
		}
		if s.immersed.Load() {
			s.eachBody((*bundle).resist)
		}
		s.sweep((*bundle).push)
		s.eachBody((*bundle).move)
		s.forRiders((*bundle).ride)
		if substep < s.solver.Substeps-1 {
			s.sweep((*bundle).relax)
		} else {
			s.sweep((*bundle).relaxAndStore)
		}
	}
	if s.struck.Load() {
		s.sweep((*bundle).bounce)
	}
	s.eachBody((*bundle).finish)
}

func (s shift) eachBody(p pass) { s.share(p, 0, len(s.bodies)) }

func (s shift) forRiders(p pass) {
	if len(s.solver.kinematic.bodies) > 0 {
		s.serial(p, 0, 1)
	}
}

// sweep visits every constraint: the groups one after another, each shared among
// the workers, and then the serial rest.
func (s shift) sweep(p pass) {
	first := 0
	for _, end := range s.groups {
		s.share(p, first, int(end))
		first = int(end)
	}
	s.serial(p, first, len(s.batches))
}

func (s shift) share(p pass, first, end int)  { s.run(p, first, end, 4) }
func (s shift) serial(p pass, first, end int) { s.run(p, first, end, end-first) }

func (s shift) run(p pass, first, end, grain int) {
	some := func(start, end int) {
		for i := start; i < end; i++ {
			p(s.bundle, s.worker, first+i)
		}
	}
	if s.member == nil {
		some(0, end-first)
	} else {
		s.member.For(end-first, grain, some)
	}
}

// raise sets a flag without taking its cache line from other workers if it is set already.
func raise(flag *atomic.Bool) {
	if !flag.Load() {
		flag.Store(true)
	}
}
