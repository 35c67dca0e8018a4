package model

import (
	"fmt"
	"math"
	"slices"

	"github.com/clinker-physics/clinker/blueprint"
	"github.com/clinker-physics/clinker/components"
	clinker "github.com/clinker-physics/clinker/ecs"
	"github.com/clinker-physics/clinker/systems/physics"
)

// Level returns the model as a static body at the file's origin. Each part is a mesh that collides, with its name
// and colour, and with its material numbered as in [Model.Materials].
func (m *Model) Level() (*blueprint.Blueprint, error) {
	design, err := m.level()
	if err != nil {
		return nil, fmt.Errorf("model: %s: %w", m.Name, err)
	}
	return design, nil
}

func (m *Model) level() (*blueprint.Blueprint, error) {
	err := m.check()
	if err != nil {
		return nil, err
	}
	materials := m.Materials()
	if len(materials) > math.MaxUint8+1 {
		return nil, fmt.Errorf("it has %d materials; the most in a level is %d, so give some the same name",
			len(materials)-1, math.MaxUint8)
	}
	return assemble(m.Name, func(s *shop) []any {
		values := []any{components.Body{Kind: components.Static}}
		for _, part := range m.fewParts() {
			mesh := part.mesh()
			if part.Material != "" {
				number := uint8(slices.Index(materials, part.Material))
				mesh.Materials = slices.Repeat([]uint8{number}, len(mesh.Triangles))
			}
			values = append(values, clinker.Child{s.mesh(mesh), components.Collider{}, part.appearance()})
		}
		return values
	})
}

// Field returns the heights as the engine takes them. Each cell that has a transparent corner is a hole.
func (m *HeightMap) Field() physics.HeightField {
	field := physics.HeightField{Heights: m.Heights, Columns: m.Columns, Spacing: m.Spacing}
	for i := 0; m.Columns > 0 && i+m.Columns+1 < len(m.Holes); i++ {
		if i%m.Columns < m.Columns-1 {
			field.Holes = append(field.Holes, m.Holes[i] || m.Holes[i+1] || m.Holes[i+m.Columns] || m.Holes[i+m.Columns+1])
		}
	}
	return field
}

// Level returns [HeightMap.Field] as a static body that is centred on its origin.
func (m *HeightMap) Level() (*blueprint.Blueprint, error) {
	design, err := assemble("", func(s *shop) []any {
		return []any{components.Body{Kind: components.Static}, s.add(m.Field().Build()), components.Collider{}}
	})
	if err != nil {
		return nil, fmt.Errorf("model: height map: %w", err)
	}
	return design, nil
}

// Materials returns the names of the model's materials by number, in alphabetical order. Number 0 is none, and has no name.
func (m *Model) Materials() []string {
	names := []string{""}
	for i := range m.Parts {
		names = append(names, m.Parts[i].Material)
	}
	slices.Sort(names)
	return slices.Compact(names)
}
