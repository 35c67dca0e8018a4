package island_test

import (
	"math/rand/v2"
	"slices"
	"sync"
	"testing"

	"github.com/clinker-physics/clinker/internal/island"
)

// groupsOf returns the edges of each shared group of a bundle.
func groupsOf(b island.Bundle) (groups [][]int32) {
	var start int32
	for _, end := range b.Groups {
		groups = append(groups, b.Edges[start:end])
		start = end
	}
	return groups
}

// edgeOrder returns, for each body, its edges in the order in which they would be solved.
func (s *scene) edgeOrder(g *island.Graph) [][]int32 {
	order := make([][]int32, s.bodies)
	for _, b := range g.Bundles {
		for _, edge := range b.Edges {
			for _, body := range dynamicEnds(s.edges[edge]) {
				order[body] = append(order[body], edge)
			}
		}
	}
	return order
}

func TestNoTwoEdgesOfAGroupShareABody(t *testing.T) {
	r := rand.New(rand.NewPCG(4, 4))
	var g island.Graph
	checked := 0
	for round := range 100 {
		s := randomScene(r)
		s.plan(&g, randomSplitting(r), 1+r.IntN(8))
		for i, group := range groupsOf(g.Bundles[0]) {
			taken := map[int32]bool{}
			for _, edge := range group {
				for _, body := range dynamicEnds(s.edges[edge]) {
					if taken[body] {
						t.Fatalf("round %d: body %d is twice in group %d", round, body, i)
					}
					taken[body] = true
				}
			}
			checked++
		}
	}
	if checked == 0 {
		t.Error("no scene had a shared group")
	}
}

func TestGroupsKeepToTheSettings(t *testing.T) {
	r := rand.New(rand.NewPCG(5, 5))
	var g island.Graph
	for round := range 100 {
		s := randomScene(r)
		settings := randomSplitting(r)
		s.plan(&g, settings, 1+r.IntN(8))
		for _, b := range g.Bundles {
			if !b.Split && len(b.Groups) > 0 {
				t.Fatalf("round %d: a bundle for one worker has groups %v", round, b.Groups)
			}
			if len(b.Groups) >= settings.Groups {
				t.Fatalf("round %d: %d shared groups leave none of %d to be serial", round, len(b.Groups), settings.Groups)
			}
			for _, group := range groupsOf(b) {
				if len(group) < settings.MinGroup {
					t.Fatalf("round %d: a shared group has %d edges, want at least %d", round, len(group), settings.MinGroup)
				}
			}
		}
	}
}

// Alternate links make two groups. The edges to the ground have no dynamic body in common, so they make a third.
func TestAChainOnTheGroundTakesThreeGroups(t *testing.T) {
	const links = 100
	var s scene
	s.addChain(links)
	for body := int32(1); body < links; body++ {
		s.edges = append(s.edges, island.Edge{A: island.None, B: body})
	}
	var g island.Graph
	s.plan(&g, splitEagerly, 4)
	want := []int32{links / 2, links, int32(len(s.edges))}
	if !slices.Equal(g.Bundles[0].Groups, want) {
		t.Errorf("the groups end at %v, want %v", g.Bundles[0].Groups, want)
	}
}

// The links make the first group and the feet a second, twice as large. To share it would put it ahead of the links.
func TestGroupsAfterOneThatIsTooSmallAreSerial(t *testing.T) {
	const links = 10
	var s scene
	for range links {
		s.addChain(1)
	}
	for body := range int32(s.bodies) {
		s.edges = append(s.edges, island.Edge{A: body, B: island.None})
	}
	for minGroup, want := range map[int][]int32{links: {links, 3 * links}, links + 1: nil} {
		settings := splitEagerly
		settings.MinGroup = minGroup
		var g island.Graph
		s.plan(&g, settings, 64) // With so many workers, every island is split.
		if !slices.Equal(g.Bundles[0].Groups, want) {
			t.Errorf("MinGroup %d: the groups end at %v, want %v", minGroup, g.Bundles[0].Groups, want)
		}
	}
}

func TestEdgesBeyondTheLastGroupAreSerial(t *testing.T) {
	const crates = 100
	deck := scene{bodies: 1 + crates}
	for crate := range int32(crates) {
		deck.edges = append(deck.edges, island.Edge{A: 0, B: 1 + crate})
	}
	for _, groups := range []int{2, 7, island.MaxGroups} {
		settings := splitEagerly
		settings.Groups = groups
		var g island.Graph
		deck.plan(&g, settings, 4)
		b := g.Bundles[0]
		shared := len(slices.Concat(groupsOf(b)...))
		if shared != groups-1 || len(b.Edges) != crates {
			t.Errorf("%d groups: %d of %d edges are shared, want %d of %d", groups, shared, len(b.Edges), groups-1, crates)
		}
	}
}

// The solver's result depends on just this order, so this is what makes it the same for any number of workers.
func TestEachBodyMeetsItsEdgesInOneOrderHoweverTheWorkIsDivided(t *testing.T) {
	r := rand.New(rand.NewPCG(6, 6))
	var g island.Graph
	for round := range 40 {
		s := randomScene(r)
		settings := neverSplit
		settings.Groups = 2 + r.IntN(island.MaxGroups-1)
		s.plan(&g, settings, 1)
		want := s.edgeOrder(&g)
		for _, workers := range []int{1, 2, 3, 16} {
			settings.Threshold = 1 + r.IntN(600)
			settings.MinGroup = 1 + r.IntN(100)
			s.plan(&g, settings, workers)
			if !slices.EqualFunc(s.edgeOrder(&g), want, slices.Equal) {
				t.Fatalf("round %d: the order changes with %d workers and %+v", round, workers, settings)
			}
		}
	}
}

func TestOtherIslandsDoNotChangeTheOrderOfEdges(t *testing.T) {
	r := rand.New(rand.NewPCG(7, 7))
	var g island.Graph
	for round := range 40 {
		s := randomScene(r)
		s.plan(&g, splitEagerly, 4)
		want := s.edgeOrder(&g)
		for range 20 {
			s.addChain(r.IntN(300))
		}
		s.plan(&g, splitEagerly, 4)
		if !slices.EqualFunc(s.edgeOrder(&g)[:len(want)], want, slices.Equal) {
			t.Fatalf("round %d: the order changes when other islands are added", round)
		}
	}
}

func TestBundlesMayBeColouredAtOnce(t *testing.T) {
	s := randomScene(rand.New(rand.NewPCG(8, 8)))
	for range 300 {
		s.addChain(10)
	}
	var inTurn, atOnce island.Graph
	s.plan(&inTurn, splitEagerly, 4)
	atOnce.Connect(s.bodies, s.edges)
	atOnce.Bundle(splitEagerly, 4)
	var running sync.WaitGroup
	for i := range atOnce.Bundles {
		running.Go(func() { atOnce.Colour(&atOnce.Bundles[i]) })
	}
	running.Wait()
	if !slices.EqualFunc(s.edgeOrder(&atOnce), s.edgeOrder(&inTurn), slices.Equal) {
		t.Error("the order differs from that of colouring one bundle after another")
	}
}
