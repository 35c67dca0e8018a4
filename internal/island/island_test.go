package island_test

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/clinker-physics/clinker/internal/island"
)

// scene is the input of one build.
type scene struct {
	bodies int
	edges  []island.Edge
}

var (
	splitEagerly = island.Splitting{Threshold: 1, Groups: island.MaxGroups, MinGroup: 1}
	neverSplit   = island.Splitting{Threshold: 1 << 30, Groups: island.MaxGroups, MinGroup: 1}
)

// randomScene ranges from lone bodies to one heap. Some edges end on a static body, some are
// repeated, and body 0 often has more edges than there are groups.
func randomScene(r *rand.Rand) scene {
	s := scene{bodies: 2 + r.IntN(900)}
	for range r.IntN(2 * s.bodies) {
		e := island.Edge{A: r.Int32N(int32(s.bodies)), B: r.Int32N(int32(s.bodies))}
		switch r.IntN(12) {
		case 0:
			e.A = island.None
		case 1:
			e.B = island.None
		case 2:
			e.A = 0
		case 3:
			if len(s.edges) > 0 {
				e = s.edges[r.IntN(len(s.edges))]
			}
		}
		if e.A != e.B {
			s.edges = append(s.edges, e)
		}
	}
	return s
}

func randomSplitting(r *rand.Rand) island.Splitting {
	return island.Splitting{Threshold: 1 + r.IntN(600), Groups: 2 + r.IntN(island.MaxGroups-1), MinGroup: 1 + r.IntN(40)}
}

// addChain adds an island of new bodies in a row, with the given number of edges.
func (s *scene) addChain(links int) {
	first := int32(s.bodies)
	for i := range int32(links) {
		s.edges = append(s.edges, island.Edge{A: first + i, B: first + i + 1})
	}
	s.bodies += links + 1
}

// plan builds the scene into g and colours every bundle.
func (s *scene) plan(g *island.Graph, settings island.Splitting, workers int) {
	g.Connect(s.bodies, s.edges)
	g.Bundle(settings, workers)
	for i := range g.Bundles {
		g.Colour(&g.Bundles[i])
	}
}

// dynamicEnds returns the one or two bodies that an edge can move.
func dynamicEnds(e island.Edge) []int32 {
	return slices.DeleteFunc([]int32{e.A, e.B}, func(body int32) bool { return body == island.None })
}

// components labels each body with the least body that it is connected to, by spreading labels until none changes.
func (s *scene) components() []int32 {
	labels := make([]int32, s.bodies)
	for i := range labels {
		labels[i] = int32(i)
	}
	for changed := true; changed; {
		changed = false
		for _, e := range s.edges {
			if e.A == island.None || e.B == island.None || labels[e.A] == labels[e.B] {
				continue
			}
			least := min(labels[e.A], labels[e.B])
			labels[e.A] = least
			labels[e.B] = least
			changed = true
		}
	}
	return labels
}

func TestIslandsAreTheConnectedComponents(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 1))
	var g island.Graph // One graph serves every round, so nothing of the last scene may linger.
	for round := range 100 {
		s := randomScene(r)
		s.plan(&g, randomSplitting(r), 1+r.IntN(8))

		components := map[int32][]int32{}
		for body, label := range s.components() {
			components[label] = append(components[label], int32(body))
		}
		if len(g.Islands) != len(components) {
			t.Fatalf("round %d: %d islands, want %d", round, len(g.Islands), len(components))
		}
		for label, want := range components {
			got := slices.Sorted(slices.Values(g.Islands[g.Of(label)].Bodies))
			if !slices.Equal(got, want) {
				t.Fatalf("round %d: the island of body %d is %v, want %v", round, label, got, want)
			}
			for _, body := range want {
				if g.Of(body) != g.Of(label) {
					t.Fatalf("round %d: bodies %d and %d are connected, but in different islands", round, body, label)
				}
			}
		}
	}
}

func TestAStaticBodyJoinsNothing(t *testing.T) {
	s := scene{bodies: 3, edges: []island.Edge{{A: 0, B: island.None}, {A: island.None, B: 1}, {A: 2, B: island.None}}}
	var g island.Graph
	s.plan(&g, splitEagerly, 1)
	if len(g.Islands) != 3 {
		t.Errorf("three bodies on the ground make %d islands, want 3", len(g.Islands))
	}
}

func TestAnEmptySceneLeavesNoWork(t *testing.T) {
	var full, empty scene
	full.addChain(100)
	var g island.Graph
	full.plan(&g, splitEagerly, 4)
	empty.plan(&g, splitEagerly, 4)
	if len(g.Islands) != 0 {
		t.Errorf("%d islands, want none", len(g.Islands))
	}
	for i, b := range g.Bundles {
		if len(b.Bodies)+len(b.Edges)+len(b.Groups) != 0 {
			t.Errorf("bundle %d has bodies %v, edges %v and groups %v", i, b.Bodies, b.Edges, b.Groups)
		}
	}
}

func TestARebuildAllocatesNothing(t *testing.T) {
	var large, small scene
	large.addChain(2000)
	for range 500 {
		large.addChain(3)
	}
	small.addChain(10)
	var g island.Graph
	allocations := testing.AllocsPerRun(5, func() {
		large.plan(&g, splitEagerly, 4)
		small.plan(&g, splitEagerly, 4)
	})
	if allocations != 0 {
		t.Errorf("%v allocations, want none", allocations)
	}
}
