package water

import "github.com/clinker-physics/clinker/internal/geom"

// SurfaceAt returns the surface over or under a point, as if there were no hulls. Only the sample's height and slope
// hold, since it saves the work of the waves' motion.
func (all *Waters) SurfaceAt(point geom.Vec3, time float64) Sample {
	return all.at(point).sampleWith(point, time, func(w *Water, at Sample) Sample {
		for i := range w.trains[:w.count] {
			w.trains[i].raise(&at, point, time, w.trains[i].amplitude)
		}
		return at
	})
}
