package water

import (
	"cmp"
	"slices"

	"github.com/clinker-physics/clinker/internal/geom"
)

// Spec is all that says how a water moves. Two that are equal act alike.
type Spec struct {
	Level, Density float64
	Current        geom.Vec3
	Pool           Pool
	Waves          [MaxWaves]Wave
	Amplitude      float64 // that no wave passes, a game's own included
}

// Pool bounds a water. The zero value is no bounds.
type Pool struct {
	Min, Max [2]float64 // in x and z
	Depth    float64    // zero is bottomless
}

// Water is a sea or a pool.
type Water struct {
	Spec
	Key    uint64
	Custom Surface // nil if there is none

	trains [MaxWaves]train
	count  int // of trains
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

// Meets reports whether any of a box may be under the surface.
func (w *Water) Meets(box geom.Box) bool { return box.Min.Y < w.Level+w.Amplitude && w.spans(box) }

// spans reports whether any of a box is in the water or over it.
func (w *Water) spans(box geom.Box) bool {
	p := &w.Pool
	return !w.bounded() || box.Max.X >= p.Min[0] && box.Min.X <= p.Max[0] && box.Max.Z >= p.Min[1] && box.Min.Z <= p.Max[1] &&
		(p.Depth == 0 || box.Max.Y >= w.Level-p.Depth)
}

// sample averages the built-in waves over a footprint of the given half width. w may be nil.
func (w *Water) sample(point geom.Vec3, time, footprint float64) Sample {
	if w == nil {
		return Sample{Height: dry}
	}
	at := Sample{Height: w.Level, Density: w.Density, Velocity: w.Current, Moving: w.Amplitude > 0}
	if w.Custom != nil {
		own := w.Custom.Waves(point.With(1, point.Y-w.Level), time)
		at.Height += own.Height
		at.Slope = own.Slope
		at.Velocity = at.Velocity.Add(own.Velocity)
		at.Acceleration = own.Acceleration
	}
	if w.count > 0 {
		w.addWaves(&at, point, time, footprint)
	}
	return at
}

// Waters is the waters of a world, the one that counts first at the front.
type Waters []Water

// Sort puts pools before seas, and then the higher level first.
func (all Waters) Sort() {
	slices.SortStableFunc(all, func(a, b Water) int {
		switch {
		case a.bounded() == b.bounded():
			return cmp.Compare(b.Level, a.Level)
		case a.bounded():
			return -1
		}
		return 1
	})
}

// at returns the water that counts at a point, or nil.
func (all Waters) at(point geom.Vec3) *Water {
	for i := range all {
		if all[i].spans(geom.Box{Min: point, Max: point}) {
			return &all[i]
		}
	}
	return nil
}

// flatOver reports whether all of a box is in or over one water that has no waves.
func (all Waters) flatOver(box geom.Box) bool {
	for i := range all {
		if w := &all[i]; w.spans(box) {
			return w.count == 0 && w.Custom == nil && w.spans(geom.Box{Min: box.Max, Max: box.Min})
		}
	}
	return false
}

func (all Waters) meet(box geom.Box) bool {
	for i := range all {
		if all[i].Meets(box) {
			return true
		}
	}
	return false
}
