package wire

import (
	"encoding/binary"
	"errors"
	"fmt"
	"math"
	"math/big"
	"reflect"
	"slices"
	"strings"
	"unsafe"
)

// Errors that reading may wrap. Any other means that the data is damaged.
var (
	ErrUnknownField = errors.New("there is no such field")
	ErrMismatch     = errors.New("it does not fit")
)

var (
	errShort  = errors.New("it ends in the middle of a value")
	errLong   = errors.New("it goes on after its last value")
	errLayout = errors.New("its layout is not one that a type can have")
	errBool   = errors.New("a flag is neither 0 nor 1")
)

// Unmarshal fills the zero value that pointer points to from all of data. A field that the data lacks stays
// zero. A number may go into one of another type that can hold it, and an array into one of another length
// if all that is cut off is zero.
func (c Codec) Unmarshal(data []byte, pointer any) error {
	r := reader{Codec: c, data: data}
	if l := r.layout(0); r.err == nil {
		r.value(l, reflect.ValueOf(pointer).Elem())
	}
	if len(r.data) > 0 {
		r.fail(errLong)
	}
	return r.err
}

// reader gives zeros after an error.
type reader struct {
	Codec
	data []byte
	path []string // the fields being read
	err  error
}

func (r *reader) fail(err error) {
	if r.err != nil {
		return
	}
	r.err = err
	if len(r.path) > 0 {
		r.err = fmt.Errorf("%s: %w", strings.Join(r.path, "."), err)
	}
	r.data = nil
}

func (r *reader) take(count int) []byte {
	if count > len(r.data) {
		r.fail(errShort)
		return nil
	}
	taken := r.data[:count]
	r.data = r.data[count:]
	return taken
}

func (r *reader) fixed(width int) uint64 {
	var bytes [8]byte
	copy(bytes[:], r.take(width))
	return binary.LittleEndian.Uint64(bytes[:])
}

func (r *reader) varint() uint64 {
	number, width := binary.Uvarint(r.data)
	if width <= 0 {
		r.fail(errShort)
		return 0
	}
	r.data = r.data[width:]
	return number
}

// count reads the number of some things that each take at least a byte.
func (r *reader) count() int {
	count := r.varint()
	if count > uint64(len(r.data)) {
		r.fail(errShort)
		return 0
	}
	return int(count)
}

func (r *reader) text() string { return string(r.take(r.count())) }

func (r *reader) layout(depth int) *layout {
	l := &layout{kind: kind(r.fixed(1))}
	switch {
	case l.kind == noKind || l.kind > structKind || depth > deepest:
		r.fail(errLayout)
	case l.kind == listKind:
		l.element = r.layout(depth + 1)
	case l.kind == arrayKind:
		l.length = int(min(r.varint(), math.MaxInt32-8))
		l.element = r.layout(depth + 1)
	case l.kind == structKind:
		for count := r.count(); len(l.fields) < count && r.err == nil; {
			l.fields = append(l.fields, field{name: r.text(), index: -1, layout: r.layout(depth + 1)})
		}
	}
	return l
}

// value reads into v, which holds the element before. An invalid v skips the value.
func (r *reader) value(l *layout, v reflect.Value) {
	if v.IsValid() {
		if wanted := r.kindOf(v.Type()); wanted != l.kind && (!wanted.isNumber() || !l.kind.isNumber()) {
			r.fail(fmt.Errorf("%w: it was stored as a %v, and is now a %v", ErrMismatch, l.kind, v.Type()))
			return
		}
	}
	switch l.kind {
	case boolKind:
		flag := r.fixed(1)
		if flag > 1 {
			r.fail(errBool)
		} else if v.IsValid() {
			v.SetBool(flag == 1)
		}
	case stringKind:
		if text := r.text(); v.IsValid() {
			v.SetString(text)
		}
	case listKind:
		r.list(l, v)
	case arrayKind, structKind:
		r.members(l, v)
	default:
		if bits := r.number(l); v.IsValid() && !setNumber(v, l.kind, bits) {
			r.fail(fmt.Errorf("%w: its value is not one that a %v can have", ErrMismatch, v.Type()))
		}
	}
}

func (r *reader) number(l *layout) (bits uint64) {
	switch l.kind {
	case float32Kind:
		return r.fixed(4)
	case float64Kind:
		return r.fixed(8)
	}
	zigzag := r.varint()
	l.last += zigzag>>1 ^ -(zigzag & 1)
	return l.last
}

