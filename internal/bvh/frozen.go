package bvh

import (
	"github.com/clinker-physics/clinker/internal/geom"
	"github.com/clinker-physics/clinker/internal/kernel"
)

// Frozen is a tree that never changes. Its items are the places of a list of boxes.
type Frozen struct {
	nodes  view
	bounds geom.Box
}

// Freeze makes a tree of some boxes.
func Freeze(boxes []Box) Frozen {
	leaves := make([]centered, len(boxes))
	for i := range boxes {
		leaves[i] = centerOf(&boxes[i], Leaf(i))
	}
	built := make(nodes, 0, len(boxes)/4)
	if len(boxes) > 0 {
		built.build(leaves, boxes)
	}
	return Frozen{nodes: *built.view(), bounds: built.Bounds()}
}

// Refit returns a tree in which each place whose box overlaps another has the one that measure gives. It shares the rest
// with f, which must not be empty.
func (f *Frozen) Refit(within *Box, measure func(place int32) Box) Frozen {
	draft := f.nodes.Edit()
	var refit func(at child) Box
	refit = func(at child) Box {
		if at.isLeaf() {
			return measure(int32(^at))
		}
		old := f.nodes.At(int(at))
		n := *old
		for lane := range kernel.Lanes(kernel.Overlap(&old.boxes, within, old.count)) {
			n.boxes.Set(lane, new(refit(old.children[lane])))
		}
		if n.boxes != old.boxes {
			draft.Set(int(at), n)
		}
		return n.bounds()
	}
	bounds := refit(root)
	return Frozen{nodes: view{draft.Array, f.nodes.count}, bounds: bounds.Geom()}
}

// Bounds returns a box around all the others.
func (f *Frozen) Bounds() geom.Box { return f.bounds }

// Overlapping appends the places whose boxes overlap box, in an order that the tree alone decides.
func (f *Frozen) Overlapping(box *Box, found []int32) []int32 {
	f.nodes.overlapping(box, func(n *node, lane int) { found = append(found, int32(^n.children[lane])) })
	return found
}

// Region returns the least box around what the leaves have within another, if they have anything.
func (f *Frozen) Region(within geom.Box) (region geom.Box, found bool) {
	region = geom.Nowhere
	rounded := Round(within)
	within = rounded.Geom()
	stack := make([]child, min(1, f.nodes.count), stackCapacity)
	for len(stack) > 0 {
		n := f.nodes.At(int(stack[len(stack)-1]))
		stack = stack[:len(stack)-1]
		for lane := range kernel.Lanes(kernel.Overlap(&n.boxes, &rounded, n.count)) {
			part := new(n.boxes.At(lane)).Geom().Intersection(within)
			switch {
			case region.Contains(part):
			case n.children[lane].isLeaf():
				region, found = region.Union(part), true
			default:
				stack = append(stack, n.children[lane])
			}
		}
	}
	return region, found
}

// Search is [Tree.Search].
func (f *Frozen) Search(probe *Probe, limit float64, visit func(place int32) float64) float64 {
	return f.nodes.search(probe, limit, visit)
}

// Distance returns no more than that from a point to the nearest box, or a limit if that is less.
func (f *Frozen) Distance(point geom.Vec3, limit float64) float64 {
	return f.nodes.distance(point, limit)
}
