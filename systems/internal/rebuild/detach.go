package rebuild

import (
	"fmt"
	"slices"

	"github.com/clinker-physics/clinker/components"
	clinker "github.com/clinker-physics/clinker/ecs"
	"github.com/clinker-physics/clinker/internal/body"
	"github.com/clinker-physics/clinker/internal/check"
	"github.com/clinker-physics/clinker/systems/internal/fold"
	"github.com/go-gl/mathgl/mgl64"
	"github.com/mlange-42/arche/ecs"
)

// Detach makes a part or a group a body of its own.
func (r *Rebuilder) Detach(entity ecs.Entity) error {
	place, placed := r.Folder.Locate(entity)
	if !placed || place.Owner == nil || r.Folder.RecordsOf(entity).Declared {
		return fmt.Errorf("entity %d is not a part or a group below a body", entity.ID())
	}
	owner := entityOf(place.Owner)
	b, err := r.bodyOf(owner)
	if err != nil {
		return err
	}
	var fault check.First
	fault.Between("its overall scale", place.Scale, fold.MinScale, fold.MaxScale, "")
	if fault.Err != nil {
		return fmt.Errorf("entity %d: %s: %w", entity.ID(), fault.Field, fault.Err)
	}

	end := r.begin(b)
	was := r.formerOf(b)
	if was.override != nil {
		r.shareOverride(was, r.leaving(was, entity), []ecs.Entity{owner, entity}, place.Pose)
	}
	if f := r.Store.Force.Of(entity); f != nil && !f.Point.Set { // On a body it would move to the centre of mass.
		f.Point.Set, f.Point.Value = true, mgl64.Vec3{}
	}
	r.paint(entity, r.colorOf(entity))
	clinker.Remove[components.Parent](r.world, entity)
	r.makeBody(entity, owner, place.Pose, fold.TransformOf(place.InWorld(), place.Scale))
	r.Folder.FlushEdits()

	after := []*body.Body{b, r.Folder.RecordsOf(entity).Body}
	r.inheritAcceleration(after[1], owner, place.Pose.Rotation)
	r.carryOn(was, after)
	end(after...)
	return nil
}

// leaving gives 1 for each of a body's parts that is or lies below an entity, and 0 for the rest.
func (r *Rebuilder) leaving(was *former, entity ecs.Entity) []int {
	pieceOf := make([]int, len(was.Parts))
	leave := func(entity ecs.Entity) {
		if part := r.Folder.RecordsOf(entity).Part; part != nil && part.Body.Key == was.Key {
			i, _ := slices.BinarySearchFunc(was.Parts, part, body.ByKey)
			pieceOf[i] = 1
		}
	}
	leave(entity)
	for below := range r.below(entity) {
		leave(below)
	}
	return pieceOf
}
