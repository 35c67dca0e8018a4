package voxel

import (
	"slices"

	"github.com/clinker-physics/clinker/internal/geom"
	"github.com/clinker-physics/clinker/internal/soup"
)

// WithoutRig returns a lattice of some number of nodes over the hull alone, if masts and rigging take most of this
// one. Otherwise it returns this one, as it does if the hull ends under some height in metres.
func (l *Lattice) WithoutRig(nodes int, height float64) *Lattice {
	const worthwhile = 0.3 // of the bounds' volume, at which the spacing is two thirds
	layer, found := l.layerOverHull()
	if !found {
		return l
	}
	box := l.hullUnder(layer)
	if box.Max.Y <= height || volumeOf(box) > worthwhile*volumeOf(l.bounds) {
		return l
	}
	hull := soup.Join(l.surface.Within(box), l.lids(layer))
	return New(&hull, nodes)
}

func volumeOf(box geom.Box) float64 { return 8 * box.Half().X * box.Half().Y * box.Half().Z }

func (l *Lattice) heightOf(layer int) float64 { return l.position(layer * l.strides[1]).Y }

// layerOverHull returns a layer of nodes in and over which there are only spars. It reports false if nothing is solid,
// or if they are too much of the solid to leave out.
func (l *Lattice) layerOverHull() (layer int, found bool) {
	const (
		spar = 0.02 // of the fullest layer
		rig  = 0.1  // of the solid
	)
	var all, over float64
	filled := make([]int, l.counts[1])
	for node, m := range l.matter {
		if m != outside {
			filled[l.coordinate(node, 1)]++
			all++
		}
	}
	least := spar * float64(slices.Max(filled))
	for layer, count := range slices.Backward(filled) {
		if float64(count) > least {
			return layer + 2, over < rig*all
		}
		over += float64(count)
	}
	return 0, false
}

// hullUnder returns the bounds of what is solid under a layer, with any thin keel or stem that the nodes have missed.
func (l *Lattice) hullUnder(layer int) geom.Box {
	const reach = 0.1 // of its size
	solids := geom.Nowhere
	for node, m := range l.matter {
		if m != outside && l.coordinate(node, 1) <= layer {
			solids.Include([]geom.Vec3{l.position(node)})
		}
	}
	margin := geom.Splat(2*l.Spacing).AddScaled(solids.Half(), 2*reach)
	near := geom.Box{Min: solids.Min.Sub(margin).With(1, l.bounds.Min.Y), Max: solids.Max.Add(margin).With(1, l.heightOf(layer))}
	box := solids
	for _, vertex := range l.surface.Vertices {
		if near.Contains(geom.Box{Min: vertex, Max: vertex}) {
			box.Include([]geom.Vec3{vertex})
		}
	}
	box = box.Grown(2 * l.Spacing) // A face whose corners are far off lies within a spacing of the nodes.
	box.Min.Y = near.Min.Y - l.Spacing
	box.Max.Y = near.Max.Y
	return box
}

// lids returns squares that close the spars that a layer cuts through, which may be open to the hull's inside.
func (l *Lattice) lids(layer int) (lids soup.Soup) {
	reach := 1.5 * l.Spacing
	for node, m := range l.matter {
		if m == outside || l.coordinate(node, 1) != layer {
			continue
		}
		first := len(lids.Vertices)
		for _, corner := range [...]geom.Vec3{{X: -1, Z: -1}, {X: -1, Z: 1}, {X: 1, Z: 1}, {X: 1, Z: -1}} {
			lids.Vertices = append(lids.Vertices, l.position(node).AddScaled(corner, reach))
		}
		lids.Triangles = append(lids.Triangles, [3]int{first, first + 1, first + 2}, [3]int{first, first + 2, first + 3})
	}
	return lids
}
