package collide

import (
	"math"

	"github.com/clinker-physics/clinker/internal/geom"
)

// Path is a rigid motion from time 0 to 1. A pivot moves along a line, and the rest turns steadily about it.
type Path struct {
	Pivot, Shift geom.Vec3
	Turn         geom.Vec3 // a rotation vector
}

// At returns what takes a point from where it starts to where it is at a time.
func (p *Path) At(time float64) geom.Pose {
	rotation := geom.Identity
	if p.Turn != (geom.Vec3{}) {
		rotation = geom.Turn(p.Turn.Scale(time))
	}
	return geom.Pose{Position: p.Pivot.Sub(rotation.Rotate(p.Pivot)).AddScaled(p.Shift, time), Rotation: rotation}
}

// Velocity returns how fast a point moves at the start.
func (p *Path) Velocity(point geom.Vec3) geom.Vec3 {
	return p.Shift.Add(p.Turn.Cross(point.Sub(p.Pivot)))
}

// Cover returns a line for the centre of a ball to follow, and how far from that any point of the ball may stray.
func (p *Path) Cover(center geom.Vec3, radius float64) (shift geom.Vec3, swing float64) {
	angle, arm := p.Turn.Len(), center.Sub(p.Pivot).Len()
	if angle > 1 {
		return p.Shift, float64(min(angle, 2) * (arm + radius))
	}
	return p.Velocity(center), float64(angle * (radius + float64(angle*arm*0.5)))
}

// Bound returns a box around all the places of another.
func (p *Path) Bound(box geom.Box) geom.Box {
	shift, swing := p.Cover(box.Center(), box.Half().Len())
	return box.Swept(shift).Grown(swing)
}

// Sweep is a convex shape on a path.
type Sweep struct {
	Path
	start, end Convex
	slices     int // In each it turns so little that its ends stand for the whole.
}

// Set puts a shape at the start of a path.
func (s *Sweep) Set(c *Convex, path *Path) {
	const sliceTurn = 0.25 // rad; an arc this long strays from its chord by 0.8% of its radius
	s.Path = *path
	s.start = *c
	s.slices = 1 + int(path.Turn.Len()/sliceTurn)
	s.move(&s.end, 1)
}

// Place sets c to the shape at a time.
func (s *Sweep) Place(c *Convex, time float64) {
	if time == 1 {
		*c = s.end
	} else {
		s.move(c, time)
	}
}

func (s *Sweep) move(c *Convex, time float64) {
	*c = s.start
	if s.Turn == (geom.Vec3{}) {
		c.Frame.Origin = c.Frame.Origin.AddScaled(s.Shift, time)
		return
	}
	motion, axes := s.At(time).Frame(), &c.Frame.Axes
	c.Frame.Origin = motion.Apply(c.Frame.Origin)
	*axes = geom.Mat3{X: motion.Axes.Apply(axes.X), Y: motion.Axes.Apply(axes.Y), Z: motion.Axes.Apply(axes.Z)}
}

// Bounds returns a box around all the places of the shape.
func (s *Sweep) Bounds() geom.Box {
	start := s.start.Bounds()
	box := start.Union(s.end.Bounds())
	var between Convex
	for i := 1; i < s.slices; i++ {
		s.move(&between, float64(i)/float64(s.slices))
		box = box.Union(between.Bounds())
	}
	arm, angle := start.Center().Sub(s.Pivot).Len()+start.Half().Len(), s.Turn.Len()/float64(s.slices)
	return box.Grown(float64(arm * angle * angle * 0.125))
}

// Dips reports whether the shape ever goes more than some depth behind a plane.
func (s *Sweep) Dips(plane geom.Plane, depth float64) bool {
	down, floor := plane.Normal.Neg(), depth-plane.Offset
	return s.slices > 1 || s.end.Extent(down) > floor || s.start.Extent(down) > floor
}

