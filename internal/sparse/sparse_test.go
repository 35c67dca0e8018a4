package sparse

import (
	"math"
	"math/rand/v2"
	"testing"
)

func randomVector(r *rand.Rand, size float64) (v Vector) {
	for i := range v {
		v[i] = size * r.NormFloat64()
	}
	return v
}

func tree(r *rand.Rand, bodies int) (edges []Edge) {
	for i := 1; i < bodies; i++ {
		edges = append(edges, Edge{int32(r.IntN(i)), int32(i)})
	}
	return edges
}

func grid(side, dimensions int) (bodies int, edges []Edge) {
	bodies = int(math.Pow(float64(side), float64(dimensions)))
	for i := range bodies {
		for stride := 1; stride < bodies; stride *= side {
			if i/stride%side > 0 {
				edges = append(edges, Edge{int32(i - stride), int32(i)})
			}
		}
	}
	return bodies, edges
}

// The matrix is the identity plus a stiff row on each edge, and the right-hand side comes from a known solution.
func TestSolveUndoesTheMatrix(t *testing.T) {
	var o Orderer
	var m Matrix
	for seed := range uint64(200) {
		r := rand.New(rand.NewPCG(seed, 1))
		bodies := 1 + r.IntN(40)
		edges := tree(r, bodies)
		for range r.IntN(1 + bodies/2) {
			if a, b := r.Int32N(int32(bodies)), r.Int32N(int32(bodies)); a != b {
				edges = append(edges, Edge{a, b})
			}
		}
		if !o.Lay(&m, bodies, edges) {
			t.Fatalf("seed %d: %d edges among %d bodies are too dense", seed, len(edges), bodies)
		}
		m.Clear()
		want, x := make([]Vector, bodies), make([]Vector, bodies)
		for i := range want {
			want[i] = randomVector(r, 1)
			x[i] = want[i]
			for k := range want[i] {
				m.Diagonal(int32(i))[k][k] = 1
			}
		}
		for _, e := range edges {
			const stiffness = 1e6
			a, b := randomVector(r, 1), randomVector(r, 1)
			m.Diagonal(e.A).AddOuter(&a, &a, stiffness)
			m.Diagonal(e.B).AddOuter(&b, &b, stiffness)
			if block, inOrder := m.Between(e.A, e.B); inOrder {
				block.AddOuter(&a, &b, stiffness)
			} else {
				block.AddOuter(&b, &a, stiffness)
			}
			force := stiffness * (a.Dot(&want[e.A]) + b.Dot(&want[e.B]))
			x[e.A].AddScaled(&a, force)
			x[e.B].AddScaled(&b, force)
		}
		m.Factor()
		m.Solve(x)
		for i := range x {
			if x[i].AddScaled(&want[i], -1); !(x[i].Dot(&x[i]) < 1e-12) {
				t.Fatalf("seed %d: body %d is off by %v", seed, i, x[i])
			}
		}
	}
}

func TestTreeHasNoFill(t *testing.T) {
	const bodies = 5000
	var o Orderer
	var m Matrix
	hub := make([]Edge, bodies-1)
	for i := range hub {
		hub[i].B = int32(i + 1)
	}
	_, chain := grid(bodies, 1)
	for name, edges := range map[string][]Edge{"hub": hub, "chain": chain, "tree": tree(rand.New(rand.NewPCG(1, 2)), bodies)} {
		if !o.Lay(&m, bodies, edges) || len(m.rows) != len(edges) {
			t.Errorf("a %s of %d edges has %d blocks", name, len(edges), len(m.rows))
		}
	}
}

func TestDenseMatricesAreRefused(t *testing.T) {
	var o Orderer
	var m Matrix
	for _, test := range []struct {
		side, dimensions int
		sparse           bool
	}{{8, 2, true}, {100, 2, false}, {3, 3, true}, {7, 3, false}} {
		if bodies, edges := grid(test.side, test.dimensions); o.Lay(&m, bodies, edges) != test.sparse {
			t.Errorf("%+v is laid out otherwise", test)
		}
	}
}
