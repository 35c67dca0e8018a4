package components

import "github.com/go-gl/mathgl/mgl64"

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
