package voxel

// seal parts the outside from the solid. A plain flood would pour in through any crack. So the outside first spreads
// only through nodes that are clear of all walls, and the clear nodes that it does not reach are solid. Then both
// grow toward the walls at the same pace, and meet in the cracks.
func (l *Lattice) seal() {
	cramped := l.crampedNodes()
	for node := range l.matter {
		l.matter[node] = outside
	}
	for node := range l.inner() {
		l.matter[node] = unknown
	}
	corner := l.strides[0] + l.strides[1] + l.strides[2]
	l.matter[corner] = outside
	l.spread([]int{corner}, func(node int) bool { return !cramped[node] })

	var fronts []int
	for node := range l.inner() {
		if cramped[node] {
			continue
		}
		if l.matter[node] == unknown {
			l.matter[node] = solid
		}
		if l.isBeside(node, cramped) {
			fronts = append(fronts, node)
		}
	}
	l.spread(fronts, func(int) bool { return true })

	for node := range l.inner() { // What is left is within something thin.
		if l.matter[node] == unknown {
			l.matter[node] = solid
		}
	}
}

// crampedNodes marks the nodes at a wall, and their neighbours along it. They fill any hole that is up to two spacings wide.
func (l *Lattice) crampedNodes() []bool {
	cramped := make([]bool, len(l.matter))
	for axis, walls := range l.wallAt {
		for node, wall := range walls {
			if wall == 0 {
				continue
			}
			u, v := across(axis)
			for i := range 9 { // The diagonals close the place where two cracks cross.
				beside := node + (i%3-1)*l.strides[u] + (i/3-1)*l.strides[v]
				cramped[beside] = true
				cramped[beside+l.strides[axis]] = true
			}
		}
	}
	return cramped
}

func (l *Lattice) isBeside(node int, marked []bool) bool {
	for _, stride := range l.strides {
		if marked[node-stride] || marked[node+stride] {
			return true
		}
	}
	return false
}

// spread gives the matter of some nodes to the unknown ones that they are linked to, nearest first.
func (l *Lattice) spread(front []int, accept func(node int) bool) {
	var ahead []int
	for len(front) > 0 {
		for _, node := range front {
			for _, w := range ways {
				other, blocked := l.next(node, w)
				if l.matter[other] == unknown && !blocked && accept(other) {
					l.matter[other] = l.matter[node]
					ahead = append(ahead, other)
				}
			}
		}
		front, ahead = ahead, front[:0]
	}
}