// Pierce returns a time just before the shape's centre enters something still, or a triangle's front.
func (s *Sweep) Pierce(still *Convex) (time float64, normal geom.Vec3, ok bool) {
	short := float64(s.start.Shape.Thickness() / 16)
	center := s.start.Center()
	from := center
	for i := range s.slices {
		to := s.end.Center()
		if i+1 < s.slices {
			to = s.At(float64(i+1) / float64(s.slices)).Apply(center)
		}
		step := to.Sub(from)
		if !still.IsTriangle() || step.Dot(still.Frame.Origin) < 0 {
			hit, struck := Ray(still, from, step.Unit())
			if length := step.Len(); struck && length > 0 && hit.Distance-short < length {
				return (float64(i) + max(0, hit.Distance-short)/length) / float64(s.slices), hit.Normal, true
			}
		}
		from = to
	}
	return 0, geom.Vec3{}, false
}

// Approach says how near a sweep is to come to something.
type Approach struct {
	Gap, Tolerance float64 // It arrives once the separation is under their sum. The gap may be negative.
	Limit          float64 // the last time that counts
	Margin         float64 // Axes of a greater separation need not be the best.
	Eager          bool    // If the search runs out of rounds, it has arrived.
	TwoSided       bool    // A triangle acts from behind too.
}

// Measure returns the axis between something still and a shape, of whose body inside is a point. The hint may be zero.
func (s *Scratch) Measure(still, c *Convex, inside, hint geom.Vec3, to *Approach) Axis {
	if still.IsTriangle() && !to.TwoSided {
		return s.AgainstFront(still, c, inside, hint, to.Margin)
	}
	return s.Separate(still, c, hint, to.Margin)
}

// Advance finds the first time at which a sweep arrives at something still, given their axis at the start. If it
// does arrive, it leaves the axis of that time, and the shape then in moved.
//
// Each round holds the axis fixed, and moves on until the shapes meet along it. So a shape that slides or rolls
// past is done in one round, however fast. This is Erin Catto's bilateral advancement.
func (s *Scratch) Advance(still *Convex, sweep *Sweep, to *Approach, axis *Axis, moved *Convex) (time float64, hit bool) {
	for range 16 + 2*sweep.slices {
		if axis.Separation >= Never {
			return time, false
		}
		if axis.Separation < to.Gap+to.Tolerance {
			if time == 0 {
				*moved = sweep.start
			}
			return time, true
		}
		plane := geom.Plane{Normal: axis.Normal, Offset: still.Extent(axis.Normal) + to.Gap + float64(to.Tolerance*0.5)}
		time = sweep.reach(plane, time, to, moved)
		if time > to.Limit {
			return time, false
		}
		*axis = s.Measure(still, moved, sweep.Pivot.AddScaled(sweep.Shift, time), axis.Normal, to)
	}
	return time, to.Eager && axis.Separation < Never
}

// reach returns the first time after another at which the shape comes down to a plane, and places c then.
func (s *Sweep) reach(plane geom.Plane, from float64, to *Approach, c *Convex) float64 {
	height := func(c *Convex) float64 { return -c.Extent(plane.Normal.Neg()) - plane.Offset }
	until, below := from, 0.0
	for i := int(from*float64(s.slices)) + 1; below >= 0; i++ {
		if i > s.slices || until >= to.Limit {
			return math.Inf(1)
		}
		from, until = until, float64(i)/float64(s.slices)
		if i == s.slices {
			below = height(&s.end)
		} else {
			s.move(c, until)
			below = height(c)
		}
	}
	s.move(c, from)
	above := max(height(c), 0)
	for round := range 24 {
		share := above / (above - below)
		if round%2 == 1 { // False position alone can creep.
			share = 0.5
		}
		time := from + float64((until-from)*share)
		s.move(c, time)
		switch h := height(c); {
		case math.Abs(h) < to.Tolerance*0.25:
			return time
		case h > 0:
			from, above = time, h
		default:
			until, below = time, h
		}
	}
	s.move(c, from)
	return from
}