// setNumber reports whether v can hold the number. Only a float may be rounded.
func setNumber(v reflect.Value, stored kind, bits uint64) bool {
	number := reflect.ValueOf(bits)
	switch {
	case stored == float32Kind && v.Kind() == reflect.Float32:
		*(*uint32)(unsafe.Pointer(v.UnsafeAddr())) = uint32(bits)
		return true
	case stored == float64Kind && v.Kind() == reflect.Float64:
		v.SetFloat(math.Float64frombits(bits))
		return true
	case v.Kind() == reflect.Struct:
		binary.NativeEndian.PutUint64(handleBytes(v), bits)
		return stored == uintKind
	case stored == float32Kind:
		number = reflect.ValueOf(float64(math.Float32frombits(uint32(bits))))
	case stored == float64Kind:
		number = reflect.ValueOf(math.Float64frombits(bits))
	case stored == intKind:
		number = reflect.ValueOf(int64(bits))
	}
	v.Set(number.Convert(v.Type()))
	if v.CanFloat() && number.CanFloat() {
		return !v.OverflowFloat(number.Float())
	}
	if v.CanFloat() { // Whether a float too large for an integer converts to it depends on the machine.
		exact, _ := new(big.Float).SetFloat64(v.Float()).Int(nil)
		return exact.String() == fmt.Sprint(number)
	}
	return v.Convert(number.Type()).Equal(number) && isNegative(v) == isNegative(number)
}

func isNegative(v reflect.Value) bool {
	return v.CanInt() && v.Int() < 0 || v.CanFloat() && v.Float() < 0
}

// list grows the slice as elements arrive, so a false length costs no more memory than the data fills.
func (r *reader) list(l *layout, v reflect.Value) {
	count := r.count()
	if !v.IsValid() {
		for i := 0; i < count && r.err == nil; i++ {
			r.value(l.element, v)
		}
		return
	}
	v.SetZero()
	if v.Kind() == reflect.Pointer {
		if count > 1 {
			r.fail(fmt.Errorf("%w: it has %d elements, and is now a pointer", ErrMismatch, count))
		} else if count == 1 {
			v.Set(reflect.New(v.Type().Elem()))
			r.value(l.element, v.Elem())
		}
		return
	}
	for i := 0; i < count && r.err == nil; i++ {
		if i == v.Cap() {
			v.Grow(min(i+1, count-i))
		}
		v.SetLen(i + 1)
		if i > 0 {
			v.Index(i).Set(v.Index(i - 1))
		}
		r.value(l.element, v.Index(i))
	}
}

func (r *reader) members(l *layout, v reflect.Value) {
	if v.IsValid() && l.kind == structKind && !l.bound {
		l.bind(v.Type())
	}
	mask := r.take(l.maskSize())
	for i := 0; i < l.members() && r.err == nil; i++ {
		switch {
		case mask[i/8]>>(i%8)&1 == 0:
		case l.kind == structKind:
			f := &l.fields[i]
			r.path = append(r.path, f.name)
			r.value(f.layout, r.place(v, f.index))
			r.path = r.path[:len(r.path)-1]
		default:
			r.value(l.element, r.place(v, i))
		}
	}
}

func (l *layout) bind(t reflect.Type) {
	wanted := storedFields(t)
	for i := range l.fields {
		if k := slices.IndexFunc(wanted, func(f field) bool { return f.name == l.fields[i].name }); k >= 0 {
			l.fields[i].index = wanted[k].index
		}
	}
	l.bound = true
}

// place returns a member of an array or a struct that can be set, or an invalid value if there is none.
func (r *reader) place(v reflect.Value, i int) reflect.Value {
	switch {
	case !v.IsValid():
	case v.Kind() == reflect.Array && i < v.Len():
		return v.Index(i)
	case v.Kind() == reflect.Struct && i >= 0:
		return Settable(v.Field(i))
	case r.Strict:
		r.fail(ErrUnknownField)
	case v.Kind() == reflect.Array:
		r.fail(fmt.Errorf("%w: it has an element %d, and is now a %v", ErrMismatch, i, v.Type()))
	}
	return reflect.Value{}
}

// Settable lets an unexported field be written.
func Settable(v reflect.Value) reflect.Value {
	if v.CanSet() {
		return v
	}
	return reflect.NewAt(v.Type(), unsafe.Pointer(v.UnsafeAddr())).Elem()
}
