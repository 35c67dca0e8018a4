package physics

import (
	"github.com/clinker-physics/clinker/internal/check"
	"github.com/clinker-physics/clinker/internal/geom"
	"github.com/clinker-physics/clinker/systems/internal/command"
	"github.com/clinker-physics/clinker/systems/internal/fold"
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
	e.submit(command.Command{Kind: command.Push, Entity: entity, Mode: command.Mode(mode), Vector: geom.V(vector)})
}

// PushAt is [Engine.Push] at a point in the world, so it also turns the body.
func (e *Engine) PushAt(entity ecs.Entity, mode PushMode, vector, point mgl64.Vec3) {
	e.submit(command.Command{
		Kind: command.PushAt, Entity: entity, Mode: command.Mode(mode), Vector: geom.V(vector), Point: geom.V(point),
	})
}

// Turn is the angular [Engine.Push].
func (e *Engine) Turn(entity ecs.Entity, mode PushMode, vector mgl64.Vec3) {
	e.submit(command.Command{Kind: command.Turn, Entity: entity, Mode: command.Mode(mode), Vector: geom.V(vector)})
}

// Wake wakes a body and its island.
func (e *Engine) Wake(entity ecs.Entity) {
	e.submit(command.Command{Kind: command.Wake, Entity: entity})
}

// Sleep stops a body and its island, and puts them to sleep before they next move.
func (e *Engine) Sleep(entity ecs.Entity) {
	e.submit(command.Command{Kind: command.Sleep, Entity: entity})
}

// MoveTo gives a kinematic body the velocity that brings it to a pose in the next tick, so that
// it carries and pushes other bodies on the way. Unless it is moved again, it then stops.
func (e *Engine) MoveTo(entity ecs.Entity, position mgl64.Vec3, rotation mgl64.Quat) {
	var fault check.First
	turn := fold.ReadRotation("MoveTo", rotation, &fault)
	if e.attach().Problems.Sound(entity, &fault) {
		e.submit(command.Command{Kind: command.MoveTo, Entity: entity, Point: geom.V(position), Rotation: turn})
	}
}

func (e *Engine) submit(c command.Command) {
	e.attach()
	if e.closed {
		e.Report(c.Entity, c.Kind.String(), ErrClosed)
		return
	}
	e.parts.Commands.Submit(c, e.ticker.folded)
}
