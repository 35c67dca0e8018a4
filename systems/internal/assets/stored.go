package assets

import (
	"fmt"
	"reflect"

	"github.com/clinker-physics/clinker/internal/format"
	"github.com/clinker-physics/clinker/internal/shape"
	"github.com/go-gl/mathgl/mgl64"
)

// Store returns the stored form of the slots.
func (slots Slots) Store() (stored []format.Geometry) {
	for _, s := range slots {
		g := store(s.geometry)
		g.Generation = s.generation
		stored = append(stored, g)
	}
	return stored
}

// Load is the inverse of [Slots.Store].
func Load(stored []format.Geometry) (slots Slots, err error) {
	for i := range stored {
		g, err := build(&stored[i])
		if err != nil {
			return nil, fmt.Errorf("geometry %d: %w", i, err)
		}
		slots = append(slots, slot{g, stored[i].Generation})
	}
	return slots, nil
}

// Load makes each handle mean what it does in a stored form. On an error it changes nothing.
func (t *Table) Load(stored []format.Geometry) error {
	slots, err := Load(stored)
	if err != nil {
		return err
	}
	for i, held := range t.slots[:min(len(t.slots), len(slots))] {
		switch loaded := &slots[i]; {
		case held.geometry == nil:
		case held.generation == loaded.generation && reflect.DeepEqual(store(held.geometry), store(loaded.geometry)):
			loaded.geometry = held.geometry // Adding it again then gives the same handle.
		case t.added[IdentityOf(&held.geometry.shape)]:
			return fmt.Errorf("the engine has geometry already, whose handle %d would clash; add it after loading", i)
		}
	}
	t.Restore(slots)
	return nil
}

func store(g *Geometry) (s format.Geometry) {
	switch {
	case g == nil:
		return s
	case g.shape.Hull != nil:
		return storeHull(g.shape.Hull)
	case g.shape.Mesh.Field.Heights != nil:
		field := &g.shape.Mesh.Field
		return format.Geometry{Heights: field.Heights, Columns: field.Columns, Spacing: field.Spacing}
	}
	points, faces := g.Faces()
	s.Points = convert[format.Vec3](points)
	for _, face := range faces {
		s.Triangles = append(s.Triangles, [3]int{int(face[0]), int(face[1]), int(face[2])})
	}
	return s
}

// StoreShape returns the stored form of the geometry that a shape is made from.
func StoreShape(s shape.Shape) format.Geometry { return store(&Geometry{shape: s}) }

func storeHull(hull *shape.Hull) (s format.Geometry) {
	for _, p := range hull.Source {
		s.Points = append(s.Points, p.Array())
	}
	return s
}

func build(s *format.Geometry) (*Geometry, error) {
	switch {
	case s.Heights != nil:
		return NewHeightField(s.Heights, s.Columns, s.Spacing)
	case s.Triangles != nil:
		return NewMesh(convert[mgl64.Vec3](s.Points), s.Triangles)
	case s.Points != nil:
		return NewHull(convert[mgl64.Vec3](s.Points))
	}
	return nil, nil
}

func convert[To, From ~[3]float64](points []From) []To {
	converted := make([]To, len(points))
	for i, p := range points {
		converted[i] = To(p)
	}
	return converted
}
