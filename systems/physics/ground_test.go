package physics_test

import (
	"image"
	"math"
	"runtime"
	"strings"
	"testing"
	"weak"

	c "github.com/clinker-physics/clinker/components"
	"github.com/clinker-physics/clinker/physicstest"
	"github.com/clinker-physics/clinker/systems/character"
	"github.com/clinker-physics/clinker/systems/physics"
	"github.com/mlange-42/arche/ecs"
)

// plot is the points within 3 m of the middle of a meadow.
var plot = image.Rect(17, 17, 24, 24)

// meadow is level ground, 40 m square in cells of 1 m.
func meadow(t testing.TB, w *physicstest.World, more ...any) c.Shape {
	ground := field(t, w, 41, 1)
	w.Spawn(append([]any{ground, c.Collider{}}, more...)...)
	return ground
}

func raise(w *physicstest.World, ground c.Shape, area image.Rectangle, by float32) {
	edited := must(w.Engine.Geometry(ground).EditHeights(area, func(_, _ int, height float32) float32 { return height + by }))
	w.Engine.ReplaceHeightField(ground, edited)
}

func setCells(w *physicstest.World, ground c.Shape, cell physics.Cell) {
	edited := must(w.Engine.Geometry(ground).EditCells(plot, func(int, int, physics.Cell) physics.Cell { return cell }))
	w.Engine.ReplaceHeightField(ground, edited)
}

func TestEditWakesOnlyTheSleepersOverIt(t *testing.T) {
	const fall = g / 2 // in a second
	for name, edit := range map[string]struct {
		make func(*physicstest.World, c.Shape)
		to   float64
	}{
		"lowered": {func(w *physicstest.World, ground c.Shape) { raise(w, ground, plot, -2) }, -2},
		"raised":  {func(w *physicstest.World, ground c.Shape) { raise(w, ground, plot, 0.1) }, 0.1},
		"holed":   {func(w *physicstest.World, ground c.Shape) { setCells(w, ground, physics.Cell{Hole: true}) }, -fall},
		"painted": {func(w *physicstest.World, ground c.Shape) { setCells(w, ground, physics.Cell{Material: 1}) }, 0},
	} {
		t.Run(name, func(t *testing.T) {
			w := earth(t)
			ground := meadow(t, w)
			over := crate(w, vec{0, 0.5, 0})
			crate(w, vec{5, 0.5, 0})
			untilAsleep(w, 2)
			w.Events = physics.Events{}
			edit.make(w, ground)
			w.Run(1)
			physicstest.WantEvents(w, w.Events.Woke, over)
			w.Want("height", height(w, over), 0.5+edit.to, 0.03)
		})
	}
}

func TestEveryShapeComesUpWithTheGroundAndIsNotThrown(t *testing.T) {
	for _, rise := range []float32{0.05, 0.4, 3, 300} {
		w := earth(t)
		ground := meadow(t, w)
		var bodies []ecs.Entity
		for i, shape := range []c.Shape{cube, c.Sphere(0.02), c.Box(0.4, 0.005, 0.4), c.Cylinder(0.4, 0.2), c.Wedge(0.3, 0.3, 0.3)} {
			bodies = append(bodies, crate(w, vec{1.2*float64(i) - 2.4, 0.5, 0.3}, shape))
		}
		untilAsleep(w, 5)
		var before []vec
		for _, b := range bodies {
			before = append(before, w.Body(b).Position())
		}
		raise(w, ground, plot, rise)
		w.During(1, func() {
			for i, b := range bodies {
				w.WantBetween("the rise", height(w, b)-before[i].Y(), 0, float64(rise)+0.02)
			}
		})
		for i, b := range bodies {
			w.WantPosition(b, before[i].Add(vec{0, float64(rise), 0}), 0.01)
		}
	}
}

// Neither touches the ground, and it rises too little into them to lift them.
func TestGroundThatRisesToABodyIsFelt(t *testing.T) {
	w := space(t)
	ground := meadow(t, w)
	sleeper := crate(w, vec{-1, 3.5, 0})
	untilAsleep(w, 2)
	drifter := crate(w, vec{1, 3.5, 0}, c.Body{NeverSleep: true})
	w.Run(0.2)
	raise(w, ground, plot, 3.1)
	w.Run(1)
	w.WantBetween("the sleeper's height", height(w, sleeper), 3.595, 4)
	w.WantBetween("the other's", height(w, drifter), 3.595, 4)
}

func TestCharacterComesUpWithTheGround(t *testing.T) {
	w := earth(t)
	ground := meadow(t, w)
	walker := character.Spawn(w.Engine, vec{}, c.Character{})
	w.Run(1)
	before := height(w, walker)
	raise(w, ground, plot, 4)
	w.Run(1)
	w.Want("height", height(w, walker), before+4, 0.01)
}

func TestStackAndJointedBodiesComeUpWhole(t *testing.T) {
	w := earth(t)
	ground := meadow(t, w)
	low, middle, top := crate(w, vec{0, 0.5, 0}), crate(w, vec{0, 1.5, 0}), crate(w, vec{0, 2.5, 0})
	trailer := crate(w, vec{8, 0.5, 0})
	w.Spawn(c.Ball(low, trailer, vec{4, 0.5, 0}))
	untilAsleep(w, 3)
	bird := crate(w, vec{0, 10, 0})
	raise(w, ground, plot, 2)
	for entity, want := range map[ecs.Entity]float64{low: 2.5, middle: 3.5, top: 4.5, trailer: 2.5, bird: 10} {
		w.Want("height", height(w, entity), want, 0.01)
	}
}

