package wire

import (
	"encoding/binary"
	"math"
	"reflect"
	"unsafe"
)

// Marshal returns the stored form of the value that pointer points to.
func (c Codec) Marshal(pointer any) []byte {
	v := reflect.ValueOf(pointer).Elem()
	l := c.layoutOf(v.Type())
	return l.appendValue(l.appendLayout(nil), v, reflect.New(v.Type()).Elem())
}

func appendString(data []byte, text string) []byte {
	return append(binary.AppendUvarint(data, uint64(len(text))), text...)
}

func (l *layout) appendLayout(data []byte) []byte {
	data = append(data, byte(l.kind))
	switch l.kind {
	case listKind:
		data = l.element.appendLayout(data)
	case arrayKind:
		data = binary.AppendUvarint(data, uint64(l.length))
		data = l.element.appendLayout(data)
	case structKind:
		data = binary.AppendUvarint(data, uint64(len(l.fields)))
		for _, f := range l.fields {
			data = f.appendLayout(appendString(data, f.name))
		}
	}
	return data
}

// member returns member i of an array or a struct, and its layout.
func (l *layout) member(v reflect.Value, i int) (reflect.Value, *layout) {
	if l.kind == arrayKind {
		return v.Index(i), l.element
	}
	return v.Field(l.fields[i].index), l.fields[i].layout
}

// handleBytes returns the memory of a handle, which may not be aligned as a uint64 is.
func handleBytes(v reflect.Value) []byte { return (*[8]byte)(unsafe.Pointer(v.UnsafeAddr()))[:] }

// bits returns a bool or a number.
func (l *layout) bits(v reflect.Value) uint64 {
	switch {
	case l.kind == float64Kind:
		return math.Float64bits(v.Float())
	case l.kind == float32Kind: // Widening would change a signalling NaN.
		return uint64(*(*uint32)(unsafe.Pointer(v.UnsafeAddr())))
	case l.kind == intKind:
		return uint64(v.Int())
	case l.kind == uintKind && v.CanUint():
		return v.Uint()
	case l.kind == uintKind:
		return binary.NativeEndian.Uint64(handleBytes(v))
	case v.Bool():
		return 1
	}
	return 0
}

// asList returns a slice, or a pointer as a slice of none or one.
func asList(v reflect.Value) reflect.Value {
	if v.Kind() == reflect.Pointer {
		return reflect.SliceAt(v.Type().Elem(), v.UnsafePointer(), int(min(1, v.Pointer())))
	}
	return v
}

// same counts only empty lists as equal, so that no two that are read share their memory.
func (l *layout) same(a, b reflect.Value) bool {
	switch l.kind {
	case stringKind:
		return a.String() == b.String()
	case listKind:
		return asList(a).Len() == 0 && asList(b).Len() == 0
	case arrayKind, structKind:
		for i := range l.members() {
			ours, member := l.member(a, i)
			theirs, _ := l.member(b, i)
			if !member.same(ours, theirs) {
				return false
			}
		}
		return true
	}
	return l.bits(a) == l.bits(b)
}

func (l *layout) appendValue(data []byte, v, before reflect.Value) []byte {
	switch l.kind {
	case boolKind:
		return append(data, byte(l.bits(v)))
	case intKind, uintKind:
		difference := l.bits(v) - l.last
		l.last += difference
		return binary.AppendVarint(data, int64(difference))
	case float32Kind:
		return binary.LittleEndian.AppendUint32(data, uint32(l.bits(v)))
	case float64Kind:
		return binary.LittleEndian.AppendUint64(data, l.bits(v))
	case stringKind:
		return appendString(data, v.String())
	case listKind:
		return l.appendList(data, asList(v))
	}
	mask := len(data)
	data = append(data, make([]byte, l.maskSize())...)
	for i := range l.members() {
		now, member := l.member(v, i)
		if was, _ := l.member(before, i); !member.same(now, was) {
			data[mask+i/8] |= 1 << (i % 8)
			data = member.appendValue(data, now, was)
		}
	}
	return data
}

func (l *layout) appendList(data []byte, list reflect.Value) []byte {
	data = binary.AppendUvarint(data, uint64(list.Len()))
	before := reflect.New(list.Type().Elem()).Elem()
	for i := range list.Len() {
		data = l.element.appendValue(data, list.Index(i), before)
		before = list.Index(i)
	}
	return data
}
