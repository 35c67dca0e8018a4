package contact

import (
	"iter"
	"slices"

	"github.com/clinker-physics/clinker/internal/body"
)

// Set is all the pairs of a world.
type Set struct {
	// Filter, if not nil, is asked once about two parts each time they come into reach.
	Filter    func(a, b *body.Part) bool
	Adjusters []Adjuster
	// Changed is set whenever the manifolds that the solver should see are no longer the same ones.
	Changed bool
	// Events holds the begins and ends so far, in no fixed order. The owner empties it.
	Events []Event

	activeList
	links [][]link // by body ID

	spare     []*Pair
	fresh     []Pair
	count     int
	manifolds slab[Manifold]
	contacts  slab[PartContact]
	linkSlab  slab[link]

	workers    []worker
	updateSome func(worker, start, end int)
}

// link is one of a body's pairs.
type link struct {
	pair  *Pair
	other int32 // the other body's ID
}

// NewSet returns an empty set.
func NewSet(workers int) *Set {
	s := &Set{workers: make([]worker, workers)}
	s.updateSome = s.updateRange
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
	p := s.allocate()
	p.A, p.B = a, b
	s.count++
	for int(max(a.ID, b.ID)) >= len(s.links) {
		s.links = append(s.links, nil)
		s.odometers = append(s.odometers, odometer{})
	}
	for side := range 2 {
		list := &s.links[p.body(side).ID]
		p.places[side] = int32(len(*list))
		*list = s.linkSlab.append(*list, link{pair: p, other: p.body(1 - side).ID})
	}
	return p
}

func (s *Set) allocate() *Pair {
	if last := len(s.spare) - 1; last >= 0 {
		p := s.spare[last]
		s.spare = s.spare[:last]
		return p
	}
	if len(s.fresh) == 0 {
		s.fresh = make([]Pair, max(32, s.count/8))
	}
	p := &s.fresh[0]
	s.fresh = s.fresh[1:]
	return p
}

// Remove ends a pair and its contacts.
func (s *Set) Remove(p *Pair) {
	if p.listing == listed {
		s.vacate(s.find(p))
	}
	s.unlink(p)
}

func (s *Set) unlink(p *Pair) {
	for side := range 2 {
		owner := p.body(side)
		list := s.links[owner.ID]
		last := list[len(list)-1]
		list[p.places[side]] = last
		last.pair.places[last.pair.side(owner)] = p.places[side]
		s.links[owner.ID] = list[:len(list)-1]
		if len(list) == 1 {
			s.linkSlab.release(list)
			s.links[owner.ID] = nil
		}
	}
	for i := range p.Contacts {
		s.Events = p.Contacts[i].end(s.Events)
	}
	s.Changed = s.Changed || len(p.Manifolds) > 0
	s.manifolds.release(p.Manifolds)
	s.contacts.release(p.Contacts)
	s.count--
	if p.listing == joining {
		p.Manifolds, p.Contacts = nil, nil
		p.listing = withdrawn
	} else {
		s.recycle(p)
	}
}

// Shed frees the scratch space.
func (s *Set) Shed() {
	s.entries = slices.Clone(s.active())
	s.merged, s.joining = nil, nil
	s.Events = slices.Clone(s.Events)
	clear(s.workers)
}
