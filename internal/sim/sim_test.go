package sim_test

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/clinker-physics/clinker/internal/body"
	"github.com/clinker-physics/clinker/internal/geom"
	"github.com/clinker-physics/clinker/internal/island"
	"github.com/clinker-physics/clinker/internal/kernel"
	"github.com/clinker-physics/clinker/internal/shape"
	"github.com/clinker-physics/clinker/internal/sim"
	"github.com/clinker-physics/clinker/internal/sleep"
	"github.com/clinker-physics/clinker/jobs"
)

const (
	tick    = 1.0 / 60
	gravity = 10
)

// world is a simulation with a floor whose top is at y = 0. Each body's first part has the body's key.
type world struct {
	*sim.Sim
	named directory
}

func newWorld(t *testing.T) *world {
	pool := jobs.NewPool(jobs.Config{Workers: 1})
	t.Cleanup(pool.Close)
	settings := sim.Settings{
		Tick: tick, Substeps: 4, HitSpeed: 1,
		Sleep:     sleep.Rule{Enabled: true, Speed: 0.05, Time: 0.5},
		Splitting: island.Splitting{Threshold: 1000, Groups: island.MaxGroups, MinGroup: 64},
	}
	w := &world{sim.New(settings, geom.Vec3{Y: -gravity}, jobs.NewTeam(pool)), directory{}}
	floor := w.add(1000, body.Static, geom.Vec3{Y: -50})
	w.Bodies.SetPart(floor, floor.Parts[0], cube(50, 0))
	return w
}

func cube(half, mass float64) body.Spec {
	return body.Spec{
		Pose: geom.Pose{Rotation: geom.Identity}, Shape: shape.NewBox(geom.Splat(half)), Mass: mass,
		Material: body.Material{Friction: 0.6}, Layers: 1, Mask: 1, Collides: true,
	}
}

// add makes a cube of 1 m and 1 kg.
func (w *world) add(key uint64, kind body.Kind, at geom.Vec3) *body.Body {
	b := w.Bodies.New(key, 0)
	w.Bodies.SetTraits(b, sim.Traits{Options: body.Options{Kind: kind}, GravityScale: 1})
	w.Bodies.Teleport(b, at, kernel.Quat{W: 1})
	w.Bodies.SetPart(b, &body.Part{Key: key}, cube(0.5, 1))
	w.named[key] = b
	return b
}

// addHeap drops spinning cubes onto each other in piles of three. The seed decides only the order of their creation.
func (w *world) addHeap(seed uint64) {
	for _, i := range rand.New(rand.NewPCG(seed, 0)).Perm(18) {
		pile, level := float64(i*5%6), float64(i/6)
		b := w.add(uint64(1+i), body.Dynamic, geom.Vec3{X: 3*pile + level/5, Y: 0.8 + 1.4*level})
		w.Bodies.SetVelocity(b, geom.Vec3{}, geom.Vec3{Y: level, Z: level / 2})
	}
}

func (w *world) commit() { w.Bodies.Commit(func(*body.Body) {}) }

// run returns the hash after each tick.
func (w *world) run(ticks int) (hashes []uint64) {
	for range ticks {
		w.ClearEvents()
		w.commit()
		w.Step(nil)
		hashes = append(hashes, w.Hash())
	}
	return hashes
}

type directory map[uint64]*body.Body

func (d directory) Body(key uint64) *body.Body         { return d[key] }
func (d directory) Part(name body.PartName) *body.Part { return d[name.Part.Key].Parts[0] }
func (directory) Joint(uint64) *body.Joint             { return nil }
func (directory) Tag(name body.Name) body.Tag          { return name.Tag }

func TestManyEditsCostOneCommit(t *testing.T) {
	w := newWorld(t)
	b := w.add(1, body.Dynamic, geom.Vec3{Y: 5})
	w.commit()
	w.Bodies.Work = sim.Work{}
	for i := range 20 {
		w.Bodies.SetPart(b, &body.Part{Key: uint64(2 + i)}, cube(0.5, 2))
		w.Bodies.Teleport(b, geom.Vec3{X: float64(i), Y: 5}, kernel.Quat{W: 1})
	}
	var committed []*body.Body
	note := func(b *body.Body) { committed = append(committed, b) }
	w.Bodies.Commit(note)
	w.Bodies.SetPart(b, b.Parts[0], cube(0.5, 1)) // Stating what is so already is no edit.
	w.Bodies.Commit(note)
	if !slices.Equal(committed, []*body.Body{b}) || w.Bodies.Work.MassUpdates != 1 {
		t.Errorf("%d bodies were committed at a cost of %+v, want one, weighed once", len(committed), w.Bodies.Work)
	}
	if b.Mass != 1+20*2 {
		t.Errorf("the mass is %g kg, want 41", b.Mass)
	}
}

