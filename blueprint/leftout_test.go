package blueprint_test

import (
	"math"
	"strings"
	"testing"

	"github.com/mlange-42/arche/ecs"

	"github.com/clinker-physics/clinker/blueprint"
	c "github.com/clinker-physics/clinker/components"
	clinker "github.com/clinker-physics/clinker/ecs"
	"github.com/clinker-physics/clinker/physicstest"
	"github.com/clinker-physics/clinker/systems/physics"
)

func wantLeftOut(t *testing.T, b *blueprint.Blueprint, phrases ...string) {
	t.Helper()
	notes := b.LeftOut()
	if len(notes) != len(phrases) {
		t.Fatalf("left out: %q; want %q", notes, phrases)
	}
	for i, phrase := range phrases {
		if !strings.Contains(notes[i], phrase) {
			t.Errorf("the note %q does not say %q", notes[i], phrase)
		}
	}
}

func ball(w *physicstest.World, values ...any) ecs.Entity {
	return w.Spawn(append([]any{c.Body{}, c.Sphere(0.1), c.Mass{}}, values...)...)
}

// sizeOf returns how many entities a blueprint makes, all of which must be sound.
func sizeOf(t *testing.T, b *blueprint.Blueprint) int {
	w := physicstest.New(t, physics.Config{})
	b.Spawn(w.Engine)
	w.Tick(1)
	return population(w)
}

func TestWhatCannotBeTakenIsSaidAndTheRestIsKept(t *testing.T) {
	deep := child{}
	for range blueprint.MaxDepth - 1 {
		deep = child{deep}
	}
	type world = *physicstest.World
	tieTo := func(values ...any) func(world, ecs.Entity) c.Joint {
		return func(w world, boat ecs.Entity) c.Joint {
			other := ball(w, append(values, named("other"))...)
			w.Spawn(c.Weld(other, ball(w), vec{})) // This lies beyond it.
			return c.Weld(boat, other, vec{})
		}
	}
	for name, test := range map[string]struct {
		tie    func(w world, boat ecs.Entity) c.Joint
		phrase string
	}{
		"static":    {tieTo(c.Body{Kind: c.Static}), `"other", is not on a dynamic body`},
		"kinematic": {tieTo(c.Body{Kind: c.Kinematic}), `"other", is not on a dynamic body`},
		"character": {tieTo(c.Character{}), "character"},
		"bad part":  {tieTo(child{c.Box(0, 0, 0)}), "half extent"},
		"bad pose":  {tieTo(c.At(math.NaN(), 0, 0)), "position"},
		"too deep":  {tieTo(deep), "deeper"},
		"loose collider": {func(w world, boat ecs.Entity) c.Joint {
			return c.Weld(w.Spawn(c.At(0, 0, 0), c.Box(1, 1, 1), c.Collider{}), boat, vec{})
		}, "not on a dynamic body"},
		"dead end": {func(w world, boat ecs.Entity) c.Joint {
			gone := ball(w)
			w.Engine.Remove(gone)
			return c.Weld(boat, gone, vec{})
		}, "not alive"},
		"own ancestor": {func(w world, boat ecs.Entity) c.Joint {
			other := ball(w)
			w.Set(other, c.Parent{Entity: other})
			return c.Weld(boat, other, vec{})
		}, "no place"},
		"broken":         {func(w world, boat ecs.Entity) c.Joint { return c.Joint{A: boat, B: ball(w), Broken: true} }, "it is broken"},
		"bad joint":      {func(w world, boat ecs.Entity) c.Joint { return c.Hinge(boat, ball(w), vec{}, vec{}) }, "joint.axis"},
		"bad and broken": {func(_ world, boat ecs.Entity) c.Joint { return c.Joint{A: boat, Kind: 99, Broken: true} }, "joint.kind"},
		"gear to a mill": {func(w world, _ ecs.Entity) c.Joint {
			mill := w.Spawn(c.Hinge(ball(w, c.Body{Kind: c.Static}), ball(w), vec{}, up))
			return c.Gear(anywhere(w, "tiller"), mill, 2)
		}, "which is left out"},
	} {
		t.Run(name, func(t *testing.T) {
			w := physicstest.New(t, physics.Config{})
			boat := ball(w)
			w.Spawn(named("tiller"), c.Hinge(boat, ball(w), vec{}, up))
			w.Spawn(named("rope"), test.tie(w, boat))
			b := reload(w, boat)
			wantLeftOut(t, b, test.phrase)
			wantLeftOut(t, b, `the joint "rope"`)
			w.Want("entities", float64(sizeOf(t, b)), 3, 0)
		})
	}
}

