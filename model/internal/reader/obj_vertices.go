package reader

import (
	"github.com/clinker-physics/clinker/components"
	"github.com/clinker-physics/clinker/internal/geom"
)

// objVertices is the vertices of an OBJ file. They are read first, since a face may name one that comes later.
type objVertices struct {
	positions []geom.Vec3
	colors    []components.Optional[geom.Vec3] // up to the last vertex that has one
	white     float64                          // the level of a full channel: 1, or 255 in some scanners' files
}

func readOBJVertices(text string) (*objVertices, error) {
	count, err := countOBJVertices(text)
	if err != nil {
		return nil, err
	}
	vertices := &objVertices{positions: make([]geom.Vec3, 0, count), white: 1}
	for s := range statements(text) {
		if s.keyword != "v" {
			continue
		}
		err := vertices.read(s.rest)
		if err != nil {
			return nil, atLine(s.line, err)
		}
	}
	return vertices, nil
}

// countOBJVertices also refuses a file that is beyond the limits, before any of it is stored.
func countOBJVertices(text string) (int, error) {
	var vertices, triangles int
	for s := range statements(text) {
		switch s.keyword {
		case "v":
			vertices++
		case "f", "fo":
			corners := 0
			for range words(s.rest) {
				corners++
			}
			triangles += max(0, corners-2)
		}
		if triangles > MaxTriangles {
			return 0, atLine(s.line, errTriangles)
		}
		if vertices > maxVertices {
			return 0, atLine(s.line, errVertices)
		}
	}
	return vertices, nil
}

// read takes "x y z", which may be followed by a weight that only curves use, by "r g b" or by "r g b a".
func (v *objVertices) read(text string) error {
	var room [7]float64
	numbers, err := parseNumbers(text, room[:])
	if err != nil {
		return err
	}
	if len(numbers) < 3 {
		return errShortVertex
	}
	if len(numbers) >= 6 {
		rgb := vectorOf(numbers[3:])
		if rgb.Greatest() >= 2 { // Rounding takes some files a little over 1.
			v.white = 255
		}
		for len(v.colors) < len(v.positions) {
			v.colors = append(v.colors, components.Optional[geom.Vec3]{})
		}
		v.colors = append(v.colors, components.Some(rgb))
	}
	v.positions = append(v.positions, vectorOf(numbers))
	return nil
}

// addColor adds a vertex's colour to a mean, if it has one.
func (v *objVertices) addColor(index int, mean *colorMean) {
	if index < len(v.colors) && v.colors[index].Set {
		mean.add(v.colors[index].Value)
	}
}
