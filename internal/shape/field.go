package shape

import (
	"github.com/clinker-physics/clinker/internal/geom"
	"github.com/clinker-physics/clinker/internal/overlay"
)

// Grid is the points of a height field. It is centred on the origin, and its rows follow each other along z.
type Grid struct {
	Columns, Rows int
	Spacing       float64 // m
}

// Points returns the number of points.
func (g *Grid) Points() int { return g.Columns * g.Rows }

// Cells returns the number of squares between the points.
func (g *Grid) Cells() int { return (g.Columns - 1) * (g.Rows - 1) }

// Cell is a square of a height field. The cell numbered n has the triangles 2n and 2n+1.
type Cell struct {
	Material uint8
	Hole     bool
}

// HeightField is ground on a grid.
type HeightField struct {
	Grid
	// Edited says that the tree may have been shaped by other heights than these. The order of its leaves then
	// depends on the field's history, so it must not reach a result.
	Edited bool

	heights overlay.Array[float32]
	cells   overlay.Array[Cell]
}

// Height returns that of a point, by its number.
func (f *HeightField) Height(point int) float32 { return *f.heights.At(point) }

// Cell returns a cell by its number.
func (f *HeightField) Cell(cell int) Cell { return f.cells.Get(cell) }

// place returns where a point of the grid is, at a height.
func (g *Grid) place(column, row int, height float32) geom.Vec3 {
	// In half spacings from the centre, which are whole numbers.
	x, z := float64(2*column-g.Columns+1), float64(2*row-g.Rows+1)
	half := g.Spacing / 2
	return geom.Vec3{X: float64(x * half), Y: float64(height), Z: float64(z * half)}
}

func (f *HeightField) point(column, row int) geom.Vec3 {
	return f.place(column, row, f.Height(row*f.Columns+column))
}

// triangle is for the hot loops, and reads the heights with no call.
func (f *HeightField) triangle(i int) (a, b, c geom.Vec3) {
	cell := i / 2
	row := cell / (f.Columns - 1)
	column := cell - row*(f.Columns-1)
	first := cell + row
	alongX := f.place(column+1, row, *f.heights.At(first + 1))
	alongZ := f.place(column, row+1, *f.heights.At(first + f.Columns))
	if i%2 == 0 {
		return f.place(column, row, *f.heights.At(first)), alongZ, alongX
	}
	return alongX, alongZ, f.place(column+1, row+1, *f.heights.At(first + f.Columns + 1))
}

// HeightAt returns the height of the ground over a point, as if there were no holes. Beyond the field it is that of the border.
func (f *HeightField) HeightAt(point geom.Vec3) float64 {
	locate := func(x float64, points int) (cell int, share float64) {
		length := float64(points - 1)
		x = geom.Clamp(x/f.Spacing+float64(length*0.5), 0, length)
		cell = min(int(x), points-2)
		return cell, x - float64(cell)
	}
	column, u := locate(point.X, f.Columns)
	row, v := locate(point.Z, f.Rows)
	alongX, alongZ := f.point(column+1, row).Y, f.point(column, row+1).Y
	if u+v <= 1 {
		return geom.Vec3{X: f.point(column, row).Y, Y: alongX, Z: alongZ}.Dot(geom.Vec3{X: 1 - u - v, Y: u, Z: v})
	}
	return geom.Vec3{X: f.point(column+1, row+1).Y, Y: alongX, Z: alongZ}.Dot(geom.Vec3{X: u + v - 1, Y: 1 - v, Z: 1 - u})
}

// Area is a rectangle of a grid's points or cells, without its ends.
type Area struct{ FirstColumn, EndColumn, FirstRow, EndRow int }

func (a Area) count() int { return (a.EndColumn - a.FirstColumn) * (a.EndRow - a.FirstRow) }

// under returns the cells that a box is over, or on the border of.
func (g *Grid) under(box geom.Box) (cells Area) {
	span := func(low, high float64, points int) (first, end int) {
		const hair = 1e-9 // of a cell
		length := float64(points - 1)
		middle := float64(length * 0.5)
		low = geom.Clamp(low/g.Spacing+middle-hair, 0, length)
		high = geom.Clamp(high/g.Spacing+middle+hair+1, low, length)
		return int(low), int(high)
	}
	cells.FirstColumn, cells.EndColumn = span(box.Min.X, box.Max.X, g.Columns)
	cells.FirstRow, cells.EndRow = span(box.Min.Z, box.Max.Z, g.Rows)
	return cells
}

// overlapping appends the triangles of some cells that are neither above a box nor below it.
func (f *HeightField) overlapping(cells Area, box geom.Box, found []int32) []int32 {
	plain := f.cells.Blank()
	for row := cells.FirstRow; row < cells.EndRow; row++ {
		near, far := row*f.Columns, (row+1)*f.Columns
		first, alongZ := *f.heights.At(near + cells.FirstColumn), *f.heights.At(far + cells.FirstColumn)
		for column := cells.FirstColumn; column < cells.EndColumn; column++ {
			cell := row*(f.Columns-1) + column
			alongX, last := *f.heights.At(near + column + 1), *f.heights.At(far + column + 1)
			// Each of the cell's triangles has the ends of the diagonal, and one more corner.
			low, high := min(alongX, alongZ), max(alongX, alongZ)
			for half, corner := range [...]float32{first, last} {
				if float64(min(low, corner)) <= box.Max.Y && float64(max(high, corner)) >= box.Min.Y && (plain || !f.Cell(cell).Hole) {
					found = append(found, int32(2*cell+half))
				}
			}
			first, alongZ = alongX, last
		}
	}
	return found
}
