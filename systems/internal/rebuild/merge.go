package rebuild

import (
	"fmt"
	"slices"

	"github.com/clinker-physics/clinker/components"
	clinker "github.com/clinker-physics/clinker/ecs"
	"github.com/clinker-physics/clinker/internal/body"
	"github.com/clinker-physics/clinker/internal/check"
	"github.com/clinker-physics/clinker/internal/geom"
	"github.com/clinker-physics/clinker/systems/internal/fold"
	"github.com/clinker-physics/clinker/systems/internal/store"
	"github.com/mlange-42/arche/ecs"
)

// Merge makes the body other a group within the body into.
func (r *Rebuilder) Merge(into, other ecs.Entity) error {
	a, err := r.bodyOf(into)
	if err != nil {
		return err
	}
	b, err := r.bodyOf(other)
	if err != nil {
		return err
	}
	within := a.UnitPose().Relative(b.UnitPose())
	if err := r.checkMerge(a, b, within); err != nil {
		return err
	}

	end := r.begin(a, b)
	wasA, wasB := r.formerOf(a), r.formerOf(b)
	r.limitDepth(into, other)
	r.mergeJoints(a, other)
	r.mergeForce(into, b, within.Rotation)
	r.mergeHydrodynamics(a, b)
	r.mergeHollows(a, b, within.Rotation)
	r.mergeOverrides(a, b, within)
	r.Commands.Merge(a, b)
	r.place(other, into, r.scaleOf(into), within, r.scaleOf(other))
	clinker.Remove[components.Body](r.world, other)
	clinker.Remove[components.Velocity](r.world, other)
	r.Folder.FlushEdits()

	r.shareMomentum([]*body.Body{&wasA.Body, &wasB.Body}, []*body.Body{a})
	carryWater(a, wasA.carried+wasB.carried)
	end(a)
	return nil
}

// hoistedDepth is how deep a hierarchy is left when it would have become too deep.
const hoistedDepth = 16

// checkMerge refuses a merge after which any part would be set aside.
func (r *Rebuilder) checkMerge(a, b *body.Body, within geom.Pose) error {
	into, other := entityOf(a), entityOf(b)
	lineage := slices.Collect(r.Folder.Lineage(into))
	var fault check.First
	if slices.Contains(lineage, other) {
		return fmt.Errorf("entity %d is entity %d or lies below it", into.ID(), other.ID())
	}
	fault.Between("its number of ancestors", float64(len(lineage)-1), 0, fold.MaxDepth-hoistedDepth-1, "")
	fault.Between("the ratio of their scales", r.scaleOf(other)/r.scaleOf(into), fold.MinScale, fold.MaxScale, "")
	if a.Kind == body.Dynamic {
		fault.Between("their mass", a.Mass+b.Mass, 0, body.MaxMass, " kg")
	}
	fault.Vector("the other's place", within.Position, body.MaxSize, " m")
	for _, p := range b.Parts {
		fault.Vector("the place of a part", within.Apply(p.Pose.Position), body.MaxSize, " m")
		if a.Kind == body.Dynamic && !fold.MayBeDynamic(&p.Shape, p.Collides) {
			id := store.EntityOf(p.Tag).ID()
			return fmt.Errorf("entity %d is a plane, or a mesh that collides, which cannot be on a dynamic body", id)
		}
	}
	if fault.Err != nil {
		return fmt.Errorf("entity %d into entity %d: %s: %w", other.ID(), into.ID(), fault.Field, fault.Err)
	}
	return nil
}

// limitDepth moves some of what lies deep below other directly below it, if that would otherwise have too many
// ancestors. Merging the whole into each new block, again and again, makes such a chain.
func (r *Rebuilder) limitDepth(into, other ecs.Entity) {
	var hoisted []ecs.Entity
	deepest := 0
	for entity, depth := range r.below(other) {
		deepest = depth
		if depth > 1 && depth%hoistedDepth == 1 {
			hoisted = append(hoisted, entity)
		}
	}
	if len(slices.Collect(r.Folder.Lineage(into)))+deepest <= fold.MaxDepth {
		return
	}
	places := make([]fold.Placement, len(hoisted))
	for i, entity := range hoisted {
		places[i], _ = r.Folder.Locate(entity)
	}
	for i, entity := range hoisted {
		if r.Folder.RecordsOf(entity).Declared { // Its transform is in the world.
			r.set(entity, components.Parent{Entity: other})
		} else {
			r.place(entity, other, r.scaleOf(other), places[i].Pose, places[i].Scale)
		}
	}
}
