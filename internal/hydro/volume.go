package hydro

import (
	"github.com/clinker-physics/clinker/internal/geom"
)

// Volume is a tree of cells.
type Volume struct {
	nodes []node // depth first
}

type node struct {
	center, half geom.Vec3
	volume       float64
	moment       geom.Vec3
	cell         cell // nil unless it is a leaf
	next         int  // the first node that is not below this one
}

func newVolume(cells []cell) Volume {
	if len(cells) == 0 {
		return Volume{}
	}
	leaves := make([]node, len(cells))
	for i, c := range cells {
		box := c.bounds()
		leaves[i] = node{center: box.Center(), half: box.Half(), cell: c}
		leaves[i].volume, leaves[i].moment = c.measure()
	}
	v := Volume{make([]node, 0, 2*len(cells))}
	v.build(leaves)
	return v
}

func (v *Volume) build(leaves []node) {
	const loose = 3 // So few cells are cheaper to try than to search.
	self := len(v.nodes)
	if len(leaves) == 1 || len(leaves) <= loose && self > 0 {
		for _, leaf := range leaves {
			leaf.next = len(v.nodes) + 1
			v.nodes = append(v.nodes, leaf)
		}
		return
	}
	var n node
	box, centers := geom.Nowhere, geom.Nowhere
	for i := range leaves {
		leaf := &leaves[i]
		box, centers = box.Union(geom.Around(leaf.center, leaf.half)), centers.Union(geom.Box{Min: leaf.center, Max: leaf.center})
		n.volume, n.moment = n.volume+leaf.volume, n.moment.Add(leaf.moment)
	}
	// A hull is mostly upright, so layers are the likeliest to be wholly wet or dry.
	axis, middle := centers.Half().Mul(geom.Vec3{X: 1, Y: 4, Z: 1}).Major(), 0
	for i := range leaves {
		if leaves[i].center.At(axis) < centers.Center().At(axis) {
			leaves[i], leaves[middle] = leaves[middle], leaves[i]
			middle++
		}
	}
	if middle == 0 || middle == len(leaves) {
		middle = len(leaves) / 2
	}
	v.nodes = append(v.nodes, n)
	v.build(leaves[:middle])
	v.build(leaves[middle:])
	n.center, n.half, n.next = box.Center(), box.Half(), len(v.nodes)
	v.nodes[self] = n
}

// Cut adds what lies under the plane to sum, and returns how many cells it had to clip.
func (v *Volume) Cut(plane geom.Plane, sum *Cut) (clipped int) {
	span := plane.Normal.Abs()
	for i := 0; i < len(v.nodes); {
		n := &v.nodes[i]
		switch height, reach := plane.Height(n.center), span.Dot(n.half); {
		case height >= reach:
			i = n.next
		case height <= -reach:
			sum.Volume, sum.Moment, i = sum.Volume+n.volume, sum.Moment.Add(n.moment), n.next
		default:
			if i++; n.cell != nil {
				n.cell.cut(plane, sum)
				clipped++
			}
		}
	}
	return clipped
}

// Size returns the whole volume.
func (v *Volume) Size() float64 {
	if len(v.nodes) == 0 {
		return 0
	}
	return v.nodes[0].volume
}

// Bounds returns a box around the cells.
func (v *Volume) Bounds() geom.Box {
	if len(v.nodes) == 0 {
		return geom.Nowhere
	}
	return geom.Around(v.nodes[0].center, v.nodes[0].half)
}
