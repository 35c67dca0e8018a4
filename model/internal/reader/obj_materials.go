package reader

import (
	"path"
	"strings"

	"github.com/clinker-physics/clinker/components"
	"github.com/clinker-physics/clinker/internal/geom"
)

// materialLibrary holds the diffuse colours from an OBJ file's material files. A model is whole without its
// colours and is often passed on without them, so nothing here is an error.
type materialLibrary struct {
	source *Source
	found  map[string]bool // for each file that was looked for
	colors map[string]components.Optional[uint32]
}

func newMaterialLibrary(source *Source) *materialLibrary {
	return &materialLibrary{source: source, found: map[string]bool{}, colors: map[string]components.Optional[uint32]{}}
}

// load reads what follows "mtllib". The format has a list of files there, but most exporters write one
// name with whatever spaces it has, and some give the folder that it had on the artist's machine.
func (l *materialLibrary) load(names string) {
	whole := slashed(strings.Trim(names, `"`))
	found := l.loadFile(whole)
	if !found {
		found = l.loadFile(path.Base(whole))
	}
	if found {
		return
	}
	for name := range words(names) {
		l.loadFile(name)
	}
}

// loadFile reports whether the file could be read.
func (l *materialLibrary) loadFile(name string) bool {
	found, tried := l.found[name]
	if tried || len(l.found) == maxMaterialFiles {
		return found
	}
	data, err := l.source.readNamed(name)
	l.found[name] = err == nil
	if err != nil {
		return false
	}
	material := ""
	for s := range statements(string(toUTF8(data))) {
		switch {
		case s.keyword == "newmtl":
			material = s.name()
		case s.keyword == "kd" && material != "" && len(l.colors) < MaxParts:
			l.colors[material] = diffuseColor(s.rest)
		}
	}
	return true
}

// diffuseColor reads three channels, or one level of grey. The format names no colour space; this takes sRGB.
func diffuseColor(text string) components.Optional[uint32] {
	var room [4]float64
	numbers, _ := parseNumbers(text, room[:])
	switch len(numbers) {
	case 1:
		return packColor(geom.Splat(numbers[0]))
	case 3, 4:
		return packColor(vectorOf(numbers))
	}
	return components.Optional[uint32]{}
}
