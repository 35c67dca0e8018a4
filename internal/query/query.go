// Package query finds what a ray, a shape or a point meets in a world.
package query

import (
	"github.com/clinker-physics/clinker/internal/body"
	"github.com/clinker-physics/clinker/internal/broad"
	"github.com/clinker-physics/clinker/internal/bvh"
	"github.com/clinker-physics/clinker/internal/collide"
	"github.com/clinker-physics/clinker/internal/geom"
	"github.com/clinker-physics/clinker/internal/shape"
)

// Query is a ray, a moving shape, a still shape or a point, according to which of
// Direction and Shape it has. Any number may run at once between steps.
type Query struct {
	Pose      geom.Pose
	Direction geom.Vec3 // a unit vector, or zero
	Shape     shape.Shape
	Limit     float64

	floors []floor // in the space of the pose
}

func (q *Query) isRay() bool { return q.Shape.Kind == shape.None && q.Direction != geom.Vec3{} }

// Search calls found, in no fixed order, with the first hit on each accepted part within the
// limit. found returns the limit from then on, which is negative to stop.
func (q *Query) Search(world *broad.Phase, accept func(*body.Part) bool, found func(*body.Part, collide.Hit) float64) {
	if q.isRay() {
		q.searchRay(world, accept, found)
		return
	}
	scratch := takeScratch()
	defer returnScratch(scratch)
	if q.Shape.Kind != shape.None && q.Direction != (geom.Vec3{}) && q.Limit >= 0 {
		q.findFloors(world, scratch, accept)
	}
	q.search(world, scratch, accept, found)
}

type receiver = func(*body.Part, collide.Hit) (limit float64)

// A cast stops a hair short. If a box could seem farther than a hit inside it, the winner of a tie would
// depend on the order of the search, and so on the world's history.
const hair = 1e-5 // m

func (q *Query) search(world *broad.Phase, scratch *scratch, accept func(*body.Part) bool, found receiver) {
	probe, limit := bvh.Probe{Origin: q.Pose.Position, Direction: q.Direction, Radius: q.Shape.Reach() + hair}, q.Limit
	world.Search(&probe, limit, func(b *body.Body) float64 {
		pose := b.UnitPose()
		inBody := probe.In(pose)
		return b.Search(&inBody, limit, func(p *body.Part) float64 {
			if !accept(p) {
				return limit
			}
			// The part's own space is where its numbers are most precise.
			place := pose.Mul(p.Pose)
			local := Query{Pose: place.Relative(q.Pose), Direction: place.Rotation.Unrotate(q.Direction), Shape: q.Shape, Limit: limit}
			if len(q.floors) > 0 {
				scratch.local = scratch.local[:0]
				for _, f := range q.floors {
					scratch.local = append(scratch.local, floor{place.Rotation.Unrotate(f.normal), f.sunk})
				}
				local.floors = scratch.local
			}
			if hit, ok := local.against(&p.Shape, probe.Radius, scratch); ok {
				hit.Point = place.Apply(hit.Point)
				hit.Normal = place.Rotation.Rotate(hit.Normal)
				limit = found(p, hit)
			}
			return limit
		})
	})
}

// against tries a shape at the origin.
func (q *Query) against(s *shape.Shape, radius float64, scratch *scratch) (first collide.Hit, ok bool) {
	whole := collide.Convex{Shape: *s, Frame: geom.Pose{Rotation: geom.Identity}.Frame()}
	switch {
	case s.Kind == shape.Plane:
		return q.againstGround()
	case s.Kind != shape.Surface:
		return q.try(&whole, scratch)
	}
	scale := s.Size.X
	probe := bvh.Probe{Origin: q.Pose.Position.Scale(1 / scale), Direction: q.Direction, Radius: radius / scale}
	s.Mesh.Search(&probe, q.Limit/scale, func(i int) float64 {
		triangle := whole.MeshTriangle(i)
		if hit, struck := q.try(&triangle, scratch); struck && (!ok || before(&hit, &first, i < first.Triangle)) {
			first, ok = hit, true
			first.Triangle = i
			q.Limit = hit.Distance
		}
		return q.Limit/scale + 1e-9
	})
	return first, ok
}

// before puts the nearer of two hits first, and of two overlaps the deeper.
func before(a, b *collide.Hit, tie bool) bool {
	if a.Distance != b.Distance {
		return a.Distance < b.Distance
	}
	return a.Depth > b.Depth || a.Depth == b.Depth && tie
}

func (q *Query) try(c *collide.Convex, scratch *scratch) (hit collide.Hit, ok bool) {
	if q.Shape.Kind == shape.None {
		hit, ok = scratch.Nearest(c, q.Pose.Position), true
	} else {
		start := collide.Convex{Shape: q.Shape, Frame: q.Pose.Frame()}
		hit, ok = scratch.Cast(c, start, q.Direction, q.Limit, q.graze())
		ok = ok && !q.glidesOver(c, &start, hit.Distance)
	}
	return hit, ok && hit.Distance <= q.Limit
}

// graze lets a shape that rests on a floor be cast along it.
func (q *Query) graze() float64 {
	if q.Direction == (geom.Vec3{}) {
		return 0
	}
	return body.Slop
}

// againstGround tries a shape or a point against all that is below y = 0.
func (q *Query) againstGround() (collide.Hit, bool) {
	up := geom.Vec3{Y: 1}
	lowest := q.Pose.Apply(q.Shape.Support(q.Pose.Rotation.Unrotate(up.Neg()))).AddScaled(up, -q.Shape.Radius())
	hit := collide.Hit{Point: lowest.With(1, min(0, lowest.Y)), Normal: up}
	switch {
	case q.Shape.Kind == shape.None:
		hit.Distance = max(0, lowest.Y)
	case lowest.Y < -q.graze():
		hit.Depth = -lowest.Y
		hit.Point.Y = 0
	case q.Direction.Y < -1e-6:
		hit.Distance = max(0, lowest.Y) / -q.Direction.Y
		hit.Point = lowest.AddScaled(q.Direction, hit.Distance)
	default:
		return hit, false
	}
	return hit, hit.Distance <= q.Limit
}
