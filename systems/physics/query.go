package physics

import (
	"cmp"
	"errors"
	"slices"

	"github.com/clinker-physics/clinker/components"
	"github.com/clinker-physics/clinker/internal/body"
	"github.com/clinker-physics/clinker/internal/check"
	"github.com/clinker-physics/clinker/internal/collide"
	"github.com/clinker-physics/clinker/internal/geom"
	"github.com/clinker-physics/clinker/internal/sim"
	"github.com/go-gl/mathgl/mgl64"
	"github.com/mlange-42/arche/ecs"
)

// Queries see the colliders as of the last fold, solve or [Engine.Sync]. Any number of goroutines
// may query at once while none of those runs. One with bad input is reported and finds nothing.

// Ray is a half line, or the path of a shape.
type Ray struct {
	Origin    mgl64.Vec3 // m, in the world
	Direction mgl64.Vec3 // of any length but zero
	Length    float64    // m; zero is no limit
}

// Filter says which parts a query may find. The zero value finds all but sensors.
type Filter struct {
	Mask    uint32     // A part needs one of these bits in its Layers. Zero is every bit.
	Ignore  ecs.Entity // a body or a part to pass over
	Sensors bool       // Find sensors too.
	// Accept, if not nil, has the last word. It is called in no fixed order.
	Accept func(Part) bool
}

// Hit is what a query found. If it found nothing, its entities are zero.
type Hit struct {
	Ref
	Distance float64    // m
	Point    mgl64.Vec3 // m, in the world, on the part's surface
	Normal   mgl64.Vec3 // a unit vector out of that surface
}

const anyDistance = 10 * body.MaxCoordinate

// Raycast returns the nearest hit along a ray. A ray does not hit a shape that it starts inside.
func (e *Engine) Raycast(ray Ray, filter Filter) (Hit, bool) {
	return e.nearest(e.rayQuery("Raycast", &ray), &filter)
}

// RaycastAny reports whether a ray hits anything, which is quicker than finding the nearest.
func (e *Engine) RaycastAny(ray Ray, filter Filter) (hit bool) {
	e.search(e.rayQuery("RaycastAny", &ray), &filter, func(*body.Part, collide.Hit) float64 {
		hit = true
		return -1
	})
	return hit
}

// RaycastAll appends to hits the first hit on each part along a ray, the nearest first.
func (e *Engine) RaycastAll(ray Ray, filter Filter, hits []Hit) []Hit {
	return e.all(e.rayQuery("RaycastAll", &ray), &filter, hits)
}

// RaycastBatch casts rays on the engine's workers, and appends one Hit for each to hits. Unlike the
// other queries it is for one goroutine at a time, and it may call filter.Accept from several.
func (e *Engine) RaycastBatch(rays []Ray, filter Filter, hits []Hit) []Hit {
	const grain = 32
	first := len(hits)
	hits = slices.Grow(hits, len(rays))[:first+len(rays)]
	e.batch = rayBatch{rays, filter, hits[first:]}
	e.team.For(len(rays), grain, e.tasks.castRays)
	e.team.Rest()
	e.batch = rayBatch{}
	return hits
}

type rayBatch struct {
	rays   []Ray
	filter Filter
	hits   []Hit
}

func (e *Engine) castRays(_, start, end int) {
	for i := start; i < end; i++ {
		e.batch.hits[i], _ = e.Raycast(e.batch.rays[i], e.batch.filter)
	}
}

// ShapeCast moves a convex shape with a given rotation along a ray, and returns what it first
// touches. If it starts more than 5 mm deep in something, the distance is zero.
func (e *Engine) ShapeCast(shape components.Shape, rotation mgl64.Quat, ray Ray, filter Filter) (Hit, bool) {
	q := e.rayQuery("ShapeCast", &ray)
	e.addShape("ShapeCast", &q, &shape, rotation)
	return e.nearest(q, &filter)
}

