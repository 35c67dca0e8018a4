package kernel

import (
	"iter"
	"math/bits"
	"unsafe"
)

// Width is the number of lanes in a batch.
const Width = 8

// lane picks one body or constraint of a batch.
type lane int

// Lanes yields the lanes whose bits are set in a kernel's result.
func Lanes(set uint) iter.Seq[int] {
	return func(yield func(int) bool) {
		for rest := set; rest != 0 && yield(bits.TrailingZeros(rest)%Width); {
			rest &= rest - 1
		}
	}
}

// lanes holds one number for each lane.
type lanes [Width]float32

type vecLanes struct{ x, y, z lanes }

func (v *vecLanes) at(i lane) Vec { return Vec{v.x[i], v.y[i], v.z[i]} }

func (v *vecLanes) set(i lane, a Vec) {
	v.x[i] = a.X
	v.y[i] = a.Y
	v.z[i] = a.Z
}

type symLanes struct{ diagonal, off vecLanes }

func (s *symLanes) at(i lane) Sym { return Sym{s.diagonal.at(i), s.off.at(i)} }

func (s *symLanes) set(i lane, a Sym) {
	s.diagonal.set(i, a.Diagonal)
	s.off.set(i, a.Off)
}

type matLanes struct{ x, y, z vecLanes }

func (m *matLanes) at(i lane) mat { return mat{m.x.at(i), m.y.at(i), m.z.at(i)} }

func (m *matLanes) set(i lane, a mat) {
	m.x.set(i, a.x)
	m.y.set(i, a.y)
	m.z.set(i, a.z)
}

// UseWide switches the assembly on or off, so that tests can compare the two
// paths, and reports whether it is now on. No kernel may be running.
func UseWide(on bool) bool {
	wide = on && wideSupported
	return wide
}

var wide = wideSupported

// Prefetch starts to bring a record into the cache.
func Prefetch[T any](record *T) { prefetch(unsafe.Pointer(record), unsafe.Sizeof(*record)) }

// PrefetchPart does so for the bytes of a record from one offset up to another.
func PrefetchPart[T any](record *T, from, end uintptr) {
	prefetch(unsafe.Add(unsafe.Pointer(record), from), end-from)
}

// PrefetchAll does so for a list.
func PrefetchAll[T any](list []T) {
	var record T
	prefetch(unsafe.Pointer(unsafe.SliceData(list)), uintptr(len(list))*unsafe.Sizeof(record))
}
