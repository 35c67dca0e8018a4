package character

import (
	"github.com/clinker-physics/clinker/components"
	"github.com/clinker-physics/clinker/internal/body"
	"github.com/clinker-physics/clinker/internal/collide"
	"github.com/clinker-physics/clinker/internal/footing"
	"github.com/clinker-physics/clinker/internal/geom"
	"github.com/clinker-physics/clinker/internal/shape"
	"github.com/clinker-physics/clinker/systems/internal/fold"
	"github.com/clinker-physics/clinker/systems/internal/store"
	"github.com/clinker-physics/clinker/systems/physics"
	"github.com/mlange-42/arche/ecs"
)

// walker is one character.
type walker struct {
	*System
	person
	memory
	stride
}

// person is a character's components, and the engine's records of it. The pointers are good until the world is edited.
type person struct {
	entity    ecs.Entity
	input     *components.Character
	shape     *components.Shape
	transform *components.Transform
	rigid     *components.Body
	self      *body.Part
	body      *body.Body
	settings
}

// memory is what a character keeps from one tick to the next.
type memory struct {
	ground physics.Ref // what it stands on or holds, or last did
	load   ecs.Entity  // what it carries, or last did
	stance
}

type stance struct {
	standing, swimming, underwater, crouched, holding, seated, carrying bool

	unlocked bool // A joint keeps it from tipping, in place of LockTurning.
	buried   bool // It may be inside something.

	normal    geom.Vec3 // of the ground
	material  uint8
	footprint float64   // m above its feet, of the point that it stands on
	anchor    geom.Vec3 // where it means to stay, in the axes of the ground's body
	carried   geom.Vec3 // the ground's velocity when it last stood there
	velocity  geom.Vec3 // its own, as the tick began
	heading   geom.Vec3 // a level unit vector toward where it holds a load

	happened eventSet
	landing  float64 // m/s at which it last landed
}

// stride is what holds for one tick.
type stride struct {
	up, feet geom.Vec3
	wish     geom.Vec3 // the level part of the input
	support  support   // It has no part unless the feet are on one.
	held     *body.Body
}

func (p *person) isLocked() bool {
	return p.rigid.Locks&components.LockTurning == components.LockTurning
}

func (p *person) firstMemory() (m memory) {
	m.crouched = *p.shape == p.capsule(true) && *p.shape != p.capsule(false)
	m.buried = true
	return m
}

func (w *walker) beginProbing() { w.probe.Begin(w.parts.Sim.Broad, w.parts.Sim.Contacts, w.self) }

func (w *walker) tick() {
	before := w.stance
	w.happened = 0
	w.heedJoints()
	w.wish = w.level(geom.V(w.input.Velocity))
	w.support = support{}
	w.held = nil
	if w.body.Awake {
		w.act()
	} else {
		w.rest()
	}
	w.noteChanges(&before)
}

// rest leaves a footing too, since something may wake the character within the step.
func (w *walker) rest() {
	if geom.V(w.input.Velocity) != (geom.Vec3{}) || w.input.Jump > 0 || w.carrying {
		w.engine.Wake(w.entity) // Under manual sync nothing else would.
	}
	w.parts.Footings.Add(w.footing())
}

func (w *walker) footing() footing.Footing {
	return footing.Footing{Body: w.body, Up: w.up, Grip: w.grip, Upright: w.minCos, Judge: w}
}

func (w *walker) act() {
	w.touches = footing.AppendTouches(w.touches[:0], w.parts.Sim.Contacts, w.body, w.up)
	earlier := w.velocity
	w.velocity = w.body.Linear.Geom()
	if w.seated {
		w.swim(geom.Vec3{})
	} else {
		w.move(earlier)
	}
	w.carry()
	w.input.Jump = 0
}

