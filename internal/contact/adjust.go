package contact

import (
	"slices"

	"github.com/clinker-physics/clinker/internal/body"
	"github.com/clinker-physics/clinker/internal/kernel"
)

// Adjuster changes manifolds after they have been found, and before they are solved. It runs on the
// owner's goroutine.
type Adjuster interface{ Adjust(*Set) }

// filter runs on the owner's goroutine and in order of keys, so a game's filter
// needs no lock and may keep state.
func (s *Set) filter() {
	w := &s.workers[0]
	for i := 1; i < len(s.workers); i++ {
		other := &s.workers[i]
		w.unfiltered = append(w.unfiltered, other.unfiltered...)
		other.unfiltered = other.unfiltered[:0]
	}
	slices.SortFunc(w.unfiltered, byKeys)
	for _, p := range w.unfiltered {
		for s.ask(p) { // The manifolds were made with the refused contacts, and without them others may show.
			s.collideAgain(p)
			w.disturbing = append(w.disturbing, p)
		}
	}
	w.unfiltered = w.unfiltered[:0]
}

func (s *Set) ask(p *Pair) (refused bool) {
	for i := range p.Contacts {
		c := &p.Contacts[i]
		if c.Asked {
			continue
		}
		c.Asked = true
		c.Ignored = !s.Filter(c.A, c.B)
		if c.Ignored {
			s.Events = c.end(s.Events)
			c.Begun = false
			refused = true
		}
	}
	return refused
}

// Allows reports whether the filter lets two parts meet. It asks only if they are not in reach already.
func (s *Set) Allows(a, b *body.Part) bool {
	if s.Filter == nil {
		return true
	}
	if p := s.Find(a.Body, b.Body); p != nil {
		if p.A != a.Body {
			a, b = b, a
		}
		if at, found := p.search(&PartContact{A: a, B: b}); found && p.Contacts[at].Asked {
			return !p.Contacts[at].Ignored
		}
	}
	return s.Filter(a, b)
}

// Refilter has the filter asked again about the parts of a pair, and reports whether any are in reach.
func (s *Set) Refilter(p *Pair) bool {
	for i := range p.Contacts {
		p.Contacts[i].Asked, p.Contacts[i].Ignored = false, false
	}
	if len(p.Contacts) > 0 {
		s.Invalidate(p)
	}
	return len(p.Contacts) > 0
}

// ForgetImpulses keeps what happened to a body out of the next warm start.
func (s *Set) ForgetImpulses(b *body.Body) {
	for p := range s.Of(b) {
		for i := range p.Manifolds {
			p.Manifolds[i].Impulses = kernel.Impulses{}
		}
	}
}
