// Package character is the force system for players and others that walk.
//
// A character is a dynamic capsule with real mass. It walks by friction, which the solver works out
// together with every other contact, so it heels a raft, rides a moving deck, pushes with bounded
// force, and cannot move the boat that it stands on by leaning on a wall.
package character

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/clinker-physics/clinker/components"
	"github.com/clinker-physics/clinker/internal/check"
	"github.com/clinker-physics/clinker/internal/format"
	"github.com/clinker-physics/clinker/internal/geom"
	"github.com/clinker-physics/clinker/systems/buoyancy"
	"github.com/clinker-physics/clinker/systems/internal/core"
	"github.com/clinker-physics/clinker/systems/internal/history"
	"github.com/clinker-physics/clinker/systems/physics"
	"github.com/go-gl/mathgl/mgl64"
	"github.com/mlange-42/arche/ecs"
)

// System moves every entity that has a Character. It runs between Fold and Solve, after buoyancy.
type System struct {
	engine *physics.Engine
	water  *buoyancy.System
	ids    struct{ character, shape, transform, body ecs.ID }
	filter ecs.CachedFilter

	listed []ecs.Entity
	memory map[ecs.Entity]memory
}

// memory is what a character keeps from one tick to the next.
type memory struct {
	ground physics.Ref // what it stands on, or last did
	stance
}

type stance struct {
	normal   geom.Vec3
	material uint8
	standing bool
	swimming bool
	crouched bool
	climbing bool
	anchor   geom.Vec3 // where it means to stay, in the axes of the ground's body
	carried  geom.Vec3 // the ground's velocity when it last stood there
}

// State is what a character is doing.
type State struct {
	Standing, Swimming, Crouched bool
	// Ground is what it stands on, or in the air what it last stood on. It is zero if there is nothing.
	Ground physics.Ref
	Normal mgl64.Vec3 // a unit vector out of the ground
	// Material is that of the ground, if it is a mesh or a height field.
	Material uint8
	// Local is its pose in the axes of Ground's body, or else in the world. On a moving boat that is
	// what a networked game should send.
	Local components.Transform
}

// New returns the character system of an engine. With no water, which may be nil, nobody swims.
func New(engine *physics.Engine, water *buoyancy.System) *System {
	s := &System{engine: engine, water: water, memory: map[ecs.Entity]memory{}}
	world := engine.World()
	s.ids.character = ecs.ComponentID[components.Character](world)
	s.ids.shape = ecs.ComponentID[components.Shape](world)
	s.ids.transform = ecs.ComponentID[components.Transform](world)
	s.ids.body = ecs.ComponentID[components.Body](world)
	s.filter = world.Cache().Register(ecs.All(s.ids.character))
	history.Keep(&core.Of(engine).Keepers, format.CharactersName, history.Keeper[state]{
		Save: s.save, Restore: s.restore, Store: func(all *state) any { return all.store() }, Load: load,
	})
	return s
}

// Spawn makes a character of 80 kg with its feet at a point. Further values, such as another Mass
// or the game's own components, are added as by [physics.Engine.Spawn].
func Spawn(engine *physics.Engine, feet mgl64.Vec3, c components.Character, values ...any) ecs.Entity {
	s := readSettings(&c, &check.First{})
	return engine.Spawn(append([]any{
		c,
		components.Body{Locks: components.LockTurning},
		components.At(feet[0], feet[1]+float64(s.height/2), feet[2]),
		s.capsule(false),
		components.Collider{Friction: components.Some(0.0), FrictionRule: components.Least},
		components.Mass{Kilograms: 80},
	}, values...)...)
}

// settings are those of a Character, with their defaults.
type settings struct {
	radius, height, crouchHeight float64 // m
	stepHeight                   float64 // m
	maxSlope                     float64 // rad
	grip                         float64 // the coefficient of friction of its feet
	airControl                   float64 // m/s²
}

func readSettings(c *components.Character, fault *check.First) (s settings) {
	fault.Vector("Character.Velocity", geom.V(c.Velocity), 100, " m/s")
	fault.Between("Character.Jump", c.Jump, 0, 100, " m/s")
	s.radius = fault.Between("Character.Radius", cmp.Or(c.Radius, 0.3), 0.01, 100, " m")
	s.height = fault.Between("Character.Height", cmp.Or(c.Height, 1.8), 2*s.radius, 1000, " m")
	crouchHeight := cmp.Or(c.CrouchHeight, max(2*s.radius, 2.0/3*s.height))
	s.crouchHeight = fault.Between("Character.CrouchHeight", crouchHeight, 2*s.radius, s.height, " m")
	s.stepHeight = fault.Between("Character.StepHeight", c.StepHeight.Or(min(0.35, s.height/2)), 0, s.height, " m")
	s.maxSlope = fault.Between("Character.MaxSlope", cmp.Or(c.MaxSlope, 50*math.Pi/180), 0, 1.5, " rad")
	s.grip = fault.Between("Character.Grip", cmp.Or(c.Grip, 1.5), 0, 100, "")
	s.airControl = fault.Between("Character.AirControl", c.AirControl.Or(4), 0, 1000, " m/s²")
	return s
}

