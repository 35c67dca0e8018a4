package blueprint_test

import (
	"math"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl64"
	"github.com/mlange-42/arche/ecs"

	"github.com/clinker-physics/clinker/blueprint"
	c "github.com/clinker-physics/clinker/components"
	clinker "github.com/clinker-physics/clinker/ecs"
	"github.com/clinker-physics/clinker/physicstest"
	"github.com/clinker-physics/clinker/systems/physics"
)

type (
	vec   = mgl64.Vec3
	child = clinker.Child
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func wantError(t *testing.T, err error, phrase string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), phrase) {
		t.Errorf("got error %v; want one with %q", err, phrase)
	}
}

var corners = []vec{{0, 0, 0}, {1, 0, 0}, {0, 1, 0}, {0, 0, 1}}

// spawnSample builds by hand what testdata/version1.json says.
func spawnSample(w *physicstest.World) ecs.Entity {
	hull := w.Engine.AddGeometry(must(physics.NewHull(corners)))
	hull.Size = vec{1, 2, 3}
	return w.Spawn(c.Transform{Scale: 2}, c.Appearance{Name: c.NameOf(`Åse & "Co"`), Color: c.Some[uint32](0xa0ff)},
		c.Body{Locks: c.LockX | c.LockTurnZ, NeverSleep: true, Bullet: true, GravityScale: c.Some(0.0), LinearDamping: 0.1, AngularDamping: 0.2},
		c.MassOverride{Kilograms: 900, Center: c.Some(vec{}), Inertia: mgl64.Mat3{4, 1, 0, 1, 5, 0, 0, 0, 6}},
		c.Hydrodynamics{PressureDrag: c.Some(0.5), SkinFriction: c.Some(0.01), Lift: c.Some(0.0), Damping: c.Some(2.0), AddedMass: c.Some(3.0)},
		c.Hollow{Gap: 0.03, Pump: 0.001},
		child{c.Appearance{Name: c.NameOf("keel"), Hidden: true}, c.Transform{Position: vec{1, 2, 3}, Rotation: mgl64.Quat{W: 2, V: vec{0, 0, 1}}},
			c.Box(1, 0.2, 0.3), c.Mass{Density: 500}, c.Buoyant{}},
		child{c.Transform{}, c.Sphere(0.5), c.Collider{Friction: c.Some(0.0), Restitution: 0.5, RollingResistance: 0.1, SurfaceVelocity: vec{1, 0, 0},
			Layers: 2, Mask: math.MaxUint32 - 1, FrictionRule: c.Least, RestitutionRule: c.Greatest, Sensor: true}},
		child{c.Transform{Scale: 0.5},
			child{c.Transform{}, c.Capsule(0.1, 0.4), c.Mass{Kilograms: 3}},
			child{c.Transform{}, c.Cylinder(0.2, 0.3), c.Compartment{Open: true, Pump: 0.002}}},
		child{c.Transform{}, c.Wedge(0.1, 0.2, 0.3), c.ConstantForce{Force: vec{1, 2, 3}, Torque: vec{4, 5, 6}, Local: true, Acceleration: true, AllowSleep: true}},
		child{c.Transform{}, hull},
		child{c.Transform{}, c.Leak{Area: 0.01, Discharge: 0.7}, c.Propeller{Thrust: vec{100, 0, 0}, Radius: 0.2}, c.Sail{Area: 4}})
}

// contents returns every component by entity and type.
func contents(w *physicstest.World) map[[2]any]any {
	all := map[[2]any]any{}
	for query := w.Query(ecs.All()); query.Next(); {
		for _, id := range query.Ids() {
			info, _ := ecs.ComponentInfo(w.World, id)
			all[[2]any{query.Entity(), info.Type}] = reflect.NewAt(info.Type, query.Get(id)).Elem().Interface()
		}
	}
	return all
}

