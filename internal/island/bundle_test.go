package island_test

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/clinker-physics/clinker/internal/island"
)

// isPermutation reports whether list holds each number below count once.
func isPermutation(list []int32, count int) bool {
	for i, n := range slices.Sorted(slices.Values(list)) {
		if int(n) != i {
			return false
		}
	}
	return len(list) == count
}

func TestEachBodyAndEdgeIsInExactlyOneBundle(t *testing.T) {
	r := rand.New(rand.NewPCG(2, 2))
	var g island.Graph
	for round := range 100 {
		s := randomScene(r)
		s.plan(&g, randomSplitting(r), 1+r.IntN(8))
		var bodies, edges []int32
		for _, b := range g.Bundles {
			bodies = append(bodies, b.Bodies...)
			edges = append(edges, b.Edges...)
		}
		if !isPermutation(bodies, s.bodies) {
			t.Fatalf("round %d: the bundles do not hold each of %d bodies once: %v", round, s.bodies, bodies)
		}
		if !isPermutation(edges, len(s.edges)) {
			t.Fatalf("round %d: the bundles do not hold each of %d edges once: %v", round, len(s.edges), edges)
		}
	}
}

// Bundles are solved at the same time, so an edge that reached into another would be a data race.
func TestNoEdgeReachesOutOfItsBundle(t *testing.T) {
	r := rand.New(rand.NewPCG(3, 3))
	var g island.Graph
	for round := range 100 {
		s := randomScene(r)
		s.plan(&g, randomSplitting(r), 1+r.IntN(8))
		for i, b := range g.Bundles {
			for _, edge := range b.Edges {
				for _, body := range dynamicEnds(s.edges[edge]) {
					if !slices.Contains(b.Bodies, body) {
						t.Fatalf("round %d: bundle %d has edge %d but not its body %d", round, i, edge, body)
					}
				}
			}
		}
	}
}

func TestAnIslandIsSplitFromTheThresholdOn(t *testing.T) {
	const links = 500
	var s scene
	s.addChain(links)
	s.addChain(3)
	for threshold, want := range map[int]int{links - 1: links, links: links, links + 1: 0} {
		settings := splitEagerly
		settings.Threshold = threshold
		var g island.Graph
		s.plan(&g, settings, 4)
		for i, b := range g.Bundles {
			if b.Split != (i == 0) {
				t.Errorf("threshold %d: bundle %d has Split %v, but the solver shares just the first", threshold, i, b.Split)
			}
		}
		if len(g.Bundles[0].Edges) != want {
			t.Errorf("threshold %d: %d edges are shared, want %d", threshold, len(g.Bundles[0].Edges), want)
		}
	}
}

func TestManyEqualIslandsAreSharedOutWhole(t *testing.T) {
	const workers = 4
	var s scene
	for range 200 {
		s.addChain(20)
	}
	var g island.Graph
	s.plan(&g, splitEagerly, workers)
	for i, b := range g.Bundles {
		if b.Split && len(b.Edges) > 0 {
			t.Errorf("%d edges pay for barriers, though whole islands keep every worker busy", len(b.Edges))
		}
		if len(b.Edges) > len(s.edges)/workers {
			t.Errorf("bundle %d has %d of %d edges, which is more than one worker's share", i, len(b.Edges), len(s.edges))
		}
	}
}
