package decompose

import (
	"math"

	"github.com/clinker-physics/clinker/internal/bvh"
	"github.com/clinker-physics/clinker/internal/geom"
	"github.com/clinker-physics/clinker/internal/shape"
	"github.com/clinker-physics/clinker/internal/voxel"
)

// scene is a model as lines of sight meet it.
type scene struct {
	mesh    *shape.Mesh
	lattice *voxel.Lattice
	size    float64 // m, its longest extent
}

// opensOn reports whether the open air is before a surface, and not a solid or a crevice.
func (s *scene) opensOn(foot, normal geom.Vec3) bool {
	reach := s.lattice.Spacing
	if !s.isClear(foot, normal, 2*reach) {
		return false
	}
	before := foot.AddScaled(normal, reach)
	for node := range s.lattice.OpenAround(before) {
		way := node.Sub(before)
		if s.isClear(before, way.Unit(), way.Len()) {
			return true
		}
	}
	return false
}

// isNear reports whether any triangle is within some distance of a point.
func (s *scene) isNear(point geom.Vec3, distance float64) bool {
	const found = -1
	return found == s.mesh.Search(&bvh.Probe{Origin: point}, distance, func(triangle int) float64 {
		a, b, c := s.mesh.Triangle(triangle)
		if distanceToTriangle(point, a, b, c) <= distance {
			return found
		}
		return distance
	})
}

func distanceToTriangle(point, a, b, c geom.Vec3) float64 {
	normal := b.Sub(a).Cross(c.Sub(a)).Unit()
	toEdge, over := math.Inf(1), true
	for _, edge := range [...][2]geom.Vec3{{a, b}, {b, c}, {c, a}} {
		along, offset := edge[1].Sub(edge[0]), point.Sub(edge[0])
		share := geom.Clamp(offset.Dot(along)/along.LenSq(), 0, 1)
		toEdge = min(toEdge, offset.AddScaled(along, -share).Len())
		over = over && along.Cross(offset).Dot(normal) >= 0
	}
	if over {
		return math.Abs(point.Sub(a).Dot(normal))
	}
	return toEdge
}

func (s *scene) isClear(from, direction geom.Vec3, length float64) bool {
	return s.clearance(from, direction, length) == length
}

// clearance returns how far a ray goes before it meets a triangle, up to a limit. It passes any at its very start, since
// a surface may be doubled.
func (s *scene) clearance(from, direction geom.Vec3, limit float64) float64 {
	const start = 1e-6 // of the model's size: more than the rounding of single precision
	line := geom.LineAlong(from, direction)
	s.mesh.Search(&bvh.Probe{Origin: from, Direction: direction}, limit, func(triangle int) float64 {
		distance, step := line.Pierce(s.mesh.Triangle(triangle))
		if step != 0 && distance > start*s.size {
			limit = min(limit, distance)
		}
		return limit
	})
	return limit
}
