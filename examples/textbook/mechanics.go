package main

import (
	"fmt"
	"log"
	"math"

	"github.com/go-gl/mathgl/mgl64"

	c "github.com/clinker-physics/clinker/components"
	clinker "github.com/clinker-physics/clinker/ecs"
)

func solid(shape c.Shape, density float64, more ...any) []any {
	return append([]any{shape, c.Mass{Density: density}, c.Buoyant{}}, more...)
}

// tub is five steel plates, 4 × 2 × 1 m outside and 1 cm thick.
func tub(more ...any) []any {
	values := append(more, c.Hollow{}, clinker.Child(solid(c.Box(2, 0.005, 1), 7850, c.At(0, 0.005, 0))))
	for _, side := range []float64{-1, 1} {
		values = append(values, clinker.Child(solid(c.Box(2, 0.495, 0.005), 7850, c.At(0, 0.505, 0.995*side))),
			clinker.Child(solid(c.Box(0.005, 0.495, 0.99), 7850, c.At(1.995*side, 0.505, 0))))
	}
	return values
}

// mechanics returns the table of cases that have an exact answer.
func mechanics() string {
	text := "| Case | Formula | Textbook | Simulated |\n|---|---|---|---|\n"
	row := func(name, formula string, want, got float64) {
		text += fmt.Sprintf("| %s | %s | %.3f | %.3f |\n", name, formula, want, got)
	}
	var calm c.Water
	raft := func(more ...any) []any { return solid(c.Box(2, 0.25, 1), 500, more...) }

	dropped := newTank(calm, raft(c.At(0, 1, 0))...).after(20)
	row("Raft 4 × 2 × 0.5 m, density 500: draft, m", "H·ρ/ρw", 0.25, 0.25-dropped.Position().Y())
	still := newTank(calm, raft()...)
	statics, err := still.water.Hydrostatics(still.entity, 0)
	if err != nil {
		log.Fatal(err)
	}
	row("its metacentric height, m", "B²/12T − BG", 4/(12*0.25)-0.125, statics.MetacentricHeight)
	period, _ := newTank(calm, raft(c.At(0, -0.05, 0), c.Inviscid())...).heave(0.1, 10)
	row("its heave period with no drag, s", "2π√(T/g)", 2*math.Pi*math.Sqrt(0.25/g), period)
	swell := c.Water{Waves: [c.MaxWaves]c.Wave{{Amplitude: 0.5, Length: 100}}}
	period, heave := newTank(swell, raft()...).heave(20, 3)
	row("its period in a 100 m swell, s", "√(2πλ/g)", math.Sqrt(2*math.Pi*100/g), period)
	row("its heave there, m", "the wave's amplitude", 0.5, heave)

	drag := c.Inviscid()
	drag.PressureDrag = c.Some(1.0)
	plate := newTank(calm, solid(c.Box(0.025, 0.5, 0.5), 1000, drag, c.At(0, -9, 0), c.Velocity{Linear: mgl64.Vec3{30, 0, 0}})...)
	speed := plate.after(1).Velocity().Linear.X()
	row("Plate of 1 m² and 50 kg at 30 m/s: speed after 1 s, m/s", "v₀/(1 + ρw·A·v₀·t/2m)", 30/301.0, speed)

	draft := (8 - 3.98*1.98*0.99) * 7.85 / 8
	settled := newTank(calm, tub(c.At(0, -0.1, 0))...).after(20)
	row("Steel tub with found compartments: draft, m", "m/(ρw·L·B)", draft, -settled.Position().Y())
	holed := newTank(calm, tub(c.At(0, -draft, 0), clinker.Child{c.At(0, 0.01, 0), c.Leak{Area: 0.01}})...)
	holed.after(1)
	litres := 1000 * holed.water.Compartments(holed.entity)[0].Water
	row("its intake by a 0.01 m² hole, L/s", "Cd·A·√(2gh)", 6*math.Sqrt(2*g*(draft-0.01)), litres)
	return text
}
