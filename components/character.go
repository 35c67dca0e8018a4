package components

import "github.com/go-gl/mathgl/mgl64"

// Character makes a body an upright capsule that walks and swims. Its origin is the capsule's centre.
// Spawn one with character.Spawn.
type Character struct {
	// What the player asks for.
	Velocity mgl64.Vec3 // m/s in world axes, over the ground or through the water; upward counts only for swimming and on a ladder
	Jump     float64    // m/s upward. The next tick clears it, and jumps if there is ground or water to jump from.
	Crouch   bool       // It stands up again as soon as there is room.

	Radius       float64           // m; zero is 0.3
	Height       float64           // m; zero is 1.8
	CrouchHeight float64           // m; zero is two thirds of Height
	StepHeight   Optional[float64] // m; the default is 0.35
	MaxSlope     float64           // rad; zero is 50°
	// Grip is the most that its legs can push with, as a multiple of its weight. Zero is 1.5.
	Grip       float64
	AirControl Optional[float64] // m/s²; the default is 4

	// Climb has it pull itself onto a ledge that it walks or jumps against. A swimmer always does.
	Climb bool
	// Reach is how far above its feet a ledge may be, in metres, and how far from its middle a load or a seat. The
	// default is 1.3 times its height.
	Reach Optional[float64]
	// Strength is the most kilograms that it can carry. The default is half its own mass.
	Strength Optional[float64]
	// Hands is where it holds a load, in metres from its middle along its own axes. Zero is just ahead of the way it walks.
	Hands mgl64.Vec3
}
