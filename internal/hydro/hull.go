package hydro

import (
	"cmp"
	"maps"
	"math"
	"slices"

	"github.com/clinker-physics/clinker/internal/geom"
)

// Hull is the union of a body's shapes, in body space. It never changes.
type Hull struct {
	Bounds  geom.Box
	Regions []Region
}

// Region is a part of a hull that is small enough for the water's surface to be flat over it.
type Region struct {
	Center geom.Vec3
	Volume
	Panels []Panel
}

// Cut adds to sum what lies under one plane.
func (h *Hull) Cut(plane geom.Plane, sum *Cut) {
	for i := range h.Regions {
		h.Regions[i].Cut(plane, sum)
	}
}

// assemble returns nil if the pieces have no volume.
func assemble(pieces []*piece, total float64) *Hull {
	h := &Hull{Bounds: geom.Nowhere}
	var aligned []geom.Box
	var cells []cell
	for _, p := range pieces {
		frame := p.Pose.Frame()
		bounds := p.Shape.Bounds(&frame)
		switch h.Bounds = h.Bounds.Union(bounds); {
		case p.intricate(total):
			cells = append(cells, p.cells...)
		case p.whole && alignedBlock(bounds).volume < p.size*(1+1e-9):
			aligned = append(aligned, bounds)
		case p.rest.Amount > 0:
			cells = append(cells, p.block())
		}
	}
	if h.Bounds == geom.Nowhere {
		return nil
	}
	for _, box := range mergeBoxes(aligned) {
		cells = append(cells, alignedBlock(box))
	}

	g := newGrid(h.Bounds)
	byRegion, sums := make([][]cell, g.len()), map[int]*panelSum{}
	var small []cell
	for _, c := range cells {
		small = c.divide(g, small[:0])
		for _, c := range small {
			i := g.index(c.bounds().Center())
			byRegion[i] = append(byRegion[i], c)
		}
	}
	for _, p := range pieces {
		for i := range p.skin {
			p.skin[i].gather(g, sums)
		}
	}
	h.Regions = make([]Region, g.len())
	for _, index := range slices.Sorted(maps.Keys(sums)) {
		r := &h.Regions[index/facings]
		r.Panels = append(r.Panels, sums[index].panel())
	}
	for i := range h.Regions {
		r := &h.Regions[i]
		if r.Volume = newVolume(byRegion[i]); len(r.nodes) > 0 {
			r.Center = r.nodes[0].center
		} else if len(r.Panels) > 0 {
			r.Center = r.Panels[0].Center
		}
	}
	h.Regions = slices.DeleteFunc(h.Regions, func(r Region) bool { return len(r.nodes)+len(r.Panels) == 0 })
	return h
}

// mergeBoxes joins boxes that share a whole face, along each axis in turn.
func mergeBoxes(boxes []geom.Box) []geom.Box {
	type keyed struct {
		section [4]int64
		start   float64
		index   int
	}
	order := make([]keyed, len(boxes))
	for _, axis := range [...]int{0, 2, 1} {
		order = order[:len(boxes)]
		for i, b := range boxes {
			snap := func(v geom.Vec3, turn int) int64 { return int64(math.Floor(v.At((axis+turn)%3)/sliver + 0.5)) }
			order[i] = keyed{[4]int64{snap(b.Min, 1), snap(b.Min, 2), snap(b.Max, 1), snap(b.Max, 2)}, b.Min.At(axis), i}
		}
		slices.SortFunc(order, func(a, b keyed) int {
			if a.section != b.section {
				return slices.Compare(a.section[:], b.section[:])
			}
			return cmp.Compare(a.start, b.start)
		})
		merged := make([]geom.Box, 0, len(boxes))
		for i, k := range order {
			if last := len(merged) - 1; i > 0 && k.section == order[i-1].section && math.Abs(k.start-merged[last].Max.At(axis)) < sliver {
				merged[last] = merged[last].Union(boxes[k.index])
			} else {
				merged = append(merged, boxes[k.index])
			}
		}
		boxes = merged
	}
	return boxes
}
