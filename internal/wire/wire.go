// Package wire stores plain values as bytes that describe themselves, and are the same on every machine.
//
// A stored value is its layout and then its data. The layout names every field, so the value can be read
// into a type that has since gained, lost, reordered or widened fields.
//
// A count or a length is a varint. A layout is one byte for its kind, followed for a list by the layout
// of its elements, for an array by its length and that layout, and for a struct by the number of its
// fields and the name and layout of each. A pointer is a list of none or one. The data of each kind is:
//
//	bool            one byte
//	int, uint       the difference from the last number written for that field, as a signed varint
//	float           its bits, little-endian
//	string          its length and its bytes
//	list            its length and its elements
//	array, struct   a bit for each member that differs from the element before in the list, or else from
//	                zero, in one or more bytes; then those members
//
// Records that are much alike therefore take few bytes. Fields need not be exported. One that is blank or
// has the tag `wire:"-"` is left out, and any other such tag is the name under which it is stored.
package wire

import (
	"cmp"
	"errors"
	"fmt"
	"reflect"
	"slices"
)

// Codec reads and writes values. The zero value is ready.
type Codec struct {
	// Handle, if not nil, is a type of eight bytes whose memory is taken as one uint64.
	Handle reflect.Type
	// Strict refuses to read a field that is not zero and has no place to go.
	Strict bool
}

type kind uint8

const (
	noKind kind = iota
	boolKind
	intKind
	uintKind
	float32Kind
	float64Kind
	stringKind
	listKind
	arrayKind
	structKind
)

func (k kind) isNumber() bool { return k >= intKind && k <= float64Kind }

func (k kind) String() string {
	return [...]string{"nothing", "bool", "int", "uint", "float32", "float64", "string", "list", "array", "struct"}[k]
}

// deepest bounds how far types may nest.
const deepest = 34

// layout is a type as it is stored. It serves one value at a time, since it remembers the last number.
type layout struct {
	kind    kind
	element *layout
	length  int // of an array
	fields  []field

	last  uint64
	bound bool // The fields have been matched with those of the type being read into.
}

type field struct {
	name  string
	index int // in the Go type; negative if that has no such field
	*layout
}

// members returns how many elements or fields an array or a struct has.
func (l *layout) members() int { return l.length + len(l.fields) }

// maskSize returns the bytes that hold a bit for each member.
func (l *layout) maskSize() int { return max(1, (l.members()+7)/8) }

func (c Codec) kindOf(t reflect.Type) kind {
	switch t.Kind() {
	case reflect.Bool:
		return boolKind
	case reflect.Int, reflect.Int8, reflect.Int16, reflect.Int32, reflect.Int64:
		return intKind
	case reflect.Uint, reflect.Uint8, reflect.Uint16, reflect.Uint32, reflect.Uint64:
		return uintKind
	case reflect.Float32:
		return float32Kind
	case reflect.Float64:
		return float64Kind
	case reflect.String:
		return stringKind
	case reflect.Slice, reflect.Pointer:
		return listKind
	case reflect.Array:
		return arrayKind
	case reflect.Struct:
		if t == c.Handle {
			return uintKind
		}
		return structKind
	}
	return noKind
}

// storedFields returns the fields of a struct that take bytes, without their layouts.
func storedFields(t reflect.Type) (fields []field) {
	for i := range t.NumField() {
		f := t.Field(i)
		if tag := f.Tag.Get("wire"); f.Name != "_" && tag != "-" {
			fields = append(fields, field{name: cmp.Or(tag, f.Name), index: i})
		}
	}
	return fields
}

func (c Codec) layoutOf(t reflect.Type) *layout {
	l := &layout{kind: c.kindOf(t)}
	switch l.kind {
	case listKind:
		l.element = c.layoutOf(t.Elem())
	case arrayKind:
		l.element = c.layoutOf(t.Elem())
		l.length = t.Len()
	case structKind:
		l.fields = storedFields(t)
		for i := range l.fields {
			l.fields[i].layout = c.layoutOf(t.Field(l.fields[i].index).Type)
		}
	}
	return l
}

// Check returns an error if some of a type's values would not come back as they were, or if it holds a Handle.
func (c Codec) Check(t reflect.Type) error { return c.check(t, t.String(), 0) }

func (c Codec) check(t reflect.Type, path string, depth int) error {
	switch kind := c.kindOf(t); {
	case depth >= deepest:
		return errors.New("the type holds itself")
	case t == c.Handle:
		return fmt.Errorf("%s is an %v, which means nothing elsewhere; hold its key", path, t)
	case kind == noKind:
		return fmt.Errorf("%s is of kind %v, which has no fixed order or layout; use a slice or a struct", path, t.Kind())
	case kind == listKind || kind == arrayKind:
		return c.check(t.Elem(), path, depth+1)
	case kind == structKind:
		fields := storedFields(t)
		for i, f := range fields {
			if slices.ContainsFunc(fields[:i], func(g field) bool { return g.name == f.name }) {
				return fmt.Errorf("%s has two fields that are stored as %q", path, f.name)
			}
			if err := c.check(t.Field(f.index).Type, path+"."+t.Field(f.index).Name, depth+1); err != nil {
				return err
			}
		}
	}
	return nil
}

// Convert fills the zero value that to points to from the one that from points to, matching fields by name.
func (c Codec) Convert(to, from any) error { return c.Unmarshal(c.Marshal(from), to) }
