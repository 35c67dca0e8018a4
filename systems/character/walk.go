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
	build
	body      physics.Body
	asked     *components.Character
	shape     *components.Shape
	transform *components.Transform

	feet, velocity, wish geom.Vec3
	upright              float64 // the least y of a normal that can be stood on
	solid                physics.Filter
}

var up = geom.Vec3{Y: 1}

func (w *walker) walk() {
	w.feet, w.velocity = geom.V(w.body.Position()).AddScaled(up, -w.tall(w.crouched)/2), geom.V(w.body.Velocity().Linear)
	w.wish = geom.V(w.asked.Velocity).With(1, 0)
	_, w.upright = geom.SinCos(w.slope)
	w.solid = physics.Filter{Ignore: w.body.Entity()}
	if own, ok := w.engine.Part(w.body.Entity()); ok {
		_, w.solid.Mask = own.Layers()
	}
	if w.asked.Velocity != (mgl64.Vec3{}) {
		w.body.KeepAwake()
	}

	stood := w.standing
	w.findGround()
	w.swim()
	w.body.Walk(w.stride(stood).Array(), w.grip, w.slope)
	switch {
	case w.asked.Jump > 0 && (w.standing || w.swimming):
		w.shove(up.Scale(max(0, w.asked.Jump+w.carried.Y-w.velocity.Y)))
		w.standing = false
	case w.swimming || w.climb():
	case !w.standing:
		w.shove(w.toward(w.air))
	}
	w.asked.Jump = 0
	w.crouch()
}

// sweep casts a ball a little thinner than the capsule, so that it does not catch on a wall beside it.
func (w *walker) sweep(from, direction geom.Vec3, length float64) (physics.Hit, bool) {
	const thinner = 0.1
	ray := physics.Ray{Origin: from.Array(), Direction: direction.Array(), Length: length + float64(thinner*w.radius)}
	return w.engine.ShapeCast(components.Sphere((1-thinner)*w.radius), mgl64.Quat{}, ray, w.solid)
}

func (w *walker) findGround() {
	const reach, leaving = 0.05, 1.0 // m, m/s
	hit, ok := w.sweep(w.feet.AddScaled(up, w.radius), up.Neg(), reach)
	ground, _ := w.engine.Body(hit.Body)
	if w.standing = ok && hit.Normal[1] >= w.upright; w.standing {
		under := geom.V(ground.VelocityAt(hit.Point))
		if w.standing = w.velocity.Sub(under).Dot(geom.V(hit.Normal)) < leaving; w.standing {
			if hit.Body != w.ground.Body {
				w.anchor = poseOf(ground).Unapply(w.feet.AddScaled(up, w.radius))
			}
			w.ground, w.normal, w.carried = hit.Ref, geom.V(hit.Normal), under
		}
	}
}

// stride returns the velocity that the feet should have over the ground. Friction matches only
// velocities, and would let a character creep outward on a turning deck, so one that stands still
// also steps back toward its spot.
func (w *walker) stride(stood bool) geom.Vec3 {
	const keenness, leash = 10, 0.02 // 1/s, m
	ground, ok := w.engine.Body(w.ground.Body)
	if !ok || !w.standing {
		return w.wish
	}
	// The ball of the capsule's foot, unlike its lowest point, stays put over a deck that heels.
	pose, ball := poseOf(ground), w.feet.AddScaled(up, w.radius)
	astray := pose.Apply(w.anchor).Sub(ball).Reject(w.normal)
	if w.wish != (geom.Vec3{}) || !stood || astray.Len() > leash {
		w.anchor = pose.Unapply(ball)
		return w.wish.With(1, -w.wish.Dot(w.normal)/w.normal.Y).Unit().Scale(w.wish.Len())
	}
	return astray.Scale(min(keenness, 0.5/w.engine.TimeStep()))
}

// toward returns the level change of velocity, at up to the given acceleration, that the wish calls for.
func (w *walker) toward(acceleration float64) geom.Vec3 {
	lacking := w.wish.Add(w.carried).Sub(w.velocity).With(1, 0)
	return lacking.Unit().Scale(min(lacking.Len(), acceleration*w.engine.TimeStep()))
}

