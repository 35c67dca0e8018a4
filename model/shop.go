package model

import (
	"cmp"

	"github.com/go-gl/mathgl/mgl64"
	"github.com/mlange-42/arche/ecs"

	"github.com/clinker-physics/clinker/blueprint"
	"github.com/clinker-physics/clinker/components"
	"github.com/clinker-physics/clinker/internal/geom"
	"github.com/clinker-physics/clinker/internal/soup"
	"github.com/clinker-physics/clinker/systems/physics"
)

// shop makes shapes in a world of its own, and keeps the first error.
type shop struct {
	engine *physics.Engine
	err    error
}

// assemble returns a blueprint of the body whose values build returns.
func assemble(name string, build func(*shop) []any) (*blueprint.Blueprint, error) {
	world := ecs.NewWorld()
	engine, err := physics.New(&world, physics.Config{Workers: 1, OnProblem: func(physics.Problem) {}}) // Capture returns them.
	if err != nil {
		return nil, err
	}
	defer engine.Close()
	s := shop{engine: engine}
	values := append(build(&s), components.Transform{}, named(name))
	if s.err != nil {
		return nil, s.err
	}
	return blueprint.Capture(engine, engine.Spawn(values...))
}

func (s *shop) add(g *physics.Geometry, err error) components.Shape {
	if err != nil {
		s.err = cmp.Or(s.err, err)
		return components.Shape{}
	}
	return s.engine.AddGeometry(g)
}

func (s *shop) mesh(m physics.Mesh) components.Shape { return s.add(m.Build()) }

func (s *shop) hull(points []geom.Vec3) components.Shape {
	return s.add(physics.NewHull(soup.Points[mgl64.Vec3](points)))
}

func meshOf(s soup.Soup) physics.Mesh {
	return physics.Mesh{Vertices: soup.Points[mgl64.Vec3](s.Vertices), Triangles: s.Triangles}
}

func at(position geom.Vec3) components.Transform {
	return components.Transform{Position: position.Array()}
}

func named(name string) components.Appearance {
	return components.Appearance{Name: components.NameOf(name)}
}
