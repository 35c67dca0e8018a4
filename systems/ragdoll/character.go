package ragdoll

import (
	"fmt"

	"github.com/clinker-physics/clinker/components"
	clinker "github.com/clinker-physics/clinker/ecs"
	"github.com/clinker-physics/clinker/internal/body"
	"github.com/clinker-physics/clinker/internal/check"
	"github.com/clinker-physics/clinker/systems/internal/capsule"
	"github.com/clinker-physics/clinker/systems/internal/store"
	"github.com/mlange-42/arche/ecs"
)

func sizeOf(c *components.Character) (capsule.Size, error) {
	var fault check.First
	size := capsule.OfCharacter(c, &fault)
	if fault.Err != nil {
		return size, fmt.Errorf("%s: %w", fault.Field, fault.Err)
	}
	return size, nil
}

func stow(world *ecs.World, entity ecs.Entity) stowed {
	return stowed{
		Character: optional[components.Character](world, entity).Value,
		Body:      optional[components.Body](world, entity).Value,
		Collider:  optional[components.Collider](world, entity),
		Mass:      optional[components.Mass](world, entity),
		Override:  optional[components.MassOverride](world, entity),
		Buoyant:   optional[components.Buoyant](world, entity),
	}
}

// strip takes off the components that make an entity a character, and leaves it a body.
func strip(world *ecs.World, entity ecs.Entity) {
	clinker.Remove[components.Character](world, entity)
	clinker.Remove[components.Shape](world, entity)
	clinker.Remove[components.Collider](world, entity)
	clinker.Remove[components.Mass](world, entity)
	clinker.Remove[components.MassOverride](world, entity)
	clinker.Remove[components.Buoyant](world, entity)
}

// values returns the components that have been stowed.
func (s *stowed) values() []any {
	values := []any{s.Character, s.Body}
	values = appendSet(values, s.Collider)
	values = appendSet(values, s.Mass)
	values = appendSet(values, s.Override)
	return appendSet(values, s.Buoyant)
}

// ties is what the game's joints make of a character.
type ties struct {
	seated bool         // A weld holds it in place, so a swap must not move it.
	muted  []ecs.Entity // the bodies that it does not collide with
}

// tiesOf reads the joints on a body. A weld is a seat if the character was free to turn with it, or could not
// carry what it is welded to.
func (f *Factory) tiesOf(root ecs.Entity, locks components.Locks, mass float64) (t ties) {
	turns := locks&components.LockTurning != components.LockTurning
	own := f.parts.Folder.BodyOf(root)
	for _, j := range own.Joints {
		other := j.Other(own)
		if !j.Collide {
			t.muted = append(t.muted, store.EntityOf(other.Tag))
		}
		stated := optional[components.Joint](f.world, store.EntityOf(j.Tag))
		welded := stated.Set && stated.Value.Kind == components.WeldJoint
		carried := other.Kind == body.Dynamic && other.Mass < mass
		if welded && (turns || !carried) {
			t.seated = true
		}
	}
	return t
}

// foldEdits has the engine read what a swap has done so far. It cannot fail, since the swap began with the same call.
func (f *Factory) foldEdits() { _ = f.parts.SyncAround() }
