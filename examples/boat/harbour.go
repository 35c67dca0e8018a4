package main

import (
	"math"

	"github.com/clinker-physics/clinker/components"
	clinker "github.com/clinker-physics/clinker/ecs"
	"github.com/clinker-physics/clinker/systems/buoyancy"
	"github.com/clinker-physics/clinker/systems/character"
	"github.com/clinker-physics/clinker/systems/physics"
	"github.com/go-gl/mathgl/mgl64"
	"github.com/mlange-42/arche/ecs"
)

// harbour is the game: a boat with cargo beside a dock, and a platform that hovers.
type harbour struct {
	world    ecs.World
	engine   *physics.Engine
	schedule *clinker.Schedule

	water *buoyancy.System
	crew  *character.System

	design
	ground, cone components.Shape
	shore        ecs.Entity

	sea, boat, tiller, sailor, platform ecs.Entity
	propellers                          []ecs.Entity
	seaHeight, loads                    float64
}

const (
	dockHeight  = 0.15
	dockEdge    = 1.4
	hoverHeight = 3.0
)

func newHarbour(d design, config physics.Config) (*harbour, error) {
	h := &harbour{world: ecs.NewWorld(), design: d}
	var err error
	if h.engine, err = physics.New(&h.world, config); err != nil {
		return nil, err
	}
	h.water = buoyancy.New(h.engine)
	h.crew = character.New(h.engine, h.water)
	h.schedule = h.engine.Schedule(h.water, h.crew)
	if err := h.buildShore(); err != nil {
		return nil, err
	}
	h.populate()
	return h, nil
}

func (h *harbour) populate() {
	spawn := h.engine.Spawn
	h.sea = spawn(components.Water{})
	h.seaHeight = 0
	h.loads = 0
	h.spawnShore()
	h.spawnDock()
	if h.plan != nil {
		h.boat = h.plan.Spawn(h.engine, h.fittings...)
		h.tiller = ecs.Entity{}
	} else {
		h.launch()
	}
	h.propellers = nil
	query := h.world.Query(ecs.All(ecs.ComponentID[components.Propeller](&h.world)))
	for query.Next() {
		h.propellers = append(h.propellers, query.Entity())
	}
	h.sailor = character.Spawn(h.engine, vec{0, dockHeight, dockEdge + 0.8}, components.Character{}, look("sailor", 0xf2b632))

	// Half a newton more than its weight. It rises so slowly that it would pass for asleep.
	h.platform = spawn(
		components.Body{},
		components.At(-4, hoverHeight, dockEdge+4),
		components.Cylinder(0.7, 0.06),
		look("hover platform", slate),
		components.Collider{},
		components.Mass{Kilograms: 100},
		components.ConstantForce{Force: vec{0, 981.5, 0}},
	)
}

func (h *harbour) launch() {
	h.boat = h.engine.Spawn(append(boatParts(h.parts),
		components.Body{},
		components.At(0, -0.2, 0),
		components.Hollow{Gap: caulking(h.parts)},
		look("boat", darkWood),
		clinker.Child{components.At(-3.4, -0.15, 0), components.Propeller{}},
	)...)
	h.hangRudder()
	h.tieDinghy()
	for _, x := range []float64{-1.4, -0.5, 1.5} {
		h.dropCrate(vec{x, soleHeight + 0.08, 0})
	}
}

func (h *harbour) hangRudder() {
	rudder := h.engine.Spawn(components.Body{}, components.At(-4.1, -0.2, 0), look("rudder", darkWood),
		timber(components.At(-0.25, 0, 0), components.Box(0.25, 0.4, 0.025), oak),
		timber(components.At(0, 0.75, 0), components.Box(0.04, 0.85, 0.04), oak),
		ornament(components.At(0.5, 1.55, 0.1), components.Box(0.55, 0.025, 0.025)),
	)
	hinge := components.Hinge(h.boat, rudder, vec{-4.1, -0.1, 0}, vec{0, 1, 0})
	hinge.Twist.Limit = components.Between(-0.7, 0.7)
	h.tiller = h.engine.Spawn(hinge)
	h.steer(0)
}

