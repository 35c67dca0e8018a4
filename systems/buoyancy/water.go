package buoyancy

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/clinker-physics/clinker/components"
	"github.com/clinker-physics/clinker/internal/check"
	"github.com/clinker-physics/clinker/internal/geom"
	"github.com/go-gl/mathgl/mgl64"
	"github.com/mlange-42/arche/ecs"
)

// Surface is a game's own waves. Several workers call it at once. For results that are the same on
// every machine it must depend only on its arguments, and avoid package math's trigonometry.
type Surface interface {
	// Sample returns the surface over a point, and the water's motion at the point, at a time in
	// seconds. Heights, that of the point too, are above the Water's Level.
	Sample(point mgl64.Vec3, time float64) Sample
	// Amplitude returns a height in metres that the surface does not pass.
	Amplitude() float64
}

// Sample is the water at one place.
type Sample struct {
	Height       float64    // m
	Slope        mgl64.Vec2 // the rise of the surface per metre along x and z
	Velocity     mgl64.Vec3 // m/s
	Acceleration mgl64.Vec3 // m/s²
}

// SetSurface adds a game's own waves to those of a Water entity, for as long as the entity has its
// Water; nil takes them away.
func (s *System) SetSurface(water ecs.Entity, surface Surface) {
	if s.surfaces == nil {
		s.surfaces = map[ecs.Entity]Surface{}
	}
	if s.surfaces[water] = surface; surface == nil {
		delete(s.surfaces, water)
	}
}

// waters holds the waters of this tick and the last, the one that counts first at the front.
type waters struct {
	now, before []water
	surfaces    map[ecs.Entity]Surface
}

type water struct {
	components.Water
	key       uint64
	entity    ecs.Entity
	surface   Surface
	amplitude float64
	trains    [components.MaxWaves]train
	count     int // of trains
}

func (s *System) readWaters() {
	s.now, s.before = s.before[:0], s.now
	s.now = s.listWaters(s.now)
}

func (s *System) listWaters(list []water) []water {
	for _, r := range s.water.all() {
		w := water{Water: *r.value, key: r.key, entity: r.entity, surface: s.surfaces[r.entity]}
		var fault check.First
		fault.Between("Water.Level", w.Level, -1e7, 1e7, " m")
		w.Density = fault.Between("Water.Density", cmp.Or(w.Density, 1000), 0, 1e6, " kg/m³")
		fault.Vector("Water.Current", geom.V(w.Current), 1e3, " m/s")
		for _, length := range [...]float64{w.Pool.Min[0], w.Pool.Min[1], w.Pool.Max[0], w.Pool.Max[1], w.Pool.Depth} {
			fault.Between("Water.Pool", length, -1e8, 1e8, " m")
		}
		if p := w.Pool; w.bounded() && !(p.Min[0] < p.Max[0] && p.Min[1] < p.Max[1] && p.Depth >= 0) {
			fault.Fail("Water.Pool", fmt.Errorf("it is %v; Min must be less than Max, and Depth not negative", p))
		}
		if w.surface != nil {
			w.amplitude = fault.Between("Surface.Amplitude", w.surface.Amplitude(), 0, 1e4, " m")
		}
		if w.readWaves(geom.V(s.engine.Gravity()).Len(), &fault); s.sound(r.entity, &fault) {
			list = append(list, w)
		}
	}
	slices.SortStableFunc(list, func(a, b water) int {
		if a.bounded() == b.bounded() {
			return cmp.Compare(b.Level, a.Level)
		} else if a.bounded() {
			return -1
		}
		return 1
	})
	for entity := range s.surfaces {
		if !slices.ContainsFunc(s.water.rows, func(r row[components.Water]) bool { return r.entity == entity }) && s.engine.Key(entity) == 0 {
			s.engine.Report(entity, "SetSurface", errors.New("the entity has no Water, so its surface was dropped"))
			delete(s.surfaces, entity)
		}
	}
	return list
}

