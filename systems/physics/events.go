package physics

import (
	"github.com/clinker-physics/clinker/internal/body"
	"github.com/clinker-physics/clinker/internal/sim"
	"github.com/go-gl/mathgl/mgl64"
	"github.com/mlange-42/arche/ecs"
)

// Ref names a part and its body. They are one entity if the body's own has the shape. In an
// event either may no longer be alive.
type Ref struct{ Part, Body ecs.Entity }

func refOf(p *body.Part) Ref { return Ref{entityOf(p.Tag), entityOf(p.Body.Tag)} }

// Events is what happened in the last tick. Each list is in order of keys, and A has the lower.
type Events struct {
	Contacts []ContactEvent
	Hits     []HitEvent
	Sensors  []SensorEvent
	// Bodies that woke, and bodies that fell asleep. One that did both woke first.
	Woke, Slept []ecs.Entity
	Broken      []ecs.Entity // joints
}

// ContactEvent says that two parts began or ceased to touch. Every begin gets one end, even if
// a part is removed. Falling asleep ends nothing.
type ContactEvent struct {
	A, B  Ref
	Begin bool
}

// HitEvent says that two parts met faster than Config.HitSpeed.
type HitEvent struct {
	A, B    Ref
	Point   mgl64.Vec3 // m, in the world
	Normal  mgl64.Vec3 // a unit vector from A toward B
	Speed   float64    // m/s, of the approach
	Impulse float64    // N·s along the normal, over the tick
}

// SensorEvent says that a part entered or left a sensor.
type SensorEvent struct {
	Sensor, Visitor Ref
	Enter           bool
}

// Events returns what happened in the last tick. The lists are the engine's, and good until it
// next solves. The world is not locked while a game reads them.
func (e *Engine) Events() Events { return e.events }

func (ev *Events) fill(from *sim.Events) {
	*ev = Events{ev.Contacts[:0], ev.Hits[:0], ev.Sensors[:0], ev.Woke[:0], ev.Slept[:0], ev.Broken[:0]}
	for _, j := range from.Broken {
		ev.Broken = append(ev.Broken, entityOf(j.Tag))
	}
	for _, t := range from.Touches {
		switch t.Sensor {
		case nil:
			ev.Contacts = append(ev.Contacts, ContactEvent{refOf(t.A), refOf(t.B), t.Begin})
		case t.A:
			ev.Sensors = append(ev.Sensors, SensorEvent{refOf(t.A), refOf(t.B), t.Begin})
		default:
			ev.Sensors = append(ev.Sensors, SensorEvent{refOf(t.B), refOf(t.A), t.Begin})
		}
	}
	for _, h := range from.Hits {
		ev.Hits = append(ev.Hits, HitEvent{refOf(h.A), refOf(h.B), h.Point.Array(), h.Normal.Array(), h.Speed, h.Impulse})
	}
	for _, b := range from.Woke {
		ev.Woke = append(ev.Woke, entityOf(b.Tag))
	}
	for _, b := range from.Slept {
		ev.Slept = append(ev.Slept, entityOf(b.Tag))
	}
}
