package wire

import (
	"bytes"
	"errors"
	"math"
	"reflect"
	"strings"
	"testing"
)

type sample struct {
	On      bool
	small   int8
	_       uint32
	cache   map[int]int `wire:"-"`
	weights []float32
	name    string
	next    *[2]uint16
	rows    []row
}

type row struct {
	Key  uint64
	At   [3]float64
	Tags []string
}

var rich = sample{
	On: true, small: -2, weights: []float32{1, 0}, name: "ab", next: &[2]uint16{0x102, 3},
	rows: []row{{math.MaxUint64, [3]float64{1, 2, 3}, []string{"a"}}, {1, [3]float64{1, 0, 3}, []string{"a"}}, {1, [3]float64{}, nil}},
}

func TestValueHasTheDocumentedBytes(t *testing.T) {
	type point struct {
		K uint8
		V float32
	}
	want := []byte{
		7, 9, 2, 1, 'K', 3, 1, 'V', 4, // a list of a struct of a uint and a float32
		3,                          // elements
		0b11, 10, 0, 0, 0x80, 0x3f, // +5, and 1.0
		0b01, 1, // −1
		0b00,
	}
	if got := (Codec{}).Marshal(&[]point{{5, 1}, {4, 1}, {4, 1}}); !bytes.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestValueReadsBackAndSharesNoMemory(t *testing.T) {
	var read sample
	if err := (Codec{Strict: true}).Convert(&read, &rich); err != nil || !reflect.DeepEqual(read, rich) || read.cache != nil {
		t.Fatalf("read %+v, %v", read, err)
	}
	if &read.rows[0].Tags[0] == &read.rows[1].Tags[0] {
		t.Error("two rows have one list")
	}
}

func TestEveryBitOfAFloatIsKept(t *testing.T) {
	type floats struct {
		Signalling float32
		Zero       float64
	}
	var read floats
	err := Codec{}.Convert(&read, &floats{math.Float32frombits(0x7f800001), math.Copysign(0, -1)})
	if err != nil || math.Float32bits(read.Signalling) != 0x7f800001 || !math.Signbit(read.Zero) {
		t.Errorf("read %+v, %v", read, err)
	}
}

func TestNumberGoesIntoAnyTypeThatHoldsIt(t *testing.T) {
	for _, test := range []struct {
		from, to any
		fits     bool
	}{
		{-3, int8(-3), true}, {uint64(200), int16(200), true}, {7, float32(7), true}, {2.0, uint8(2), true}, {0.1, float32(0.1), true},
		{float32(0.5), 0.5, true}, {300, int8(0), false}, {-1, uint64(0), false}, {uint64(1 << 63), 0, false}, {2.5, 0, false},
		{1e300, float32(0), false}, {math.NaN(), 0, false}, {true, 0, false}, {"7", 0, false},
		{1<<24 + 1, float32(0), false}, {uint64(math.MaxUint64), 0.0, false}, {[2]int{1, 0}, [1]int{1}, true}, {[2]int{1, 2}, [1]int{}, false},
	} {
		from, to := reflect.New(reflect.TypeOf(test.from)), reflect.New(reflect.TypeOf(test.to))
		from.Elem().Set(reflect.ValueOf(test.from))
		err := Codec{}.Convert(to.Interface(), from.Interface())
		if test.fits && (err != nil || to.Elem().Interface() != test.to) || !test.fits && !errors.Is(err, ErrMismatch) {
			t.Errorf("the %T %v as a %T is %v, %v", test.from, test.from, test.to, to.Elem(), err)
		}
	}
}

func TestOnlyAStrictReaderMindsAFieldThatItLacks(t *testing.T) {
	type shorter struct {
		At  [4]float64
		Key uint64
	}
	var read []shorter
	want := []shorter{{[4]float64{1, 2, 3}, math.MaxUint64}, {[4]float64{1, 0, 3}, 1}, {Key: 1}}
	if err := (Codec{}).Convert(&read, &rich.rows); err != nil || !reflect.DeepEqual(read, want) {
		t.Errorf("read %+v, %v", read, err)
	}
	strict := Codec{Strict: true}
	if err := strict.Convert(new(shorter), &row{Tags: []string{""}}); !errors.Is(err, ErrUnknownField) || !strings.Contains(err.Error(), "Tags") {
		t.Errorf("with a field that holds something, got %v", err)
	}
	if err := strict.Convert(new(shorter), &row{Key: 1}); err != nil {
		t.Errorf("with one that is zero, got %v", err)
	}
}

func TestTypeThatCannotBeStoredIsNamed(t *testing.T) {
	type handle struct{ _, _ uint32 }
	type chain struct{ Next *chain }
	type twice struct {
		A int
		B int `wire:"A"`
	}
	codec := Codec{Handle: reflect.TypeFor[handle]()}
	for phrase, value := range map[string]any{
		"Owner": struct{ Owner []handle }{}, "map": map[int]int{}, "itself": chain{}, "two fields": twice{}, "uintptr": uintptr(0),
	} {
		if err := codec.Check(reflect.TypeOf(value)); err == nil || !strings.Contains(err.Error(), phrase) {
			t.Errorf("%T: got %v", value, err)
		}
	}
}

// FuzzUnmarshal holds that whatever is read can be written and read again.
func FuzzUnmarshal(f *testing.F) {
	whole := Codec{}.Marshal(&rich)
	for length := range whole {
		if (Codec{}).Unmarshal(whole[:length], new(sample)) == nil {
			f.Errorf("%d bytes of %d were read", length, len(whole))
		}
		damaged := bytes.Clone(whole)
		damaged[length] ^= 0x83
		f.Add(damaged)
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		var codec Codec
		var first, second sample
		if codec.Unmarshal(data, &first) != nil {
			return
		}
		if err := codec.Convert(&second, &first); err != nil || !bytes.Equal(codec.Marshal(&first), codec.Marshal(&second)) {
			t.Errorf("%+v came back as %+v, %v", first, second, err)
		}
	})
}
