package buoyancy

import (
	"cmp"
	"slices"

	"github.com/clinker-physics/clinker/components"
	"github.com/clinker-physics/clinker/internal/check"
	"github.com/clinker-physics/clinker/internal/geom"
	"github.com/mlange-42/arche/ecs"
)

// waters holds the Water components of this tick and the last, in order of keys.
type waters struct {
	filter         ecs.Mask
	list, previous []water
}

type water struct {
	key uint64
	components.Water
}

// readWaters reports whether any water has come, gone or changed.
func (s *System) readWaters() bool {
	w := &s.waters
	w.list, w.previous = w.previous[:0], w.list
	for query := s.engine.World().Query(&w.filter); query.Next(); {
		read := water{s.engine.Key(query.Entity()), *(*components.Water)(query.Get(s.ids.water))}
		var fault check.First
		fault.Between("Water.Level", read.Level, -1e7, 1e7, " m")
		read.Density = fault.Between("Water.Density", cmp.Or(read.Density, 1000), 0, 1e6, " kg/m³")
		fault.Vector("Water.Current", geom.V(read.Current), 1e3, " m/s")
		if fault.Err != nil {
			s.engine.Report(query.Entity(), fault.Field, fault.Err)
		} else if read.key != 0 {
			w.list = append(w.list, read)
		}
	}
	slices.SortFunc(w.list, func(a, b water) int { return cmp.Compare(a.key, b.key) })
	return !slices.Equal(w.list, w.previous)
}

// wakeFloaters wakes the sleeping bodies that the water reaches, or reached before it changed.
func (s *System) wakeFloaters() {
	for b := range s.engine.Bodies() {
		if b.Awake() || b.Kind() != components.Dynamic || !s.floaterOf(b).buoyant() {
			continue
		}
		frame := poseOf(b.Position(), b.Rotation()).Frame()
		bottom := frame.Bound(s.floaterOf(b).hull().Bounds).Min.Y
		reaches := func(w water) bool { return bottom < w.Level }
		if slices.ContainsFunc(s.waters.list, reaches) || slices.ContainsFunc(s.waters.previous, reaches) {
			s.engine.Wake(b.Entity())
		}
	}
}
