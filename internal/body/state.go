package body

import (
	"math"
	"slices"

	"github.com/clinker-physics/clinker/internal/bvh"
	"github.com/clinker-physics/clinker/internal/geom"
	"github.com/clinker-physics/clinker/internal/kernel"
)

// State is what a body's history has left in it, which its settings and parts do not determine.
type State struct {
	Origin, PreviousOrigin     geom.Vec3
	Rotation, PreviousRotation kernel.Quat
	Linear, Angular            kernel.Vec
	Force, Torque              kernel.Vec
	RestTime, Sag              float32
	Level                      uint8
	Crowding                   Crowding
	Fat                        bvh.Box
	Veto                       SleepVeto
	HasTarget                  bool
	Medium                     *Medium
}

// Save returns the body's state.
func (b *Body) Save() State {
	s := State{
		Origin: b.Origin, PreviousOrigin: b.Previous.Origin,
		Rotation: b.Rotation, PreviousRotation: b.Previous.Rotation,
		Linear: b.Linear, Angular: b.Angular,
		Force: b.Force, Torque: b.Torque,
		RestTime: b.RestTime, Fat: b.Fat, Veto: b.Veto, HasTarget: b.HasTarget,
		Sag: b.Sag, Level: b.Level, Crowding: b.Crowding,
	}
	if b.Medium != nil && *b.Medium != (Medium{}) {
		s.Medium = new(*b.Medium)
	}
	return s
}

// Restore is the inverse of Save.
func (b *Body) Restore(s *State) {
	b.Place(s.Origin, s.Rotation)
	b.Previous.Origin, b.Previous.Rotation = s.PreviousOrigin, s.PreviousRotation
	b.Linear, b.Angular = s.Linear, s.Angular
	b.Force, b.Torque = s.Force, s.Torque
	b.RestTime = s.RestTime
	b.Sag = s.Sag
	b.Level = s.Level
	b.Crowding = s.Crowding
	b.Fat = s.Fat
	b.Veto = s.Veto
	b.HasTarget = s.HasTarget
	if s.Medium != nil {
		*b.Immerse() = *s.Medium
	} else if b.Medium != nil {
		*b.Medium = Medium{}
	}
}

// Plausible reports whether a body could have the state.
func (s *State) Plausible() bool {
	unit := func(q kernel.Quat) bool { return math.Abs(q.Geom().Dot(q.Geom())-1) <= 1e-3 }
	neverPlaced := s.PreviousRotation == kernel.Quat{}
	return unit(s.Rotation) && (unit(s.PreviousRotation) || neverPlaced) && s.Veto <= ByMotor &&
		s.Crowding <= Crowded && s.Sag >= 0 &&
		finite(s.Origin, s.PreviousOrigin, s.Linear.Geom(), s.Angular.Geom(), s.Force.Geom(), s.Torque.Geom()) &&
		finite(s.Fat.Min.Geom(), s.Fat.Max.Geom(), geom.Splat(float64(s.RestTime))) &&
		(s.Medium == nil || s.Medium.finite())
}

// Tamed returns the state without any load or velocity that has overflowed, so that one such body does not
// make a whole snapshot implausible.
func (s *State) Tamed() State {
	tamed := *s
	for _, v := range [...]*kernel.Vec{&tamed.Linear, &tamed.Angular, &tamed.Force, &tamed.Torque} {
		if !finite(v.Geom()) {
			*v = kernel.Vec{}
		}
	}
	if s.Medium != nil && !s.Medium.finite() {
		tamed.Medium = nil
	}
	return tamed
}

func (m *Medium) finite() bool {
	sum := m.Carried + m.Unseen.Dot(&m.Unseen)
	for _, form := range [...]*Form{&m.Stiffness, &m.Damping, &m.Drag, &m.Inertia} {
		sum += form.Rest + form.Pull.Dot(&form.Pull)
		for _, entry := range &form.Matrix {
			sum += math.Abs(entry)
		}
	}
	return finite(m.Force, m.Torque, m.Lever.X, m.Lever.Y, m.Lever.Z, geom.Splat(sum))
}

func finite(vectors ...geom.Vec3) bool {
	return !slices.ContainsFunc(vectors, func(v geom.Vec3) bool { return !v.Within(math.MaxFloat64) })
}

// Name stands for a body, a part or a joint in a saved state. The tag is for one that has gone.
type Name struct {
	Key uint64
	Tag Tag
}

// PartName stands for a part, which may have been removed with its events still to come.
type PartName struct {
	Part, Body Name
	Removed    bool
}

// Name returns the body's name.
func (b *Body) Name() Name { return Name{b.Key, b.Tag} }

// Name returns the part's name.
func (p *Part) Name() PartName { return PartName{Name{p.Key, p.Tag}, p.Body.Name(), p.Removed} }

// Directory finds what keys stand for when a state is restored. It gives nil for what is not there.
type Directory interface {
	Body(key uint64) *Body
	Joint(key uint64) *Joint
	// Part gives a stand-in for a part that is not there, with its key and tag.
	Part(name PartName) *Part
	Tag(name Name) Tag
}
