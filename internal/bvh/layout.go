package bvh

import (
	"slices"

	"github.com/clinker-physics/clinker/internal/geom"
)

// layout is a tree without its items. It gathers edits, and chooses the cheapest way to take them in.
type layout struct {
	nodes      nodes
	freeNodes  []child
	dirty      []child
	leaves     []leaf // 0 is no leaf
	freeLeaves []Leaf
	count      int
	linked     int // the leaves that have been linked since the tree was built

	unlinked []unlinked
	boxes    []Box // by leaf, while it is built
	sorting  []centered
}

type leaf struct {
	slot   // Its lane is a place in unlinked, if it is waiting.
	state  state
	refits uint8 // how often it has moved since it was linked
	linked bool  // since the tree was built
}

type state uint8

const (
	unused state = iota
	placed
	waiting // It is new, and in no node.
	strayed // It is in a node that no longer suits it.
)

// unlinked is a leaf that needs a place.
type unlinked struct {
	leaf Leaf
	box  Box // if it is waiting
}

// Len returns the number of items.
func (t *layout) Len() int { return t.count }

// Height returns the number of nodes from the root to the deepest leaf.
func (t *layout) Height() int {
	if len(t.nodes) == 0 {
		return 0
	}
	return t.nodes.height(root)
}

// Bounds returns a box around all items.
func (t *layout) Bounds() geom.Box { return t.nodes.Bounds() }

func (t *layout) add(box *Box) Leaf {
	id := Leaf(max(1, len(t.leaves)))
	if last := len(t.freeLeaves) - 1; last >= 0 {
		id = t.freeLeaves[last]
		t.freeLeaves = t.freeLeaves[:last]
	}
	for int(id) >= len(t.leaves) {
		t.leaves = append(t.leaves, leaf{})
	}
	t.leaves[id] = leaf{slot: slot{lane: int32(len(t.unlinked))}, state: waiting}
	t.unlinked = append(t.unlinked, unlinked{id, *box})
	t.count++
	return id
}

// A leaf that has moved a little only refits its ancestors. Once it has done so this often, it is linked anew.
const maxRefits = 6

// Move gives a leaf a new box.
func (t *layout) Move(id Leaf, box Box) {
	l := &t.leaves[id]
	if l.state == waiting {
		t.unlinked[l.lane].box = box
		return
	}
	n := &t.nodes[l.node]
	jumped := !new(n.boxes.At(int(l.lane))).Overlaps(&box)
	n.boxes.Set(int(l.lane), &box)
	t.markDirty(l.node)
	l.refits++
	if l.state == placed && (jumped || l.refits >= maxRefits) {
		l.state = strayed
		t.unlinked = append(t.unlinked, unlinked{leaf: id})
	}
}

func (t *layout) remove(id Leaf) {
	if t.leaves[id].state != waiting {
		t.unlink(t.leaves[id].slot)
	}
	t.leaves[id] = leaf{}
	t.freeLeaves = append(t.freeLeaves, id)
	t.count--
}

// Settle finds places for the leaves that were added or moved. Linking them one by one makes a worse tree than
// building does. So once that would be the lot of half of them, Settle builds the tree anew, and reports that it did.
func (t *layout) Settle() (rebuilt bool) {
	for _, u := range t.unlinked {
		if l := &t.leaves[u.leaf]; !l.linked {
			l.linked = true
			t.linked++
		}
	}
	rebuilt = len(t.unlinked) > 1 && 2*t.linked > t.count
	if rebuilt {
		t.rebuild()
	}
	for _, u := range t.unlinked {
		if l := t.leaves[u.leaf]; l.state > placed {
			t.relink(u.leaf)
		}
	}
	t.unlinked = t.unlinked[:0]
	t.refit()
	return rebuilt
}

func (t *layout) boxOf(l *leaf) Box {
	if l.state == waiting {
		return t.unlinked[l.lane].box
	}
	return t.nodes[l.node].boxes.At(int(l.lane))
}

func (t *layout) rebuild() {
	t.boxes = slices.Grow(t.boxes[:0], len(t.leaves))[:len(t.leaves)]
	t.sorting = slices.Grow(t.sorting[:0], t.count)
	for id := range t.leaves {
		if l := &t.leaves[id]; l.state != unused {
			t.boxes[id] = t.boxOf(l)
			t.sorting = append(t.sorting, centerOf(&t.boxes[id], Leaf(id)))
		}
	}
	t.nodes = slices.Grow(t.nodes[:0], t.count/4)
	t.freeNodes = slices.Grow(t.freeNodes[:0], t.count/16)
	t.dirty = slices.Grow(t.dirty[:0], t.count/2)
	t.linked = 0
	t.nodes.build(t.sorting, t.boxes)
	for i := range t.nodes {
		n := &t.nodes[i]
		for lane, c := range n.children[:n.count] {
			if c.isLeaf() {
				t.leaves[^c] = leaf{slot: slot{child(i), int32(lane)}, state: placed}
			}
		}
	}
}

// Trim frees the space that is kept for edits, in a tree that will seldom change.
func (t *layout) Trim() {
	t.unlinked = slices.Clone(t.unlinked)
	t.boxes, t.sorting = nil, nil
}
