package bvh

import "github.com/clinker-physics/clinker/internal/geom"

// Leaf names an item in a tree for as long as it is there. Zero is no leaf.
type Leaf int32

// Tree holds items by their boxes. The zero value is empty. After Add or Move,
// call [Tree.Settle] before the next search.
type Tree[T any] struct {
	nodes   []node[T] // 0 is no node
	root    Leaf
	free    Leaf // chained through parent
	leaves  int
	pending []Leaf
	sorting []centered
}

type node[T any] struct {
	box      Box
	children [2]Leaf // zero in a leaf
	parent   Leaf
	height   int16
	state    state
	refits   uint8 // how often a leaf has moved since it was linked
	item     T
}

type state uint8

const (
	unused  state = iota
	settled       // linked, in the right place
	moved         // linked, but its box has changed
	added         // not linked yet
)

// Len returns the number of items.
func (t *Tree[T]) Len() int { return t.leaves }

// Height returns the number of steps from the root to the deepest leaf.
func (t *Tree[T]) Height() int {
	if t.root == 0 {
		return 0
	}
	return int(t.nodes[t.root].height)
}

// Bounds returns a box around all items.
func (t *Tree[T]) Bounds() geom.Box {
	if t.root == 0 {
		return geom.Nowhere
	}
	return t.nodes[t.root].box.Geom()
}

// Add puts an item into the tree.
func (t *Tree[T]) Add(box Box, item T) Leaf {
	leaf := t.allocate()
	t.nodes[leaf] = node[T]{box: box, item: item, state: added}
	t.pending = append(t.pending, leaf)
	t.leaves++
	return leaf
}

// A leaf that has moved a little only refits its ancestors. Once it has done so this often, it is linked anew.
const maxRefits = 6

// Move gives a leaf a new box.
func (t *Tree[T]) Move(leaf Leaf, box Box) {
	n := &t.nodes[leaf]
	n.refits = min(n.refits+1, maxRefits)
	if !n.box.Overlaps(&box) { // It has jumped, so its old place in the tree is no good.
		n.refits = maxRefits
	}
	n.box = box
	if n.state == settled {
		n.state = moved
		t.pending = append(t.pending, leaf)
	}
}

// Remove takes a leaf out of the tree.
func (t *Tree[T]) Remove(leaf Leaf) {
	if t.nodes[leaf].state != added {
		t.unlink(leaf)
	}
	t.release(leaf)
	t.leaves--
}

// Settle finds places for the leaves that were added or moved. If they are many,
// it is cheaper to build the tree anew, and Settle reports that it did.
func (t *Tree[T]) Settle() (rebuilt bool) {
	// What each way costs for a leaf.
	const (
		refitCost  = 1
		buildCost  = 2
		relinkCost = 8
	)
	cost := 0
	for _, leaf := range t.pending {
		if n := &t.nodes[leaf]; n.state == added || n.refits == maxRefits {
			cost += relinkCost
		} else {
			cost += refitCost
		}
	}
	rebuilt = len(t.pending) > 1 && cost > buildCost*t.leaves
	if rebuilt {
		t.rebuild()
	}
	for _, leaf := range t.pending {
		switch n := &t.nodes[leaf]; {
		case n.state == added:
			t.link(leaf)
		case n.state == moved && n.refits == maxRefits:
			t.unlink(leaf)
			t.link(leaf)
		case n.state == moved:
			n.state = settled
			t.refit(n.parent)
		}
	}
	t.pending = t.pending[:0]
	return rebuilt
}

func (t *Tree[T]) allocate() Leaf {
	if i := t.free; i != 0 {
		t.free = t.nodes[i].parent
		return i
	}
	if len(t.nodes) == 0 {
		t.nodes = append(t.nodes, node[T]{})
	}
	t.nodes = append(t.nodes, node[T]{})
	return Leaf(len(t.nodes) - 1)
}

func (t *Tree[T]) release(i Leaf) {
	t.nodes[i] = node[T]{parent: t.free}
	t.free = i
}

// join makes a parent for two nodes.
func (t *Tree[T]) join(a, b Leaf) Leaf {
	i := t.allocate()
	t.nodes[i] = node[T]{children: [2]Leaf{a, b}, state: settled}
	t.nodes[a].parent, t.nodes[b].parent = i, i
	t.fit(i)
	return i
}

func (t *Tree[T]) fit(i Leaf) {
	n := &t.nodes[i]
	a, b := &t.nodes[n.children[0]], &t.nodes[n.children[1]]
	n.box = a.box.union(&b.box)
	n.height = 1 + max(a.height, b.height)
}
