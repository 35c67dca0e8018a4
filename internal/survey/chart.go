package survey

import (
	"cmp"
	"math"
	"slices"

	"github.com/clinker-physics/clinker/internal/geom"
)

// chart is what a survey keeps to tell which compartment a point is in. Workers can share it.
type chart struct {
	lattice
	frame  geom.Frame
	labels []uint16 // by node: 0 outside, or else 1 + the place of its compartment, or dropped
}

// dropped labels a space that is no compartment.
const dropped = math.MaxUint16

func (w *work) chart(kept []*space) *chart {
	if len(kept) == 0 {
		return &chart{}
	}
	byRun := make([]uint16, len(w.parents))
	for i, s := range kept {
		byRun[s.root] = uint16(i + 1)
	}
	for run := 1; run < len(byRun); run++ {
		byRun[run] = cmp.Or(byRun[w.root(int32(run))], dropped)
	}
	c := &chart{lattice: w.lattice, frame: w.frame, labels: make([]uint16, len(w.runs))}
	for node, run := range w.runs {
		c.labels[node] = byRun[run]
	}
	c.walls = slices.Clone(c.walls)
	return c
}

func (c *chart) cellOf(point geom.Vec3) [3]int {
	return [3]int{c.rulers[0].cellOf(point.X), c.rulers[1].cellOf(point.Y), c.rulers[2].cellOf(point.Z)}
}

// labelAt tries the eight nodes around a point, since a wall may stand between it and the nearest.
func (c *chart) labelAt(point geom.Vec3) uint16 {
	point = c.frame.Unapply(point)
	own := c.cellOf(point)
	for corner := range 8 {
		at := own
		for axis := range at {
			if corner>>axis&1 != 0 {
				at[axis] = c.toward(axis, own[axis], point.At(axis))
			}
		}
		if label := c.labels[c.node(&at)]; label != 0 && c.reaches(&at, point) {
			return label
		}
	}
	return 0
}

// toward returns the neighbour of a node on the side of a coordinate.
func (c *chart) toward(axis, node int, x float64) int {
	if x < c.rulers[axis].nodes[node] {
		return max(0, node-1)
	}
	return min(node+1, c.counts[axis]-1)
}

// reaches reports whether the air of a node reaches a point: along each axis, as far as a wall that is
// beside it, or else to the edge of its cell.
func (c *chart) reaches(at *[3]int, point geom.Vec3) bool {
	for axis := range at {
		r, x := &c.rulers[axis], point.At(axis)
		side, sign := 1, 1.0
		if x < r.nodes[at[axis]] {
			side, sign = 0, -1
		}
		limit := r.edges[at[axis]+side]
		if end, found := c.wallBeside(at, axis, side); found {
			limit = c.place(end, axis) + float64(sign*c.margin)
		}
		if sign*x > sign*limit {
			return false
		}
	}
	return true
}

// shelters reports whether the inside lies before a face. It looks far enough out that the nearest node is in
// front of the face too.
func (c *chart) shelters(point, normal geom.Vec3) bool {
	if c.labels == nil {
		return false
	}
	point, normal = c.frame.Unapply(point), c.frame.Axes.Unapply(normal)
	point = point.AddScaled(normal, c.margin)
	at := c.cellOf(point)
	for range 2 {
		size := geom.Vec3{X: c.rulers[0].width(at[0]), Y: c.rulers[1].width(at[1]), Z: c.rulers[2].width(at[2])}
		point = point.AddScaled(normal, 0.9*normal.Abs().Dot(size))
		at = c.cellOf(point)
		if c.labels[c.node(&at)] != 0 {
			return true
		}
	}
	return false
}
