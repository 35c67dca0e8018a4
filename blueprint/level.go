package blueprint

import (
	"encoding/binary"
	"errors"
	"fmt"
	"math"
	"reflect"

	"github.com/clinker-physics/clinker/systems/physics"
)

// ground is what a height field has in place of points and triangles.
type ground struct {
	Columns   int
	Spacing   float64   // m
	Heights   []float64 // m
	Heights32 packed    // the same as little-endian float32
	Holes     []int     // the numbers of those cells
}

// materials are those of a mesh's triangles, or of a height field's cells.
type materials struct {
	Materials  []int
	Materials8 packed // the same as a byte each
	Surfaces   []physics.Surface
}

// groundKeys are all that a height field takes.
var groundKeys = []string{"columns", "spacing", "heights", "heights32", "holes", "materials", "materials8", "surfaces"}

func storeField(field physics.HeightField) geometry {
	g := geometry{ground: ground{Columns: field.Columns, Spacing: field.Spacing}}
	pack := len(field.Heights) > mostSpelledOut
	if pack {
		g.Heights32, _ = binary.Append(nil, binary.LittleEndian, field.Heights) // It fails only for a type of no fixed size.
	} else {
		g.Heights = converted[float64](field.Heights)
	}
	for cell, hole := range field.Holes {
		if hole {
			g.Holes = append(g.Holes, cell)
		}
	}
	g.materials = storeMaterials(field.Materials, field.Surfaces, pack)
	return g
}

func storeMaterials(list []uint8, surfaces []physics.Surface, pack bool) materials {
	if pack {
		return materials{Materials8: list, Surfaces: surfaces}
	}
	return materials{Materials: converted[int](list), Surfaces: surfaces}
}

// isField reports whether the geometry has any key that only a height field takes.
func (g *ground) isField() bool { return len(givenKeys(reflect.ValueOf(*g))) > 0 }

// cellCount does not unpack the heights.
func (g *ground) cellCount() int {
	if g.Columns == 0 {
		return 0
	}
	rows := (len(g.Heights) + len(g.Heights32)/4) / g.Columns
	return max(0, (g.Columns-1)*(rows-1))
}

// buildField is the inverse of [storeField]. It returns the key at fault with any error.
func (g *geometry) buildField() (built *physics.Geometry, key string, err error) {
	key, err = takesOnly(reflect.ValueOf(*g), groundKeys)
	if err != nil {
		return nil, key, errors.New("a height field cannot have it; give either heights, or points and triangles")
	}
	field := physics.HeightField{Columns: g.Columns, Spacing: g.Spacing, Surfaces: g.Surfaces}
	field.Heights, key, err = g.heights()
	if err != nil {
		return nil, key, err
	}
	field.Holes, err = g.holes()
	if err != nil {
		return nil, "holes", err
	}
	field.Materials, key, err = g.materialList()
	if err != nil {
		return nil, key, err
	}
	built, err = field.Build()
	return built, "", err
}

func (g *ground) heights() (heights []float32, key string, err error) {
	switch {
	case len(g.Heights32) == 0:
		return converted[float32](g.Heights), "heights", nil
	case len(g.Heights) > 0:
		return nil, "heights", errors.New("give only one of heights and heights32")
	case len(g.Heights32)%4 != 0:
		return nil, "heights32", fmt.Errorf("it has %d bytes, and a height takes 4; some are missing", len(g.Heights32))
	}
	heights = make([]float32, len(g.Heights32)/4)
	_, err = binary.Decode(g.Heights32, binary.LittleEndian, heights)
	return heights, "heights32", err
}

func (g *ground) holes() ([]bool, error) {
	holes := make([]bool, g.cellCount())
	for _, cell := range g.Holes {
		if cell < 0 || cell >= len(holes) {
			return nil, fmt.Errorf("it names cell %d, but there are %d, counted from 0", cell, len(holes))
		}
		holes[cell] = true
	}
	return holes, nil
}

func (m *materials) materialList() (list []uint8, key string, err error) {
	if len(m.Materials) == 0 {
		return m.Materials8, "materials8", nil
	}
	if len(m.Materials8) > 0 {
		return nil, "materials", errors.New("give only one of materials and materials8")
	}
	for i, material := range m.Materials {
		if material < 0 || material > math.MaxUint8 {
			return nil, "materials", fmt.Errorf("material %d is %d; it must be from 0 to %d", i, material, math.MaxUint8)
		}
	}
	return converted[uint8](m.Materials), "materials", nil
}

func converted[To, From uint8 | int | float32 | float64](list []From) (result []To) {
	for _, number := range list {
		result = append(result, To(number))
	}
	return result
}
