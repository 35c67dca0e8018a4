package main

import (
	"cmp"
	"math"
	"path/filepath"
	"slices"
	"strings"

	"github.com/clinker-physics/clinker/blueprint"
	"github.com/clinker-physics/clinker/components"
	clinker "github.com/clinker-physics/clinker/ecs"
	"github.com/clinker-physics/clinker/model"
	"github.com/go-gl/mathgl/mgl64"
)

// design is which boat to build.
type design struct {
	parts    int
	plan     *blueprint.Blueprint // If it is nil, the boat is the one of hull.go.
	fittings []any                // what the plan is spawned with
}

func designFor(o options) (d design, err error) {
	switch {
	case o.boat == "":
		d.parts = o.parts
	case isModel(o.boat):
		return importBoat(o)
	default:
		d.plan, err = blueprint.Load(o.boat)
		d.fittings = []any{components.At(0, -0.1, 0)}
	}
	return d, err
}

func isModel(path string) bool {
	return slices.Contains([]string{".glb", ".gltf", ".obj", ".stl"}, strings.ToLower(filepath.Ext(path)))
}

// importBoat moors a model beside the dock, with an outboard motor.
func importBoat(o options) (design, error) {
	unit, badUnit := model.ParseUnit(o.unit)
	up, badAxis := model.ParseAxis(o.up)
	if err := cmp.Or(badUnit, badAxis); err != nil {
		return design{}, err
	}
	m, err := model.Load(o.boat, model.Options{Unit: unit, Up: up})
	if err != nil {
		return design{}, err
	}
	headAlongX(m)
	plan, err := m.Body(model.BodyOptions{Draft: o.draft})
	if err != nil {
		return design{}, err
	}
	low, high := m.Bounds()
	half := high.Sub(low).Mul(0.5)
	berth := components.At(0, 0, min(0, dockEdge-0.2-half.Z()))
	if half.X() > 25 { // The bay is too small for it.
		berth = components.At(0, 0, -80-half.Z())
	}
	motor := clinker.Child{components.At(-0.8*half.X(), -half.X()/20, 0), components.Propeller{}}
	return design{plan: plan, fittings: []any{berth, motor}}, nil
}

// headAlongX turns a model so that its length lies along x, with its narrower end forward.
func headAlongX(m *model.Model) {
	low, high := m.Bounds()
	if high.Z()-low.Z() > high.X()-low.X() {
		turn(m, math.Pi/2)
		low, high = m.Bounds()
	}
	tenth := (high.X() - low.X()) / 10
	middle := (low.Z() + high.Z()) / 2
	var fore, aft float64 // the half breadths within a tenth of each end
	for _, part := range m.Parts {
		for _, v := range part.Vertices {
			if v.X() > high.X()-tenth {
				fore = max(fore, math.Abs(v.Z()-middle))
			}
			if v.X() < low.X()+tenth {
				aft = max(aft, math.Abs(v.Z()-middle))
			}
		}
	}
	if fore > aft {
		turn(m, math.Pi)
	}
}

func turn(m *model.Model, angle float64) {
	rotation := mgl64.Rotate3DY(angle)
	for _, part := range m.Parts {
		for i, v := range part.Vertices {
			part.Vertices[i] = rotation.Mul3x1(v)
		}
	}
}
