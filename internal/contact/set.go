package contact

import (
	"iter"
	"slices"

	"github.com/clinker-physics/clinker/internal/body"
)

// Set is all the pairs of a world.
type Set struct {
	// Filter, if not nil, is asked once about two parts each time they come into reach.
	Filter func(a, b *body.Part) bool
	// Changed is set whenever the manifolds that the solver should see are no longer the same ones.
	Changed bool
	// Events holds the begins and ends so far, in no fixed order. The owner empties it.
	Events []Event

	roster
	links [][]link // by body ID

	spare     []*Pair
	fresh     []Pair
	count     int
	manifolds slab[Manifold]
	touches   slab[PartContact]
	linkSlab  slab[link]

	workers []worker
	update  func(worker, start, end int)
}

// link is one of a body's pairs.
type link struct {
	pair  *Pair
	other int32 // the other body's ID
}

// Event says that two parts began or ceased to touch.
type Event struct {
	A, B   *body.Part
	Begin  bool
	Sensor *body.Part // A or B, or nil if they collide
}

// NewSet returns an empty set.
func NewSet(workers int) *Set {
	s := &Set{workers: make([]worker, workers)}
	s.update = s.updateRange
	return s
}

// Len returns the number of pairs.
func (s *Set) Len() int { return s.count }

func (s *Set) recycle(p *Pair) {
	*p = Pair{}
	s.spare = append(s.spare, p)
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

func (s *Set) linksOf(b *body.Body) []link {
	if uint(b.ID) >= uint(len(s.links)) {
		return nil
	}
	return s.links[b.ID]
}

// Find returns the pair of two bodies, or nil.
func (s *Set) Find(a, b *body.Body) *Pair {
	if len(s.linksOf(b)) < len(s.linksOf(a)) {
		a, b = b, a
	}
	for _, l := range s.linksOf(a) {
		if l.other == b.ID {
			return l.pair
		}
	}
	return nil
}

// Add makes a pair of two bodies that have none.
func (s *Set) Add(a, b *body.Body) *Pair {
	p := s.link(orient(a, b))
	s.Invalidate(p)
	return p
}

func (s *Set) link(a, b *body.Body) *Pair {
	var p *Pair
	if last := len(s.spare) - 1; last >= 0 {
		p, s.spare = s.spare[last], s.spare[:last]
	} else {
		if len(s.fresh) == 0 {
			s.fresh = make([]Pair, max(32, s.count/8))
		}
		p, s.fresh = &s.fresh[0], s.fresh[1:]
	}
	p.A, p.B = a, b
	s.count++
	for int(max(a.ID, b.ID)) >= len(s.links) {
		s.links, s.odometers = append(s.links, nil), append(s.odometers, odometer{})
	}
	for side := range 2 {
		list := &s.links[p.body(side).ID]
		p.places[side], *list = int32(len(*list)), s.linkSlab.append(*list, link{p, p.body(1 - side).ID})
	}
	return p
}

// Remove ends a pair and its touches.
func (s *Set) Remove(p *Pair) {
	if p.standing == listed {
		s.strike(s.find(p))
	}
	s.unlink(p)
}

func (s *Set) unlink(p *Pair) {
	for side := range 2 {
		owner := p.body(side)
		list := s.links[owner.ID]
		last := list[len(list)-1]
		list[p.places[side]], last.pair.places[last.pair.side(owner)] = last, p.places[side]
		if s.links[owner.ID] = list[:len(list)-1]; len(list) == 1 {
			s.linkSlab.release(list)
			s.links[owner.ID] = nil
		}
	}
	for i := range p.Touches {
		s.Events = p.Touches[i].end(s.Events)
	}
	s.Changed = s.Changed || len(p.Manifolds) > 0
	s.manifolds.release(p.Manifolds)
	s.touches.release(p.Touches)
	s.count--
	if p.standing == joining {
		p.Manifolds, p.Touches, p.standing = nil, nil, withdrawn
	} else {
		s.recycle(p)
	}
}

func (t *PartContact) end(events []Event) []Event {
	if !t.Begun {
		return events
	}
	return append(events, t.event(false))
}

func (t *PartContact) event(begin bool) Event {
	return Event{t.A, t.B, begin, [...]*body.Part{NoSensor: nil, SensorA: t.A, SensorB: t.B}[t.Sensor]}
}

// Shed frees the scratch space.
func (s *Set) Shed() {
	s.entries, s.merged, s.joining, s.Events = slices.Clone(s.active()), nil, nil, slices.Clone(s.Events)
	clear(s.workers)
}
