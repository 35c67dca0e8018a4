package ecs_test

import (
	"fmt"
	"log"
	"time"

	clinker "github.com/clinker-physics/clinker/ecs"
	"github.com/mlange-42/arche/ecs"
)

func Example() {
	world := ecs.NewWorld()
	var schedule clinker.Schedule
	schedule.Add(clinker.Output, clinker.SystemFunc(func(*ecs.World) { fmt.Println("output") }))
	schedule.Add(clinker.Input, clinker.SystemFunc(func(*ecs.World) { fmt.Print("input, ") }))

	var clock clinker.Clock
	ticks, err := clock.Advance(40 * time.Millisecond)
	if err != nil {
		log.Fatal(err)
	}
	for range ticks {
		schedule.Update(&world)
	}
	fmt.Printf("%.1f of the way to the next\n", clock.Alpha())
	// Output:
	// input, output
	// input, output
	// 0.4 of the way to the next
}
