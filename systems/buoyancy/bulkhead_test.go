package buoyancy_test

import (
	"fmt"
	"math"
	"os"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl64"
	"github.com/mlange-42/arche/ecs"

	c "github.com/clinker-physics/clinker/components"
	clinker "github.com/clinker-physics/clinker/ecs"
	"github.com/clinker-physics/clinker/internal/steady"
	"github.com/clinker-physics/clinker/physicstest"
	"github.com/clinker-physics/clinker/systems/buoyancy"
	"github.com/clinker-physics/clinker/systems/physics"
)

const (
	discharge = 0.6
	plate     = 0.01 // m thick
)

// slab is a part between two corners.
func slab(low, high vec) clinker.Child {
	half := high.Sub(low).Mul(0.5)
	return plank(low.Add(half), c.Box(half[0], half[1], half[2]), 7850)
}

// barge is a steel tub, fixed unless it is told otherwise. Its room runs from the origin to (20, 3, 6).
func barge(w *physicstest.World, more ...any) ecs.Entity {
	return w.Spawn(append([]any{
		c.Body{Kind: c.Static}, c.Transform{}, c.Hollow{},
		slab(vec{-plate, -plate, -plate}, vec{20 + plate, 0, 6 + plate}),
		slab(vec{-plate, 0, 0}, vec{0, 3, 6}), slab(vec{20, 0, 0}, vec{20 + plate, 3, 6}),
		slab(vec{-plate, 0, -plate}, vec{20 + plate, 3, 0}), slab(vec{-plate, 0, 6}, vec{20 + plate, 3, 6 + plate}),
	}, more...)...)
}

func bulkhead(x, height float64) clinker.Child {
	return slab(vec{x - plate/2, 0, 0}, vec{x + plate/2, height, 6})
}

// pierced is a slab with a hole right through it along an axis. The hole's corners on that axis do not matter.
func pierced(low, high vec, axis int, holeLow, holeHigh vec) clinker.Child {
	group := clinker.Child{c.Transform{}}
	for _, along := range []int{(axis + 1) % 3, (axis + 2) % 3} {
		before, after := high, low
		before[along], after[along] = holeLow[along], holeHigh[along]
		if holeLow[along] > low[along] {
			group = append(group, slab(low, before))
		}
		group = append(group, slab(after, high))
		low[along], high[along] = holeLow[along], holeHigh[along]
	}
	return group
}

// first is a Hollow with some water in its first compartment.
func first(water float64) c.Hollow { return c.Hollow{Bilges: [c.MaxBilges]c.Bilge{{Water: water}}} }

// spaceAt returns the smallest compartment whose box holds a point.
func spaceAt(w *physicstest.World, boat ecs.Entity, point vec) buoyancy.Compartment {
	found := buoyancy.Compartment{Capacity: math.Inf(1)}
	for _, room := range w.Buoyancy.Compartments(boat) {
		inside := room.Capacity < found.Capacity
		for axis, x := range point {
			inside = inside && room.Min[axis] < x && x < room.Max[axis]
		}
		if inside {
			found = room
		}
	}
	return found
}

func wantSpaces(w *physicstest.World, boat ecs.Entity, count int) {
	w.Want("compartments", float64(len(w.Buoyancy.Compartments(boat))), float64(count), 0)
}

func ashore(t *testing.T) *physicstest.World { return physicstest.New(t, physics.Config{}) }

// A·dh/dt = −⅔·Cd·b·√(2g)·h^1.5, so 1/√h grows evenly.
func TestWaterSpillsOverABulkheadAsOverAWeir(t *testing.T) {
	const excess, seconds = 8.0, 4.0 // m³ over the sill
	for _, sill := range []float64{0.35, 0.77, 1.2, 2.04, 2.8} {
		for name, wall := range map[string]struct {
			part         clinker.Child
			floor, width float64
		}{
			"athwart":    {bulkhead(11, sill), 6 * (11 - plate/2), 6},
			"lengthwise": {slab(vec{0, 0, 3.3}, vec{20, sill, 3.3 + plate}), 66, 20},
			"thick":      {slab(vec{10.8, 0, 0}, vec{11.2, sill, 6}), 64.8, 6},
		} {
			t.Run(fmt.Sprint(name, sill), func(t *testing.T) {
				w := ashore(t)
				water := wall.floor*sill + excess
				boat := barge(w, wall.part, first(water))
				w.Tick(1)
				// The top of the wall may belong to either side, so the head at the start says how wide the surface is.
				head := w.Buoyancy.Compartments(boat)[0].Level - sill
				area := excess / head
				w.Want("the surface", area, wall.floor, 0.05*wall.floor)
				w.Run(seconds - w.Engine.TimeStep())
				wantSpaces(w, boat, 2)
				left := math.Pow(1/math.Sqrt(head)+discharge*wall.width*math.Sqrt(2*g)*seconds/(3*area), -2)
				want := area * (head - left)
				w.Want("water that has spilled", water-aboard(w, boat), want, 0.03*want)
				w.Want("water in all", totalAboard(w, boat), water, 1e-9)
			})
		}
	}
}

