package shape

import "sort"

// Coating is what one of a mesh's materials has in place of its collider's coefficients. The zero value replaces neither.
type Coating struct {
	Friction, Restitution       float64
	HasFriction, HasRestitution bool
}

// Material returns that of a triangle.
func (m *Mesh) Material(triangle int) uint8 {
	switch {
	case m.Materials != nil:
		return m.Materials[triangle]
	case m.hasCells():
		return m.Field.Cell(triangle / 2).Material
	}
	return 0
}

// hasCells is false for a mesh, and for a height field that has never had a material or a hole.
func (m *Mesh) hasCells() bool { return m.Field != nil && !m.Field.cells.Blank() }

// Number returns the place that a triangle had before those with no area were skipped.
func (m *Mesh) Number(triangle int) int {
	// The skipped triangle k came after Skipped[k] − k that were kept.
	return triangle + sort.Search(len(m.Skipped), func(k int) bool { return int(m.Skipped[k])-k > triangle })
}

// IsHole reports whether a triangle is in a hole of a height field. No search finds such a one.
func (m *Mesh) IsHole(triangle int) bool { return m.hasCells() && m.Field.Cell(triangle/2).Hole }
