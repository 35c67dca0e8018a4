// Package mover slides a capsule without mass along a wanted path, for games that want exact control.
//
// [Mover.Move] is a query. It keeps no state and changes nothing in the world, so gravity, jumping and
// riding a platform are the game's. Up is opposite to the engine's gravity, or +y if there is none.
package mover

import (
	"errors"
	"fmt"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/clinker-physics/clinker/components"
	"github.com/clinker-physics/clinker/internal/body"
	"github.com/clinker-physics/clinker/internal/check"
	"github.com/clinker-physics/clinker/internal/geom"
	"github.com/clinker-physics/clinker/systems/internal/capsule"
	"github.com/clinker-physics/clinker/systems/internal/core"
	"github.com/clinker-physics/clinker/systems/internal/store"
	"github.com/clinker-physics/clinker/systems/physics"
)

// Mover is the settings of an upright capsule. The zero value is a person.
type Mover struct {
	Radius     float64                      // m; zero is 0.3
	Height     float64                      // m; zero is 1.8
	StepHeight components.Optional[float64] // m; the default is 0.35, or half of Height if that is less
	MaxSlope   float64                      // rad; zero is 50°
	Filter     physics.Filter               // what it cannot pass through
}

// Result is how a move ended.
type Result struct {
	Feet mgl64.Vec3 // m, in the world: the capsule's lowest point
	// Standing is whether ground holds it up. It is false after any path that leads upward.
	Standing bool
	// Ground is zero unless it stands. On the edge of a step, its normal and material are those of the tread.
	Ground Contact
	// Trapped is whether it began inside something with no way out. It has then not moved.
	Trapped bool
	// Contacts is the slice that was given, and then what the capsule met, in order, the ground included.
	Contacts []Contact
}

// Contact is a place where the capsule touched a part.
type Contact struct {
	physics.Ref
	Point    mgl64.Vec3 // m, in the world, on the part's surface
	Normal   mgl64.Vec3 // a unit vector out of that surface
	Velocity mgl64.Vec3 // m/s, of the surface there, a conveyor's included

	// These are zero unless the part is a mesh or a height field.
	Triangle int // as in [physics.Hit]
	Material uint8
}

// maxPath bounds the work of one call, which grows with the length that it slides or walks.
const maxPath = 1e5 // m

// Move takes the capsule from where its feet are along a path, in metres, and appends what it meets to contacts.
// It sees the world as other queries do, and any number of goroutines may call it whenever they may call those.
// With an error, the feet stay where they were.
func (m Mover) Move(engine *physics.Engine, feet, path mgl64.Vec3, contacts []Contact) (Result, error) {
	result := Result{Feet: feet, Contacts: contacts}
	if engine == nil {
		return result, errors.New("mover: the engine is nil")
	}
	var fault check.First
	settings := m.read(&fault)
	origin := fault.Vector("feet", geom.V(feet), body.MaxCoordinate, " m")
	wanted := fault.Vector("path", geom.V(path), maxPath, " m")
	if fault.Err != nil {
		return result, fmt.Errorf("mover: %s: %w", fault.Field, fault.Err)
	}

	t := takeTrip()
	defer returnTrip(t)
	t.begin(core.Of(engine), m.Filter, settings, origin)
	result.Trapped = !t.escape()
	if !result.Trapped {
		t.follow(wanted)
	}

	result.Feet = origin.Add(t.feet).Array()
	if t.standing {
		tread := t.tread(&t.ground.touch)
		t.note(&tread)
		result.Standing = true
		result.Ground = contactOf(&tread, origin)
	}
	for i := range t.met {
		result.Contacts = append(result.Contacts, contactOf(&t.met[i], origin))
	}
	return result, nil
}

// settings are those of a Mover, with their defaults.
type settings struct {
	radius, height, stepHeight float64 // m
	sinSlope, cosSlope         float64 // of the steepest ground
}

func (m *Mover) read(fault *check.First) (s settings) {
	stated := capsule.Stated{Radius: m.Radius, Height: m.Height, StepHeight: m.StepHeight, MaxSlope: m.MaxSlope}
	size := stated.Read("Mover", fault)
	s.radius = size.Radius
	s.height = size.Height
	s.stepHeight = size.StepHeight
	if fault.Err == nil {
		s.sinSlope, s.cosSlope = geom.SinCos(size.MaxSlope + angleMargin)
	}
	return s
}

func contactOf(c *touch, origin geom.Vec3) Contact {
	part, owner := c.part, c.part.Body
	point := origin.Add(c.point)
	belt := owner.UnitPose().Rotation.Rotate(part.Surface.Geom()).Reject(c.normal)
	contact := Contact{
		Ref:      physics.Ref{Part: store.EntityOf(part.Tag), Body: store.EntityOf(owner.Tag)},
		Point:    point.Array(),
		Normal:   c.normal.Array(),
		Velocity: owner.VelocityAt(point).Add(belt).Array(),
	}
	if mesh := part.Shape.Mesh; mesh != nil {
		contact.Triangle = mesh.Number(c.triangle)
		contact.Material = mesh.Material(c.triangle)
	}
	return contact
}
