package buoyancy

import (
	"iter"

	"github.com/clinker-physics/clinker/components"
	"github.com/clinker-physics/clinker/internal/geom"
	"github.com/clinker-physics/clinker/internal/hydro"
	"github.com/clinker-physics/clinker/systems/physics"
	"github.com/go-gl/mathgl/mgl64"
	"github.com/mlange-42/arche/ecs"
)

// The queries of this file know the waters and compartments that the system saw when it last ran,
// with the waves and poses of now.

// At returns the surface over or under a point, with its height in the world, and the water's motion
// at the point. Within a compartment that is the water aboard. It reports false if there is no water.
func (s *System) At(point mgl64.Vec3) (Sample, bool) {
	at := s.sampleAround(geom.V(point), physics.Body{}, s.engine.Time())
	if at.height == dry.height {
		return Sample{}, false
	}
	return Sample{at.height, mgl64.Vec2{at.slope.X, at.slope.Z}, at.velocity.Array(), at.acceleration.Array()}, true
}

func (s *System) sampleAround(point geom.Vec3, guest physics.Body, time float64) sample {
	if host, b := s.shelter(point, guest); host != nil {
		return s.inside(host, b, point)
	}
	return s.sample(waterAt(s.now, point), point, time, 0)
}

// Submerged returns the share, from 0 to 1, of a part's shape that is under water. It is 0 for an
// entity that is not a part with a convex shape.
func (s *System) Submerged(entity ecs.Entity) float64 {
	part, ok := s.engine.Part(entity)
	if !ok {
		return 0
	}
	described, shaped := part.Shape()
	if !shaped || described.Kind >= components.MeshShape {
		return 0
	}
	solid, frame := s.shapeOf(described), worldPose(part).Frame()
	at := s.sample(waterAt(s.now, frame.Origin), frame.Origin, s.engine.Time(), 0)
	if host, b := s.shelterOf(solid.Bounds(&frame), physics.Body{}); host != nil {
		at = s.inside(host, b, frame.Origin)
	}
	if at.height == dry.height {
		return 0
	}
	return hydro.Share(&solid, geom.Through(frame.Unapply(frame.Origin.With(1, at.height)), frame.Axes.Unapply(at.slope.Neg().With(1, 1).Unit())))
}

// Displacement returns the kilograms of water that a body displaced when it was last awake, and the
// centre of that water in the world.
func (s *System) Displacement(entity ecs.Entity) (mass float64, center mgl64.Vec3) {
	f := s.known(entity)
	if f == nil || f.displaced == 0 {
		return 0, center
	}
	frame := frameOf(f.body)
	return f.displaced, frame.Apply(f.buoyancy.Scale(1 / f.displaced)).Array()
}

// known returns the floater of an entity's body, or nil.
func (s *System) known(entity ecs.Entity) *floater {
	if b, ok := s.engine.Body(entity); ok && int(b.Entity().ID()) < len(s.floaters) {
		if f := s.floaters[b.Entity().ID()]; f != nil && f.body == b {
			return f
		}
	}
	return nil
}

// HollowBodies yields the bodies that have compartments, in order of keys.
func (s *System) HollowBodies() iter.Seq[ecs.Entity] {
	return func(yield func(ecs.Entity) bool) {
		for _, f := range s.holds {
			if !yield(f.body.Entity()) {
				return
			}
		}
	}
}

// Compartment describes one of a body's compartments. Its places are in the body's axes.
type Compartment struct {
	Entity   ecs.Entity // that has the Compartment component, or the body's if it was found
	Capacity float64    // m³
	components.Bilge
	Level    float64    // m, of the water aboard in the world, if there is any
	Min, Max mgl64.Vec3 // m, the corners of a box around it
	Leaks    []Leak     // those that were found; an open rim is not among them
}

// Leak is a found leak, or a part of a large one.
type Leak struct {
	Position mgl64.Vec3 // m
	Area     float64    // m²
}

// Compartments returns a body's compartments: the declared ones in order of keys, and then those that
// were found, the largest first.
func (s *System) Compartments(entity ecs.Entity) (all []Compartment) {
	f := s.known(entity)
	if f == nil {
		return nil
	}
	for i := range f.bilges {
		from := &f.bilges[i]
		c := Compartment{Entity: from.entity, Capacity: from.Capacity, Min: from.Bounds().Min.Array(), Max: from.Bounds().Max.Array()}
		// The world may have moved the components since the tick.
		if declared := s.compartment.of(from.entity); declared != nil && i < len(f.declared) {
			c.Bilge = declared.Bilge
		} else if hollow := s.hollow.of(from.entity); hollow != nil && i >= len(f.declared) {
			c.Bilge = hollow.Bilges[i-len(f.declared)]
		}
		if from.level != dry.height {
			c.Level = from.level
		}
		for _, o := range from.Openings {
			if !o.Rim {
				c.Leaks = append(c.Leaks, Leak{o.Point.Array(), o.Area})
			}
		}
		all = append(all, c)
	}
	return all
}
