package assets

import (
	"fmt"

	"github.com/clinker-physics/clinker/internal/format"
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

func store(g *Geometry) (s format.Geometry) {
	switch {
	case g == nil:
		return s
	case g.shape.Hull != nil:
		return format.Geometry{Points: convert[format.Vec3](g.points)}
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
