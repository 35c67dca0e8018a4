package sparse

import "slices"

// Matrix holds its blocks until [Matrix.Factor], and then its factors.
type Matrix struct {
	columns []column // in order of elimination
	rank    []int32  // by body: its place in that order
	rows    []int32  // the body of each block below the diagonal

	diagonal []Block // by body; only the lower triangles are read
	below    []Block
}

// column is a body's blocks below the diagonal, which couple it to bodies that are eliminated after it.
type column struct{ body, first, end int32 }

const unranked = -1

func (m *Matrix) reset(bodies int) {
	m.columns, m.rows = m.columns[:0], m.rows[:0]
	m.rank = slices.Grow(m.rank[:0], bodies)[:bodies]
	for i := range m.rank {
		m.rank[i] = unranked
	}
}

// Clear makes every block zero.
func (m *Matrix) Clear() {
	m.diagonal = slices.Grow(m.diagonal[:0], len(m.columns))[:len(m.columns)]
	m.below = slices.Grow(m.below[:0], len(m.rows))[:len(m.rows)]
	clear(m.diagonal)
	clear(m.below)
}

// Diagonal returns a body's own block.
func (m *Matrix) Diagonal(body int32) *Block { return &m.diagonal[body] }

// Between returns the block of two bodies that are coupled, and whether its rows are a's and its columns b's.
// Otherwise it is the transpose.
func (m *Matrix) Between(a, b int32) (block *Block, inOrder bool) {
	inOrder = m.rank[a] > m.rank[b]
	if !inOrder {
		a, b = b, a
	}
	at := m.columns[m.rank[b]].first
	for m.rows[at] != a {
		at++
	}
	return &m.below[at], inOrder
}

// Factor replaces the blocks by the factors.
func (m *Matrix) Factor() {
	var unscaled Block
	for _, c := range m.columns {
		pivot := &m.diagonal[c.body]
		pivot.factor()
		for i := c.first; i < c.end; i++ {
			m.below[i].divide(pivot, &unscaled)
			m.diagonal[m.rows[i]].subtractLower(&m.below[i], &unscaled)
			for j := c.first; j < i; j++ {
				if fill, inOrder := m.Between(m.rows[i], m.rows[j]); inOrder {
					fill.subtract(&unscaled, &m.below[j])
				} else {
					fill.subtract(&m.below[j], &unscaled)
				}
			}
		}
	}
}

// Solve replaces a right-hand side, which is indexed by body, by the solution.
func (m *Matrix) Solve(x []Vector) {
	for _, c := range m.columns {
		own := &x[c.body]
		m.diagonal[c.body].forward(own, own)
		for i := c.first; i < c.end; i++ {
			x[m.rows[i]].subtractApplied(&m.below[i], own)
		}
	}
	for k := len(m.columns) - 1; k >= 0; k-- {
		c := m.columns[k]
		own, pivot := &x[c.body], &m.diagonal[c.body]
		pivot.scale(own, own)
		for i := c.first; i < c.end; i++ {
			own.subtractUnapplied(&m.below[i], &x[m.rows[i]])
		}
		pivot.backward(own)
	}
}
