package bvh

// stackRoom is deep enough that a search stays off the heap.
const stackRoom = 64

// Overlapping appends to found the items whose boxes overlap box.
func (t *Tree[T]) Overlapping(box *Box, found []T) []T {
	if t.root == 0 {
		return found
	}
	nodes := t.nodes
	stack := append(make([]Leaf, 0, stackRoom), t.root)
	for len(stack) > 0 {
		n := &nodes[stack[len(stack)-1]]
		stack = stack[:len(stack)-1]
		for n.box.Overlaps(box) {
			if n.height == 0 {
				found = append(found, n.item)
				break
			}
			stack = append(stack, n.children[1])
			n = &nodes[n.children[0]]
		}
	}
	return found
}
