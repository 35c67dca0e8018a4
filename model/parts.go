package model

import (
	"errors"
	"fmt"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/clinker-physics/clinker/components"
	"github.com/clinker-physics/clinker/internal/body"
	"github.com/clinker-physics/clinker/internal/geom"
	"github.com/clinker-physics/clinker/internal/shape"
	"github.com/clinker-physics/clinker/internal/soup"
	"github.com/clinker-physics/clinker/systems/physics"
)

// check vets a model, which a game may have made or edited itself.
func (m *Model) check() error {
	for i := range m.Parts {
		err := m.Parts[i].check()
		if err != nil {
			return fmt.Errorf("part %d %q: %w", i, m.Parts[i].Name, err)
		}
	}
	if !slices.ContainsFunc(m.Parts, Part.hasArea) {
		return errors.New("it has no triangles with any area")
	}
	return nil
}

func (p *Part) check() error {
	for i, vertex := range p.Vertices {
		if !geom.V(vertex).Within(body.MaxSize) {
			return fmt.Errorf("vertex %d is %v, and must be within %g m of the origin; give the unit that the file is in",
				i, vertex, body.MaxSize)
		}
	}
	for i, t := range p.Triangles {
		if slices.Min(t[:]) < 0 || slices.Max(t[:]) >= len(p.Vertices) {
			return fmt.Errorf("triangle %d is %v, but there are %d vertices", i, t, len(p.Vertices))
		}
	}
	return nil
}

// hasArea reports whether a part would make a mesh.
func (p Part) hasArea() bool {
	return slices.ContainsFunc(p.Triangles, func(t [3]int) bool {
		return shape.HasArea(geom.V(p.Vertices[t[0]]), geom.V(p.Vertices[t[1]]), geom.V(p.Vertices[t[2]]))
	})
}

func (p *Part) surface() soup.Soup {
	return soup.Soup{Vertices: geom.Vs(p.Vertices), Triangles: p.Triangles}
}

func (p *Part) setSurface(s soup.Soup) {
	p.Vertices = soup.Points[mgl64.Vec3](s.Vertices)
	p.Triangles = s.Triangles
}

func (p *Part) mesh() physics.Mesh { return physics.Mesh{Vertices: p.Vertices, Triangles: p.Triangles} }

func (p *Part) appearance() components.Appearance {
	return components.Appearance{Name: components.NameOf(p.Name), Color: p.Color}
}

func (m *Model) surface() soup.Soup { return join(m.Parts) }

func join(parts []Part) soup.Soup {
	surfaces := make([]soup.Soup, len(parts))
	for i := range parts {
		surfaces[i] = parts[i].surface()
	}
	return soup.Join(surfaces...)
}

// fewParts returns the parts that have any area. If they are too many for a blueprint, those that look alike become one.
func (m *Model) fewParts() []Part {
	const most = 4096
	parts := slices.DeleteFunc(slices.Clone(m.Parts), func(p Part) bool { return !p.hasArea() })
	if len(parts) <= most {
		return parts
	}
	type look struct {
		material string
		color    components.Optional[uint32]
	}
	var looks []look
	alike := map[look][]Part{}
	for _, part := range parts {
		l := look{part.Material, part.Color}
		if alike[l] == nil {
			looks = append(looks, l)
		}
		alike[l] = append(alike[l], part)
	}
	joined := make([]Part, len(looks))
	for i, l := range looks {
		joined[i] = Part{Name: l.material, Material: l.material, Color: l.color}
		joined[i].setSurface(join(alike[l]))
	}
	return joined
}

// drawnParts is fewParts, less the finest detail of a model that is too heavy to carry about only to be drawn.
func (m *Model) drawnParts() []Part {
	const most, finest = 1 << 19, 1.0 / 4096 // triangles; of the model's length
	low, high := m.Bounds()
	parts := m.fewParts()
	for detail := finest * geom.V(high).Sub(geom.V(low)).Greatest(); countTriangles(parts) > most; detail *= 2 {
		for i := range parts {
			parts[i].setSurface(parts[i].surface().Clustered(detail))
		}
	}
	return slices.DeleteFunc(parts, func(p Part) bool { return !p.hasArea() })
}

func countTriangles(parts []Part) (count int) {
	for i := range parts {
		count += len(parts[i].Triangles)
	}
	return count
}
