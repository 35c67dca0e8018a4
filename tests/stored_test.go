package tests

import (
	"bytes"
	"encoding/json"
	"errors"
	"os"
	"reflect"
	"slices"
	"testing"

	c "github.com/clinker-physics/clinker/components"
	"github.com/clinker-physics/clinker/internal/format"
	"github.com/clinker-physics/clinker/physicstest"
	"github.com/clinker-physics/clinker/systems/physics"
	"github.com/mlange-42/arche/ecs"
)

// The files in testdata are never written again: every later release must open them.

// The file is a harbour after 100 ticks, with a survey under way, and a removal and a push that wait.
func TestVersion1SnapshotOpens(t *testing.T) {
	w := physicstest.New(t, physics.Config{})
	restored := restore(t, w, load(t, must(os.ReadFile("testdata/version1.snapshot"))))
	if hash := w.Engine.Hash(); len(restored.Spawned) != 43 || w.Engine.Ticks() != 100 || hash != 0x613755dece1b90d6 {
		t.Fatalf("%d entities at tick %d with hash %#x", len(restored.Spawned), w.Engine.Ticks(), hash)
	}
	boat := slices.Collect(w.Buoyancy.HollowBodies())[0]
	before := w.Buoyancy.Compartments(boat)[0].Water
	w.Run(1)
	if after := w.Buoyancy.Compartments(boat)[0].Water; before == 0 || after <= before {
		t.Errorf("the leaking boat had %g m³ aboard, and a second later %g", before, after)
	}
	w.WantBetween("the boat's height", w.Body(boat).Position().Y(), -0.3, 0.4)
}

// ledger is the game's own state in the rich files.
type ledger struct {
	Gold  int
	Paid  bool
	Cargo []struct {
		Owner uint64
		Name  string
		Tons  float32
	}
	Course *[2]float64
}

// The rich world has every component, shape, joint, event and waiting call of the first release, entities
// that are set aside, and a game's kept state. That release wrote down all that a game could read of it.
func TestRichSnapshotsOpenWhole(t *testing.T) {
	var want any
	if err := json.Unmarshal(must(os.ReadFile("testdata/version1-rich.json")), &want); err != nil {
		t.Fatal(err)
	}
	version1 := must(os.ReadFile("testdata/version1-rich.snapshot"))
	for name, data := range map[string][]byte{
		"version 1":              version1,
		"version 1 stored again": must(load(t, version1).MarshalBinary()),
		"version 2":              must(os.ReadFile("testdata/version2-rich.snapshot")),
	} {
		t.Run(name, func(t *testing.T) {
			var state ledger
			w := keeping(t, "ledger", &state)
			restore(t, w, load(t, data))
			w.Want("entities set aside", float64(len(w.TakeProblems())), 2, 0)
			wantAllOf(t, "", describeWorld(w, state), want)

			const lift, kicked, removed = 1<<63 + 51, 1<<63 + 9, 0
			w.Tick(1)
			w.WantPosition(w.Engine.Entity(lift), vec{-5, 4.25, 5}, 1e-5)
			w.WantBetween("the speed of the crate that was pushed", w.Body(w.Engine.Entity(kicked)).Velocity().Linear.Y(), 4.5, 5)
			if !slices.ContainsFunc(w.Events.Contacts, func(e physics.ContactEvent) bool {
				return !e.Begin && (w.Engine.Key(e.A.Part) == removed || w.Engine.Key(e.B.Part) == removed)
			}) {
				t.Error("the contact of the crate that was removed has not ended")
			}
		})
	}
}

func TestStateOfVersion1IsUpgradedByItsOldType(t *testing.T) {
	type account struct{ Debt float64 }
	var state account
	w := keeping(t, "ledger", &state)
	version1 := load(t, must(os.ReadFile("testdata/version1-rich.snapshot")))
	_ = wantRefusal(t, w, version1, `"ledger"`, "Upgrade")
	if err := physics.Upgrade(w.Engine, "ledger", "ledger", func(l ledger) account { return account{float64(-l.Gold)} }); err != nil {
		t.Fatal(err)
	}
	restore(t, w, version1)
	w.Want("the debt", state.Debt, 7, 0)
	restore(t, w, stored(t, w))
	w.Want("the debt in a newer snapshot", state.Debt, 7, 0)
	w.TakeProblems()
}

func TestEachVersionHasItsOwnUpgradeFromOneName(t *testing.T) {
	type account struct{ Debt float64 }
	type accounts struct{ Debts [2]float64 }
	var state accounts
	w := keeping(t, "accounts", &state)
	err := errors.Join(
		physics.Upgrade(w.Engine, "ledger", "accounts", func(l ledger) accounts { return accounts{[2]float64{float64(-l.Gold)}} }),
		physics.Upgrade(w.Engine, "ledger", "accounts", func(a account) accounts { return accounts{[2]float64{a.Debt}} }),
	)
	if err != nil {
		t.Fatal(err)
	}
	restore(t, w, load(t, must(os.ReadFile("testdata/version1-rich.snapshot"))))
	w.Want("the debt from version 1", state.Debts[0], 7, 0)
	later := stored(t, keeping(t, "ledger", &account{9}))
	restore(t, w, later)
	w.Want("the debt from version 2", state.Debts[0], 9, 0)

	if err := physics.Keep(w.Engine, "accounts", func() int { return 0 }, func(int) {}); err != nil {
		t.Fatal(err)
	}
	_ = wantRefusal(t, w, later, `"ledger"`)
	w.TakeProblems()
}

