package character

import (
	"cmp"
	"slices"

	"github.com/clinker-physics/clinker/internal/body"
	"github.com/clinker-physics/clinker/internal/footing"
	"github.com/clinker-physics/clinker/internal/geom"
)

// support is what the ball of the foot rests on, or would. Its gap is upright, and negative if the foot must rise.
type support struct {
	footing.Touch
	tread geom.Vec3 // the normal that the foot is given there
	edge  bool
}

const (
	nearGround = 0.05 // m over the ground, within which a character that comes down counts as standing
	grazing    = 0.2  // the cosine from up of an edge that is more beside the foot than under it
)

// findGround sets standing, and puts the foot of a character that walks onto what is under it. It takes the velocity
// that the character had before the last step.
func (w *walker) findGround(earlier geom.Vec3) {
	const takeOffSpeed = 1.0 // m/s; at this speed away from the ground, it does not land
	walking := w.standing && (!w.isLeaving(earlier) || w.hasStumbled(earlier))
	under, floor := w.findSupport(walking)
	if under.Part == nil {
		w.standing = w.findWedge()
		return
	}
	groundVelocity := under.Part.Body.VelocityAt(under.Point)
	parting := w.velocity.Sub(groundVelocity).Dot(under.tread)
	w.standing = walking || parting < takeOffSpeed
	if !w.standing {
		return
	}

	base := w.feet.AddScaled(w.up, w.footprint)
	overlap := -under.Gap * under.Normal.Dot(w.up)
	sticks := walking && (!under.edge || w.hasGroundBeyond(&under))
	switch {
	case overlap > w.scaled(0.002): // Less is the give of the contact.
		w.nudge(w.up.Scale(max(0, w.headroom(-under.Gap))))
	case sticks && overlap < -w.scaled(0.0005):
		w.nudge(w.up.Scale(-min(under.Gap, floor)))
	}
	w.support = under
	w.standOn(&under.Touch, under.tread)
	if walking && !w.isWalkable(under.Normal) {
		_, isTop := w.treadAt(&under.Touch)
		if !isTop { // The next step is measured from where this one began, or it could go on up any steep edge.
			w.footprint = min(w.footprint, w.heightOf(base))
		}
	}
	if sticks && parting > 0.01 {
		w.pushOff(under.tread.Scale(-parting))
	}
}

func (w *walker) standOn(touch *footing.Touch, normal geom.Vec3) {
	ground := refOf(touch.Part)
	if ground.Body != w.ground.Body {
		w.anchor = touch.Part.Body.Pose().Unapply(w.feet.AddScaled(w.up, w.radius))
	}
	w.ground = ground
	w.normal = normal
	w.material = touch.Material
	w.footprint = w.heightOf(touch.Point)
	w.carried = touch.Part.Body.VelocityAt(touch.Point).Add(beltOf(touch.Part).Reject(normal))
}

// beltOf returns the velocity of a conveyor's surface over its body, in world axes.
func beltOf(part *body.Part) geom.Vec3 {
	belt := part.Surface.Geom()
	if belt == (geom.Vec3{}) {
		return belt
	}
	return part.Body.Rotation.Geom().Rotate(belt)
}

// isLeaving reports whether something other than the shape of the ground is taking a standing character off it: a push, a
// rope, the water, a teleport, or a deck that drops.
func (w *walker) isLeaving(earlier geom.Vec3) bool {
	const parting, apart = 0.25, 0.02 // m/s, m
	pressed := false
	for i := range w.touches {
		t := &w.touches[i]
		if t.Impulse == 0 || !w.isWalkable(t.Normal) {
			continue
		}
		if t.Gap < apart && w.velocity.Sub(t.Part.Body.VelocityAt(t.Point)).Dot(t.Normal) < parting {
			return false
		}
		pressed = true
	}
	ground := w.parts.Folder.BodyOf(w.ground.Body)
	if pressed || ground == nil {
		return true
	}
	// It hangs over an edge. Gravity brings it down, unless something bears it up.
	return w.velocity.Sub(ground.VelocityAt(w.feet)).Dot(w.normal) > max(1e-3, earlier.Sub(w.carried).Dot(w.normal))
}

