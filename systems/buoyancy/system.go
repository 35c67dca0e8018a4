package buoyancy

import (
	"unsafe"

	"github.com/clinker-physics/clinker/components"
	"github.com/clinker-physics/clinker/internal/geom"
	"github.com/clinker-physics/clinker/systems/physics"
	"github.com/mlange-42/arche/ecs"
)

// System applies the forces of water. It runs between Fold and Solve.
type System struct {
	engine *physics.Engine
	ids    struct{ water, hydrodynamics ecs.ID }

	waters   waters
	gravity  geom.Vec3
	floaters []*floater // by entity ID
	swept    int        // the next of them to check for a body that has gone
	awake    []*floater
	workers  []worker
	float    func(worker, start, end int)
}

// New returns the buoyancy system of an engine.
func New(engine *physics.Engine) *System {
	s := &System{engine: engine, workers: make([]worker, engine.Team().Workers())}
	world := engine.World()
	s.ids.water, s.ids.hydrodynamics = ecs.ComponentID[components.Water](world), ecs.ComponentID[components.Hydrodynamics](world)
	s.waters.filter = ecs.All(s.ids.water)
	s.float = func(worker, start, end int) {
		for _, f := range s.awake[start:end] {
			s.workers[worker].float(s, f)
		}
	}
	return s
}

// Initialize does nothing.
func (*System) Initialize(*ecs.World) {}

// Update runs the system.
func (s *System) Update(world *ecs.World) {
	if !s.engine.Ready(world, "buoyancy") {
		return
	}
	s.gravity = geom.V(s.engine.Gravity())
	if s.readWaters() {
		s.wakeFloaters()
	}
	s.sweep()
	if len(s.waters.list) == 0 {
		return
	}
	s.awake = s.awake[:0]
	for _, b := range s.engine.AwakeBodies() {
		if f := s.floaterOf(b); f.buoyant() {
			s.readCoefficients(f)
			s.awake = append(s.awake, f)
		}
	}
	const grain = 16
	s.engine.Team().For(len(s.awake), grain, s.float)
}

// Finalize does nothing.
func (*System) Finalize(*ecs.World) {}

// component returns nil if the entity lacks it, or was removed after the fold.
func (s *System) component(entity ecs.Entity, id ecs.ID) unsafe.Pointer {
	if world := s.engine.World(); world.Alive(entity) {
		return world.GetUnchecked(entity, id)
	}
	return nil
}
