package plan

import (
	"testing"

	"github.com/clinker-physics/clinker/internal/island"
	"github.com/clinker-physics/clinker/internal/solver"
)

func TestLevelIsTheLeastThatIsStiffEnoughAndAffordable(t *testing.T) {
	for stiffness := 0.5; stiffness < 4096; stiffness *= 1.7 {
		n := need{stiffness: stiffness}
		level := n.choose(island.Size{Bodies: 2, Edges: 2}, 4)
		if solver.Stiffness(level) < stiffness || level > 0 && solver.Stiffness(level-1) >= stiffness {
			t.Errorf("level %d for a stiffness of %g", level, stiffness)
		}
		for _, edges := range []int{500, 4096, 4097} {
			if level := n.choose(island.Size{Bodies: edges, Edges: edges}, 4); level > 0 && edges<<level > affordableEdges {
				t.Errorf("level %d for %d edges", level, edges)
			}
		}
	}
}

func TestLevelDoesNotFlickerWithALoadThatWavers(t *testing.T) {
	var n need
	for i := range 20 {
		n.stiffness = []float64{16.1, 12}[i%2]
		n.level = n.choose(island.Size{Bodies: 2, Edges: 2}, 4)
		if solver.Stiffness(n.level) != 64 {
			t.Fatalf("step %d: level %d", i, n.level)
		}
	}
}
