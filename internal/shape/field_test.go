package shape

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/clinker-physics/clinker/internal/geom"
)

func TestHeightFieldFindsTheTrianglesThatBruteForceDoes(t *testing.T) {
	r := rand.New(rand.NewPCG(6, 6))
	grid := Grid{Columns: 41, Rows: 30, Spacing: 0.7}
	heights, cells := make([]float32, grid.Points()), make([]Cell, grid.Cells())
	for i := range heights {
		heights[i] = r.Float32()
	}
	for i := range cells {
		cells[i].Hole = r.IntN(5) == 0
	}
	mesh := NewHeightField(grid, heights, cells)
	for trial := range 400 {
		size := []float64{0.1, 1, 12}[trial%3] // The largest goes by the tree, and the others by the grid.
		center := randomVec(r).Mul(geom.Vec3{X: 10, Y: 1, Z: 10})
		box := geom.Around(center, randomVec(r).Abs().Scale(size))
		var want []int32
		for i := range mesh.Len() {
			if mesh.bounds(i).Overlaps(box) && !cells[i/2].Hole {
				want = append(want, int32(i))
			}
		}
		got := mesh.Overlapping(box, nil)
		slices.Sort(got)
		if !slices.Equal(got, want) {
			t.Fatalf("in %v found %v, want %v", box, got, want)
		}
	}
}
