package model_test

import (
	"math"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/clinker-physics/clinker/model"
)

// The formats themselves are tested beside their readers.
func loadOneTriangle(name string, options model.Options) (*model.Model, error) {
	fsys := fstest.MapFS{name: {Data: []byte("v 2 4 6\nv 4 4 6\nv 2 8 10\nf 1 2 3\n")}}
	return model.LoadFS(fsys, name, options)
}

func TestOptionsScaleAndTurnAModel(t *testing.T) {
	for options, want := range map[model.Options][]mgl64.Vec3{
		{}:                         {{2, 4, 6}, {4, 4, 6}, {2, 8, 10}},
		{Up: model.ZUp, Unit: 0.5}: {{1, 3, -2}, {2, 3, -2}, {1, 5, -4}},
		{Up: model.XUp}:            {{-4, 2, 6}, {-4, 4, 6}, {-8, 2, 10}},
	} {
		m, err := loadOneTriangle("a.obj", options)
		if err != nil {
			t.Fatal(err)
		}
		part := m.Parts[0]
		if !slices.Equal(part.Vertices, want) || part.Triangles[0] != [3]int{0, 1, 2} {
			t.Errorf("%+v: got %v and %v, want %v in order", options, part.Vertices, part.Triangles, want)
		}
	}
}

func TestModelHasItsFilesNameAndBounds(t *testing.T) {
	m, err := loadOneTriangle("ships/Sloop v1.2.OBJ", model.Options{})
	if err != nil {
		t.Fatal(err)
	}
	low, high := m.Bounds()
	if m.Name != "Sloop v1.2" || low != (mgl64.Vec3{2, 4, 6}) || high != (mgl64.Vec3{4, 8, 10}) {
		t.Errorf("got %q from %v to %v", m.Name, low, high)
	}
}

func TestBadOptionsAndUnknownFormatsAreRefused(t *testing.T) {
	for _, c := range []struct {
		name    string
		options model.Options
		want    string
	}{
		{"a.fbx", model.Options{}, `a.fbx: the extension ".fbx" is not known`},
		{"a.obj", model.Options{Unit: -1}, "Unit is -1"},
		{"a.obj", model.Options{Unit: math.NaN()}, "Unit is NaN"},
		{"a.obj", model.Options{Up: 3}, "Up is 3"},
	} {
		_, err := loadOneTriangle(c.name, c.options)
		if err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("got error %v, want one with %q", err, c.want)
		}
	}
}
