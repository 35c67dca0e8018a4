package main

import (
	"testing"
	"time"

	"github.com/clinker-physics/clinker/components"
	clinker "github.com/clinker-physics/clinker/ecs"
	"github.com/clinker-physics/clinker/systems/physics"
	"github.com/mlange-42/arche/ecs"
)

func underWay(b *testing.B, waves float64) *harbour {
	h, err := newHarbour(design{parts: 500}, physics.Config{Workers: 1})
	if err != nil {
		b.Fatal(err)
	}
	b.Cleanup(h.engine.Close)
	h.world.RemoveEntity(h.shore) // A long run would otherwise end aground, and time that.
	h.drive(1500)
	h.raiseSea(waves)
	for range 300 {
		h.tick()
	}
	return h
}

func BenchmarkDrivenBoat(b *testing.B) {
	for name, waves := range map[string]float64{"calm": 0, "waves": 0.5} {
		b.Run(name, func(b *testing.B) {
			h := underWay(b, waves)
			b.ReportAllocs()
			for b.Loop() {
				h.tick()
			}
		})
	}
}

// BenchmarkEditingAPlank reports the longest tick of the second after an edit, as a mean over planks.
func BenchmarkEditingAPlank(b *testing.B) {
	h := underWay(b, 0)
	var planks []ecs.Entity
	for part := range h.body(h.boat).Parts() {
		if part.Buoyant() {
			planks = append(planks, part.Entity())
		}
	}
	var sum time.Duration
	for i := 0; b.Loop(); i++ {
		clinker.Get[components.Transform](&h.world, planks[i*37%len(planks)]).Position[0] += 1e-4
		var longest time.Duration
		for range 60 {
			start := time.Now()
			h.tick()
			longest = max(longest, time.Since(start))
		}
		sum += longest
	}
	b.ReportMetric(sum.Seconds()*1000/float64(b.N), "longest-ms")
}
