package survey

import (
	"cmp"
	"math"
	"slices"
)

// necks finds the narrow openings that face along one axis: doorways, hatches and holes in bulkheads.
type necks struct {
	sections []section // from 1
	joins    []neck
}

// section is a connected part of one slice of a space. Sections are grouped in a union-find forest, whose roots
// speak for their groups.
type section struct {
	parent int32
	node   int     // any of its own
	area   float64 // the largest in the group
	volume float64
	top    float64
}

// neck is where two sections of neighbouring slices are open to each other.
type neck struct {
	ends [2]int32
	area float64
}

const (
	narrow    = 0.25  // An opening divides two spaces if it has less than this share of the section of each,
	leastRoom = 0.005 // and each has this share of the hold.
	// What lies wholly within this share of the hold's height from its bottom is under floorboards, and no space of its own.
	bilgeHeight = 0.15
)

// findSections labels the sections of a slice, and measures their necks to the slice before.
func (w *work) findSections(axis, slice int) (work int) {
	neckOf := map[[2]int32]int{}
	latest := -1 // Most nodes add to the same neck as the one before.
	thickness := w.rulers[axis].width(slice)
	w.inSlice(axis, slice, func(node int, area float64) {
		work += 4
		if w.labels[node] == 0 {
			w.labelSection(axis, node)
		}
		s := &w.sections[w.labels[node]]
		s.area += area
		s.top = max(s.top, w.rulers[1].nodes[node/w.strides[1]%w.counts[1]])
		s.volume += float64(area * thickness)
		before := node - w.strides[axis]
		if !w.linked(before, axis) {
			return
		}
		ends := [2]int32{w.labels[before], w.labels[node]}
		if latest < 0 || w.joins[latest].ends != ends {
			if _, known := neckOf[ends]; !known {
				neckOf[ends] = len(w.joins)
				w.joins = append(w.joins, neck{ends: ends})
			}
			latest = neckOf[ends]
		}
		w.joins[latest].area += area
	})
	return work
}

func (w *work) labelSection(axis, node int) {
	label := int32(len(w.sections))
	w.sections = append(w.sections, section{parent: label, node: node, top: math.Inf(-1)})
	w.labels[node] = label
	w.patch = append(w.patch[:0], node)
	w.spread(axis, func(node, _ int) bool {
		fresh := w.labels[node] == 0
		w.labels[node] = label
		return fresh
	})
}

func (n *necks) groupOf(label int32) int32 {
	for n.sections[label].parent != label {
		n.sections[label].parent = n.sections[n.sections[label].parent].parent
		label = n.sections[label].parent
	}
	return label
}

// cutNecks groups the sections, through the widest necks first. So by the time that a narrow one is reached, the
// spaces on either side of it are whole, and it can be judged against them.
func (w *work) cutNecks(int) int {
	work := 20 * len(w.joins)
	for range 2 { // The second round judges all the openings between two spaces together.
		slices.SortStableFunc(w.joins, func(a, b neck) int { return cmp.Compare(b.area, a.area) })
		for _, n := range w.joins {
			w.joinUnlessNarrow(n)
		}
		w.sumNecks()
	}
	w.nameSpaces(len(w.sections), func(label int32) (int32, int) { return w.groupOf(label), w.sections[label].node })
	return work
}

func (w *work) joinUnlessNarrow(n neck) {
	a, b := &w.sections[w.groupOf(n.ends[0])], &w.sections[w.groupOf(n.ends[1])]
	hold := w.holdAt(a.node)
	roomy := min(a.volume, b.volume) >= leastRoom*hold.volume
	floorboards := min(a.top, b.top)-hold.bottom < bilgeHeight*(hold.top-hold.bottom)
	if a == b || roomy && !floorboards && n.area < narrow*min(a.area, b.area) {
		return
	}
	b.parent = a.parent
	a.area = max(a.area, b.area)
	a.volume += b.volume
	a.top = max(a.top, b.top)
}

// sumNecks leaves one neck between each two groups.
func (n *necks) sumNecks() {
	var sums []neck
	sumOf := map[[2]int32]int{}
	for _, join := range n.joins {
		a, b := n.groupOf(join.ends[0]), n.groupOf(join.ends[1])
		if a == b {
			continue
		}
		ends := [2]int32{min(a, b), max(a, b)}
		if _, known := sumOf[ends]; !known {
			sumOf[ends] = len(sums)
			sums = append(sums, neck{ends: ends})
		}
		sums[sumOf[ends]].area += join.area
	}
	n.joins = sums
}
