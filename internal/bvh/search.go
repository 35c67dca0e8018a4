package bvh

import (
	"github.com/clinker-physics/clinker/internal/geom"
	"github.com/clinker-physics/clinker/internal/kernel"
	"github.com/clinker-physics/clinker/internal/overlay"
)

// view is a hierarchy as a search reads it.
type view struct {
	overlay.Array[node]
	count int // of the nodes
}

func (t nodes) view() *view { return &view{overlay.Of(t), len(t)} }

// stackCapacity is deep enough that a search stays off the heap.
const stackCapacity = 64

// overlapping calls found with the slot of each leaf that overlaps a box.
func (t *view) overlapping(box *Box, found func(n *node, lane int)) {
	stack := make([]child, min(1, t.count), stackCapacity)
	for len(stack) > 0 {
		n := t.At(int(stack[len(stack)-1]))
		stack = stack[:len(stack)-1]
		for lane := range kernel.Lanes(kernel.Overlap(&n.boxes, box, n.count)) {
			if n.children[lane].isLeaf() {
				found(n, lane)
			} else {
				stack = append(stack, n.children[lane])
				kernel.Prefetch(t.At(int(n.children[lane])))
			}
		}
	}
}

// search is [Tree.Search] over the numbers of the leaves.
func (t *view) search(probe *Probe, limit float64, visit func(leaf int32) float64) float64 {
	if t.count == 0 {
		return limit
	}
	type entry struct {
		child child
		reach float32
	}
	var wide kernel.Probe
	var reaches kernel.Measures
	wide.Aim(probe.Origin, probe.Direction, probe.Radius)
	wide.Limit(limit)
	grows := probe.Direction == (geom.Vec3{})
	stack := make([]entry, 1, stackCapacity)
	for len(stack) > 0 && limit >= 0 {
		top := stack[len(stack)-1]
		stack = stack[:len(stack)-1]
		if float64(top.reach) > limit {
			continue
		}
		if top.child.isLeaf() {
			limit = visit(int32(^top.child))
			wide.Limit(limit)
			continue
		}
		n, first := t.At(int(top.child)), len(stack)
		var reached uint
		if grows {
			reached = kernel.GrowProbe(&n.boxes, &reaches, &wide, n.count)
		} else {
			reached = kernel.MoveProbe(&n.boxes, &reaches, &wide, n.count)
		}
		for lane := range kernel.Lanes(reached) {
			stack = append(stack, entry{n.children[lane], reaches[lane]})
			if !n.children[lane].isLeaf() {
				kernel.Prefetch(t.At(int(n.children[lane])))
			}
			for k := len(stack) - 1; k > first && stack[k].reach > stack[k-1].reach; k-- { // The nearest goes on top.
				stack[k], stack[k-1] = stack[k-1], stack[k]
			}
		}
	}
	return limit
}

// distance is [Tree.Distance]. It does not depend on the shape of the tree.
func (t *view) distance(point geom.Vec3, limit float64) float64 {
	var probe kernel.Probe
	var reaches kernel.Measures
	probe.Aim(point, geom.Vec3{}, 0)
	stack := make([]child, min(1, t.count), stackCapacity)
	for len(stack) > 0 && limit > 0 {
		n := t.At(int(stack[len(stack)-1]))
		stack = stack[:len(stack)-1]
		probe.Limit(limit)
		for lane := range kernel.Lanes(kernel.GrowProbe(&n.boxes, &reaches, &probe, n.count)) {
			if n.children[lane].isLeaf() {
				limit = min(limit, float64(reaches[lane]))
			} else {
				stack = append(stack, n.children[lane])
			}
		}
	}
	return limit
}
