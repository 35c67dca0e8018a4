package bvh

import (
	"cmp"
	"slices"
)

// centered is a leaf with twice the centre of its box.
type centered struct {
	center [3]float32
	leaf   Leaf
}

func (t *Tree[T]) rebuild() {
	leaves := slices.Grow(t.sorting[:0], t.leaves)
	t.free = 0
	for i := Leaf(len(t.nodes) - 1); i > 0; i-- {
		n := &t.nodes[i]
		if n.state == unused || n.height > 0 {
			t.release(i)
			continue
		}
		n.state = settled
		n.refits = 0
		center := [3]float32{n.box.Min.X + n.box.Max.X, n.box.Min.Y + n.box.Max.Y, n.box.Min.Z + n.box.Max.Z}
		leaves = append(leaves, centered{center: center, leaf: i})
	}
	t.nodes = slices.Grow(t.nodes, max(0, 2*t.leaves-len(t.nodes)))
	t.sorting = leaves
	t.root = 0
	if len(leaves) > 0 {
		t.root = t.build(leaves)
		t.nodes[t.root].parent = 0
	}
}

// Trim frees the space that is kept for rebuilding, in a tree that will seldom change.
func (t *Tree[T]) Trim() { t.sorting, t.pending = nil, nil }

func (t *Tree[T]) build(leaves []centered) Leaf {
	switch len(leaves) {
	case 1:
		return leaves[0].leaf
	case 2:
		return t.join(leaves[0].leaf, leaves[1].leaf)
	}
	middle := split(leaves)
	return t.join(t.build(leaves[:middle]), t.build(leaves[middle:]))
}

// split parts the leaves at the middle of their longest spread, or at the median
// where that would be lopsided.
func split(leaves []centered) int {
	low, high := leaves[0].center, leaves[0].center
	for i := range leaves {
		for axis, c := range &leaves[i].center {
			if c < low[axis] {
				low[axis] = c
			} else if c > high[axis] {
				high[axis] = c
			}
		}
	}
	axis := 0
	for other := 1; other < 3; other++ {
		if high[other]-low[other] > high[axis]-low[axis] {
			axis = other
		}
	}
	pivot := (low[axis] + high[axis]) / 2
	middle := 0
	for i := range leaves {
		if leaves[i].center[axis] < pivot {
			leaves[i], leaves[middle] = leaves[middle], leaves[i]
			middle++
		}
	}
	if least := max(1, len(leaves)/8); middle >= least && len(leaves)-middle >= least {
		return middle
	}
	slices.SortFunc(leaves, func(a, b centered) int { return cmp.Compare(a.center[axis], b.center[axis]) })
	return len(leaves) / 2
}
