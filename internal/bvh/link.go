package bvh

// maxImbalance is how much two siblings may differ in height. Some slack lets rotations
// shrink boxes; a limit keeps the height logarithmic even when all boxes coincide.
const maxImbalance = 3

// link descends toward the child that grows least, and pairs the leaf with the
// node where going on would cost more area than stopping.
func (t *Tree[T]) link(leaf Leaf) {
	t.nodes[leaf].state = settled
	t.nodes[leaf].parent = 0
	t.nodes[leaf].refits = 0
	if t.root == 0 {
		t.root = leaf
		return
	}
	box := t.nodes[leaf].box
	sibling := t.root
	for t.nodes[sibling].height > 0 {
		n := &t.nodes[sibling]
		var cost [2]float32
		for side, i := range n.children {
			child := &t.nodes[i]
			cost[side] = child.box.unionArea(&box)
			if child.height > 0 {
				cost[side] -= child.box.area()
			}
		}
		if n.height <= maxImbalance && n.box.area() < min(cost[0], cost[1]) {
			break
		}
		sibling = n.children[0]
		if cost[1] < cost[0] {
			sibling = n.children[1]
		}
	}
	parent := t.nodes[sibling].parent
	t.replaceChild(parent, sibling, t.join(sibling, leaf))
	t.rebalance(parent)
}

func (t *Tree[T]) unlink(leaf Leaf) {
	parent := t.nodes[leaf].parent
	if parent == 0 {
		t.root = 0
		return
	}
	p := &t.nodes[parent]
	grandparent := p.parent
	sibling := p.children[0] ^ p.children[1] ^ leaf // The leaf cancels itself, whichever child it is.
	t.replaceChild(grandparent, parent, sibling)
	t.release(parent)
	t.rebalance(grandparent)
}

func (t *Tree[T]) replaceChild(parent, old, with Leaf) {
	t.nodes[with].parent = parent
	switch p := &t.nodes[parent]; {
	case parent == 0:
		t.root = with
	case p.children[0] == old:
		p.children[0] = with
	default:
		p.children[1] = with
	}
}

// rebalance rotates and refits the path from i up to the first node that stays as it was.
func (t *Tree[T]) rebalance(i Leaf) {
	for ; i != 0; i = t.nodes[i].parent {
		n := &t.nodes[i]
		box, height := n.box, n.height
		t.rotate(i)
		t.fit(i)
		if n.box == box && n.height == height {
			return
		}
	}
}

// refit is rebalance without rotations.
func (t *Tree[T]) refit(i Leaf) {
	for ; i != 0; i = t.nodes[i].parent {
		box := t.nodes[i].box
		t.fit(i)
		if t.nodes[i].box == box {
			return
		}
	}
}

// rotate swaps a child of i with a grandchild on the other side, if that restores
// the balance, or shrinks a box without upsetting it.
func (t *Tree[T]) rotate(i Leaf) {
	var bestGain float32
	var down, up Leaf
	children := t.nodes[i].children
	for side, uncle := range children {
		u, p := &t.nodes[uncle], &t.nodes[children[1-side]]
		if p.height == 0 {
			continue
		}
		for k, nephew := range p.children {
			n, stays := &t.nodes[nephew], &t.nodes[p.children[1-k]]
			if p.height > u.height+maxImbalance && n.height >= stays.height {
				t.swap(uncle, nephew)
				return
			}
			if !balanced(u.height, stays.height) || !balanced(n.height, 1+max(u.height, stays.height)) {
				continue
			}
			if gain := p.box.area() - u.box.unionArea(&stays.box); gain > bestGain {
				bestGain = gain
				down, up = uncle, nephew
			}
		}
	}
	if down != 0 {
		t.swap(down, up)
	}
}

func balanced(a, b int16) bool { return a-b <= maxImbalance && b-a <= maxImbalance }

func (t *Tree[T]) swap(uncle, nephew Leaf) {
	top, middle := t.nodes[uncle].parent, t.nodes[nephew].parent
	t.replaceChild(top, uncle, nephew)
	t.replaceChild(middle, nephew, uncle)
	t.fit(middle)
}
