package wire

import (
	"bytes"
	"math"
	"reflect"
	"testing"
)

type sample struct {
	On      bool
	small   int8
	count   int
	_       uint32
	cache   map[int]int `wire:"-"`
	weights []float32
	name    string
	next    *[2]uint16
}

func TestValueHasTheDocumentedBytesAndReadsBack(t *testing.T) {
	var codec Codec
	value := sample{On: true, small: -2, count: -1, weights: []float32{1}, name: "ab", next: &[2]uint16{0x102, 3}}
	want := []byte{1, 0xfe, 255, 255, 255, 255, 255, 255, 255, 255, 1, 0, 0, 0, 0, 0, 0x80, 0x3f, 2, 0, 0, 0, 'a', 'b', 1, 0, 0, 0, 2, 1, 3, 0}
	if got := codec.Append(nil, &value); !bytes.Equal(got, want) {
		t.Fatalf("got %v", got)
	}
	var read sample
	if err := codec.Read(want, &read); err != nil || !reflect.DeepEqual(read, value) || read.cache != nil {
		t.Errorf("read %+v, %v", read, err)
	}
	for _, bad := range [][]byte{want[:12], want[:31], append(want[:32:32], 0), append([]byte{2}, want[1:]...)} {
		if codec.Read(bad, new(sample)) == nil {
			t.Errorf("%v was read", bad)
		}
	}
	if !codec.Finite(&value) || codec.Finite(&sample{weights: []float32{float32(math.NaN())}}) {
		t.Error("Finite is wrong")
	}
}

func TestTypesThatCannotComeBackAreRefused(t *testing.T) {
	type chain struct{ Next *chain }
	var codec Codec
	for _, value := range []any{map[int]int{}, []any{}, struct{ F func() }{}, chain{}, uintptr(0)} {
		if codec.Check(reflect.TypeOf(value)) == nil {
			t.Errorf("%T is accepted", value)
		}
	}
	if err := codec.Check(reflect.TypeFor[sample]()); err != nil {
		t.Error(err)
	}
}
