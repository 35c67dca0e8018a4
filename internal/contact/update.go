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
	parted  []*Entry // their boxes no longer overlap
	unasked []*Pair  // they have touches that the filter has not seen
	stirred []*Pair  // they push a sleeping body, or have a moving surface
	waiting []*Pair
	_       [64]byte
}

// Update brings the manifolds of the active pairs up to date. It calls disturb for
// each dynamic body that must be awake, with hold set if it must also stay so.
func (s *Set) Update(team *jobs.Team, disturb func(b *body.Body, hold bool)) {
	const grain = 32
	team.For(len(s.active()), grain, s.update)
	s.askFilter()
	for i := range s.workers {
		w := &s.workers[i]
		for _, e := range w.parted {
			s.unlink(e.Pair)
			s.strike(e)
		}
		for _, p := range w.stirred {
			for side := range 2 {
				if b := p.body(side); b.Kind == body.Dynamic && len(p.Manifolds) > 0 {
					disturb(b, p.driven)
				}
			}
		}
		s.Events, s.Changed, s.drowsy = append(s.Events, w.ended...), s.Changed || w.changed, s.drowsy || w.idle
		w.parted, w.stirred, w.ended, w.changed, w.idle = w.parted[:0], w.stirred[:0], w.ended[:0], false, false
	}
}

func (s *Set) updateRange(worker, start, end int) {
	w := &s.workers[worker]
	var batch [16]*Entry // Fetching for many at once overlaps the waits for memory.
	for i := start; i < end; {
		due := batch[:0]
		for ; i < end && len(due) < len(batch); i++ {
			if e := &s.entries[i]; !(s.reading(e) < e.due) && e.Pair != nil {
				due = append(due, e)
				kernel.Prefetch(e.Pair)
			}
		}
		for _, e := range due {
			e.Pair.prefetch()
		}
		for _, e := range due {
			kernel.Prefetch(e.Pair.B.Sole)
			kernel.Prefetch(e.Pair.A.Sole)
		}
		for _, e := range due {
			w.update(s, e)
		}
	}
}

func (p *Pair) prefetch() {
	kernel.Prefetch(p.A)
	kernel.Prefetch(p.B)
	if len(p.Manifolds) > 0 {
		kernel.Prefetch(&p.Manifolds[0])
		kernel.Prefetch(&p.Touches[0])
	}
}

func (w *worker) update(s *Set, e *Entry) {
	p, slack := e.Pair, 0.0
	if !p.Stale {
		slack = p.slack()
	}
	if !(slack > 0) {
		if !p.A.Fat.Overlaps(&p.B.Fat) {
			w.parted = append(w.parted, e)
			return
		}
		if w.collide(s, p); s.Filter != nil && slices.ContainsFunc(p.Touches, func(t PartContact) bool { return !t.Asked }) {
			w.unasked = append(w.unasked, p)
		}
		if e.touching == 0 && len(p.Manifolds) > 0 && (p.A.Sleeping() || p.B.Sleeping()) {
			w.stirred = append(w.stirred, p)
		}
		e.review()
		slack, w.idle = float64(p.Leeway), w.idle || !p.restless()
	}
	if s.excuse(e, slack); p.driven {
		e.due, w.stirred = 0, append(w.stirred, p)
	}
	if p.waiting {
		e.due, w.waiting = 0, append(w.waiting, p)
	}
}

// askFilter runs on the caller's goroutine and in order of keys, so a game's filter
// needs no lock and may keep state.
func (s *Set) askFilter() {
	w := &s.workers[0]
	for i := 1; i < len(s.workers); i++ {
		w.unasked, s.workers[i].unasked = append(w.unasked, s.workers[i].unasked...), s.workers[i].unasked[:0]
	}
	slices.SortFunc(w.unasked, byKeys)
	for _, p := range w.unasked {
		for s.ask(p) {
			w.collide(s, p)
			e := s.find(p)
			e.review()
			e.due, w.stirred = 0, append(w.stirred, p)
		}
	}
	w.unasked = w.unasked[:0]
}

func (s *Set) ask(p *Pair) (refused bool) {
	for i := range p.Touches {
		if t := &p.Touches[i]; !t.Asked {
			if t.Asked, t.Ignored = true, !s.Filter(t.A, t.B); t.Ignored {
				s.Events = t.end(s.Events)
			}
			refused, t.Begun = refused || t.Ignored, t.Begun && !t.Ignored
		}
	}
	return refused
}

// Announce runs after the solver, and begins the touches that have closed their
// gap or carried an impulse.
func (s *Set) Announce() {
	for i := range s.workers {
		w := &s.workers[i]
		for _, p := range w.waiting {
			p.waiting = false
			for j := range p.Touches {
				t := &p.Touches[j]
				switch {
				case t.Begun || t.Ignored:
				case t.Gap <= body.Slop || p.Manifolds[t.Manifold].pressed(int32(j)):
					t.Begun, s.Events = true, append(s.Events, t.event(true))
				default:
					p.waiting = true
				}
			}
		}
		w.waiting = w.waiting[:0]
	}
}

// pressed reports whether the manifold carried an impulse and has a point of the touch.
func (m *Manifold) pressed(touch int32) bool {
	return m.Impulses.Total > 0 && slices.Contains(m.Touches[:m.Count], touch)
}
