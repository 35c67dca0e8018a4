package bvh

import (
	"github.com/clinker-physics/clinker/internal/geom"
)

// Frozen is a tree of numbers that never changes. A node holds the boxes of four children, so a search
// waits for memory a quarter as often as in a [Tree].
type Frozen struct {
	nodes  []quad
	bounds geom.Box
}

// quad fills two cache lines.
type quad struct {
	boxes    [4]Box
	children [4]int32 // a node, or the complement of a leaf's number
	count    int32
	_        [3]int32
}

// Freeze copies a tree whose items are not negative.
func Freeze(t *Tree[int32]) Frozen {
	t.Settle()
	f := Frozen{bounds: t.Bounds()}
	if t.root != 0 {
		f.add(t, t.root)
		f.nodes = append([]quad(nil), f.nodes...)
	}
	return f
}

// add opens the tallest of a node's descendants until there are four.
func (f *Frozen) add(t *Tree[int32], from Leaf) int32 {
	members := append(make([]Leaf, 0, 4), from)
	for len(members) < 4 {
		tallest := 0
		for i, member := range members {
			if t.nodes[member].height > t.nodes[members[tallest]].height {
				tallest = i
			}
		}
		opened := &t.nodes[members[tallest]]
		if opened.height == 0 {
			break
		}
		members[tallest] = opened.children[0]
		members = append(members, opened.children[1])
	}
	at := len(f.nodes)
	f.nodes = append(f.nodes, quad{count: int32(len(members))})
	for i, member := range members {
		n := &t.nodes[member]
		child := ^n.item
		if n.height > 0 {
			child = f.add(t, member)
		}
		f.nodes[at].boxes[i], f.nodes[at].children[i] = n.box, child
	}
	return int32(at)
}

// Bounds returns a box around all the leaves.
func (f *Frozen) Bounds() geom.Box { return f.bounds }

// Overlapping appends the numbers whose boxes overlap box, in an order that the tree alone decides.
func (f *Frozen) Overlapping(box *Box, found []int32) []int32 {
	if len(f.nodes) == 0 {
		return found
	}
	stack := append(make([]int32, 0, stackCapacity), 0)
	for len(stack) > 0 {
		n := &f.nodes[stack[len(stack)-1]]
		stack = stack[:len(stack)-1]
		for i, child := range n.children[:n.count] {
			switch {
			case !n.boxes[i].Overlaps(box):
			case child < 0:
				found = append(found, ^child)
			default:
				stack = append(stack, child)
			}
		}
	}
	return found
}

// Region returns the least box around what the leaves have within another, if they have anything.
func (f *Frozen) Region(within geom.Box) (region geom.Box, found bool) {
	region = geom.Nowhere
	rounded := Round(within)
	within = rounded.Geom()
	stack := make([]int32, min(1, len(f.nodes)), stackCapacity)
	for len(stack) > 0 {
		n := &f.nodes[stack[len(stack)-1]]
		stack = stack[:len(stack)-1]
		for i, child := range n.children[:n.count] {
			if !n.boxes[i].Overlaps(&rounded) {
				continue
			}
			switch part := n.boxes[i].Geom().Intersection(within); {
			case region.Contains(part):
			case child < 0:
				region, found = region.Union(part), true
			default:
				stack = append(stack, child)
			}
		}
	}
	return region, found
}

// Search is [Tree.Search].
func (f *Frozen) Search(probe *Probe, limit float64, visit func(item int32) float64) float64 {
	type entry struct {
		child int32
		reach float64
	}
	stack := make([]entry, min(1, len(f.nodes)), stackCapacity)
	for len(stack) > 0 && limit >= 0 {
		top := stack[len(stack)-1]
		stack = stack[:len(stack)-1]
		switch {
		case top.reach > limit:
		case top.child < 0:
			limit = visit(^top.child)
		default:
			n, first := &f.nodes[top.child], len(stack)
			for i, child := range n.children[:n.count] {
				reach := probe.Reach(n.boxes[i].Geom())
				if reach > limit {
					continue
				}
				stack = append(stack, entry{child, reach})
				for k := len(stack) - 1; k > first && stack[k].reach > stack[k-1].reach; k-- { // The nearest goes on top.
					stack[k], stack[k-1] = stack[k-1], stack[k]
				}
			}
		}
	}
	return limit
}
