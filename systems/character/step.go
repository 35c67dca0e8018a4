package character

import (
	"math"

	"github.com/clinker-physics/clinker/internal/body"
	"github.com/clinker-physics/clinker/internal/footing"
	"github.com/clinker-physics/clinker/internal/geom"
	"github.com/clinker-physics/clinker/internal/shape"
)

// Judge is called for each of the character's contacts, once the narrow phase has found them.
func (w *walker) Judge(t footing.Touch) footing.Verdict {
	verdict := footing.Verdict{Normal: t.Normal, Grips: t.Part.Body == w.held || w.isWalkable(t.Normal)}
	if w.support.Part != nil {
		verdict.Normal, verdict.Grips = w.meetAfoot(&t)
	}
	if t.Gap < -w.scaled(buriedDepth) && w.yieldsTo(t.Part.Body) {
		verdict.Forgiven = true
		w.buried = true
	}
	return verdict
}

// meetAfoot returns the normal of a contact as someone with legs meets it. The edge of a step is a floor, where a ball
// would be thrown upward. A bank that is too steep is a wall that stands square on the ground. So is a ceiling that slopes,
// under which friction would drive the capsule like a wedge.
func (w *walker) meetAfoot(t *footing.Touch) (normal geom.Vec3, isFloor bool) {
	const same, alike, overhead = 1 - 1e-6, 0.999, -0.98 // cosines
	cosine := t.Normal.Dot(w.up)
	likeness := t.Normal.Dot(w.support.Normal)
	together := w.isWalkable(t.Normal) && t.Point.Sub(w.support.Point).Within(w.radius/2) // The engine may have smoothed its normal.
	switch {
	case w.support.edge && (likeness > alike || together):
		return w.support.tread, true
	case likeness > same, cosine > same:
		return t.Normal, true
	}
	w.beginProbing()
	if w.isWalkable(t.Normal) {
		normal, _ = w.treadAt(t)
		return normal, true
	}
	refused := t.Gap < -w.scaled(buriedDepth)/2 // If it were a step, the foot would have been lifted onto it.
	if !refused && (w.wish.Dot(t.Normal) < 0 || cosine > grazing) && w.isStep(t, w.footprint) {
		return w.up, true
	}
	squareness := t.Normal.Dot(w.support.tread)
	isLoose := t.Part.Body.Kind != body.Static && t.Part.Body != w.support.Part.Body // It may be coming down on the character.
	if math.Abs(squareness) < 1e-3 || squareness < overhead || squareness < 0 && isLoose {
		return t.Normal, false
	}
	return t.Normal.Reject(w.support.tread).Unit(), false
}

// treadAt returns the normal of the surface just beyond a touch, which may be on an edge. If that cannot be walked on, as
// on a ridge or a rail, it returns up and false.
func (w *walker) treadAt(t *footing.Touch) (normal geom.Vec3, walkable bool) {
	const same = 1 - 1e-6
	beyond := w.scaled(0.005)
	height := float64(beyond*w.maxTan) + beyond + min(max(0, -t.Gap), w.scaled(nearGround))
	from := t.Point.AddScaled(w.level(t.Normal).Unit(), -beyond).AddScaled(w.up, height)
	surface, found := w.probe.Ray(from, w.up.Neg(), 2*height+max(0, t.Gap))
	switch {
	case !found || !w.isWalkable(surface.Normal):
		return w.up, false
	case w.isLog(&surface):
		return w.up, true
	case surface.Normal.Dot(t.Normal) > same:
		return t.Normal, true
	}
	return surface.Normal, true
}

// isLog reports whether a touch is on the curve of a firm part that is thinner than the character, such as a log or a cobble.
// That is an edge to step on. Taken as a slope, each one would turn the character's speed upward.
func (w *walker) isLog(t *footing.Touch) bool {
	const flat = 0.999 // a cosine
	part := t.Part
	kind := part.Shape.Kind
	round := kind == shape.Sphere || kind == shape.Capsule || kind == shape.Cylinder
	if !round || part.Shape.Size.X > w.radius || inertiaOf(part.Body) <= w.body.Mass || w.isLadder(part) {
		return false
	}
	axis := part.Body.UnitPose().Rotation.Mul(part.Pose.Rotation).Rotate(geom.Axis(1))
	return kind != shape.Cylinder || math.Abs(axis.Dot(t.Normal)) < flat
}

// isStep reports whether a touch that is too steep is on something low, that can be stepped on or over. base is the height
// of the ground above the feet.
func (w *walker) isStep(t *footing.Touch, base float64) bool {
	top := base + w.stepHeight + w.scaled(0.005)
	rise := w.heightOf(t.Point)
	if w.stepHeight == 0 || rise > top || t.Normal.Dot(w.up) < -1e-3 || !w.bears(t.Part.Body) || w.isLadder(t.Part) {
		return false
	}
	inward := w.level(t.Normal).Unit().Neg()
	spot, found := w.findTop(w.feet.AddScaled(w.up, top), inward, t.Point.Sub(w.feet).Dot(inward), w.stepHeight)
	if !found || w.wish.Dot(inward) <= 0 {
		return found
	}
	rise = max(rise, w.heightOf(spot))
	_, roofed := w.probe.Ray(spot.AddScaled(w.up, top-w.heightOf(spot)), w.up, rise+w.heightWhen(w.crouched)-top)
	return !roofed && w.headroom(rise) >= rise
}

// findTop looks along a level line for a place beyond an obstacle, some distance ahead, to put a foot. The place is within some
// depth below the line, or else is the end of that depth, where the obstacle is thin.
func (w *walker) findTop(from, inward geom.Vec3, distance, depth float64) (spot geom.Vec3, found bool) {
	toehold := float64(w.radius / 3)
	farthest := distance + 2*toehold + min(depth/w.maxTan, 4*depth) // A steep face may lean back so far.
	wall, _ := w.probe.Ray(from, inward, farthest)
	for along := distance + toehold; along < wall.Gap; along += toehold {
		over := from.AddScaled(inward, along)
		top, struck := w.probe.Ray(over, w.up.Neg(), depth)
		if !struck || w.isWalkable(top.Normal) || top.Normal.Dot(inward) > 0 {
			return over.AddScaled(w.up, -top.Gap), true
		}
	}
	return spot, false
}

// bears reports whether a body is one to step or climb on. A light one is kicked aside, and another character is pushed.
func (w *walker) bears(b *body.Body) bool {
	const light = 1.0 / 8 // of the character's mass
	if b.Kind != body.Dynamic {
		return true
	}
	entity := entityOf(b)
	if w.walkers[entity] != nil || w.carrying && entity == w.load {
		return false
	}
	return b.Mass > light*w.body.Mass || len(b.Joints) > 0 || entity == w.ground.Body
}
