package buoyancy

import (
	"github.com/clinker-physics/clinker/components"
	"github.com/clinker-physics/clinker/internal/geom"
	"github.com/clinker-physics/clinker/internal/shape"
	"github.com/clinker-physics/clinker/systems/physics"
	"github.com/mlange-42/arche/ecs"
)

// System applies the forces of water and wind. It runs between Fold and Solve.
type System struct {
	engine *physics.Engine
	tables
	gravity geom.Vec3
	time    float64 // at which the water is sampled

	waters
	floaters   []*floater // by entity ID
	all        []*floater // the same with no gaps, and some that have been replaced there
	swept      int        // the next of them to check for a body that has gone
	holds      []*floater // those with compartments, by key
	spareHolds []*floater
	hulls      map[*physics.Geometry]*shape.Hull
	active     []*floater
	events     Events

	workers        []worker
	prepare, float func(worker, start, end int)
}

// tables are the components that the system reads.
type tables struct {
	water         table[components.Water]
	wind          table[components.Wind]
	hydrodynamics table[components.Hydrodynamics]
	hollow        table[components.Hollow]
	compartment   table[components.Compartment]
	leak          table[components.Leak]
	propeller     table[components.Propeller]
	sail          table[components.Sail]
}

// New returns the buoyancy system of an engine.
func New(engine *physics.Engine) *System {
	s := &System{engine: engine, hulls: map[*physics.Geometry]*shape.Hull{}, workers: make([]worker, engine.Team().Workers())}
	for _, t := range [...]interface{ open(*physics.Engine) }{&s.water, &s.wind, &s.hydrodynamics, &s.hollow, &s.compartment, &s.leak, &s.propeller, &s.sail} {
		t.open(engine)
	}
	s.prepare = func(worker, start, end int) {
		for _, f := range s.holds[start:end] {
			f.advanceSurvey()
			s.workers[worker].findLevels(f)
		}
	}
	s.float = func(worker, start, end int) {
		for _, f := range s.active[start:end] {
			s.workers[worker].float(s, f)
		}
	}
	_ = physics.Keep(engine, "buoyancy", s.save, s.restore) // It can fail only on the type, which a test checks.
	return s
}

// Initialize does nothing.
func (*System) Initialize(*ecs.World) {}

// Update runs the system.
func (s *System) Update(world *ecs.World) {
	if !s.engine.Ready(world, "buoyancy") {
		return
	}
	s.events = Events{s.events.Splashes[:0], s.events.Swampings[:0]}
	// A force lasts the whole tick, so it is best taken from the middle.
	s.gravity, s.time = geom.V(s.engine.Gravity()), s.engine.Time()+float64(s.engine.TimeStep()/2)
	s.readWaters()
	s.readHolds()
	s.sweep()
	for _, f := range s.holds {
		s.beginSurvey(f)
	}
	s.engine.Team().For(len(s.holds), 2, s.prepare)
	if s.changed() {
		s.wakeFloaters()
	}
	s.listActive()
	s.engine.Team().For(len(s.active), 16, s.float)
	for _, f := range s.active {
		s.conclude(f)
	}
	s.drivePropellers()
	s.fillSails()
}

// Finalize does nothing.
func (*System) Finalize(*ecs.World) {}

// listActive lists the awake bodies that displace water, and the fixed ones that can flood.
func (s *System) listActive() {
	s.active = s.active[:0]
	if len(s.now)+len(s.before)+len(s.holds) == 0 {
		return
	}
	for _, b := range s.engine.AwakeBodies() {
		if f := s.floaterOf(b); len(f.pieces) > 0 {
			s.readCoefficients(f)
			s.active = append(s.active, f)
		}
	}
	for _, f := range s.holds {
		if f.body.Kind() != components.Dynamic {
			s.active = append(s.active, f)
		}
	}
}

// conclude does what a worker could not, because it reaches beyond one body.
func (s *System) conclude(f *floater) {
	if f.host != nil && f.host.body.Kind() == components.Dynamic { // What floats in the bilge weighs on the boat.
		f.host.body.AddForce(f.lift.Neg().Array(), f.body.CenterOfMass())
	}
	if wet := f.displaced > 0; wet != f.wet {
		f.wet, s.events.Splashes = wet, append(s.events.Splashes, SplashEvent{f.body.Entity(), wet, f.speed})
	}
	for i := range f.bilges {
		b := &f.bilges[i]
		if b.written {
			s.engine.Changed(b.entity)
		}
		if b.justSwamped {
			b.justSwamped, s.events.Swampings = false, append(s.events.Swampings, SwampingEvent{f.body.Entity(), i})
		}
	}
}

// Events is what happened in the last tick, in order of the bodies' keys.
type Events struct {
	Splashes  []SplashEvent
	Swampings []SwampingEvent
}

// SplashEvent says that a body entered the water or left it.
type SplashEvent struct {
	Body  ecs.Entity
	Enter bool
	Speed float64 // m/s against the water, as it came to the surface
}

// SwampingEvent says that a compartment has become swamped.
type SwampingEvent struct {
	Body        ecs.Entity
	Compartment int // its place in [System.Compartments]
}

// Events returns what happened in the last tick. The lists are good until the next.
func (s *System) Events() Events { return s.events }
