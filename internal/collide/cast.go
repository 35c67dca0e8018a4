package collide

import (
	"github.com/clinker-physics/clinker/internal/geom"
	"github.com/clinker-physics/clinker/internal/shape"
)

// hitOf returns the point of a's surface that an axis with a witness measures from.
func hitOf(axis *Axis, b *Convex, distance float64) Hit {
	return Hit{
		Distance: distance,
		Point:    axis.Witness.AddScaled(axis.Normal, -b.Shape.Radius()-axis.Separation),
		Normal:   axis.Normal,
	}
}

// Cast returns how far moving can go along a unit direction, up to limit, before it touches
// still. If they overlap by more than graze from the start, that is no distance at all; a
// lesser overlap stops only a move that deepens it.
//
// No point of a convex shape can arrive before its separating plane does, so each round
// advances to that plane. This is Mirtich's conservative advancement.
func (s *Scratch) Cast(still *Convex, moving Convex, direction geom.Vec3, limit, graze float64) (Hit, bool) {
	const (
		rounds  = 40
		arrived = 1e-6 // m
	)
	distance := 0.0
	for range rounds {
		axis := s.Exact(still, &moving)
		closing := -direction.Dot(axis.Normal)
		switch {
		case axis.Separation < -graze, axis.Separation < arrived && closing > 1e-6:
			return hitOf(&axis, &moving, distance), true
		case closing <= 1e-6 || distance+(axis.Separation-arrived/2)/closing > limit:
			return Hit{}, false
		}
		step := (axis.Separation - arrived/2) / closing
		distance += step
		moving.Frame.Origin = moving.Frame.Origin.AddScaled(direction, step)
	}
	return Hit{}, false
}

// Nearest returns the point of c that is nearest to a point: the point itself, if it is inside.
func (s *Scratch) Nearest(c *Convex, point geom.Vec3) Hit {
	probe := Convex{Shape: shape.Shape{Kind: shape.Sphere}, Frame: geom.Pose{Position: point, Rotation: geom.Identity}.Frame()}
	axis := s.Exact(c, &probe)
	axis.Witness = point
	axis.Separation = max(0, axis.Separation)
	return hitOf(&axis, &probe, axis.Separation)
}

// Sweep is the motion of a part through a tick, seen from what it may hit.
type Sweep struct {
	Shape    shape.Shape
	Place    func(time float64) geom.Frame // for times from 0 to 1
	Shift    geom.Vec3                     // No point moves farther along any direction than this,
	Swinging float64                       // and then this much more.
}

// Impact returns the first time at which the swept shape is within gap of still, if that is
// before limit. It reports a shape that starts within gap by the time 0.
func (s *Scratch) Impact(still *Convex, sweep *Sweep, gap, limit float64) (time float64, hit bool) {
	const rounds = 24
	for range rounds {
		moving := Convex{sweep.Shape, sweep.Place(time)}
		axis := s.Exact(still, &moving)
		if axis.Separation < gap {
			return time, true
		}
		closing := sweep.Swinging - sweep.Shift.Dot(axis.Normal)
		if closing <= 0 {
			return limit, false
		}
		time += (axis.Separation - float64(gap/2)) / closing // It aims inside the gap, or it would never get there.
		if time >= limit {
			return limit, false
		}
	}
	// It is only spinning close by, unless its path alone leads in.
	moving := Convex{sweep.Shape, sweep.Place(time)}
	axis := s.Exact(still, &moving)
	return time, -sweep.Shift.Dot(axis.Normal)*(limit-time) > axis.Separation
}
