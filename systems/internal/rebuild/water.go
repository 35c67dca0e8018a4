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

// inheritWaterSettings gives a new body those of the one it has left, in whose axes it has a rotation, unless
// it has brought its own.
func (r *Rebuilder) inheritWaterSettings(entity, from ecs.Entity, rotation geom.Quat) {
	h := clinker.Get[components.Hydrodynamics](r.world, from)
	if h != nil && clinker.Get[components.Hydrodynamics](r.world, entity) == nil {
		r.set(entity, *h)
	}
	own, theirs := clinker.Get[components.Hollow](r.world, entity), clinker.Get[components.Hollow](r.world, from)
	switch {
	case own != nil && own.Dormant:
		own.Dormant = false
	case theirs != nil:
		r.set(entity, components.Hollow{Gap: theirs.Gap, Pump: theirs.Pump, Up: turnedUp(theirs, rotation.Inverse())})
	}
}

// recallWaterSettings gives a new body those that a group in it had when that was a body itself.
func (r *Rebuilder) recallWaterSettings(root ecs.Entity, moves []move) {
	if h := clinker.Get[components.Hydrodynamics](r.world, moves[0].entity); h != nil && len(moves) == 1 {
		r.set(root, *h)
	}
	for _, m := range moves {
		if h := clinker.Get[components.Hollow](r.world, m.entity); h != nil && h.Dormant {
			r.set(root, components.Hollow{Gap: h.Gap, Pump: h.Pump, Up: turnedUp(h, m.Pose.Rotation), Dormant: true})
			return
		}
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

// mergeHydrodynamics leaves b's on it too, for when it is taken off again.
func (r *Rebuilder) mergeHydrodynamics(a, b *body.Body) {
	h := clinker.Get[components.Hydrodynamics](r.world, entityOf(b))
	if h != nil && clinker.Get[components.Hydrodynamics](r.world, entityOf(a)) == nil && buoyantVolume(b) >= buoyantVolume(a) {
		r.set(entityOf(a), *h)
	}
}

// mergeHollows takes the rotation of b in a's axes. A body that holds no air has no say against one that does.
func (r *Rebuilder) mergeHollows(a, b *body.Body, rotation geom.Quat) {
	into, other := entityOf(a), entityOf(b)
	own, theirs := clinker.Get[components.Hollow](r.world, into), clinker.Get[components.Hollow](r.world, other)
	if theirs == nil {
		return
	}
	dormant := components.Hollow{Gap: theirs.Gap, Pump: theirs.Pump, Up: theirs.Up, Dormant: true}
	merged := *theirs
	merged.Up = turnedUp(theirs, rotation)
	bringsAir := r.holdsAir(b)
	switch {
	case own != nil && !bringsAir:
		merged = *own
	case own != nil && r.holdsAir(a):
		merged = joinHollows(*own, theirs)
	}
	r.set(into, merged)
	if bringsAir {
		r.set(other, dormant)
	} else {
		clinker.Remove[components.Hollow](r.world, other)
	}
}

func joinHollows(own components.Hollow, theirs *components.Hollow) components.Hollow {
	own.Pump = cmp.Or(own.Pump, theirs.Pump)
	if cmp.Or(theirs.Gap, components.DefaultGap) > cmp.Or(own.Gap, components.DefaultGap) { // Neither springs a leak.
		own.Gap = theirs.Gap
	}
	for i, bilge := range &theirs.Bilges {
		own.Bilges[i].Water += bilge.Water
	}
	return own
}

func (r *Rebuilder) holdsAir(b *body.Body) bool {
	return *r.Follower == nil || (*r.Follower).Encloses(b)
}

func buoyantVolume(b *body.Body) (volume float64) {
	for _, p := range b.Parts {
		if p.Displaces {
			volume += p.Shape.Moments().Amount
		}
	}
	return volume
}
