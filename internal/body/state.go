package body

import (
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
	RestTime                   float32
	Fat                        bvh.Box
	Veto                       SleepVeto
	HasTarget                  bool
	Medium                     *MediumState
}

// Save returns the body's state.
func (b *Body) Save() State {
	s := State{b.Origin, b.Previous.Origin, b.Rotation, b.Previous.Rotation, b.Linear, b.Angular, b.Force, b.Torque, b.RestTime, b.Fat, b.Veto, b.HasTarget, nil}
	if b.Medium != nil {
		s.Medium = new(b.Medium.MediumState)
	}
	return s
}

// Restore is the inverse of Save.
func (b *Body) Restore(s *State) {
	b.Place(s.Origin, s.Rotation)
	b.Previous.Origin, b.Previous.Rotation = s.PreviousOrigin, s.PreviousRotation
	b.Linear, b.Angular, b.Force, b.Torque = s.Linear, s.Angular, s.Force, s.Torque
	b.RestTime, b.Fat, b.Veto, b.HasTarget = s.RestTime, s.Fat, s.Veto, s.HasTarget
	if s.Medium == nil {
		b.Medium = nil
	} else {
		b.Immerse().MediumState = *s.Medium
	}
}

// Plausible reports whether a body could have a state whose numbers are all finite.
func (s *State) Plausible() bool {
	unit := func(q kernel.Quat) bool { return geom.Splat(q.Geom().Dot(q.Geom()) - 1).Within(1e-3) }
	return unit(s.Rotation) && (unit(s.PreviousRotation) || s.PreviousRotation == kernel.Quat{}) && s.Veto <= ByMotor
}

// Name stands for a body, a part or a joint in a saved state. The tag is for one that has gone.
type Name struct {
	Key uint64
	Tag Tag `wire:"-"`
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
