package physics_test

import (
	"math"
	"testing"

	c "github.com/clinker-physics/clinker/components"
	"github.com/clinker-physics/clinker/physicstest"
	"github.com/clinker-physics/clinker/systems/physics"
	"github.com/mlange-42/arche/ecs"
)

func self(entity ecs.Entity) physics.Ref { return physics.Ref{Part: entity, Body: entity} }

func TestPlankRemovedAsItTouchesBeginsAndEndsOnce(t *testing.T) {
	w := earth(t)
	ground, boat := floor(w, c.Key{Value: 1}), w.Spawn(c.Body{}, c.At(0, 1, 0))
	plank, hull := part(w, boat, vec{}), part(w, boat, vec{0, 1, 0})
	w.Until(1, "a touch", func() bool { return len(w.Engine.Events().Contacts) > 0 })
	w.RemoveEntity(plank)
	w.Run(3)
	w.WantAsleep(boat)
	physicstest.WantEvents(w, w.Events.Contacts,
		physics.ContactEvent{A: self(ground), B: physics.Ref{Part: plank, Body: boat}, Begin: true},
		physics.ContactEvent{A: self(ground), B: physics.Ref{Part: plank, Body: boat}},
		physics.ContactEvent{A: self(ground), B: physics.Ref{Part: hull, Body: boat}, Begin: true},
	)
	physicstest.WantEvents(w, w.Events.Slept, boat)
	physicstest.WantEvents(w, w.Events.Woke)
	w.Engine.Wake(boat)
	w.Tick(1)
	physicstest.WantEvents(w, w.Events.Woke, boat)
}

func TestHitGivesPointNormalSpeedAndImpulse(t *testing.T) {
	w := space(t)
	wall := w.Spawn(static, c.Key{Value: 1})
	part(w, wall, vec{0, 1, 0}, c.Key{Value: 2})
	struck := part(w, wall, vec{}, c.Key{Value: 3})
	ball := crate(w, vec{2, 0.1, 0}, c.Sphere(0.25), c.Mass{Kilograms: 10}, c.Collider{Restitution: 0.5}, c.Velocity{Linear: vec{-4, 0, 0}})
	w.Run(1)
	if len(w.Events.Hits) != 1 || len(w.Events.Contacts) != 2 {
		t.Fatalf("events: %+v", w.Events)
	}
	hit := w.Events.Hits[0]
	physicstest.WantEvents(w, []physics.Ref{hit.A, hit.B}, physics.Ref{Part: struck, Body: wall}, self(ball))
	w.WantVector("point", hit.Point, vec{0.5, 0.1, 0}, 0.05)
	w.WantVector("normal", hit.Normal, vec{1, 0, 0}, 1e-5)
	w.Want("speed", hit.Speed, 4, 1e-4)
	w.Want("impulse", hit.Impulse, 10*4*1.5, 0.01)
}

func TestSensorSeesSleepersAndStopsNothing(t *testing.T) {
	w := earth(t)
	floor(w)
	sleeper, faller := crate(w, vec{0, 0.5, 0}), crate(w, vec{5, 12, 0})
	gate := w.Spawn(c.At(5, 3, 0), c.Sphere(0.5), c.Collider{Sensor: true})
	w.Run(1)
	w.WantAsleep(sleeper)
	zone := w.Spawn(c.At(0, 1, 0), c.Cylinder(1, 0.5), c.Collider{Sensor: true})
	w.Tick(1)
	w.WantAsleep(sleeper)
	w.Run(0.5)
	w.Want("speed after the gate", w.Body(faller).Velocity().Linear.Y(), -g*(1.5+tick), 1e-3)
	w.RemoveEntity(zone)
	w.Tick(1)
	physicstest.WantEvents(w, w.Events.Sensors,
		physics.SensorEvent{Sensor: self(zone), Visitor: self(sleeper), Enter: true},
		physics.SensorEvent{Sensor: self(gate), Visitor: self(faller), Enter: true},
		physics.SensorEvent{Sensor: self(gate), Visitor: self(faller)},
		physics.SensorEvent{Sensor: self(zone), Visitor: self(sleeper)},
	)
}

func TestMovingSensorJoinsNoIsland(t *testing.T) {
	w := space(t)
	sleeper, probe := crate(w, vec{}), crate(w, vec{0, 0, 3}, c.Collider{Sensor: true}, c.Velocity{Linear: vec{0, 0, -1}})
	w.Run(3)
	w.WantAsleep(sleeper)
	physicstest.WantEvents(w, w.Events.Sensors, physics.SensorEvent{Sensor: self(probe), Visitor: self(sleeper), Enter: true})
}

func TestWhyAwake(t *testing.T) {
	w := earth(t)
	floor(w)
	bottom, middle := crate(w, vec{0, 0.5, 0}), crate(w, vec{0, 1.5, 0})
	top := crate(w, vec{0, 2.5, 0}, c.ConstantForce{Force: vec{0, -1, 0}})
	falling, resting := crate(w, vec{5, 99, 0}), crate(w, vec{9, 0.5, 0})
	w.Run(2)
	for entity, want := range map[ecs.Entity]physics.Wakefulness{
		bottom:  {Reason: physics.ConstantlyPushed, Cause: top, Neighbor: middle},
		top:     {Reason: physics.ConstantlyPushed, Cause: top},
		falling: {Reason: physics.Moving, Cause: falling},
		resting: {Reason: physics.NotAwake, Cause: resting},
	} {
		if got := w.Body(entity).WhyAwake(); got != want {
			t.Errorf("entity %d: %v; want: %v", entity.ID(), got, want)
		}
	}
}

func TestEditKeepsTheOtherPartsContacts(t *testing.T) {
	w := earth(t)
	floor(w)
	boat := w.Spawn(c.Body{}, c.At(0, 0.5, 0))
	planks(w, boat, 20)
	flag, cargo := part(w, boat, vec{0, 3, 0}, c.Sphere(0.1)), crate(w, vec{5, 1.5, 0})
	w.Run(1)
	w.Events = physics.Events{}
	for i := range 60 {
		w.Set(flag, c.At(math.Sin(float64(i)), 3, 0))
		w.Tick(1)
		w.Want("rebuilds", float64(w.Engine.Stats().CompoundRebuilds), 0, 0)
		w.WantVelocity(cargo, vec{}, vec{}, 1e-3)
	}
	physicstest.WantEvents(w, w.Events.Contacts)
}
