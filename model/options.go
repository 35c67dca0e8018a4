package model

import (
	"cmp"
	"errors"
	"fmt"

	"github.com/clinker-physics/clinker/internal/body"
)

// BodyOptions say how a model floats and collides. Set no more than one of Draft, Mass and Density. With none, it
// displaces a third of the most that it could.
type BodyOptions struct {
	// Draft is the height in metres of the waterline above the model's lowest point. The body gets the mass and the
	// ballast that float it there, level and upright.
	Draft float64
	// Mass is in kilograms. The body gets the ballast that floats it level and upright, unless it sinks.
	Mass float64
	// Density is that of the model's solid, in kg/m³. The body gets no ballast, so it may float at any angle.
	Density      float64
	WaterDensity float64 // kg/m³; zero is 1000

	Colliders int // the most convex hulls, up to MaxColliders; zero is 128
	// Tolerance is in metres. No collider is spent where the others are this near to the surface. Zero is a
	// four-hundredth of the model's length.
	Tolerance float64

	// Progress, if it is not nil, is told the share of the work that is done, from 0 to 1, on the caller's goroutine.
	Progress func(done float64)
}

func (o *BodyOptions) check() error {
	limits := []struct {
		field, unit string
		value, most float64
	}{
		{"Draft", "m", o.Draft, body.MaxSize},
		{"Mass", "kg", o.Mass, body.MaxMass},
		{"Density", "kg/m³", o.Density, 1e6},
		{"WaterDensity", "kg/m³", o.WaterDensity, 1e6},
		{"Tolerance", "m", o.Tolerance, body.MaxSize},
		{"Colliders", "hulls", float64(o.Colliders), MaxColliders},
	}
	for _, l := range limits {
		if !(l.value >= 0 && l.value <= l.most) {
			return fmt.Errorf("%s is %g; it must be from 0 to %g %s", l.field, l.value, l.most, l.unit)
		}
	}
	if o.Draft > 0 && o.Mass+o.Density > 0 || o.Mass > 0 && o.Density > 0 {
		return errors.New("the options Draft, Mass and Density each decide the others; give only one")
	}
	return nil
}

func (o BodyOptions) withDefaults(length float64) BodyOptions {
	o.WaterDensity = cmp.Or(o.WaterDensity, 1000)
	o.Colliders = cmp.Or(o.Colliders, 128)
	o.Tolerance = cmp.Or(o.Tolerance, length/400)
	if o.Progress == nil {
		o.Progress = func(float64) {}
	}
	return o
}
