package hydro

import (
	"cmp"
	"math"
	"slices"

	"github.com/clinker-physics/clinker/internal/bvh"
	"github.com/clinker-physics/clinker/internal/geom"
	"github.com/clinker-physics/clinker/internal/kernel"
	"github.com/clinker-physics/clinker/internal/solid"
)

// Hull is the union of a body's shapes, in body space. It never changes.
type Hull struct {
	Volume       float64   // m³, with every compartment dry
	Footprint    geom.Vec3 // half the size of a region
	Middle       geom.Vec3 // of its bounds
	Bands        []Band
	Foils        []Foil
	Regions      []Region
	Compartments []*Compartment // the declared ones by key, then those that were found

	bounds  geom.Box
	batches []kernel.HullBlocks
	rooms   bvh.Ranked // of the compartments
}

// Bounds returns a box around the hull.
func (h *Hull) Bounds() geom.Box { return h.bounds }

// CompartmentAt returns the place of the first compartment that holds a point, or −1.
func (h *Hull) CompartmentAt(point geom.Vec3) int {
	return h.rooms.First(geom.Box{Min: point, Max: point}, func(i int) bool { return h.Compartments[i].Holds(point) })
}

// CompartmentNear is CompartmentAt, but for a point outside them all it gives the nearest.
func (h *Hull) CompartmentNear(point geom.Vec3) int {
	if i := h.CompartmentAt(point); i >= 0 {
		return i
	}
	probe := bvh.Probe{Origin: point}
	return h.rooms.Nearest(point, func(i int) float64 { return probe.Reach(h.Compartments[i].Bounds()) })
}

// RegionAt returns the place of the region nearest to a point.
func (h *Hull) RegionAt(point geom.Vec3) (nearest int) {
	for i := range h.Regions {
		if h.Regions[i].Center.Sub(point).LenSq() < h.Regions[nearest].Center.Sub(point).LenSq() {
			nearest = i
		}
	}
	return nearest
}

// Region is a part of a hull that is small enough for the water's surface to be flat over it.
type Region struct {
	Center geom.Vec3
	Volume
}

// Cut sets sum to what lies under one plane.
func (h *Hull) Cut(plane geom.Plane, sum *Cut) {
	*sum = Cut{}
	for i := range h.Regions {
		h.Regions[i].cut(&plane, nil, sum)
	}
}

func assemble(pieces []piece, found *Found, total float64) *Hull {
	h := &Hull{Volume: total, bounds: geom.Nowhere}
	var aligned []geom.Box
	var cells []cell
	for i := range pieces {
		p := &pieces[i]
		if p.declared != nil {
			h.Compartments = append(h.Compartments, p.declared)
		}
		h.bounds = h.bounds.Union(p.bounds)
		half := p.bounds.Half()
		switch {
		case p.needsExactCells(total):
			cells = append(cells, p.cells...)
		case p.whole && 8*half.X*half.Y*half.Z < p.size*(1+1e-9): // Only a box along the axes fills its bounds.
			aligned = append(aligned, p.bounds)
		case p.rest.Amount > 0:
			cells = append(cells, p.standIn)
		}
	}

	for _, box := range mergeBoxes(aligned) {
		cells = append(cells, alignedBlock(box))
	}
	if found != nil {
		for _, c := range found.Compartments {
			h.Compartments = append(h.Compartments, c)
			for _, n := range c.space.nodes {
				if n.cell != nil {
					cells = append(cells, n.cell)
				}
			}
		}
	}
	h.rooms.Build(len(h.Compartments), func(i int) geom.Box { return h.Compartments[i].Bounds() })
	h.divide(cells, pieces, found)
	return h
}

// divide sorts cells, and the pieces' wet skin, into regions.
func (h *Hull) divide(cells []cell, pieces []piece, found *Found) {
	g := newGrid(h.bounds)
	byRegion := make([][]cell, g.len())
	sums := make([]*panelSum, g.len()*facings)
	var small []cell
	for _, c := range cells {
		small = c.divide(g, small[:0])
		for _, c := range small {
			i := g.index(c.bounds().Center())
			byRegion[i] = append(byRegion[i], c)
		}
	}
	var wet []patch
	var blades []blade
	count := 0
	for k := range pieces {
		p := &pieces[k]
		if p.shelter(found) || p.sharesGrid != *g {
			p.sharesGrid = *g
			p.shares = nil
			wet = p.wetSkin(wet[:0])
			p.blade = p.markFoil(wet)
			for i := range wet {
				p.shares = wet[i].gather(g, p.shares)
			}
		}
		if p.blade.Amount > 0 {
			blades = append(blades, p.blade)
		}
		for i := range p.shares {
			sum := &sums[p.shares[i].panel]
			if *sum == nil {
				*sum = new(panelSum)
				count++
			}
			(*sum).add(&p.shares[i].panelSum)
		}
	}
	panels := make([]Panel, 0, count)
	skins := make([][]Panel, 0, g.len()) // by region
	h.Middle = h.bounds.Center()
	h.Footprint = g.size.Scale(0.5)
	for i, cells := range byRegion {
		first := len(panels)
		for _, sum := range sums[i*facings:][:facings] {
			if sum != nil {
				panels = append(panels, sum.panel())
			}
		}
		panels = panels[:first+len(withoutSlivers(panels[first:]))]
		skin := panels[first:]
		r := Region{Volume: newVolume(cells)}
		if len(cells) > 0 {
			r.Center = r.nodes[0].moment.Scale(1 / r.nodes[0].volume)
		} else if len(skin) > 0 {
			r.Center = skin[0].Center
		} else {
			continue
		}
		h.Regions = append(h.Regions, r)
		skins = append(skins, skin)
	}
	h.Bands = bandsOf(skins, h.Middle)
	h.batch()
	h.findFoils(blades)
}

// mergeBoxes joins boxes that share a whole face, along each axis in turn.
func mergeBoxes(boxes []geom.Box) []geom.Box {
	type keyed struct {
		section [4]int64 // its extent across the axis, in slivers
		start   float64
		index   int
	}
	order := make([]keyed, len(boxes))
	for _, axis := range [...]int{0, 2, 1} {
		order = order[:len(boxes)]
		for i, b := range boxes {
			snap := func(v geom.Vec3, turn int) int64 { return int64(math.Floor(v.At((axis+turn)%3)/solid.Sliver + 0.5)) }
			order[i] = keyed{
				section: [4]int64{snap(b.Min, 1), snap(b.Min, 2), snap(b.Max, 1), snap(b.Max, 2)},
				start:   b.Min.At(axis),
				index:   i,
			}
		}
		slices.SortFunc(order, func(a, b keyed) int {
			if a.section != b.section {
				return slices.Compare(a.section[:], b.section[:])
			}
			return cmp.Compare(a.start, b.start)
		})
		merged := make([]geom.Box, 0, len(boxes))
		for i, k := range order {
			last := len(merged) - 1
			if i > 0 && k.section == order[i-1].section && math.Abs(k.start-merged[last].Max.At(axis)) < solid.Sliver {
				merged[last] = merged[last].Union(boxes[k.index])
			} else {
				merged = append(merged, boxes[k.index])
			}
		}
		boxes = merged
	}
	return boxes
}
