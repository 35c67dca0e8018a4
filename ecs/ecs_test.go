package ecs_test

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"
	"time"

	c "github.com/clinker-physics/clinker/components"
	clinker "github.com/clinker-physics/clinker/ecs"
	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"
	"github.com/mlange-42/arche/ecs"
)

func TestScheduleRunsByStageAndThenAsAdded(t *testing.T) {
	var s clinker.Schedule
	var order []int
	for i, stage := range []clinker.Stage{clinker.Output, clinker.Forces, clinker.Input, clinker.Forces, clinker.Solve - 1} {
		s.Add(stage, clinker.SystemFunc(func(*ecs.World) { order = append(order, i) }))
	}
	if s.Update(nil); !slices.Equal(order, []int{2, 1, 3, 4, 0}) {
		t.Error(order)
	}
}

func TestClockCatchesUpWithinBoundsPausesAndScales(t *testing.T) {
	clock := clinker.Clock{TimeStep: 0.01, MaxTicks: 5}
	for _, frame := range []struct {
		change func()
		ms     time.Duration
		ticks  int
		alpha  float64
	}{
		{func() {}, 25, 2, 0.5}, {func() {}, 1000, 5, 0.5}, {func() { clock.Paused = true }, 30, 0, 0.5},
		{func() { clock.Paused, clock.Scale = false, c.Some(0.25) }, 30, 1, 0.25},
	} {
		frame.change()
		if ticks, err := clock.Advance(frame.ms * time.Millisecond); err != nil || ticks != frame.ticks || math.Abs(clock.Alpha()-frame.alpha) > 1e-9 {
			t.Errorf("%d ticks, alpha %g, %v; want %+v", ticks, clock.Alpha(), err, frame)
		}
	}
	if _, err := clock.Advance(-time.Second); err == nil || math.Abs(clock.Dropped-0.95) > 1e-9 {
		t.Errorf("a negative frame gave %v, and %g s were dropped", err, clock.Dropped)
	}
}

func TestHierarchyHelpers(t *testing.T) {
	world := new(ecs.NewWorld())
	quarter := c.Transform{Position: mgl64.Vec3{10, 0, 0}, Rotation: mgl64.QuatRotate(math.Pi/2, mgl64.Vec3{0, 1, 0}), Scale: 2}
	ship := clinker.Spawn(world, c.Body{}, quarter, clinker.Child{c.At(1, 0, 0), clinker.Child{c.At(0, 1, 0)}})
	quay := clinker.Spawn(world, c.Transform{Position: mgl64.Vec3{1, 2, 3}, Rotation: mgl64.QuatRotate(1, mgl64.Vec3{1, 0, 0}), Scale: 0.5})
	mast := clinker.Children(world, ship)[0]
	lamp := clinker.Children(world, mast)[0]
	for _, parent := range []ecs.Entity{ship, quay, {}, ship} {
		err := clinker.Reparent(world, mast, parent)
		if tip := clinker.Matrix(clinker.WorldTransform(world, lamp)).Mul4x1(mgl32.Vec4{1, 0, 0, 1}); err != nil || tip.Sub(mgl32.Vec4{10, 2, -4, 1}).Len() > 1e-5 {
			t.Errorf("below %v: %v, %v", parent, tip, err)
		}
	}
	if clinker.Reparent(world, ship, lamp) == nil {
		t.Error("a cycle was allowed")
	}
	if removed := clinker.RemoveTree(world, ship); !slices.Equal(removed, []ecs.Entity{ship, mast, lamp}) || world.Alive(lamp) || !world.Alive(quay) {
		t.Error("removed", removed)
	}
}

func TestSpawnRefusesWhatIsNoComponent(t *testing.T) {
	for _, slip := range []any{[]any{}, mgl64.Vec3{}, 3.0, nil, ecs.Entity{}} {
		func() {
			defer func() {
				if !strings.Contains(fmt.Sprint(recover()), "is not a component") {
					t.Errorf("a %T was not refused", slip)
				}
			}()
			clinker.Spawn(new(ecs.NewWorld()), slip)
		}()
	}
}
