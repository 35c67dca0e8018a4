package ragdoll

import (
	"cmp"

	"github.com/clinker-physics/clinker/components"
	"github.com/clinker-physics/clinker/internal/geom"
	"github.com/go-gl/mathgl/mgl64"
)

// Human returns the skeleton of a person of some height in m and mass in kg; zero is 1.8 m or 80 kg. It stands on the
// origin with its arms hanging, and faces +x with its right hand toward +z.
//
// Its bones are "pelvis", "abdomen", "chest" and "head", and then "upper arm", "forearm", "thigh", "shin" and "foot",
// first each after "left " and then each after "right ". A forearm includes its hand.
//
// The masses are those of de Leva (1996) for men, and the heights of the joints are near those of Drillis and
// Contini (1966). The limits, strengths and densities are round figures.
func Human(height, mass float64) []Bone {
	bones := append(trunk(), limbs("left ", -1)...)
	bones = append(bones, limbs("right ", 1)...)
	for i := range bones {
		bones[i].Density = cmp.Or(bones[i].Density, fleshDensity)
		bones[i].scale(cmp.Or(height, 1.8), cmp.Or(mass, 80))
	}
	return bones
}

// Flesh sinks and the lungs float, so that the whole has 974 kg/m³ and floats by its chest.
const (
	fleshDensity = 1040 // kg/m³
	chestDensity = 730  // kg/m³
)

// pitch returns a turn about z, which swings a hanging limb forward.
func pitch(angle float64) mgl64.Quat { return quatOf(geom.Turn(geom.Vec3{Z: angle})) }

// The two tables are for a height of 1 m and a mass of 1 kg. No bone overlaps any but its parent and its children.

func trunk() []Bone {
	return []Bone{{
		Name: "pelvis",
		From: mgl64.Vec3{0, 0.55, -0.03}, To: mgl64.Vec3{0, 0.55, 0.03}, Radius: 0.06, Mass: 0.1117,
	}, {
		Name: "abdomen", Parent: "pelvis",
		From: mgl64.Vec3{0, 0.63, 0}, To: mgl64.Vec3{0, 0.68, 0}, Radius: 0.06, Mass: 0.1633,
		Swing: components.Some(0.45), Cone: mgl64.Vec3{0.2, 1, 0}, Twist: components.Between(-0.35, 0.35),
		Friction: 0.03, Strength: 1.5, Crouch: pitch(-0.5),
	}, {
		Name: "chest", Parent: "abdomen",
		From: mgl64.Vec3{0, 0.71, 0}, To: mgl64.Vec3{0, 0.78, 0}, Radius: 0.072, Mass: 0.1596, Density: chestDensity,
		Swing: components.Some(0.35), Cone: mgl64.Vec3{0.1, 1, 0}, Twist: components.Between(-0.4, 0.4),
		Friction: 0.03, Strength: 1.5, Crouch: pitch(-0.3),
	}, {
		Name: "head", Parent: "chest",
		From: mgl64.Vec3{0, 0.875, 0}, To: mgl64.Vec3{0, 0.945, 0}, Radius: 0.055, Mass: 0.0694,
		Swing: components.Some(0.7), Twist: components.Between(-1.1, 1.1),
		Friction: 0.007, Strength: 0.25,
	}}
}

// limbs returns the arm and the leg on the side where z has some sign.
func limbs(side string, sign float64) []Bone {
	at := func(x, y, outward float64) mgl64.Vec3 { return mgl64.Vec3{x, y, sign * outward} }
	across := mgl64.Vec3{0, 0, 1}
	return []Bone{{
		Name: side + "upper arm", Parent: "chest",
		From: at(0, 0.81, 0.115), To: at(0, 0.63, 0.125), Radius: 0.026, Mass: 0.0271,
		Swing: components.Some(1.9), Cone: at(0.6, -0.1, 0.8), Twist: components.Between(-1.3, 1.3),
		Friction: 0.005, Strength: 0.5, Crouch: pitch(0.8),
	}, {
		Name: side + "forearm", Parent: side + "upper arm",
		From: at(0, 0.63, 0.125), To: at(0, 0.42, 0.125), Radius: 0.022, Mass: 0.0162 + 0.0061,
		Hinge: across, Twist: components.Between(0, 2.5),
		Friction: 0.003, Strength: 0.4, Crouch: pitch(0.6),
	}, {
		Name: side + "thigh", Parent: "pelvis",
		From: at(0, 0.53, 0.052), To: at(0, 0.285, 0.052), Radius: 0.044, Mass: 0.1416,
		Swing: components.Some(1.15), Cone: at(0.7, -0.7, 0.15), Twist: components.Between(-0.6, 0.6),
		Friction: 0.02, Strength: 1.5, Crouch: pitch(1.7),
	}, {
		Name: side + "shin", Parent: side + "thigh",
		From: at(0, 0.285, 0.052), To: at(0, 0.039, 0.052), Radius: 0.03, Mass: 0.0433,
		Hinge: across, Twist: components.Between(-2.5, 0),
		Friction: 0.01, Strength: 1.5, Crouch: pitch(-2.35),
	}, {
		Name: side + "foot", Parent: side + "shin",
		From: at(0, 0.025, 0.052), To: at(0.1, 0.025, 0.052), Radius: 0.025, Mass: 0.0137,
		Hinge: across, Twist: components.Between(-0.8, 0.65),
		Friction: 0.004, Strength: 0.8, Crouch: pitch(0.65),
	}}
}
