package impact

import (
	"cmp"
	"slices"

	"github.com/clinker-physics/clinker/internal/body"
	"github.com/clinker-physics/clinker/internal/contact"
	"github.com/clinker-physics/clinker/internal/kernel"
)

// Steps is how the solver divides time.
type Steps struct {
	Tick, Substep float64 // s
}

// Bouncer finds a tick's bounces before the solver runs, and applies them in order of time.
type Bouncer struct {
	Steps
	contacts *contact.Set
	hits     *Hits

	flights []flight
	slots   []int32 // by body ID: 1 + its place in flights, or 0
	due     []candidate
	next    []candidate
	late    []candidate  // They strike just after the tick.
	changed []*body.Body // in this round
	pressed []pressure

	// Of one bounce.
	pairs   []*contact.Pair
	movers  []Mover
	points  []Point
	patches []patch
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

// NewBouncer returns a bouncer that reports to hits.
func NewBouncer(steps Steps, contacts *contact.Set, hits *Hits) *Bouncer {
	return &Bouncer{Steps: steps, contacts: contacts, hits: hits}
}

// Run changes the velocities of the bodies that bounce in the coming tick.
func (s *Bouncer) Run() {
	for i := range s.flights {
		s.slots[s.flights[i].body.ID] = 0
	}
	clear(s.flights)
	s.flights = s.flights[:0]
	s.next, s.late = s.next[:0], s.late[:0]
	for _, p := range s.contacts.Striking {
		s.consider(p, true)
	}

	// A round takes the manifolds whose bodies the last one changed. What the budget leaves, the solver stops dead.
	const allowance, perStrike = 1024, 16
	s.next = inOrder(s.next)
	budget := allowance + perStrike*len(s.next)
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
			for p := range s.contacts.Of(b) {
				s.consider(p, false)
			}
		}
	}
	for i := range s.flights {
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
func (s *Bouncer) consider(p *contact.Pair, landing bool) {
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
func (s *Bouncer) lands(p *contact.Pair, m *contact.Manifold) bool {
	if !p.Landing() || m.Count == 1 {
		return false
	}
	if p.A.Kind != body.Dynamic {
		return s.falls(p.B)
	}
	return s.alone(p, p.A) && s.alone(p, p.B) // Taken in turn, the blows of several would set it spinning.
}

// alone reports whether a body touches no dynamic body but that of one pair.
func (s *Bouncer) alone(p *contact.Pair, b *body.Body) bool {
	for q := range s.contacts.Of(b) {
		if q != p && len(q.Manifolds) > 0 && q.A.Kind == body.Dynamic {
			return false
		}
	}
	return !held(b)
}

func held(b *body.Body) bool { return len(b.Joints) > 0 || b.Medium != nil && b.Medium.Active }

func (s *Bouncer) candidate(p *contact.Pair, manifold int) candidate {
	return candidate{pair: p, manifold: manifold, a: s.enlist(p.A), b: s.enlist(p.B)}
}

func (s *Bouncer) enlist(b *body.Body) int32 {
	for int(b.ID) >= len(s.slots) {
		s.slots = append(s.slots, 0)
	}
	if s.slots[b.ID] == 0 {
		f := flight{body: b, last: -s.Tick}
		if s.falls(b) {
			f.fall = s.contacts.Gravity.Scale(float64(b.GravityScale)).AddScaled(b.Force.Geom(), 1/b.Mass)
			f.fall = f.fall.Mul(b.InverseMass.Geom()).Scale(b.Mass)
			f.skew = f.fall.Scale(s.Substep / float64(int(2)<<b.Level))
		}
		s.flights = append(s.flights, f)
		s.slots[b.ID] = int32(len(s.flights))
	}
	return s.slots[b.ID] - 1
}

// falls reports whether nothing holds a body up. Any other is taken to keep its velocity.
func (s *Bouncer) falls(b *body.Body) bool {
	if b.Kind != body.Dynamic || held(b) {
		return false
	}
	for p := range s.contacts.Of(b) {
		for i := range p.Manifolds {
			if p.Manifolds[i].Impulses.Normal != [kernel.MaxPoints]float32{} {
				return false
			}
		}
	}
	return true
}
