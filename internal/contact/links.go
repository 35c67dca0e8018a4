package contact

import (
	"iter"
	"slices"

	"github.com/clinker-physics/clinker/internal/body"
	"github.com/clinker-physics/clinker/internal/kernel"
)

// link is one of a body's pairs.
type link struct {
	pair     *Pair
	other    int32 // the other body's ID
	fixed    bool  // That body is not dynamic.
	sensing  bool  // It has a sensor.
	touching bool  // The pair has manifolds.
}

// Of yields the pairs of a body, in no fixed order. The current one may be removed.
func (s *Set) Of(b *body.Body) iter.Seq[*Pair] {
	return func(yield func(*Pair) bool) {
		for i := len(s.linksOf(b)) - 1; i >= 0; i-- {
			if !yield(s.links[b.ID][i].pair) {
				return
			}
		}
	}
}

// Touches yields those of a body's pairs that have manifolds, and fetches no other.
func (s *Set) Touches(b *body.Body) iter.Seq[*Pair] {
	return func(yield func(*Pair) bool) {
		for _, l := range s.linksOf(b) {
			if l.touching && !yield(l.pair) {
				return
			}
		}
	}
}

// noteTouching follows a pair's gaining its first manifold or losing its last. It may be called for different pairs at once.
func (s *Set) noteTouching(p *Pair) {
	s.links[p.A.ID][p.places[0]].touching = len(p.Manifolds) > 0
	s.links[p.B.ID][p.places[1]].touching = len(p.Manifolds) > 0
}

// Fixed appends the pairs in which a static or kinematic body holds b, in order of keys.
func (s *Set) Fixed(b *body.Body, pairs []*Pair) []*Pair {
	first := len(pairs)
	for _, l := range s.linksOf(b) {
		if l.fixed && l.touching {
			pairs = append(pairs, l.pair)
		}
	}
	slices.SortFunc(pairs[first:], byKeys)
	return pairs
}

// Partners appends the bodies that b has a pair with, in no fixed order. Unless it is asked for all, it leaves
// out the dynamic ones that have no sensor.
func (s *Set) Partners(b *body.Body, all bool, found []*body.Body) []*body.Body {
	for _, l := range s.linksOf(b) {
		if all || l.fixed || l.sensing {
			found = append(found, s.bodies[l.other])
		}
	}
	return found
}

func (s *Set) linksOf(b *body.Body) []link {
	if uint(b.ID) >= uint(len(s.links)) {
		return nil
	}
	return s.links[b.ID]
}

// NearSensor reports whether b has a pair in which either body has a sensor.
func (s *Set) NearSensor(b *body.Body) bool {
	return b.Sensing || slices.ContainsFunc(s.linksOf(b), func(l link) bool { return l.sensing })
}

// NoteSensing must be called when a body gains or loses its sensors.
func (s *Set) NoteSensing(b *body.Body) {
	for p := range s.Of(b) {
		side := 1 - p.side(b)
		s.links[p.body(side).ID][p.places[side]].sensing = b.Sensing
	}
}

// Find returns the pair of two bodies, or nil.
func (s *Set) Find(a, b *body.Body) *Pair { return s.between(a.ID, b.ID) }

// between is [Set.Find] by IDs. It is quickest when asked about one first body many times.
func (s *Set) between(a, b int32) *Pair {
	const few = 48
	if uint(max(a, b)) >= uint(len(s.links)) || min(a, b) < 0 {
		return nil
	}
	if len(s.links[a]) > few && len(s.links[b]) < len(s.links[a]) {
		a, b = b, a
	}
	for _, l := range s.links[a] {
		if l.other == b {
			return l.pair
		}
	}
	return nil
}

// PrefetchLinks starts to fetch the list of a body's pairs, or the start of a long one.
func (s *Set) PrefetchLinks(id int32) {
	const most = 48
	if uint(id) < uint(len(s.links)) {
		kernel.PrefetchAll(s.links[id][:min(len(s.links[id]), most)])
	}
}

// Has reports whether two bodies, given by their IDs, have a pair.
func (s *Set) Has(a, b int32) bool { return s.between(a, b) != nil }

// Links yields the pairs of a body, each with the other body's ID, and fetches neither.
func (s *Set) Links(b *body.Body) iter.Seq2[int32, *Pair] {
	return func(yield func(int32, *Pair) bool) {
		for _, l := range s.linksOf(b) {
			if !yield(l.other, l.pair) {
				return
			}
		}
	}
}
