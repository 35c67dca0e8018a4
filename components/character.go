package components

import "github.com/go-gl/mathgl/mgl64"

// Character makes a body an upright capsule that walks and swims. Its origin is the capsule's centre.
// Spawn one with character.Spawn.
type Character struct {
	// What the player asks for.
	Velocity mgl64.Vec3 // m/s in world axes, over the ground or through the water; y counts only for swimming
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
}
