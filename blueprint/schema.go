package blueprint

import (
	"reflect"
	"slices"
	"strings"
	"sync"

	"github.com/clinker-physics/clinker/components"
)

// These types have spellings or checks of their own in a file.
type (
	colour        uint32
	versionNumber int
)

// words spells each enumeration, by value.
var words = map[reflect.Type][]string{
	reflect.TypeFor[components.BodyKind]():  {"dynamic", "kinematic", "static"},
	reflect.TypeFor[components.Rule]():      {"usual", "average", "least", "product", "greatest"},
	reflect.TypeFor[components.ShapeKind](): {"box", "sphere", "capsule", "cylinder", "wedge", "hull", "mesh", "plane"},
}

// lockWords spells the locks, by bit.
var lockWords = []string{"x", "y", "z", "turnX", "turnY", "turnZ"}

type field struct {
	key   string
	index int
}

var fieldCache sync.Map // reflect.Type to []field

// fieldsOf lists what a file holds of a struct. The water aboard is state, not design, and is left out.
func fieldsOf(t reflect.Type) []field {
	if known, ok := fieldCache.Load(t); ok {
		return known.([]field)
	}
	var fields []field
	for i := range t.NumField() {
		if f := t.Field(i); f.IsExported() && !slices.Contains([]string{"Bilge", "Bilges", "Dormant"}, f.Name) {
			fields = append(fields, field{keyOf(f.Name), i})
		}
	}
	fieldCache.Store(t, fields)
	return fields
}

func keyOf(name string) string { return strings.ToLower(name[:1]) + name[1:] }

// isOptional reports whether t is a components.Optional, whose fields are Value and Set.
func isOptional(t reflect.Type) bool { return strings.HasPrefix(t.Name(), "Optional[") }

// isDefault reports whether a file can leave a value out.
func isDefault(v reflect.Value) bool {
	switch {
	case isOptional(v.Type()):
		return !v.Field(1).Bool()
	case v.Kind() == reflect.Slice:
		return v.Len() == 0
	}
	return v.IsZero()
}

func join(path, key string) string {
	if path == "" || key == "" {
		return path + key
	}
	return path + "." + key
}
