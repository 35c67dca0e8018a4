package reader

import (
	"errors"
	"fmt"
	"strings"

	"github.com/clinker-physics/clinker/internal/geom"
)

// asciiSTL is the state between two lines of an ASCII file.
type asciiSTL struct {
	frame   geom.Mat3
	parts   []Part
	solid   *builder    // nil between solids
	corners []geom.Vec3 // of the open facet
}

func readASCIISTL(text string, frame geom.Mat3) ([]Part, error) {
	err := checkSTLCounts(text)
	if err != nil {
		return nil, err
	}
	file := asciiSTL{frame: frame}
	last := 0
	for number, line := range lines(text) {
		if line == "" || line[0] == '#' {
			continue
		}
		last = number
		err := file.readLine(line)
		if err != nil {
			return nil, atLine(number, err)
		}
	}
	if file.solid != nil {
		return nil, atLine(last, errors.New("the file is cut off, since no endsolid follows; copy or export it again"))
	}
	return file.parts, nil
}

// checkSTLCounts refuses a file that is beyond the limits before any of it is stored.
func checkSTLCounts(text string) error {
	var vertices, solids int
	for number, line := range lines(text) {
		keyword, _ := cutWord(line)
		switch {
		case strings.EqualFold(keyword, "vertex"):
			vertices++
		case strings.EqualFold(keyword, "solid"):
			solids++
		}
		if vertices > 3*MaxTriangles {
			return atLine(number, errTriangles)
		}
		if solids > MaxParts {
			return atLine(number, errParts)
		}
	}
	return nil
}

func (f *asciiSTL) readLine(line string) error {
	keyword, rest := cutWord(line)
	keyword = strings.ToLower(keyword)
	if keyword == "end" { // Some exporters write "end facet" and the like.
		ended, _ := cutWord(rest)
		keyword += strings.ToLower(ended)
	}
	if f.solid == nil {
		if keyword != "solid" {
			return fmt.Errorf("found %.40q where an STL file has \"solid\"", line)
		}
		f.solid = newBuilder(keepName(rest), "", f.frame)
		return nil
	}

	switch keyword {
	case "vertex":
		return f.readVertex(rest)
	case "endloop":
		return f.endLoop()
	case "facet", "outer", "outerloop", "endfacet", "color":
	case "endsolid":
		f.parts = f.solid.appendTo(f.parts)
		f.solid = nil
	default:
		return fmt.Errorf("found %.40q within a solid, so the file is damaged or cut off; copy or export it again", line)
	}
	if len(f.corners) > 0 {
		return fmt.Errorf("found %.40q where a facet has \"vertex\" or \"endloop\"", line)
	}
	return nil
}

func (f *asciiSTL) readVertex(text string) error {
	var room [3]float64
	numbers, err := parseNumbers(text, room[:])
	if err != nil {
		return err
	}
	if len(numbers) < 3 {
		return errShortVertex
	}
	f.corners = append(f.corners, vectorOf(numbers))
	return nil
}

func (f *asciiSTL) endLoop() error {
	if len(f.corners) != 3 {
		return fmt.Errorf("a facet has %d vertices; it must have 3", len(f.corners))
	}
	corners := [3]geom.Vec3(f.corners)
	f.corners = f.corners[:0]
	return f.solid.add(corners)
}
