// Package assets holds the hulls and meshes that components name by handle, and turns a Shape component
// into the simulation's shape and back.
package assets

import (
	"slices"

	"github.com/clinker-physics/clinker/components"
	"github.com/clinker-physics/clinker/internal/shape"
)

// Table is an engine's geometry. The zero value is empty.
type Table struct {
	slots   Slots
	handles map[identity]components.Handle
	added   map[identity]bool // for the present world
}

// Slots is what each handle's index stands for.
type Slots []slot

type slot struct {
	geometry   *Geometry // nil if the slot is free
	generation uint32
}

type identity struct {
	hull *shape.Hull
	mesh *shape.Mesh
}

func identityOf(s *shape.Shape) identity { return identity{s.Hull, s.Mesh} }

// Uses reports whether a shape is made from g.
func (g *Geometry) Uses(s *shape.Shape) bool { return identityOf(&g.shape) == identityOf(s) }

func (g *Geometry) kind() components.ShapeKind {
	if g.shape.Hull != nil {
		return components.HullShape
	}
	return components.MeshShape
}

// Len returns how many geometries the table holds.
func (t *Table) Len() int { return len(t.handles) }

// Add returns the shape that stands for g, which is the same if it is added again.
func (t *Table) Add(g *Geometry) components.Shape {
	if _, known := t.handles[identityOf(&g.shape)]; !known {
		i := len(t.slots)
		if t.Len() < len(t.slots) {
			i = slices.IndexFunc(t.slots, func(s slot) bool { return s.geometry == nil })
		} else {
			t.slots = append(t.slots, slot{})
		}
		t.slots[i] = slot{g, t.slots[i].generation + 1}
		t.index(i)
	}
	if t.added == nil {
		t.added = map[identity]bool{}
	}
	t.added[identityOf(&g.shape)] = true
	return components.Shape{Kind: g.kind(), Handle: t.handles[identityOf(&g.shape)]}
}

// Inherit keeps the geometry for a new world, but lets [Table.Load] replace it.
func (t *Table) Inherit() { t.added = nil }

func (t *Table) index(i int) {
	if t.handles == nil {
		t.handles = map[identity]components.Handle{}
	}
	t.handles[identityOf(&t.slots[i].geometry.shape)] = components.Handle{Index: uint32(i), Generation: t.slots[i].generation}
}

// Get returns what a hull or mesh shape stands for, or nil.
func (t *Table) Get(s components.Shape) *Geometry {
	if uint64(s.Handle.Index) >= uint64(len(t.slots)) {
		return nil
	}
	found := t.slots[s.Handle.Index]
	if found.geometry == nil || found.generation != s.Handle.Generation || found.geometry.kind() != s.Kind {
		return nil
	}
	return found.geometry
}

// Release frees what a shape stands for and returns it, or nil if there was nothing.
func (t *Table) Release(s components.Shape) *Geometry {
	g := t.Get(s)
	if g != nil {
		t.slots[s.Handle.Index].geometry = nil
		delete(t.handles, identityOf(&g.shape))
		delete(t.added, identityOf(&g.shape))
	}
	return g
}

// Save returns what the handles mean now.
func (t *Table) Save() Slots { return slices.Clone(t.slots) }

// Restore makes each handle mean what it does in the given slots. Geometry that has been added since, under
// a handle that they never gave out, stays. It reports whether anything changed.
func (t *Table) Restore(slots Slots) (changed bool) {
	homes := map[*Geometry]int{}
	for i, saved := range slots {
		if i == len(t.slots) {
			t.slots = append(t.slots, slot{})
		}
		if saved != t.slots[i] && (saved.geometry != nil || t.slots[i].generation <= saved.generation) {
			t.slots[i] = saved
			homes[saved.geometry] = i
		}
	}
	if len(homes) == 0 {
		return false
	}
	clear(t.handles)
	for i := range t.slots {
		s := &t.slots[i]
		if home, moved := homes[s.geometry]; moved && home != i {
			s.geometry = nil
		} else if s.geometry != nil {
			t.index(i)
		}
	}
	return true
}
