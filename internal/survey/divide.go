package survey

import (
	"math"
	"slices"
)

// division cuts each hold, which is a connected body of air, into the spaces that flood one after another.
// While it works, and afterwards, a node's run is the number of its space.
type division struct {
	walled  [3]bool // Along this axis some wall has one hold on both sides.
	holds   []hold  // by the root of the hold's runs
	holdOf  []int32 // by space
	divided bool

	labels  []int32 // by node: its section or its basin
	renamed []int32 // by label: its new space; nil if none changes
	patch   []int   // the nodes that the last flood fill reached
	necks
	basins []basin
}

type hold struct{ volume, bottom, top float64 }

// divisionStages returns the work of dividing. It costs next to nothing in a hull with no inner walls.
func (w *work) divisionStages() (stages []stage) {
	when := func(needed func() bool, count int, run func(int) int) {
		stages = append(stages, stage{count, func(i int) int {
			if !needed() {
				return 0
			}
			return run(i)
		}})
	}
	for axis := range 3 {
		when(func() bool { return !w.walled[axis] }, len(w.firstWall[axis]), func(line int) int { return w.findInnerWall(axis, line) })
	}
	rows := len(w.firstWall[0])
	anyWall := func() bool { return w.walled != [3]bool{} }
	when(anyWall, 1, w.beginDivision)
	when(anyWall, rows, w.measureHolds)
	for _, axis := range [...]int{1, 0, 2} {
		walled := func() bool { return w.walled[axis] }
		when(walled, 1, w.beginLabels)
		when(walled, w.counts[axis], func(slice int) int { return w.findSections(axis, slice) })
		when(walled, 1, w.cutNecks)
		when(func() bool { return walled() && w.renamed != nil }, rows, w.rename)
	}
	upright := func() bool { return w.walled[0] || w.walled[2] }
	when(upright, 1, w.beginLabels)
	when(upright, w.counts[1], w.fillLayer)
	when(upright, 1, w.nameBasins)
	when(func() bool { return upright() && w.renamed != nil }, rows, w.rename)
	return stages
}

// findInnerWall notes whether a line leaves a hold at one wall and enters it again after that or a later one.
func (w *work) findInnerWall(axis, line int) (work int) {
	start := w.node(new(w.startOf(axis, line)))
	holdAt := func(i int) int32 {
		if i < 0 || i >= w.counts[axis] {
			return 0
		}
		return w.root(w.runs[start+i*w.strides[axis]])
	}
	left := make([]int32, 0, 8)
	for i := w.firstWall[axis][line]; i != 0; i = w.walls[i].next {
		ends := &w.walls[i].ends
		first, end := w.rulers[axis].between(w.place(ends[0], axis), w.place(ends[1], axis))
		if before := holdAt(first - 1); before != 0 {
			left = append(left, before)
		}
		w.walled[axis] = w.walled[axis] || slices.Contains(left, holdAt(end))
		work += 4
	}
	return work
}

func (w *work) beginDivision(int) int {
	w.labels = make([]int32, w.size())
	w.holds = make([]hold, len(w.parents))
	w.holdOf = make([]int32, len(w.parents))
	for run := range w.holds {
		w.holds[run] = hold{bottom: math.Inf(1), top: math.Inf(-1)}
		w.holdOf[run] = w.root(int32(run))
	}
	return len(w.parents)
}

// measureHolds makes each hold of a row one space.
func (w *work) measureHolds(row int) int {
	at := w.startOf(0, row)
	start := w.node(&at)
	heights := w.rulers[1].edges[at[1]:]
	area := float64(w.rulers[1].width(at[1]) * w.rulers[2].width(at[2]))
	for x := range w.counts[0] {
		root := w.holdOf[w.runs[start+x]]
		if root == 0 {
			continue
		}
		w.runs[start+x] = root
		h := &w.holds[root]
		h.volume += float64(area * w.rulers[0].width(x))
		h.bottom, h.top = min(h.bottom, heights[0]), max(h.top, heights[1])
	}
	return w.counts[0] / 2
}

func (w *work) holdAt(node int) *hold { return &w.holds[w.holdOf[w.runs[node]]] }

func (w *work) beginLabels(int) int {
	clear(w.labels)
	w.renamed = nil
	w.necks = necks{sections: make([]section, 1)}
	w.basins = make([]basin, 1)
	return len(w.labels) / 50
}

// linked reports whether a node of some space is openly linked to the next along an axis, in the same space.
func (w *work) linked(node, axis int) bool {
	return w.runs[node] == w.runs[node+w.strides[axis]] && !w.blocked(node, axis)
}

// inSlice calls visit for each node of a space in a slice across an axis, with the area that it has there.
func (w *work) inSlice(axis, slice int, visit func(node int, area float64)) {
	u, v := across(axis)
	for j := range w.counts[v] {
		for i := range w.counts[u] {
			if node := slice*w.strides[axis] + i*w.strides[u] + j*w.strides[v]; w.runs[node] != 0 {
				visit(node, float64(w.rulers[u].width(i)*w.rulers[v].width(j)))
			}
		}
	}
}

// spread extends the patch through its slice across an axis, nearest first, to each node that take accepts.
func (w *work) spread(axis int, take func(node, from int) bool) {
	u, v := across(axis)
	for i := 0; i < len(w.patch); i++ {
		node := w.patch[i]
		for _, along := range [...]int{u, v} {
			before, after := node-w.strides[along], node+w.strides[along]
			if w.linked(before, along) && take(before, node) {
				w.patch = append(w.patch, before)
			}
			if w.linked(node, along) && take(after, node) {
				w.patch = append(w.patch, after)
			}
		}
	}
}

// nameSpaces has the next [work.rename] make one space of each group of labels, unless that would divide nothing.
// group returns the label that stands for another, and a node of it.
func (w *work) nameSpaces(labels int, group func(label int32) (root int32, node int)) {
	renamed := make([]int32, labels)
	used := map[int32]bool{}
	divides := false
	for label := int32(1); int(label) < labels; label++ {
		root, node := group(label)
		if renamed[root] == 0 {
			space := w.runs[node]
			if used[space] {
				divides = true
				space = int32(len(w.parents))
				w.parents = append(w.parents, space)
				w.holdOf = append(w.holdOf, w.holdOf[w.runs[node]])
			}
			used[space] = true
			renamed[root] = space
		}
		renamed[label] = renamed[root]
	}
	if divides {
		w.renamed = renamed
		w.divided = true
	}
}

func (w *work) rename(row int) int {
	start := w.node(new(w.startOf(0, row)))
	for node := start; node < start+w.counts[0]; node++ {
		w.runs[node] = w.renamed[w.labels[node]]
	}
	return w.counts[0] / 4
}
