package command

import (
	"github.com/clinker-physics/clinker/internal/body"
	"github.com/clinker-physics/clinker/internal/check"
	"github.com/clinker-physics/clinker/internal/geom"
	"github.com/mlange-42/arche/ecs"
)

// Kind says what a command does.
type Kind uint8

// The kinds, named for the engine's methods.
const (
	Push   Kind = iota // by Vector, at the centre of mass
	PushAt             // by Vector, at Point
	Turn               // by Vector
	Wake
	Sleep
	MoveTo // Point and Rotation
)

var names = [...]string{Push: "Push", PushAt: "PushAt", Turn: "Turn", Wake: "Wake", Sleep: "Sleep", MoveTo: "MoveTo"}

// String returns the name of the call.
func (k Kind) String() string { return names[k] }

// KindNamed is the inverse of [Kind.String].
func KindNamed(name string) (Kind, bool) {
	for kind := range names {
		if names[kind] == name {
			return Kind(kind), true
		}
	}
	return 0, false
}

// Mode says how to read the vector of a push or a turn.
type Mode uint8

// The modes.
const (
	Force Mode = iota
	Acceleration
	Impulse
	VelocityChange
)

func (m Mode) ignoresMass() bool { return m == Acceleration || m == VelocityChange }

// Command is one call.
type Command struct {
	Kind          Kind
	Mode          Mode
	Entity        ecs.Entity
	Vector, Point geom.Vec3
	Rotation      geom.Quat
}

func (c *Command) check(fault *check.First) {
	call, limit := c.Kind.String(), body.MaxLoad
	if c.Mode.ignoresMass() {
		limit = body.MaxAcceleration
	}
	fault.Choice(call, uint8(c.Mode), uint8(VelocityChange))
	fault.Vector(call, c.Vector, limit, "")
	fault.Vector(call, c.Point, body.MaxCoordinate, " m")
}

// load returns the force and torque, or the impulses, that a push or a turn gives a body.
func (c *Command) load(b *body.Body) (linear, angular geom.Vec3) {
	if c.Kind == Turn {
		if c.Mode.ignoresMass() {
			return linear, new(b.Inertia()).Apply(c.Vector)
		}
		return linear, c.Vector
	}
	linear = c.Vector
	if c.Mode.ignoresMass() {
		linear = linear.Scale(b.Mass)
	}
	if c.Kind == PushAt {
		angular = c.Point.Sub(b.WorldCenter()).Cross(linear)
	}
	return linear, angular
}
