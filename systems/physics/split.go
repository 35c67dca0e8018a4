package physics

import (
	"slices"

	"github.com/clinker-physics/clinker/internal/body"
	"github.com/clinker-physics/clinker/internal/check"
	"github.com/mlange-42/arche/ecs"
)

// Split breaks a body into its connected pieces, and returns the new bodies. Parts are connected
// if their shapes come within gap metres, whether or not they collide; zero is 5 mm. The body keeps
// the piece that its own shape is in, or else the heaviest. A part with no shape, and a piece with
// no mass, go with the nearest piece that has mass.
func (e *Engine) Split(entity ecs.Entity, gap float64) ([]ecs.Entity, error) {
	var fault check.First
	if fault.Between("Split", gap, 0, body.MaxSize, " m"); fault.Err != nil {
		return nil, Problem{entity, "Split: gap", fault.Err}
	}
	bodies, err := e.rebuildable("Split", entity)
	if err != nil {
		return nil, err
	}
	if gap == 0 {
		gap = body.Slop
	}
	was := *bodies[0]
	was.Parts = slices.Clone(was.Parts)
	pieces, count := was.Pieces(gap)

	// Work out every move before making any.
	pieceOf := map[ecs.Entity]int{entity: 0}
	for i, p := range was.Parts {
		pieceOf[entityOf(p.Tag)] = pieces[i]
	}
	moves := map[int]placement{}
	for i, p := range was.Parts {
		if n := e.node(entityOf(p.Tag)); n.entity != entity && e.pieceAbove(n, pieceOf) != pieces[i] {
			moves[i], _ = e.locate(n, &fault)
		}
	}

	roots := []ecs.Entity{entity}
	for range count - 1 {
		root := e.world.NewEntity()
		e.makeBody(root, entity, *e.ids.transform.of(e.world, entity))
		roots, e.spawned = append(roots, root), append(e.spawned, root)
	}
	for i, p := range was.Parts {
		if place, moved := moves[i]; moved {
			e.place(entityOf(p.Tag), roots[pieces[i]], place.pose, place.scale)
		}
	}
	e.foldTouched()
	for _, root := range roots[1:] {
		e.carryOn(root, &was)
	}
	return roots[1:], nil
}

// pieceAbove returns the piece that an entity would go with if it kept its parent.
func (e *Engine) pieceAbove(n *node, pieceOf map[ecs.Entity]int) int {
	for n = e.node(n.parent); n != nil; n = e.node(n.parent) {
		if piece, ok := pieceOf[n.entity]; ok {
			return piece
		}
	}
	return -1
}
