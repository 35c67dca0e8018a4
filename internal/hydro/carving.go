package hydro

import (
	"cmp"
	"slices"

	"github.com/clinker-physics/clinker/internal/bvh"
	"github.com/clinker-physics/clinker/internal/geom"
	"github.com/clinker-physics/clinker/internal/solid"
)

// Carving works out what remains of each of a body's pieces among the others. The result depends on the pieces
// alone, and not on the edits that led to them.
type Carving struct {
	pieces []piece // in the order given
	ranking
	solids *ranking // the same without the air; made when first needed
	done   int      // of pieces
}

// ranking is some pieces by precedence. Of two that overlap the larger keeps the overlap, since it would
// otherwise be cut to shreds by the many small ones that can touch it. Meshes come before all else, so that they stay whole.
type ranking struct {
	ranked []*piece
	tree   bvh.Ranked
}

func byPrecedence(a, b *piece) int {
	switch {
	case a.isMesh() == b.isMesh():
		return cmp.Compare(b.size, a.size)
	case a.isMesh():
		return -1
	}
	return 1
}

func (r *ranking) plant() {
	r.tree.Build(len(r.ranked), func(rank int) geom.Box { return r.ranked[rank].reach })
}

// Scratch is memory for one worker. The zero value is ready.
type Scratch struct {
	arena  solid.Arena
	near   []*piece // those near one piece,
	nearTo *piece   // which is this
	chosen []*piece
}

// shelterGap is the widest gap in which the water does not reach a face.
const shelterGap = 0.04 // m

// NewCarving begins on some pieces. It takes from an earlier carving, which may be nil, all that the
// differences between them cannot have changed.
func NewCarving(pieces []Piece, earlier *Carving) *Carving {
	c := &Carving{pieces: make([]piece, len(pieces)), ranking: ranking{ranked: make([]*piece, len(pieces))}}
	if earlier == nil {
		earlier = new(Carving)
	}
	changed := c.inherit(pieces, earlier.pieces)
	for i := range c.pieces {
		c.ranked[i] = &c.pieces[i]
		c.pieces[i].rank = i
	}
	slices.SortFunc(c.ranked, func(a, b *piece) int { return cmp.Or(byPrecedence(a, b), cmp.Compare(a.rank, b.rank)) })
	for rank, p := range c.ranked {
		p.rank = rank
	}
	c.plant()
	if len(earlier.pieces) > 0 {
		c.undoNear(changed)
	}
	return c
}

// inherit copies each piece that is among the old ones, and in the same order. It returns the rest of both.
func (c *Carving) inherit(pieces []Piece, old []piece) (changed []*piece) {
	var places map[Piece]int
	next := 0 // the first old piece that may still be matched
	for i, given := range pieces {
		match := next
		if next < len(old) && old[next].Piece != given {
			if places == nil {
				places = placesOf(old[next:], next)
			}
			match = places[given] - 1
		}
		if match < next || match == len(old) {
			c.pieces[i] = newPiece(given)
			changed = append(changed, &c.pieces[i])
			continue
		}
		for ; next < match; next++ {
			changed = append(changed, &old[next])
		}
		c.pieces[i] = old[match]
		next++
	}
	for ; next < len(old); next++ {
		changed = append(changed, &old[next])
	}
	return changed
}

// undoNear has the pieces carved again that some changed ones may have a bearing on.
func (c *Carving) undoNear(changed []*piece) {
	var tree bvh.Ranked
	var s Scratch
	tree.Build(len(changed), func(i int) geom.Box { return changed[i].reach })
	for i := range c.pieces {
		p := &c.pieces[i]
		around := p.reach.Grown(shelterGap)
		if !p.measured || !tree.Any(around, len(changed), func(int) bool { return true }) {
			continue
		}
		isNear := func(i int) bool { return p.solid().Near(changed[i].solid(), shelterGap) }
		cuts := func(i int) bool { return (byPrecedence(changed[i], p) <= 0 || p.Air != Solid) && isNear(i) }
		calm := !p.busy && c.list(around, len(c.pieces), mostBoxes, &s.near)
		p.measured = calm && !tree.Any(p.reach, len(changed), cuts)
		p.exposed = p.exposed && p.measured && !tree.Any(around, len(changed), isNear)
	}
}