// fill gives every number and flag in a value one that is not zero.
func fill(v reflect.Value, next *int, entity ecs.Entity) {
	*next++
	switch {
	case v.Type() == reflect.TypeFor[ecs.Entity]():
		v.Set(reflect.ValueOf(entity))
	case v.Kind() == reflect.Struct:
		for _, field := range v.Fields() {
			fill(field, next, entity)
		}
	case v.Kind() == reflect.Array:
		for i := range v.Len() {
			fill(v.Index(i), next, entity)
		}
	case v.Kind() == reflect.Bool:
		v.SetBool(true)
	default:
		v.Set(reflect.ValueOf(*next%100 + 1).Convert(v.Type()))
	}
}

func TestEveryFieldOfEveryComponentIsStored(t *testing.T) {
	w, joiner := newBuilder(t, physics.Config{}).World, newBuilder(t, physics.Config{}).World
	ids := ecs.ComponentIDs(w.World)
	named, entity := w.Spawn(c.Key{Value: 1000}), w.NewEntity(ids...)
	next := 0
	for _, id := range ids {
		info, _ := ecs.ComponentInfo(w.World, id)
		fill(reflect.NewAt(info.Type, w.Get(entity, id)).Elem(), &next, named)
	}
	restore(t, joiner, stored(t, w))
	w.WantBetween("the kinds of component", float64(len(ids)), 22, 64)
	wantAllOf(t, "", describeWorld(joiner, nil), describeWorld(w, nil))
}

// A later release may be unable to use the solver's caches.
func TestSnapshotOpensWithoutItsCaches(t *testing.T) {
	h := newHarbour(t, physics.Config{}, 30)
	h.Tick(100)
	sections := must(format.Read(must(save(t, h.World).MarshalBinary())))
	sections.Caches = format.Caches{}
	bare := load(t, sections.Write())
	if !bytes.Equal(must(bare.MarshalBinary()), sections.Write()) {
		t.Error("it is stored differently")
	}
	w := physicstest.New(t, physics.Config{})
	restore(t, w, bare)
	if w.Engine.Hash() != h.Engine.Hash() {
		t.Error("the bodies are not as they were")
	}
	bottom, top := w.Engine.Entity(h.Engine.Key(h.crates[0])), w.Engine.Entity(h.Engine.Key(h.crates[20]))
	w.Run(0.5)
	h.Run(0.5)
	w.WantAsleep(bottom, top)
	w.WantPosition(w.Engine.Entity(h.Engine.Key(h.boat)), h.Body(h.boat).Position(), 0.02)
	for _, e := range w.Events.Contacts {
		if e.A.Body == bottom || e.B.Body == bottom {
			t.Errorf("a crate that has not moved has the event %+v", e)
		}
	}
	w.Engine.Wake(bottom)
	w.Tick(1)
	w.WantAwake(top)
	w.WantPosition(top, h.Body(h.crates[20]).Position(), 0.002)
}

// blockBoat is a tub of 368 blocks.
func blockBoat(at c.Transform) []any {
	values := []any{c.Body{}, c.Hollow{}, at}
	for i := range 20 * 5 * 8 {
		if x, y, z := i/40, i/8%5, i%8; y == 0 || x == 0 || x == 19 || z == 0 || z == 7 {
			values = append(values, timber(c.At(float64(x)/2, float64(y)/2, float64(z)/2), c.Box(0.25, 0.25, 0.25)))
		}
	}
	return values
}

func blockFleet(t testing.TB) []byte {
	w := physicstest.New(t, physics.Config{})
	w.Spawn(c.Water{})
	for i := range 8 {
		w.Spawn(blockBoat(c.At(20*float64(i), -0.5, 0))...)
	}
	w.Tick(100)
	return must(save(t, w).MarshalBinary())
}

func TestBlocksThatAreAlikeTakeFewBytes(t *testing.T) {
	// A block differs from the one before in its key and a coordinate or two, and it is stored twice.
	if size := len(blockFleet(t)) / (8 * 368); size > 64 {
		t.Errorf("a block takes %d bytes", size)
	}
}

func BenchmarkLoadingEightBoats(b *testing.B) {
	data := blockFleet(b)
	for b.Loop() {
		restore(b, physicstest.New(b, physics.Config{}), load(b, data))
	}
	b.ReportMetric(float64(len(data)), "stored-bytes")
}
