package bvh

import (
	"slices"

	"github.com/clinker-physics/clinker/internal/geom"
	"github.com/clinker-physics/clinker/internal/kernel"
)

// Leaf names an item in a tree for as long as it is there. Zero is no leaf.
type Leaf int32

// Tree holds items by their boxes. The zero value is empty. After any edit, call [Tree.Settle] before the
// next search.
type Tree[T any] struct {
	layout
	items []T // by leaf
}

// Grow makes room for some more items.
func (t *Tree[T]) Grow(count int) {
	t.unlinked = slices.Grow(t.unlinked, count)
	if fresh := count - len(t.freeLeaves); fresh > 0 {
		t.leaves = slices.Grow(t.leaves, fresh+1)
		t.items = slices.Grow(t.items, fresh+1)
	}
}

// Add puts an item into the tree.
func (t *Tree[T]) Add(box Box, item T) Leaf {
	leaf := t.add(&box)
	for int(leaf) >= len(t.items) {
		t.items = append(t.items, *new(T))
	}
	t.items[leaf] = item
	return leaf
}

// Remove takes a leaf out of the tree. A search finds the right items even before the tree has settled.
func (t *Tree[T]) Remove(leaf Leaf) {
	t.remove(leaf)
	t.items[leaf] = *new(T)
}

// Overlapping appends to found the items whose boxes overlap box.
func (t *Tree[T]) Overlapping(box *Box, found []T) []T {
	t.nodes.view().overlapping(box, func(n *node, lane int) { found = append(found, t.items[^n.children[lane]]) })
	return found
}

// Visit calls found with each of those items.
func (t *Tree[T]) Visit(box *Box, found func(T)) {
	t.nodes.view().overlapping(box, func(n *node, lane int) { found(t.items[^n.children[lane]]) })
}

// Boxed is an item with its box.
type Boxed[T any] struct {
	Box  Box
	Item T
}

// Collect appends to found, with their boxes, the items that overlap a box along its axes and along the tree's. Only
// leaves are tried along the former, where rounding could otherwise let the shape of the tree decide.
func (t *Tree[T]) Collect(box *Oriented, found []Boxed[T]) []Boxed[T] {
	stack := make([]child, min(1, len(t.nodes)), stackCapacity)
	for len(stack) > 0 {
		n := &t.nodes[stack[len(stack)-1]]
		stack = stack[:len(stack)-1]
		var leaves uint
		for lane := range kernel.Lanes(kernel.Overlap(&n.boxes, &box.around, n.count)) {
			if n.children[lane].isLeaf() {
				leaves |= 1 << lane
			} else {
				stack = append(stack, n.children[lane])
				kernel.Prefetch(&t.nodes[n.children[lane]])
			}
		}
		if leaves != 0 {
			for lane := range kernel.Lanes(leaves & kernel.OverlapOriented(&n.boxes, &box.own, n.count)) {
				found = append(found, Boxed[T]{n.boxes.At(lane), t.items[^n.children[lane]]})
			}
		}
	}
	return found
}

// Search visits the items that a probe reaches within a limit, roughly the nearest first, and some that it misses by
// a rounding. visit returns the limit from then on, which is negative to stop. Search returns the last limit.
func (t *Tree[T]) Search(probe *Probe, limit float64, visit func(item T) float64) float64 {
	return t.nodes.view().search(probe, limit, func(leaf int32) float64 { return visit(t.items[leaf]) })
}

// Distance returns no more than that from a point to the nearest box, or a limit if that is less.
func (t *Tree[T]) Distance(point geom.Vec3, limit float64) float64 {
	return t.nodes.view().distance(point, limit)
}
