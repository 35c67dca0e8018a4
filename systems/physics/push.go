package physics

import (
	"errors"
	"slices"

	"github.com/clinker-physics/clinker/internal/body"
	"github.com/clinker-physics/clinker/internal/check"
	"github.com/clinker-physics/clinker/internal/geom"
	"github.com/go-gl/mathgl/mgl64"
	"github.com/mlange-42/arche/ecs"
)

// PushMode says how to read the vector of a push or a turn.
type PushMode uint8

// The modes. The first two last for one tick, and the others act at once.
const (
	Force          PushMode = iota // N, or N·m
	Acceleration                   // m/s², or rad/s², whatever the mass
	Impulse                        // N·s, or N·m·s
	VelocityChange                 // m/s, or rad/s, whatever the mass
)

// Push pushes a body at its centre of mass, in world axes, and wakes it. The entity may
// be the body or one of its parts, and may have been spawned in this tick. A push that is
// made between ticks acts in the next.
func (e *Engine) Push(entity ecs.Entity, mode PushMode, vector mgl64.Vec3) {
	e.request(request{call: "Push", entity: entity, mode: mode, vector: geom.V(vector)})
}

// PushAt is [Engine.Push] at a point in the world, so it also turns the body.
func (e *Engine) PushAt(entity ecs.Entity, mode PushMode, vector, point mgl64.Vec3) {
	e.request(request{call: "PushAt", entity: entity, mode: mode, vector: geom.V(vector), point: geom.V(point)})
}

// Turn is the angular [Engine.Push].
func (e *Engine) Turn(entity ecs.Entity, mode PushMode, vector mgl64.Vec3) {
	e.request(request{call: "Turn", entity: entity, mode: mode, vector: geom.V(vector)})
}

// Wake wakes a body and its island.
func (e *Engine) Wake(entity ecs.Entity) { e.request(request{call: "Wake", entity: entity}) }

// Sleep stops a body and its island, and puts them to sleep before they next move.
func (e *Engine) Sleep(entity ecs.Entity) { e.request(request{call: "Sleep", entity: entity}) }

// MoveTo gives a kinematic body the velocity that brings it to a pose in the next tick, so that
// it carries and pushes other bodies on the way. Unless it is moved again, it then stops.
func (e *Engine) MoveTo(entity ecs.Entity, position mgl64.Vec3, rotation mgl64.Quat) {
	var fault check.First
	if turn := readRotation("MoveTo", rotation, &fault); e.reportFault(entity, &fault) {
		e.request(request{call: "MoveTo", entity: entity, point: geom.V(position), rotation: turn})
	}
}

// requests are calls that wait for a later point in the tick.
type requests struct {
	waiting []request // for the end of the fold, which may be the first to see their entities
	kicks   []kick    // for when the velocity that they add to has been read
	lulled  []*body.Body
}

type request struct {
	call          string
	entity        ecs.Entity
	mode          PushMode
	vector, point geom.Vec3
	rotation      geom.Quat
}

type kick struct {
	body            *body.Body
	linear, angular geom.Vec3
}

func (e *Engine) request(r request) {
	e.attach()
	var fault check.First
	if e.closed {
		fault.Fail(r.call, ErrClosed)
	}
	limit := maxLoad
	if r.mode == Acceleration || r.mode == VelocityChange {
		limit = maxAcceleration
	}
	fault.Choice(r.call, uint8(r.mode), uint8(VelocityChange))
	fault.Vector(r.call, r.vector, limit, "")
	fault.Vector(r.call, r.point, body.MaxCoordinate, " m")
	if !e.reportFault(r.entity, &fault) {
		return
	}
	if e.folded && e.node(r.entity) != nil {
		e.serve(&r)
	} else {
		e.waiting = append(e.waiting, r)
	}
}

// wakeRequested runs before the awake bodies are listed, so that force systems see these too.
func (e *Engine) wakeRequested() {
	for i := range e.waiting {
		if b := e.bodyOf(e.waiting[i].entity); b != nil && e.waiting[i].call != "Sleep" {
			e.sim.Wake(b)
		}
	}
}

func (e *Engine) serveRequests() {
	for _, b := range e.sim.Awake()[len(e.awake):] {
		if b.HasTarget {
			e.kicks = append(e.kicks, kick{body: b})
		}
	}
	for i := range e.waiting {
		e.serve(&e.waiting[i])
	}
	e.waiting = e.waiting[:0]
	e.applyKicks()
}

func (e *Engine) serve(r *request) {
	b := e.bodyOf(r.entity)
	if r.call == "MoveTo" {
		e.steer(b, r)
		return
	}
	if b == nil || b.Kind != body.Dynamic {
		e.Report(r.entity, r.call, errNotDynamic)
		return
	}
	if r.call == "Sleep" {
		e.lulled = append(e.lulled, b)
		return
	}
	e.lulled = slices.DeleteFunc(e.lulled, func(other *body.Body) bool { return other == b })
	e.sim.Wake(b)

	massless := r.mode == Acceleration || r.mode == VelocityChange
	linear, angular := r.vector, geom.Vec3{}
	if massless {
		linear = linear.Scale(b.Mass)
	}
	switch r.call {
	case "PushAt":
		angular = r.point.Sub(b.WorldCenter()).Cross(linear)
	case "Turn":
		if linear, angular = angular, r.vector; massless {
			angular = new(b.Inertia()).Apply(angular)
		}
	}
	if r.mode == Force || r.mode == Acceleration {
		b.AddLoad(linear, angular)
	} else {
		e.kicks = append(e.kicks, kick{b, linear.Scale(1 / b.Mass), new(b.InverseInertia.Geom()).Apply(angular)})
	}
}

func (e *Engine) steer(b *body.Body, r *request) {
	if b == nil || b.Kind != body.Kinematic {
		e.Report(r.entity, r.call, errors.New("it needs a kinematic body"))
		return
	}
	var fault check.First
	target := geom.Pose{Position: r.point, Rotation: r.rotation}
	linear := fault.Vector(r.call, target.Apply(b.Center.Geom()).Sub(b.WorldCenter()).Scale(1/e.settings.Tick), body.MaxSpeed, " m/s to get there in a tick")
	angular := fault.Vector(r.call, r.rotation.Mul(b.Rotation.Geom().Inverse()).Log().Scale(1/e.settings.Tick), body.MaxSpin, " rad/s")
	if e.reportFault(r.entity, &fault) {
		e.kicks = append(e.kicks, kick{b, linear, angular})
	}
}

// applyKicks adds to the velocity of a dynamic body, and replaces that of a kinematic one.
func (e *Engine) applyKicks() {
	for _, k := range e.kicks {
		switch b := k.body; {
		case !b.Present:
			continue
		case b.Kind == body.Dynamic:
			b.SetVelocity(b.Linear.Geom().Add(k.linear), b.Angular.Geom().Add(k.angular))
		case b.Kind == body.Kinematic:
			e.sim.Steer(b, k.linear, k.angular)
		}
		e.publishVelocity(k.body)
	}
	e.kicks = e.kicks[:0]
}
