package components

import "github.com/go-gl/mathgl/mgl64"

// Compartment makes a part's convex Shape a space of enclosed air. It displaces water, and what lies
// in it is dry until it floods. One that is set in a solid part is hollowed out of it.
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
	// Pressure is that of the air over the water, in Pa above the atmosphere's. It is zero unless the air is trapped.
	Pressure float64
}

// MaxBilges is how many of the compartments that are found in a [Hollow] body have their water in the component.
// The buoyancy system keeps that of any more.
const MaxBilges = 16

// DefaultGap is the Gap of a [Hollow] that sets none, in metres. A hull that is less than 0.8 m broad gets a
// fortieth of its breadth.
const DefaultGap = 0.02

// Hollow, on a body, has its compartments and their leaks found from its Buoyant parts. After an
// edit they are found anew, over the next half second or so.
type Hollow struct {
	Gap    float64          // m; narrower gaps between parts are watertight. Zero is DefaultGap.
	Pump   float64          // m³/s that is pumped out of each compartment
	Bilges [MaxBilges]Bilge // of the first compartments, in the order that the buoyancy system lists them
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

// Door, on an entity below a body, is a door or a hatch between two compartments, declared or found. It is a
// rectangle in the entity's xy plane, centred on its origin, and joins the compartments on either side along its z.
// It needs no hole in the wall. If it stands in one, it closes that.
type Door struct {
	Width, Height float64 // m, along x and y; zero is 1
	Open          float64 // the share of its area, from 0 for shut to 1
	Discharge     float64 // the coefficient of discharge; zero is 0.6
}
