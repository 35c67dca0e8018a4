package reader

import (
	"cmp"
	"errors"
	"fmt"
	"strconv"
	"strings"

	"github.com/clinker-physics/clinker/internal/geom"
)

// objKey is what the faces of one part have in common.
type objKey struct{ object, group, material string }

type objPart struct {
	*builder
	tint colorMean
}

// objFaces gathers the faces of an OBJ file into parts.
type objFaces struct {
	vertices *objVertices
	frame    geom.Mat3
	passed   int // vertices above the current line, from which negative indices count
	key      objKey
	byKey    map[objKey]*objPart
	parts    []*objPart // in order of their first faces

	indices      []int       // of the current face
	polygon      []geom.Vec3 // its corners
	triangulator triangulator
}

// OBJ reads a Wavefront OBJ file, and the colours in its material files.
func OBJ(source *Source, frame geom.Mat3) ([]Part, error) {
	data, err := source.Read()
	if err != nil {
		return nil, err
	}
	text := string(toUTF8(data))
	vertices, err := readOBJVertices(text)
	if err != nil {
		return nil, err
	}

	faces := objFaces{vertices: vertices, frame: frame, byKey: map[objKey]*objPart{}}
	materials := newMaterialLibrary(source)
	for s := range statements(text) {
		if s.keyword == "mtllib" {
			materials.load(s.name())
		}
		err := faces.read(s)
		if err != nil {
			return nil, atLine(s.line, err)
		}
	}

	var parts []Part
	for _, p := range faces.parts {
		p.part.Color = materials.colors[p.part.Material]
		if !p.part.Color.Set && p.tint.count > 0 {
			p.part.Color = packColor(p.tint.value().Scale(1 / vertices.white))
		}
		parts = p.appendTo(parts)
	}
	return parts, nil
}

func (f *objFaces) read(s statement) error {
	switch s.keyword {
	case "v":
		f.passed++
	case "o":
		f.key.object = s.name()
		f.key.group = ""
	case "g":
		f.key.group = s.name()
	case "usemtl":
		f.key.material = s.name()
	case "f", "fo":
		return f.readFace(s)
	case "surf":
		return errors.New("free-form surfaces cannot be read; export the model as polygons")
	}
	return nil
}

func (f *objFaces) readFace(s statement) error {
	f.indices = f.indices[:0]
	f.polygon = f.polygon[:0]
	for corner := range words(s.rest) {
		index, err := f.vertexIndex(corner)
		if err != nil {
			return err
		}
		f.indices = append(f.indices, index)
		f.polygon = append(f.polygon, f.vertices.positions[index])
	}
	if len(f.polygon) < 3 {
		if s.unended {
			return errors.New("the file is cut off within a face; copy or export it again")
		}
		return nil // Some exporters write a loose edge as a face.
	}

	part, err := f.currentPart()
	if err != nil {
		return err
	}
	for _, index := range f.indices {
		f.vertices.addColor(index, &part.tint)
	}
	triangles, err := f.triangulator.divide(f.polygon)
	if err != nil {
		return err
	}
	for _, t := range triangles {
		err := part.add([3]geom.Vec3{f.polygon[t[0]], f.polygon[t[1]], f.polygon[t[2]]})
		if err != nil {
			return err
		}
	}
	return nil
}

// vertexIndex reads a corner of the form v, v/vt, v//vn or v/vt/vn, and returns an index from zero.
func (f *objFaces) vertexIndex(corner string) (int, error) {
	digits, _, _ := strings.Cut(corner, "/")
	index, err := strconv.Atoi(digits)
	switch {
	case err != nil:
		return 0, fmt.Errorf("a face has the corner %.40q, which is no index of a vertex", corner)
	case index == 0 || index > len(f.vertices.positions):
		return 0, fmt.Errorf("a face has index %d, but the file has %d vertices, counted from 1", index, len(f.vertices.positions))
	case index < -f.passed:
		return 0, fmt.Errorf("a face has index %d, but only %d vertices come before it", index, f.passed)
	case index < 0:
		return f.passed + index, nil
	}
	return index - 1, nil
}

func (f *objFaces) currentPart() (*objPart, error) {
	part := f.byKey[f.key]
	if part != nil {
		return part, nil
	}
	if len(f.parts) == MaxParts {
		return nil, errParts
	}
	part = &objPart{builder: newBuilder(cmp.Or(f.key.group, f.key.object), f.key.material, f.frame)}
	f.byKey[f.key] = part
	f.parts = append(f.parts, part)
	return part, nil
}
