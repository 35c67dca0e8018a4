package tests

import (
	"bytes"
	"fmt"
	"image"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	c "github.com/clinker-physics/clinker/components"
	"github.com/clinker-physics/clinker/internal/steady"
	"github.com/clinker-physics/clinker/physicstest"
	"github.com/clinker-physics/clinker/systems/character"
	"github.com/clinker-physics/clinker/systems/physics"
	"github.com/go-gl/mathgl/mgl64"
	"github.com/mlange-42/arche/ecs"
)

// rollingHills has cells of 0.25 m.
func rollingHills(points int) physics.HeightField {
	f := physics.HeightField{Columns: points, Spacing: 0.25, Heights: make([]float32, points*points)}
	for i := range f.Heights {
		f.Heights[i] = float32(0.3 * math.Sin(float64(i%points)/5) * math.Cos(float64(i/points)/7))
	}
	f.Surfaces = []physics.Surface{1: {Friction: c.Some(0.02)}, 2: {Restitution: c.Some(0.7)}}
	return f
}

const quarryPoints = 50

// dig edits a quarry at random, and makes the same edits to what builds one.
func dig(r *rand.Rand, g *physics.Geometry, plan *physics.HeightField) *physics.Geometry {
	area := func() image.Rectangle {
		return image.Rect(-3, -3, 1+r.IntN(6), 1+r.IntN(6)).Add(image.Pt(r.IntN(quarryPoints), r.IntN(quarryPoints)))
	}
	rise := float32(r.NormFloat64() * 0.5)
	g = must(g.EditHeights(area(), func(column, row int, height float32) float32 {
		plan.Heights[row*quarryPoints+column] += rise
		return height + rise
	}))
	cell := physics.Cell{Material: uint8(r.IntN(4)), Hole: r.IntN(6) == 0}
	return must(g.EditCells(area(), func(column, row int, _ physics.Cell) physics.Cell {
		i := row*(quarryPoints-1) + column
		plan.Materials[i], plan.Holes[i] = cell.Material, cell.Hole
		return cell
	}))
}

func quarryPlan() physics.HeightField {
	const cells = (quarryPoints - 1) * (quarryPoints - 1)
	plan := rollingHills(quarryPoints)
	plan.Materials, plan.Holes = make([]uint8, cells), make([]bool, cells)
	return plan
}

// newQuarry drops bodies on some ground. The slab covers so many cells that they are found by the tree.
func newQuarry(t testing.TB, ground *physics.Geometry, workers int) (*physicstest.World, c.Shape) {
	w := physicstest.New(t, physics.Config{Workers: workers})
	shape := w.Engine.AddGeometry(ground)
	w.Spawn(shape, c.Collider{})
	shapes := []c.Shape{c.Box(0.3, 0.2, 0.3), c.Sphere(0.3), c.Capsule(0.2, 0.2), c.Cylinder(0.3, 0.2)}
	for i := range 12 {
		loose(w, c.At(float64(i%6)*1.5-4, 2, float64(i/6)*1.5-4), shapes[i%len(shapes)])
	}
	loose(w, c.At(0, 2, 3), c.Box(2.5, 0.2, 2.5))
	character.Spawn(w.Engine, vec{-4, 1, -1}, c.Character{Velocity: vec{1, 0, 0}})
	return w, shape
}

// describeQuarry names no entity, since those differ between worlds.
func describeQuarry(w *physicstest.World) string {
	var lines []string
	for _, hit := range w.Engine.Events().Hits {
		lines = append(lines, fmt.Sprintln(hit.Point, hit.Impulse, hit.Material))
	}
	for i := range 20 {
		ray := physics.Ray{Origin: vec{float64(i)/2 - 5, 9, -6}, Direction: vec{0, -1, float64(i%7) / 6}}
		hit, _ := w.Engine.Raycast(ray, physics.Filter{})
		cast, _ := w.Engine.ShapeCast(c.Box(0.4, 0.2, 0.4), mgl64.QuatIdent(), ray, physics.Filter{})
		lines = append(lines, fmt.Sprintln(hit.Point, hit.Triangle, hit.Material, cast.Point, cast.Normal, cast.Triangle))
	}
	return fmt.Sprint(w.Engine.Hash(), lines)
}

func describeContacts(w *physicstest.World) (lines []string) {
	for point := range w.Engine.ContactPoints() {
		lines = append(lines, fmt.Sprintln(point.Point, point.Force, point.Material))
	}
	slices.Sort(lines)
	return lines
}

