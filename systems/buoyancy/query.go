package buoyancy

import (
	"iter"

	"github.com/go-gl/mathgl/mgl64"
	"github.com/mlange-42/arche/ecs"

	"github.com/clinker-physics/clinker/components"
	"github.com/clinker-physics/clinker/internal/geom"
	"github.com/clinker-physics/clinker/systems/internal/store"
)

// The queries of this file know the waters and compartments that the system saw when it last ran,
// with the waves and poses of now.

// At returns the surface over or under a point, with its height in the world, and the water's motion
// at the point. Within a compartment that is the water aboard. It reports false if there is no water.
func (s *System) At(point mgl64.Vec3) (Sample, bool) {
	if s.parts.WasReset() {
		return Sample{}, false
	}
	at := s.world.At(geom.V(point), nil, s.engine.Time())
	if !at.Wet() {
		return Sample{}, false
	}
	return Sample{at.Height, mgl64.Vec2{at.Slope.X, at.Slope.Z}, at.Velocity.Array(), at.Acceleration.Array()}, true
}

// Submerged returns the share, from 0 to 1, of a part's shape that is under water. It is 0 for an
// entity that is not a part whose shape has a volume.
func (s *System) Submerged(entity ecs.Entity) float64 {
	part := s.parts.Folder.PartOf(entity)
	if part == nil || !part.Shape.HasVolume() || s.parts.WasReset() {
		return 0
	}
	frame := worldPose(part).Frame()
	return s.world.Submerged(&part.Shape, &frame, s.engine.Time())
}

// Displacement returns the kilograms of water that a body displaced when it was last awake, and the
// centre of that water in the world.
func (s *System) Displacement(entity ecs.Entity) (mass float64, center mgl64.Vec3) {
	f := s.floaters.known(entity)
	if f == nil || f.Displaced == 0 {
		return 0, center
	}
	frame := f.Body.Pose().Frame()
	return f.Displaced, frame.Apply(f.Moment.Scale(1 / f.Displaced)).Array()
}

// HollowBodies yields the bodies that have compartments, in order of keys.
func (s *System) HollowBodies() iter.Seq[ecs.Entity] {
	return func(yield func(ecs.Entity) bool) {
		for _, f := range s.interiors.hosts {
			if s.parts.WasReset() || !yield(f.entity) {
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
// were found. Of those, the largest space of each hold comes first, in order of the holds' sizes, and then
// the other spaces in order of theirs. A hold is all the spaces that are open to each other.
func (s *System) Compartments(entity ecs.Entity) (all []Compartment) {
	f := s.floaters.known(entity)
	if f == nil || f.Interior == nil {
		return nil
	}
	for i := range f.Compartments {
		from := &f.Compartments[i]
		c := Compartment{
			Entity: store.EntityOf(from.Tag), Capacity: from.Capacity, Bilge: s.interiors.bilge(f, i),
			Min: from.Bounds().Min.Array(), Max: from.Bounds().Max.Array(),
		}
		if from.Flooded() {
			c.Level = from.Level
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