func TestEveryFieldSurvives(t *testing.T) {
	original := physicstest.New(t, physics.Config{})
	captured := must(blueprint.Capture(original.Engine, spawnSample(original)))
	for name, b := range map[string]*blueprint.Blueprint{
		"captured":  captured,
		"formatted": must(blueprint.Parse(captured.Format())),
		"version 1": must(blueprint.Load("testdata/version1.json")), // Later releases must open it unchanged.
	} {
		w := physicstest.New(t, physics.Config{})
		b.Spawn(w.Engine)
		if got, want := contents(w), contents(original); !reflect.DeepEqual(got, want) {
			t.Errorf("%s: got\n%v\nwant\n%v", name, got, want)
		}
		points, _ := w.Engine.Geometry(c.Shape{Kind: c.HullShape, Handle: c.Handle{Generation: 1}}).Faces()
		if len(points) != len(corners) || slices.ContainsFunc(corners, func(p vec) bool { return !slices.Contains(points, p) }) {
			t.Errorf("%s: the hull is %v", name, points)
		}
	}
}

const ground = `{
  "version": 1,
  "shape": {"kind": "mesh", "stretch": [2, 2, 2], "points": [[0, 0, 0], [0, 0, 1], [1, 0, 0]], "triangles": [[0, 1, 2]]},
  "body": {"kind": "static"},
  "parts": [
    {"shape": {"kind": "plane"}, "collider": {}}
  ]
}
`

func TestMeshAndPlaneSurviveWithoutThePose(t *testing.T) {
	w := physicstest.New(t, physics.Config{})
	body := must(blueprint.Parse([]byte(ground))).Spawn(w.Engine, c.At(1, 2, 3))
	w.Tick(1)
	if got := must(blueprint.Capture(w.Engine, body)).Format(); string(got) != ground {
		t.Errorf("got\n%s", got)
	}
}

func TestWaterAboardIsLeftOut(t *testing.T) {
	w, wet := physicstest.New(t, physics.Config{}), c.Bilge{Water: 1, Swamped: true}
	body := w.Spawn(c.Body{}, c.Box(1, 1, 1), c.Mass{}, c.Compartment{Bilge: wet}, c.Hollow{Bilges: [c.MaxBilges]c.Bilge{wet}})
	dry := must(blueprint.Capture(w.Engine, body)).Spawn(w.Engine)
	if *clinker.Get[c.Compartment](w.World, dry) != (c.Compartment{}) || *clinker.Get[c.Hollow](w.World, dry) != (c.Hollow{}) {
		t.Error("the copy has water aboard")
	}
}

func TestSpawnKeepsTheScaleUnlessGivenOne(t *testing.T) {
	w, b := physicstest.New(t, physics.Config{}), must(blueprint.Load("testdata/version1.json"))
	for given, scale := range map[any]float64{c.At(1, 0, 0): 2, new(c.At(1, 0, 0)): 2, c.Transform{Position: vec{1}, Scale: 3}: 3} {
		if got := *clinker.Get[c.Transform](w.World, b.Spawn(w.Engine, given)); got != (c.Transform{Position: vec{1}, Scale: scale}) {
			t.Errorf("given %v, got %v", given, got)
		}
	}
}

func TestCaptureRefusesWhatItCannotHold(t *testing.T) {
	deep, many := child{}, child{}
	for range blueprint.MaxDepth {
		deep = child{deep}
	}
	for range blueprint.MaxParts {
		many = append(many, child{})
	}
	for phrase, part := range map[string]child{
		"entity 2: mass": {c.Body{}}, "entity 3: joint": {child{c.Joint{}}}, "character": {c.Character{}},
		"water": {c.Water{}}, "river": {c.River{}}, "wind": {c.Wind{}}, "hollow": {c.Hollow{}}, "released": {c.Shape{Kind: c.HullShape}},
		"position": {c.At(math.NaN(), 0, 0)}, "shape.kind": {c.Shape{Kind: 99}}, "color": {c.Appearance{Color: c.Some[uint32](1 << 24)}},
		"UTF-8": {c.Appearance{Name: c.Name{0xff}}}, "deeper": deep, "more parts": many,
	} {
		w := physicstest.New(t, physics.Config{})
		_, err := blueprint.Capture(w.Engine, w.Spawn(c.Body{}, c.Sphere(1), c.Mass{}, part))
		wantError(t, err, phrase)
	}
	_, err := blueprint.Capture(physicstest.New(t, physics.Config{}).Engine, ecs.Entity{})
	wantError(t, err, "no Body")
}

