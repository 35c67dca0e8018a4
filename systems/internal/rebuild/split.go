package rebuild

import (
	"slices"

	"github.com/clinker-physics/clinker/systems/internal/fold"
	"github.com/clinker-physics/clinker/systems/internal/store"
	"github.com/mlange-42/arche/ecs"
)

// Split breaks a body into its connected pieces, and returns the new bodies.
func (r *Rebuilder) Split(entity ecs.Entity, gap float64) ([]ecs.Entity, error) {
	b, err := r.bodyOf(entity)
	if err != nil {
		return nil, err
	}
	was := *b
	was.Parts = slices.Clone(was.Parts)
	pieces, count := was.Pieces(gap)

	// Work out every move before making any.
	pieceOf := map[ecs.Entity]int{entity: 0}
	for i, p := range was.Parts {
		pieceOf[store.EntityOf(p.Tag)] = pieces[i]
	}
	moves := map[int]fold.Placement{}
	for i, p := range was.Parts {
		if part := store.EntityOf(p.Tag); part != entity && r.pieceAbove(part, pieceOf) != pieces[i] {
			moves[i], _ = r.folder.Locate(part)
		}
	}

	roots := []ecs.Entity{entity}
	for range count - 1 {
		root := r.world.NewEntity()
		r.makeBody(root, entity, *r.store.Transform.Of(entity))
		r.folder.NoteSpawn(root)
		roots = append(roots, root)
	}
	for i, p := range was.Parts {
		if place, moved := moves[i]; moved {
			r.place(store.EntityOf(p.Tag), roots[pieces[i]], place.Pose, place.Scale)
		}
	}
	r.folder.FlushEdits()
	for _, root := range roots[1:] {
		r.carryOn(root, &was)
	}
	return roots[1:], nil
}

// pieceAbove returns the piece that an entity would go with if it kept its parent.
func (r *Rebuilder) pieceAbove(entity ecs.Entity, pieceOf map[ecs.Entity]int) int {
	for ancestor := range r.folder.Lineage(entity) {
		if piece, ok := pieceOf[ancestor]; ok && ancestor != entity {
			return piece
		}
	}
	return -1
}
