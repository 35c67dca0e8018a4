package ragdoll

import (
	"errors"
	"fmt"
	"slices"

	"github.com/clinker-physics/clinker/components"
	clinker "github.com/clinker-physics/clinker/ecs"
	"github.com/clinker-physics/clinker/internal/check"
	"github.com/clinker-physics/clinker/systems/internal/capsule"
	"github.com/clinker-physics/clinker/systems/physics"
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

// tiesOf looks at every joint in the world. A weld is a seat if the character was free to turn with it, or could not
// carry what it is welded to.
func (f *Factory) tiesOf(root ecs.Entity, locks components.Locks, mass float64) (t ties) {
	turns := locks&components.LockTurning != components.LockTurning
	id := ecs.ComponentID[components.Joint](f.world)
	for query := f.world.Query(ecs.All(id)); query.Next(); {
		j := (*components.Joint)(query.Get(id))
		ends := [...]ecs.Entity{f.bodyOf(j.A), f.bodyOf(j.B)}
		side := slices.Index(ends[:], root)
		if side < 0 || j.Broken || ends[0] == ends[1] {
			continue
		}
		other := ends[1-side]
		if !j.Collide {
			t.muted = append(t.muted, other)
		}
		if j.Kind == components.WeldJoint && (turns || !f.canCarry(other, mass)) {
			t.seated = true
		}
	}
	return t
}

// bodyOf returns the zero entity for the world.
func (f *Factory) bodyOf(entity ecs.Entity) ecs.Entity {
	if b, ok := f.engine.Body(entity); ok {
		return b.Entity()
	}
	return ecs.Entity{}
}

func (f *Factory) canCarry(entity ecs.Entity, mass float64) bool {
	b, ok := f.engine.Body(entity)
	return ok && b.Kind() == components.Dynamic && b.Mass() < mass
}

// sync has the engine read the game's edits.
func (f *Factory) sync() error {
	// Sync would only report these two. Detach returns them, and otherwise refuses the zero entity.
	err := f.engine.Detach(ecs.Entity{})
	if errors.Is(err, physics.ErrClosed) || errors.Is(err, physics.ErrLocked) {
		return errors.Unwrap(err)
	}
	f.engine.Sync()
	return nil
}
