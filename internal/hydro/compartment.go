package hydro

import (
	"iter"
	"math"

	"github.com/clinker-physics/clinker/internal/geom"
	"github.com/clinker-physics/clinker/internal/shape"
	"github.com/clinker-physics/clinker/internal/solid"
)

// Compartment is a space in a hull that holds air until water gets in.
type Compartment struct {
	Capacity float64   // m³
	Openings []Opening // to the sea
	Passages []Passage // to other compartments, each listed on one of its sides
	Hold     int       // Found compartments that passages connect have the same.

	space    Volume // Solids within it take up an even share, which Capacity leaves out.
	bounds   geom.Box
	contains func(geom.Vec3) bool
}

// NewCompartment returns one that is made of lumps of air, given by their moments in a frame.
func NewCompartment(lumps []shape.Moments, frame *geom.Frame, bounds geom.Box, contains func(geom.Vec3) bool) *Compartment {
	cells := make([]cell, len(lumps))
	for i := range lumps {
		cells[i] = blockLike(&lumps[i], frame)
	}
	c := &Compartment{space: newVolume(cells), contains: contains}
	c.Capacity = c.space.Size()
	c.bounds = frame.Bound(bounds)
	return c
}

// Found is the air that a hull's solids were found to enclose.
type Found struct {
	Compartments []*Compartment
	// Shelters reports whether that air lies before a face.
	Shelters func(point, normal geom.Vec3) bool
}

// capacity is zero for nil.
func (f *Found) capacity() (sum float64) {
	if f != nil {
		for _, c := range f.Compartments {
			sum += c.Capacity
		}
	}
	return sum
}

// Opening is a hole, or a length of an open rim.
type Opening struct {
	Point geom.Vec3
	Area  float64
	Edge  float64 // the length over which water spills
	Rim   bool
}

// Passage is a rectangle through which one compartment is open to another.
type Passage struct {
	To     int // the other's place among those that were found
	Center geom.Vec3
	Half   [2]geom.Vec3 // from the centre to two sides
	Area   float64      // of what is open
}

// Holds reports whether a point is inside.
func (c *Compartment) Holds(point geom.Vec3) bool { return c.contains(point) }

// Bounds returns a box around the compartment.
func (c *Compartment) Bounds() geom.Box { return c.bounds }

// Under yields the centroid and the volume of what lies under a plane in each of the compartment's cells.
func (c *Compartment) Under(plane geom.Plane) iter.Seq2[geom.Vec3, float64] {
	return func(yield func(geom.Vec3, float64) bool) {
		for i := range c.space.nodes {
			var sum Cut
			if cell := c.space.nodes[i].cell; cell != nil {
				cell.cut(plane, &sum)
			}
			if sum.Volume > 0 && !yield(sum.Center(), sum.Volume) {
				return
			}
		}
	}
}

// Cut sets sum to the water that would fill the compartment up to a plane.
func (c *Compartment) Cut(plane geom.Plane, sum *Cut) {
	*sum = Cut{}
	c.space.cut(&plane, nil, sum)
	share := c.Capacity / c.space.Size()
	sum.Volume *= share
	sum.Moment = sum.Moment.Scale(share)
	sum.Waterplane = sum.Waterplane.Scaled(share)
}

// Cutter is a hull or a compartment.
type Cutter interface {
	Cut(plane geom.Plane, sum *Cut)
	Bounds() geom.Box
}

// Fill returns the plane with the given normal under which a solid of a given whole size has the
// given volume, and sets sum to that cut. It is Newton's method, since the waterplane is the
// volume's rate of change, kept within a bracket.
func Fill(solid Cutter, up geom.Vec3, volume, whole float64, sum *Cut) geom.Plane {
	const (
		rounds    = 40
		tolerance = 1e-7 // of the volume
	)
	bounds := solid.Bounds()
	reach := up.Abs().Dot(bounds.Half())
	low, high := up.Dot(bounds.Center())-reach, up.Dot(bounds.Center())+reach
	plane := geom.Plane{Normal: up, Offset: low + float64(2*reach*min(1, volume/whole))}
	for range rounds {
		solid.Cut(plane, sum)
		excess := sum.Volume - min(volume, whole)
		if math.Abs(excess) <= tolerance*volume {
			break
		}
		if excess > 0 {
			high = plane.Offset
		} else {
			low = plane.Offset
		}
		plane.Offset -= excess / sum.Waterplane.Amount
		if !(plane.Offset > low && plane.Offset < high) { // Also if there is no waterplane, and the step is not a number.
			plane.Offset = (low + high) / 2
		}
	}
	return plane
}

// declare makes the compartment of a piece of air, of which solids leave some room.
func (p *piece) declare(room float64) *Compartment {
	frame := p.Pose.Frame()
	c := &Compartment{Capacity: room, space: newVolume(wholeCells(&p.Shape, &frame)), contains: p.solid().Contains}
	c.bounds = c.space.Bounds()
	if p.Air == Open {
		c.Openings = rim(p, &frame)
	}
	return c
}

// rim returns the edge of a piece's top face, in lengths short enough to dip one at a time.
func rim(p *piece, frame *geom.Frame) (openings []Opening) {
	corners, _ := p.Shape.Feature(geom.Vec3{Y: 1}, nil)
	var perimeter float64
	for i, from := range corners {
		perimeter += corners[(i+1)%len(corners)].Sub(from).Len()
	}
	const lengths = 32
	areaPerLength := solid.Area(corners).Len() / perimeter
	for i, from := range corners {
		edge := corners[(i+1)%len(corners)].Sub(from)
		count := math.Ceil(lengths * edge.Len() / perimeter)
		for k := 0.5; k < count; k++ { // the middle of each length
			openings = append(openings, Opening{
				Point: frame.Apply(from.AddScaled(edge, k/count)),
				Area:  areaPerLength * edge.Len() / count,
				Edge:  edge.Len() / count,
				Rim:   true,
			})
		}
	}
	return openings
}
