package impact

import (
	"cmp"
	"slices"

	"github.com/clinker-physics/clinker/internal/body"
	"github.com/clinker-physics/clinker/internal/contact"
	"github.com/clinker-physics/clinker/internal/kernel"
)

// islandBouncer finds the bounces of one island at a time, and applies them in order of time.
type islandBouncer struct {
	*Bouncer
	number  int32
	flights []flight // of all its islands in this tick
	hits    Hits
	pressed []pressure

	due     []candidate
	next    []candidate
	late    []candidate  // They strike just after the tick.
	changed []*body.Body // in this round

	// Of one bounce.
	pairs   []*contact.Pair
	movers  []Mover
	points  []Point
	patches []patch
	_       [64]byte
}

// candidate is a manifold, with the flights of its bodies.
type candidate struct {
	pair     *contact.Pair
	manifold int
	a, b     int32
	time     float64
	speed    float64 // at which it strikes then
}

type pressure struct {
	manifold *contact.Manifold
	impulse  float32
}

// run takes the pairs of one island that may strike.
func (s *islandBouncer) run(pairs []strike) {
	first := len(s.flights)
	s.next, s.late = s.next[:0], s.late[:0]
	for _, p := range pairs {
		s.consider(p.pair, true)
	}

	// A round takes the manifolds whose bodies the last one changed. What the budget leaves, the solver stops dead.
	const perBody, mostBodies, perStrike = 128, 8, 16
	s.next = inOrder(s.next)
	budget := perBody*min(int(pairs[0].bodies), mostBodies) + perStrike*len(s.next)
	for round := 0; len(s.next) > 0 && budget > 0; round++ {
		s.due, s.next = inOrder(s.next), s.due[:0]
		s.changed = s.changed[:0]
		for _, c := range s.due {
			untouched := max(s.flights[c.a].round, s.flights[c.b].round) <= round
			if untouched || s.schedule(&c) {
				s.bounce(&c, round)
			}
		}
		budget -= len(s.due)
		for _, b := range s.changed {
			for p := range s.contacts.Touches(b) {
				s.consider(p, false)
			}
		}
	}
	for i := first; i < len(s.flights); i++ {
		s.shiftManifolds(&s.flights[i])
	}
	slices.SortFunc(s.late, func(c, d candidate) int { return cmp.Or(byKeys(c, d), cmp.Compare(d.speed, c.speed)) })
	for _, c := range slices.CompactFunc(s.late, same) {
		s.spare(&c)
	}
}

func byKeys(c, d candidate) int {
	return cmp.Or(cmp.Compare(c.pair.B.Key, d.pair.B.Key), cmp.Compare(c.pair.A.Key, d.pair.A.Key), c.manifold-d.manifold)
}

func same(c, d candidate) bool { return c.pair == d.pair && c.manifold == d.manifold }

// inOrder sorts candidates by time, and leaves each once.
func inOrder(list []candidate) []candidate {
	slices.SortFunc(list, func(c, d candidate) int {
		if c.time != d.time {
			return cmp.Compare(c.time, d.time)
		}
		return byKeys(c, d)
	})
	return slices.CompactFunc(list, same)
}

// consider lists the manifolds of a pair that strike.
func (s *islandBouncer) consider(p *contact.Pair, landing bool) {
	for i := range p.Manifolds {
		m := &p.Manifolds[i]
		if m.Restitution == 0 && (!landing || !s.lands(p, m)) {
			continue
		}
		switch c := s.candidate(p, i); {
		case s.schedule(&c):
			s.next = append(s.next, c)
		case c.time <= s.Tick+float64(2*s.Substep):
			s.late = append(s.late, c)
		}
	}
}

// lands reports whether a manifold is the flat landing of a free body. That needs an impact of its own even
// with no bounce, since the solver would not balance its friction and normal impulses in time.
func (s *islandBouncer) lands(p *contact.Pair, m *contact.Manifold) bool {
	if !p.Landing() || m.Count == 1 {
		return false
	}
	if p.A.Kind != body.Dynamic {
		return s.falls(p.B)
	}
	return s.alone(p, p.A) && s.alone(p, p.B) // Taken in turn, the blows of several would set it spinning.
}

// alone reports whether a body touches no dynamic body but that of one pair.
func (s *islandBouncer) alone(p *contact.Pair, b *body.Body) bool {
	for q := range s.contacts.Touches(b) {
		if q != p && q.A.Kind == body.Dynamic {
			return false
		}
	}
	return !held(b)
}

func held(b *body.Body) bool { return len(b.Joints) > 0 || b.Medium != nil && b.Medium.Active }

func (s *islandBouncer) candidate(p *contact.Pair, manifold int) candidate {
	return candidate{pair: p, manifold: manifold, a: s.enlist(p.A), b: s.enlist(p.B)}
}

// enlist returns the place of a body's flight. One that cannot yield is in no island, and its flight never changes,
// so it may have many.
func (s *islandBouncer) enlist(b *body.Body) int32 {
	place := int32(len(s.flights))
	f := flight{body: b, last: -s.Tick}
	if b.Kind == body.Dynamic {
		slot := &s.slots[b.ID]
		if slot.place > 0 {
			return slot.place - 1
		}
		slot.worker, slot.place = s.number, place+1
	}
	if s.falls(b) {
		f.fall = s.contacts.Gravity.Scale(float64(b.GravityScale)).AddScaled(b.Force.Geom(), 1/b.Mass)
		f.fall = f.fall.Mul(b.InverseMass.Geom()).Scale(b.Mass)
		f.skew = f.fall.Scale(s.Substep / float64(int(2)<<b.Level))
	}
	s.flights = append(s.flights, f)
	return place
}

// falls reports whether nothing holds a body up. Any other is taken to keep its velocity.
func (s *islandBouncer) falls(b *body.Body) bool {
	if b.Kind != body.Dynamic || held(b) {
		return false
	}
	for p := range s.contacts.Touches(b) {
		for i := range p.Manifolds {
			if p.Manifolds[i].Impulses.Normal != [kernel.MaxPoints]float32{} {
				return false
			}
		}
	}
	return true
}
