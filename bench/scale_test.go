package main

import (
	"fmt"
	"testing"
	"time"

	"github.com/clinker-physics/clinker/jobs"
	"github.com/clinker-physics/clinker/systems/physics"
)

func settled(b *testing.B, s *scene, config physics.Config, ticks int) *world {
	w, err := build(s, config)
	if err != nil {
		b.Fatal(err)
	}
	b.Cleanup(w.engine.Close)
	for range ticks {
		w.tick()
	}
	return w
}

// timeTicks times a tick of all the given scenes, once they have settled.
func timeTicks(b *testing.B, config physics.Config, settle int, scenes ...*scene) {
	var worlds []*world
	for _, s := range scenes {
		worlds = append(worlds, settled(b, s, config, settle))
	}
	heap() // The collector must not still be at work on what building left.
	for b.Loop() {
		for _, w := range worlds {
			w.tick()
		}
	}
}

func BenchmarkDefaultSync(b *testing.B) { timeStillParts(b, physics.Config{Workers: 1}) }

func BenchmarkManualSync(b *testing.B) {
	timeStillParts(b, physics.Config{Workers: 1, ManualSync: true})
}

// timeStillParts times worlds with ten times as many parts or sleepers as each other.
func timeStillParts(b *testing.B, config physics.Config) {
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

// BenchmarkSnapshot gives the cost of each beside that of a tick, rolling back eight ticks at a time.
func BenchmarkSnapshot(b *testing.B) {
	for _, manual := range []bool{false, true} {
		b.Run(fmt.Sprint("fleet/manual=", manual), func(b *testing.B) {
			w := settled(b, fleet(8, 500, false), physics.Config{Workers: 1, ManualSync: manual}, 60)
			saved, err := w.engine.Save()
			if err != nil {
				b.Fatal(err)
			}
			var ticking, saving, restoring time.Duration
			for b.Loop() {
				start := time.Now()
				for range 8 {
					w.tick()
				}
				ticked := time.Now()
				_, failed := w.engine.Restore(saved)
				ticking, restoring = ticking+ticked.Sub(start)/8, restoring+time.Since(ticked)
				w.tick()
				start = time.Now()
				if saved, err = w.engine.Save(); err != nil || failed != nil {
					b.Fatal(err, failed)
				}
				saving += time.Since(start)
			}
			b.ReportMetric(float64(ticking)/float64(b.N), "ns/op")
			b.ReportMetric(float64(saving)/float64(ticking), "ticks/save")
			b.ReportMetric(float64(restoring)/float64(ticking), "ticks/restore")
		})
	}
}

func BenchmarkAwakeBodies(b *testing.B) {
	for _, side := range []int{14, 44} { // walls of 55 boxes
		b.Run(fmt.Sprint(55*side*side), func(b *testing.B) {
			s, empty := walls(side, 10, 1), heap()
			w := settled(b, s, physics.Config{Workers: 1}, 10)
			used := heap() - empty
			for b.Loop() {
				w.tick()
			}
			b.ReportMetric(float64(used)/1e6, "MB")
		})
	}
}

// BenchmarkSplitThreshold finds the size from which one island is solved sooner by two workers than by one.
func BenchmarkSplitThreshold(b *testing.B) {
	for _, layers := range []int{5, 6, 7, 8, 9, 11, 15} {
		for _, threshold := range []int{1, 1 << 30} {
			b.Run(fmt.Sprintf("layers=%d/split=%v", layers, threshold == 1), func(b *testing.B) {
				w := settled(b, pyramid(layers), physics.Config{Workers: 2, Splitting: physics.Splitting{Threshold: threshold}}, 200)
				for b.Loop() {
					w.tick()
				}
				b.ReportMetric(float64(w.engine.Stats().Contacts), "contacts")
			})
		}
	}
}
