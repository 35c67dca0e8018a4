package character_test

import (
	"fmt"
	"math"
	"testing"

	c "github.com/clinker-physics/clinker/components"
	clinker "github.com/clinker-physics/clinker/ecs"
	"github.com/clinker-physics/clinker/physicstest"
	"github.com/clinker-physics/clinker/systems/character"
	"github.com/clinker-physics/clinker/systems/physics"
	"github.com/go-gl/mathgl/mgl64"
	"github.com/mlange-42/arche/ecs"
)

// BenchmarkWalking times a tick of characters that each walk in a circle of their own.
func BenchmarkWalking(b *testing.B) {
	for _, ground := range []string{"floor", "hills", "kerbs"} {
		for _, count := range []int{200, 2000} {
			b.Run(fmt.Sprint(ground, "/", count), func(b *testing.B) { walkInCircles(b, ground, count) })
		}
	}
}

func walkInCircles(b *testing.B, ground string, count int) {
	const apart = 5 // m
	w := physicstest.New(b, physics.Config{Workers: 1})
	side := int(math.Ceil(math.Sqrt(float64(count))))
	width := apart * (side + 2)
	if ground == "hills" {
		heights := make([]float32, width*width)
		for i := range heights {
			heights[i] = float32(0.4*math.Sin(float64(i%width)/2)*math.Cos(float64(i/width)/3) - 0.4)
		}
		field, _ := physics.NewHeightField(heights, width, 1)
		w.Spawn(c.Transform{}, w.Engine.AddGeometry(field), c.Collider{})
	} else {
		w.Spawn(c.At(0, -1, 0), c.Box(float64(width), 1, float64(width)), c.Collider{})
	}
	walkers := make([]ecs.Entity, count)
	for i := range walkers {
		x, z := float64(apart*(i%side-side/2)), float64(apart*(i/side-side/2))
		walkers[i] = character.Spawn(w.Engine, mgl64.Vec3{x, 0.2, z}, c.Character{})
		if ground == "kerbs" {
			w.Spawn(c.At(x, 0, z+1), c.Box(2, 0.2, 0.3), c.Collider{})
		}
	}
	tick := func() {
		for i, walker := range walkers {
			sin, cos := math.Sincos(2*w.Engine.Time() + float64(i%2))
			clinker.Get[c.Character](w.World, walker).Velocity = mgl64.Vec3{2 * cos, 0, 2 * sin}
		}
		w.Schedule.Update(w.World)
	}
	for range 60 {
		tick()
	}
	b.ReportAllocs()
	for b.Loop() {
		tick()
	}
}
