package history

import (
	"cmp"
	"fmt"
	"maps"
	"reflect"
	"slices"

	"github.com/clinker-physics/clinker/internal/format"
)

// Keeper makes a system's own state a part of every snapshot.
type Keeper[T any] struct {
	Save func() T
	// Restore is given the zero T by a snapshot that lacks the state, and after a reset.
	Restore func(T)
	// Store returns a pointer to the stored form, and Load is its inverse.
	Store func(*T) any
	Load  func(*format.Kept) (*T, error)
}

// Keepers is the keepers of one engine. The zero value has none.
type Keepers struct {
	byName   map[string]keeper
	upgrades map[string][]upgrade // by the name in a snapshot, the oldest first
}

// keeper is a Keeper of any type. Each state is a *T, or nil for the zero T.
type keeper struct {
	state   reflect.Type
	save    func() kept
	read    func(*kept) (any, error)
	restore func(any)
}

// upgrade reads a state for the keeper of another name, or of a newer layout.
type upgrade struct {
	name string
	read func(*format.Kept) (any, error)
}

// kept is a state in a snapshot: a value and how to store it, or else only its stored form.
type kept struct {
	format.Kept
	value any
	store func() any
}

func (k *kept) stored() *format.Kept {
	if k.value == nil {
		return &k.Kept
	}
	return new(format.NewKept(k.Name, k.store()))
}

// Keep adds a keeper, or replaces the one of that name.
func Keep[T any](all *Keepers, name string, k Keeper[T]) {
	if all.byName == nil {
		all.byName = map[string]keeper{}
	}
	if all.byName[name].state != reflect.TypeFor[T]() { // What the upgrades give is then of no use.
		for former, list := range all.upgrades {
			all.upgrades[former] = slices.DeleteFunc(list, func(u upgrade) bool { return u.name == name })
		}
	}
	all.byName[name] = keeper{
		state: reflect.TypeFor[T](),
		save: func() kept {
			value := new(k.Save())
			return kept{Kept: format.Kept{Name: name}, value: value, store: func() any { return k.Store(value) }}
		},
		read: func(saved *kept) (any, error) {
			if value, ok := saved.value.(*T); ok {
				return value, nil
			}
			return k.Load(saved.stored())
		},
		restore: func(state any) {
			value, _ := state.(*T)
			k.Restore(*cmp.Or(value, new(T)))
		},
	}
}

// Upgrade has the state that was stored under a former name read for the keeper of a name. If the two are
// the same, that goes only for a state from version 1.
func Upgrade[T any](all *Keepers, former, name string, load func(*format.Kept) (*T, error)) error {
	if all.byName[name].state != reflect.TypeFor[T]() {
		return fmt.Errorf("no state of type %v is kept as %q; call Keep first", reflect.TypeFor[T](), name)
	}
	if all.upgrades == nil {
		all.upgrades = map[string][]upgrade{}
	}
	read := func(stored *format.Kept) (any, error) { return load(stored) }
	all.upgrades[former] = append(all.upgrades[former], upgrade{name, read})
	return nil
}

func (all *Keepers) names() []string { return slices.Sorted(maps.Keys(all.byName)) }

func (all *Keepers) save() (states []kept) {
	for _, name := range all.names() {
		states = append(states, all.byName[name].save())
	}
	return states
}

// read returns the state for each keeper by name, if every state has one and is sound.
func (all *Keepers) read(saved []kept) (map[string]any, error) {
	states := map[string]any{}
	for i := range saved {
		name, state, err := all.readOne(&saved[i])
		if err != nil {
			return nil, err
		}
		if states[name] != nil {
			return nil, fmt.Errorf("the snapshot has two states for %q, one of them under a former name", name)
		}
		states[name] = state
	}
	return states, nil
}

func (all *Keepers) readOne(saved *kept) (name string, state any, err error) {
	name = saved.Name
	k, isKept := all.byName[name]
	upgrades := all.upgrades[name]
	switch {
	case len(upgrades) > 0 && saved.ByPosition:
		name = upgrades[0].name
		state, err = upgrades[0].read(saved.stored())
	case len(upgrades) > 0 && !isKept:
		latest := upgrades[len(upgrades)-1]
		name = latest.name
		state, err = latest.read(saved.stored())
	case isKept:
		state, err = k.read(saved)
	default:
		return "", nil, fmt.Errorf("the snapshot has the state of %q, which this engine does not keep; make that system first", name)
	}
	if err != nil {
		return "", nil, fmt.Errorf("the state of %q: %w", saved.Name, err)
	}
	return name, state, nil
}

func (all *Keepers) restore(states map[string]any) {
	for _, name := range all.names() {
		all.byName[name].restore(states[name])
	}
}

// Reset gives every keeper its zero state.
func (all *Keepers) Reset() { all.restore(nil) }
