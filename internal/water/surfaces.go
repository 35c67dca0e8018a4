package water

import (
	"slices"

	"github.com/clinker-physics/clinker/internal/geom"
	"github.com/clinker-physics/clinker/internal/hydro"
)

// sampleSurfaces finds the water at each region of the hull, or once for all if it is flat.
func (w *Worker) sampleSurfaces(shelter *Compartment, bounds geom.Box) {
	count := len(w.hull.Regions)
	if w.Host == nil && w.world.Waters.flatOver(bounds) {
		count = min(count, 1)
	}
	w.surfaces = slices.Grow(w.surfaces[:0], count)[:count]
	w.swell.water = nil
	w.crest = dry
	footprint := w.hull.Footprint.Greatest()
	for i := range w.surfaces {
		s, region := &w.surfaces[i], &w.hull.Regions[i]
		s.at, s.offset = w.frame.Apply(region.Center), geom.Vec3{}
		if w.Host != nil {
			s.Sample = w.world.aboard(w.Host, shelter, s.at)
		} else {
			w.sampleRegion(s, region)
		}
		s.plane = geom.Plane{Normal: w.up, Offset: s.Height - w.frame.Origin.Y}
		if s.Slope != (geom.Vec3{}) {
			s.plane = s.Sample.plane(s.at, &w.frame)
		}
		w.crest = max(w.crest, s.Height+float64(2*s.Slope.Len()*footprint))
		w.unsettled = w.unsettled || s.Moving
	}
}

func (w *Worker) sampleRegion(s *surface, region *hydro.Region) {
	box := geom.Box{Min: s.at, Max: s.at}
	if region.Size() > 0 {
		box = w.frame.Bound(region.Bounds())
	}
	water, within := w.world.Waters.under(s.at, box)
	s.Sample = water.sampleWith(s.at, w.world.Time, func(water *Water, at Sample) Sample {
		if box.Min.Y > at.Height+water.Amplitude+w.headroom { // No crest can reach it.
			return at
		}
		if w.swell.water != water {
			w.swell.filter(water, &w.frame.Axes, w.hull.Footprint)
		}
		w.swell.add(&at, s.at, w.world.Time, box.Min.Y, box.Max.Y)
		return at
	})
	if within != box {
		half, whole := within.Half(), box.Half()
		s.Density *= half.X * half.Z / (whole.X * whole.Z)
		s.offset = within.Center().Sub(box.Center())
	}
}

// under returns the water that counts for a region, and the part of its box that has any. That is less than all
// only where it hangs over the edge of a pool.
func (all *Waters) under(center geom.Vec3, box geom.Box) (*Water, geom.Box) {
	pool := all.first(box)
	if pool == nil || !pool.bounded() {
		return all.at(center), box
	}
	reach := pool.reach()
	reach.Min.Y = box.Min.Y
	within := box.Intersection(reach)
	if within == box || within.Half().With(1, 1).Least() <= 0 {
		return all.at(center), box
	}
	if running := all.at(center); running != nil && running.River != nil {
		return running, box
	}
	beyond := box.Center()
	for _, axis := range [...]int{0, 2} {
		if box.Min.At(axis) < reach.Min.At(axis) {
			beyond = beyond.With(axis, box.Min.At(axis))
		} else if box.Max.At(axis) > reach.Max.At(axis) {
			beyond = beyond.With(axis, box.Max.At(axis))
		}
	}
	if other := all.at(beyond); other != nil && other.sampleWith(beyond, 0, noWaves).Height+other.Amplitude > box.Min.Y {
		return all.at(center), box
	}
	return pool, within
}
