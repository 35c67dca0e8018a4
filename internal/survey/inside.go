package survey

// inside says which nodes are in the hull, and which of those are connected.
type inside struct {
	marks []uint8 // by node
	// A run is a row of connected nodes along x. Runs are numbered from 1, and joined in a union-find forest.
	runs    []int32 // by node; 0 if it is not inside
	parents []int32 // by run
}

// The bits of a mark. The lowest three say that the link forward along an axis is blocked.
const (
	solidNode  = 1 << 3
	insideNode = 1 << 4
	wallShift  = 5 // the top three count the directions in which a wall stands
)

func newInside(l *lattice) inside {
	return inside{marks: make([]uint8, l.size()), runs: make([]int32, l.size()), parents: []int32{0}}
}

// blocked reports whether a solid crosses the link forward from a node.
func (in *inside) blocked(node, axis int) bool { return in.marks[node]>>axis&1 != 0 }

// markWalls marks the nodes and links of a line that are in its walls, and counts the walls on either side of each node.
func (w *work) markWalls(axis, line int) int {
	next := w.firstWall[axis][line]
	if next == 0 {
		return 1
	}
	var ahead uint8 = 1 << wallShift
	if axis == 1 {
		ahead = 0 // A roof does not count.
	}
	nodes, stride := w.rulers[axis].nodes, w.strides[axis]
	node := w.node(new(w.startOf(axis, line)))
	var behind uint8
	i := 0
	for ; next != 0; next = w.walls[next].next {
		enter, leave := w.place(w.walls[next].ends[0], axis), w.place(w.walls[next].ends[1], axis)
		for ; i < len(nodes) && nodes[i] < enter; i++ {
			w.marks[node+i*stride] += behind + ahead
		}
		if i > 0 {
			w.marks[node+(i-1)*stride] |= 1 << axis
		}
		for ; i < len(nodes) && nodes[i] <= leave; i++ {
			w.marks[node+i*stride] |= solidNode | 1<<axis
		}
		behind = 1 << wallShift
	}
	for ; i < len(nodes); i++ {
		w.marks[node+i*stride] += behind
	}
	return len(nodes) / 2
}

// markInside goes down a column. Under a node that is inside, a second hole in line is forgiven too.
func (w *work) markInside(axis, line int) int {
	at := w.startOf(axis, line)
	if at[0] == 0 || at[0] == w.counts[0]-1 || at[2] == 0 || at[2] == w.counts[2]-1 {
		return 1
	}
	start, under := w.node(&at), false
	for i := w.counts[axis] - 2; i > 0; i-- {
		mark := &w.marks[start+i*w.strides[axis]]
		under = under && *mark>>axis&1 == 0
		walls := *mark >> wallShift
		if *mark&solidNode == 0 && (walls >= 4 || walls == 3 && under) {
			*mark |= insideNode
			under = true
		}
	}
	return w.counts[axis] / 2
}

// connect numbers the runs of a row, and joins them to those of the rows before it.
func (w *work) connect(axis, line int) int {
	start := w.node(new(w.startOf(axis, line)))
	var run int32
	var joined [3]int32 // by axis: the run that this one was last joined to
	for node := start; node < start+w.counts[0]; node++ {
		if w.marks[node]&insideNode == 0 {
			continue
		}
		if w.runs[node-1] == 0 || w.blocked(node-1, 0) {
			run = int32(len(w.parents))
			w.parents = append(w.parents, run)
			joined = [3]int32{}
		}
		w.runs[node] = run
		for other := 1; other < 3; other++ {
			before := node - w.strides[other]
			if beside := w.runs[before]; beside != 0 && beside != joined[other] && !w.blocked(before, other) {
				joined[other] = beside
				a, b := w.root(run), w.root(beside)
				w.parents[max(a, b)] = min(a, b)
			}
		}
	}
	return w.counts[0]
}

func (in *inside) root(run int32) int32 {
	for in.parents[run] != run {
		in.parents[run] = in.parents[in.parents[run]]
		run = in.parents[run]
	}
	return run
}
