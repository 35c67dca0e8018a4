package assets

import (
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/clinker-physics/clinker/internal/geom"
	"github.com/clinker-physics/clinker/internal/shape"
	"github.com/go-gl/mathgl/mgl64"
)

// Mesh is all that a triangle mesh is built from.
type Mesh struct {
	Vertices  []mgl64.Vec3
	Triangles [][3]int
	Materials []uint8 // by triangle, or none
	Coatings  []shape.Coating
}

// skipped keeps the place of a triangle that had no area.
var skipped [3]int

// Build returns the geometry, which shares no memory with m.
func (m *Mesh) Build() (*Geometry, error) {
	if len(m.Triangles) > MaxTriangles {
		return nil, fmt.Errorf("physics: mesh: it has %d triangles; the most is %d", len(m.Triangles), MaxTriangles)
	}
	if err := checkPoints("mesh", m.Vertices, 3*MaxTriangles); err != nil {
		return nil, err
	}
	miscounted := checkCount(m.Materials, "materials", len(m.Triangles), "triangles")
	if err := errors.Join(miscounted, checkCoatings(m.Coatings)); err != nil {
		return nil, fmt.Errorf("physics: mesh: %w", err)
	}
	corners := make([][3]int32, len(m.Triangles))
	for i, t := range m.Triangles {
		for k, index := range t {
			if index < 0 || index >= len(m.Vertices) {
				return nil, fmt.Errorf("physics: mesh: triangle %d has index %d, but there are %d vertices", i, index, len(m.Vertices))
			}
			corners[i][k] = int32(index)
		}
	}
	mesh := shape.NewMesh(geom.Vs(m.Vertices), corners)
	if mesh.Len() == 0 {
		return nil, fmt.Errorf("physics: mesh: none of its %d triangles has any area", len(m.Triangles))
	}
	mesh.Coatings = slices.Clone(m.Coatings)
	if len(m.Materials) > 0 {
		materials := make([]uint8, mesh.Len())
		for i := range materials {
			materials[i] = m.Materials[mesh.Number(i)]
		}
		mesh.Materials = unlessZero(materials)
	}
	return surfaceOf(mesh), nil
}

// Mesh is the inverse of [Mesh.Build], for geometry that it made.
func (g *Geometry) Mesh() Mesh {
	mesh := g.shape.Mesh
	count := mesh.Len() + len(mesh.Skipped)
	m := Mesh{Triangles: make([][3]int, count), Materials: make([]uint8, count), Coatings: slices.Clone(mesh.Coatings)}
	for _, vertex := range mesh.Vertices {
		m.Vertices = append(m.Vertices, vertex.Array())
	}
	for i, t := range mesh.Triangles {
		number := mesh.Number(i)
		m.Triangles[number] = [3]int{int(t[0]), int(t[1]), int(t[2])}
		m.Materials[number] = mesh.Material(i)
	}
	m.Materials = unlessZero(m.Materials)
	return m
}

func surfaceOf(mesh *shape.Mesh) *Geometry {
	return &Geometry{shape: shape.Shape{Kind: shape.Surface, Mesh: mesh}}
}

// unlessZero returns nil for a list of zeros, so that equal geometry has one form.
func unlessZero[T comparable](list []T) []T {
	var zero T
	if slices.ContainsFunc(list, func(item T) bool { return item != zero }) {
		return list
	}
	return nil
}

func checkCount[T any](list []T, name string, count int, of string) error {
	if len(list) != 0 && len(list) != count {
		return fmt.Errorf("it has %d %s for %d %s; give one for each, or none", len(list), name, count, of)
	}
	return nil
}

func checkCoatings(coatings []shape.Coating) error {
	const mostMaterials, mostFriction = math.MaxUint8 + 1, 1e3
	if len(coatings) > mostMaterials {
		return fmt.Errorf("it has %d surfaces; the most is %d, one for each material", len(coatings), mostMaterials)
	}
	for material, c := range coatings {
		if !(c.Friction >= 0 && c.Friction <= mostFriction) {
			return fmt.Errorf("the friction of material %d is %g; it must be from 0 to %g", material, c.Friction, mostFriction)
		}
		if !(c.Restitution >= 0 && c.Restitution <= 1) {
			return fmt.Errorf("the restitution of material %d is %g; it must be from 0 to 1", material, c.Restitution)
		}
	}
	return nil
}
