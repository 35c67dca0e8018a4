package kernel

import (
	"math"
	"math/rand/v2"
	"testing"
	"unsafe"
)

// memory is all that a kernel can reach, and is nothing but float32.
type memory struct {
	a, b [width]record
	rows rows
	step Step
}

func (m *memory) numbers() []float32 {
	return unsafe.Slice((*float32)(unsafe.Pointer(m)), unsafe.Sizeof(*m)/4)
}

// randomMemory is rich in ties and zeros of both signs. For an odd seed it also has numbers that are not finite.
func randomMemory(seed uint64) *memory {
	special := []float64{0, math.Copysign(0, -1), 1, -1, 1e-42}
	if seed%2 == 1 {
		special = append(special, math.Inf(1), math.Inf(-1), math.NaN())
	}
	r := rand.New(rand.NewPCG(seed, 1))
	m := new(memory)
	numbers := m.numbers()
	for i := range numbers {
		numbers[i] = float32(r.NormFloat64())
		if r.IntN(3) == 0 {
			numbers[i] = float32(special[r.IntN(len(special))])
		}
	}
	return m
}

// run gives the unused lanes the inputs of the last used one, and afterwards clears their rows, which mean nothing.
func (m *memory) run(kernel func(*batch, *rows, *Step, int), count int) {
	var c batch
	for i := range width {
		last := min(i, count-1)
		c.a[i] = &m.a[last]
		c.b[i] = &m.b[last]
		for j := range many {
			m.rows.in[j][i] = m.rows.in[j][last]
			m.rows.out[j][i] = m.rows.out[j][last]
		}
	}
	kernel(&c, &m.rows, &m.step, count)
	for j := range many {
		clear(m.rows.in[j][count:])
		clear(m.rows.out[j][count:])
	}
}

// same holds any two NaNs to be the same, since Go leaves their bits open.
func same(x, y float32) bool {
	return math.Float32bits(x) == math.Float32bits(y) || math.IsNaN(float64(x)) && math.IsNaN(float64(y))
}

func TestSameBits(t *testing.T) {
	for name, kernel := range map[string]func(*batch, *rows, *Step, int){
		"Arithmetic":         Arithmetic,
		"Intrinsics":         Intrinsics,
		"Comparisons":        Comparisons,
		"Masks":              Masks,
		"Calls":              Calls,
		"Loops":              Loops,
		"Structs":            Structs,
		"GathersAndScatters": GathersAndScatters,
		"Overwrites":         Overwrites,
		"Spills":             Spills,
		"Reports":            func(_ *batch, r *rows, _ *Step, count int) { r.out[0][0] = float32(Reports(r, count)) },
		"ReportsAndWrites": func(c *batch, r *rows, step *Step, count int) {
			step.scale = float32(ReportsAndWrites(c, r, step, count))
		},
		"TwoParameters": func(c *batch, _ *rows, step *Step, count int) { TwoParameters(step, c, count) },
	} {
		t.Run(name, func(t *testing.T) {
			for seed := range uint64(160) {
				count := 1 + int(seed/2%width)
				portable := randomMemory(seed)
				assembly := *portable
				wide = false
				portable.run(kernel, count)
				wide = true
				assembly.run(kernel, count)
				want := portable.numbers()
				for i, got := range assembly.numbers() {
					if !same(got, want[i]) {
						t.Fatalf("seed %d, %d lanes: number %d is %g, want %g", seed, count, i, got, want[i])
					}
				}
			}
		})
	}
}
