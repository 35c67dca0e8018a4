package assets

import (
	"errors"
	"fmt"
	"image"
	"math"
	"slices"

	"github.com/clinker-physics/clinker/internal/body"
	"github.com/clinker-physics/clinker/internal/shape"
)

// HeightField is all that a height field is built from.
type HeightField struct {
	Heights   []float32
	Columns   int
	Spacing   float64
	Materials []uint8 // by cell, or none
	Holes     []bool  // by cell, or none
	Coatings  []shape.Coating
	Edited    bool // as in [shape.HeightField]
}

// Build returns the geometry, which shares no memory with f.
func (f *HeightField) Build() (*Geometry, error) {
	grid := shape.Grid{Columns: f.Columns, Rows: len(f.Heights) / max(1, f.Columns), Spacing: f.Spacing}
	if err := f.check(&grid); err != nil {
		return nil, fmt.Errorf("physics: height field: %w", err)
	}
	var cells []shape.Cell
	if len(f.Materials) > 0 || len(f.Holes) > 0 {
		cells = make([]shape.Cell, grid.Cells())
	}
	for i, material := range f.Materials {
		cells[i].Material = material
	}
	for i, hole := range f.Holes {
		cells[i].Hole = hole
	}
	mesh := shape.NewHeightField(grid, slices.Clone(f.Heights), unlessZero(cells))
	mesh.Coatings = slices.Clone(f.Coatings)
	mesh.Field.Edited = f.Edited
	return surfaceOf(mesh), nil
}

func (f *HeightField) check(grid *shape.Grid) error {
	switch {
	case grid.Columns < 2 || grid.Rows < 2 || grid.Points() != len(f.Heights):
		return fmt.Errorf("%d heights do not make two or more whole rows of %d, and a row needs at least two",
			len(f.Heights), grid.Columns)
	case 2*grid.Cells() > MaxTriangles:
		return fmt.Errorf("%d × %d heights make more than %d triangles", grid.Columns, grid.Rows, MaxTriangles)
	case !(f.Spacing >= body.MinSize && f.Spacing*float64(max(grid.Rows, grid.Columns)-1) <= 2*maxSize):
		return fmt.Errorf("spacing is %g; it must be at least %g m and keep the field within ±%g m", f.Spacing, body.MinSize, maxSize)
	}
	if bad := slices.IndexFunc(f.Heights, outOfRange); bad >= 0 {
		return fmt.Errorf("height %d is %g; it must be a number within ±%g m", bad, f.Heights[bad], maxSize)
	}
	cells := fmt.Sprintf("cells (%d × %d)", grid.Columns-1, grid.Rows-1)
	return errors.Join(
		checkCount(f.Materials, "materials", grid.Cells(), cells),
		checkCount(f.Holes, "entries in Holes", grid.Cells(), cells),
		checkCoatings(f.Coatings),
	)
}

func outOfRange(height float32) bool { return !(math.Abs(float64(height)) <= maxSize) }

// IsField reports whether g is a height field. It may be nil.
func (g *Geometry) IsField() bool {
	return g != nil && g.shape.Mesh != nil && g.shape.Mesh.Field != nil
}

// HeightField is the inverse of [HeightField.Build].
func (g *Geometry) HeightField() HeightField {
	field := g.shape.Mesh.Field
	heights := make([]float32, field.Points())
	for i := range heights {
		heights[i] = field.Height(i)
	}
	materials, holes := make([]uint8, field.Cells()), make([]bool, field.Cells())
	for i := range materials {
		cell := field.Cell(i)
		materials[i], holes[i] = cell.Material, cell.Hole
	}
	return HeightField{
		Heights: heights, Columns: field.Columns, Spacing: field.Spacing, Edited: field.Edited,
		Materials: unlessZero(materials), Holes: unlessZero(holes), Coatings: slices.Clone(g.shape.Mesh.Coatings),
	}
}

// ErrNoField is for a call that takes only height fields.
var ErrNoField = errors.New("the geometry is nil or is no height field")

// EditHeights returns a height field with other heights at those points of an area that it has.
func (g *Geometry) EditHeights(area image.Rectangle, edit func(column, row int, height float32) float32) (*Geometry, error) {
	if !g.IsField() {
		return nil, ErrNoField
	}
	mesh := g.shape.Mesh
	points, err := clip(area, mesh.Field.Columns, mesh.Field.Rows, "points")
	if err != nil {
		return nil, err
	}
	mesh = mesh.WithHeights(points, func(column, row int, old float32) float32 {
		height := edit(column, row, old)
		if outOfRange(height) && err == nil {
			err = fmt.Errorf("the height at column %d, row %d is %g; it must be a number within ±%g m", column, row, height, maxSize)
		}
		return height
	})
	if err != nil {
		return nil, err
	}
	return surfaceOf(mesh), nil
}

// EditCells is [Geometry.EditHeights] for cells.
func (g *Geometry) EditCells(area image.Rectangle, edit func(column, row int, cell shape.Cell) shape.Cell) (*Geometry, error) {
	if !g.IsField() {
		return nil, ErrNoField
	}
	mesh := g.shape.Mesh
	cells, err := clip(area, mesh.Field.Columns-1, mesh.Field.Rows-1, "cells")
	if err != nil {
		return nil, err
	}
	return surfaceOf(mesh.WithCells(cells, edit)), nil
}

func clip(area image.Rectangle, columns, rows int, of string) (shape.Area, error) {
	within := area.Intersect(image.Rect(0, 0, columns, rows))
	if within.Empty() {
		return shape.Area{}, fmt.Errorf("the area %v holds none of the field's %d × %d %s", area, columns, rows, of)
	}
	return shape.Area{FirstColumn: within.Min.X, EndColumn: within.Max.X, FirstRow: within.Min.Y, EndRow: within.Max.Y}, nil
}
