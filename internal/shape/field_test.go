package shape

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/clinker-physics/clinker/internal/geom"
)

func TestHeightFieldFindsTheTrianglesThatBruteForceDoes(t *testing.T) {
	r := rand.New(rand.NewPCG(6, 6))
	field := HeightField{Columns: 41, Rows: 30, Spacing: 0.7}
	for range field.Columns * field.Rows {
		field.Heights = append(field.Heights, r.Float32())
	}
	mesh := NewHeightField(field)
	for trial := range 400 {
		size := []float64{0.1, 1, 12}[trial%3] // The largest goes by the tree, and the others by the grid.
		center := randomVec(r).Mul(geom.Vec3{X: 10, Y: 1, Z: 10})
		box := geom.Around(center, randomVec(r).Abs().Scale(size))
		var want []int32
		for i := range mesh.Len() {
			if mesh.bounds(i).Overlaps(box) {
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
