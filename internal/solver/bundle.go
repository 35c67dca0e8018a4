package solver

import (
	"sync/atomic"

	"github.com/clinker-physics/clinker/internal/kernel"
	"github.com/clinker-physics/clinker/internal/lockstep"
)

// bundle is a set of islands that go through the substeps together.
type bundle struct {
	solver   *Solver
	families [familyCount]family
	layout

	// For the tick being solved.
	tuned      kernel.Step // for its level
	scratch    *scratch
	bodyRows   []kernel.BodyRows
	immersed   atomic.Bool // Some body has a medium.
	unfinished atomic.Bool // Some batch has work to do after the substeps.
}

func newBundle(s *Solver) *bundle {
	b := &bundle{solver: s}
	b.families = newFamilies(s, &b.tuned)
	return b
}

// cuts returns how many of its substeps make one of level 0.
func (b *bundle) cuts() int { return 1 << b.level }

func (b *bundle) solveAlone(worker int) {
	if len(b.bodies) > 0 {
		b.begin(worker)
		workerContext{bundle: b, worker: worker}.step()
	}
}

func (b *bundle) begin(worker int) {
	scratch := &b.solver.workers[worker].scratch
	scratch.bodies = sized(scratch.bodies, len(b.bodies))
	b.tuned = b.solver.step(b.level)
	b.scratch = scratch
	b.bodyRows = scratch.bodies
	for _, family := range b.families {
		family.begin(scratch)
	}
	b.immersed.Store(false)
	b.unfinished.Store(false)
	b.relink = b.packed
	b.packed = false
}

// workerContext is one worker's part in solving a bundle.
type workerContext struct {
	*bundle
	worker int
	member *lockstep.Member // nil if it has the bundle to itself
}

// stage does one thing to batch or pass i.
type stage func(b *bundle, worker, i int)

func (c workerContext) step() {
	if c.relink {
		c.share((*bundle).link, 0, len(c.batches))
	}
	c.forKinematics((*bundle).startKinematics)
	c.eachBody((*bundle).startBodies)
	if c.immersed.Load() {
		c.share((*bundle).reserveMedia, 0, 1)
		c.eachBody((*bundle).prepareMedia)
	}
	if c.level > 0 {
		c.eachBatch((*bundle).refineImpulses)
	}
	c.sweep((*bundle).prepareBatch, (*bundle).preparePass)
	substeps := c.solver.Substeps * c.cuts()
	for substep := range substeps {
		if substep > 0 {
			c.eachBody((*bundle).integrateVelocities)
		}
		if c.immersed.Load() {
			c.eachBody((*bundle).applyMedia)
		}
		c.sweep((*bundle).solveBatch, (*bundle).solvePass)
		c.eachBody((*bundle).integratePositions)
		c.forKinematics((*bundle).advanceKinematics)
		if substep < substeps-1 {
			c.sweep((*bundle).relaxBatch, (*bundle).relaxPass)
		} else { // Storing now saves fetching the rows again.
			c.sweep((*bundle).relaxAndStoreBatch, (*bundle).relaxAndStorePass)
		}
	}
	if c.level > 0 {
		c.eachBatch((*bundle).coarsenImpulses)
	}
	if c.unfinished.Load() {
		c.eachBatch((*bundle).finishBatch)
	}
	c.eachBody((*bundle).finishBodies)
}

func (b *bundle) at(i int) (family, *batch) { return b.families[b.batches[i].family], &b.batches[i] }

// Between ticks, impulses are those of a substep of level 0, so that an island can change its level.
func (b *bundle) refineImpulses(_, i int)  { b.rescale(&b.batches[i], 1/float32(b.cuts())) }
func (b *bundle) coarsenImpulses(_, i int) { b.rescale(&b.batches[i], float32(b.cuts())) }

func (b *bundle) rescale(batch *batch, k float32) {
	for _, index := range batch.constraints[:batch.count] {
		b.solver.constraints.records[index].rescale(k)
	}
}

func (b *bundle) prepareBatch(_, i int) {
	if family, batch := b.at(i); family.prepare(batch) {
		raise(&b.unfinished)
	}
}

func (b *bundle) solveBatch(_, i int) {
	family, batch := b.at(i)
	family.solve(batch)
}

func (b *bundle) relaxBatch(_, i int) {
	family, batch := b.at(i)
	family.relax(batch)
}

func (b *bundle) relaxAndStoreBatch(_, i int) {
	family, batch := b.at(i)
	family.relax(batch)
	family.store(batch)
}

func (b *bundle) finishBatch(worker, i int) {
	family, batch := b.at(i)
	family.finish(batch, &b.solver.workers[worker])
}

func (b *bundle) preparePass(_, i int) { b.passes[i].Prepare(b.solver.states, &b.tuned, b.cuts()) }
func (b *bundle) solvePass(_, i int)   { b.passes[i].Solve() }
func (b *bundle) relaxPass(_, i int)   { b.passes[i].Relax() }

func (b *bundle) relaxAndStorePass(worker, i int) {
	w := &b.solver.workers[worker]
	b.passes[i].Relax()
	w.hits = b.passes[i].Store(w.hits, b.solver.HitSpeed)
}

// sweep visits every constraint.
func (c workerContext) sweep(onBatch, onPass stage) {
	c.eachBatch(onBatch)
	if len(c.passes) > 0 {
		c.run(onPass, 0, len(c.passes), 1)
	}
}

// eachBatch takes the groups one after another, each shared among the workers, and then the serial rest.
func (c workerContext) eachBatch(s stage) {
	first := 0
	for _, end := range c.groups {
		c.share(s, first, int(end))
		first = int(end)
	}
	c.serial(s, first, len(c.batches))
}

func (c workerContext) eachBody(s stage) { c.share(s, 0, len(c.bodies)) }

func (c workerContext) forKinematics(s stage) {
	if len(c.solver.kinematic.bodies) > 0 {
		c.serial(s, 0, 1)
	}
}

func (c workerContext) share(s stage, first, end int)  { c.run(s, first, end, 4) }
func (c workerContext) serial(s stage, first, end int) { c.run(s, first, end, end-first) }

func (c workerContext) run(s stage, first, end, grain int) {
	some := func(start, end int) {
		for i := start; i < end; i++ {
			s(c.bundle, c.worker, first+i)
		}
	}
	if c.member == nil {
		some(0, end-first)
	} else {
		c.member.For(end-first, grain, some)
	}
}

// raise sets a flag without taking its cache line from other workers if it is set already.
func raise(flag *atomic.Bool) {
	if !flag.Load() {
		flag.Store(true)
	}
}
