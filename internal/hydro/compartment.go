package hydro

import (
	"math"
	"slices"

	"github.com/clinker-physics/clinker/internal/geom"
)

// Compartment is a space in a hull that holds air until water gets in.
type Compartment struct {
	Key      uint64  // of the piece that declares it; zero if it was found
	Capacity float64 // m³
	Openings []Opening

	space    Volume // Solids within it take up an even share, which Capacity leaves out.
	contains func(geom.Vec3) bool
}

// Opening is a hole, or a length of an open rim.
type Opening struct {
	Point geom.Vec3
	Area  float64
	Edge  float64 // the length over which water spills
	Rim   bool
}

// Holds reports whether a point is inside.
func (c *Compartment) Holds(point geom.Vec3) bool { return c.contains(point) }

// Bounds returns a box around the compartment.
func (c *Compartment) Bounds() geom.Box { return c.space.Bounds() }

// Cut sets sum to the water that would fill the compartment up to a plane.
func (c *Compartment) Cut(plane geom.Plane, sum *Cut) {
	*sum = Cut{}
	c.space.Cut(plane, sum)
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

// declare makes the compartment of a piece of air.
func (p *piece) declare(a *arena, neighbours []*piece) *Compartment {
	frame := p.Pose.Frame()
	solid := p.solid
	c := &Compartment{Key: p.Key, Capacity: p.size, space: newVolume(wholeCells(&p.Shape, &frame))}
	c.contains = func(point geom.Vec3) bool {
		return !slices.ContainsFunc(solid.faces, func(f face) bool { return f.plane.Height(point) > 0 })
	}
	for _, other := range neighbours {
		inside := other.solid
		a.reset()
		for i := 0; i < len(solid.faces) && inside != nil; i++ {
			inside, _ = a.split(inside, solid.faces[i].plane)
		}
		if inside != nil && other.Air == Solid {
			volume, _ := inside.measure()
			c.Capacity -= volume
		}
	}
	c.Capacity = max(c.Capacity, p.size/100)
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
	areaPerLength := areaOf(corners).Len() / perimeter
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