// hasStumbled reports whether the last step's contacts took speed from the character. Where it runs into several
// surfaces at once they may also toss it a little, which legs would take up.
func (w *walker) hasStumbled(earlier geom.Vec3) bool {
	const least = 0.25 // m/s
	var impulse float64
	for i := range w.touches {
		impulse += w.touches[i].Impulse
	}
	change := w.velocity.Sub(earlier).Len()
	slowed := w.velocity.Sub(w.carried).Len() < earlier.Sub(w.carried).Len()+least
	return slowed && change > least && change*w.body.Mass < impulse*(1+w.grip)
}

// findSupport drops the ball of the foot from as high as a step. floor is how far it may go down before it meets
// something that it cannot stand on.
func (w *walker) findSupport(walking bool) (under support, floor float64) {
	near := w.scaled(nearGround)
	base, lift, descent := 0.0, float64(w.radius/2), near
	if w.standing {
		base = w.footprint
		lift = max(lift, base+w.stepHeight+near)
	}
	if walking {
		travel := float64(w.velocity.Sub(w.carried).Len() * w.engine.TimeStep())
		descent += w.stepHeight + float64(w.maxTan*travel)
	}
	w.landings = append(w.landings[:0], w.probe.Drop(w.feet.AddScaled(w.up, w.radius+lift), w.radius, w.up.Neg(), lift+descent)...)
	slices.SortStableFunc(w.landings, func(a, b footing.Landing) int { return cmp.Compare(a.Gap, b.Gap) })
	floor = descent
	for _, landing := range w.landings {
		landing.Gap -= lift
		if !walking && landing.Gap > floor+near || w.heightOf(landing.Point) < base-descent {
			continue
		}
		landing.OnEdge = landing.OnEdge || w.isLog(&landing.Touch)
		tread, stands := w.treadUnder(&landing, base)
		if stands {
			return support{landing.Touch, tread, landing.OnEdge || !w.isWalkable(landing.Normal)}, floor
		}
		give := w.scaled(buriedDepth) / 2 / max(1e-3, landing.Normal.Dot(w.up)) // It slides down what is nearly upright.
		floor = min(floor, max(0, landing.Gap)+give)
	}
	return support{}, floor
}

// treadUnder reports whether a landing can be stood on, by a character whose ground was at some height above its feet.
func (w *walker) treadUnder(landing *footing.Landing, base float64) (tread geom.Vec3, stands bool) {
	switch {
	case w.carrying && entityOf(landing.Part.Body) == w.load:
		return tread, false
	case !w.isWalkable(landing.Normal):
		beside := landing.Normal.Dot(w.up) < grazing
		if w.holding || beside && (!w.standing || landing.Gap < 0 && w.wish.Dot(landing.Normal) >= 0) {
			return tread, false
		}
		return w.up, w.isStep(&landing.Touch, base)
	case landing.OnEdge:
		tread, _ = w.treadAt(&landing.Touch)
		return tread, true
	}
	return landing.Normal, true
}

// hasGroundBeyond reports whether an edge is that of a stair or a crest. A character is not pulled round that of a cliff.
func (w *walker) hasGroundBeyond(edge *support) bool {
	overhang := w.level(edge.Point.Sub(w.feet)).Len()
	depth := max(w.stepHeight, overhang*w.maxTan) + w.scaled(nearGround)
	under, found := w.probe.Ray(w.feet.AddScaled(w.up, w.radius), w.up.Neg(), w.radius-w.heightOf(edge.Point)+depth)
	return found && w.isWalkable(under.Normal)
}

// findWedge reports whether slopes that are each too steep bear the character together. It can jump from there.
func (w *walker) findWedge() bool {
	const resting = 0.1 // m/s
	var borne geom.Vec3
	var most *footing.Touch
	for i := range w.touches {
		t := &w.touches[i]
		if t.Impulse == 0 || w.isWalkable(t.Normal) || t.Gap > w.scaled(nearGround) {
			continue
		}
		borne = borne.AddScaled(t.Normal, t.Impulse)
		if t.Normal.Dot(w.up) > 0 && (most == nil || t.Impulse > most.Impulse) {
			most = t
		}
	}
	if most == nil || w.holding || !w.isWalkable(borne.Unit()) {
		return false
	}
	if w.velocity.Sub(most.Part.Body.VelocityAt(most.Point)).Dot(borne.Unit()) > resting {
		return false
	}
	w.standOn(most, borne.Unit())
	return true
}