// steer puts the rudder over by an angle. Positive turns the boat to starboard, toward its +z.
func (h *harbour) steer(angle float64) {
	if hinge := clinker.Get[components.Joint](&h.world, h.tiller); hinge != nil {
		hinge.Twist.Motor = components.Motor{Target: components.Some(angle), Speed: 1.5, MaxForce: 2000}
		return
	}
	for _, entity := range h.propellers { // With no rudder, it steers as with an outboard motor.
		p := clinker.Get[components.Propeller](&h.world, entity)
		p.Thrust[2] = -p.Thrust[0] * angle
	}
}

func (h *harbour) tieDinghy() {
	dinghy := h.engine.Spawn(append(dinghyParts(), components.Body{}, components.At(-8.5, -0.05, -0.4), look("dinghy", cream))...)
	rope := components.Freedom{Limit: components.Between(0, 3.8)}
	painter := components.Distance(h.boat, dinghy, vec{-4, 0.6, 0}, vec{-7.4, 0.15, -0.4}, rope)
	painter.Collide = true
	h.engine.Spawn(painter)
}

// walk sets the sailor's velocity.
func (h *harbour) walk(velocity vec) {
	clinker.Get[components.Character](&h.world, h.sailor).Velocity = velocity
}

func (h *harbour) dropCrate(at vec) {
	h.engine.Spawn(components.Body{}, components.Transform{Position: at}, components.Box(0.25, 0.25, 0.25),
		components.Collider{}, components.Mass{Density: 400}, components.Buoyant{}, look("crate", 0xd2a868))
}

// drive sets the propeller's thrust in newtons.
func (h *harbour) drive(thrust float64) {
	for _, entity := range h.propellers {
		clinker.Get[components.Propeller](&h.world, entity).Thrust = vec{thrust / float64(len(h.propellers)), 0, 0}
	}
}

// raiseSea sets the height of the waves in metres.
func (h *harbour) raiseSea(height float64) {
	waves := buoyancy.Sea(0.7, 0.9*math.Pi) // Only the heights change, so the surface does not jump.
	for i := range waves {
		waves[i].Amplitude *= height / 0.7
	}
	h.seaHeight = height
	clinker.Get[components.Water](&h.world, h.sea).Waves = waves
}

// waterAboard returns the water in the boat, in cubic metres.
func (h *harbour) waterAboard() (total float64) {
	for _, bilge := range h.water.Compartments(h.boat) {
		total += bilge.Water
	}
	return total
}

// hoist hangs a load from the masthead, a little to one side.
func (h *harbour) hoist(kilograms float64) {
	half := math.Cbrt(kilograms / 1000 / (2 * math.Pi)) // for a barrel of water, as tall as it is wide
	place := components.At(0.6, mastHeight-0.8*math.Mod(h.loads, 4), -0.1-half)
	h.engine.Spawn(components.Parent{Entity: h.boat}, place, components.Cylinder(half, half),
		components.Mass{Kilograms: kilograms}, components.Buoyant{}, look("barrel", tar))
	h.loads++
}

func (h *harbour) tick() { h.schedule.Update(&h.world) }

func (h *harbour) body(entity ecs.Entity) physics.Body {
	b, _ := h.engine.Body(entity)
	return b
}

// draft returns how far below the calm surface the boat reaches.
func (h *harbour) draft() float64 {
	const below = 100
	b := h.body(h.boat)
	up := physics.Ray{Origin: b.Position().Sub(vec{0, below, 0}), Direction: vec{0, 1, 0}}
	onlyBoat := physics.Filter{Accept: func(p physics.Part) bool { return p.Body() == b }}
	hit, _ := h.engine.ShapeCast(components.Box(50, 1, 50), mgl64.Quat{}, up, onlyBoat)
	return -hit.Point.Y()
}

// heel returns the angle of the mast from upright, in degrees.
func (h *harbour) heel() float64 {
	mast := h.body(h.boat).Rotation().Rotate(vec{0, 1, 0})
	return math.Acos(max(-1, min(1, mast.Y()))) * 180 / math.Pi
}
