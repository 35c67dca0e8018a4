package query

import (
	"github.com/clinker-physics/clinker/internal/body"
	"github.com/clinker-physics/clinker/internal/broad"
	"github.com/clinker-physics/clinker/internal/bvh"
	"github.com/clinker-physics/clinker/internal/collide"
	"github.com/clinker-physics/clinker/internal/geom"
)

// searchRay is [Query.Search] for a ray, which has no rotation to carry along and needs no scratch space.
func (q *Query) searchRay(world *broad.Phase, accept func(*body.Part) bool, found receiver) {
	ray, limit := bvh.Probe{Origin: q.Pose.Position, Direction: q.Direction, Radius: hair}, q.Limit
	world.Search(&ray, limit, func(b *body.Body) float64 {
		radius := float64(b.Extent.Radius) + hair
		if b.Origin.Sub(ray.Origin).Cross(ray.Direction).LenSq() > radius*radius {
			return limit
		}
		pose := b.UnitPose()
		inBody := ray.In(pose)
		return b.Search(&inBody, limit, func(p *body.Part) float64 {
			if !accept(p) {
				return limit
			}
			local := inBody
			if p.Pose != (geom.Pose{Rotation: geom.Identity}) {
				local = inBody.In(p.Pose)
			}
			if hit, ok := collide.LocalRay(&p.Shape, local.Origin, local.Direction, limit); ok {
				hit.Point = pose.Apply(p.Pose.Apply(hit.Point))
				hit.Normal = pose.Rotation.Rotate(p.Pose.Rotation.Rotate(hit.Normal))
				limit = found(p, hit)
			}
			return limit
		})
	})
}
