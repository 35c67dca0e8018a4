package hydro

import (
	"math"

	"github.com/clinker-physics/clinker/internal/geom"
)

// Volume is a tree of cells.
type Volume struct {
	nodes  []node // depth first
	prisms []prism
}

type node struct {
	center, half geom.Vec3
	volume       float64
	moment       geom.Vec3
	cell         cell  // nil unless it is a leaf
	next         int32 // the first node that is not below this one
	prism        int32 // 1 + the place of one that stands for all below it, or 0
}

func newVolume(cells []cell) Volume {
	if len(cells) == 0 {
		return Volume{}
	}
	leaves := make([]leaf, len(cells))
	upright := 0
	for i, c := range cells {
		leaves[i] = leaf{c.bounds().Center(), c}
		if b, ok := c.(*block); ok && b.half.Y.With(1, 0) == (geom.Vec3{}) {
			upright++
		}
	}
	v := Volume{nodes: make([]node, 0, len(cells)*3/2+1), prisms: make([]prism, 0, upright*5/4+1)}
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
	if len(leaves) == 1 || len(leaves) <= loose && self > 0 {
		for _, l := range leaves {
			volume, moment := l.cell.measure()
			n := node{
				center: l.center,
				half:   l.cell.bounds().Half(),
				volume: volume,
				moment: moment,
				cell:   l.cell,
				next:   int32(len(v.nodes) + 1),
			}
			if p, ok := prismOf(l.cell); ok {
				n.prism = v.keep(p)
			}
			v.nodes = append(v.nodes, n)
		}
		return
	}
	v.nodes = append(v.nodes, node{})
	middle := partition(leaves)
	v.build(leaves[:middle])
	v.build(leaves[middle:])

	n := &v.nodes[self]
	box := geom.Nowhere
	whole := prism{floor: math.Inf(-1), ceiling: math.Inf(1)}
	upright := true
	for i := self + 1; i < len(v.nodes); i = int(v.nodes[i].next) {
		child := &v.nodes[i]
		upright = upright && child.prism != 0
		if upright {
			whole.add(&v.prisms[child.prism-1])
		}
		box.Include([]geom.Vec3{child.center.Sub(child.half), child.center.Add(child.half)})
		n.volume += child.volume
		n.moment = n.moment.Add(child.moment)
	}
	n.center, n.half = box.Center(), box.Half()
	n.next = int32(len(v.nodes))
	if upright && whole.floor < whole.ceiling {
		n.prism = v.keep(whole)
	}
}

func (v *Volume) keep(p prism) int32 {
	v.prisms = append(v.prisms, p)
	return int32(len(v.prisms))
}

// partition prefers to split into layers, which in a hull that is mostly upright are the likeliest
// to be wholly wet or dry.
func partition(leaves []leaf) (middle int) {
	centers := geom.Nowhere
	for i := range leaves {
		centers.Include([]geom.Vec3{leaves[i].center})
	}
	axis := centers.Half().Mul(geom.Vec3{X: 1, Y: 4, Z: 1}).Major()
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

// Cut adds what lies under the plane to sum, and returns how many cells it had to clip.
func (v *Volume) Cut(plane geom.Plane, sum *Cut) (clipped int) {
	span := plane.Normal.Abs()
	slope, level := slopeOf(plane)
	for i := int32(0); int(i) < len(v.nodes); {
		n := &v.nodes[i]
		switch height, reach := plane.Height(n.center), span.Dot(n.half); {
		case height >= reach:
			i = n.next
		case height <= -reach:
			sum.Volume += n.volume
			sum.Moment = sum.Moment.Add(n.moment)
			i = n.next
		case level && n.prism != 0 && v.prisms[n.prism-1].cut(&slope, n, sum):
			i = n.next
			clipped++
		default:
			i++
			if n.cell != nil {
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
