// Package ballast loads a solid so that it floats level and upright.
//
// A body floats level if its centre of mass G is over its centre of buoyancy B, and upright if G is under its
// metacentre M, which lies over B by the least second moment of the waterplane over the volume displaced. The package
// asks those of the hull that the simulation will float, with the air that it encloses, so the two agree.
package ballast

import (
	"fmt"
	"math"

	"github.com/clinker-physics/clinker/internal/geom"
	"github.com/clinker-physics/clinker/internal/hydro"
	"github.com/clinker-physics/clinker/internal/shape"
	"github.com/clinker-physics/clinker/internal/survey"
)

// Wish is how deep a solid should float. No more than one field is set. With none it displaces a third of what it could.
type Wish struct {
	Waterline    float64 // m above y = 0
	Displacement float64 // m³
	// Share of the solid's own volume that it displaces. Its mass is then spread evenly, whether or not that is stable.
	Share float64
}

// Loading is what makes a solid float as wished.
type Loading struct {
	Displacement float64   // m³ of water that weigh as much as it does
	Waterline    float64   // m above y = 0; if it sinks, the height of its centre
	Centroid     geom.Vec3 // of the solid
	Center       geom.Vec3 // where its centre of mass belongs
	Hollow       bool      // It keeps the water out of some air.
	Leaks        int       // holes in the walls around that air
}

var up = geom.Axis(1)

// Load finds the loading of a closed mesh. The settings are those by which the simulation will survey it.
func Load(mesh *shape.Mesh, wish Wish, settings survey.Settings) (Loading, error) {
	solid := hydro.Piece{
		Pose:  geom.Pose{Rotation: geom.Identity},
		Shape: shape.Shape{Kind: shape.Surface, Size: geom.Splat(1), Mesh: mesh},
	}
	moments := solid.Shape.Moments()
	if wish.Share > 0 {
		wish.Displacement = wish.Share * moments.Amount
	}
	v := newVessel(solid, settings, wish)
	loading := Loading{Displacement: wish.Displacement, Centroid: moments.Center(), Center: moments.Center(), Hollow: len(v.dry) > 0}
	loading.Leaks = v.leaks()
	if wish.Waterline > v.deepest() {
		return Loading{}, fmt.Errorf("the water would come over it; it floats no deeper than %.3g m", v.deepest())
	}
	if wish.Displacement >= v.watertight() {
		loading.Waterline = loading.Centroid.Y
		return loading, nil
	}

	var cut hydro.Cut
	loading.Waterline = v.float(wish, &cut)
	if !(cut.Volume > 0) {
		return Loading{}, fmt.Errorf("it would displace nothing; what keeps the water out begins at %.3g m", v.Bounds().Min.Y)
	}
	if wish.Displacement == 0 {
		loading.Displacement = cut.Volume
	}
	if wish.Share == 0 {
		loading.Center = cut.Center().With(1, min(loading.Centroid.Y, highestCenter(&cut)))
	}
	return loading, nil
}

// highestCenter returns the height of a centre of mass that leaves a boat stiff enough to be walked on.
func highestCenter(cut *hydro.Cut) float64 {
	const stiffness = 0.15 // GM over the beam; ships have 0.03 to 0.1, and small craft up to 0.3
	area := cut.Waterplane.Amount
	if area <= 0 {
		return cut.Center().Y
	}
	spread := cut.Waterplane.Spread()
	mean, skew := float64((spread.Diagonal.X+spread.Diagonal.Z)/2), float64((spread.Diagonal.X-spread.Diagonal.Z)/2)
	least := max(0, mean-math.Sqrt(float64(skew*skew)+float64(spread.Off.Y*spread.Off.Y)))
	beam := math.Sqrt(12 * least / area) // of the rectangle with that moment
	return cut.Center().Y + least/cut.Volume - float64(stiffness*beam)
}
