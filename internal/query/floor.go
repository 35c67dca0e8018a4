package query

import (
	"math"
	"slices"

	"github.com/clinker-physics/clinker/internal/body"
	"github.com/clinker-physics/clinker/internal/broad"
	"github.com/clinker-physics/clinker/internal/bvh"
	"github.com/clinker-physics/clinker/internal/collide"
	"github.com/clinker-physics/clinker/internal/geom"
)

// floor is a surface that a moving shape rests on, or slides along, where it starts.
type floor struct {
	normal geom.Vec3
	sunk   float64
}

// findFloors lets a shape be cast from rest over the seams of what it rests on, as [collide.Scratch.Smooth] does
// for contacts.
func (q *Query) findFloors(world *broad.Phase, scratch *scratch, accept func(*body.Part) bool) {
	scratch.floors = scratch.floors[:0]
	start := collide.Convex{Shape: q.Shape, Frame: q.Pose.Frame()}
	near := start.Bounds().Grown(body.Slop)
	scratch.bodies = world.Near(new(bvh.Round(near)), scratch.bodies[:0])
	for _, b := range scratch.bodies {
		pose := b.UnitPose()
		back := pose.Inverse().Frame()
		scratch.parts = b.Colliders(back.Bound(near), scratch.parts[:0])
		for _, p := range scratch.parts {
			if !accept(p) {
				continue
			}
			scratch.pieces = scratch.Pieces(new(p.Convex(pose)), near, scratch.pieces[:0])
			for i := range scratch.pieces {
				axis := scratch.Exact(&scratch.pieces[i], &start)
				if math.Abs(axis.Separation) <= body.Slop && axis.Normal.Dot(q.Direction) > -1e-4 {
					scratch.addFloor(floor{axis.Normal, max(0, -axis.Separation)})
				}
			}
		}
	}
	clear(scratch.bodies)
	clear(scratch.parts)
	q.floors = scratch.floors
}

func (s *scratch) addFloor(f floor) {
	if !slices.Contains(s.floors, f) {
		s.floors = append(s.floors, f)
	}
}

// glidesOver reports whether a piece stays under one of the shape's floors, from its start to some distance.
func (q *Query) glidesOver(piece, start *collide.Convex, distance float64) bool {
	return slices.ContainsFunc(q.floors, func(f floor) bool {
		descent := float64(distance * min(0, f.normal.Dot(q.Direction)))
		return collide.Along(piece, start, f.normal).Separation+descent >= -f.sunk-body.Flush && descent > -body.Flush
	})
}
