package ragdoll

import (
	"cmp"
	"math"
	"slices"

	"github.com/clinker-physics/clinker/components"
	"github.com/clinker-physics/clinker/internal/geom"
	"github.com/clinker-physics/clinker/systems/physics"
	"github.com/mlange-42/arche/ecs"
)

// probe is a shape that needs room.
type probe struct {
	shape components.Shape
	pose  geom.Pose
}

// room answers where a character or its ragdoll can be.
type room struct {
	engine    *physics.Engine
	filter    physics.Filter
	tolerance float64 // m of overlap that do not count
	hits      []physics.Hit
}

// newRoom sees what a collider meets, but for some bodies. height is the character's.
func newRoom(engine *physics.Engine, collider components.Optional[components.Collider], height float64, ignored []ecs.Entity) *room {
	solid := collider.Set && !collider.Value.Sensor
	accept := func(p physics.Part) bool {
		return solid && meets(collider.Value, p) && !slices.Contains(ignored, p.Body().Entity())
	}
	return &room{engine: engine, filter: physics.Filter{Accept: accept}, tolerance: height / 400}
}

func meets(collider components.Collider, p physics.Part) bool {
	layers, mask := p.Layers()
	return layers&cmp.Or(collider.Mask, math.MaxUint32) != 0 && mask&cmp.Or(collider.Layers, 1) != 0
}

// overlaps returns what a probe is in after some shift. The list is good until the next call.
func (r *room) overlaps(p probe, shift geom.Vec3) []physics.Hit {
	position := p.pose.Position.Add(shift)
	r.hits = r.engine.Overlap(p.shape, position.Array(), quatOf(p.pose.Rotation), r.filter, r.hits[:0])
	return r.hits
}

func (r *room) deepest(probes []probe, shift geom.Vec3) (worst physics.Hit) {
	for _, p := range probes {
		for _, hit := range r.overlaps(p, shift) {
			if hit.Depth > worst.Depth {
				worst = hit
			}
		}
	}
	return worst
}

// settle moves some probes as one, by no more than reach, out of what they are in. It returns the best shift
// that it found, and how deep that leaves them.
func (r *room) settle(probes []probe, reach float64) (best geom.Vec3, depth float64) {
	const tries = 12
	var shift geom.Vec3
	depth = math.Inf(1)
	for range tries {
		hit := r.deepest(probes, shift)
		if hit.Depth < depth {
			best, depth = shift, hit.Depth
		}
		shift = shift.AddScaled(geom.V(hit.Normal), hit.Depth)
		if depth <= r.tolerance/4 || shift.Len() > reach {
			break
		}
	}
	return best, depth
}

// sees reports whether nothing lies between two points.
func (r *room) sees(from, to geom.Vec3) bool {
	line := to.Sub(from)
	ray := physics.Ray{Origin: from.Array(), Direction: line.Array(), Length: line.Len()}
	return ray.Length <= r.tolerance || !r.engine.RaycastAny(ray, r.filter)
}

// groundBelow returns the nearest surface within some distance under a point.
func (r *room) groundBelow(point, up geom.Vec3, within float64) (geom.Vec3, bool) {
	hit, found := r.engine.Raycast(physics.Ray{Origin: point.Array(), Direction: up.Neg().Array(), Length: within}, r.filter)
	return geom.V(hit.Point), found
}
