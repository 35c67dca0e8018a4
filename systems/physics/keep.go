package physics

import (
	"cmp"
	"fmt"
	"reflect"
	"slices"
)

// Keep makes a system's own state a part of every snapshot, under a name. Keeping a name again replaces it.
//
// What save returns must not change afterwards, so clone its slices, and restore must not change what it
// is given. restore runs once the world is back, and is given the zero T by a snapshot that lacks the name
// and after World.Reset.
//
// T may be made of numbers, bools, strings, arrays, slices, pointers and structs, exported or not. It names
// entities by [Engine.Key]. Its layout is its stored form, so a new layout needs a new name. A field with the
// tag `wire:"-"` may be of any type, and is not stored. If T has a method Validate() error, a stored state
// that fails it is refused before anything is restored.
func Keep[T any](engine *Engine, name string, save func() T, restore func(T)) error {
	if err := codec.Check(reflect.TypeFor[T]()); err != nil {
		return fmt.Errorf("physics: Keep: the state of %q cannot be stored: %w", name, err)
	}
	if save == nil || restore == nil {
		return fmt.Errorf("physics: Keep: %q needs both a save and a restore function", name)
	}
	k := keeper{name: name, save: func() any { return new(save()) }, read: readState[T]}
	k.restore = func(state any) {
		value, _ := state.(*T)
		restore(*cmp.Or(value, new(T)))
	}
	if i, found := engine.findKeeper(name); found {
		engine.keepers[i] = k
	} else {
		engine.keepers = slices.Insert(engine.keepers, i, k)
	}
	return nil
}

// keeper is a call of Keep. Each state is a *T, or nil for the zero T.
type keeper struct {
	name    string
	save    func() any
	read    func(*kept) (any, error)
	restore func(any)
}

// kept is a keeper's state in a snapshot: the value, or else its stored form.
type kept struct {
	name, data string
	value      any `wire:"-"`
}

func (k *kept) stored() []byte {
	if k.value == nil {
		return []byte(k.data)
	}
	return codec.Append(nil, k.value)
}

func readState[T any](k *kept) (any, error) {
	if value, ok := k.value.(*T); ok {
		return value, nil
	}
	value := new(T)
	err := codec.Read(k.stored(), value)
	if checked, ok := any(value).(interface{ Validate() error }); ok && err == nil {
		err = checked.Validate()
	}
	return value, err
}

func (e *Engine) findKeeper(name string) (int, bool) {
	return slices.BinarySearchFunc(e.keepers, name, func(k keeper, name string) int { return cmp.Compare(k.name, name) })
}

// readKept returns the state for each keeper.
func (e *Engine) readKept(all []kept) (states []any, err error) {
	states = make([]any, len(e.keepers))
	for _, k := range all {
		i, found := e.findKeeper(k.name)
		if !found {
			return nil, fmt.Errorf("the snapshot has the state of %q, which this engine does not keep; make that system first", k.name)
		}
		if states[i], err = e.keepers[i].read(&k); err != nil {
			return nil, fmt.Errorf("%w: the state of %q: %w", ErrDamaged, k.name, err)
		}
	}
	return states, nil
}
