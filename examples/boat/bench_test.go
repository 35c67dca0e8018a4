package main

import (
	"testing"

	"github.com/clinker-physics/clinker/systems/physics"
)

func BenchmarkDrivenBoat(b *testing.B) {
	h, err := newHarbour(500, physics.Config{Workers: 1})
	if err != nil {
		b.Fatal(err)
	}
	defer h.engine.Close()
	h.drive(1500)
	for range 300 {
		h.tick()
	}
	b.ReportAllocs()
	for b.Loop() {
		h.tick()
	}
}
