package wire

import (
	"encoding/binary"
	"errors"
	"math"
	"reflect"
)

var (
	errShort = errors.New("it ends in the middle of a value")
	errLong  = errors.New("it goes on after its last value")
	errBool  = errors.New("a flag is neither 0 nor 1")
)

// Read fills the zero value that pointer points to from all of data.
func (c *Codec) Read(data []byte, pointer any) error {
	rest, err := c.ReadSome(data, pointer)
	if err == nil && len(rest) > 0 {
		return errLong
	}
	return err
}

// ReadSome is Read from the start of data, and returns the rest.
func (c *Codec) ReadSome(data []byte, pointer any) (rest []byte, err error) {
	r := reader{codec: c, data: data}
	r.read(reflect.ValueOf(pointer).Elem())
	return r.data, r.err
}

// reader gives zeros after an error.
type reader struct {
	codec *Codec
	data  []byte
	err   error
}

func (r *reader) take(count uint64) (taken []byte) {
	if r.err == nil && count > uint64(len(r.data)) {
		r.err = errShort
	}
	if r.err == nil {
		taken, r.data = r.data[:count], r.data[count:]
	}
	return taken
}

func (r *reader) number(width int) uint64 {
	var bytes [8]byte
	copy(bytes[:], r.take(uint64(width)))
	return binary.LittleEndian.Uint64(bytes[:])
}

func (r *reader) flag(width int) bool {
	bits := r.number(width)
	if bits > 1 {
		r.err = errBool
	}
	return bits == 1
}

func (r *reader) read(v reflect.Value) {
	switch kind := v.Kind(); {
	case kind == reflect.Struct:
		for _, i := range r.codec.stored(v.Type()) {
			r.read(settable(v.Field(i)))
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
	count, before := r.number(4), len(r.data)
	for i := 0; uint64(i) < count && r.err == nil; i++ {
		v.Grow(1)
		v.SetLen(i + 1)
		if r.read(v.Index(i)); len(r.data) == before && count > most {
			r.err = errShort
		}
	}
}
