package shape

import "github.com/clinker-physics/clinker/internal/geom"

// HeightField is heights on a grid that is centred on the origin, by rows along z.
type HeightField struct {
	Heights       []float32
	Columns, Rows int
	Spacing       float64
}

// cells is a rectangle of a height field's squares, without its ends.
type cells struct{ firstColumn, endColumn, firstRow, endRow int }

func (c cells) count() int { return (c.endColumn - c.firstColumn) * (c.endRow - c.firstRow) }

// under returns the cells that a box is over, or on the border of.
func (f *HeightField) under(box geom.Box) (c cells) {
	span := func(low, high float64, vertices int) (first, end int) {
		const hair = 1e-9 // of a cell
		length := float64(vertices - 1)
		middle := float64(length * 0.5)
		low = geom.Clamp(low/f.Spacing+middle-hair, 0, length)
		high = geom.Clamp(high/f.Spacing+middle+hair+1, low, length)
		return int(low), int(high)
	}
	c.firstColumn, c.endColumn = span(box.Min.X, box.Max.X, f.Columns)
	c.firstRow, c.endRow = span(box.Min.Z, box.Max.Z, f.Rows)
	return c
}

// overlapping appends the triangles of some cells that are neither above a box nor below it.
func (f *HeightField) overlapping(c cells, box geom.Box, found []int32) []int32 {
	for row := c.firstRow; row < c.endRow; row++ {
		near, far := f.Heights[row*f.Columns:], f.Heights[(row+1)*f.Columns:]
		for column := c.firstColumn; column < c.endColumn; column++ {
			// Each of the cell's triangles has the ends of the diagonal, and one more corner.
			low, high := min(near[column+1], far[column]), max(near[column+1], far[column])
			for half, corner := range [...]float32{near[column], far[column+1]} {
				if float64(min(low, corner)) <= box.Max.Y && float64(max(high, corner)) >= box.Min.Y {
					found = append(found, int32(2*(row*(f.Columns-1)+column)+half))
				}
			}
		}
	}
	return found
}
