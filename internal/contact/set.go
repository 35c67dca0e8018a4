package contact

import (
	"slices"

	"github.com/clinker-physics/clinker/internal/body"
	"github.com/clinker-physics/clinker/internal/geom"
	"github.com/clinker-physics/clinker/internal/kernel"
)

// Set is all the pairs of a world.
type Set struct {
	// Filter, if not nil, is asked once about two parts each time they come into reach.
	Filter    func(a, b *body.Part) bool
	Adjusters []Adjuster
	// Hook, if not nil, has the last word in each tick on the manifolds of parts that ask for it.
	Hook func(*Verdict)
	// Gravity is for the owner to keep up to date.
	Gravity geom.Vec3
	// Rewired holds the IDs of both bodies of each pair that has gained or lost a manifold. The owner empties it. A
	// restore adds none.
	Rewired []int32
	// Events holds the begins and ends so far, in no fixed order. The owner empties it.
	Events []Event

	// Striking holds, after an update, the pairs that may need an impact of their own, in no fixed order.
	// Some may be there twice.
	Striking []*Pair
	// Crushing is set by an update that has raised a body's Sag.
	Crushing bool
	// Hammered lists a body of each pair that is about to strike hard against something firm.
	Hammered []*body.Body

	tick        float64 // s
	bounceSpeed float64 // m/s
	step        kernel.Step

	activeList
	tracker
	bodies  []*body.Body // by ID, of those that have a pair
	links   [][]link     // by body ID
	seams   seams
	verdict Verdict
	driven  []*Pair // by the hook

	spare     []*Pair
	fresh     []Pair
	count     int
	manifolds slab[Manifold]
	contacts  slab[PartContact]
	linkSlab  slab[link]

	workers               []worker
	jobs                  int // of this update
	updateSome, drainSome func(worker, start, end int)
}

// NewSet returns an empty set.
func NewSet(workers int, tick, bounceSpeed float64) *Set {
	s := &Set{tick: tick, bounceSpeed: bounceSpeed, workers: make([]worker, workers)}
	s.step.Tick = float32(tick)
	s.updateSome, s.drainSome = s.updateRange, s.drainRange
	return s
}

// Len returns the number of pairs.
func (s *Set) Len() int { return s.count }

// Reserve makes room for the bodies whose IDs are below a count.
func (s *Set) Reserve(count int) {
	if more := count - len(s.links); more > 0 {
		s.links = append(s.links, make([][]link, more)...)
		s.bodies = append(s.bodies, make([]*body.Body, more)...)
		s.odometers = append(s.odometers, make([]odometer, more)...)
		s.outlines = append(s.outlines, make([]kernel.Outline, more)...)
	}
}

// Body returns the body of a pair that has an ID.
func (s *Set) Body(id int32) *body.Body { return s.bodies[id] }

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
	s.Reserve(int(max(a.ID, b.ID)) + 1)
	s.bodies[a.ID], s.bodies[b.ID] = a, b
	for side := range 2 {
		list := &s.links[p.body(side).ID]
		p.places[side] = int32(len(*list))
		other := p.body(1 - side)
		*list = s.linkSlab.append(*list, link{pair: p, other: other.ID, fixed: other.Kind != body.Dynamic, sensing: other.Sensing})
	}
	return p
}

func (s *Set) allocate() *Pair {
	const ahead = 4
	if last := len(s.spare) - 1; last >= 0 {
		kernel.Prefetch(s.spare[max(0, last-ahead)])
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
	if p.listing != unlisted {
		s.unlist(s.find(p))
	}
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
			s.bodies[owner.ID] = nil
		}
	}
	for i := range p.Contacts {
		s.Events = p.Contacts[i].end(s.Events)
	}
	if len(p.Manifolds) > 0 {
		s.Rewired = append(s.Rewired, p.A.ID, p.B.ID)
	}
	s.manifolds.release(p.Manifolds)
	s.contacts.release(p.Contacts)
	s.count--
	*p = Pair{}
	s.spare = append(s.spare, p)
}

// prefetchForRemoval fetches what removing some pairs will touch. Each step needs what the last fetched.
func (s *Set) prefetchForRemoval(pairs []*Pair) {
	for _, p := range pairs {
		kernel.Prefetch(p)
	}
	for _, p := range pairs {
		kernel.PrefetchPart(p.A, 0, 1)
		kernel.PrefetchPart(p.B, 0, 1)
		if p.listing == listedNear {
			kernel.Prefetch(&s.near[p.place])
		}
	}
	for _, p := range pairs {
		for side, list := range [...][]link{s.links[p.A.ID], s.links[p.B.ID]} {
			kernel.Prefetch(&list[p.places[side]])
			kernel.Prefetch(&list[len(list)-1])
		}
	}
	for i, p := range pairs {
		for _, list := range [...][]link{s.links[p.A.ID], s.links[p.B.ID]} {
			kernel.Prefetch(list[len(list)-1].pair)
		}
		if i < len(s.near) {
			kernel.Prefetch(s.near[len(s.near)-1-i].pair)
		}
	}
}

// Shed frees the scratch space.
func (s *Set) Shed() {
	s.shed()
	s.Striking, s.Rewired = nil, slices.Clone(s.Rewired)
	s.Events = slices.Clone(s.Events)
	clear(s.workers)
}