// Overlap appends to hits each part that a convex shape overlaps, in order of keys.
func (e *Engine) Overlap(shape components.Shape, position mgl64.Vec3, rotation mgl64.Quat, filter Filter, hits []Hit) []Hit {
	q := e.pointQuery("Overlap", position, 0)
	e.addShape("Overlap", &q, &shape, rotation)
	return e.all(q, &filter, hits)
}

// ClosestPoint returns the point of any part that is nearest to a point, within a distance; zero
// is no limit. For a point inside a part it is that point itself.
func (e *Engine) ClosestPoint(point mgl64.Vec3, within float64, filter Filter) (Hit, bool) {
	return e.nearest(e.pointQuery("ClosestPoint", point, cmp.Or(within, anyDistance)), &filter)
}

// The next three give a query a negative limit if its input is bad.

func (e *Engine) pointQuery(call string, point mgl64.Vec3, limit float64) sim.Query {
	var fault check.First
	q := sim.Query{Pose: geom.Pose{Position: fault.Vector(call, geom.V(point), body.MaxCoordinate, " m"), Rotation: geom.Identity}}
	if q.Limit = fault.Between(call, min(limit, anyDistance), 0, anyDistance, " m"); !e.reportFault(ecs.Entity{}, &fault) {
		q.Limit = -1
	}
	return q
}

func (e *Engine) rayQuery(call string, ray *Ray) sim.Query {
	q := e.pointQuery(call, ray.Origin, cmp.Or(ray.Length, anyDistance))
	if q.Direction = geom.V(ray.Direction).Unit(); !(q.Direction.LenSq() > 0.5) {
		e.Report(ecs.Entity{}, call, errors.New("the ray's Direction is zero or not finite"))
		q.Limit = -1
	}
	return q
}

func (e *Engine) addShape(call string, q *sim.Query, shape *components.Shape, rotation mgl64.Quat) {
	var fault check.First
	if q.Shape, q.Pose.Rotation = e.readShape(shape, 1, &fault), readRotation(call, rotation, &fault); !q.Shape.IsConvex() {
		fault.Fail(call, errors.New("the shape must be convex, not a mesh or a plane"))
	}
	if !e.reportFault(ecs.Entity{}, &fault) {
		q.Limit = -1
	}
}

func (e *Engine) search(q sim.Query, f *Filter, found func(*body.Part, collide.Hit) float64) {
	ignored := tagOf(f.Ignore)
	e.sim.Search(&q, func(p *body.Part) bool {
		return (f.Mask == 0 || f.Mask&p.Layers != 0) && (f.Sensors || !p.Sensor) && p.Tag != ignored && p.Body.Tag != ignored &&
			(f.Accept == nil || f.Accept(Part{e, p}))
	}, found)
}

func hitOn(p *body.Part, hit collide.Hit) Hit {
	return Hit{refOf(p), hit.Distance, hit.Point.Array(), hit.Normal.Array()}
}

// nearest breaks ties by key, since the order of the search depends on the world's history.
func (e *Engine) nearest(q sim.Query, filter *Filter) (best Hit, ok bool) {
	var key uint64
	e.search(q, filter, func(p *body.Part, hit collide.Hit) float64 {
		if !ok || hit.Distance < best.Distance || hit.Distance == best.Distance && p.Key < key {
			best, ok, key = hitOn(p, hit), true, p.Key
		}
		return best.Distance
	})
	return best, ok
}

func (e *Engine) all(q sim.Query, filter *Filter, hits []Hit) []Hit {
	first := len(hits)
	e.search(q, filter, func(p *body.Part, hit collide.Hit) float64 {
		hits = append(hits, hitOn(p, hit))
		return q.Limit
	})
	slices.SortFunc(hits[first:], func(a, b Hit) int {
		return cmp.Or(cmp.Compare(a.Distance, b.Distance), cmp.Compare(e.Key(a.Part), e.Key(b.Part)))
	})
	return hits
}
