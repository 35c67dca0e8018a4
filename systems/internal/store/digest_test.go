package store

import (
	"math/rand/v2"
	"slices"
	"testing"
	"unsafe"

	"github.com/mlange-42/arche/ecs"

	"github.com/clinker-physics/clinker/components"
)

func TestEveryBitAndTheLengthOfARunChangeItsDigest(t *testing.T) {
	memory, seen := make([]byte, 1000), map[uint64]bool{}
	for _, size := range []int{8, 127, 128, 129, 255, 256, 384, 1000} {
		note := func(bit int) {
			digest := digestRun(0, unsafe.Pointer(&memory[0]), size)
			if seen[digest] {
				t.Fatalf("%d bytes with bit %d set have the digest of another run", size, bit)
			}
			seen[digest] = true
		}
		note(-1)
		for bit := range 8 * size {
			memory[bit/8] = 1 << (bit % 8)
			note(bit)
			memory[bit/8] = 0
		}
	}
}

func TestDigestOfARunIgnoresWhatLiesAroundIt(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 0))
	for size := 1; size < 600; size++ {
		memory := make([]byte, size+256)
		want := digestRun(0, unsafe.Pointer(&memory[128]), size)
		for i := range memory {
			memory[i] = byte(r.Uint32())
		}
		clear(memory[7:][:size])
		if digestRun(0, unsafe.Pointer(&memory[7]), size) != want {
			t.Fatalf("equal runs of %d bytes differ", size)
		}
	}
}

func TestSwappingTwoNumbersOfAMotionChangesItsDigest(t *testing.T) {
	seen := map[uint64]bool{}
	for i := range 13 {
		for j := range 13 {
			var motion struct {
				components.Velocity
				components.Transform
			}
			numbers := (*[13]float64)(unsafe.Pointer(&motion))
			numbers[i] = 1
			numbers[j] = -1
			seen[digestVelocity(&motion.Velocity)+digestPose(&motion.Transform)] = true
		}
	}
	if len(seen) != 13*13 {
		t.Errorf("%d motions have %d digests", 13*13, len(seen))
	}
}

func TestEntityColumnIsWhatAQueryYields(t *testing.T) {
	if !entityPath.known {
		t.Error("arche's fields have moved, so every scan copies the entities")
	}
	world := ecs.NewWorld()
	id := ecs.ComponentID[components.Mass](&world)
	var want []ecs.Entity
	for range 300 {
		want = append(want, world.NewEntity(id))
	}
	query := world.Query(ecs.All(id))
	defer query.Close()
	query.Next()
	var column entityColumn
	if !slices.Equal(column.of(&query, len(want)), want) || !slices.Equal(column.copy(query, len(want)), want) {
		t.Error("the entities differ")
	}
}
