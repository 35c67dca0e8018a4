package bvh

import (
	"math"

	"github.com/clinker-physics/clinker/internal/geom"
)

// stackCapacity is deep enough that a search stays off the heap.
const stackCapacity = 64

// Overlapping appends to found the items whose boxes overlap box.
func (t *Tree[T]) Overlapping(box *Box, found []T) []T {
	t.visit(box, func(leaf *node[T]) { found = append(found, leaf.item) })
	return found
}

// Boxed is an item with its box.
type Boxed[T any] struct {
	Box  Box
	Item T
}

// Collect is [Tree.Overlapping] with the boxes.
func (t *Tree[T]) Collect(box *Box, found []Boxed[T]) []Boxed[T] {
	t.visit(box, func(leaf *node[T]) { found = append(found, Boxed[T]{leaf.box, leaf.item}) })
	return found
}

func (t *Tree[T]) visit(box *Box, overlapping func(leaf *node[T])) {
	if t.root == 0 {
		return
	}
	nodes := t.nodes
	stack := append(make([]Leaf, 0, stackCapacity), t.root)
	for len(stack) > 0 {
		i := stack[len(stack)-1]
		stack = stack[:len(stack)-1]
		for n := &nodes[i]; n.box.Overlaps(box); n = &nodes[i] {
			if n.height == 0 {
				overlapping(n)
				break
			}
			stack = append(stack, n.children[1])
			i = n.children[0]
		}
	}
}

// Probe is a ball that either moves along a line, or stays still and grows.
type Probe struct {
	Origin    geom.Vec3
	Direction geom.Vec3 // A unit vector; zero for a ball that grows.
	Radius    float64
}

// In returns the probe as seen from a pose.
func (p *Probe) In(pose geom.Pose) Probe {
	return Probe{Origin: pose.Unapply(p.Origin), Direction: pose.Rotation.Unrotate(p.Direction), Radius: p.Radius}
}

// Reach returns how far the probe must move or grow to touch a box, which may be infinitely far.
func (p *Probe) Reach(box geom.Box) float64 {
	low, high := box.Min.Sub(p.Origin), box.Max.Sub(p.Origin)
	if p.Direction == (geom.Vec3{}) {
		return max(0, low.Max(high.Neg()).Max(geom.Vec3{}).Len()-p.Radius)
	}
	enter, leave := 0.0, math.Inf(1)
	// Along a slab, the division gives infinities or a NaN. The comparisons pass over a NaN, as min and max would not.
	slab := func(low, high, direction float64) {
		low, high = (low-p.Radius-1e-9)/direction, (high+p.Radius+1e-9)/direction
		if low > high {
			low, high = high, low
		}
		if low > enter {
			enter = low
		}
		if high < leave {
			leave = high
		}
	}
	slab(low.X, high.X, p.Direction.X)
	slab(low.Y, high.Y, p.Direction.Y)
	slab(low.Z, high.Z, p.Direction.Z)
	if enter > leave {
		return math.Inf(1)
	}
	return enter
}

// Search visits the items that a probe reaches within a finite limit, roughly the nearest
// first. visit returns the limit from then on, which is negative to stop. Search returns the last limit.
func (t *Tree[T]) Search(probe *Probe, limit float64, visit func(item T) float64) float64 {
	if t.root == 0 {
		return limit
	}
	type entry struct {
		node  Leaf
		reach float64
	}
	measure := func(i Leaf) entry { return entry{i, probe.Reach(t.nodes[i].box.Geom())} }
	stack := append(make([]entry, 0, stackCapacity), measure(t.root))
	for len(stack) > 0 && limit >= 0 {
		top := stack[len(stack)-1]
		stack = stack[:len(stack)-1]
		switch n := &t.nodes[top.node]; {
		case top.reach > limit:
		case n.height == 0:
			limit = visit(n.item)
		default:
			near, far := measure(n.children[0]), measure(n.children[1])
			if far.reach < near.reach {
				near, far = far, near
			}
			stack = append(stack, far, near)
		}
	}
	return limit
}
