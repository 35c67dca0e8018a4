package main

import (
	c "github.com/clinker-physics/clinker/components"
	"github.com/clinker-physics/clinker/render"
	"github.com/clinker-physics/clinker/systems/physics"
	"github.com/go-gl/mathgl/mgl64"
)

// lid returns a solid that covers the inside of an open boat: the convex hull of as much of the boat as is in the box
// of its largest compartment. Drawn unseen before the sea, it keeps that out.
// It is empty until the compartment has been found.
func (s *scene) lid() (render.Mesh, error) {
	compartments := s.water.Compartments(s.boat)
	if len(compartments) == 0 {
		return render.Mesh{}, nil
	}
	points, err := s.boatPoints(physics.Part.Buoyant)
	if err != nil || len(points) == 0 {
		return render.Mesh{}, err
	}
	largest := compartments[0]
	for i := range points {
		for axis := range 3 {
			points[i][axis] = mgl64.Clamp(points[i][axis], largest.Min[axis], largest.Max[axis])
		}
	}
	hull, err := physics.NewHull(points)
	if err != nil {
		return render.Mesh{}, err
	}
	return render.FromGeometry(hull, c.Shape{Kind: c.HullShape}, render.Options{})
}
