package hydro

import "github.com/clinker-physics/clinker/internal/geom"

// Volume is a tree of cells.
type Volume struct {
	nodes []node // depth first
}

type node struct {
	center, half geom.Vec3
	volume       float64
	moment       geom.Vec3
	cell         cell  // nil unless it is a leaf
	next         int32 // the first node that is not below this one
	batch        int32 // its place among the hull's, if it is batched
	batched      bool  // All below it are blocks that fit one batch.
}

func newVolume(cells []cell) Volume {
	if len(cells) == 0 {
		return Volume{}
	}
	leaves := make([]leaf, len(cells))
	for i, c := range cells {
		leaves[i] = leaf{c.bounds().Center(), c}
	}
	v := Volume{nodes: make([]node, 0, len(cells)*3/2+1)}
	v.build(leaves)
	return v
}

type leaf struct {
	center geom.Vec3
	cell   cell
}

func (v *Volume) build(leaves []leaf) {
	const loose = 4 // So few cells are cheaper to try than to search.
	self := len(v.nodes)
	batched := fitBatch(leaves)
	if len(leaves) == 1 || len(leaves) <= loose && self > 0 && !batched {
		v.addLeaves(leaves)
		return
	}
	v.nodes = append(v.nodes, node{batched: batched})
	if batched {
		v.addLeaves(leaves)
	} else {
		middle := partition(leaves)
		v.build(leaves[:middle])
		v.build(leaves[middle:])
	}

	n := &v.nodes[self]
	box := geom.Nowhere
	for i := self + 1; i < len(v.nodes); i = int(v.nodes[i].next) {
		child := &v.nodes[i]
		box.Include([]geom.Vec3{child.center.Sub(child.half), child.center.Add(child.half)})
		n.volume += child.volume
		n.moment = n.moment.Add(child.moment)
	}
	n.center, n.half = box.Center(), box.Half()
	n.next = int32(len(v.nodes))
}

func (v *Volume) addLeaves(leaves []leaf) {
	for _, l := range leaves {
		volume, moment := l.cell.measure()
		v.nodes = append(v.nodes, node{
			center: l.center,
			half:   l.cell.bounds().Half(),
			volume: volume,
			moment: moment,
			cell:   l.cell,
			next:   int32(len(v.nodes) + 1),
		})
	}
}

// layered weighs the axes along which a tree may split. It prefers layers, which in a hull that is mostly upright are the
// likeliest to be wholly wet or dry.
var layered = geom.Vec3{X: 1, Y: 8, Z: 1}

func partition(leaves []leaf) (middle int) {
	centers := geom.Nowhere
	for i := range leaves {
		centers.Include([]geom.Vec3{leaves[i].center})
	}
	axis := centers.Half().Mul(layered).Major()
	pivot := centers.Center().At(axis)
	for i := range leaves {
		if leaves[i].center.At(axis) < pivot {
			leaves[i], leaves[middle] = leaves[middle], leaves[i]
			middle++
		}
	}
	if middle == 0 || middle == len(leaves) {
		return len(leaves) / 2
	}
	return middle
}

// cut adds what lies under the plane to sum. If wide is not nil, the batches that the plane crosses go to that.
func (v *Volume) cut(plane *geom.Plane, wide *batchCut, sum *Cut) {
	span := plane.Normal.Abs()
	for i := int32(0); int(i) < len(v.nodes); {
		n := &v.nodes[i]
		height, reach := plane.Height(n.center), span.Dot(n.half)
		switch {
		case height >= reach:
			i = n.next
		case height <= -reach:
			sum.Volume += n.volume
			sum.Moment = sum.Moment.Add(n.moment)
			i = n.next
		case n.batched && wide != nil:
			wide.add(n.batch)
			i = n.next
		default:
			i++
			if n.cell != nil {
				n.cell.cut(*plane, sum)
			}
		}
	}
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