func TestSpacesInARowFloodOneAfterAnother(t *testing.T) {
	const sill = 0.8
	w := calm(t)
	boat := barge(w, c.At(0, -2, 0), bulkhead(4, sill), bulkhead(8, sill), bulkhead(12, sill), bulkhead(16, sill),
		clinker.Child{c.At(2, 0, 3), c.Leak{Area: 0.3}})
	w.Tick(1)
	wantSpaces(w, boat, 5)
	for x := 6.0; x < 20; x += 4 {
		w.Until(100, "the next space to be wet", func() bool { return spaceAt(w, boat, vec{x, 0.1, 3}).Water > 0 })
		w.Want("the depth in the one before", spaceAt(w, boat, vec{x - 4, 0.1, 3}).Water/24, sill, 0.01)
	}
	w.Run(400)
	w.Want("water in the end", totalAboard(w, boat), 120*2, 0.5)
}

// The levels on either side of a drowned orifice draw together so that √Δh falls evenly.
func TestWaterPassesAHoleInABulkhead(t *testing.T) {
	for _, hole := range []struct{ bottom, height, width, thick float64 }{
		{0, 0.4, 0.5, plate}, {0.33, 0.3, 0.3, plate}, {0.2, 0.5, 0.7, 0.6}, {0, 0.9, 0.8, 0.05},
		{0.5, 0.1, 0.1, plate}, {0, 0.06, 0.07, 0.05}, {0.41, 0.05, 1, plate},
	} {
		t.Run(fmt.Sprint(hole), func(t *testing.T) {
			const aft, high, low, seconds = 12.0, 2.0, 1.0, 5.0
			w, fore := ashore(t), 20-aft-hole.thick
			boat := barge(w, c.Hollow{Bilges: [c.MaxBilges]c.Bilge{{Water: 6 * aft * high}, {Water: 6 * fore * low}}},
				pierced(vec{aft, 0, 0}, vec{aft + hole.thick, 3, 6}, 0, vec{0, hole.bottom, 2}, vec{0, hole.bottom + hole.height, 2 + hole.width}))
			w.Run(seconds)
			wantSpaces(w, boat, 2)
			perVolume := 1/(6*aft) + 1/(6*fore)
			root := math.Sqrt(high-low) - discharge*hole.height*hole.width*math.Sqrt(2*g)*perVolume*seconds/2
			want := (high - low - root*root) / perVolume
			w.Want("water that has passed", 6*aft*high-aboard(w, boat), want, 0.04*want)
		})
	}
}

func deckWithHatch(height, side float64) clinker.Child {
	return pierced(vec{0, height - plate, 0}, vec{20, height, 6}, 1, vec{9, 0, 2}, vec{9 + side, 0, 2 + side})
}

func TestWaterOnDeckRunsDownAHatch(t *testing.T) {
	for _, deck := range []float64{0.93, 1.3} {
		const depth, side, seconds = 1.0, 0.8, 5.0
		w := ashore(t)
		boat := barge(w, deckWithHatch(deck, side), first(120*depth), clinker.Child{c.At(1, deck-0.1, 1), c.Leak{Area: 0.01}})
		w.Run(seconds)
		wantSpaces(w, boat, 2)
		root := math.Sqrt(depth) - discharge*side*side*math.Sqrt(2*g)*seconds/(2*120)
		want := 120 * (depth - root*root)
		w.Want("water below", spaceAt(w, boat, vec{1, 0.1, 1}).Water, want, 0.04*want)
	}
}

func TestSeaFillsALowerHoldAndRisesThroughItsHatch(t *testing.T) {
	w := calm(t)
	boat := barge(w, c.At(0, -2, 0), deckWithHatch(1, 1), clinker.Child{c.At(2, 0, 3), c.Leak{Area: 0.5}})
	w.Until(200, "water on deck", func() bool { return w.Engine.Ticks() > 0 && spaceAt(w, boat, vec{1, 2, 1}).Water > 0 })
	w.Want("water below by then", spaceAt(w, boat, vec{1, 0.1, 1}).Water, 120*(1-plate), 1)
	w.Until(200, "the hatch to be drowned", func() bool { return spaceAt(w, boat, vec{1, 2, 1}).Level > -0.6 })
	w.Run(60)
	series := 1 / math.Hypot(1/0.5, 1) // the area of one orifice that passes as much as the two
	root := math.Sqrt(0.6) - discharge*series*math.Sqrt(2*g)*60/(2*120)
	w.Want("water on deck", spaceAt(w, boat, vec{1, 2, 1}).Water, 120*(1-root*root), 1)
	w.Run(150)
	w.Want("the level on deck", spaceAt(w, boat, vec{1, 2, 1}).Level, 0, 0.005)
}

