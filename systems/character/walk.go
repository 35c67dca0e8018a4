package character

import (
	"math"
	"slices"

	"github.com/clinker-physics/clinker/internal/body"
	"github.com/clinker-physics/clinker/internal/geom"
	"github.com/clinker-physics/clinker/systems/physics"
)

// walkVelocity returns the velocity that the feet should have over the ground. Friction matches only
// velocities, and would let a character creep outward on a turning deck, so one that stands still
// also steps back toward its spot.
func (w *walker) walkVelocity(wasStanding bool) geom.Vec3 {
	const (
		gain     = 10   // 1/s
		maxDrift = 0.02 // m; pushed farther than this, it stays where it is
		hard     = 1    // m/s into the ground
	)
	// The blow of a landing allows any friction, which would be far more than legs have. So it keeps the speed that it has.
	relative := w.velocity.Sub(w.carried)
	if w.support.Part == nil {
		return w.level(relative)
	}
	// The ball of the capsule's foot, unlike its lowest point, stays put over a deck that heels.
	pose := w.support.Part.Body.Pose()
	ball := w.feet.AddScaled(w.up, w.radius)
	drift := pose.Apply(w.anchor).Sub(ball).Reject(w.normal)
	if relative.Dot(w.normal) < -hard {
		w.anchor = pose.Unapply(ball)
		return w.alongGround(w.level(relative))
	}
	conveyed := beltOf(w.support.Part) != (geom.Vec3{})
	if w.wish != (geom.Vec3{}) || !wasStanding || conveyed || drift.Len() > maxDrift {
		w.anchor = pose.Unapply(ball)
		return w.alongGround(w.wish)
	}
	return drift.Scale(min(gain, 0.5/w.engine.TimeStep()))
}

// alongGround tilts a level velocity to follow the slope, at the same heading and speed.
func (w *walker) alongGround(level geom.Vec3) geom.Vec3 {
	rise := -level.Dot(w.normal) / w.normal.Dot(w.up)
	return level.AddScaled(w.up, rise).Unit().Scale(level.Len())
}

// steer changes the level velocity of a character that has nothing to grip.
func (w *walker) steer() {
	lacking := w.level(w.wish.Add(w.carried).Sub(w.velocity))
	w.pushOff(lacking.Unit().Scale(min(lacking.Len(), w.airControl*w.engine.TimeStep())))
}

func (w *walker) jump() {
	w.pushOff(w.up.Scale(max(0, w.input.Jump+w.carried.Sub(w.velocity).Dot(w.up))))
	w.happened.add(Jumped)
	w.standing = false
	w.holding = false
	w.held = nil
}

// pushOff changes the character's velocity, and gives the opposite impulse to what it last stood on. If that is the
// lighter, it takes the whole change of velocity and the character a part.
func (w *walker) pushOff(change geom.Vec3) {
	if change.Within(1e-6) {
		return
	}
	bearer := w.bearer()
	impulse := change.Scale(min(w.body.Mass, inertiaOf(bearer)))
	w.engine.Push(w.entity, physics.Impulse, impulse.Array())
	w.velocity = w.velocity.AddScaled(impulse, 1/w.body.Mass)
	w.kick(bearer, impulse.Neg())
}

// kick gives a body an impulse at the character's feet, if it can move.
func (w *walker) kick(b *body.Body, impulse geom.Vec3) {
	if b != nil && b.Kind == body.Dynamic {
		w.engine.PushAt(entityOf(b), physics.Impulse, impulse.Array(), w.feet.Array())
	}
}

// bearer returns what takes the push of the feet: the ground, or if that is light, the heaviest of what it lies on or
// hangs from. It is nil if there is no ground.
func (w *walker) bearer() *body.Body {
	const deepest = 4 // bodies in a pile
	b := w.parts.Folder.BodyOf(w.ground.Body)
	for i := 0; i < deepest && inertiaOf(b) < w.body.Mass; i++ {
		b = w.heaviestNeighbour(b)
	}
	if inertiaOf(b) < w.body.Mass {
		return w.anchorOf(b)
	}
	return b
}

// anchorOf follows the joints from a light body, such as a plank of a rope bridge, to the nearest that is as heavy as the
// character. If there is none it returns the body itself.
func (w *walker) anchorOf(light *body.Body) *body.Body {
	const most = 128 // bodies
	reached := append(make([]*body.Body, 0, most), light)
	for i := 0; i < len(reached); i++ {
		for _, j := range reached[i].Joints {
			other := j.Other(reached[i])
			if other == w.body || slices.Contains(reached, other) {
				continue
			}
			if inertiaOf(other) >= w.body.Mass {
				return other
			}
			if len(reached) < most {
				reached = append(reached, other)
			}
		}
	}
	return light
}

// heaviestNeighbour returns the heaviest of a body and those that it touches or is jointed to, but for the character.
func (w *walker) heaviestNeighbour(b *body.Body) *body.Body {
	heaviest := b
	try := func(other *body.Body) {
		mass, most := inertiaOf(other), inertiaOf(heaviest)
		if other != w.body && (mass > most || mass == most && other.Key < heaviest.Key) {
			heaviest = other
		}
	}
	for p := range w.parts.Sim.Contacts.Touches(b) {
		try(p.Other(b))
	}
	for _, j := range b.Joints {
		try(j.Other(b))
	}
	return heaviest
}

// inertiaOf returns a body's mass, which is infinite if no force moves it or there is no body.
func inertiaOf(b *body.Body) float64 {
	if b == nil || b.Kind != body.Dynamic {
		return math.Inf(1)
	}
	return b.Mass
}
