package island_test

import (
	"slices"
	"testing"

	"github.com/clinker-physics/clinker/internal/island"
)

// cutSheet connects a square sheet of bodies, the first row to the ground, and cuts it into regions.
func cutSheet(side int32, workers int) (edges []island.Edge, regions []*island.Region) {
	for i := range side * side {
		edges = append(edges, island.Edge{A: max(i-side, island.None), B: i})
		if i%side > 0 {
			edges = append(edges, island.Edge{A: i - 1, B: i})
		}
	}
	var g island.Graph
	var cut island.Regions
	g.Connect(int(side*side), edges)
	g.Bundle(island.Splitting{Threshold: 1, Groups: 4, MinGroup: 1}, workers)
	cut.Resize(&g, workers)
	g.Colour(&g.Bundles[0])
	cut.Cut(&g, func(body int32) [3]float32 { return [3]float32{float32(body % side), 0, float32(body / side)} })
	for i := range cut.List {
		regions = append(regions, cut.Fill(&g, i))
	}
	return edges, regions
}

func TestRegionsShareOnlyTheirBorders(t *testing.T) {
	const side = 60
	for _, workers := range []int{1, 2, 3, 8} {
		edges, regions := cutSheet(side, workers)
		owner, border := map[int32]int{}, map[int32]bool{}
		listed := map[int32]int{}
		for i, r := range regions {
			for place, body := range r.Bodies {
				owner[body], border[body] = i, place < r.Border
			}
			for _, edge := range r.Edges {
				listed[edge]++
			}
		}
		if len(owner) != side*side || len(listed) != len(edges) || len(regions) != workers {
			t.Fatalf("%d regions for %d workers have %d bodies and %d edges", len(regions), workers, len(owner), len(listed))
		}
		for i, r := range regions {
			for place, edge := range r.Edges {
				interior := slices.ContainsFunc(r.Groups, func(g island.Group) bool { return int(g.Interior) <= place && place < int(g.End) })
				for _, body := range []int32{edges[edge].A, edges[edge].B} {
					if body != island.None && (owner[body] != i && !border[body] || interior && border[body] || listed[edge] != 1) {
						t.Fatalf("%d workers: edge %d of region %d should not touch body %d", workers, edge, i, body)
					}
				}
			}
		}
	}
}

func TestRegionsAreEvenAndCompact(t *testing.T) {
	const side, workers = 60, 4
	_, regions := cutSheet(side, workers)
	for i, r := range regions {
		if share := float64(len(r.Bodies)) * workers / (side * side); share < 0.95 || share > 1.05 {
			t.Errorf("region %d has %.2f of its share of the bodies", i, share)
		}
		if len(r.Groups) != len(regions[0].Groups) || i == 0 && r.Border > 2*side {
			t.Errorf("region %d has %d groups, and %d bodies on its border", i, len(r.Groups), r.Border)
		}
	}
}