func TestEditedFieldGivesTheSameBitsWhateverItsHistory(t *testing.T) {
	keep := func(_, _ int, height float32) float32 { return height }
	for seed := range uint64(4) {
		r, plan := rand.New(rand.NewPCG(seed, 1)), quarryPlan()
		ground := must(plan.Build())
		for range 40 {
			ground = dig(r, ground, &plan)
		}
		edited, _ := newQuarry(t, ground, 1)
		fresh, _ := newQuarry(t, must(must(plan.Build()).EditHeights(image.Rect(0, 0, 1, 1), keep)), 2)
		for range 80 {
			edited.Tick(1)
			fresh.Tick(1)
			if describeQuarry(edited) != describeQuarry(fresh) || !slices.Equal(describeContacts(edited), describeContacts(fresh)) {
				t.Fatalf("seed %d: they differ after tick %d", seed, fresh.Engine.Ticks())
			}
		}
		if !slices.ContainsFunc(fresh.Events.Hits, func(h physics.HitEvent) bool { return h.Material != 0 }) {
			t.Errorf("seed %d: no material was struck", seed)
		}
		if !bytes.Equal(must(save(t, edited).MarshalBinary()), must(save(t, fresh).MarshalBinary())) {
			t.Errorf("seed %d: their stored snapshots differ", seed)
		}
	}
}

func TestRollbackAcrossEditsIsExact(t *testing.T) {
	scrap := quarryPlan()
	play := func(w *physicstest.World, ground c.Shape, ticks int) (log []string) {
		for range ticks {
			log = append(log, describeQuarry(w))
			r := rand.New(rand.NewPCG(w.Engine.Ticks(), 2))
			w.Engine.ReplaceHeightField(ground, dig(r, w.Engine.Geometry(ground), &scrap))
			w.Tick(1)
			log = append(log, describeContacts(w)...)
		}
		return append(log, string(must(save(t, w).MarshalBinary())))
	}
	w, ground := newQuarry(t, must(rollingHills(quarryPoints).Build()), 2)
	play(w, ground, 25)
	for range 4 {
		snapshot := save(t, w)
		want := play(w, ground, 20)
		restore(t, w, snapshot)
		if !slices.Equal(play(w, ground, 20), want) {
			t.Fatalf("the replay from tick %d differs", snapshot.Ticks())
		}
		joiner := physicstest.New(t, physics.Config{Workers: 1})
		restore(t, joiner, load(t, must(snapshot.MarshalBinary())))
		if !slices.Equal(play(joiner, ground, 20), want) {
			t.Fatalf("a world that loads tick %d differs", snapshot.Ticks())
		}
	}
}

// A world that loads the field builds its tree from the steep hills, and the one that edited it built it from the gentle ones.
func TestSlabOnSteepenedHillsGoesOnAlikeFromAStoredSnapshot(t *testing.T) {
	steepen := func(_, _ int, height float32) float32 { return 10 * height }
	w := physicstest.New(t, physics.Config{Workers: 1})
	ground := must(must(rollingHills(100).Build()).EditHeights(image.Rect(0, 0, 100, 100), steepen))
	w.Spawn(w.Engine.AddGeometry(ground), c.Collider{})
	loose(w, c.At(0, 4, 4), c.Box(3, 0.2, 3))
	w.Tick(1)
	joiner := physicstest.New(t, physics.Config{Workers: 1})
	restore(t, joiner, load(t, must(save(t, w).MarshalBinary())))
	w.Tick(120)
	joiner.Tick(120)
	if describeQuarry(w) != describeQuarry(joiner) {
		t.Error("they differ")
	}
}

