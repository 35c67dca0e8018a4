package tests

import (
	"cmp"
	"flag"
	"math"
	"runtime"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/clinker-physics/clinker/systems/physics"
	"github.com/mlange-42/arche/ecs"
)

var soak = flag.Duration("soak", 2*time.Minute, "the simulated time of TestSoak")

func TestSoak(t *testing.T) {
	const crowd = 60
	defer func(rate int) { runtime.MemProfileRate = rate }(runtime.MemProfileRate)
	runtime.MemProfileRate = 32 << 10
	b := newBuilder(t, physics.Config{Workers: 2})
	b.spawnShore()
	b.keys = nil // The shore stays.
	shore := entitiesOf(b.World.World)
	var heaps []int64
	var goroutines []int
	for second := range uint64(soak.Seconds()) {
		b.script = randomScript(second, 4000)
		for range 60 {
			b.edit()
			b.Tick(1)
			wantFinite(t, b.World)
		}
		saved := save(t, b.World)
		if b.Tick(2); second%5 == 0 {
			restore(t, b.World, saved)
		}
		all := entitiesOf(b.World.World) // The oldest go, after the pieces that have the engine's keys.
		slices.SortFunc(all, func(p, q ecs.Entity) int { return cmp.Compare(int64(b.Engine.Key(p)), int64(b.Engine.Key(q))) })
		for _, entity := range all[:max(0, len(all)-crowd)] {
			if !slices.Contains(shore, entity) {
				b.RemoveEntity(entity)
			}
		}
		b.keys, b.Events = b.keys[max(0, len(b.keys)-crowd):], physics.Events{}
		if b.TakeProblems(); (second+1)%uint64(soak.Seconds()/6) == 0 {
			heaps, goroutines = append(heaps, ownHeap()>>10), append(goroutines, runtime.NumGoroutine())
		}
	}
	t.Logf("after each sixth: %v KiB, %v goroutines; %d entities spawned", heaps, goroutines, b.last)
	if slices.Min(heaps[3:]) > slices.Max(heaps[:3])*5/4 || goroutines[5] > slices.Max(goroutines[:3])+1 {
		t.Error("it grows")
	}
}

func entitiesOf(world *ecs.World) (all []ecs.Entity) {
	for query := world.Query(ecs.All()); query.Next(); {
		all = append(all, query.Entity())
	}
	return all
}

// ownHeap estimates the live bytes that arche did not allocate. It keeps a table for each mix of components
// that has ever been made, and the builder keeps finding new ones.
func ownHeap() (total int64) {
	runtime.GC()
	runtime.GC()
	count, _ := runtime.MemProfile(nil, false)
	records := make([]runtime.MemProfileRecord, 2*count)
	count, _ = runtime.MemProfile(records, false)
	for _, r := range records[:count] {
		inArche := func(pc uintptr) bool { return strings.Contains(runtime.FuncForPC(pc).Name(), "/arche/") }
		if r.InUseObjects() > 0 && !slices.ContainsFunc(r.Stack(), inArche) {
			sampled := 1 - math.Exp(-float64(r.InUseBytes()/r.InUseObjects())/float64(runtime.MemProfileRate))
			total += int64(float64(r.InUseBytes()) / sampled)
		}
	}
	return total
}
