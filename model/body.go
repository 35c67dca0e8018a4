package model

import (
	"cmp"
	"fmt"
	"sync"

	"github.com/clinker-physics/clinker/blueprint"
	"github.com/clinker-physics/clinker/components"
	clinker "github.com/clinker-physics/clinker/ecs"
	"github.com/clinker-physics/clinker/internal/decompose"
	"github.com/clinker-physics/clinker/internal/geom"
	"github.com/clinker-physics/clinker/internal/soup"
	"github.com/clinker-physics/clinker/internal/voxel"
)

const (
	latticeNodes   = 1 << 19
	solidTriangles = 2000 // few enough for the water to cut in each tick
)

// Body returns the model as a dynamic body that collides and floats. Its origin is on its waterline, in the middle of
// its length and breadth. The same model and options give the same blueprint on any machine.
//
// Its parts are a hidden mesh called "solid" that displaces and weighs, a point mass called "ballast", hidden convex
// colliders, and a group called "model" that stands at the file's origin and holds the model's parts, to be drawn.
func (m *Model) Body(options BodyOptions) (*blueprint.Blueprint, error) {
	design, err := m.body(options)
	if err != nil {
		return nil, fmt.Errorf("model: %s: %w", m.Name, err)
	}
	return design, nil
}

func (m *Model) body(o BodyOptions) (*blueprint.Blueprint, error) {
	err := cmp.Or(o.check(), m.check())
	if err != nil {
		return nil, err
	}
	surface := m.surface()
	bounds := surface.Bounds()
	err = checkSize(bounds)
	if err != nil {
		return nil, err
	}
	o = o.withDefaults(2 * bounds.Half().Greatest())
	keel := bounds.Center().With(1, bounds.Min.Y)
	surface = surface.Placed(geom.Pose{Position: keel.Neg(), Rotation: geom.Identity})
	lattice := voxel.New(&surface, latticeNodes)

	var afloat hull
	var floating sync.WaitGroup
	floating.Go(func() { afloat, err = floatSolid(lattice, o) })
	budget := decompose.Settings{Most: o.Colliders, Tolerance: o.Tolerance, Progress: o.Progress}
	colliders := decompose.Decompose(&surface, lattice, budget)
	floating.Wait()
	if err != nil {
		return nil, err
	}

	return assemble(m.Name, func(s *shop) []any {
		fromKeel := geom.Vec3{Y: -afloat.Waterline}
		values := afloat.values(s, fromKeel, o.WaterDensity)
		for _, points := range colliders {
			values = append(values, collider(s, points, fromKeel))
		}
		drawn := clinker.Child{at(fromKeel.Sub(keel)), named("model")}
		for _, part := range m.drawnParts() {
			drawn = append(drawn, clinker.Child{s.mesh(part.mesh()), part.appearance()})
		}
		return append(values, components.Body{}, drawn)
	})
}

func checkSize(bounds geom.Box) error {
	const shortest, longest = 0.02, 5000 // m
	length := 2 * bounds.Half().Greatest()
	if length < shortest || length > longest {
		return fmt.Errorf("it is %.4g m long, and a body must be from %g to %g m; give the unit that the file is in",
			length, shortest, float64(longest))
	}
	return nil
}

func collider(s *shop, points []geom.Vec3, offset geom.Vec3) clinker.Child {
	middle := geom.Enclose(points).Center()
	centred := soup.Soup{Vertices: points}.Placed(geom.Pose{Position: middle.Neg(), Rotation: geom.Identity})
	hidden := components.Appearance{Hidden: true}
	return clinker.Child{at(middle.Add(offset)), s.hull(centred.Vertices), components.Collider{}, hidden}
}