func TestRibsAndThwartsDivideNothing(t *testing.T) {
	w := ashore(t)
	parts := []any{slab(vec{0, 0, 2.9}, vec{20, 0.12, 3.1})}
	for x := 1.0; x < 20; x++ {
		parts = append(parts, bulkhead(x, 0.2), slab(vec{x, 2, 0}, vec{x + 0.4, 2.05, 6}))
	}
	boat := barge(w, parts...)
	w.Tick(1)
	wantSpaces(w, boat, 1)
}

func TestFortyCellsKeepTheirOwnWater(t *testing.T) {
	w, joiner := calm(t), calm(t)
	parts := []any{c.At(0, -1, 0)}
	for i := 1.0; i < 10; i++ {
		parts = append(parts, bulkhead(2*i, 3))
	}
	for z := 1.5; z < 6; z += 1.5 {
		parts = append(parts, slab(vec{0, 0, z}, vec{20, 3, z + plate}))
	}
	for i := range 20 {
		parts = append(parts, clinker.Child{c.At(float64(i%10)*2+1, 0, float64(i/10)*3+2), c.Leak{Area: 0.1}})
	}
	boat := barge(w, parts...)
	w.Run(5)
	saved, err := w.Engine.Save()
	must(t, err)
	w.Run(30)
	wantSpaces(w, boat, 40)
	for _, room := range w.Buoyancy.Compartments(boat) {
		holed := int((room.Min[2]+0.5)/1.5) % 2
		w.Want("water in a cell", room.Water, float64(holed)*room.Capacity/3, 0.01)
	}

	want := fmt.Sprint(totalAboard(w, boat))
	data, err := saved.MarshalBinary()
	must(t, err)
	var loaded physics.Snapshot
	must(t, loaded.UnmarshalBinary(data))
	_, err = joiner.Engine.Restore(&loaded)
	must(t, err)
	joiner.Run(30)
	if got := fmt.Sprint(totalAboard(joiner, joiner.Engine.Entity(w.Engine.Key(boat)))); got != want {
		t.Errorf("from a snapshot it takes in %s m³, and not %s", got, want)
	}

	before := totalAboard(w, boat)
	w.Spawn(append(slab(vec{-1, 0, 0}, vec{-plate, 1, 1}), c.Parent{Entity: boat})...)
	w.During(2, func() { w.Want("water through an edit", totalAboard(w, boat), before, 0.01) })
}

func TestWaterThatOneSpaceCannotHoldGoesToTheNext(t *testing.T) {
	w := ashore(t)
	boat := barge(w, bulkhead(11, 1), first(300))
	w.Run(60)
	w.Want("water aboard", totalAboard(w, boat), 300, 1e-9)
	for _, room := range w.Buoyancy.Compartments(boat) {
		w.Want("level", room.Level, 2.5, 0.005)
	}
}

func TestBoatWithWaterBehindItsBulkheadsFallsAsleep(t *testing.T) {
	for _, water := range []float64{20, 36, 90} {
		w := calm(t)
		boat := barge(w, c.Body{}, c.At(0, -0.7, 0), bulkhead(5, 0.5), bulkhead(15, 0.5), first(water))
		w.Run(1)
		saved, _ := w.Engine.Save()
		rewind := func() { _, _ = w.Engine.Restore(saved) }
		w.Want("allocations", steady.Allocations(50, func() { w.Schedule.Update(w.World) }, rewind), 0, 0)
		untilAsleep(w, 600)
		w.Want("water aboard", totalAboard(w, boat), water, 1e-9)
	}
}

// Water that stands over a low keelson has the free surface of the whole hold.
func TestDrownedSillLeavesTheWholeFreeSurface(t *testing.T) {
	w := ashore(t)
	const water = 120
	keelson := slab(vec{0, 0, 3}, vec{20, 0.5, 3 + plate})
	weight := c.MassOverride{Kilograms: 60e3, Center: c.Some(vec{10, 0.5, 3})}
	h, err := w.Buoyancy.Hydrostatics(barge(w, c.Body{}, weight, keelson, first(water)), 0)
	must(t, err)
	w.Want("metacentric height", h.MetacentricHeight, 1.5/2-0.5, 0.02)
}

func doorAt(at vec, width, height float64) clinker.Child {
	athwart := c.Transform{Position: at, Rotation: mgl64.QuatRotate(math.Pi/2, vec{0, 1, 0})}
	return clinker.Child{athwart, c.Door{Width: width, Height: height}}
}

