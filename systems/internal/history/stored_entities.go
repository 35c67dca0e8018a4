package history

import (
	"fmt"
	"reflect"
	"slices"

	"github.com/clinker-physics/clinker/internal/format"
	"github.com/clinker-physics/clinker/internal/wire"
	"github.com/clinker-physics/clinker/systems/internal/fold"
	"github.com/clinker-physics/clinker/systems/internal/store"
	"github.com/mlange-42/arche/ecs"
)

// The names of components and of their fields are a promise to games, so they are matched with those of
// package format by name. A field that has no stored form is an error, and never a silent loss.
var componentCodec = wire.Codec{Handle: reflect.TypeFor[ecs.Entity](), Strict: true}

// columns holds, for each kind of component, a list of keys and values.
type columns [len(store.Kinds)]reflect.Value

func newColumns() *columns {
	var c columns
	for i, kind := range store.Kinds {
		row := reflect.StructOf([]reflect.StructField{{Name: "Key", Type: reflect.TypeFor[uint64]()}, {Name: "Value", Type: kind.Type}})
		c[i] = reflect.New(reflect.SliceOf(row)).Elem()
	}
	return &c
}

// add appends a row, and returns its value.
func (c *columns) add(kind int, key uint64) reflect.Value {
	list := c[kind]
	list.Grow(1)
	list.SetLen(list.Len() + 1)
	row := list.Index(list.Len() - 1)
	row.Field(0).SetUint(key)
	return row.Field(1)
}

// each calls convert with pointers to every column and to its section.
func (c *columns) each(sections *format.Components, convert func(column, section any) error) error {
	for i, kind := range store.Kinds {
		section := reflect.ValueOf(sections).Elem().FieldByName(kind.Name())
		if err := convert(c[i].Addr().Interface(), section.Addr().Interface()); err != nil {
			return fmt.Errorf("the component %s: %w", kind.Name(), err)
		}
	}
	return nil
}

// motionOf returns the motion of the body with a key, or nil.
func (s *Snapshot) motionOf(key uint64) *store.Motion {
	if i, found := s.sim.FindBody(key); found {
		return &s.motions[i].Motion
	}
	return nil
}

func (s *Snapshot) storeEntities(stored *format.Snapshot) error {
	entries, columns := s.ledger.except(nil), newColumns()
	slices.SortFunc(entries, byKey)
	for _, e := range entries {
		stored.Entities = append(stored.Entities, e.key)
		e.Values(s.motionOf(e.key), func(kind int) reflect.Value { return columns.add(kind, e.key) })
	}
	return columns.each(&stored.Components, func(column, section any) error { return componentCodec.Convert(section, column) })
}

func (s *Snapshot) loadEntities(stored *format.Snapshot) error {
	columns := newColumns()
	if err := columns.each(&stored.Components, componentCodec.Convert); err != nil {
		return err
	}
	var taken [len(store.Kinds)]int // Each column is in the order of the entities.
	take := func(kind int) reflect.Value {
		taken[kind]++
		return columns[kind].Index(taken[kind] - 1).Field(1)
	}
	for i, key := range stored.Entities {
		if key == 0 || i > 0 && key <= stored.Entities[i-1] || key > fold.EngineKeys|s.lastKey {
			return fmt.Errorf("entity %d has a key out of order", i)
		}
		var kinds store.KindSet
		for kind, column := range columns {
			if taken[kind] < column.Len() && column.Index(taken[kind]).Field(0).Uint() == key {
				kinds |= 1 << kind
			}
		}
		record, motion := store.RecordOf(kinds, take)
		s.ledger.add(i, &entry{key: key, Record: record})
		if saved := s.motionOf(key); saved != nil && kinds.HasBody() {
			*saved = motion
		}
	}
	for kind, column := range columns {
		if taken[kind] < column.Len() {
			return fmt.Errorf("a %s belongs to no entity, or is out of order", store.Kinds[kind].Name())
		}
	}
	return nil
}