func TestDisabledOrMasslessBodyTakesNoPartUntilMended(t *testing.T) {
	for name, setMass := range map[string]func(w *world, b *body.Body, mass float64){
		"disabled": func(w *world, b *body.Body, mass float64) { w.Bodies.Disable(b, mass == 0) },
		"massless": func(w *world, b *body.Body, mass float64) { w.Bodies.SetPart(b, b.Parts[0], cube(0.5, mass)) },
	} {
		w := newWorld(t)
		lower := w.add(1, body.Dynamic, geom.Vec3{Y: 0.5})
		upper := w.add(2, body.Dynamic, geom.Vec3{Y: 1.5})
		w.run(60)
		left := lower.Origin
		setMass(w, lower, 0)
		w.run(60)
		if lower.Origin != left || w.Bodies.Len() != 2 || math.Abs(upper.Origin.Y-0.5) > 2*body.Slop {
			t.Errorf("%s: it is at %v, and the cube that should have fallen through it at %v", name, lower.Origin, upper.Origin)
		}
		w.Bodies.Teleport(lower, geom.Vec3{Y: 2}, kernel.Quat{W: 1})
		setMass(w, lower, 1)
		w.run(60)
		if w.Bodies.Len() != 3 || math.Abs(lower.Origin.Y-1.5) > 2*body.Slop {
			t.Errorf("%s: once mended it is at %v, want it on the other cube", name, lower.Origin)
		}
	}
}

func TestEventsAreInOrderOfKeys(t *testing.T) {
	w := newWorld(t)
	w.addHeap(1)
	longest := map[string]int{}
	for i := range 300 {
		w.ClearEvents()
		if i == 250 {
			w.SetGravity(geom.Vec3{Y: -2 * gravity}) // It wakes every pile at once.
		}
		w.commit()
		w.Step(nil)
		events := w.Events()
		lists := map[string][][]uint64{}
		for _, e := range events.Contacts {
			lists["contacts"] = append(lists["contacts"], []uint64{e.A.Key, e.B.Key})
		}
		for _, e := range events.Hits {
			lists["hits"] = append(lists["hits"], []uint64{e.A.Key, e.B.Key})
		}
		for _, b := range events.Slept {
			lists["slept"] = append(lists["slept"], []uint64{b.Key})
		}
		for _, b := range events.Woke {
			lists["woke"] = append(lists["woke"], []uint64{b.Key})
		}
		for name, list := range lists {
			swapped := slices.ContainsFunc(list, func(keys []uint64) bool { return !slices.IsSorted(keys) })
			if swapped || !slices.IsSortedFunc(list, slices.Compare) {
				t.Fatalf("tick %d: %s are %v", i, name, list)
			}
			longest[name] = max(longest[name], len(list))
		}
	}
	if min(longest["contacts"], longest["hits"], longest["slept"], longest["woke"]) < 2 {
		t.Errorf("the longest lists were %v, too short to show an order", longest)
	}
}

func TestHashDoesNotDependOnTheOrderOfCreation(t *testing.T) {
	a, b := newWorld(t), newWorld(t)
	a.addHeap(1)
	b.addHeap(2)
	if !slices.Equal(a.run(120), b.run(120)) {
		t.Error("the same bodies, made in another order, have other hashes")
	}
	nudged := b.named[1]
	nudged.Origin.Y = math.Nextafter(nudged.Origin.Y, math.Inf(1))
	if a.Hash() == b.Hash() {
		t.Error("the hash misses the last bit of a position")
	}
}

func TestRestoreReplaysExactly(t *testing.T) {
	for _, savedAt := range []int{0, 20, 50, 100, 250} { // from the air to sleep
		w := newWorld(t)
		w.addHeap(1)
		w.commit()
		w.run(savedAt)
		state := w.Save()
		want := w.run(60)
		w.SetGravity(geom.Vec3{X: gravity})
		w.run(5)

		fresh := newWorld(t)
		fresh.addHeap(2)
		fresh.commit()
		for name, target := range map[string]*world{"the same": w, "a fresh": fresh} {
			target.Restore(&state, target.named)
			if !slices.Equal(target.run(60), want) {
				t.Errorf("tick %d, restored into %s world, replays differently", savedAt, name)
			}
		}
	}
}
