package character

import (
	"errors"
	"fmt"

	"github.com/clinker-physics/clinker/internal/body"
	"github.com/clinker-physics/clinker/internal/geom"
	"github.com/clinker-physics/clinker/systems/physics"
	"github.com/go-gl/mathgl/mgl64"
	"github.com/mlange-42/arche/ecs"
)

// PickUp has a character carry a dynamic body, or the body of a part, in its Hands. The load still collides, and its weight
// goes through the character's feet. It is dropped if something holds it back beyond the character's Reach.
//
// It is an error if the load is beyond its Strength or its Reach, or is what it stands on, or if its hands are full.
func (s *System) PickUp(character, load ecs.Entity) error {
	return s.call("PickUp", character, load, func(w *walker) error {
		b := s.parts.Folder.BodyOf(load)
		if w.carrying {
			return fmt.Errorf("it carries entity %d already; Throw that first", w.load.ID())
		}
		err := w.checkLoad(b)
		if err != nil {
			return fmt.Errorf("entity %d %w", load.ID(), err)
		}
		w.load = entityOf(b)
		w.carrying = true
		w.heading = w.level(b.WorldCenter().Sub(w.body.Origin)).Unit()
		s.engine.Wake(character)
		s.engine.Wake(w.load)
		return nil
	})
}

// Throw has a character let go of its load, and add a velocity in m/s to it. With none it just drops it. The opposite
// impulse goes to what the character stands on, or in the air to the character. It is an error if there is no load.
func (s *System) Throw(character ecs.Entity, velocity mgl64.Vec3) error {
	return s.call("Throw", character, character, func(w *walker) error {
		const fastest = 1000 // m/s
		load := s.parts.Folder.BodyOf(w.load)
		switch {
		case !geom.V(velocity).Within(fastest):
			return fmt.Errorf("the velocity is %v; it must be within %d m/s", velocity, fastest)
		case !w.carrying || load == nil || load.Kind != body.Dynamic:
			return errors.New("it carries nothing")
		}
		w.carrying = false
		impulse := geom.V(velocity).Scale(load.Mass)
		s.engine.Push(w.load, physics.Impulse, impulse.Array())
		if bearer := w.bearer(); (w.standing || w.seated || w.holding) && inertiaOf(bearer) > w.body.Mass {
			w.kick(bearer, impulse.Neg())
		} else {
			s.engine.Push(character, physics.Impulse, impulse.Neg().Array())
		}
		return nil
	})
}

func (w *walker) strength() float64 { return w.input.Strength.Or(w.body.Mass / 2) }

// checkLoad says why a body cannot be carried, as the rest of a sentence about it.
func (w *walker) checkLoad(b *body.Body) error {
	switch {
	case b == nil || b.Kind != body.Dynamic || b == w.body:
		return errors.New("is not another dynamic body, or a part of one")
	case b.Mass > w.strength():
		return fmt.Errorf("has %g kg, and Character.Strength is %g", b.Mass, w.strength())
	case w.distanceTo(b) > w.reach:
		return fmt.Errorf("is %.3g m away, and Character.Reach is %g", w.distanceTo(b), w.reach)
	case w.standing && entityOf(b) == w.ground.Body:
		return errors.New("is what it stands on")
	}
	return nil
}

func (w *walker) distanceTo(b *body.Body) float64 {
	return b.WorldCenter().Sub(w.body.Origin).Len() - float64(b.Extent.Reach)
}

// carry pulls the load toward the hands and the character toward the load, with equal and bounded forces.
func (w *walker) carry() {
	const (
		gain     = 12 // 1/s
		fastest  = 3  // m/s at which the hands move
		strength = 2  // times the weight of the heaviest load
	)
	if !w.carrying {
		return
	}
	load := w.parts.Folder.BodyOf(w.load)
	if w.checkLoad(load) != nil || entityOf(load) != w.load {
		w.carrying = false
		w.happened.add(Dropped)
		return
	}
	w.engine.Wake(w.load)
	w.body.KeepAwake()
	tick := w.engine.TimeStep()
	rate := min(gain, 0.25/tick)

	lacking := w.hands(load).Sub(load.WorldCenter()).Scale(rate)
	wanted := w.velocity.Add(lacking.Unit().Scale(min(lacking.Len(), fastest)))
	reduced := load.Mass * w.body.Mass / (load.Mass + w.body.Mass)
	force := wanted.Sub(load.Linear.Geom()).Scale(4 * rate * reduced)
	if w.standing || w.holding || w.seated {
		force = force.Sub(load.Weight(w.parts.Sim.Gravity()))
	}
	force = force.Unit().Scale(min(force.Len(), strength*w.strength()*w.gravity()))
	inertia := load.Inertia()
	load.AddLoad(force, inertia.Apply(load.Angular.Geom()).Scale(-rate))
	w.body.AddLoad(force.Neg(), geom.Vec3{})
}

// hands returns where the load should go next. On its way to the other side it goes round the character.
func (w *walker) hands(load *body.Body) geom.Vec3 {
	const turn = 0.5 // the cosine of the most that it goes round at once
	if w.wish != (geom.Vec3{}) {
		w.heading = w.wish.Unit()
	}
	if w.heading == (geom.Vec3{}) {
		w.heading = w.compass(0)
	}
	offset := w.heading.Scale(w.radius + float64(load.Extent.Reach) + w.scaled(nearGround))
	if hands := geom.V(w.input.Hands); hands != (geom.Vec3{}) {
		offset = w.body.UnitPose().Rotation.Rotate(hands)
	}
	from, to := w.level(load.WorldCenter().Sub(w.body.Origin)).Unit(), w.level(offset)
	if from != (geom.Vec3{}) && from.Dot(to) < turn*to.Len() {
		side := w.up.Cross(from)
		if side.Dot(to) < 0 {
			side = side.Neg()
		}
		offset = offset.Sub(to).AddScaled(from.AddScaled(side, 1.7).Unit(), to.Len())
	}
	return w.body.Origin.Add(offset)
}
