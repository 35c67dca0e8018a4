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

func centerOf(box *Box, leaf Leaf) centered {
	return centered{[3]float32{box.Min.X + box.Max.X, box.Min.Y + box.Max.Y, box.Min.Z + box.Max.Z}, leaf}
}

// build appends a node for some leaves, whose boxes are given by their numbers, and then all below it.
func (t *nodes) build(leaves []centered, boxes []Box) child {
	self := child(len(*t))
	*t = append(*t, node{})
	var space [width][]centered
	for lane, group := range divide(leaves, space[:0]) {
		if len(group) == 1 {
			(*t)[self].append(^child(group[0].leaf), &boxes[group[0].leaf])
			continue
		}
		below := t.build(group, boxes)
		(*t)[below].above = slot{self, int32(lane)}
		(*t)[self].append(below, new((*t)[below].bounds()))
	}
	return self
}

// divide parts leaves among the children of a node. It makes no more groups than the levels below need, so
// that those are well filled.
func divide(leaves []centered, groups [][]centered) [][]centered {
	if len(leaves) <= width {
		for i := range leaves {
			groups = append(groups, leaves[i:i+1])
		}
		return groups
	}
	capacity := width
	for capacity*width < len(leaves) {
		capacity *= width
	}
	groups = append(groups, leaves)
	for len(groups) < width {
		largest := 0
		for i := range groups {
			if len(groups[i]) > len(groups[largest]) {
				largest = i
			}
		}
		group := groups[largest]
		if len(group) <= max(width, capacity*3/4) { // Splits are uneven, so a subtree needs room to spare.
			break
		}
		middle := split(group, len(group)/4)
		groups[largest] = group[:middle]
		groups = slices.Insert(groups, largest+1, group[middle:])
	}
	return groups
}

// split parts the leaves at the middle of their longest spread, or at the median
// where that would leave either side less than fewest.
func split(leaves []centered, fewest int) int {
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
	for i := range leaves { // Swapping every time leaves no branch to guess.
		before := leaves[i].center[axis] < pivot
		leaves[i], leaves[middle] = leaves[middle], leaves[i]
		if before {
			middle++
		}
	}
	if middle >= fewest && len(leaves)-middle >= fewest {
		return middle
	}
	slices.SortFunc(leaves, func(a, b centered) int { return cmp.Compare(a.center[axis], b.center[axis]) })
	return len(leaves) / 2
}
