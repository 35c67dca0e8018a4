package tests

import (
	"errors"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/clinker-physics/clinker/physicstest"
	"github.com/clinker-physics/clinker/systems/physics"
	"github.com/mlange-42/arche/ecs"
)

// keeping returns a world that keeps a variable under a name.
func keeping[T any](t *testing.T, name string, state *T) *physicstest.World {
	t.Helper()
	w := physicstest.New(t, physics.Config{})
	if err := physics.Keep(w.Engine, name, func() T { return *state }, func(restored T) { *state = restored }); err != nil {
		t.Fatal(err)
	}
	return w
}

func stored(t *testing.T, w *physicstest.World) *physics.Snapshot {
	t.Helper()
	return load(t, must(save(t, w).MarshalBinary()))
}

func wantRefusal(t *testing.T, w *physicstest.World, s *physics.Snapshot, phrases ...string) error {
	t.Helper()
	_, err := w.Engine.Restore(s)
	for _, phrase := range phrases {
		if err == nil || !strings.Contains(err.Error(), phrase) {
			t.Errorf("got %v, want an error that says %q", err, phrase)
		}
	}
	return err
}

type fuel struct{ litres []float64 }

func (f *fuel) Validate() error {
	if slices.ContainsFunc(f.litres, func(l float64) bool { return l < 0 }) {
		return errors.New("a tank is below empty")
	}
	return nil
}

func TestSystemKeepsItsOwnState(t *testing.T) {
	tanks := fuel{[]float64{3, 4}}
	w, without := keeping(t, "fuel", &tanks), physicstest.New(t, physics.Config{})
	full := stored(t, w)
	_ = wantRefusal(t, without, full, `"fuel"`)
	tanks = fuel{[]float64{-1}}
	if err := wantRefusal(t, w, stored(t, w), "below empty"); !errors.Is(err, physics.ErrDamaged) {
		t.Errorf("with a state that fails Validate, got %v", err)
	}
	restore(t, keeping(t, "fuel", &tanks), full)
	if !slices.Equal(tanks.litres, []float64{3, 4}) {
		t.Errorf("the tanks hold %v", tanks.litres)
	}
	restore(t, w, save(t, without))
	if tanks.litres != nil {
		t.Errorf("before they were kept the tanks hold %v", tanks.litres)
	}
}

func TestStateThatHoldsAnEntityIsRefused(t *testing.T) {
	type crew struct{ captain ecs.Entity }
	w := physicstest.New(t, physics.Config{})
	err := physics.Keep(w.Engine, "crew", func() crew { return crew{} }, func(c crew) { _ = c.captain })
	if err == nil || !strings.Contains(err.Error(), "captain") {
		t.Errorf("got %v", err)
	}
}

func TestKeptStateMayChangeItsLayout(t *testing.T) {
	type oldSailor struct {
		Key    uint64
		Health int8
		Rum    float32
		Parrot string
	}
	type sailor struct {
		Rank   string
		Grog   float64 `wire:"Rum"`
		Health float64
		Key    uint64
	}
	before := []oldSailor{{1 << 63, -3, 0.5, "Polly"}, {7, 100, 0.5, ""}}
	w := keeping(t, "crew", &before)
	want := []sailor{{Grog: 0.5, Health: -3, Key: 1 << 63}, {Grog: 0.5, Health: 100, Key: 7}}
	for _, snapshot := range []*physics.Snapshot{save(t, w), stored(t, w)} {
		var after []sailor
		restore(t, keeping(t, "crew", &after), snapshot)
		if !slices.Equal(after, want) {
			t.Errorf("got %+v, want %+v", after, want)
		}
	}
}

func TestKeptStateThatNoLongerFitsIsRefusedUntilUpgraded(t *testing.T) {
	type oldPurse struct{ Coins int }
	type purse struct{ Coins []int }
	old := stored(t, keeping(t, "purse", &oldPurse{-300}))
	_ = wantRefusal(t, keeping(t, "purse", new(struct{ Coins uint64 })), old, `"purse"`, "Coins", "uint64", "Upgrade")
	_ = wantRefusal(t, keeping(t, "purse", new(purse)), old, `"purse"`, "Coins", "[]int", "Upgrade")

	var state purse
	w := keeping(t, "purses", &state)
	convert := func(p oldPurse) purse { return purse{[]int{p.Coins}} }
	if physics.Upgrade(w.Engine, "purse", "misspelt", convert) == nil {
		t.Error("an upgrade to a state that is not kept was accepted")
	}
	if err := physics.Upgrade(w.Engine, "purse", "purses", convert); err != nil {
		t.Fatal(err)
	}
	restore(t, w, old)
	if !reflect.DeepEqual(state, purse{[]int{-300}}) {
		t.Errorf("got %+v", state)
	}
}
