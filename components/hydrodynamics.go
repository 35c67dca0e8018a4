package components

import "github.com/go-gl/mathgl/mgl64"

// Propeller, on a body or below one, pushes at its entity's origin as far as it is under water. Its wash acts on
// the foils behind it.
type Propeller struct {
	Thrust mgl64.Vec3 // N, along the entity's own axes
	Radius float64    // m; zero is 0.15
	// With either of these, Thrust is the most that it gives, and it gives less as it goes faster.
	Power      float64 // W at the shaft; zero is no bound
	PitchSpeed float64 // m/s at which it gives nothing; zero is no bound
}

// Sail, on a body or below one, is a cloth that the air pushes while it is out of the water. It
// faces along its entity's own x, and bellies to whichever side is its lee.
type Sail struct {
	Area   float64           // m²
	Camber Optional[float64] // the depth of its belly over its chord; 0 is flat, and the default is 0.1
	Aspect float64           // the square of its height over its area; zero is 3
}

// Wind is the motion of the air everywhere. If several entities have one, they add. It pushes on sails, and on
// what is dry of any body with a Buoyant part.
type Wind struct {
	Velocity mgl64.Vec3 // m/s
}

// Hydrodynamics, on a body, adjusts how water resists it. The defaults follow from the body's shape
// and speed, so most bodies need none.
type Hydrodynamics struct {
	// PressureDrag is the drag coefficient of a flat face that meets the flow square on. It scales the
	// drag of waves, of a transom and of the wind alike. The default is 1.
	PressureDrag Optional[float64]
	// SkinFriction is the coefficient of drag along the wet surface. By default it follows from the Reynolds number.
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
