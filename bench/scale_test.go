package main

import (
	"fmt"
	"testing"

	"github.com/clinker-physics/clinker/jobs"
	"github.com/clinker-physics/clinker/systems/physics"
)

// timeTicks times a tick of all the given scenes, once they have settled.
func timeTicks(b *testing.B, config physics.Config, settle int, scenes ...*scene) {
	var worlds []*world
	for _, s := range scenes {
		w, err := build(s, config)
		if err != nil {
			b.Fatal(err)
		}
		b.Cleanup(w.engine.Close)
		for range settle {
			w.tick()
		}
		worlds = append(worlds, w)
	}
	heap() // The collector must not still be at work on what building left.
	for b.Loop() {
		for _, w := range worlds {
			w.tick()
		}
	}
}

func BenchmarkManualSync(b *testing.B) {
	config := physics.Config{Workers: 1, ManualSync: true}
	for _, parts := range []int{500, 5000} {
		b.Run(fmt.Sprint("convoy/", parts), func(b *testing.B) { timeTicks(b, config, 5, convoy(8, parts)) })
	}
	for _, side := range []int{71, 224} {
		b.Run(fmt.Sprint("sleepers/", side*side), func(b *testing.B) { timeTicks(b, config, 40, sleepers(side, 100)) })
	}
}

func BenchmarkHundredBoats(b *testing.B) {
	pool := jobs.NewPool(jobs.Config{Workers: 1})
	defer pool.Close()
	b.Run("one world", func(b *testing.B) { timeTicks(b, physics.Config{Executor: pool}, 60, fleet(10, 500, false)) })
	b.Run("a room each", func(b *testing.B) {
		rooms := make([]*scene, 100)
		for i := range rooms {
			rooms[i] = fleet(1, 500, false)
		}
		timeTicks(b, physics.Config{Executor: pool}, 60, rooms...)
	})
}
