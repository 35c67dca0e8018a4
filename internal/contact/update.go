package contact

import (
	"slices"

	"github.com/clinker-physics/clinker/internal/body"
	"github.com/clinker-physics/clinker/internal/kernel"
	"github.com/clinker-physics/clinker/jobs"
)

// worker is one goroutine's share of an update: its scratch space, and the pairs
// that need something done to shared state afterwards.
type worker struct {
	narrow
	wide
	cold     bool // It has yet to take a job of this update.
	due      []*entry
	drifting queue
	single   queue

	recounted []recount
	rewired   []int32

	parted     []*Pair // Their boxes no longer overlap.
	unfiltered []*Pair // They have contacts that the filter has not seen.
	disturbing []*Pair // They push a sleeping body, or have a moving surface.
	waiting    []*Pair // They have contacts that have not begun.
	grounded   []*Pair // They have new manifolds with a body that is not dynamic.
	lopsided   []*Pair // They have begun to touch, and one is far heavier.
	hammering  []*Pair // They are about to meet hard.
	striking   []*Pair // They may need an impact of their own.
	_          [64]byte
}

// Update brings the manifolds of the active pairs up to date. It calls disturb for
// each dynamic body that must be awake, with carried set if it must also stay so.
func (s *Set) Update(team *jobs.Team, disturb func(b *body.Body, carried bool)) {
	s.Striking = s.Striking[:0]
	s.Hammered = s.Hammered[:0]
	s.Crushing = false
	s.refresh()
	s.jobs = s.countJobs()
	for i := range s.workers {
		s.workers[i].cold = true
	}
	team.For(s.jobs, 1, s.updateSome)
	if s.jobs > 1 {
		team.For(len(s.workers), 1, s.drainSome)
	} else {
		s.workers[0].drain(s)
	}
	for i := range s.workers {
		s.dropParted(&s.workers[i])
	}
	s.filter()
	s.smoothSeams()
	for i := range s.workers {
		s.gather(&s.workers[i], disturb)
	}
	for _, adjuster := range s.Adjusters {
		adjuster.Adjust(s)
	}
	s.runHook(disturb)
}

// countJobs returns into how many pieces an update is cut. A few pairs of compounds can cost as much as thousands of plain ones,
// so the work of the last update counts too.
func (s *Set) countJobs() int {
	const entriesPerJob, meetingsPerJob = 64, 16
	entries, meetings := len(s.touching.entries)+len(s.near), 0
	for i := range s.workers {
		meetings += s.workers[i].meetings
		s.workers[i].meetings = 0
	}
	return min(entries, max((entries+entriesPerJob-1)/entriesPerJob, meetings/meetingsPerJob))
}

// updateRange takes pairs through the parallel stages. Those that are left in a queue wait for the worker's next job.
// Each job has a share of both lists, so that the workers' shares cost about the same.
func (s *Set) updateRange(worker, start, end int) {
	w := &s.workers[worker]
	if w.cold {
		w.cold = false
		s.warm(len(s.near) + len(s.touching.entries))
	}
	for job := start; job < end; job++ {
		touching := share(s.touching.entries, job, s.jobs)
		for i := range touching {
			w.check(s, &touching[i].entry)
		}
		for near := range slices.Chunk(share(s.near, job, s.jobs), kernel.Width) {
			w.cull(s, near)
		}
		w.lookAtDue(s)
	}
}

func share[T any](list []T, job, jobs int) []T {
	return list[len(list)*job/jobs : len(list)*(job+1)/jobs]
}

// drainRange may run on any goroutine, since those workers have no other job.
func (s *Set) drainRange(_, start, end int) {
	for i := start; i < end; i++ {
		s.workers[i].drain(s)
	}
}

// review lists a pair that has new contacts for the stages that follow.
func (w *worker) review(s *Set, e *entry) {
	p := e.pair
	if s.Filter != nil && slices.ContainsFunc(p.Contacts, func(c PartContact) bool { return !c.Asked }) {
		w.unfiltered = append(w.unfiltered, p)
	}
	if e.manifolds == 0 && len(p.Manifolds) > 0 && (p.A.Sleeping() || p.B.Sleeping()) {
		w.disturbing = append(w.disturbing, p)
	}
	if len(p.Manifolds) > 0 && p.A.Kind != body.Dynamic {
		w.grounded = append(w.grounded, p)
	}
	if e.manifolds == 0 && len(p.Manifolds) > 0 && p.lopsided() {
		w.lopsided = append(w.lopsided, p)
	}
	w.note(s, e)
	w.idle = w.idle || !p.needsUpdates()
	w.schedule(s, e, float64(p.Leeway))
}

// collideAgain is for the stages that find, on the owner's goroutine, that a pair's manifolds are wrong.
func (s *Set) collideAgain(p *Pair) {
	w, e := &s.workers[0], s.find(p)
	w.collide(s, p)
	w.note(s, e)
	w.schedule(s, e, 0)
}

// note brings an entry up to date, and has it moved if it is now in the wrong list.
func (w *worker) note(s *Set, e *entry) {
	if p := e.pair; int(e.manifolds) != len(p.Manifolds) {
		s.noteTouching(p)
		w.recounted = append(w.recounted, recount{p, p.keys()})
		w.rewired = append(w.rewired, e.a, e.b)
	}
	e.note()
}

// schedule decides when a pair is next looked at.
func (w *worker) schedule(s *Set, e *entry, slack float64) {
	s.postpone(e, slack)
	if e.pair.driven {
		e.due = 0
		w.disturbing = append(w.disturbing, e.pair)
	}
	if e.pair.waiting {
		e.due = 0
		w.waiting = append(w.waiting, e.pair)
		if e.pair.hammers() {
			w.hammering = append(w.hammering, e.pair)
		}
	}
	if (e.bouncy || e.pair.waiting) && s.speed(e) >= s.bounceSpeed && s.mayStrike(e.pair) {
		w.striking = append(w.striking, e.pair)
	}
}

// dropParted comes before the stages that look at a body's other pairs, since these have old manifolds.
func (s *Set) dropParted(w *worker) {
	for some := range slices.Chunk(w.parted, 16) {
		s.prefetchForRemoval(some)
		for _, p := range some {
			s.Remove(p)
		}
	}
	w.parted = w.parted[:0]
}

// gather does what a worker left for the owner's goroutine.
func (s *Set) gather(w *worker, disturb func(b *body.Body, carried bool)) {
	for _, p := range w.disturbing {
		for side := range 2 {
			if b := p.body(side); b.Kind == body.Dynamic && len(p.Manifolds) > 0 {
				disturb(b, p.driven)
			}
		}
	}
	w.disturbing = w.disturbing[:0]
	for _, p := range w.lopsided {
		s.foreseeCrush(p)
	}
	w.lopsided = w.lopsided[:0]
	for _, p := range w.hammering {
		s.foreseeBlow(p)
	}
	w.hammering = w.hammering[:0]
	s.Striking = append(s.Striking, w.striking...)
	w.striking = w.striking[:0]
	s.Events = append(s.Events, w.ended...)
	w.ended = w.ended[:0]
	s.recounted = append(s.recounted, w.recounted...)
	s.Rewired = append(s.Rewired, w.rewired...)
	w.recounted, w.rewired = w.recounted[:0], w.rewired[:0]
	s.needsPruning = s.needsPruning || w.idle
	w.idle = false
}
