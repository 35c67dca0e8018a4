package shape

import (
	"slices"

	"github.com/clinker-physics/clinker/internal/bvh"
	"github.com/clinker-physics/clinker/internal/geom"
)

// An edit of a height field gives a new one, which shares with the old all that lies away from the edit. It behaves in every
// way as any other that has those heights and cells and is Edited, so a stored one needs no history.

// edited returns a mesh that is m but for its field.
func (m *Mesh) edited(field HeightField) *Mesh {
	return &Mesh{Field: &field, Coatings: m.Coatings, tree: m.tree, leafSize: m.leafSize}
}

// WithHeights returns a height field in which some points have the heights that edit gives them, row by row.
func (m *Mesh) WithHeights(points Area, edit func(column, row int, height float32) float32) *Mesh {
	field := *m.Field
	heights := field.heights.Edit()
	for row := points.FirstRow; row < points.EndRow; row++ {
		for column := points.FirstColumn; column < points.EndColumn; column++ {
			point := row*field.Columns + column
			heights.Set(point, edit(column, row, field.Height(point)))
		}
	}
	field.heights = heights.Array
	field.Edited = true
	result := m.edited(field)

	shaft := geom.Box{
		Min: field.place(points.FirstColumn, points.FirstRow, 0).With(1, m.tree.Bounds().Min.Y),
		Max: field.place(points.EndColumn-1, points.EndRow-1, 0).With(1, m.tree.Bounds().Max.Y),
	}
	result.tree = m.tree.Refit(new(bvh.Round(shaft)), result.leafBounds)
	return result
}

// WithCells returns a height field in which some cells are as edit makes them, row by row. The tree knows nothing of holes.
func (m *Mesh) WithCells(area Area, edit func(column, row int, cell Cell) Cell) *Mesh {
	field := *m.Field
	cells := field.cells.Edit()
	for row := area.FirstRow; row < area.EndRow; row++ {
		for column := area.FirstColumn; column < area.EndColumn; column++ {
			cell := row*(field.Columns-1) + column
			cells.Set(cell, edit(column, row, field.Cell(cell)))
		}
	}
	field.cells = cells.Array
	return m.edited(field)
}

// Difference returns a box around the cells that differ between two height fields, as they lie in both, or geom.Nowhere.
// The result follows from what the fields hold. Only its cost depends on whether one is an edit of the other.
func Difference(a, b *Mesh) geom.Box {
	f, g := a.Field, b.Field
	if f.Grid != g.Grid || !slices.Equal(a.Coatings, b.Coatings) {
		return a.tree.Bounds().Union(b.tree.Bounds())
	}
	box := geom.Nowhere
	include := func(points Area) {
		for row := max(points.FirstRow, 0); row < min(points.EndRow, f.Rows); row++ {
			for column := max(points.FirstColumn, 0); column < min(points.EndColumn, f.Columns); column++ {
				box.Include([]geom.Vec3{f.point(column, row), g.point(column, row)})
			}
		}
	}
	for point := range f.heights.Unshared(&g.heights, f.Points()) {
		if f.Height(point) != g.Height(point) {
			column, row := point%f.Columns, point/f.Columns
			include(Area{column - 1, column + 2, row - 1, row + 2})
		}
	}
	for cell := range f.cells.Unshared(&g.cells, f.Cells()) {
		if f.Cell(cell) != g.Cell(cell) {
			column, row := cell%(f.Columns-1), cell/(f.Columns-1)
			include(Area{column, column + 2, row, row + 2})
		}
	}
	return box
}
