package mover

import (
	"github.com/clinker-physics/clinker/internal/collide"
	"github.com/clinker-physics/clinker/internal/geom"
	"github.com/clinker-physics/clinker/internal/shape"
)

// solid is an upright capsule or a ball. It is placed by its lowest point.
type solid struct {
	collide.Convex           // with that point at the origin
	half           geom.Vec3 // of the box around it
}

func newSolid(up geom.Vec3, radius, height float64) (s solid) {
	middle := float64(height / 2)
	halfCore := middle - radius
	s.Shape = shape.Shape{Kind: shape.Sphere, Size: geom.Vec3{X: radius}}
	if halfCore > 0 {
		s.Shape = shape.Shape{Kind: shape.Capsule, Size: geom.Vec3{X: radius, Y: halfCore}}
	}
	u, v := up.Tangents()
	s.Frame = geom.Frame{Axes: geom.Mat3{X: v, Y: up, Z: u}, Origin: up.Scale(middle)}
	s.half = up.Abs().Scale(halfCore).Add(geom.Splat(radius))
	return s
}

func (s *solid) at(place geom.Vec3) collide.Convex {
	placed := s.Convex
	placed.Frame.Origin = placed.Frame.Origin.Add(place)
	return placed
}

func (s *solid) bounds(place geom.Vec3) geom.Box {
	return geom.Around(s.Frame.Origin.Add(place), s.half).Grown(touching)
}

// touch is where a solid meets a piece. Its part is nil if there was nothing to meet.
type touch struct {
	source
	point, normal geom.Vec3
	gap           float64 // m; negative for an overlap
}

func (c *touch) found() bool { return c.part != nil }

func (p *piece) touch(moving *collide.Convex, axis *collide.Axis) touch {
	point := axis.Witness.AddScaled(axis.Normal, -moving.Shape.Radius()-axis.Separation)
	return touch{p.source, point, axis.Normal, axis.Separation}
}

// resists reports whether a piece acts along an axis. A triangle acts only toward its front.
func (p *piece) resists(moving *collide.Convex, axis *collide.Axis) bool {
	if !p.IsTriangle() {
		return true
	}
	front := p.Front()
	facing := axis.Normal.Dot(front.Normal)
	if front.Height(moving.Center()) >= 0 {
		return facing > -collide.Sideways
	}
	// One end of a capsule can meet a sharp edge from the front while its centre is behind.
	return facing > collide.Sideways && axis.Separation > -touching
}

// cast returns the share of a move that a solid can make, and what stops it.
func (s *scene) cast(moving *solid, from, move geom.Vec3) (share float64, first touch) {
	length := move.Len()
	if length == 0 {
		return 1, first
	}
	direction := move.Scale(1 / length)
	// A long move goes in legs, since the box around all of it could hold the whole world.
	leg := max(1, float64(4*moving.half.Greatest()))
	for done := 0.0; done < length; done += leg {
		start := from.AddScaled(direction, done)
		limit := min(leg, length-done)
		swept := moving.bounds(start).Swept(direction.Scale(limit))
		s.cover(swept)
		for i := range s.pieces {
			p := &s.pieces[i]
			if !p.bounds.Overlaps(swept) {
				continue
			}
			distance, met := s.castAt(p, moving.at(start), direction, limit, length-done)
			if met.found() && (!first.found() || distance < limit) {
				limit = distance
				first = met
			}
		}
		if first.found() {
			return min(1, (done+limit)/length), first
		}
	}
	return 1, first
}

// castAt returns where, within a limit, a solid first touches a piece. That counts only if going on to the
// end of its move would take it in by more than a graze.
//
// The gap is a convex function of the distance, so Newton's method never oversteps.
func (s *scene) castAt(p *piece, moving collide.Convex, direction geom.Vec3, limit, end float64) (float64, touch) {
	const steps = 64
	if p.IsTriangle() {
		front := p.Front()
		gap := -moving.Extent(front.Normal.Neg()) - front.Offset
		if gap+min(0, float64(end*direction.Dot(front.Normal))) >= -graze {
			return 0, touch{}
		}
	}
	start := moving.Frame.Origin
	var first touch
	var distance, firstDistance float64
	var goal float64 // the gap that it is advancing to
	for step := range steps {
		moving.Frame.Origin = start.AddScaled(direction, distance)
		axis := s.Exact(&p.Convex, &moving)
		closing := -direction.Dot(axis.Normal)
		if float64(closing*(end-distance)) <= max(axis.Separation+graze, arrived) {
			return 0, touch{}
		}
		if !first.found() && (axis.Separation < arrived || step == steps-1) {
			if !p.resists(&moving, &axis) {
				return 0, touch{}
			}
			first = p.touch(&moving, &axis)
			firstDistance = distance
			goal = -graze
		}
		if axis.Separation < arrived-graze {
			break
		}
		distance += (axis.Separation - goal) / closing
		if !first.found() && distance > limit {
			return 0, touch{}
		}
	}
	return firstDistance, first
}

// near appends what is less than a gap from a solid. The gap is at most touching.
func (s *scene) near(still *solid, place geom.Vec3, gap float64, found []touch) []touch {
	bounds := still.bounds(place)
	placed := still.at(place)
	s.cover(bounds)
	for i := range s.pieces {
		p := &s.pieces[i]
		if !p.bounds.Overlaps(bounds) {
			continue
		}
		axis := s.Exact(&p.Convex, &placed)
		if axis.Separation >= gap {
			continue
		}
		if p.IsTriangle() && axis.Separation < -touching { // The shortest way out may be by the back.
			axis = s.AgainstFrontAlong(&p.Convex, &placed, placed.Center(), &axis, gap)
		}
		if axis.Separation < gap && p.resists(&placed, &axis) {
			found = append(found, p.touch(&placed, &axis))
		}
	}
	return found
}
