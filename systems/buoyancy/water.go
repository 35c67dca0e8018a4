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
	"github.com/clinker-physics/clinker/internal/water"
	"github.com/clinker-physics/clinker/systems/internal/core"
	"github.com/clinker-physics/clinker/systems/internal/store"
	"github.com/go-gl/mathgl/mgl64"
	"github.com/mlange-42/arche/ecs"
)

// Surface is a game's own waves. Several workers call it at once. For results that are the same on
// every machine it must depend only on its arguments, and avoid package math's trigonometry.
type Surface interface {
	// Sample returns the surface over a point, and the water's motion at the point, at a time in
	// seconds. Heights, that of the point too, are above the Water's Level, or a River's surface.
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
	delete(s.waters.surfaces, water)
	if surface != nil {
		s.waters.surfaces[water] = &customSurface{Surface: surface, entity: water, parts: s.parts}
	}
}

// waters reads the Water components.
type waters struct {
	parts       *core.Parts
	table       store.Table[components.Water]
	rivers      rivers
	now, before []water.Water // by key, in this tick and the last
	differing   []water.Water // those of either that are not in the other
	changed     water.Waters  // of those
	surfaces    map[ecs.Entity]*customSurface
}

func newWaters(parts *core.Parts) *waters {
	w := &waters{parts: parts, surfaces: map[ecs.Entity]*customSurface{}}
	w.table.Open(parts.Store.World)
	w.rivers.open(parts, &w.table)
	return w
}

func (all *waters) read() {
	all.now, all.before = all.before[:0], all.now
	all.rivers.read()
	for _, r := range all.table.Rows(all.parts.Folder) {
		if spec, sound := all.readOne(r); sound {
			all.add(r.Key, r.Entity, &spec)
		}
	}
	var lost []ecs.Entity
	for entity := range all.surfaces {
		if all.parts.Folder.Key(entity) == 0 {
			lost = append(lost, entity)
		}
	}
	slices.SortFunc(lost, func(a, b ecs.Entity) int { return cmp.Compare(a.ID(), b.ID()) })
	for _, entity := range lost {
		all.parts.Problems.Report(entity, "SetSurface", errors.New("the entity has no Water, so its surface was dropped"))
		delete(all.surfaces, entity)
	}
}

// check reports what read would, and leaves the waters as they are.
func (all *waters) check() {
	all.rivers.read()
	for _, r := range all.table.Rows(all.parts.Folder) {
		all.readOne(r)
	}
}

func (all *waters) readOne(r store.Row[components.Water]) (water.Spec, bool) {
	var fault check.First
	spec := readWater(r.Value, all.surfaces[r.Entity], &fault)
	river, soundRiver := all.rivers.of(r)
	spec.River = river
	return spec, all.parts.Problems.Sound(r.Entity, &fault) && soundRiver
}

func (all *waters) add(key uint64, entity ecs.Entity, spec *water.Spec) {
	all.now = append(all.now, water.Water{Spec: *spec, Key: key})
	w := &all.now[len(all.now)-1]
	w.Prepare(all.parts.Sim.Gravity().Len())
	if custom := all.surfaces[entity]; custom != nil {
		w.Custom = custom
	}
}

func readWater(w *components.Water, custom *customSurface, fault *check.First) water.Spec {
	spec := water.Spec{
		Level:   readLevel(w, fault),
		Density: fault.Between("Water.Density", cmp.Or(w.Density, water.FreshWater), 0, 1e6, " kg/m³"),
		Current: fault.Vector("Water.Current", geom.V(w.Current), 1e3, " m/s"),
		Pool:    water.Pool{Min: w.Pool.Min, Max: w.Pool.Max, Depth: w.Pool.Depth},
	}
	p := w.Pool
	for _, length := range [...]float64{p.Min[0], p.Min[1], p.Max[0], p.Max[1], p.Depth} {
		fault.Between("Water.Pool", length, -1e8, 1e8, " m")
	}
	if p != (components.Pool{}) && !(p.Min[0] < p.Max[0] && p.Min[1] < p.Max[1] && p.Depth >= 0) {
		fault.Fail("Water.Pool", fmt.Errorf("it is %v; Min must be less than Max, and Depth not negative", p))
	}
	if custom != nil {
		spec.Amplitude = fault.Between("Surface.Amplitude", custom.Amplitude(), 0, 1e4, " m")
	}
	for i, wave := range &w.Waves {
		spec.Waves[i] = water.Wave(wave)
		if wave.Amplitude != 0 {
			spec.Amplitude += fault.Between("Water.Waves.Amplitude", wave.Amplitude, 0, 1e3, " m")
			fault.Between("Water.Waves.Length", wave.Length, 0.01, 1e6, " m")
			fault.Between("Water.Waves.Heading", wave.Heading, -1e6, 1e6, " rad")
			fault.Between("Water.Waves.Phase", wave.Phase, -1e6, 1e6, " rad")
		}
	}
	return spec
}

func readLevel(w *components.Water, fault *check.First) float64 {
	return fault.Between("Water.Level", w.Level, -1e7, 1e7, " m")
}

// compare reports whether any water is not as it was in the last tick, and lists those as they were and are.
func (all *waters) compare() bool {
	all.differing = all.differing[:0]
	for now, before := all.now, all.before; len(now)+len(before) > 0; {
		switch {
		case len(before) == 0 || len(now) > 0 && now[0].Key < before[0].Key:
			all.differing = append(all.differing, now[0])
			now = now[1:]
		case len(now) == 0 || before[0].Key < now[0].Key || !before[0].Equal(&now[0].Spec):
			all.differing = append(all.differing, before[0])
			before = before[1:]
		default:
			now, before = now[1:], before[1:]
		}
	}
	all.changed.Set(all.differing)
	return len(all.differing) > 0
}

// customSurface checks what a game's surface gives.
type customSurface struct {
	Surface
	entity ecs.Entity
	parts  *core.Parts
}

func (c *customSurface) Waves(point geom.Vec3, time float64) water.Sample {
	own := c.Sample(point.Array(), time)
	at := water.Sample{
		Height: own.Height, Slope: geom.Vec3{X: own.Slope[0], Z: own.Slope[1]},
		Velocity: geom.V(own.Velocity), Acceleration: geom.V(own.Acceleration),
	}
	if math.Abs(at.Height) <= 1e4 && at.Slope.Within(1e3) && at.Velocity.Within(1e3) && at.Acceleration.Within(1e6) {
		return at
	}
	err := fmt.Errorf("it gave %+v at %v, so the water was taken as calm there", own, point.Array())
	c.parts.Problems.Report(c.entity, "Surface.Sample", err)
	return water.Sample{}
}
