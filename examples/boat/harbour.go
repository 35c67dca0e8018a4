package main

import (
	"math"

	"github.com/clinker-physics/clinker/components"
	clinker "github.com/clinker-physics/clinker/ecs"
	"github.com/clinker-physics/clinker/systems/buoyancy"
	"github.com/clinker-physics/clinker/systems/character"
	"github.com/clinker-physics/clinker/systems/physics"
	"github.com/mlange-42/arche/ecs"
)

// harbour is the game: a boat with cargo beside a dock, and a platform that hovers.
type harbour struct {
	world    ecs.World
	engine   *physics.Engine
	schedule *clinker.Schedule

	water *buoyancy.System
	crew  *character.System

	sea, boat, propeller, tiller, sailor, platform ecs.Entity
}

const (
	dockHeight, dockEdge = 0.15, 1.4
	hoverHeight          = 3.0
)

func newHarbour(parts int, config physics.Config) (*harbour, error) {
	h := &harbour{world: ecs.NewWorld()}
	var err error
	if h.engine, err = physics.New(&h.world, config); err != nil {
		return nil, err
	}
	h.water = buoyancy.New(h.engine)
	h.crew = character.New(h.engine, h.water)
	h.schedule = h.engine.Schedule(h.water, h.crew)
	spawn := h.engine.Spawn

	h.sea = spawn(components.Water{})
	spawn(components.At(0, dockHeight-0.1, dockEdge+1.5), components.Box(6, 0.1, 1.5), components.Collider{})

	h.boat = spawn(append(boatParts(parts), components.Body{}, components.At(0, -0.3, 0), components.Hollow{Gap: caulking(parts)})...)
	aboard := components.Parent{Entity: h.boat}
	h.propeller = spawn(aboard, components.At(-3.4, -0.15, 0))
	h.hangRudder()
	h.tieDinghy()
	h.sailor = character.Spawn(h.engine, vec{0, dockHeight, dockEdge + 0.8}, components.Character{})
	for _, x := range []float64{-1.4, -0.5, 1.5} {
		h.dropCrate(vec{x, soleHeight - 0.02, 0})
	}

	// Half a newton more than its weight. It rises so slowly that it would pass for asleep.
	h.platform = spawn(components.Body{}, components.At(-4, hoverHeight, dockEdge+2), components.Box(0.7, 0.06, 0.7),
		components.Collider{}, components.Mass{Kilograms: 100}, components.ConstantForce{Force: vec{0, 981.5, 0}})
	return h, nil
}

func (h *harbour) hangRudder() {
	rudder := h.engine.Spawn(components.Body{}, components.At(-4.1, -0.3, 0),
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
	clinker.Get[components.Joint](&h.world, h.tiller).Twist.Motor = components.Motor{Target: components.Some(angle), Speed: 1.5, MaxForce: 2000}
}

func (h *harbour) tieDinghy() {
	dinghy := h.engine.Spawn(append(dinghyParts(), components.Body{}, components.At(-8.5, -0.05, -0.4))...)
	painter := components.Distance(h.boat, dinghy, vec{-4, 0.6, 0}, vec{-7.4, 0.15, -0.4}, components.Freedom{Limit: components.Between(0, 3.8)})
	painter.Collide = true
	h.engine.Spawn(painter)
}

// walk sets the sailor's velocity.
func (h *harbour) walk(velocity vec) {
	clinker.Get[components.Character](&h.world, h.sailor).Velocity = velocity
}

func (h *harbour) dropCrate(at vec) ecs.Entity {
	return h.engine.Spawn(components.Body{}, components.Transform{Position: at}, components.Box(0.25, 0.25, 0.25),
		components.Collider{}, components.Mass{Density: 400}, components.Buoyant{})
}

// drive sets the propeller's thrust in newtons.
func (h *harbour) drive(thrust float64) {
	clinker.Set(&h.world, h.propeller, components.Propeller{Thrust: vec{thrust, 0, 0}})
}

// raiseSea sets the height of the waves in metres.
func (h *harbour) raiseSea(height float64) {
	clinker.Set(&h.world, h.sea, components.Water{Waves: buoyancy.Sea(height, 0.9*math.Pi)})
}

// waterAboard returns the water in the boat, in cubic metres.
func (h *harbour) waterAboard() (total float64) {
	for _, bilge := range clinker.Get[components.Hollow](&h.world, h.boat).Bilges {
		total += bilge.Water
	}
	return total
}

// hoist hangs a load from the masthead, a little to one side.
func (h *harbour) hoist(kilograms float64) {
	h.engine.Spawn(components.Parent{Entity: h.boat}, components.At(0.6, mastHeight, -0.3), components.Cylinder(0.5, 0.5),
		components.Mass{Kilograms: kilograms}, components.Buoyant{})
}

func (h *harbour) tick() { h.schedule.Update(&h.world) }

func (h *harbour) body(entity ecs.Entity) physics.Body {
	b, _ := h.engine.Body(entity)
	return b
}

// draft returns how far below the calm surface the lowest of the keel and the gunwales is.
func (h *harbour) draft() float64 {
	b, lowest := h.body(h.boat), math.Inf(1)
	for _, point := range []vec{{0, -0.44, 0}, hullPoint(0, -1), hullPoint(0, 1)} {
		lowest = min(lowest, b.Position().Add(b.Rotation().Rotate(point)).Y())
	}
	return -lowest
}

// heel returns the angle of the mast from upright, in degrees.
func (h *harbour) heel() float64 {
	return math.Acos(max(-1, min(1, h.body(h.boat).Rotation().Rotate(vec{0, 1, 0}).Y()))) * 180 / math.Pi
}
