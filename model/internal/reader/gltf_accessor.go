package reader

import (
	"fmt"
	"math"
	"slices"

	"github.com/qmuntal/gltf"
	"github.com/qmuntal/gltf/binary"

	"github.com/clinker-physics/clinker/internal/geom"
)

// accessor is a checked view of a list of elements. It decodes one when asked, so it costs no memory
// however many the file claims.
type accessor struct {
	index      int
	count      int
	component  gltf.ComponentType
	size       int // bytes in a component
	width      int // components in an element
	normalized bool
	data       []byte // nil if the elements are zero
	stride     int

	replaced     []int     // the elements of a sparse accessor that have other values, in rising order
	replacements *accessor // those values
}

// at returns component k of element i.
func (a *accessor) at(i, k int) float64 {
	place, isReplaced := slices.BinarySearch(a.replaced, i)
	switch {
	case isReplaced:
		return a.replacements.at(place, k)
	case a.data == nil:
		return 0
	}
	return a.decode(a.data[i*a.stride+k*a.size:])
}

// vector returns the first three components of element i.
func (a *accessor) vector(i int) geom.Vec3 {
	return geom.Vec3{X: a.at(i, 0), Y: a.at(i, 1), Z: a.at(i, 2)}
}

func (a *accessor) decode(data []byte) float64 {
	var value, full float64
	switch a.component {
	case gltf.ComponentFloat:
		return floatAt(data)
	case gltf.ComponentByte:
		value, full = float64(binary.Byte.Scalar(data)), math.MaxInt8
	case gltf.ComponentUbyte:
		value, full = float64(binary.Ubyte.Scalar(data)), math.MaxUint8
	case gltf.ComponentShort:
		value, full = float64(binary.Short.Scalar(data)), math.MaxInt16
	case gltf.ComponentUshort:
		value, full = float64(binary.Ushort.Scalar(data)), math.MaxUint16
	case gltf.ComponentUint:
		value, full = float64(binary.Uint.Scalar(data)), math.MaxUint32
	}
	if a.normalized {
		return max(value/full, -1)
	}
	return value
}

// indexAt returns component k of element i as an index into a list of some length.
func (a *accessor) indexAt(i, k, length int, of string) (int, error) {
	index := a.at(i, k)
	if !(index >= 0 && index < float64(length) && index == math.Trunc(index)) {
		return 0, fmt.Errorf("element %d is index %.10g, but there are %d %s, counted from 0", i, index, length, of)
	}
	return int(index), nil
}
