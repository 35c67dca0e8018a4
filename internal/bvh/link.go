package bvh

import "github.com/clinker-physics/clinker/internal/kernel"

// Single leaves come and go as in Guttman's R-tree. A full node is split in two, so the tree grows only at its root,
// and its height stays logarithmic in any order of insertion.

// relink descends toward the child that grows least, and puts the leaf beside the one that it comes to.
func (t *layout) relink(id Leaf) {
	l := &t.leaves[id]
	box := t.boxOf(l)
	if l.state == strayed {
		t.unlink(l.slot)
		t.refit() // Its old ancestors must not seem to hold it already.
	}
	l.state = placed
	l.refits = 0
	if len(t.nodes) == 0 {
		t.allocate()
	}
	at := child(root)
	for t.nodes[at].count > 0 {
		next := t.nodes[at].cheapest(&box)
		if next.isLeaf() {
			break
		}
		at = next
	}
	t.insert(at, ^child(id), &box)
	t.refit()
}

func (n *node) cheapest(box *Box) child {
	var costs kernel.Measures
	kernel.MeasureGrowth(&n.boxes, &costs, box, n.count)
	best := 0
	for lane, cost := range costs[:n.count] {
		if cost < costs[best] {
			best = lane
		}
	}
	return n.children[best]
}

// insert makes room for a child in a node, or in a new sibling of it.
func (t *layout) insert(into, c child, box *Box) {
	if t.nodes[into].count < width {
		t.adopt(into, c, box)
		return
	}
	full := t.nodes[into]
	boxes := [width + 1]Box{width: *box}
	children := [width + 1]child{width: c}
	var members [width + 1]centered
	for i := range members {
		if i < width {
			boxes[i], children[i] = full.boxes.At(i), full.children[i]
		}
		members[i] = centerOf(&boxes[i], Leaf(i))
	}
	const fewest = 3
	middle := split(members[:], fewest)

	t.nodes[into].count = 0
	halves := [2]child{into, t.allocate()}
	if into == root {
		halves[0] = t.allocate()
	}
	for side, half := range [...][]centered{members[:middle], members[middle:]} {
		for _, m := range half {
			t.adopt(halves[side], children[m.leaf], &boxes[m.leaf])
		}
	}
	parent := child(root)
	if into == root {
		t.adopt(root, halves[0], new(t.nodes[halves[0]].bounds()))
	} else {
		parent = full.above.node
		t.nodes[parent].boxes.Set(int(full.above.lane), new(t.nodes[into].bounds()))
	}
	t.insert(parent, halves[1], new(t.nodes[halves[1]].bounds()))
}

// adopt appends a child to a node that has room.
func (t *layout) adopt(into, c child, box *Box) {
	t.nodes[into].count++
	t.put(slot{into, int32(t.nodes[into].count - 1)}, c, box)
}

func (t *layout) put(at slot, c child, box *Box) {
	n := &t.nodes[at.node]
	n.children[at.lane] = c
	n.boxes.Set(int(at.lane), box)
	t.markDirty(at.node)
	if c.isLeaf() {
		t.leaves[^c].slot = at
	} else {
		t.nodes[c].above = at
	}
}

// unlink empties a slot. A node that is left with one child gives way to that.
func (t *layout) unlink(at slot) {
	n := &t.nodes[at.node]
	n.count--
	t.markDirty(at.node)
	if int(at.lane) < n.count {
		t.put(at, n.children[n.count], new(n.boxes.At(n.count)))
	}
	if n.count == 1 && at.node != root {
		t.put(n.above, n.children[0], new(n.boxes.At(0)))
		n.count = 0
		t.freeNodes = append(t.freeNodes, at.node)
	}
}

func (t *layout) allocate() child {
	last := len(t.freeNodes) - 1
	if last < 0 {
		t.nodes = append(t.nodes, node{})
		return child(len(t.nodes) - 1)
	}
	free := t.freeNodes[last]
	t.freeNodes = t.freeNodes[:last]
	return free
}

func (t *layout) markDirty(at child) {
	if n := &t.nodes[at]; !n.dirty && at != root {
		n.dirty = true
		t.dirty = append(t.dirty, at)
	}
}

// refit brings the boxes above the dirty nodes up to date.
func (t *layout) refit() {
	for i := 0; i < len(t.dirty); i++ {
		n := &t.nodes[t.dirty[i]]
		n.dirty = false
		if n.count == 0 { // It has been freed.
			continue
		}
		parent, bounds := &t.nodes[n.above.node], n.bounds()
		if parent.boxes.At(int(n.above.lane)) != bounds {
			parent.boxes.Set(int(n.above.lane), &bounds)
			t.markDirty(n.above.node)
		}
	}
	t.dirty = t.dirty[:0]
}
