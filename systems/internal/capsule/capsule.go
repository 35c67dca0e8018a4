// Package capsule has the defaults and the bounds of a walker's size, on which characters, movers and ragdolls must agree.
package capsule

import (
	"cmp"
	"math"

	"github.com/clinker-physics/clinker/components"
	"github.com/clinker-physics/clinker/internal/check"
)

// DefaultRadius is that of a person.
const DefaultRadius = 0.3 // m

// Stated is a size as a game gives it. What is zero or unset takes its default.
type Stated struct {
	Radius, Height, CrouchHeight float64                      // m
	StepHeight                   components.Optional[float64] // m
	MaxSlope                     float64                      // rad
}

// Size is a size with its defaults.
type Size struct {
	Radius, Height, CrouchHeight, StepHeight float64 // m
	MaxSlope                                 float64 // rad
}

// Read fills in the defaults. A fault is named as a field of the type owner.
func (c Stated) Read(owner string, fault *check.First) (s Size) {
	var own check.First // Joining the names allocates, so it waits for a fault.
	s.Radius = own.Between("Radius", cmp.Or(c.Radius, DefaultRadius), 0.01, 100, " m")
	s.Height = own.Between("Height", cmp.Or(c.Height, 1.8), 2*s.Radius, 1000, " m")
	crouchHeight := cmp.Or(c.CrouchHeight, max(2*s.Radius, 2.0/3*s.Height))
	s.CrouchHeight = own.Between("CrouchHeight", crouchHeight, 2*s.Radius, s.Height, " m")
	s.StepHeight = own.Between("StepHeight", c.StepHeight.Or(min(0.35, s.Height/2)), 0, s.Height, " m")
	s.MaxSlope = own.Between("MaxSlope", cmp.Or(c.MaxSlope, 50*math.Pi/180), 0, 1.5, " rad")
	if own.Err != nil {
		fault.Fail(owner+"."+own.Field, own.Err)
	}
	return s
}

// OfCharacter is [Stated.Read] for a character.
func OfCharacter(c *components.Character, fault *check.First) Size {
	stated := Stated{
		Radius: c.Radius, Height: c.Height, CrouchHeight: c.CrouchHeight,
		StepHeight: c.StepHeight, MaxSlope: c.MaxSlope,
	}
	return stated.Read("Character", fault)
}

// Shape returns the capsule of a whole height, caps included. The character system tells by its very bits whether a new
// character is crouched.
func Shape(radius, height float64) components.Shape {
	return components.Capsule(radius, float64(height/2)-radius)
}
