package buoyancy

import (
	"fmt"

	"github.com/go-gl/mathgl/mgl64"
	"github.com/mlange-42/arche/ecs"
)

// Hydrostatics is how a body would float in calm water, upright and free to trim. Up is its own y,
// and its length is along the longer of its own x and z. Points are in its own axes.
type Hydrostatics struct {
	Floats       bool    // If not, only Displacement, the centres and SpareLoad mean anything.
	Displacement float64 // kg: its mass with the water aboard
	Draft        float64 // m, of its lowest buoyant point
	Trim         float64 // rad; positive raises the positive end of its length
	// SpareLoad is how many more kg would bring the water to its lowest rim, or put it under.
	SpareLoad float64

	CenterOfMass, CenterOfBuoyancy mgl64.Vec3 // m
	// MetacentricHeight is in metres, for heeling. If it is negative the body will not stay upright.
	MetacentricHeight float64
	// RightingArms is the righting curve: the lever in metres that opposes a heel of 0, 5, … 180
	// degrees, right-handed about its length. No water is let in or out.
	RightingArms [37]float64
	// FloodingHeel is the least of those heels, in radians, that puts a rim under; π if none does.
	FloodingHeel float64
}

// Hydrostatics reads the game's edits, and works out how a body would float in water of a given
// density; zero is 1000 kg/m³. It needs no Water and no tick. Loose cargo does not count.
func (s *System) Hydrostatics(entity ecs.Entity, density float64) (Hydrostatics, error) {
	if density == 0 {
		density = 1000
	} else if !(density > 0 && density <= 1e6) {
		return Hydrostatics{}, fmt.Errorf("buoyancy: Hydrostatics: density is %g; it must be from 0 to 1e6 kg/m³", density)
	}
	if err := s.parts.SyncAround(entity); err != nil {
		return Hydrostatics{}, fmt.Errorf("buoyancy: Hydrostatics: %w", err)
	}
	b := s.parts.Folder.BodyOf(entity)
	if b == nil {
		return Hydrostatics{}, fmt.Errorf("buoyancy: Hydrostatics: entity %d is not a body, or it is set aside", entity.ID())
	}
	loading := s.interiors.loading(b)
	loading.Doors = s.interiors.doorsOf(b)
	h, ok := s.baker.Hydrostatics(&s.floaters.of(b).Floater, loading, density)
	if !ok || b.Mass == 0 {
		return Hydrostatics{}, fmt.Errorf("buoyancy: Hydrostatics: entity %d needs a Buoyant part and one with Mass", entity.ID())
	}
	return Hydrostatics{
		Floats: h.Floats, Displacement: h.Displacement, Draft: h.Draft, Trim: h.Trim, SpareLoad: h.SpareLoad,
		CenterOfMass: h.CenterOfMass.Array(), CenterOfBuoyancy: h.CenterOfBuoyancy.Array(),
		MetacentricHeight: h.MetacentricHeight, RightingArms: h.RightingArms, FloodingHeel: h.FloodingHeel,
	}, nil
}