// placesOf gives each piece's place plus one, counting from first.
func placesOf(pieces []piece, first int) map[Piece]int {
	places := make(map[Piece]int, len(pieces))
	for i := len(pieces) - 1; i >= 0; i-- {
		places[pieces[i].Piece] = first + i + 1
	}
	return places
}

// Advance carves as far as some number of pieces.
func (c *Carving) Advance(count int, s *Scratch) {
	for ; c.done < count; c.done++ {
		p := &c.pieces[c.done]
		s.nearTo = nil
		if !p.measured {
			c.measure(p, s)
		}
		if !p.measured && p.Air != Solid {
			p.declared = p.declare(c.room(p, s))
		}
		if !p.exposed {
			c.expose(p, s)
		}
		p.measured, p.exposed = true, true
	}
}

// Hull finishes the carving, and returns its hull. found may be nil.
func (c *Carving) Hull(found *Found, s *Scratch) *Hull {
	c.Advance(len(c.pieces), s)
	total := found.capacity()
	for i := range c.pieces {
		total += c.pieces[i].rest.Amount
	}
	for i := range c.pieces {
		if p := &c.pieces[i]; p.cells == nil && p.needsExactCells(total) {
			rest, _ := c.carve(p, p.rank, anyPiece, s)
			for _, fragment := range rest {
				p.cells = append(p.cells, newPolyhedron(fragment.Clone()))
			}
		}
	}
	*s = Scratch{arena: s.arena} // Its lists would keep the pieces alive.
	return assemble(c.pieces, found, total)
}

// StandIn returns a hull that costs little, for use until the carving is done. Each piece counts in full, as a
// box of its own volume, and the water finds no face to resist.
func StandIn(pieces []Piece, found *Found) *Hull {
	whole := make([]piece, len(pieces))
	total := found.capacity()
	for i, given := range pieces {
		p, frame := &whole[i], given.Pose.Frame()
		*p = newPiece(given)
		p.rest = p.Shape.Moments()
		p.cells = []cell{blockLike(&p.rest, &frame)}

		if p.Air != Solid {
			p.declared = p.declare(p.size)
		}
		total += p.size
	}
	return assemble(whole, found, total)
}

func anyPiece(*piece) bool { return true }

// Limits on how many pieces may be near one that is cut exactly.
const (
	mostBoxes      = 96
	mostNeighbours = 32
)

// list sets a list to the pieces before a rank whose boxes overlap a given one, in order of precedence. It reports
// false if they are more than a limit.
func (c *Carving) list(box geom.Box, before, most int, list *[]*piece) bool {
	*list = (*list)[:0]
	crowded := c.tree.Any(box, before, func(rank int) bool {
		*list = append(*list, c.ranked[rank])
		return len(*list) > most
	})
	if !crowded {
		slices.SortFunc(*list, func(a, b *piece) int { return cmp.Compare(a.rank, b.rank) })
	}
	return !crowded
}

// neighbours returns, in order of precedence, the other pieces before a rank that accept takes and that may reach
// into a box near p. It reports false if there are too many.
func (c *Carving) neighbours(p *piece, box geom.Box, before int, accept func(*piece) bool, s *Scratch) ([]*piece, bool) {
	if s.nearTo != p {
		s.nearTo = p
		p.busy = !c.list(p.reach.Grown(shelterGap), len(c.pieces), mostBoxes, &s.near)
		s.near = slices.DeleteFunc(s.near, func(other *piece) bool {
			return p.busy || other == p || !p.solid().Near(other.solid(), shelterGap)
		})
	}
	s.chosen = append(s.chosen[:0], s.near...)
	if p.busy && !c.list(box, before, mostNeighbours, &s.chosen) { // One side of a crowded deck may be clear.
		return nil, false
	}
	s.chosen = slices.DeleteFunc(s.chosen, func(other *piece) bool {
		return other == p || other.rank >= before || !accept(other) || !other.reach.Overlaps(box)
	})
	return s.chosen, len(s.chosen) <= mostNeighbours
}

// tooIntricate reports whether to cut p by some others would surely pass its budget, or cannot be done exactly.
func tooIntricate(p *piece, others []*piece) bool {
	const most = 8000 // pairs of faces: a sphere and two others
	faces := 0
	for _, other := range others {
		if p.isMesh() || other.isMesh() {
			return true
		}
		faces += len(other.solid().Faces)
	}
	return faces*len(p.solid().Faces) > most
}
