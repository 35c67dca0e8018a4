package reader_test

import (
	"encoding/binary"
	"math"
	"reflect"
	"runtime"
	"strings"
	"testing"
	"testing/fstest"
	"unicode/utf16"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/clinker-physics/clinker/model"
)

// The tetrahedron on three unit axes, wound outward.
var (
	tetraCorners = [][3]float32{{0, 0, 0}, {1, 0, 0}, {0, 1, 0}, {0, 0, 1}}
	tetraFaces   = [][3]uint16{{0, 2, 1}, {0, 1, 3}, {0, 3, 2}, {1, 2, 3}}
)

const tetraVolume = 1.0 / 6

// load reads the first of some files, which are given as name, contents, name, contents.
func load(files ...string) (*model.Model, error) {
	fsys := fstest.MapFS{}
	for i := 0; i < len(files); i += 2 {
		fsys[files[i]] = &fstest.MapFile{Data: []byte(files[i+1])}
	}
	return model.LoadFS(fsys, files[0], model.Options{})
}

func mustLoad(t *testing.T, files ...string) *model.Model {
	t.Helper()
	m, err := load(files...)
	if err != nil {
		t.Fatal(err)
	}
	return m
}

// wantRefusal checks that loading fails with a message that has the file's name and the given text.
func wantRefusal(t *testing.T, text string, files ...string) {
	t.Helper()
	_, err := load(files...)
	if err == nil || !strings.Contains(err.Error(), files[0]+": ") || !strings.Contains(err.Error(), text) {
		t.Errorf("got error %v, want one about %s with %q", err, files[0], text)
	}
}

func wantEqual(t *testing.T, what string, got, want any) {
	t.Helper()
	if !reflect.DeepEqual(got, want) {
		t.Errorf("%s: got %v, want %v", what, got, want)
	}
}

func wantNear(t *testing.T, what string, got, want float64) {
	t.Helper()
	if !(math.Abs(got-want) <= 1e-6*max(1, math.Abs(want))) {
		t.Errorf("%s: got %g, want %g", what, got, want)
	}
}

func wantBounds(t *testing.T, m *model.Model, low, high mgl64.Vec3) {
	t.Helper()
	gotLow, gotHigh := m.Bounds()
	if !(gotLow.Sub(low).Len() < 1e-6 && gotHigh.Sub(high).Len() < 1e-6) {
		t.Errorf("the bounds are %v to %v, want %v to %v", gotLow, gotHigh, low, high)
	}
}

// volume is that of a closed part by the divergence theorem, and is negative if the part is inside out.
func volume(part model.Part) (sum float64) {
	for _, t := range part.Triangles {
		sum += part.Vertices[t[0]].Dot(part.Vertices[t[1]].Cross(part.Vertices[t[2]])) / 6
	}
	return sum
}

// areas returns how much of a part faces along a direction, and how much against it.
func areas(part model.Part, direction mgl64.Vec3) (front, back float64) {
	for _, t := range part.Triangles {
		origin := part.Vertices[t[0]]
		area := part.Vertices[t[1]].Sub(origin).Cross(part.Vertices[t[2]].Sub(origin)).Dot(direction) / 2
		front += max(area, 0)
		back -= min(area, 0)
	}
	return front, back
}

// labels returns "name/material" for each part.
func labels(m *model.Model) (list []string) {
	for _, part := range m.Parts {
		list = append(list, part.Name+"/"+part.Material)
	}
	return list
}

const noColor = -1

func colors(m *model.Model) (list []int) {
	for _, part := range m.Parts {
		color := noColor
		if part.Color.Set {
			color = int(part.Color.Value)
		}
		list = append(list, color)
	}
	return list
}

// pack returns values as little-endian bytes.
func pack(values ...any) string {
	var data []byte
	for _, value := range values {
		var err error
		data, err = binary.Append(data, binary.LittleEndian, value)
		if err != nil {
			panic(err)
		}
	}
	return string(data)
}

// resaved returns a text as editors and other systems save it.
func resaved(text string) map[string]string {
	return map[string]string{
		"CRLF":              strings.ReplaceAll(text, "\n", "\r\n"),
		"CR":                strings.ReplaceAll(text, "\n", "\r"),
		"byte-order mark":   "\ufeff" + text,
		"UTF-16":            pack(utf16.Encode([]rune("\ufeff" + text))),
		"indented":          strings.ReplaceAll(text, "\n", " \n\n\t "),
		"no last line feed": strings.TrimSuffix(text, "\n"),
	}
}

// allocatedBy returns the bytes that a function allocates.
func allocatedBy(f func()) uint64 {
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	f()
	runtime.ReadMemStats(&after)
	return after.TotalAlloc - before.TotalAlloc
}
