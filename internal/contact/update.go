package contact

import (
	"slices"

	"github.com/clinker-physics/clinker/internal/body"
	"github.com/clinker-physics/clinker/jobs"
)

// worker is one goroutine's share of an update: its scratch space, and the pairs
// that need something done to shared state afterwards.
type worker struct {
	narrow
	parted  []*Pair // their boxes no longer overlap
	unasked []*Pair // they have touches that the filter has not seen
	stirred []*Pair // they push a sleeping body, or have a moving surface
	waiting []*Pair
	_       [64]byte
}

// Update brings the manifolds of the active pairs up to date. It calls disturb for
// each dynamic body that must be awake, with hold set if it must also stay so.
func (s *Set) Update(team *jobs.Team, disturb func(b *body.Body, hold bool)) {
	const grain = 64
	team.For(len(s.Active()), grain, s.update)
	s.askFilter()
	for i := range s.workers {
		w := &s.workers[i]
		for _, p := range w.parted {
			s.Remove(p)
		}
		for _, p := range w.stirred {
			for side := range 2 {
				if b := p.body(side); b.Kind == body.Dynamic && len(p.Manifolds) > 0 {
					disturb(b, p.driven)
				}
			}
		}
		s.Events, s.Changed, s.littered = append(s.Events, w.ended...), s.Changed || w.changed, s.littered || w.idle
		w.parted, w.stirred, w.ended, w.changed, w.idle = w.parted[:0], w.stirred[:0], w.ended[:0], false, false
	}
}

func (s *Set) updateRange(worker, start, end int) {
	w := &s.workers[worker]
	for _, p := range s.active[start:end] {
		if p.Stale || p.drifted() {
			if !p.A.Fat.Overlaps(&p.B.Fat) {
				w.parted = append(w.parted, p)
				continue
			}
			touched := len(p.Manifolds) > 0
			if w.collide(s, p); s.Filter != nil && slices.ContainsFunc(p.Touches, func(t Touch) bool { return !t.Asked }) {
				w.unasked = append(w.unasked, p)
			}
			if !touched && len(p.Manifolds) > 0 && (p.A.Sleeping() || p.B.Sleeping()) {
				w.stirred = append(w.stirred, p)
			}
			w.idle = w.idle || !p.A.Awake && !p.B.Awake
		}
		if p.driven {
			w.stirred = append(w.stirred, p)
		}
		if p.waiting {
			w.waiting = append(w.waiting, p)
		}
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
			w.stirred = append(w.stirred, p)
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
