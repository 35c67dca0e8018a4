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
		Depth:    max(0, -axis.Separation),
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
