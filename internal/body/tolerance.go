package body

import "github.com/clinker-physics/clinker/internal/kernel"

// Lengths in metres, all derived from one slop.
const (
	// Slop is the gap within which two surfaces count as touching.
	Slop = kernel.Slop
	// Speculative is the gap within which they get a contact, so that the solver
	// can stop them as they meet.
	Speculative = kernel.Speculative
	// Drift is how far two bodies may move against each other before their
	// contact points are found anew.
	Drift = 2 * Slop
	// Padding is the room that a body has in its broad-phase box.
	Padding = kernel.Padding
	// Flush is how far out of line the faces of two parts may be and still form one surface.
	Flush = kernel.Flush
)

// Limits. Input beyond them is refused, and the solver keeps speeds within them.
const (
	MinSize       = Slop / 10 // m, of a half extent or a radius
	MaxSize       = 1e5       // m
	MaxCoordinate = 1e7       // m
	MaxSpeed      = 1000      // m/s
	MaxSpin       = 500       // rad/s
	MinMass       = 1e-9      // kg
	MaxMass       = 1e15      // kg

	MaxLoad         = 1e18 // N or N·m
	MaxAcceleration = 1e6  // m/s² or rad/s²
)