func TestDoorHoldsWaterBackUntilItIsOpened(t *testing.T) {
	const depth, width, height = 2.0, 0.6, 0.5
	room := func(x, half, water float64) clinker.Child {
		return clinker.Child{c.At(x, 1.5, 3), c.Box(half, 1.5, 3), c.Compartment{Open: true, Bilge: c.Bilge{Water: water}}}
	}
	for name, spawn := range map[string]func(w *physicstest.World) ecs.Entity{
		"declared": func(w *physicstest.World) ecs.Entity {
			return w.Spawn(c.Body{Kind: c.Static}, room(6, 6, 72*depth), room(16, 4, 0))
		},
		"in a wall": func(w *physicstest.World) ecs.Entity { return barge(w, bulkhead(12, 3), first(72*depth)) },
		"in a doorway": func(w *physicstest.World) ecs.Entity {
			return barge(w, pierced(vec{12, 0, 0}, vec{12.05, 3, 6}, 0, vec{0, 0.2, 2.7}, vec{0, 0.7, 3.3}), first(72*depth))
		},
	} {
		t.Run(name, func(t *testing.T) {
			w := ashore(t)
			boat := spawn(w)
			door := w.Spawn(append(doorAt(vec{12, 0.45, 3}, width, height), c.Parent{Entity: boat})...)
			w.Run(1)
			w.Want("water behind the shut door", aboard(w, boat), 72*depth, 0)
			clinker.Get[c.Door](w.World, door).Open = 0.5
			w.Run(1)
			want := discharge * width * height / 2 * math.Sqrt(2*g*(depth-0.45))
			w.Want("flow through it, half open", 72*depth-aboard(w, boat), want, 0.01*want)
			clinker.Get[c.Door](w.World, door).Open = 1
			w.Run(120)
			w.Want("level", w.Buoyancy.Compartments(boat)[1].Level, 72*depth/120, 0.005)
			w.Want("water in all", totalAboard(w, boat), 72*depth, 1e-9)
		})
	}
}

func TestOpeningADoorWakesABoat(t *testing.T) {
	w := calm(t)
	boat := barge(w, c.Body{}, c.At(0, -0.4, 0), bulkhead(12, 3), first(20))
	door := w.Spawn(append(doorAt(vec{12, 1, 3}, 1, 2), c.Parent{Entity: boat})...)
	untilAsleep(w, 100)
	clinker.Get[c.Door](w.World, door).Open = 1
	w.Run(1)
	w.WantBetween("water that has passed", 20-aboard(w, boat), 0.01, 1)
	untilAsleep(w, 600)
}

func TestDoorThatJoinsNothingIsReported(t *testing.T) {
	for _, x := range []float64{0, 6} {
		w := ashore(t)
		barge(w, bulkhead(12, 3), doorAt(vec{x, 1, 3}, 1, 2))
		w.Tick(2)
		if problems := w.TakeProblems(); len(problems) != 1 || problems[0].Field != "Door" {
			t.Errorf("a door at x = %g has the problems %v", x, problems)
		}
	}
}

// The file is from a release that found one compartment here: a barge with a bulkhead 1 m high at x = 11, a
// watertight one at x = 17, and 2.5 m of water aft of that and 1 m before it. It is never written again.
func TestWaterInASnapshotOfAnUndividedHoldKeepsItsPlace(t *testing.T) {
	data, err := os.ReadFile("testdata/undivided.snapshot")
	must(t, err)
	var saved physics.Snapshot
	must(t, saved.UnmarshalBinary(data))
	w := ashore(t)
	_, err = w.Engine.Restore(&saved)
	must(t, err)
	boat := slices.Collect(w.Buoyancy.HollowBodies())[0]
	wantSpaces(w, boat, 2)
	w.During(10, func() { w.Want("water aboard", totalAboard(w, boat), 6*(17*2.5+3), 1e-9) })
	wantSpaces(w, boat, 3)
	for x, depth := range map[float64]float64{5: 2.5, 14: 2.5, 19: 1} {
		w.Want("level", spaceAt(w, boat, vec{x, 0.5, 3}).Level, depth, 0.01)
	}
}

func TestWaterIsConservedInASeaway(t *testing.T) {
	w, water := sea(t, physics.Config{})
	w.Set(water, c.Water{Waves: buoyancy.Sea(1.2, 1)})
	lengthwise := slab(vec{0, 0, 3}, vec{20, 0.7, 3 + plate})
	roof := slab(vec{0, 3, 0}, vec{20, 3 + plate, 6})
	boat := barge(w, c.Body{}, c.At(0, -0.7, 0), bulkhead(5, 0.6), bulkhead(15, 0.9), lengthwise, deckWithHatch(1.5, 1), roof, first(70))
	w.Tick(1)
	wantSpaces(w, boat, 7)
	w.Run(30)
	w.Want("water aboard", totalAboard(w, boat), 70, 1e-9)
}
