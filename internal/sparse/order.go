// Package sparse solves symmetric positive definite systems whose unknowns come in sixes, one for each
// rigid body, and whose bodies are each coupled to few others.
//
// It factors the matrix as L·D·Lᵀ in blocks. Eliminating a body couples all its neighbours to each other, so
// those with the fewest go first. A tree then has no fill-in, and costs time in proportion to its size.
package sparse

import "slices"

// Edge says that two bodies are coupled.
type Edge struct{ A, B int32 }

const (
	// An elimination costs about the square of the body's neighbours. These bound that, for one and for all.
	mostNeighbours = 16
	workPerBody    = 32
	spareWork      = 512
)

// Orderer is the scratch space in which matrices are laid out.
type Orderer struct {
	neighbours [][]int32 // These keep the bodies that have been eliminated,
	degree     []int32   // and these do not count them.
	queue      []int32
}

// Lay gives m a pattern. It reports false if the factors would be too full to be worth it.
func (o *Orderer) Lay(m *Matrix, bodies int, edges []Edge) bool {
	o.reset(bodies)
	for _, e := range edges {
		o.couple(e.A, e.B)
	}
	m.reset(bodies)
	budget := spareWork + workPerBody*bodies
	for limit := int32(1); len(m.columns) < bodies; limit++ {
		if limit > mostNeighbours {
			return false
		}
		o.queue = o.queue[:0]
		for body := range int32(bodies) {
			o.offer(m, body, limit)
		}
		for next := 0; next < len(o.queue); next++ {
			if body := o.queue[next]; m.rank[body] == unranked && o.degree[body] <= limit {
				budget -= int(o.degree[body] * o.degree[body])
				o.eliminate(m, body, limit)
			}
			if budget < 0 {
				return false
			}
		}
	}
	return true
}

func (o *Orderer) reset(bodies int) {
	for len(o.neighbours) < bodies {
		o.neighbours = append(o.neighbours, nil)
	}
	for i := range bodies {
		o.neighbours[i] = o.neighbours[i][:0]
	}
	o.degree = slices.Grow(o.degree[:0], bodies)[:bodies]
	clear(o.degree)
}

func (o *Orderer) couple(a, b int32) {
	if len(o.neighbours[a]) > len(o.neighbours[b]) { // A hub's list is long.
		a, b = b, a
	}
	if a == b || slices.Contains(o.neighbours[a], b) {
		return
	}
	o.neighbours[a] = append(o.neighbours[a], b)
	o.neighbours[b] = append(o.neighbours[b], a)
	o.degree[a]++
	o.degree[b]++
}

func (o *Orderer) offer(m *Matrix, body, limit int32) {
	if m.rank[body] == unranked && o.degree[body] <= limit {
		o.queue = append(o.queue, body)
	}
}

func (o *Orderer) eliminate(m *Matrix, body, limit int32) {
	first := len(m.rows)
	for _, other := range o.neighbours[body] {
		if m.rank[other] == unranked {
			m.rows = append(m.rows, other)
		}
	}
	m.rank[body] = int32(len(m.columns))
	m.columns = append(m.columns, column{body: body, first: int32(first), end: int32(len(m.rows))})

	later := m.rows[first:]
	for i, other := range later {
		o.degree[other]--
		for _, third := range later[:i] {
			o.couple(other, third)
		}
	}
	for _, other := range later {
		o.offer(m, other, limit)
	}
}