// Whatever the ground does, a ray from above finds it under the middle of every body.
func TestNoEditLeavesABodyBuried(t *testing.T) {
	shapes := []c.Shape{c.Box(0.3, 0.2, 0.3), c.Sphere(0.15), c.Capsule(0.2, 0.2), c.Cylinder(0.3, 0.2), c.Box(0.6, 0.1, 0.2)}
	const groundLayer, points = 2, 81
	for seed := range uint64(6) {
		r := rand.New(rand.NewPCG(seed, 3))
		w := physicstest.New(t, physics.Config{Workers: 1})
		ground := w.Engine.AddGeometry(must(physics.NewHeightField(make([]float32, points*points), points, 0.5)))
		w.Spawn(ground, c.Collider{Layers: groundLayer})
		var bodies []ecs.Entity
		for i := range 15 {
			bodies = append(bodies, loose(w, c.At(float64(i%4)*1.5-2, 0.5, float64(i/4)*1.5-2), shapes[i%len(shapes)]))
		}
		w.Run(1.5)
		for edit := range 12 {
			area := image.Rect(0, 0, 1+r.IntN(8), 1+r.IntN(8)).Add(image.Pt(32+r.IntN(12), 32+r.IntN(12)))
			rise := float32(0.3 + 0.6*r.NormFloat64())
			edited := must(w.Engine.Geometry(ground).EditHeights(area, func(_, _ int, height float32) float32 { return height + rise }))
			w.Engine.ReplaceHeightField(ground, edited)
			w.Tick(r.IntN(3) * 6)
			for i, entity := range bodies {
				middle := w.Body(entity).Position()
				ray := physics.Ray{Origin: vec{middle.X(), 100, middle.Z()}, Direction: vec{0, -1, 0}}
				if hit, _ := w.Engine.Raycast(ray, physics.Filter{Mask: groundLayer}); hit.Point.Y() > middle.Y() {
					t.Fatalf("seed %d, edit %d: body %d is at %v, under the ground at %v", seed, edit, i, middle, hit.Point)
				}
			}
		}
	}
}

func TestStoredMeshKeepsItsNumbersAndMaterials(t *testing.T) {
	w := physicstest.New(t, physics.Config{})
	mesh := physics.Mesh{Vertices: []vec{{-9, 0, -9}, {0, 0, 9}, {9, 0, -9}}, Triangles: [][3]int{{1, 1, 2}, {0, 1, 2}, {2, 2, 2}}, Materials: []uint8{4, 5, 6}}
	w.Spawn(w.Engine.AddGeometry(must(mesh.Build())), c.Collider{})
	walker := character.Spawn(w.Engine, vec{2, 0, 0}, c.Character{})
	w.Tick(5)
	loaded := physicstest.New(t, physics.Config{})
	restore(t, loaded, load(t, must(save(t, w).MarshalBinary())))
	hit, _ := loaded.Engine.Raycast(physics.Ray{Origin: vec{0, 1, 0}, Direction: vec{0, -1, 0}}, physics.Filter{})
	state, _ := loaded.Characters.State(loaded.Engine.Entity(w.Engine.Key(walker)))
	if hit.Triangle != 1 || hit.Material != 5 || state.Material != 5 {
		t.Errorf("a ray finds %+v, and the character stands on %d", hit, state.Material)
	}
}

func TestTickOnEditedGroundDoesNotAllocate(t *testing.T) {
	r, plan := rand.New(rand.NewPCG(1, 1)), quarryPlan()
	w, _ := newQuarry(t, dig(r, dig(r, must(plan.Build()), &plan), &plan), 1)
	w.Tick(40)
	snapshot := save(t, w)
	tick := func() { w.Schedule.Update(w.World) }
	w.Want("allocations", steady.Allocations(10, tick, func() { restore(t, w, snapshot) }), 0, 0)
}

// BenchmarkEditingAField raises or lowers 16 × 16 points, and ticks with a hundred crates asleep elsewhere.
func BenchmarkEditingAField(b *testing.B) {
	for _, points := range []int{256, 4096} {
		b.Run(fmt.Sprint(points), func(b *testing.B) {
			w := physicstest.New(b, physics.Config{Workers: 1})
			ground := w.Engine.AddGeometry(must(rollingHills(points).Build()))
			w.Spawn(ground, c.Collider{})
			for i := range 100 {
				loose(w, c.At(float64(i%10)*2+5, 1, float64(i/10)*2+5), c.Box(0.5, 0.3, 0.5))
			}
			w.Run(8)
			r := rand.New(rand.NewPCG(1, 1))
			b.ReportAllocs()
			for b.Loop() {
				area := image.Rect(0, 0, 16, 16).Add(image.Pt(r.IntN(points-16), r.IntN(points/2-16)))
				rise := r.Float32() - 0.5
				edited := must(w.Engine.Geometry(ground).EditHeights(area, func(_, _ int, height float32) float32 { return height + rise }))
				w.Engine.ReplaceHeightField(ground, edited)
				w.Schedule.Update(w.World)
			}
		})
	}
}
