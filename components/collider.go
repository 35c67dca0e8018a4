package components

import "github.com/go-gl/mathgl/mgl64"

// DefaultFriction is the friction of a [Collider] that sets none.
const DefaultFriction = 0.6

// Collider makes a part collide. One with no body above it is static.
type Collider struct {
	Friction    Optional[float64] // The default is DefaultFriction.
	Restitution float64           // 0 to 1: the share of its speed that a hit gives back
	// RollingResistance slows a round shape that rolls. It is the resisting force
	// over the normal force: about 0.01 for a tyre on a road, and 0.3 in sand.
	RollingResistance float64
	// SurfaceVelocity, in m/s along the part's own axes, carries along whatever lies on
	// the part, as a conveyor belt does.
	SurfaceVelocity mgl64.Vec3

	// Two parts meet if each one's Layers has a bit in the other's Mask.
	Layers uint32 // Zero is bit 0.
	Mask   uint32 // Zero is every bit.

	FrictionRule    Rule
	RestitutionRule Rule
	// Sensor makes the part report what overlaps it, and stop nothing.
	Sensor bool
	// Hook has the engine's contact hook, if it has one, asked about the part's contacts in each tick.
	Hook bool
	// Ladder lets characters climb the part.
	Ladder bool
}

// Rule makes one coefficient from those of two parts. Where their rules differ, the
// one later in this list wins.
type Rule uint8

// The rules.
const (
	Usual Rule = iota // the geometric mean of frictions, and the greater restitution
	Average
	Least
	Product
	Greatest
)
