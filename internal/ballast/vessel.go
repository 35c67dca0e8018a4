package ballast

import (
	"cmp"
	"slices"

	"github.com/clinker-physics/clinker/internal/geom"
	"github.com/clinker-physics/clinker/internal/hydro"
	"github.com/clinker-physics/clinker/internal/survey"
)

// vessel is a solid with the air that stays dry in it.
type vessel struct {
	*hydro.Hull
	dry, flooded []*hydro.Compartment
}

// newVessel counts the air only if most of it stays dry, and that is much or lies under the waterline. So a small well on
// the deck drains freely, and a moon pool is part of the sea.
func newVessel(solid hydro.Piece, settings survey.Settings, wish Wish) *vessel {
	const much = 0.1 // of the solid's volume
	pieces := []hydro.Piece{solid}
	var scratch hydro.Scratch
	bare := &vessel{Hull: hydro.NewCarving(pieces, nil).Hull(nil, &scratch)}
	v := &vessel{Hull: hydro.NewCarving(pieces, nil).Hull(survey.New(pieces, settings).Finish().Found, &scratch)}

	waterline := v.float(wish, new(hydro.Cut))
	isHoled := func(o hydro.Opening) bool { return !o.Rim && o.Point.Y < waterline }
	holed := map[int]bool{} // by hold
	for _, c := range v.Compartments {
		holed[c.Hold] = holed[c.Hold] || slices.ContainsFunc(c.Openings, isHoled)
	}
	for _, c := range v.Compartments {
		if holed[c.Hold] {
			v.flooded = append(v.flooded, c)
		} else {
			v.dry = append(v.dry, c)
		}
	}
	if capacity(v.dry) <= capacity(v.flooded) {
		return bare
	}
	if capacity(v.dry) < much*bare.Volume && floorOf(v.lowest()) > waterline {
		return bare
	}
	return v
}

func floorOf(c *hydro.Compartment) float64 { return c.Bounds().Min.Y }

// lowest returns the dry compartment that reaches deepest. There must be one.
func (v *vessel) lowest() *hydro.Compartment {
	return slices.MinFunc(v.dry, func(a, b *hydro.Compartment) int { return cmp.Compare(floorOf(a), floorOf(b)) })
}

func capacity(compartments []*hydro.Compartment) (sum float64) {
	for _, c := range compartments {
		sum += c.Capacity
	}
	return sum
}

func (v *vessel) leaks() (count int) {
	for _, c := range v.Compartments {
		for _, o := range c.Openings {
			if !o.Rim {
				count++
			}
		}
	}
	return count
}

func (v *vessel) watertight() float64 { return v.Volume - capacity(v.flooded) }

// Cut sets sum to what lies under a plane and keeps the water out.
func (v *vessel) Cut(plane geom.Plane, sum *hydro.Cut) {
	v.Hull.Cut(plane, sum)
	for _, c := range v.flooded {
		var lost hydro.Cut
		c.Cut(plane, &lost)
		sum.Volume -= lost.Volume
		sum.Moment = sum.Moment.Sub(lost.Moment)
		sum.Waterplane.AddScaled(&lost.Waterplane, -1)
	}
}

// float returns the height of the waterline, and sets cut to what lies under it.
func (v *vessel) float(wish Wish, cut *hydro.Cut) float64 {
	const usual = 1.0 / 3
	if wish.Waterline > 0 {
		v.Cut(geom.Plane{Normal: up, Offset: wish.Waterline}, cut)
		return wish.Waterline
	}
	displacement := wish.Displacement
	if displacement == 0 {
		v.Cut(geom.Plane{Normal: up, Offset: v.deepest()}, cut)
		displacement = usual * cut.Volume
	}
	return hydro.Fill(v, up, displacement, v.watertight(), cut).Offset
}

// deepest returns the waterline at which it goes under, or its lowest hold fills over the rim.
func (v *vessel) deepest() float64 {
	const margin = 0.01 // of its height, since a hull may be drawn only up to its waterline
	bounds := v.Bounds()
	height := bounds.Max.Y
	for _, c := range v.dry {
		for _, o := range c.Openings {
			if o.Rim && c.Hold == v.lowest().Hold {
				height = min(height, o.Point.Y)
			}
		}
	}
	return height + float64(margin*(bounds.Max.Y-bounds.Min.Y))
}
