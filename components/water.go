package components

import "github.com/go-gl/mathgl/mgl64"

// Buoyant makes a part displace water. Where parts of one body overlap, the overlap
// counts once.
type Buoyant struct{}

// Water is an endless sea, or with a Pool a bounded body of water. There may be several. Where they
// overlap a pool counts before a sea, and then the one with the higher level.
type Water struct {
	Level   float64    // m, the height of the calm surface
	Density float64    // kg/m³; zero is 1000
	Current mgl64.Vec3 // m/s
	Pool    Pool
	Waves   [MaxWaves]Wave
}

// Pool bounds a [Water]. The zero value is no bounds.
type Pool struct {
	Min, Max mgl64.Vec2 // m, the corners in the world's x and z
	Depth    float64    // m below the level; zero is bottomless
}

// MaxWaves is the number of wave trains in a [Water].
const MaxWaves = 8

// Wave is a train of deep-water waves. At time t it raises the surface at (x, z) by
//
//	Amplitude · sin(k·(x·cos(Heading) + z·sin(Heading)) − ω·t + Phase)
//
// where k = 2π/Length and ω = √(g·k), which is all that a shader needs to match it.
type Wave struct {
	Amplitude float64 // m, half the height from trough to crest; zero is no wave
	Length    float64 // m
	Heading   float64 // rad, from +x toward +z
	Phase     float64 // rad
}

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

// Propeller, on a body or below one, pushes at its entity's origin as far as it is under water.
type Propeller struct {
	Thrust mgl64.Vec3 // N, along the entity's own axes
	Radius float64    // m; zero is 0.15
}

// Sail, on a body or below one, is a flat plate that the air pushes while it is out of the water. It
// faces along its entity's own x.
type Sail struct {
	Area float64 // m²
}

// Wind is the motion of the air everywhere. If several entities have one, they add.
type Wind struct {
	Velocity mgl64.Vec3 // m/s
}

// Hydrodynamics, on a body, adjusts how water resists it. Each setting has a default
// that suits a boat, so most bodies need none.
type Hydrodynamics struct {
	// PressureDrag is the drag coefficient of a flat face that meets the flow square on.
	// The default is 1.
	PressureDrag Optional[float64]
	// SkinFriction is the coefficient of drag along the wet surface. The default is 0.005.
	SkinFriction Optional[float64]
	// Lift scales the force on a face that meets the flow at a slant, which is what makes
	// a keel, a rudder or a planing hull work. The default is 1.
	Lift Optional[float64]
	// Damping scales the energy that heaving and rolling lose to the waves they make.
	// The default is 1.
	Damping Optional[float64]
	// AddedMass scales the mass of the water that must move with the body. The default is 1.
	AddedMass Optional[float64]
}

// Inviscid returns settings under which water lifts a body and does not resist it at all.
func Inviscid() Hydrodynamics {
	none := Some(0.0)
	return Hydrodynamics{none, none, none, none, none}
}
