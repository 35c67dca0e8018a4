package water

import (
	"slices"

	"github.com/clinker-physics/clinker/internal/geom"
	"github.com/clinker-physics/clinker/internal/hydro"
	"github.com/clinker-physics/clinker/internal/kernel"
)

// The kernels see a hull along the body's axes, from the middle of its bounds, and from the water that flows past its
// middle region. So single precision loses nothing to where a body is, or to a current that it drifts with.

// soaked is the wet panels of the body at hand.
type soaked struct {
	rows     []kernel.WetPanels // those that have any
	bandEnds []int              // in rows, for each band that has any
	current  geom.Vec3          // what the flows in rows are relative to, in the world
}

// laneScratch is what the kernels work in. It has no pointer, so that the allocator aligns it for them.
type laneScratch struct {
	waters   kernel.RegionWaters
	skin     kernel.WetSkinSums
	lines    kernel.WetLinesSums
	bottom   kernel.WetBottomSums
	pressure kernel.PressureSums
	windage  kernel.WindageSums
	cut      kernel.HullCutSums
}

// blur is the least depth over which a panel gets wet.
func (w *Worker) blur() float64 {
	const share = 0.04 // of the hull's least extent
	return 2 * share * w.hull.Bounds().Half().Least()
}

// local returns a direction in the world along the body's axes.
func (w *Worker) local(v geom.Vec3) kernel.Vec {
	if v == (geom.Vec3{}) {
		return kernel.Vec{}
	}
	return kernel.ToVec(w.frame.Axes.Unapply(v))
}

// fromMiddle returns a point in body space as the kernels see it.
func (w *Worker) fromMiddle(point geom.Vec3) kernel.Vec {
	return kernel.ToVec(point.Sub(w.hull.Middle))
}

// planeFromMiddle returns a plane in body space as the kernels see it, once it has been raised.
func (w *Worker) planeFromMiddle(plane *geom.Plane, raised float64) geom.Plane {
	return geom.Plane{Normal: plane.Normal, Offset: raised - plane.Height(w.hull.Middle)}
}

// soak finds the wet panels under a surface that has piled up by some height. It counts a panel that will reach the
// water within this tick as partly wet already, or a light body would be deep under before it felt anything.
func (w *Worker) soak(pile float64) {
	s := &w.soaked
	s.rows, s.bandEnds = s.rows[:0], s.bandEnds[:0]
	s.current = w.surfaceOf(len(w.hull.Regions) / 2).Velocity
	for i := range w.hull.Bands {
		band := &w.hull.Bands[i]
		if i == 0 || len(w.surfaces) > 1 {
			w.spreadWater(band, pile)
		}
		first := len(s.rows)
		rows := slices.Grow(s.rows, len(band.Rows))[:first+len(band.Rows)]
		end := first
		for k := range band.Rows {
			wet := kernel.SoakPanels(&band.Rows[k], &w.lanes.waters, &rows[end], kernel.Width)
			if wet != 0 {
				end++
			}
		}
		s.rows = rows[:end]
		if end > first {
			s.bandEnds = append(s.bandEnds, end)
		}
	}
}

// spreadWater gives each lane the water at its region.
func (w *Worker) spreadWater(band *hydro.Band, pile float64) {
	tick, blur := w.world.Tick, w.blur()
	rising := w.velocityAt(w.frame.Apply(w.hull.Middle)).Y
	water := kernel.RegionWater{Fall: float32(w.descent(0)), Tilt: w.local(geom.Vec3{Y: tick}.Cross(w.angular))}
	var last *surface
	var plane geom.Plane
	for lane, region := range &band.Regions {
		s := w.surfaceOf(int(region))
		if s != last {
			plane = w.planeFromMiddle(&s.plane, pile)
			water.Density = float32(s.Density)
			water.Flow = w.local(s.Velocity.Sub(w.soaked.current))
			water.Acceleration = w.local(s.Acceleration)
			water.Sinking = float32((s.Velocity.Y - rising) * tick)
			last = s
		}
		w.lanes.waters.SetSurface(lane, &plane, blur)
		w.lanes.waters.Set(lane, &water)
	}
}

// measureSkin integrates over the wet panels.
func (w *Worker) measureSkin() kernel.WetSkin {
	sums, axes := &w.lanes.skin, kernel.WetAxes{Up: kernel.ToVec(w.up)}
	*sums = kernel.WetSkinSums{}
	for i := range w.soaked.rows {
		kernel.MeasureWetSkin(&w.soaked.rows[i], sums, &axes, kernel.Width)
	}
	return sums.Total()
}
