package physics_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"
	"time"
	"unsafe"

	c "github.com/clinker-physics/clinker/components"
	clinker "github.com/clinker-physics/clinker/ecs"
	"github.com/clinker-physics/clinker/jobs"
	"github.com/clinker-physics/clinker/physicstest"
	"github.com/clinker-physics/clinker/systems/physics"
	"github.com/mlange-42/arche/ecs"
)

// editor makes random edits, good and bad. Two with one seed make the same ones.
type editor struct {
	*rand.Rand
	world    *ecs.World
	entities []ecs.Entity // the dead ones too
}

func (e *editor) edit() ecs.Entity {
	pick := func() ecs.Entity { return e.entities[max(0, len(e.entities)-1-e.IntN(25))] }
	target := pick()
	if !e.world.Alive(target) || e.IntN(8) == 0 {
		e.entities = append(e.entities, clinker.Spawn(e.world, cube, c.Collider{}, c.Mass{}, c.Parent{Entity: pick()}))
		return e.entities[len(e.entities)-1]
	}
	set := func(values ...any) func() { return func() { clinker.Set(e.world, target, values...) } }
	pose := turned(vec{e.Float64(), e.Float64(), e.Float64()}.Mul(5), e.Float64(), x)
	pose.Scale = float64(e.IntN(3))
	edits := []func(){
		set(pose), set(c.Parent{Entity: pick()}), set(c.Parent{}), set(c.Body{Kind: c.BodyKind(e.IntN(3))}, pose, c.Parent{}), set(c.Body{}, pose),
		set(c.Sphere(float64(e.IntN(6)))), set(c.Mass{Kilograms: e.Float64() * 99}), set(c.Collider{}), set(struct{ Tag int }{}),
		set(c.Ball(pick(), pick(), vec{})),
		func() { e.world.RemoveEntity(target) }, func() { clinker.Remove[c.Body](e.world, target) },
		func() { clinker.Remove[c.Collider](e.world, target) }, func() { clinker.Remove[c.Mass](e.world, target) },
	}
	edits[e.IntN(len(edits))]()
	return target
}

func describe(engine *physics.Engine, entity ecs.Entity) string {
	_, jointed := engine.Joint(entity)
	line := fmt.Sprint(entity, engine.Aside(entity), jointed)
	if b, ok := engine.Body(entity); ok {
		own := physics.Filter{Accept: func(p physics.Part) bool { return p.Body() == b }}
		nearest, _ := engine.ClosestPoint(vec{0, 999, 0}, 0, own)
		line += fmt.Sprintf(" on %v %v: %.6g kg at %.2f, %.2f away", b.Entity(), b.Kind(), b.Mass(), b.CenterOfMass().Add(vec{1e3, 1e3, 1e3}), nearest.Distance)
	}
	return line
}

func TestBothSyncsAgreeWithAFoldFromScratch(t *testing.T) {
	quiet := func(p physics.Problem) {
		if p.Field == "Changed" {
			t.Error(p)
		}
	}
	for seed := range uint64(30) {
		var editors [3]editor
		var engines [3]*physics.Engine
		for i := range editors {
			world := new(ecs.NewWorld())
			editors[i] = editor{rand.New(rand.NewPCG(seed, 0)), world, []ecs.Entity{clinker.Spawn(world, c.Body{}, cube, c.Mass{})}}
			engines[i], _ = physics.New(world, physics.Config{ManualSync: i == 1, VerifySync: i == 1 && seed%2 == 0, OnProblem: quiet})
		}
		for round := range 80 {
			engines[2].Close()
			engines[2], _ = physics.New(editors[2].world, physics.Config{OnProblem: quiet})
			for i := range editors {
				for range 1 + round%5 {
					if edited := editors[i].edit(); i == 1 {
						engines[i].Changed(edited)
					}
				}
				engines[i].Sync()
			}
			for _, entity := range editors[2].entities {
				for mode := range 2 {
					if got, want := describe(engines[mode], entity), describe(engines[2], entity); got != want {
						t.Fatalf("seed %d, round %d, mode %d:\n%s\nwant\n%s\n%+v", seed, round, mode, got, want, clinker.Get[c.Joint](editors[2].world, entity))
					}
				}
			}
		}
	}
}

