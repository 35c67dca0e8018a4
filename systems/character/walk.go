package character

import (
	"math"

	"github.com/clinker-physics/clinker/components"
	"github.com/clinker-physics/clinker/internal/geom"
	"github.com/clinker-physics/clinker/systems/physics"
	"github.com/go-gl/mathgl/mgl64"
)

// walker is one character in one tick.
type walker struct {
	*System
	memory
	settings
	body      physics.Body
	input     *components.Character
	shape     *components.Shape
	transform *components.Transform

	feet         geom.Vec3
	velocity     geom.Vec3
	wishVelocity geom.Vec3      // the level part of the input
	minNormalY   float64        // of ground that can be stood on
	filter       physics.Filter // what it collides with
}

var up = geom.Vec3{Y: 1}

func (w *walker) walk() {
	w.feet = geom.V(w.body.Position()).AddScaled(up, -w.heightWhen(w.crouched)/2)
	w.velocity = geom.V(w.body.Velocity().Linear)
	w.wishVelocity = geom.V(w.input.Velocity).With(1, 0)
	_, w.minNormalY = geom.SinCos(w.maxSlope)
	w.filter = physics.Filter{Ignore: w.body.Entity()}
	if own, ok := w.engine.Part(w.body.Entity()); ok {
		_, w.filter.Mask = own.Layers()
	}
	if w.input.Velocity != (mgl64.Vec3{}) {
		w.body.KeepAwake()
	}

	wasStanding := w.standing
	w.findGround()
	w.swim()
	w.body.Walk(w.walkVelocity(wasStanding).Array(), w.grip, w.maxSlope)
	if w.input.Jump > 0 && (w.standing || w.swimming) {
		w.changeVelocity(up.Scale(max(0, w.input.Jump+w.carried.Y-w.velocity.Y)))
		w.standing = false
	} else if !w.swimming {
		w.climb()
		if !w.climbing && !w.standing {
			w.changeVelocity(w.steering(w.airControl))
		}
	}
	w.input.Jump = 0
	w.crouch()
}

// sweep casts a ball a little thinner than the capsule, so that it does not catch on a wall beside it.
func (w *walker) sweep(from, direction geom.Vec3, length float64) (physics.Hit, bool) {
	const thinner = 0.1
	ray := physics.Ray{Origin: from.Array(), Direction: direction.Array(), Length: length + float64(thinner*w.radius)}
	return w.engine.ShapeCast(components.Sphere((1-thinner)*w.radius), mgl64.Quat{}, ray, w.filter)
}

func (w *walker) findGround() {
	const (
		reach        = 0.05 // m
		takeOffSpeed = 1.0  // m/s; at this speed away from the ground, it no longer stands
	)
	w.standing = false
	foot := w.feet.AddScaled(up, w.radius)
	hit, ok := w.sweep(foot, up.Neg(), reach)
	walkable := ok && hit.Normal[1] >= w.minNormalY
	if !walkable {
		return
	}
	ground, _ := w.engine.Body(hit.Body)
	normal := geom.V(hit.Normal)
	groundVelocity := geom.V(ground.VelocityAt(hit.Point))
	w.standing = w.velocity.Sub(groundVelocity).Dot(normal) < takeOffSpeed
	if !w.standing {
		return
	}
	if hit.Body != w.ground.Body {
		w.anchor = poseOf(ground).Unapply(foot)
	}
	w.ground = hit.Ref
	w.normal = normal
	w.material = hit.Material
	w.carried = groundVelocity
}

// walkVelocity returns the velocity that the feet should have over the ground. Friction matches only
// velocities, and would let a character creep outward on a turning deck, so one that stands still
// also steps back toward its spot.
func (w *walker) walkVelocity(wasStanding bool) geom.Vec3 {
	const (
		gain     = 10   // 1/s
		maxDrift = 0.02 // m; pushed farther than this, it stays where it is
	)
	ground, ok := w.engine.Body(w.ground.Body)
	if !ok || !w.standing {
		return w.wishVelocity
	}
	// The ball of the capsule's foot, unlike its lowest point, stays put over a deck that heels.
	pose := poseOf(ground)
	ball := w.feet.AddScaled(up, w.radius)
	drift := pose.Apply(w.anchor).Sub(ball).Reject(w.normal)
	if w.wishVelocity != (geom.Vec3{}) || !wasStanding || drift.Len() > maxDrift {
		w.anchor = pose.Unapply(ball)
		// It follows the slope, at the same heading and speed.
		rise := -w.wishVelocity.Dot(w.normal) / w.normal.Y
		return w.wishVelocity.With(1, rise).Unit().Scale(w.wishVelocity.Len())
	}
	return drift.Scale(min(gain, 0.5/w.engine.TimeStep()))
}

