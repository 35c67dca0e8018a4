package mover

import (
	"slices"

	"github.com/clinker-physics/clinker/internal/body"
	"github.com/clinker-physics/clinker/internal/bvh"
	"github.com/clinker-physics/clinker/internal/collide"
	"github.com/clinker-physics/clinker/internal/geom"
	"github.com/clinker-physics/clinker/internal/shape"
	"github.com/clinker-physics/clinker/systems/internal/core"
	"github.com/clinker-physics/clinker/systems/physics"
)

// scene is the convex pieces of the world around a move. It has the world's axes, and its origin is where
// the feet began, so that its numbers are as precise far out as anywhere.
type scene struct {
	collide.Scratch
	engine *core.Parts
	filter physics.Filter
	origin geom.Vec3
	spare  float64 // m; how much more it gathers than it is asked for

	covered geom.Box
	pieces  []piece // by key and then by triangle, and the first wins every tie

	bodies    []*body.Body
	parts     []*body.Part
	triangles []int32
	convexes  []collide.Convex
}

// source names a piece.
type source struct {
	part     *body.Part
	triangle int
}

type piece struct {
	collide.Convex
	source
	bounds geom.Box
}

// cover makes sure that the pieces include all that overlap a box.
func (s *scene) cover(box geom.Box) {
	if s.covered.Contains(box) {
		return
	}
	s.forget()
	s.covered = box.Grown(s.spare)
	if s.engine.WasReset() {
		return
	}
	inWorld := geom.Box{Min: s.covered.Min.Add(s.origin), Max: s.covered.Max.Add(s.origin)}
	s.bodies = s.engine.Sim.Broad.Near(new(bvh.Round(inWorld)), s.bodies)
	for _, b := range s.bodies {
		back := s.poseOf(b).Inverse().Frame()
		s.parts = b.Colliders(back.Bound(s.covered), s.parts)
	}
	slices.SortFunc(s.parts, body.ByKey)
	for _, p := range s.parts {
		if s.engine.Accepts(&s.filter, p) {
			s.cut(p)
		}
	}
}

func (s *scene) poseOf(b *body.Body) geom.Pose {
	pose := b.UnitPose()
	pose.Position = pose.Position.Sub(s.origin)
	return pose
}

// cut adds the pieces of a part.
func (s *scene) cut(p *body.Part) {
	pose := s.poseOf(p.Body)
	whole := p.Convex(pose)
	if p.Shape.Kind != shape.Surface {
		s.convexes = s.Pieces(&whole, s.covered, s.convexes[:0])
		s.add(&s.convexes[0], source{part: p})
		s.convexes[0] = collide.Convex{}
		return
	}
	back := pose.Mul(p.Pose).Inverse().Frame()
	local := back.Bound(s.covered)
	shrink := 1 / p.Shape.Size.X
	local = geom.Box{Min: local.Min.Scale(shrink), Max: local.Max.Scale(shrink)}
	s.triangles = p.Shape.Mesh.Overlapping(local, s.triangles[:0])
	slices.Sort(s.triangles)
	for _, i := range s.triangles {
		s.add(new(whole.MeshTriangle(int(i))), source{p, int(i)})
	}
}

func (s *scene) add(c *collide.Convex, from source) {
	bounds := c.Bounds()
	if bounds.Overlaps(s.covered) {
		s.pieces = append(s.pieces, piece{*c, from, bounds})
	}
}

// forget empties the scene, and keeps nothing of the world from the collector.
func (s *scene) forget() {
	s.covered = geom.Nowhere
	s.pieces = emptied(s.pieces)
	s.bodies = emptied(s.bodies)
	s.parts = emptied(s.parts)
}

func emptied[T any](list []T) []T {
	clear(list)
	return list[:0]
}
