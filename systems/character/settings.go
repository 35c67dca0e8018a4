package character

import (
	"cmp"

	"github.com/clinker-physics/clinker/components"
	"github.com/clinker-physics/clinker/internal/check"
	"github.com/clinker-physics/clinker/internal/geom"
	"github.com/clinker-physics/clinker/systems/internal/capsule"
)

// settings are those of a Character, with their defaults.
type settings struct {
	radius, height, crouchHeight float64 // m
	stepHeight                   float64 // m
	grip                         float64 // the coefficient of friction of its feet
	airControl                   float64 // m/s²
	reach                        float64 // m
	minCos, maxTan               float64 // of the steepest ground
}

func readSettings(c *components.Character, fault *check.First) (s settings) {
	fault.Vector("Character.Velocity", geom.V(c.Velocity), 100, " m/s")
	fault.Between("Character.Jump", c.Jump, 0, 100, " m/s")
	size := capsule.OfCharacter(c, fault)
	s.radius = size.Radius
	s.height = size.Height
	s.crouchHeight = size.CrouchHeight
	s.stepHeight = size.StepHeight
	s.grip = fault.Between("Character.Grip", cmp.Or(c.Grip, 1.5), 0, 100, "")
	s.airControl = fault.Between("Character.AirControl", c.AirControl.Or(4), 0, 1000, " m/s²")
	s.reach = fault.Between("Character.Reach", c.Reach.Or(1.3*s.height), 0, 2000, " m")
	fault.Between("Character.Strength", c.Strength.Or(0), 0, 1e9, " kg")
	fault.Vector("Character.Hands", geom.V(c.Hands), s.reach, " m")
	sin, cos := geom.SinCos(size.MaxSlope)
	s.minCos = cos
	s.maxTan = sin / cos
	return s
}

// scaled returns a length that suits a person, for a character that may be a mouse.
func (s *settings) scaled(length float64) float64 {
	return float64(length * min(1, s.radius/capsule.DefaultRadius))
}

func (s *settings) heightWhen(crouched bool) float64 {
	if crouched {
		return s.crouchHeight
	}
	return s.height
}

func (s *settings) capsule(crouched bool) components.Shape {
	return capsule.Shape(s.radius, s.heightWhen(crouched))
}
