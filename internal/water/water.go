package water

import (
	"github.com/clinker-physics/clinker/internal/geom"
	"github.com/clinker-physics/clinker/internal/river"
)

// Spec is all that says how a water moves. Two that are equal act alike.
type Spec struct {
	Level, Density float64
	Current        geom.Vec3
	Pool           Pool
	Waves          [MaxWaves]Wave
	Amplitude      float64      // that no wave passes, a game's own included
	River          *river.River // nil for a sea or a pool
}

// Equal compares rivers by their courses, since a snapshot may hold another copy of the same one.
func (s *Spec) Equal(other *Spec) bool {
	if s.River == other.River || s.River == nil || other.River == nil {
		return *s == *other
	}
	alike := *other
	alike.River = s.River
	return *s == alike && s.River.Course == other.River.Course
}

// Pool bounds a water. The zero value is no bounds.
type Pool struct {
	Min, Max [2]float64 // in x and z
	Depth    float64    // zero is bottomless
}

// Water is a sea, a pool or a river.
type Water struct {
	Spec
	Key    uint64
	Custom Surface // nil if there is none

	trains [MaxWaves]train
	count  int     // of trains
	rivers *rivers // of its world; nil if that has none
}

// Surface is a game's own waves. Several workers call it at once.
type Surface interface {
	// Waves takes and gives heights above the water's level.
	Waves(point geom.Vec3, time float64) Sample
}

// Sample is the water at one place, in the world.
type Sample struct {
	Height, Density               float64
	Slope, Velocity, Acceleration geom.Vec3
	Moving                        bool // It never lets a body rest.
}

// dry is the height of the surface where there is no water.
const dry = -1e30

// Wet reports whether there is any water over or under the place.
func (s *Sample) Wet() bool { return s.Height != dry }

// plane returns the surface at a point, in a frame's own space.
func (s *Sample) plane(point geom.Vec3, frame *geom.Frame) geom.Plane {
	normal := s.Slope.Neg().With(1, 1).Unit()
	return geom.Through(frame.Unapply(point.With(1, s.Height)), frame.Axes.Unapply(normal))
}

func (w *Water) bounded() bool { return w.Pool != Pool{} }

// reach returns the space that is in a sea or a pool, or over it.
func (w *Water) reach() geom.Box {
	const far = 1e12
	box := geom.Around(geom.Vec3{}, geom.Splat(far))
	if p := &w.Pool; w.bounded() {
		box.Min.X, box.Min.Z = p.Min[0], p.Min[1]
		box.Max.X, box.Max.Z = p.Max[0], p.Max[1]
	}
	if w.Pool.Depth != 0 {
		box.Min.Y = w.Level - w.Pool.Depth
	}
	return box
}

// sample returns the water at a point. w may be nil.
func (w *Water) sample(point geom.Vec3, time float64) Sample {
	return w.sampleWith(point, time, func(water *Water, at Sample) Sample {
		water.addWaves(&at, point, time)
		return at
	})
}

// waver adds a water's built-in waves to a sample, as a point or a region feels them.
type waver func(*Water, Sample) Sample

// noWaves is the waver that leaves them out.
func noWaves(_ *Water, at Sample) Sample { return at }

// sampleWith is sample with any waver.
func (w *Water) sampleWith(point geom.Vec3, time float64, waves waver) Sample {
	if w == nil {
		return Sample{Height: dry}
	}
	at := w.calm()
	if w.River != nil {
		place, within := w.River.Locate(w.overLevel(point))
		if !within {
			return Sample{Height: dry}
		}
		at.addFlow(place.Flow())
	}
	calm := at.Height
	w.stir(&at, point, time, waves)
	if w.rivers != nil {
		w.mingle(&at, calm, point, time, waves)
	}
	return at
}

// calm returns the water without its river or its waves.
func (w *Water) calm() Sample {
	return Sample{Height: w.Level, Density: w.Density, Velocity: w.Current, Moving: w.Amplitude > 0}
}

// stir adds a game's own waves and the built-in ones to a calm sample.
func (w *Water) stir(at *Sample, point geom.Vec3, time float64, waves waver) {
	if w.Custom != nil {
		own := w.Custom.Waves(point.With(1, point.Y-at.Height), time)
		at.Height += own.Height
		at.Slope = at.Slope.Add(own.Slope)
		at.Velocity = at.Velocity.Add(own.Velocity)
		at.Acceleration = at.Acceleration.Add(own.Acceleration)
	}
	if w.count > 0 {
		*at = waves(w, *at)
	}
}
