package bvh

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/clinker-physics/clinker/internal/geom"
)

func randomBox(r *rand.Rand, spread float64) Box {
	at := geom.Vec3{X: r.Float64(), Y: r.Float64(), Z: r.Float64()}
	return Round(geom.Around(at.Scale(spread), geom.Vec3{X: r.Float64(), Y: r.Float64(), Z: r.Float64()}))
}

func TestSearchAgreesWithBruteForceUnderEdits(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 1))
	var tree Tree[int]
	var items []int
	boxes, leaves := map[int]Box{}, map[int]Leaf{}
	for round := range 600 {
		for edit := range 1 + r.IntN(3)*r.IntN(3)*r.IntN(20) {
			box := randomBox(r, 15)
			switch pick := r.IntN(5); {
			case pick < 2 || len(items) == 0:
				item := round*1000 + edit
				items, boxes[item], leaves[item] = append(items, item), box, tree.Add(box, item)
			case pick < 4:
				item := items[r.IntN(len(items))]
				boxes[item] = box
				tree.Move(leaves[item], box)
			default:
				i := r.IntN(len(items))
				tree.Remove(leaves[items[i]])
				items = slices.Delete(items, i, i+1)
			}
		}
		tree.Settle()
		probe := randomBox(r, 15)
		want := slices.DeleteFunc(slices.Clone(items), func(item int) bool { box := boxes[item]; return !box.Overlaps(&probe) })
		if got := slices.Sorted(slices.Values(tree.Overlapping(&probe, nil))); !slices.Equal(got, want) {
			t.Fatalf("round %d: found %v, want %v", round, got, want)
		}
	}
}

func TestHeightStaysLogarithmic(t *testing.T) {
	const count = 4096
	for name, place := range map[string]func(i float64) geom.Box{
		"coincident": func(float64) geom.Box { return geom.Around(geom.Vec3{}, geom.Splat(1)) },
		"in a row":   func(i float64) geom.Box { return geom.Around(geom.Vec3{X: i}, geom.Splat(0.5)) },
		"nested":     func(i float64) geom.Box { return geom.Around(geom.Vec3{}, geom.Splat(1+i)) },
	} {
		var tree Tree[int]
		for i := range count {
			tree.Add(Round(place(float64(i))), i)
			tree.Settle()
		}
		if limit := math.Log(count) / math.Log(3); float64(tree.Height()) > limit {
			t.Errorf("%s: height %d, want at most %g", name, tree.Height(), limit)
		}
	}
}

func TestASearchThatFindsMuchAllocatesNothing(t *testing.T) {
	const count = 1000
	r := rand.New(rand.NewPCG(2, 2))
	var tree Tree[int]
	for i := range count {
		tree.Add(randomBox(r, 15), i)
	}
	tree.Settle()
	all := Round(geom.Around(geom.Vec3{}, geom.Splat(100)))
	var turned Oriented
	turned.Set(new(geom.Pose{Rotation: geom.Turn(geom.Vec3{X: 1})}.Frame()), new(all.Geom()))
	var items []int
	var boxed []Boxed[int]
	allocations := testing.AllocsPerRun(5, func() {
		items, boxed = tree.Overlapping(&all, items[:0]), tree.Collect(&turned, boxed[:0])
	})
	if allocations != 0 || len(items) != count || len(boxed) != count {
		t.Errorf("found %d and %d of %d, with %v allocations", len(items), len(boxed), count, allocations)
	}
}

func TestCollectFindsWhatATurnedBoxHoldsAndLittleMore(t *testing.T) {
	r := rand.New(rand.NewPCG(7, 7))
	var tree Tree[int]
	var points []geom.Vec3
	for i := range 2000 {
		points = append(points, new(randomBox(r, 15)).Min.Geom())
		tree.Add(Round(geom.Box{Min: points[i], Max: points[i]}), i)
	}
	tree.Settle()
	for range 100 {
		frame := geom.Pose{Position: points[r.IntN(len(points))], Rotation: geom.Turn(points[r.IntN(len(points))])}.Frame()
		box := geom.Around(geom.Vec3{X: 1}, geom.Vec3{X: 9, Y: 1 + r.Float64(), Z: 3})
		var turned Oriented
		turned.Set(&frame, &box)
		found := map[int]bool{}
		for _, boxed := range tree.Collect(&turned, nil) {
			found[boxed.Item] = true
		}
		for i, point := range points {
			if off := box.DistanceSq(frame.Unapply(point)); off == 0 && !found[i] || off > 1e-6 && found[i] {
				t.Fatalf("a point %g m² outside the box was found: %v", off, found[i])
			}
		}
	}
}
