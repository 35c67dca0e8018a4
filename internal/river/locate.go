package river

import (
	"math"

	"github.com/clinker-physics/clinker/internal/geom"
)

// Place is where a point is in a river.
type Place struct {
	Height  float64 // of the surface
	span    *span
	t, side float64
}

// Flow returns the water there.
func (p Place) Flow() Flow { return p.span.flow(p.t, p.side) }

// Locate reports false if a point is beyond the banks or the ends, or under the bed. Where the river passes
// over itself, the higher water counts.
func (r *River) Locate(point geom.Vec3) (best Place, found bool) {
	spot := geom.Box{Min: point, Max: point}
	for i := range r.stretches {
		s := &r.stretches[i]
		if !s.reach.Overlaps(spot) {
			continue
		}
		for slice := range s.slices {
			if !s.slices[slice].reach.Overlaps(spot) {
				continue
			}
			place, within := s.locate(point, slice)
			if within && point.Y >= r.bed(place.Height) && (!found || place.Height > best.Height) {
				best, found = place, true
			}
		}
	}
	return best, found
}

// locate finds the cross section through a point by Newton's method.
func (s *stretch) locate(point geom.Vec3, slice int) (Place, bool) {
	const (
		iterations = 16
		tolerance  = 1e-7 // m; rounding at the edge of the world is well below it
	)
	past, short := s.gates[slice].ahead(point), -s.gates[slice+1].ahead(point)
	if past < 0 || short < 0 || past+short == 0 {
		return Place{}, false
	}
	low, high := parameterOf(slice), parameterOf(slice+1)
	t := low + float64((high-low)*(past/(past+short)))
	for range iterations {
		at := s.station(t)
		away := point.Sub(at.center)
		along, offset := away.Dot(at.heading), away.Dot(rightOf(at.heading))
		t = geom.Clamp(t+along/max(at.paceAt(offset), at.pace/20), low, high)
		if math.Abs(along) < tolerance {
			side := offset / s.width.at(t)
			return Place{Height: s.height.at(t), span: &s.span, t: t, side: side}, math.Abs(side) <= 0.5
		}
	}
	return Place{}, false // Only a point beyond the centre of a bend fails to converge.
}

// Meets reports whether any of a box may be in the river's water, or less than some headroom over it.
func (r *River) Meets(box geom.Box, headroom float64) bool {
	for i := range r.stretches {
		s := &r.stretches[i]
		if !s.reach.Overlaps(box) {
			continue
		}
		for slice := range s.slices {
			if s.slices[slice].meets(box, headroom) {
				return true
			}
		}
	}
	for i := range r.Mouths {
		if r.Mouths[i].meets(box, headroom) {
			return true
		}
	}
	return false
}