// steering returns the level change of velocity, at up to the given acceleration, that the input calls for.
func (w *walker) steering(acceleration float64) geom.Vec3 {
	lacking := w.wishVelocity.Add(w.carried).Sub(w.velocity).With(1, 0)
	return lacking.Unit().Scale(min(lacking.Len(), acceleration*w.engine.TimeStep()))
}

// changeVelocity changes the character's velocity, and gives the opposite impulse to what it last stood on.
func (w *walker) changeVelocity(change geom.Vec3) {
	if change.Within(1e-6) {
		return
	}
	impulse := change.Scale(w.body.Mass())
	w.engine.Push(w.body.Entity(), physics.Impulse, impulse.Array())
	if ground, ok := w.engine.Body(w.ground.Body); ok && ground.Kind() == components.Dynamic {
		w.engine.PushAt(w.ground.Body, physics.Impulse, impulse.Neg().Array(), w.feet.Array())
	}
}

// climb lifts the character on to a step just ahead, and sets climbing if there is one.
func (w *walker) climb() {
	const (
		minStep  = 0.02 // m
		gain     = 20   // 1/s
		maxSpeed = 3    // m/s
	)
	wasClimbing := w.climbing
	w.climbing = false
	if w.wishVelocity == (geom.Vec3{}) || !w.standing && !wasClimbing {
		return
	}
	reach := w.stepHeight + minStep
	over := w.feet.AddScaled(w.wishVelocity.Unit(), 1.15*w.radius).AddScaled(up, reach)
	tread, ok := w.engine.Raycast(physics.Ray{Origin: over.Array(), Direction: up.Neg().Array(), Length: reach}, w.filter)
	if !ok || tread.Normal[1] < w.minNormalY || tread.Distance < minStep/2 {
		return
	}
	// A slope, or the foot or the top of one, is explained by one of the two surfaces. A step is not.
	ahead := geom.V(tread.Point).Sub(w.feet)
	aboveFeet := ahead.Dot(geom.V(tread.Normal))
	aboveGround := ahead.Dot(w.normal) + float64(w.radius*(1-w.normal.Y))
	if aboveFeet < minStep || w.standing && !wasClimbing && aboveGround < minStep {
		return
	}
	top := w.feet.AddScaled(up, w.heightWhen(w.crouched)-w.radius)
	if _, blocked := w.sweep(top, up, ahead.Y); blocked {
		return
	}
	gravity := geom.V(w.engine.Gravity()).Len()
	rising := min(maxSpeed, math.Sqrt(2*gravity*ahead.Y), gain*ahead.Y) // √(2gh) would just carry it to the top.
	w.changeVelocity(w.steering(w.grip*gravity).With(1, max(0, rising+w.carried.Y-w.velocity.Y)))
	w.climbing = true
}

// swim floats the character with its shoulders at the surface. A capsule is far bulkier than the person
// in it, so its true displacement would have it bob like a cork.
func (w *walker) swim() {
	const (
		afloat = 0.75 // the share under water at which it floats
		wading = 0.6  // the share above which it swims
		drag   = 4    // 1/s
	)
	wet := 0.0
	if w.water != nil {
		wet = w.water.Submerged(w.body.Entity())
	}
	w.swimming = wet > wading
	if wet == 0 {
		return
	}
	weight := geom.V(w.body.Weight())
	center := w.body.CenterOfMass()
	w.body.AddForce(weight.Scale(-min(wet/afloat, 1.1)).Array(), center)
	water, _ := w.water.At(w.feet.AddScaled(up, w.radius).Array())
	flow := geom.V(water.Velocity).Add(geom.V(w.input.Velocity))
	for axis := range 3 {
		w.body.Resist(&physics.Resistance{
			Point:     center,
			Direction: geom.Axis(axis).Array(),
			Flow:      flow.At(axis),
			Damping:   drag * wet * w.body.Mass(),
		})
	}
	if w.swimming {
		w.body.KeepAwake() // Only an awake swimmer follows the water.
		if !w.standing {
			w.ground = physics.Ref{}
			w.carried = geom.V(water.Velocity)
		}
	}
}

// crouch resizes the capsule about its feet.
func (w *walker) crouch() {
	crouched := w.input.Crouch
	if w.crouched && !crouched { // It stays down under anything that it would hit.
		_, crouched = w.sweep(w.feet.AddScaled(up, w.crouchHeight-w.radius), up, w.height-w.crouchHeight)
	}
	if capsule := w.capsule(crouched); capsule != *w.shape {
		w.transform.Position[1] += capsule.Size[1] + capsule.Size[0] - w.shape.Size[1] - w.shape.Size[0]
		*w.shape = capsule
	}
	w.crouched = crouched
}
