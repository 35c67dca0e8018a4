package survey

// basin is the air that water would fill as it rose from one low place. Basins that meet over a sill stay apart if
// each holds enough to matter, and each takes the air straight above it. The rest are joined in a union-find forest.
type basin struct {
	parent        int32
	node          int // any of its own
	volume, floor float64
	matters       bool
}

func (w *work) basinOf(label int32) int32 {
	for w.basins[label].parent != label {
		w.basins[label].parent = w.basins[w.basins[label].parent].parent
		label = w.basins[label].parent
	}
	return label
}

// mattersAt tells a bulkhead from a rib or a keelson, by the water that it keeps back when that stands at a level.
func (b *basin) mattersAt(level float64, h *hold) bool {
	const (
		wideVolume, wideDepth = 0.01, 0.05 // shares of the hold's
		deepVolume, deepDepth = 0.001, 0.25
	)
	volume, depth := b.volume/h.volume, (level-b.floor)/(h.top-h.bottom)
	return volume >= wideVolume && depth >= wideDepth || volume >= deepVolume && depth >= deepDepth
}

// fillLayer raises the water by one layer of nodes.
func (w *work) fillLayer(layer int) (work int) {
	level := w.rulers[1].edges[layer]
	for i := 1; i < len(w.basins); i++ {
		b := &w.basins[i]
		b.matters = b.mattersAt(level, w.holdAt(b.node))
	}
	// The basins that matter spread first, and take in all the lesser ones that they meet.
	w.patch = w.patch[:0]
	w.inSlice(1, layer, func(node int, _ float64) {
		if under := w.basinUnder(node); w.basins[under].matters {
			w.labels[node] = under
			w.patch = append(w.patch, node)
		}
	})
	w.spread(1, w.overflow)
	w.inSlice(1, layer, func(node int, area float64) {
		if w.labels[node] == 0 {
			w.beginPool(node, level)
		}
		w.basins[w.basinOf(w.labels[node])].volume += float64(area * w.rulers[1].width(layer))
		work += 5
	})
	return work + len(w.basins)
}

// basinUnder returns 0 for a node that stands on a floor.
func (w *work) basinUnder(node int) int32 {
	if under := node - w.strides[1]; w.linked(under, 1) {
		return w.basinOf(w.labels[under])
	}
	return 0
}

// beginPool labels all of a layer that a node is linked to, where no basin matters yet.
func (w *work) beginPool(node int, level float64) {
	label := w.basinUnder(node)
	if label == 0 {
		label = int32(len(w.basins))
		w.basins = append(w.basins, basin{parent: label, node: node, floor: level})
	}
	w.labels[node] = label
	w.patch = append(w.patch[:0], node)
	w.spread(1, w.overflow)
}

// overflow gives a node that has no basin that of its neighbour, which takes in the basin under the node.
func (w *work) overflow(node, from int) bool {
	if w.labels[node] != 0 {
		return false
	}
	into, under := w.basinOf(w.labels[from]), w.basinUnder(node)
	if w.basins[under].matters { // It has taken in the lesser one that was there.
		into, under = under, into
	}
	if lesser := &w.basins[under]; under != 0 && under != into && !lesser.matters {
		lesser.parent = into
		w.basins[into].volume += lesser.volume
		w.basins[into].floor = min(w.basins[into].floor, lesser.floor)
	}
	w.labels[node] = into
	return true
}

func (w *work) nameBasins(int) int {
	w.nameSpaces(len(w.basins), func(label int32) (int32, int) { return w.basinOf(label), w.basins[label].node })
	return len(w.basins)
}
