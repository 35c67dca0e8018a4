package main

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"
	"github.com/mlange-42/arche/ecs"

	"github.com/clinker-physics/clinker/components"
	clinker "github.com/clinker-physics/clinker/ecs"
	"github.com/clinker-physics/clinker/viewer"
)

// show is a tank in a browser, where a visitor can drop crates and see the colliders.
type show struct {
	*viewer.Viewer
	*tank
	low, high mgl64.Vec3 // the first body's outline
	crates    int
	looks     map[ecs.Entity]components.Appearance // the parts' own, while the colliders are shown
}

var keys = []viewer.Binding{
	{Codes: []string{"KeyC"}, Label: "C", Help: "drop a crate"},
	{Codes: []string{"KeyH"}, Label: "H", Help: "show the colliders"},
}

// newShow brings the water to the body's waterline. A level is left dry unless it reaches below zero.
func newShow(t *tank, sea components.Water, config viewer.Config) *show {
	s := &show{tank: t, looks: map[ecs.Entity]components.Appearance{}}
	s.low, s.high = t.outline(mgl64.QuatIdent())
	b, buoyant := t.settle(sea.Density)
	if buoyant {
		sea.Level = b.waterline
	}
	if buoyant || t.body.Kind() == components.Dynamic || s.low.Y() < 0 {
		t.engine.Spawn(sea)
	}
	schedule := t.engine.Schedule(t.water)
	schedule.Add(clinker.Input, clinker.SystemFunc(func(*ecs.World) { s.control() }))
	config.Water = t.water
	config.Keys = keys
	s.Viewer = viewer.New(t.engine, schedule, config)
	s.Follow(t.body.Entity())
	return s
}

func (s *show) control() {
	if s.Pressed("KeyC") {
		s.dropCrate()
	}
	if s.Pressed("KeyH") {
		s.swapLooks()
	}
}

// dropCrate drops each crate at another place over the middle of the body.
func (s *show) dropCrate() {
	size := s.high.Sub(s.low)
	half := max(0.005, size.Len()/60)
	scatter := func(step float64) float64 { return math.Mod(0.5+step*float64(s.crates), 1) - 0.5 }
	aside := mgl64.Vec3{scatter(0.755) * size.X() / 2, size.Y()/2 + 2*half, scatter(0.57) * size.Z() / 2}
	over := s.low.Add(size.Mul(0.5)).Add(aside)
	place := components.Transform{Position: s.body.Position().Add(s.body.Rotation().Rotate(over))}
	s.engine.Spawn(components.Body{}, place, components.Box(half, half, half),
		components.Collider{}, components.Mass{Density: 400}, components.Buoyant{})
	s.crates++
}

// swapLooks shows the first body's colliders alone, each in its own colour, or puts things back as they were.
func (s *show) swapLooks() {
	if len(s.looks) > 0 {
		for entity, look := range s.looks {
			s.engine.Set(entity, look)
		}
		clear(s.looks)
		return
	}
	for part := range s.body.Parts() {
		var look components.Appearance
		if own := clinker.Get[components.Appearance](&s.world, part.Entity()); own != nil {
			look = *own
		}
		s.looks[part.Entity()] = look
		look.Hidden = !part.Collides() && part.Entity() != s.body.Entity() // To hide a body hides all its parts.
		look.Color = components.Some(0x404040 | uint32(len(s.looks))*0x9e3779&0xffffff)
		s.engine.Set(part.Entity(), look)
	}
}
