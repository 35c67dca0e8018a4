package rebuild

import (
	"cmp"

	"github.com/clinker-physics/clinker/components"
	clinker "github.com/clinker-physics/clinker/ecs"
	"github.com/clinker-physics/clinker/internal/body"
	"github.com/clinker-physics/clinker/internal/geom"
	"github.com/go-gl/mathgl/mgl64"
	"github.com/mlange-42/arche/ecs"
)

// These carry a body's settings for water. Where the water aboard goes is for the follower to say.

// inheritWaterSettings gives a new body those of the one it has left, in whose axes it has a rotation.
func (r *Rebuilder) inheritWaterSettings(entity, from ecs.Entity, rotation geom.Quat) {
	h := clinker.Get[components.Hydrodynamics](r.world, from)
	if h != nil && clinker.Get[components.Hydrodynamics](r.world, entity) == nil {
		r.set(entity, *h)
	}
	if h := clinker.Get[components.Hollow](r.world, from); h != nil {
		r.set(entity, components.Hollow{Gap: h.Gap, Pump: h.Pump, Up: turnedUp(h, rotation.Inverse())})
	}
}

func turnedUp(h *components.Hollow, rotation geom.Quat) mgl64.Vec3 {
	const rounding = 1e-6
	up := rotation.Rotate(cmp.Or(geom.V(h.Up).Unit(), geom.Axis(1)))
	if up.Sub(geom.Axis(1)).Within(rounding) {
		return mgl64.Vec3{}
	}
	return up.Array()
}

// mergeWaterSettings gives a those of b, whose rotation in its axes is given. b keeps its hydrodynamics, for when
// it is taken off again.
func (r *Rebuilder) mergeWaterSettings(a, b *body.Body, rotation geom.Quat) {
	into, other := entityOf(a), entityOf(b)
	h := clinker.Get[components.Hydrodynamics](r.world, other)
	if h != nil && clinker.Get[components.Hydrodynamics](r.world, into) == nil && buoyantVolume(b) >= buoyantVolume(a) {
		r.set(into, *h)
	}
	theirs := clinker.Get[components.Hollow](r.world, other)
	if theirs == nil {
		return
	}
	merged := *theirs
	merged.Up = turnedUp(theirs, rotation)
	if own := clinker.Get[components.Hollow](r.world, into); own != nil {
		merged = *own
		merged.Pump = cmp.Or(own.Pump, theirs.Pump)
		if cmp.Or(theirs.Gap, components.DefaultGap) > cmp.Or(own.Gap, components.DefaultGap) { // Neither springs a leak.
			merged.Gap = theirs.Gap
		}
		for i, bilge := range &theirs.Bilges {
			merged.Bilges[i].Water += bilge.Water
		}
	}
	r.set(into, merged)
	clinker.Remove[components.Hollow](r.world, other)
}

func buoyantVolume(b *body.Body) (volume float64) {
	for _, p := range b.Parts {
		if p.Displaces {
			volume += p.Shape.Moments().Amount
		}
	}
	return volume
}
