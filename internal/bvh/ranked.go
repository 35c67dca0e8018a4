package bvh

import (
	"math"
	"slices"

	"github.com/clinker-physics/clinker/internal/geom"
)

// Ranked is a tree over a list of boxes in which an earlier one outranks a later. A search can pass over all
// that come after some place, so it stays quick where many overlap. It cannot be edited, and it depends on the
// list alone. The zero value is empty.
type Ranked struct {
	nodes  []rankedNode // depth first
	leaves []centered
}

type rankedNode struct {
	box   geom.Box
	first int32 // the earliest place at or below it
	next  int32 // the first node that is not below it
}

// Build replaces the list, and reuses the tree's memory.
func (t *Ranked) Build(count int, boxAt func(place int) geom.Box) {
	t.nodes = slices.Grow(t.nodes[:0], 2*count)
	t.leaves = slices.Grow(t.leaves[:0], count)
	for place := range count {
		center := At(boxAt(place).Center())
		t.leaves = append(t.leaves, centered{[3]float32{center.X, center.Y, center.Z}, Leaf(place)})
	}
	if count > 0 {
		t.build(t.leaves, boxAt)
	}
}

func (t *Ranked) build(leaves []centered, boxAt func(int) geom.Box) {
	self := len(t.nodes)
	if len(leaves) == 1 {
		t.nodes = append(t.nodes, rankedNode{boxAt(int(leaves[0].leaf)), int32(leaves[0].leaf), int32(self + 1)})
		return
	}
	t.nodes = append(t.nodes, rankedNode{})
	middle := split(leaves, max(1, len(leaves)/8))
	t.build(leaves[:middle], boxAt)
	t.build(leaves[middle:], boxAt)
	left := &t.nodes[self+1]
	right := &t.nodes[left.next]
	t.nodes[self] = rankedNode{left.box.Union(right.box), min(left.first, right.first), right.next}
}

// Visit calls visit, in no particular order, with the place of each box that overlaps a given one and comes
// before a limit. visit returns the limit from then on, which is zero to stop. Visit returns the last limit.
func (t *Ranked) Visit(box geom.Box, limit int, visit func(place int) int) int {
	for i := int32(0); int(i) < len(t.nodes) && limit > 0; {
		n := &t.nodes[i]
		if int(n.first) >= limit || !overlap(&n.box, &box) {
			i = n.next
			continue
		}
		i++
		if n.next == i {
			limit = visit(int(n.first))
		}
	}
	return limit
}

// overlap is [geom.Box.Overlaps] without the copies.
func overlap(b, c *geom.Box) bool {
	return b.Min.X <= c.Max.X && c.Min.X <= b.Max.X &&
		b.Min.Z <= c.Max.Z && c.Min.Z <= b.Max.Z &&
		b.Min.Y <= c.Max.Y && c.Min.Y <= b.Max.Y
}

// First returns the earliest place whose box overlaps a given one and that accept takes, or −1.
func (t *Ranked) First(box geom.Box, accept func(place int) bool) int {
	first := math.MaxInt32
	t.Visit(box, first, func(place int) int {
		if accept(place) {
			first = place
		}
		return first
	})
	if first == math.MaxInt32 {
		return -1
	}
	return first
}

// Any reports whether accept takes any place before a limit whose box overlaps a given one.
func (t *Ranked) Any(box geom.Box, limit int, accept func(place int) bool) (found bool) {
	t.Visit(box, limit, func(place int) int {
		found = accept(place)
		if found {
			return 0
		}
		return limit
	})
	return found
}

// Nearest returns the earliest of the places that are nearest to a point, or −1 if all are infinitely far.
// distance must give no less than the distance to the place's box.
func (t *Ranked) Nearest(point geom.Vec3, distance func(place int) float64) int {
	s := nearestSearch{probe: Probe{Origin: point}, least: math.Inf(1), place: -1}
	if len(t.nodes) > 0 {
		s.descend(t.nodes, 0, 0, distance)
	}
	return s.place
}

type nearestSearch struct {
	probe Probe
	least float64
	place int
}

func (s *nearestSearch) beatenBy(distance float64, place int32) bool {
	return distance < s.least || distance == s.least && int(place) < s.place
}

func (s *nearestSearch) descend(nodes []rankedNode, i int32, reach float64, distance func(int) float64) {
	n := &nodes[i]
	if !s.beatenBy(reach, n.first) {
		return
	}
	if n.next == i+1 {
		if exact := distance(int(n.first)); s.beatenBy(exact, n.first) {
			s.least, s.place = exact, int(n.first)
		}
		return
	}
	near, far := i+1, nodes[i+1].next
	nearReach, farReach := s.probe.Reach(nodes[near].box), s.probe.Reach(nodes[far].box)
	if farReach < nearReach {
		near, far = far, near
		nearReach, farReach = farReach, nearReach
	}
	s.descend(nodes, near, nearReach, distance)
	s.descend(nodes, far, farReach, distance)
}
