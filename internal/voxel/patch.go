package voxel

import (
	"math/bits"
	"slices"
)

// pocket is connected nodes that the outside reaches, though walls stand all but round them. It may be the inside of a
// solid with a hole, that of an open boat, or only a recess.
type pocket struct {
	nodes    []int
	roofless int // nodes with no wall above
	// Its links to the nodes around it:
	open  int // with no wall
	aside int // those of the open ones that are level
	thin  int // through a wall with no node in it, to the outside
	thick int // into a solid
}

// sides is the ways from a node in which a wall stands, however far off: one bit for each of [ways].
type sides uint8

const (
	alongX sides = 0b11 << (2 * iota)
	alongY
	alongZ
	above sides = 1 << 3
)

// holds forgives one side beside the top, or else both ends of a pipe.
func (s sides) holds() bool {
	return bits.OnesCount8(uint8(s&^above)) >= 4 || s == alongY|alongX || s == alongY|alongZ
}

// patch makes solid what has only thin walls to stand for it. Walls with a thickness are taken at their word, so a moon
// pool or a doorway stays open.
func (l *Lattice) patch() {
	const (
		cracked   = 0.02  // of its walls: a pocket with so little opening was meant to be closed
		hatch     = 0.005 // of its nodes: a pocket with so many under the sky is an open boat
		important = 0.25  // of the solid: a smaller one is a well on its deck
	)
	walled := l.sidesOfNodes()
	held := make([]bool, len(walled))
	solids := 0
	var heights float64
	for node, m := range l.matter {
		held[node] = m == outside && walled[node].holds()
		if m == solid {
			solids++
			heights += float64(l.coordinate(node, 1))
		}
	}
	for _, p := range l.pockets(held, walled) {
		size, walls := float64(len(p.nodes)), float64(p.thin+p.thick)
		covered := float64(p.roofless) < hatch*size
		sheeted := 3*p.thin > p.thick
		switch {
		case covered && sheeted && float64(p.open) < cracked*walls:
			l.fill(p.nodes, solid)
		case l.isAmongSails(&p, solids, heights):
		case covered && sheeted:
			l.fill(p.nodes, patched)
		case size > important*float64(solids):
			l.fill(l.lining(&p, held, sheeted), patched)
		}
	}
}

// isAmongSails reports whether a pocket gapes at a side, and lies over the middle of a solid that could carry it. That has some
// number of nodes, whose heights in spacings have some sum.
func (l *Lattice) isAmongSails(p *pocket, solids int, heights float64) bool {
	const (
		gaping  = 0.2  // of its walls; a hull with no transom has about half that
		carrier = 0.25 // of the pocket
	)
	if float64(p.aside) < gaping*float64(p.thin+p.thick) || float64(solids) < carrier*float64(len(p.nodes)) {
		return false
	}
	middle := int(heights / float64(solids))
	return !slices.ContainsFunc(p.nodes, func(node int) bool { return l.coordinate(node, 1) <= middle })
}

func (l *Lattice) fill(nodes []int, with matter) {
	for _, node := range nodes {
		l.matter[node] = with
	}
}

func (l *Lattice) sidesOfNodes() []sides {
	walled := make([]sides, len(l.matter))
	for axis, walls := range l.wallAt {
		stride, length := l.strides[axis], l.strides[axis]*l.counts[axis]
		behind := sides(1) << (2 * axis)
		ahead := behind << 1
		for first := 0; first < len(walls); first += length { // The lines in one such block end within it.
			for node := first; node < first+length-stride; node++ {
				if walls[node] != 0 || walled[node]&behind != 0 {
					walled[node+stride] |= behind
				}
			}
			for node := first + length - stride - 1; node >= first; node-- {
				if walls[node] != 0 || walled[node+stride]&ahead != 0 {
					walled[node] |= ahead
				}
			}
		}
	}
	return walled
}

func (l *Lattice) pockets(held []bool, walled []sides) (all []pocket) {
	seen := make([]bool, len(held))
	for start := range held {
		if !held[start] || seen[start] {
			continue
		}
		seen[start] = true
		p := pocket{nodes: []int{start}}
		for i := 0; i < len(p.nodes); i++ {
			if walled[p.nodes[i]]&above == 0 {
				p.roofless++
			}
			l.explore(&p, p.nodes[i], held, seen)
		}
		all = append(all, p)
	}
	return all
}

// explore counts a node's links that leave its pocket, and adds the nodes at the others.
func (l *Lattice) explore(p *pocket, node int, held, seen []bool) {
	for _, w := range ways {
		other, blocked := l.next(node, w)
		switch {
		case l.matter[other] == solid:
			p.thick++
		case !held[other] && blocked:
			p.thin++
		case !held[other]:
			p.open++
			if w.axis != 1 {
				p.aside++
			}
		case !blocked && !seen[other]:
			seen[other] = true
			p.nodes = append(p.nodes, other)
		}
	}
}

// lining returns the nodes of a pocket that give its thin walls a thickness, on the inside so that the hull displaces no
// more than it was drawn to. If asked, they also close its holes, but for its open top.
func (l *Lattice) lining(p *pocket, held []bool, closeHoles bool) (nodes []int) {
	for _, node := range p.nodes {
		if l.isAtThinWall(node, held) {
			nodes = append(nodes, node)
		}
		for _, w := range ways {
			other, blocked := l.next(node, w)
			if held[other] || l.matter[other] != outside {
				continue
			}
			if blocked || closeHoles && !l.isOver(other, held) {
				nodes = l.appendAround(nodes, other, held)
			}
		}
	}
	return nodes
}

// isAtThinWall reports whether a node shares a cell with the outside of its hull. That happens where a slanting wall
// is under two spacings thick, and the cell's one vertex would then lie on neither face.
func (l *Lattice) isAtThinWall(node int, held []bool) bool {
	for i := range 27 {
		steps := [3]int{i%3 - 1, i/3%3 - 1, i/9 - 1}
		other := node + steps[0]*l.strides[0] + steps[1]*l.strides[1] + steps[2]*l.strides[2]
		if !held[other] && l.matter[other] == outside && !l.isOpen(node, steps) {
			return true
		}
	}
	return false
}

// isOpen reports whether one step or none along each axis, in some order, leads from a node past all walls.
func (l *Lattice) isOpen(node int, steps [3]int) bool {
	for axis, sign := range steps {
		if sign == 0 {
			continue
		}
		rest := steps
		rest[axis] = 0
		other, blocked := l.next(node, way{axis, sign})
		if !blocked && l.matter[other] == outside && l.isOpen(other, rest) {
			return true
		}
	}
	return steps == [3]int{}
}

// isOver reports whether something that fell from a node would land in a pocket.
func (l *Lattice) isOver(node int, held []bool) bool {
	for range l.coordinate(node, 1) {
		under, blocked := l.next(node, way{1, -1})
		if blocked {
			return false
		}
		if held[under] {
			return true
		}
		node = under
	}
	return false
}

// appendAround takes those on the diagonals too, so that the two sides of a lining never meet in one cell.
func (l *Lattice) appendAround(nodes []int, middle int, held []bool) []int {
	for i := range 27 {
		node := middle + (i%3-1)*l.strides[0] + (i/3%3-1)*l.strides[1] + (i/9-1)*l.strides[2]
		if held[node] {
			nodes = append(nodes, node)
		}
	}
	return nodes
}