// move takes the velocity that the character had before the last step.
func (w *walker) move(earlier geom.Vec3) {
	asked := geom.V(w.input.Velocity)
	if asked != (geom.Vec3{}) {
		w.body.KeepAwake()
	}
	wasStanding := w.standing
	w.findGround(earlier)
	if w.buried {
		w.escape()
	}
	hasGround := w.standing
	pace := w.footing()
	if w.findHold(wasStanding) {
		pace.Velocity = w.climb()
		pace.Grip = handGrip
		w.swim(pace.Velocity)
	} else {
		pace.Velocity = w.walkVelocity(wasStanding)
		w.swim(asked)
	}
	w.parts.Footings.Add(pace)
	if w.standing && !wasStanding {
		w.happened.add(Landed) // It may jump again before the tick ends.
		w.landing = max(0, w.carried.Sub(earlier).Dot(w.normal), w.carried.Sub(w.velocity).Dot(w.normal))
	}

	hauling := w.holding && !hasGround && !w.wasOnLadder() // A jump would lose it the ledge.
	switch {
	case w.input.Jump > 0 && !hauling && (w.standing || w.swimming || w.holding):
		w.jump()
	case w.support.Part == nil && !w.swimming && !w.holding:
		w.steer()
	}
	w.crouch()
	w.standUpright()
}

func (w *walker) level(v geom.Vec3) geom.Vec3 { return v.Reject(w.up) }

// heightOf returns how far a point is above the feet.
func (w *walker) heightOf(point geom.Vec3) float64 { return point.Sub(w.feet).Dot(w.up) }

func (w *walker) isWalkable(normal geom.Vec3) bool { return normal.Dot(w.up) >= w.minCos }

// head returns the centre of the capsule's upper ball.
func (w *walker) head() geom.Vec3 { return w.feet.AddScaled(w.up, w.heightWhen(w.crouched)-w.radius) }

// placed returns the capsule with its feet at a point.
func (w *walker) placed(feet geom.Vec3, crouched bool) collide.Convex {
	half := float64(w.heightWhen(crouched) / 2)
	pose := geom.Pose{Position: feet.AddScaled(w.up, half), Rotation: geom.Between(geom.Axis(1), w.up)}
	capsule := shape.Shape{Kind: shape.Capsule, Size: geom.Vec3{X: w.radius, Y: half - w.radius}}
	return collide.Convex{Shape: capsule, Frame: pose.Frame()}
}

// headroom returns how far the character could rise, up to some height.
func (w *walker) headroom(height float64) float64 {
	const thinner = 0.1 // so that a wall beside it is no ceiling
	slack := float64(thinner * w.radius)
	for _, landing := range w.probe.Drop(w.head(), w.radius-slack, w.up, height+slack) {
		height = min(height, landing.Gap-slack)
	}
	return height
}

// nudge moves the character at once, along the axes that are not locked.
func (w *walker) nudge(shift geom.Vec3) {
	if geom.V(w.transform.Position) != w.body.Origin { // The game is teleporting it.
		return
	}
	for axis := range 3 {
		if w.body.Locks&(1<<axis) != 0 {
			shift = shift.With(axis, 0)
		}
	}
	w.parts.Sim.Bodies.Nudge(w.body, shift)
	w.transform.Position = w.body.Origin.Array()
	w.feet = w.feet.Add(shift)
}

// crouch resizes the capsule about its feet.
func (w *walker) crouch() {
	crouched := w.input.Crouch
	if w.crouched && !crouched { // It stays down under anything that it would hit.
		rise := w.height - w.crouchHeight
		crouched = w.headroom(rise) < rise
	}
	w.resize(crouched)
}

func (w *walker) resize(crouched bool) {
	capsule := w.capsule(crouched)
	if capsule != *w.shape {
		growth := capsule.Size[1] + capsule.Size[0] - w.shape.Size[1] - w.shape.Size[0]
		w.transform.Position = geom.V(w.transform.Position).AddScaled(w.up, growth).Array()
		*w.shape = capsule
	}
	w.crouched = crouched
}

func (w *walker) standUpright() {
	const askew = 1e-4 // rad
	if !w.unlocked && !w.axis().Sub(w.up).Within(askew) {
		w.transform.Rotation = fold.QuatOf(w.upright())
	}
}

// axis returns the unit vector from the capsule's foot to its head.
func (w *walker) axis() geom.Vec3 { return w.body.UnitPose().Rotation.Rotate(geom.Axis(1)) }

// upright returns the nearest rotation to the character's own in which it is upright.
func (w *walker) upright() geom.Quat {
	own := w.body.UnitPose().Rotation
	return geom.Between(own.Rotate(geom.Axis(1)), w.up).Mul(own)
}

func entityOf(b *body.Body) ecs.Entity { return store.EntityOf(b.Tag) }

func refOf(p *body.Part) physics.Ref {
	return physics.Ref{Part: store.EntityOf(p.Tag), Body: entityOf(p.Body)}
}