func TestCrateRidesGroundThatRisesOnEveryTick(t *testing.T) {
	for _, speed := range []float64{0.3, 10} {
		w := earth(t)
		ground := meadow(t, w)
		box := crate(w, vec{0.2, 0.5, 0.1})
		w.During(2, func() { raise(w, ground, plot, float32(speed*tick)) })
		untilAsleep(w, 3)
		w.WantPosition(box, vec{0.2, 0.5 + 2*speed, 0.1}, 0.05)
	}
}

func TestTurnedAndScaledFieldLiftsAlongItsOwnAxis(t *testing.T) {
	w := space(t)
	place := turned(vec{100, 0, 0}, 90*degree, vec{0, 0, 1}) // It faces −x.
	place.Scale = 2
	ground := meadow(t, w, place)
	box := crate(w, vec{99, 1, 1})
	raise(w, ground, plot, 3)
	w.WantPosition(box, vec{100 - 2*3 - 0.5, 1, 1}, 1e-3)
}

func TestRaisedGroundLeavesWhatItDoesNotHold(t *testing.T) {
	w := space(t)
	ground := meadow(t, w, c.Collider{Layers: 2})
	raise(w, ground, plot, 5)
	filtered := crate(w, vec{2, 6, 2})
	w.Engine.SetPairFilter(func(a, b physics.Part) bool { return a.Entity() != filtered && b.Entity() != filtered })
	inCave, ghost, post := crate(w, vec{0, 4, 0}), crate(w, vec{2, 6, 0}, c.Collider{Mask: 1}), crate(w, vec{-2, 6, 0}, kinematic)
	raise(w, ground, image.Rect(0, 0, 41, 41), 4)
	w.Run(0.5)
	for entity, want := range map[ecs.Entity]float64{inCave: 4, ghost: 6, post: 6, filtered: 6} {
		w.Want("height", height(w, entity), want, 0)
	}
}

func TestClosingAHoleCatchesWhatIsStillAboveIt(t *testing.T) {
	w := earth(t)
	ground := meadow(t, w)
	setCells(w, ground, physics.Cell{Hole: true})
	above, below := crate(w, vec{-1, 0.1, 0}), crate(w, vec{1, -0.1, 0})
	setCells(w, ground, physics.Cell{})
	w.Run(1)
	w.WantPosition(above, vec{-1, 0.5, 0}, 0.005)
	w.Want("the speed of the other", w.Body(below).Velocity().Linear.Y(), -g, 0.01)
}

func TestReplacedFieldsAreFreedEvenAcrossRollbacks(t *testing.T) {
	w := earth(t)
	ground := meadow(t, w)
	crate(w, vec{0, 0.5, 0})
	snapshot, err := w.Engine.Save()
	succeed(t, err)
	var old []weak.Pointer[physics.Geometry]
	for range 5 {
		w.During(0.1, func() {
			raise(w, ground, plot, 0.01)
			old = append(old, weak.Make(w.Engine.Geometry(ground)))
		})
		_, err = w.Engine.Restore(snapshot)
		succeed(t, err)
	}
	runtime.GC()
	for i, geometry := range old {
		if geometry.Value() != nil {
			t.Errorf("edit %d is still held", i)
		}
	}
	hit, _ := w.Engine.Raycast(rayDown(2, 2), physics.Filter{})
	w.Want("the restored height", hit.Point.Y(), 0, 0)
}

func TestEditTakesNoMoreMemoryInAFieldManyTimesAsLarge(t *testing.T) {
	bytesPerEdit := func(points int) float64 {
		w := earth(t)
		ground := field(t, w, points, 1)
		w.Spawn(ground, c.Collider{})
		w.Tick(1)
		var before, after runtime.MemStats
		runtime.ReadMemStats(&before)
		for i := range 20 {
			raise(w, ground, plot.Add(image.Pt(i, i)), 1)
			setCells(w, ground, physics.Cell{Material: uint8(i)})
		}
		runtime.ReadMemStats(&after)
		return float64(after.TotalAlloc-before.TotalAlloc) / 20
	}
	if small, large := bytesPerEdit(64), bytesPerEdit(640); large > 3*small {
		t.Errorf("an edit takes %g bytes in a small field, and %g in one with 100 times the points", small, large)
	}
}

func TestBadEditIsRefusedAndChangesNothing(t *testing.T) {
	w := earth(t)
	ground := meadow(t, w)
	level, mesh := w.Engine.Geometry(ground), halves(0, 0)["mesh"]
	nan := func(int, int, float32) float32 { return float32(math.NaN()) }
	fault := func(_ *physics.Geometry, err error) error { return err }
	for want, err := range map[string]error{
		"column 17, row 17 is NaN":    fault(level.EditHeights(plot, nan)),
		"none of the field's 41 × 41": fault(level.EditHeights(plot.Add(image.Pt(50, 0)), nan)),
		"none of the field's 40 × 40": fault(level.EditCells(image.Rect(40, 0, 41, 1), nil)),
		"no height field":             fault(mesh.EditHeights(plot, nan)),
	} {
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
	refused := func(s c.Shape, g *physics.Geometry, why string) {
		w.Engine.ReplaceHeightField(s, g)
		w.WantProblem(ecs.Entity{}, "ReplaceHeightField", why)
		w.Tick(2) // A problem that recurs within a tick is not reported again.
	}
	refused(ground, nil, "geometry is nil")
	refused(w.Engine.AddGeometry(mesh), level, "shape is no height field")
	refused(field(t, w, 2, 1), level, "another shape")

	raise(w, ground, image.Rect(-5, -5, 2, 2), 1) // An area may reach over the border.
	for x, want := range map[float64]float64{-19.5: 1, 0: 0} {
		hit, _ := w.Engine.Raycast(rayDown(x, x), physics.Filter{})
		w.Want("height", hit.Point.Y(), want, 1e-9)
	}
}
