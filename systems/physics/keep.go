package physics

import (
	"fmt"
	"reflect"

	"github.com/clinker-physics/clinker/internal/format"
	"github.com/clinker-physics/clinker/internal/wire"
	"github.com/clinker-physics/clinker/systems/internal/history"
	"github.com/mlange-42/arche/ecs"
)

// Keep makes a system's own state a part of every snapshot, under a name. Keeping a name again replaces it.
//
// What save returns must not change afterwards, so clone its slices, and restore must not change what it
// is given. restore runs once the world is back, and is given the zero T by a snapshot that lacks the name
// and after World.Reset.
//
// T may be made of numbers, bools, strings, arrays, slices, pointers and structs, exported or not. It names
// entities by [Engine.Key]. If T has a method Validate() error, a stored state that fails it is refused before
// anything is restored.
//
// Fields are stored by name, so T may change. A new field is read as zero, one that has gone is dropped, and
// a number may change to any type that can hold it. The tag `wire:"Old"` keeps the name of a field that has been
// renamed, and one with the tag `wire:"-"` may be of any type and is not stored. For more, see [Upgrade].
func Keep[T any](engine *Engine, name string, save func() T, restore func(T)) error {
	if err := checkState[T](); err != nil {
		return fmt.Errorf("physics: Keep: the state of %q cannot be stored: %w", name, err)
	}
	if save == nil || restore == nil {
		return fmt.Errorf("physics: Keep: %q needs both a save and a restore function", name)
	}
	history.Keep(&engine.parts.Keepers, name, history.Keeper[T]{
		Save: save, Restore: restore, Store: func(state *T) any { return state }, Load: loadState[T],
	})
	return nil
}

// Upgrade lets the state that is kept under a name be restored from a snapshot that has it as an Old under a
// former name. Call it after [Keep].
//
// Snapshots of version 1 do not name their fields, so a state in one can be read only as the very type that
// wrote it. If the two names are the same, the upgrade is for those snapshots alone. Of two upgrades from one
// former name, the first is for those snapshots and the second for later ones.
func Upgrade[Old, T any](engine *Engine, former, name string, convert func(Old) T) error {
	if convert == nil {
		return fmt.Errorf("physics: Upgrade: %q needs a function to convert it", former)
	}
	if err := checkState[Old](); err != nil {
		return fmt.Errorf("physics: Upgrade: the state of %q cannot have been stored: %w", former, err)
	}
	err := history.Upgrade(&engine.parts.Keepers, former, name, func(stored *format.Kept) (*T, error) {
		old, err := loadState[Old](stored)
		if err != nil {
			return nil, err
		}
		return validated(new(convert(*old)))
	})
	if err != nil {
		return fmt.Errorf("physics: Upgrade: %w", err)
	}
	return nil
}

func checkState[T any]() error {
	return wire.Codec{Handle: reflect.TypeFor[ecs.Entity]()}.Check(reflect.TypeFor[T]())
}

func loadState[T any](stored *format.Kept) (*T, error) {
	state := new(T)
	if err := stored.Read(state); err != nil {
		return nil, err
	}
	return validated(state)
}

func validated[T any](state *T) (*T, error) {
	if checked, ok := any(state).(interface{ Validate() error }); ok {
		if err := checked.Validate(); err != nil {
			return nil, fmt.Errorf("%w: %w", ErrDamaged, err)
		}
	}
	return state, nil
}
