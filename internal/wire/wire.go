// Package wire stores plain values as bytes that are the same on every machine.
//
// A number is little-endian at its own width, and an int takes 8 bytes. A bool is one byte. An array
// or a struct is its parts in order, exported or not. A slice or a string is a length of 4 bytes and
// then its elements, and a pointer is a slice of none or one. A field that is blank or has the tag
// `wire:"-"` takes no bytes. Nothing names the fields, so a type's layout is its format.
package wire

import (
	"encoding/binary"
	"errors"
	"fmt"
	"math"
	"reflect"
	"sync"
	"unsafe"
)

// Codec reads and writes values. The zero value is ready.
type Codec struct {
	Skip reflect.Type // Fields of this type take no bytes.

	fields sync.Map // by struct type: the indices of those that are stored
}

// stored returns the fields of a struct that take bytes.
func (c *Codec) stored(t reflect.Type) []int {
	if known, ok := c.fields.Load(t); ok {
		return known.([]int)
	}
	var indices []int
	for i := 0; i < t.NumField() && t != c.Skip; i++ {
		if f := t.Field(i); f.Name != "_" && f.Tag.Get("wire") != "-" {
			indices = append(indices, i)
		}
	}
	c.fields.Store(t, indices)
	return indices
}

// Check returns an error if some of a type's values would not come back as they were.
func (c *Codec) Check(t reflect.Type) error { return c.check(t, t.String(), 0) }

func (c *Codec) check(t reflect.Type, path string, depth int) error {
	const deepest = 32
	switch kind := t.Kind(); {
	case depth > deepest:
		return errors.New("the type holds itself")
	case t == c.Skip:
		return fmt.Errorf("%s is an %v, which means nothing elsewhere; hold its key", path, t)
	case width(t) == 0 && kind != reflect.String && kind != reflect.Struct && !isList(kind):
		return fmt.Errorf("%s is of kind %v, which has no fixed order or layout; use a slice or a struct", path, kind)
	case isList(kind):
		return c.check(t.Elem(), path, depth+1)
	case kind == reflect.Struct:
		for _, i := range c.stored(t) {
			if err := c.check(t.Field(i).Type, path+"."+t.Field(i).Name, depth+1); err != nil {
				return err
			}
		}
	}
	return nil
}

func isList(kind reflect.Kind) bool {
	return kind == reflect.Array || kind == reflect.Slice || kind == reflect.Pointer
}

// width returns the bytes that a number or a bool takes, and 0 for any other type.
func width(t reflect.Type) int {
	switch kind := t.Kind(); {
	case kind == reflect.Int || kind == reflect.Uint:
		return 8
	case kind <= reflect.Float64 && kind != reflect.Uintptr:
		return int(t.Size())
	}
	return 0
}

// Append adds the value that pointer points to.
func (c *Codec) Append(data []byte, pointer any) []byte {
	return c.append(data, reflect.ValueOf(pointer).Elem())
}

func (c *Codec) append(data []byte, v reflect.Value) []byte {
	var bits uint64
	switch kind := v.Kind(); {
	case kind == reflect.Struct:
		for _, i := range c.stored(v.Type()) {
			data = c.append(data, v.Field(i))
		}
		return data
	case kind == reflect.String:
		return append(binary.LittleEndian.AppendUint32(data, uint32(v.Len())), v.String()...)
	case isList(kind):
		if kind == reflect.Pointer {
			v = reflect.SliceAt(v.Type().Elem(), v.UnsafePointer(), int(min(1, v.Pointer())))
		}
		if kind != reflect.Array {
			data = binary.LittleEndian.AppendUint32(data, uint32(v.Len()))
		}
		for i := range v.Len() {
			data = c.append(data, v.Index(i))
		}
		return data
	case kind == reflect.Float32:
		bits = uint64(*(*uint32)(v.Addr().UnsafePointer()))
	case v.CanFloat():
		bits = math.Float64bits(v.Float())
	case v.CanInt():
		bits = uint64(v.Int())
	case v.CanUint():
		bits = v.Uint()
	case v.Bool():
		bits = 1
	}
	return binary.LittleEndian.AppendUint64(data, bits)[:len(data)+width(v.Type())]
}

// Finite reports whether no stored number in the value that pointer points to is infinite or NaN.
func (c *Codec) Finite(pointer any) bool { return c.finite(reflect.ValueOf(pointer)) }

func (c *Codec) finite(v reflect.Value) bool {
	switch v.Kind() {
	case reflect.Float32, reflect.Float64:
		return math.Abs(v.Float()) <= math.MaxFloat64
	case reflect.Pointer:
		return v.IsNil() || c.finite(v.Elem())
	case reflect.Struct:
		for _, i := range c.stored(v.Type()) {
			if !c.finite(v.Field(i)) {
				return false
			}
		}
	case reflect.Array, reflect.Slice:
		for i := range v.Len() {
			if !c.finite(v.Index(i)) {
				return false
			}
		}
	}
	return true
}

// settable lets an unexported field be written.
func settable(v reflect.Value) reflect.Value {
	if v.CanSet() {
		return v
	}
	return reflect.NewAt(v.Type(), unsafe.Pointer(v.UnsafeAddr())).Elem()
}
