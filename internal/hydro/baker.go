package hydro

import (
	"slices"

	"github.com/clinker-physics/clinker/internal/bvh"
	"github.com/clinker-physics/clinker/internal/geom"
	"github.com/clinker-physics/clinker/internal/shape"
)

// Piece is one of a body's shapes.
type Piece struct {
	Key   uint64
	Pose  geom.Pose
	Shape shape.Shape
	Air   Air
}

// Air says whether a piece declares a compartment.
type Air uint8

// What a piece can be.
const (
	Solid Air = iota
	Sealed
	Open // at the top
)

// Baker makes hulls. It keeps what it has worked out for each piece, so that an edit
// cuts only that piece and its neighbours again. A hull depends on the pieces alone,
// and not on the edits that led to them. The zero value is ready.
type Baker struct {
	pieces []*piece // by key
	tree   bvh.Tree[*piece]
	near   []*piece
	arena  arena
}

// shelterGap is the widest gap in which the water does not reach a face.
const shelterGap = 0.04 // m

// Bake returns the hull of the given pieces, which are in order of keys, or nil if there are none.
// If survey is not nil it is done, and its compartments are the hull's too.
func (b *Baker) Bake(pieces []Piece, survey *Survey) *Hull {
	old := b.pieces
	b.pieces = make([]*piece, 0, len(pieces))
	var changed []*solid
	remove := func() {
		b.tree.Remove(old[0].leaf)
		changed = append(changed, old[0].solid)
		old = old[1:]
	}
	for _, given := range pieces {
		for len(old) > 0 && old[0].Key <= given.Key && old[0].Piece != given {
			remove()
		}
		if len(old) > 0 && old[0].Piece == given {
			b.pieces = append(b.pieces, old[0])
			old = old[1:]
			continue
		}
		p := newPiece(given)
		p.leaf = b.tree.Add(bvh.Round(p.solid.bounds), p)
		b.pieces = append(b.pieces, p)
		changed = append(changed, p.solid)
	}
	for len(old) > 0 {
		remove()
	}
	b.tree.Settle()

	for _, edited := range changed {
		for _, p := range b.around(edited.bounds) {
			p.stale = p.stale || !p.solid.clearOf(edited, shelterGap) && !edited.clearOf(p.solid, shelterGap)
		}
	}
	var total float64
	if survey != nil {
		for _, c := range survey.Compartments {
			total += c.Capacity
		}
	}
	for _, p := range b.pieces {
		if p.stale {
			b.recut(p)
		}
		total += p.rest.Amount
	}
	for _, p := range b.pieces {
		if p.cells == nil && p.needsExactCells(total) {
			for _, s := range b.arena.carve(p, b.neighbours(p)) {
				p.cells = append(p.cells, newPolyhedron(s.clone()))
			}
		}
	}
	return assemble(b.pieces, survey, total)
}

// recut works out what remains of p among its neighbours, and which of its faces the water can reach.
func (b *Baker) recut(p *piece) {
	neighbours := b.neighbours(p)
	p.setRemainder(b.arena.carve(p, neighbours))
	if p.Shape.Kind == shape.Box && p.rest.Amount > 0 {
		p.standIn = p.block()
	}
	p.expose(&b.arena, neighbours)
	if p.Air != Solid {
		p.declared = p.declare(&b.arena, neighbours)
	}
}

// neighbours returns p and the pieces near it, in order of precedence.
func (b *Baker) neighbours(p *piece) []*piece {
	near := b.around(p.solid.bounds)
	slices.SortFunc(near, precedence)
	return near
}

func (b *Baker) around(box geom.Box) []*piece {
	rounded := bvh.Round(box.Grown(shelterGap))
	b.near = b.tree.Overlapping(&rounded, b.near[:0])
	return b.near
}