func (w *water) bounded() bool { return w.Pool != components.Pool{} }

// moving reports whether the water never lets a body rest.
func (w *water) moving() bool { return w.amplitude > 0 }

// meets reports whether any of a box may be under the surface.
func (w *water) meets(box geom.Box) bool { return box.Min.Y < w.Level+w.amplitude && w.spans(box) }

// spans reports whether any of a box is in the water or over it.
func (w *water) spans(box geom.Box) bool {
	p := &w.Pool
	return !w.bounded() || box.Max.X >= p.Min[0] && box.Min.X <= p.Max[0] && box.Max.Z >= p.Min[1] && box.Min.Z <= p.Max[1] &&
		(p.Depth == 0 || box.Max.Y >= w.Level-p.Depth)
}

func waterAt(list []water, point geom.Vec3) *water {
	for i := range list {
		if list[i].spans(geom.Box{Min: point, Max: point}) {
			return &list[i]
		}
	}
	return nil
}

// flatOver reports whether all of a box is in or over one water that has no waves.
func flatOver(list []water, box geom.Box) bool {
	for i := range list {
		if w := &list[i]; w.spans(box) {
			return w.count == 0 && w.surface == nil && w.spans(geom.Box{Min: box.Max, Max: box.Min})
		}
	}
	return false
}

func anyMeets(list []water, box geom.Box) bool {
	for i := range list {
		if list[i].meets(box) {
			return true
		}
	}
	return false
}

// sample is the water at one place, in the world.
type sample struct {
	height, density               float64
	slope, velocity, acceleration geom.Vec3
	moving                        bool
}

var dry = sample{height: -1e30}

// sample averages the built-in waves over a footprint of the given half width.
func (s *System) sample(w *water, point geom.Vec3, time, footprint float64) sample {
	if w == nil {
		return dry
	}
	at := sample{height: w.Level, density: w.Density, velocity: geom.V(w.Current), moving: w.moving()}
	if w.surface != nil {
		own := w.surface.Sample(point.With(1, point.Y-w.Level).Array(), time)
		slope, velocity, acceleration := geom.Vec3{X: own.Slope[0], Z: own.Slope[1]}, geom.V(own.Velocity), geom.V(own.Acceleration)
		if math.Abs(own.Height) <= 1e4 && slope.Within(1e3) && velocity.Within(1e3) && acceleration.Within(1e6) {
			at.height, at.slope, at.velocity, at.acceleration = at.height+own.Height, slope, at.velocity.Add(velocity), acceleration
		} else {
			s.engine.Report(w.entity, "Surface.Sample", fmt.Errorf("it gave %+v at %v, so the water was taken as calm there", own, point.Array()))
		}
	}
	if w.count > 0 {
		w.addWaves(&at, point, time, footprint)
	}
	return at
}

func (w *waters) changed() bool {
	return !slices.EqualFunc(w.now, w.before, func(a, b water) bool { return a.Water == b.Water && a.amplitude == b.amplitude })
}

// wakeFloaters wakes the sleeping bodies that a water which has changed reaches, or reached before.
func (s *System) wakeFloaters() {
	differs := func(w *water, others []water, bounds geom.Box) bool {
		return w.meets(bounds) && !slices.ContainsFunc(others, func(o water) bool { return o.Water == w.Water && o.amplitude == w.amplitude })
	}
	for b := range s.engine.Bodies() {
		if b.Awake() || b.Kind() != components.Dynamic || len(s.floaterOf(b).pieces) == 0 {
			continue
		}
		frame := frameOf(b)
		bounds, wake := frame.Bound(s.floaterOf(b).hull().Bounds()), false
		for i := range s.now {
			wake = wake || differs(&s.now[i], s.before, bounds)
		}
		for i := range s.before {
			wake = wake || differs(&s.before[i], s.now, bounds)
		}
		if wake {
			s.engine.Wake(b.Entity())
		}
	}
}