func TestSaveReplacesTheFileAndLeavesNoOther(t *testing.T) {
	folder, b := t.TempDir(), must(blueprint.Parse([]byte(ground)))
	path, blocked := filepath.Join(folder, "a.json"), filepath.Join(folder, "folder")
	must(0, os.WriteFile(path, []byte("old"), 0o600))
	must(0, os.Mkdir(blocked, 0o700))
	_, err := blueprint.Load(path)
	wantError(t, err, "a.json: line 1")
	must(0, b.Save(path))
	wantError(t, b.Save(blocked), "saving")
	if text, files := must(os.ReadFile(path)), must(os.ReadDir(folder)); string(text) != ground || len(files) != 2 {
		t.Errorf("got %v and\n%s", files, text)
	}
}

func TestExampleBoatsFloatUpright(t *testing.T) {
	for _, name := range []string{"raft", "punt", "catamaran"} {
		t.Run(name, func(t *testing.T) {
			w := physicstest.New(t, physics.Config{})
			w.Spawn(c.Water{})
			heeled := c.Transform{Rotation: mgl64.QuatRotate(0.1, vec{1, 0, 0})}
			boat := must(blueprint.Load("../examples/boat/boats/"+name+".json")).Spawn(w.Engine, heeled)
			w.Run(10)
			body := w.Body(boat)
			w.WantVector("up", body.Rotation().Rotate(vec{0, 1, 0}), vec{0, 1, 0}, 0.03)
			w.WantBetween("draft", -body.Position().Y(), 0.05, 0.3)
			statics := must(w.Buoyancy.Hydrostatics(boat, 0))
			w.WantBetween("spare load", statics.SpareLoad, 300, 1e4)
			t.Logf("%.0f kg, draft %.2f m, trim %.3f, spare %.0f kg", body.Mass(), -body.Position().Y(), statics.Trim, statics.SpareLoad)
			propellers := 0
			for part := range body.Parts() {
				if clinker.Get[c.Propeller](w.World, part.Entity()) != nil {
					propellers++
					w.WantBetween("propeller height", body.Position().Y()+part.Position().Y(), -1, -0.15)
				}
			}
			w.Want("propellers", float64(propellers), 1, 0)
		})
	}
}

func TestDoorSurvives(t *testing.T) {
	original, w := physicstest.New(t, physics.Config{}), physicstest.New(t, physics.Config{})
	door := child{c.Transform{}, c.Door{Width: 0.8, Height: 1.9, Open: 0.5, Discharge: 0.7}}
	body := original.Spawn(c.Body{}, c.Transform{}, c.Box(1, 1, 1), c.Mass{}, c.Compartment{}, door)
	must(blueprint.Parse(must(blueprint.Capture(original.Engine, body)).Format())).Spawn(w.Engine)
	if got, want := contents(w), contents(original); !reflect.DeepEqual(got, want) {
		t.Errorf("got\n%v\nwant\n%v", got, want)
	}
}

// A file may come from a player, who cannot promise for the game that its edits will be named.
func TestBlueprintNeverCarriesTheManualSyncTag(t *testing.T) {
	w := physicstest.New(t, physics.Config{})
	capture := func(more ...any) string {
		plank := append(child{c.Box(1, 1, 1), c.Mass{}}, more...)
		return string(must(blueprint.Capture(w.Engine, w.Spawn(append([]any{c.Body{}, plank}, more...)...))).Format())
	}
	if got, want := capture(c.ManualSync{}), capture(); got != want {
		t.Errorf("got\n%s\nwant\n%s", got, want)
	}
}
