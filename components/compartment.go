package components

import "github.com/go-gl/mathgl/mgl64"

// Compartment makes a part's convex Shape a space of enclosed air. It displaces water, and what lies
// in it is dry until it floods.
type Compartment struct {
	Open bool    // Its top face, toward its own +y, is open, so it floods over the rim.
	Pump float64 // m³/s that is pumped out; negative pumps in
	Bilge
}

// Bilge is the water in a compartment. Each tick writes it, and a game may too.
type Bilge struct {
	Water float64 // m³
	// Swamped is set once it is nine tenths full or level with the sea, until it is down to a twentieth.
	Swamped bool
}

// MaxBilges is the most compartments that are found in one [Hollow] body.
const MaxBilges = 16

// DefaultGap is the Gap of a [Hollow] that sets none, in metres.
const DefaultGap = 0.02

// Hollow, on a body, has its compartments and their leaks found from its Buoyant parts. After an
// edit they are found anew, over the next third of a second or so.
type Hollow struct {
	Gap    float64          // m; narrower gaps between parts are watertight. Zero is DefaultGap.
	Pump   float64          // m³/s that is pumped out of each compartment
	Bilges [MaxBilges]Bilge // of the compartments, the largest first
	Up     mgl64.Vec3       // the side on which it may be open, in the body's axes; zero is y
	// Dormant lets it be on a group, where it does nothing. Merge leaves a boat's own settings so, for when
	// that is taken off again.
	Dormant bool
}

// Leak, on an entity below a body, is a hole at its origin between the sea and the nearest compartment.
type Leak struct {
	Area      float64 // m²; zero is plugged
	Discharge float64 // the coefficient of discharge; zero is 0.6
}
