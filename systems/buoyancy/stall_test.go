package buoyancy_test

import (
	"math"
	"runtime"
	"slices"
	"testing"
	"time"

	c "github.com/clinker-physics/clinker/components"
	clinker "github.com/clinker-physics/clinker/ecs"
	"github.com/clinker-physics/clinker/physicstest"
	"github.com/clinker-physics/clinker/systems/physics"
	"github.com/go-gl/mathgl/mgl64"
	"github.com/mlange-42/arche/ecs"
)

// plankedHull spawns a round-bottomed boat of 500 lapped planks, 10 m long, and returns them.
func plankedHull(w *physicstest.World) (planks []ecs.Entity) {
	const stations, strakes = 24, 20
	boat := w.Spawn(c.Body{}, c.At(0, 1.2, 0), c.Hollow{})
	add := func(place c.Transform, shape c.Shape) {
		planks = append(planks, w.Spawn(plank(vec{}, shape, 600, place, c.Parent{Entity: boat})...))
	}
	for i := range stations * strakes {
		turn := mgl64.QuatRotate(math.Pi*((float64(i%strakes)+0.5)/strakes-0.5), vec{1, 0, 0})
		at := turn.Rotate(vec{10 * ((float64(i/strakes)+0.5)/stations - 0.5), -1.5, 0})
		add(c.Transform{Position: at, Rotation: turn}, c.Box(0.22, 0.02, 0.13))
	}
	for i := range 20 {
		add(c.At(float64(i%2*10-5), -0.075-0.15*float64(i/2), 0), c.Box(0.02, 0.08, 1.5))
	}
	return planks
}

func BenchmarkEditingAPlankOfAHollowBoat(b *testing.B) {
	w, _ := sea(b, physics.Config{Workers: 1})
	planks := plankedHull(w)
	w.Run(1)
	const ticks = 40 // until its survey is over
	times := make([][]time.Duration, ticks)
	for i := 0; b.Loop(); i++ {
		clinker.Get[c.Transform](w.World, planks[i*37%len(planks)]).Position[0] += 0.001
		for tick := range ticks {
			start := time.Now()
			w.Tick(1)
			times[tick] = append(times[tick], time.Since(start))
		}
	}
	var typical, worst time.Duration
	for _, taken := range times {
		slices.Sort(taken)
		typical, worst = max(typical, taken[len(taken)/2]), max(worst, taken[len(taken)-1])
	}
	b.ReportMetric(typical.Seconds()*1000, "ms/dearest-tick")
	b.ReportMetric(worst.Seconds()*1000, "ms/worst-seen")
}

func BenchmarkSpawningAHundredTubs(b *testing.B) {
	for name, step := range map[string]float64{"equal": 0, "different": 1e-4} {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				w, _ := sea(b, physics.Config{Workers: 1})
				for i := range 100 {
					tub{0.05 + step*float64(i), 600, true}.spawn(w, c.At(9*float64(i), 0, 0))
				}
				w.Tick(1)
			}
		})
	}
}

func heapSize() float64 {
	var stats runtime.MemStats
	runtime.GC()
	runtime.GC()
	runtime.ReadMemStats(&stats)
	return float64(stats.HeapAlloc)
}

func BenchmarkMemoryAfloat(b *testing.B) {
	crate := func(w *physicstest.World, at c.Transform, more float64) {
		solid(w, c.Box(0.5+more, 0.25, 0.5), 500, at)
	}
	boat := func(w *physicstest.World, at c.Transform, more float64) { tub{0.05 + more, 600, true}.spawn(w, at) }
	for name, kind := range map[string]struct {
		count int
		spawn func(*physicstest.World, c.Transform, float64)
		step  float64
	}{
		"equal crates": {4000, crate, 0}, "different crates": {4000, crate, 1e-6}, "equal tubs": {100, boat, 0}, "different tubs": {20, boat, 1e-6},
	} {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				w, _ := sea(b, physics.Config{Workers: 1})
				before := heapSize()
				for i := range kind.count {
					kind.spawn(w, c.At(9*float64(i%64), 0, 9*float64(i/64)), kind.step*float64(i))
				}
				untilAsleep(w, 60)
				w.Tick(2)
				w.Events = physics.Events{}
				b.ReportMetric((heapSize()-before)/1024/float64(kind.count), "KB/sleeper")
			}
		})
	}
}
