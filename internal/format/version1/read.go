package version1

import (
	"encoding/binary"
	"errors"
	"math"
	"reflect"

	"github.com/clinker-physics/clinker/internal/wire"
)

var (
	errShort = errors.New("it ends in the middle of a value")
	errLong  = errors.New("it goes on after its last value")
	errBool  = errors.New("a flag is neither 0 nor 1")
)

// Read fills the zero value that pointer points to from all of data.
func Read(data []byte, pointer any) error {
	rest, err := ReadSome(data, pointer)
	if err == nil && len(rest) > 0 {
		return errLong
	}
	return err
}

// ReadSome is Read from the start of data, and returns the rest.
func ReadSome(data []byte, pointer any) (rest []byte, err error) {
	r := reader{data: data, fields: map[reflect.Type][]int{}}
	r.read(reflect.ValueOf(pointer).Elem())
	return r.data, r.err
}

// reader gives zeros after an error.
type reader struct {
	data   []byte
	fields map[reflect.Type][]int // of each struct, those that take bytes
	err    error
}

func (r *reader) take(count uint64) []byte {
	if r.err == nil && count > uint64(len(r.data)) {
		r.err = errShort
	}
	if r.err != nil {
		return nil
	}
	taken := r.data[:count]
	r.data = r.data[count:]
	return taken
}

func (r *reader) number(width uint64) uint64 {
	var bytes [8]byte
	copy(bytes[:], r.take(width))
	return binary.LittleEndian.Uint64(bytes[:])
}

func (r *reader) flag(width uint64) bool {
	bits := r.number(width)
	if bits > 1 {
		r.err = errBool
	}
	return bits == 1
}

func (r *reader) storedFields(t reflect.Type) []int {
	indices, known := r.fields[t]
	if known {
		return indices
	}
	for i := range t.NumField() {
		if f := t.Field(i); f.Name != "_" && f.Tag.Get("wire") != "-" {
			indices = append(indices, i)
		}
	}
	r.fields[t] = indices
	return indices
}

// width returns the bytes that an integer takes.
func width(t reflect.Type) uint64 {
	if t.Kind() == reflect.Int || t.Kind() == reflect.Uint {
		return 8
	}
	return uint64(t.Size())
}

func (r *reader) read(v reflect.Value) {
	switch kind := v.Kind(); {
	case kind == reflect.Struct:
		for _, i := range r.storedFields(v.Type()) {
			r.read(wire.Settable(v.Field(i)))
		}
	case kind == reflect.Array:
		for i := range v.Len() {
			r.read(v.Index(i))
		}
	case kind == reflect.Slice:
		r.readSlice(v)
	case kind == reflect.Pointer:
		if r.flag(4) {
			v.Set(reflect.New(v.Type().Elem()))
			r.read(v.Elem())
		}
	case kind == reflect.String:
		v.SetString(string(r.take(r.number(4))))
	case kind == reflect.Bool:
		v.SetBool(r.flag(1))
	case kind == reflect.Float32:
		*(*uint32)(v.Addr().UnsafePointer()) = uint32(r.number(4))
	case v.CanFloat():
		v.SetFloat(math.Float64frombits(r.number(8)))
	case v.CanInt():
		v.SetInt(int64(r.number(width(v.Type()))))
	default:
		v.SetUint(r.number(width(v.Type())))
	}
}

// readSlice grows the slice as elements arrive, so a false length costs no more memory than the data fills.
func (r *reader) readSlice(v reflect.Value) {
	const most = 1 << 22 // elements that take no bytes
	count := r.number(4)
	before := len(r.data)
	for i := 0; uint64(i) < count && r.err == nil; i++ {
		v.Grow(1)
		v.SetLen(i + 1)
		r.read(v.Index(i))
		if len(r.data) == before && count > most {
			r.err = errShort
		}
	}
}
