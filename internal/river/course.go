package river

import (
	"fmt"
	"math"

	"github.com/clinker-physics/clinker/internal/check"
	"github.com/clinker-physics/clinker/internal/geom"
)

// MaxPoints is the number of points in a course.
const MaxPoints = 16

// closest is how near two points in a row may be, seen from above. Ends that are nearer than this are joined.
const closest = 0.05 // m

// Point is a place in the middle of the surface.
type Point struct {
	Position     geom.Vec3
	Width, Speed float64
}

func (p Point) exists() bool { return p != Point{} }

// Course is all that a river follows from. Two that are equal act alike.
type Course struct {
	Points        [MaxPoints]Point
	Count         int
	Depth         float64 // zero is bottomless
	Before, After Point   // the next points of the rivers that it is joined to; zero at a free end
}

// Check finds what is wrong with the numbers of a course. Its bends are checked by [New].
func (c *Course) Check(fault *check.First) {
	fault.Between("River.Depth", c.Depth, 0, 1e8, " m")
	if c.Count < 2 || c.Count > MaxPoints {
		fault.Fail("River.Points", fmt.Errorf("it has %d; a river needs from 2 to %d points", c.Count, MaxPoints))
		return
	}
	for i, p := range c.Points[:c.Count] {
		var own check.First
		own.Vector("River.Points.Position", p.Position, 1e7, " m")
		own.Between("River.Points.Width", p.Width, 0.01, 1e5, " m")
		own.Between("River.Points.Speed", p.Speed, 0, 1e3, " m/s")
		if own.Err != nil {
			fault.Fail(own.Field, fmt.Errorf("at point %d %w", i, own.Err))
		}
		if i > 0 {
			c.checkStep(i-1, i, fault)
		}
	}
}

func (c *Course) checkStep(from, to int, fault *check.First) {
	run := chord(c.Points[from], c.Points[to]).Len()
	fall := math.Abs(c.Points[from].Position.Y - c.Points[to].Position.Y)
	switch {
	case run < closest:
		const text = "points %d and %d are in one place, seen from above; they must be at least %g m apart in x and z"
		fault.Fail("River.Points.Position", fmt.Errorf(text, from, to, closest))
	case fall > run: // Lift takes the surface as flat across a region of a hull, which a cliff is not.
		const text = "points %d and %d differ by %.3g m in height over %.3g m, which is steeper than 45°; " +
			"for a waterfall, end the river there and begin another below"
		fault.Fail("River.Points.Position", fmt.Errorf(text, from, to, fall, run))
	}
}

// chord returns the way from one point to another, seen from above.
func chord(from, to Point) geom.Vec3 { return to.Position.Sub(from.Position).With(1, 0) }

// knot is a point with what the spans on both sides of it must agree on.
type knot struct {
	Point
	heading   geom.Vec3 // level
	curvature float64   // 1/m, to the right
	// The changes of height, width and speed per metre along the middle.
	grade, widening, quickening float64
}

// knot depends only on a point and its two neighbours, so joined rivers agree on the one that they share.
func (c *Course) knot(i int) knot {
	before, point, after := c.Before, c.Points[i], c.After
	if i > 0 {
		before = c.Points[i-1]
	}
	if i+1 < c.Count {
		after = c.Points[i+1]
	}
	switch {
	case !before.exists():
		return freeKnot(point, point, after)
	case !after.exists():
		return freeKnot(point, before, point)
	}
	in, out := chord(before, point), chord(point, after)
	rate := func(before, here, after float64) float64 {
		return monotoneRate((here-before)/in.Len(), (after-here)/out.Len())
	}
	heading := in.Unit().Add(out.Unit()).Unit()
	turn := out.Unit().Sub(in.Unit()).Dot(rightOf(heading))
	return knot{
		Point:      point,
		heading:    heading,
		curvature:  2 * turn / (in.Len() + out.Len()), // that of the circle through three evenly spaced points
		grade:      rate(before.Position.Y, point.Position.Y, after.Position.Y),
		widening:   rate(before.Width, point.Width, after.Width),
		quickening: rate(before.Speed, point.Speed, after.Speed),
	}
}

// freeKnot is an end that runs straight along its chord, with parallel banks.
func freeKnot(end, from, to Point) knot {
	way := chord(from, to)
	return knot{Point: end, heading: way.Unit(), grade: (to.Position.Y - from.Position.Y) / way.Len()}
}

// monotoneRate is the harmonic mean of the rates on either side of a point. That is at most twice the lesser,
// so a cubic does not overshoot: water never runs uphill between falling points, and a still stretch is quite still.
func monotoneRate(before, after float64) float64 {
	if before*after <= 0 {
		return 0
	}
	return 2 * before * after / (before + after)
}

func rightOf(heading geom.Vec3) geom.Vec3 { return geom.Vec3{X: -heading.Z, Z: heading.X} }
