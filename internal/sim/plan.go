package sim

import (
	"slices"

	"github.com/clinker-physics/clinker/internal/body"
	"github.com/clinker-physics/clinker/internal/contact"
	"github.com/clinker-physics/clinker/internal/island"
	"github.com/clinker-physics/clinker/internal/solver"
)

// plan is how the solver's work is divided. It follows from the awake bodies and
// their constraints in order of keys, and from nothing else in the world's history.
type plan struct {
	islands     island.Graph
	constraints []solver.Constraint
	edges       []island.Edge
	sources     []source // by constraint
	joints      int      // They come first.
	outdated    bool
	hits        []solver.Hit
	packSome    func(worker, start, end int)
}

type source struct {
	pair     *contact.Pair
	manifold int
}

func (s *Sim) buildIslands(lulled []*body.Body) {
	s.replan()
	if len(lulled) > 0 {
		s.lullIslands(lulled)
		s.replan()
	}
	s.clock(&s.Islands)
}

func (s *Sim) replan() {
	s.ListAwake()
	if !s.outdated && !s.contacts.Changed && len(s.islands.Bundles) > 0 {
		return
	}
	s.outdated, s.contacts.Changed = false, false
	s.constraints, s.edges, s.sources = s.constraints[:0], s.edges[:0], s.sources[:0]
	s.listJoints()
	s.listManifolds()
	s.islands.Build(s.dynamic, s.edges, s.Splitting, s.team.Workers())
	s.solver.Reset(s.awake, s.dynamic, s.constraints, s.edges, len(s.islands.Bundles))
	s.ready = slices.Grow(s.ready[:0], len(s.awake))[:len(s.awake)]
	const worthSharing = 512
	grain := 1
	if len(s.edges) < worthSharing {
		grain = len(s.islands.Bundles)
	}
	s.team.For(len(s.islands.Bundles), grain, s.packSome)
}

func (s *Sim) listJoints() {
	for i := 0; i < s.dynamic && s.jointCount > 0; i++ {
		b := s.awake[i]
		for _, j := range b.Joints {
			if edge := (island.Edge{A: node(j.A), B: node(j.B)}); b.Index == max(edge.A, edge.B) && j.Other(b).Present {
				s.constraints = append(s.constraints, solver.Constraint{A: j.A, B: j.B, Joint: j})
				s.edges, s.sources = append(s.edges, edge), append(s.sources, source{})
			}
		}
	}
	s.joints = len(s.constraints)
}

func (s *Sim) listManifolds() {
	for e := range s.contacts.Touching {
		p, edge := e.Pair, island.Edge{A: s.nodes[e.A], B: s.nodes[e.B]}
		for i := 0; i < len(p.Manifolds) && max(edge.A, edge.B) != island.None; i++ {
			s.constraints = append(s.constraints, solver.Constraint{A: p.A, B: p.B, Manifold: &p.Manifolds[i].Manifold})
			s.edges, s.sources = append(s.edges, edge), append(s.sources, source{p, i})
		}
	}
}

func node(b *body.Body) int32 {
	if b.Kind != body.Dynamic || !b.Awake {
		return island.None
	}
	return b.Index
}

func (s *Sim) pack(_, start, end int) {
	for i := start; i < end; i++ {
		b := &s.islands.Bundles[i]
		s.islands.Colour(b)
		s.solver.Pack(i, b.Bodies, b.Edges, b.Groups)
	}
}

// Counts describes the last step's plan.
type Counts struct {
	Bodies, Awake, Pairs, Contacts, Joints, Islands int
	Split, Serial, Groups                           int // constraints in split islands, those solved serially, and parallel groups
}

// Count describes the last step's plan.
func (s *Sim) Count() Counts {
	c := Counts{Bodies: s.count, Pairs: s.contacts.Len(), Contacts: len(s.constraints) - s.joints, Joints: s.joints, Islands: len(s.islands.Islands)}
	for _, b := range s.awake {
		if b.Awake {
			c.Awake++
		}
	}
	if len(s.islands.Bundles) > 0 {
		split := &s.islands.Bundles[0]
		c.Split, c.Serial, c.Groups = len(split.Edges), len(split.Edges), len(split.Groups)
		if c.Groups > 0 {
			c.Serial -= int(split.Groups[c.Groups-1])
		}
	}
	return c
}

// Solved yields the manifolds of the last step, each with its group if its island was split, or
// else −1. It yields nothing once an edit has changed them.
func (s *Sim) Solved(yield func(p *contact.Pair, m *contact.Manifold, group int) bool) {
	for i := 0; i < len(s.islands.Bundles) && !s.contacts.Changed; i++ {
		b := &s.islands.Bundles[i]
		for place, edge := range b.Edges {
			group := -1
			if b.Split {
				group, _ = slices.BinarySearch(b.Groups, int32(place+1))
			}
			if from := s.sources[edge]; from.pair != nil && !yield(from.pair, &from.pair.Manifolds[from.manifold], group) {
				return
			}
		}
	}
}

// Island returns the first body of the island that b was in at the last step, or nil.
func (s *Sim) Island(b *body.Body) *body.Body {
	if s.outdated || b.Index < 0 || int(b.Index) >= s.dynamic {
		return nil
	}
	return s.awake[s.islands.Islands[s.islands.Of(b.Index)].Bodies[0]]
}
