package bvh

import (
	"github.com/clinker-physics/clinker/internal/geom"
	"github.com/clinker-physics/clinker/internal/kernel"
)

// width is the most children that a node has.
const width = kernel.Width

// node fills four cache lines.
type node struct {
	boxes    kernel.Boxes
	children [width]child
	count    int
	above    slot // unless it is the root
	dirty    bool // Its box in its parent may be out of date.
	_        [15]byte
}

// child is the number of a node, or the complement of a leaf's.
type child int32

func (c child) isLeaf() bool { return c < 0 }

// slot is a place among a node's children.
type slot struct {
	node child
	lane int32
}

// nodes is a hierarchy of boxes whose root is the first node, if it has any.
type nodes []node

const root = 0

func (n *node) bounds() Box { return n.boxes.Union(n.count) }

func (n *node) append(c child, box *Box) {
	n.children[n.count] = c
	n.boxes.Set(n.count, box)
	n.count++
}

// Bounds returns a box around all the leaves.
func (t nodes) Bounds() geom.Box {
	if len(t) == 0 || t[root].count == 0 {
		return geom.Nowhere
	}
	return new(t[root].bounds()).Geom()
}

// height returns the number of nodes on the longest way down from one.
func (t nodes) height(from child) (height int) {
	if from.isLeaf() {
		return 0
	}
	for _, c := range t[from].children[:t[from].count] {
		height = max(height, t.height(c))
	}
	return height + 1
}