// shove changes the character's velocity, and gives the opposite impulse to what it last stood on.
func (w *walker) shove(change geom.Vec3) {
	if change.Within(1e-6) {
		return
	}
	impulse := change.Scale(w.body.Mass())
	w.engine.Push(w.body.Entity(), physics.Impulse, impulse.Array())
	if ground, ok := w.engine.Body(w.ground.Body); ok && ground.Kind() == components.Dynamic {
		w.engine.PushAt(w.ground.Body, physics.Impulse, impulse.Neg().Array(), w.feet.Array())
	}
}

// climb lifts the character on to a step just ahead, and reports whether there is one.
func (w *walker) climb() bool {
	const lip, keenness, fastest = 0.02, 20, 3 // m, 1/s, m/s
	was := w.climbing
	if w.climbing = false; w.wish == (geom.Vec3{}) || !w.standing && !was {
		return false
	}
	over := w.feet.AddScaled(w.wish.Unit(), 1.15*w.radius).AddScaled(up, w.step+lip)
	tread, ok := w.engine.Raycast(physics.Ray{Origin: over.Array(), Direction: up.Neg().Array(), Length: w.step + lip}, w.solid)
	if !ok || tread.Normal[1] < w.upright || tread.Distance < lip/2 {
		return false
	}
	// A slope, or the foot or the top of one, is explained by one of the two surfaces. A step is not.
	ahead := geom.V(tread.Point).Sub(w.feet)
	if ahead.Dot(geom.V(tread.Normal)) < lip || w.standing && !was && ahead.Dot(w.normal)+float64(w.radius*(1-w.normal.Y)) < lip {
		return false
	}
	top := w.feet.AddScaled(up, w.tall(w.crouched)-w.radius)
	if _, cramped := w.sweep(top, up, ahead.Y); cramped {
		return false
	}
	gravity := geom.V(w.engine.Gravity()).Len()
	rising := min(fastest, math.Sqrt(2*gravity*ahead.Y), keenness*ahead.Y)
	w.shove(w.toward(w.grip*gravity).With(1, max(0, rising+w.carried.Y-w.velocity.Y)))
	w.climbing = true
	return true
}

// swim floats the character with its shoulders at the surface. A capsule is far bulkier than the person
// in it, so its true displacement would have it bob like a cork.
func (w *walker) swim() {
	const afloat, wading, agility = 0.75, 0.6, 4 // shares under water, and 1/s
	wet := 0.0
	if w.water != nil {
		wet = w.water.Submerged(w.body.Entity())
	}
	if w.swimming = wet > wading; wet == 0 {
		return
	}
	weight, center := geom.V(w.body.Weight()), w.body.CenterOfMass()
	w.body.AddForce(weight.Scale(-min(wet/afloat, 1.1)).Array(), center)
	water, _ := w.water.At(w.feet.AddScaled(up, w.radius).Array())
	flow := geom.V(water.Velocity).Add(geom.V(w.asked.Velocity))
	for axis := range 3 {
		w.body.Resist(&physics.Resistance{Point: center, Direction: geom.Axis(axis).Array(), Flow: flow.At(axis), Damping: agility * wet * w.body.Mass()})
	}
	if w.swimming {
		w.body.KeepAwake() // Only an awake swimmer follows the water.
		if !w.standing {
			w.ground, w.carried = physics.Ref{}, geom.V(water.Velocity)
		}
	}
}

// crouch resizes the capsule about its feet.
func (w *walker) crouch() {
	crouched := w.asked.Crouch
	if w.crouched && !crouched {
		_, crouched = w.sweep(w.feet.AddScaled(up, w.crouchHeight-w.radius), up, w.height-w.crouchHeight)
	}
	if capsule := w.capsule(crouched); capsule != *w.shape {
		w.transform.Position[1] += capsule.Size[1] + capsule.Size[0] - w.shape.Size[1] - w.shape.Size[0]
		*w.shape = capsule
	}
	w.crouched = crouched
}
