package shape

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/clinker-physics/clinker/internal/bvh"
	"github.com/clinker-physics/clinker/internal/geom"
)

func randomArea(r *rand.Rand, columns, rows int) Area {
	column, row := r.IntN(columns), r.IntN(rows)
	return Area{column, min(column+1+r.IntN(9), columns), row, min(row+1+r.IntN(9), rows)}
}

// The heights are cliffs, which give the two trees different shapes.
func TestEditedFieldIsSearchedAsAFreshOneIs(t *testing.T) {
	for seed := range uint64(12) {
		r := rand.New(rand.NewPCG(seed, 7))
		grid := Grid{Columns: 2 + r.IntN(70), Rows: 2 + r.IntN(70), Spacing: 0.3}
		heights, cells := make([]float32, grid.Points()), make([]Cell, grid.Cells())
		edited := NewHeightField(grid, slices.Clone(heights), nil)
		for range 20 {
			before := edited
			edited = edited.WithHeights(randomArea(r, grid.Columns, grid.Rows), func(column, row int, _ float32) float32 {
				heights[row*grid.Columns+column] = float32(20 * r.NormFloat64())
				return heights[row*grid.Columns+column]
			})
			edited = edited.WithCells(randomArea(r, grid.Columns-1, grid.Rows-1), func(column, row int, _ Cell) Cell {
				cells[row*(grid.Columns-1)+column] = Cell{Material: uint8(r.IntN(3)), Hole: r.IntN(2) == 0}
				return cells[row*(grid.Columns-1)+column]
			})
			fresh := NewHeightField(grid, slices.Clone(heights), slices.Clone(cells))
			fresh.Field.Edited = true
			wantSameSearches(t, r, edited, fresh)
			wantDifference(t, before, edited)
			wantDifference(t, before, fresh)
		}
	}
}

func wantSameSearches(t *testing.T, r *rand.Rand, edited, fresh *Mesh) {
	t.Helper()
	box := geom.Around(randomVec(r).Scale(3), randomVec(r).Abs().Scale(9))
	if got, want := edited.Overlapping(box, nil), fresh.Overlapping(box, nil); !slices.Equal(got, want) {
		t.Fatalf("in %v are %v, want %v", box, got, want)
	}
	probe := bvh.Probe{Origin: box.Center(), Direction: randomVec(r).Unit(), Radius: 0.5}
	visits := func(m *Mesh) (triangles []int) {
		m.Search(&probe, 30, func(i int) float64 {
			triangles = append(triangles, i)
			return 30
		})
		slices.Sort(triangles) // Those who search break ties by number.
		return triangles
	}
	if got, want := visits(edited), visits(fresh); !slices.Equal(got, want) || slices.ContainsFunc(got, fresh.IsHole) {
		t.Fatalf("%v visits %v, want %v and no hole", probe, got, want)
	}
	if edited.tree.Bounds() != fresh.tree.Bounds() || edited.Distance(box.Max, 99) != fresh.Distance(box.Max, 99) {
		t.Fatalf("the bounds, or the distances from %v, differ", box.Max)
	}
}

// wantDifference wants a box around the triangles that differ, and no more than a cell beyond them.
func wantDifference(t *testing.T, a, b *Mesh) {
	t.Helper()
	want := geom.Nowhere
	for i := range a.Len() {
		p, q, r := a.Triangle(i)
		u, v, w := b.Triangle(i)
		if p != u || q != v || r != w || a.Field.Cell(i/2) != b.Field.Cell(i/2) {
			want.Include([]geom.Vec3{p, q, r, u, v, w})
		}
	}
	got := Difference(a, b)
	if !got.Contains(want) || !want.Grown(a.Field.Spacing).Contains(geom.Box{Min: got.Min.With(1, want.Min.Y), Max: got.Max.With(1, want.Max.Y)}) {
		t.Fatalf("the difference is %v, want %v", got, want)
	}
}

func TestHeightAtAPointIsOnItsTriangle(t *testing.T) {
	r := rand.New(rand.NewPCG(3, 4))
	mesh := NewHeightField(Grid{Columns: 3, Rows: 2, Spacing: 0.7}, []float32{3, -1, 4, 1, -5, 9}, nil)
	for i := range mesh.Len() {
		a, b, c := mesh.Triangle(i)
		point := a.AddScaled(b.Sub(a), r.Float64()/2).AddScaled(c.Sub(a), r.Float64()/2)
		if got := mesh.Field.HeightAt(point); math.Abs(got-point.Y) > 1e-12 {
			t.Errorf("the height at %v is %g", point, got)
		}
	}
}