func TestManualSyncSeesAwakeBodiesAndVerifyFindsTheRest(t *testing.T) {
	w := physicstest.New(t, physics.Config{ManualSync: true, VerifySync: true})
	floor(w)
	sleeper, doomed, falling := crate(w, vec{0, 0.5, 0}), crate(w, vec{3, 0.5, 0}), crate(w, vec{9, 99, 0})
	w.Run(1)
	clinker.Get[c.Mass](w.World, falling).Kilograms = 5
	clinker.Get[c.Transform](w.World, sleeper).Position[1] = 3
	w.RemoveEntity(doomed)
	stranger := clinker.Spawn(w.World, c.At(1, 1, 1))
	w.Tick(1)
	w.Want("mass", w.Body(falling).Mass(), 5, 0)
	w.WantProblem(sleeper, "Changed", "edited")
	w.WantProblem(doomed, "Changed", "removed")
	w.WantProblem(stranger, "Changed", "spawned")
}

func TestFrameRateChangesNothingButWhatIsDrawn(t *testing.T) {
	var hashes []uint64
	for _, rate := range []time.Duration{30, 144} {
		w, clock := space(t), clinker.Clock{}
		boat := crate(w, vec{}, c.Velocity{Linear: vec{10, 0, 0}})
		mast := part(w, boat, y)
		for w.Engine.Ticks() < 120 {
			ticks, _ := clock.Advance(time.Second / rate)
			w.Tick(ticks)
			if drawn, placed := w.Engine.RenderTransform(mast, clock.Alpha()); placed { // It is drawn one tick late.
				w.Want("x as drawn", drawn.Position.X(), 10*(w.Engine.Time()+(clock.Alpha()-1)*tick), 1e-4)
			}
		}
		hashes = append(hashes, w.Engine.Hash())
		drawn, _ := w.Engine.RenderTransform(mast, 0.5)
		w.WantVector("drawn halfway", drawn.Position, w.Body(boat).Position().Add(vec{-10 * tick / 2, 1, 0}), 1e-6)

		w.Set(boat, c.At(500, 0, 0))
		w.Tick(1)
		drawn, _ = w.Engine.RenderTransform(boat, 0.01)
		w.WantVector("drawn after a teleport", drawn.Position, vec{500, 0, 0}, 0.01)
	}
	if hashes[0] != hashes[1] {
		t.Error("the hashes differ")
	}
}

func TestResetWorldRunsAsAFreshOne(t *testing.T) {
	for _, config := range []physics.Config{{}, {ManualSync: true}} {
		w := heap(t, config)
		w.Tick(40)
		want := w.Engine.Hash()
		w.Reset()
		fillHeap(w)
		if w.Tick(40); w.Engine.Hash() != want || w.Engine.Ticks() != 40 {
			t.Errorf("%+v: the hash differs after %d ticks", config, w.Engine.Ticks())
		}
	}
}

// lateExecutor is a game's pool at its worst: it never gets round to anything.
type lateExecutor struct{}

func (lateExecutor) Workers() int { return 4 }
func (lateExecutor) Go(func())    {}

func TestAnyExecutorGivesTheSameResult(t *testing.T) {
	pool := jobs.NewPool(jobs.Config{Workers: 1})
	defer pool.Close()
	var hashes []uint64
	for _, executor := range []jobs.Executor{nil, pool, lateExecutor{}} {
		w := heap(t, physics.Config{Executor: executor})
		w.Tick(20)
		hashes = append(hashes, w.Engine.Hash())
	}
	if len(slices.Compact(hashes)) != 1 {
		t.Error(hashes)
	}
}

func BenchmarkUnchangedComponents(b *testing.B) {
	const count, bytes = 32000, unsafe.Sizeof(c.Transform{}) + unsafe.Sizeof(c.Parent{}) + unsafe.Sizeof(cube) + unsafe.Sizeof(c.Collider{}) + unsafe.Sizeof(c.Mass{})
	w := physicstest.New(b, physics.Config{Workers: 1})
	planks(w, w.Spawn(static), count)
	w.Engine.Sync()
	for b.Loop() {
		w.Engine.Sync()
	}
	b.ReportMetric(float64(b.Elapsed())/float64(b.N)/float64(count*bytes/64), "ns/64B")
}
