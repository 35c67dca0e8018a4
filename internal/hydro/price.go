package hydro

import (
	"math"

	"github.com/clinker-physics/clinker/internal/bvh"
	"github.com/clinker-physics/clinker/internal/geom"
	"github.com/clinker-physics/clinker/internal/solid"
)

// LeastPrice is the price of blocks that overlap nothing.
const LeastPrice = 12

// mostIntricate, in boxes, keeps the price of even a huge mesh within what one tick can pay.
const mostIntricate = 2000

// Price estimates the mean work of carving one of some pieces, from how many faces each has and how many others
// may cut it. A unit is about 10 µs where they overlap, and less where they do not.
func Price(pieces []Piece) int {
	boxes := make([]geom.Box, len(pieces))
	for i := range pieces {
		boxes[i] = pieces[i].Bounds().Grown(-solid.Sliver)
	}
	var tree bvh.Ranked
	tree.Build(len(boxes), func(i int) geom.Box { return boxes[i] })
	var sum float64
	for i := range pieces {
		others := -1
		tree.Any(boxes[i], len(boxes), func(int) bool {
			others++
			return others == mostNeighbours
		})
		intricacy := geom.Clamp(float64(solid.FaceCount(&pieces[i].Shape))/6, 1, mostIntricate)
		sum += float64(2*intricacy) + float64(float64(others)*math.Sqrt(intricacy))
	}
	return max(LeastPrice, int(sum)/len(pieces))
}
