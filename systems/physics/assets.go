package physics

import (
	"errors"
	"slices"

	"github.com/clinker-physics/clinker/components"
	"github.com/clinker-physics/clinker/internal/shape"
	"github.com/mlange-42/arche/ecs"
)

// Assets is the resource in which an engine keeps its geometry, so that whatever saves a world's
// resources saves that too. A game has no other use for it.
type Assets struct {
	slots   []asset
	handles map[identity]components.Handle
}

type asset struct {
	geometry   *Geometry // nil if the slot is free
	generation uint32
}

type identity struct {
	hull *shape.Hull
	mesh *shape.Mesh
}

func newAssets() *Assets { return &Assets{handles: map[identity]components.Handle{}} }

func (g *Geometry) identity() identity { return identity{g.shape.Hull, g.shape.Mesh} }

func (g *Geometry) kind() components.ShapeKind {
	if g.shape.Hull != nil {
		return components.HullShape
	}
	return components.MeshShape
}

// AddGeometry returns a shape that any number of entities can have. Adding the same geometry again
// returns the same shape. The engine keeps it, even through World.Reset, until it is released.
func (e *Engine) AddGeometry(g *Geometry) components.Shape {
	if g == nil || g.shape.Kind == shape.None {
		e.Report(ecs.Entity{}, "AddGeometry", errNoGeometry)
		return components.Shape{Kind: components.HullShape}
	}
	a := e.assets
	handle, known := a.handles[g.identity()]
	if !known {
		i := len(a.slots)
		if len(a.handles) < len(a.slots) {
			i = slices.IndexFunc(a.slots, func(s asset) bool { return s.geometry == nil })
		} else {
			a.slots = append(a.slots, asset{})
		}
		a.slots[i] = asset{g, a.slots[i].generation + 1}
		handle = components.Handle{Index: uint32(i), Generation: a.slots[i].generation}
		a.handles[g.identity()] = handle
	}
	return components.Shape{Kind: g.kind(), Handle: handle}
}

// Geometry returns what a hull or mesh shape stands for, or nil if it is neither or has been released.
func (e *Engine) Geometry(s components.Shape) *Geometry {
	if slots := e.assets.slots; uint64(s.Handle.Index) < uint64(len(slots)) {
		if a := slots[s.Handle.Index]; a.geometry != nil && a.generation == s.Handle.Generation && a.geometry.kind() == s.Kind {
			return a.geometry
		}
	}
	return nil
}

// ReleaseGeometry frees a hull or a mesh. An entity that still has the shape is set aside at once.
func (e *Engine) ReleaseGeometry(s components.Shape) {
	g := e.Geometry(s)
	if g == nil {
		e.Report(ecs.Entity{}, "ReleaseGeometry", errors.New("the shape is no hull or mesh of this engine, or has been released already"))
		return
	}
	e.attach()
	e.assets.slots[s.Handle.Index].geometry = nil
	delete(e.assets.handles, g.identity())
	for i := range e.nodes {
		if p := e.nodes[i].part; p != nil && (identity{p.Shape.Hull, p.Shape.Mesh}) == g.identity() {
			e.touch(e.nodes[i].entity)
		}
	}
	e.foldTouched()
}

// adopt makes each handle mean what it does in the given slots. Geometry that has been added since, under
// a handle that they never gave out, stays. It reports whether anything changed.
func (a *Assets) adopt(slots []asset) (changed bool) {
	adopted := map[*Geometry]int{}
	for i, slot := range slots {
		if i == len(a.slots) {
			a.slots = append(a.slots, asset{})
		}
		if slot != a.slots[i] && (slot.geometry != nil || a.slots[i].generation <= slot.generation) {
			a.slots[i], adopted[slot.geometry], changed = slot, i, true
		}
	}
	if changed {
		clear(a.handles)
	}
	for i := 0; changed && i < len(a.slots); i++ {
		slot := &a.slots[i]
		if home, moved := adopted[slot.geometry]; moved && home != i {
			slot.geometry = nil
		} else if slot.geometry != nil {
			a.handles[slot.geometry.identity()] = components.Handle{Index: uint32(i), Generation: slot.generation}
		}
	}
	return changed
}