func (s *settings) heightWhen(crouched bool) float64 {
	if crouched {
		return s.crouchHeight
	}
	return s.height
}

func (s *settings) capsule(crouched bool) components.Shape {
	return components.Capsule(s.radius, float64(s.heightWhen(crouched)/2)-s.radius)
}

// Initialize does nothing.
func (*System) Initialize(*ecs.World) {}

// Update runs the system.
func (s *System) Update(world *ecs.World) {
	if !s.engine.Ready(world, "character") {
		return
	}
	s.listed = s.listed[:0]
	query := world.Query(&s.filter)
	for query.Next() {
		if s.engine.Key(query.Entity()) != 0 && !s.engine.Aside(query.Entity()) {
			s.listed = append(s.listed, query.Entity())
		}
	}
	slices.SortFunc(s.listed, func(a, b ecs.Entity) int { return cmp.Compare(s.engine.Key(a), s.engine.Key(b)) })
	for _, entity := range s.listed {
		s.move(entity)
	}
	for entity := range s.memory {
		if _, present := s.engine.Body(entity); !present || !world.Alive(entity) || !world.Has(entity, s.ids.character) {
			delete(s.memory, entity)
		}
	}
}

// Finalize does nothing.
func (*System) Finalize(*ecs.World) {}

func (s *System) move(entity ecs.Entity) {
	world := s.engine.World()
	var fault check.First
	remembered, known := s.memory[entity]
	w := walker{System: s, memory: remembered, input: (*components.Character)(world.Get(entity, s.ids.character))}
	w.settings = readSettings(w.input, &fault)
	w.shape = (*components.Shape)(world.Get(entity, s.ids.shape))
	w.transform = (*components.Transform)(world.Get(entity, s.ids.transform))
	body, ok := s.engine.Body(entity)
	rigid := (*components.Body)(world.Get(entity, s.ids.body))
	complete := ok && rigid != nil && w.shape != nil && w.transform != nil
	switch {
	case !complete || rigid.Kind != components.Dynamic || rigid.Locks&components.LockTurning != components.LockTurning:
		fault.Fail("Character", errors.New("it needs a dynamic Body with LockTurning, and a Shape; character.Spawn gives it both"))
	case cmp.Or(w.transform.Scale, 1) != 1:
		fault.Fail("Transform.Scale", fmt.Errorf("it is %g; size a character by its Radius and Height", w.transform.Scale))
	}
	if fault.Err != nil {
		s.engine.Report(entity, fault.Field, fault.Err)
		return
	}
	w.body = body
	if !known {
		w.crouched = *w.shape == w.capsule(true) && *w.shape != w.capsule(false)
	}
	if body.Awake() {
		w.walk()
	} else if w.input.Velocity != (mgl64.Vec3{}) || w.input.Jump > 0 {
		s.engine.Wake(entity) // Under manual sync nothing else would.
	}
	s.memory[entity] = w.memory
}

// State returns what a character is doing. Its ground is as it was when the last tick began, and its
// pose as it is now. It reports false if the entity is no character that a tick has moved.
func (s *System) State(entity ecs.Entity) (State, bool) {
	m, known := s.memory[entity]
	b, present := s.engine.Body(entity)
	if !known || !present {
		return State{}, false
	}
	state := State{Standing: m.standing, Swimming: m.swimming, Crouched: m.crouched}
	pose := poseOf(b)
	if ground, ok := s.engine.Body(m.ground.Body); ok {
		state.Ground = m.ground
		state.Normal = m.normal.Array()
		state.Material = m.material
		pose = poseOf(ground).Relative(pose)
	}
	state.Local = components.Transform{
		Position: pose.Position.Array(),
		Rotation: mgl64.Quat{W: pose.Rotation.W, V: pose.Rotation.Vec().Array()},
	}
	return state, true
}

func poseOf(b physics.Body) geom.Pose {
	q := b.Rotation()
	return geom.Pose{Position: geom.V(b.Position()), Rotation: geom.Q(q.W, q.V)}
}
