package river

import (
	"errors"
	"fmt"
	"iter"
	"math"

	"github.com/clinker-physics/clinker/internal/check"
	"github.com/clinker-physics/clinker/internal/geom"
)

// River is a course made ready for look-ups. It never changes, so workers and snapshots share it.
type River struct {
	Course
	Mouths []Mouth  // its free ends
	Reach  geom.Box // around all that is in or over its water, that of its mouths too

	stretches []stretch
}

// Flow is the water at one place.
type Flow struct {
	Height                        float64
	Slope, Velocity, Acceleration geom.Vec3
}

// stretch is a span, cut into slices that are nearly straight.
type stretch struct {
	span
	reach  geom.Box
	gates  [slicesPerSpan + 1]gate
	slices [slicesPerSpan]extent
}

const slicesPerSpan = 8

// gate is an upright plane across the river. Neighbours share theirs to the bit, so no point falls between them.
type gate struct{ center, heading geom.Vec3 }

func (g *gate) ahead(point geom.Vec3) float64 { return point.Sub(g.center).Dot(g.heading) }

// extent bounds some water.
type extent struct {
	reach geom.Box // from the bed to the sky
	top   float64  // of the surface
}

// far stands for no bound.
const far = 1e12

// extent takes a box around some of the surface.
func (c *Course) extent(surface geom.Box) extent {
	e := extent{reach: surface, top: surface.Max.Y}
	e.reach.Max.Y = far
	e.reach.Min.Y = c.bed(surface.Min.Y)
	return e
}

func (e *extent) meets(box geom.Box, headroom float64) bool {
	return e.reach.Overlaps(box) && box.Min.Y < e.top+headroom
}

func (c *Course) bed(surface float64) float64 {
	if c.Depth == 0 {
		return -far
	}
	return surface - c.Depth
}

// New returns nil and a fault if a course has bad numbers or too tight a bend.
func New(course *Course, fault *check.First) *River {
	course.Check(fault) // Joining may have moved its ends.
	if fault.Err != nil {
		return nil
	}
	r := &River{Course: *course, Reach: geom.Nowhere, stretches: make([]stretch, course.Count-1)}
	for i := range r.stretches {
		s := &r.stretches[i]
		from, to := course.knot(i), course.knot(i+1)
		s.span = newSpan(&from, &to)
		err := s.checkBends()
		if err != nil {
			fault.Fail("River.Points", fmt.Errorf("between points %d and %d %w", i, i+1, err))
			return nil
		}
		s.cut(course)
		s.gates[0] = gate{from.Position, from.heading}
		s.gates[slicesPerSpan] = gate{to.Position, to.heading}
		r.Reach = r.Reach.Union(s.reach)
	}
	if !course.Before.exists() {
		r.addMouth(course.knot(0), upstream)
	}
	if !course.After.exists() {
		r.addMouth(course.knot(course.Count-1), downstream)
	}
	return r
}

// checkBends keeps the inner bank short of a bend's centre. There every cross section would meet, each with
// its own height.
func (s *span) checkBends() error {
	const (
		samples     = 64
		leastRadius = 0.55 // widths
	)
	last := s.station(0)
	for i := range samples + 1 {
		t := float64(i) / samples
		at, width := s.station(t), s.width.at(t)
		if !(at.heading.Dot(last.heading) > 0.5) {
			return errors.New("the river doubles back; add points to round the bend")
		}
		radius := 1 / math.Abs(at.curvature)
		if radius < leastRadius*width {
			const text = "the river bends with a radius of %.3g m, and its width of %.3g m needs %.3g m; ease the bend or narrow the river"
			return fmt.Errorf(text, radius, width, leastRadius*width)
		}
		last = at
	}
	return nil
}

// cut finds the gates and the bounds of the slices.
func (s *stretch) cut(course *Course) {
	const steps = 4 // along each bank of a slice
	s.reach = geom.Nowhere
	for i := range s.slices {
		start := s.station(parameterOf(i))
		s.gates[i] = gate{start.center, start.heading}
		last := s.section(parameterOf(i))
		surface := geom.Enclose([]geom.Vec3{last.Left, last.Right})
		var longest float64
		for step := 1; step <= steps; step++ {
			next := s.section(parameterOf(i*steps+step) / steps)
			surface.Include([]geom.Vec3{next.Left, next.Right})
			longest = max(longest, next.Left.Sub(last.Left).Len(), next.Right.Sub(last.Right).Len())
			last = next
		}
		bulge := geom.Vec3{X: 1, Z: 1}.Scale(longest / 4) // of a bank between two steps
		s.slices[i] = course.extent(geom.Box{Min: surface.Min.Sub(bulge), Max: surface.Max.Add(bulge)})
		s.reach = s.reach.Union(s.slices[i].reach)
	}
}

func parameterOf(gate int) float64 { return float64(float64(gate) / slicesPerSpan) }

// Section is a line across the surface.
type Section struct {
	Left, Right geom.Vec3
	Speed       float64
}

func (s *span) section(t float64) Section {
	at := s.station(t)
	center := at.center.With(1, s.height.at(t))
	half := rightOf(at.heading).Scale(s.width.at(t) / 2)
	return Section{center.Sub(half), center.Add(half), s.speed.at(t)}
}

// Sections yields the section at each gate, going downstream.
func (r *River) Sections() iter.Seq[Section] {
	return func(yield func(Section) bool) {
		for i := range r.stretches {
			for gate := range slicesPerSpan {
				if !yield(r.stretches[i].section(parameterOf(gate))) {
					return
				}
			}
		}
		yield(r.stretches[len(r.stretches)-1].section(1))
	}
}