func TestMooringBelowTheBoatLeavesNothingBehind(t *testing.T) {
	w := physicstest.New(t, physics.Config{})
	boat, dock := ball(w), ball(w, c.Body{Kind: c.Static})
	w.Spawn(c.Parent{Entity: boat}, named("rope"), c.Six(boat, dock, vec{}, up, vec{1, 0, 0}), c.Freedoms{})
	b := reload(w, boat)
	wantLeftOut(t, b, "rope")
	w.Want("entities", float64(sizeOf(t, b)), 1, 0)

	b = reload(w, dock)
	wantLeftOut(t, b)
	w.Want("entities from the dock", float64(sizeOf(t, b)), 3, 0)
}

func TestBrokenJointWithinTheMachineCanBeMended(t *testing.T) {
	original, w := physicstest.New(t, physics.Config{}), physicstest.New(t, physics.Config{})
	beam, weight := ball(original, c.Body{Kind: c.Static}), ball(original, named("weight"), c.At(0, -1, 0))
	original.Spawn(named("hook"), c.Joint{A: beam, B: weight, InWorld: true, BreakForce: 1})
	original.Spawn(c.Distance(beam, weight, vec{}, vec{0, -1, 0}, c.Freedom{Limit: c.Between(0, 2)}))
	original.Run(2)
	reload(original, beam).Spawn(w.Engine, c.At(5, 0, 0))
	w.Run(1)
	w.WantPosition(anywhere(w, "weight"), vec{5, -2, 0}, 0.01)
	hook := jointOf(w, anywhere(w, "hook"))
	hook.Broken = false
	hook.BreakForce = 0
	w.Run(1)
	w.WantPosition(anywhere(w, "weight"), vec{5, -1, 0}, 0.01)
}

func TestBodyAloneIsTakenIfItsMachineIsTooLarge(t *testing.T) {
	w := physicstest.New(t, physics.Config{})
	boat := ball(w, make([]child, blueprint.MaxParts))
	w.Spawn(c.Weld(boat, ball(w), vec{}))
	b := must(blueprint.Capture(w.Engine, boat))
	wantLeftOut(t, b, "more parts than the limit")
	w.Want("entities", float64(sizeOf(t, b)), 1+blueprint.MaxParts, 0)
}

func TestBodyAloneIsTakenIfFaultsAreCountless(t *testing.T) {
	w := physicstest.New(t, physics.Config{})
	boat := ball(w)
	for range 150 {
		w.Spawn(c.Hinge(boat, ball(w), vec{}, vec{}))
	}
	b := reload(w, boat)
	if notes := b.LeftOut(); notes[len(notes)-1] != "and 50 more" || sizeOf(t, b) != 1 {
		t.Errorf("left out: %q", notes)
	}
}

func TestEndsWithNoNameOfTheirOwnAreToldApart(t *testing.T) {
	original, w := physicstest.New(t, physics.Config{}), physicstest.New(t, physics.Config{})
	names := []string{"", "wheel", "wheel", "wheel 1", "world", "", "body 1", "a\"\x01\n"}
	var last ecs.Entity
	for i, name := range names {
		next := ball(original, named(name), c.At(float64(i), 0, 0))
		original.Spawn(c.Weld(last, next, vec{float64(i), 0, 0}))
		last = next
	}
	copied := reload(original, last).Spawn(w.Engine, c.At(float64(len(names)-1), 0, 0))
	w.Tick(1)
	for _, entity := range w.Engine.Below(copied) {
		j := jointOf(w, entity)
		if j == nil {
			continue
		}
		x := math.Round(w.Body(j.B).Position().X())
		if !j.A.IsZero() || x != 0 {
			w.WantPosition(j.A, vec{x - 1, 0, 0}, 0.01)
		}
		if look := clinker.Get[c.Appearance](w.World, j.B); look != nil && look.Name.String() != names[int(x)] {
			t.Errorf("body %g is named %q", x, look.Name)
		}
	}
	w.Want("entities", float64(population(w)), float64(2*len(names)), 0)
}
