package model_test

import (
	"bytes"
	"hash/crc64"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl64"
	"github.com/mlange-42/arche/ecs"

	"github.com/clinker-physics/clinker/blueprint"
	c "github.com/clinker-physics/clinker/components"
	clinker "github.com/clinker-physics/clinker/ecs"
	"github.com/clinker-physics/clinker/internal/figure"
	"github.com/clinker-physics/clinker/internal/geom"
	"github.com/clinker-physics/clinker/internal/soup"
	"github.com/clinker-physics/clinker/model"
	"github.com/clinker-physics/clinker/physicstest"
	"github.com/clinker-physics/clinker/systems/physics"
)

type vec = mgl64.Vec3

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func partOf(name string, s soup.Soup) model.Part {
	return model.Part{Name: name, Vertices: soup.Points[vec](s.Vertices), Triangles: s.Triangles}
}

func modelOf(s soup.Soup) *model.Model {
	return &model.Model{Name: "boat", Parts: []model.Part{partOf("hull", s)}}
}

// launch takes the body through its file, as a game that imports ahead of time would.
func launch(t *testing.T, m *model.Model, options model.BodyOptions) (*physicstest.World, ecs.Entity) {
	t.Helper()
	design := must(blueprint.Parse(must(m.Body(options)).Format()))
	w := physicstest.New(t, physics.Config{})
	w.Spawn(c.Water{Density: options.WaterDensity})
	return w, design.Spawn(w.Engine)
}

func tilt(b physics.Body) float64 { return math.Acos(min(1, b.Rotation().Rotate(vec{0, 1, 0}).Y())) }

func crate(w *physicstest.World, half, density float64, place c.Transform) ecs.Entity {
	return w.Spawn(c.Body{}, place, c.Box(half, half, half), c.Collider{}, c.Mass{Density: density}, c.Buoyant{})
}

var wigley = figure.Wigley{Length: 10, Breadth: 3, Draft: 1, Depth: 1.6}

// sloop is drawn as artists do: far from the origin, with a hull that is inside out, a doubled mast that runs
// through the deck, and a sail with no thickness.
func sloop() *model.Model {
	mast := figure.Box(geom.Vec3{X: 2, Y: 4}, geom.Vec3{X: 0.1, Y: 3.5, Z: 0.1})
	sail := soup.Soup{Vertices: []geom.Vec3{{X: 2, Y: 3}, {X: 2, Y: 7}, {X: -1, Y: 3, Z: 1}}, Triangles: [][3]int{{0, 1, 2}}}
	far := geom.Pose{Position: geom.Vec3{X: 40, Y: -7, Z: 12}, Rotation: geom.Identity}
	m := &model.Model{Name: "sloop", Parts: []model.Part{
		partOf("hull", figure.InsideOut(wigley.Mesh(40)).Placed(far)),
		partOf("mast", soup.Join(mast, mast).Placed(far)),
		partOf("sail", sail.Placed(far)),
	}}
	m.Parts[2].Color = c.Some[uint32](0xaa3322)
	return m
}

func TestShipFloatsAsItWasDrawn(t *testing.T) {
	t.Parallel()
	const draft, density = 0.8, 1025
	var told []float64
	options := model.BodyOptions{Draft: draft, WaterDensity: density, Colliders: 8, Progress: func(done float64) { told = append(told, done) }}
	w, ship := launch(t, sloop(), options)
	w.Tick(1)
	w.Engine.Turn(ship, physics.VelocityChange, vec{1, 0, 0.2})
	w.Run(40)
	body := w.Body(ship)
	w.Want("mass", body.Mass(), density*wigley.Under(draft), 0.005*body.Mass())
	w.Want("tilt", tilt(body), 0, 0.02)
	w.Want("the height of its origin", body.Position().Y(), 0, 0.01)

	drawn := clinker.Get[c.Transform](w.World, must(blueprint.Find(w.Engine, ship, "model")))
	w.Want("the drawn keel's offset", drawn.Position.Add(vec{40, -7 + draft, 12}).Len(), 0, 1e-9)
	if clinker.Get[c.Appearance](w.World, must(blueprint.Find(w.Engine, ship, "sail"))).Color.Value != 0xaa3322 {
		t.Error("the sail has lost its colour")
	}
	if !slices.IsSorted(told) || told[0] < 0 || told[len(told)-1] != 1 {
		t.Errorf("the progress was %v", told)
	}

	cargo := crate(w, 0.25, 400, c.Transform{Position: body.Position().Add(body.Rotation().Rotate(vec{-2, 1.5, 0}))})
	w.Run(5)
	aboard := body.Rotation().Inverse().Rotate(w.Body(cargo).Position().Sub(body.Position()))
	w.Want("the crate's height over the deck", aboard.Y()-0.25, wigley.Depth-draft, 0.01)
}

func TestTallRigCostsTheKeelsNothing(t *testing.T) {
	t.Parallel()
	hull := figure.Box(geom.Vec3{Y: 2.5}, geom.Vec3{X: 5, Y: 0.5, Z: 1.5})
	keel := func(z float64) soup.Soup { return figure.Box(geom.Vec3{Y: 1, Z: z}, geom.Vec3{X: 1, Y: 1, Z: 0.05}) }
	keels := soup.Join(keel(-1), keel(-0.6), keel(0.6), keel(1))
	mast := figure.Box(geom.Vec3{Y: 16}, geom.Vec3{X: 0.15, Y: 13, Z: 0.15})
	sail := soup.Soup{Vertices: []geom.Vec3{{Y: 5}, {Y: 29}, {X: -4, Y: 5, Z: 6.3}}, Triangles: [][3]int{{0, 1, 2}}}
	w, yacht := launch(t, modelOf(soup.Join(hull, keels, mast, sail)), model.BodyOptions{Draft: 2.2, Colliders: 1, Tolerance: 30})
	w.Tick(1)
	const want = 1000 * (10*3*0.2 + 4*2*2*0.1)
	w.Want("mass", w.Body(yacht).Mass(), want, 0.005*want)
}

func TestMassOrDensityDecidesTheDraft(t *testing.T) {
	t.Parallel()
	for _, scale := range []float64{0.02, 1, 100} {
		half := geom.Vec3{X: 2, Y: 0.25, Z: 1}.Scale(scale)
		volume := 8 * half.X * half.Y * half.Z
		for _, options := range []model.BodyOptions{{Mass: 300 * volume}, {Density: 300}} {
			w, raft := launch(t, modelOf(figure.Box(geom.Vec3{}, half)), options)
			w.Run(2)
			w.Want("mass", w.Body(raft).Mass(), 300*volume, 0.3*volume)
			w.Want("draft", must(w.Buoyancy.Hydrostatics(raft, 0)).Draft, 0.6*half.Y, 0.002*half.Y)
			w.Want("the height of its origin", w.Body(raft).Position().Y(), 0, 0.01*half.Y)
		}
	}
}

func TestOpenBoatKeepsCargoDryUntilItSwamps(t *testing.T) {
	t.Parallel()
	for floor, hull := range map[float64]soup.Soup{
		0.05: figure.Tub(geom.Vec3{X: 4, Y: 1, Z: 2}, 0.05),
		0:    figure.Lidless(figure.Box(geom.Vec3{Y: 0.5}, geom.Vec3{X: 2, Y: 0.5, Z: 1})),
	} {
		w, boat := launch(t, modelOf(hull), model.BodyOptions{Draft: 0.4})
		cargo := crate(w, 0.25, 800, c.At(0, 0.5, 0))
		w.Run(20)
		w.Want("the laden draft", 0.4-w.Body(boat).Position().Y(), 0.4+0.1/8, 0.005)
		w.Want("the crate's height", w.Body(cargo).Position().Sub(w.Body(boat).Position()).Y()+0.4-0.25, floor, 0.01)
		w.Want("the crate's wet share", w.Buoyancy.Submerged(cargo), 0, 0)

		w.Set(boat, c.ConstantForce{Force: vec{0, -60_000, 0}})
		w.Until(30, "it swamps", func() bool { return w.Buoyancy.Compartments(boat)[0].Swamped })
	}
}

func TestCanoeOfSheetsDisplacesWhatWasDrawn(t *testing.T) {
	t.Parallel()
	const draft = 0.15
	canoe := figure.Wigley{Length: 5, Breadth: 0.8, Draft: 0.25, Depth: 0.4}
	w, boat := launch(t, modelOf(figure.Lidless(canoe.Mesh(80))), model.BodyOptions{Draft: draft, Colliders: 1, Tolerance: 5})
	w.Run(2)
	w.Want("mass", w.Body(boat).Mass(), 1000*canoe.Under(draft), 4*canoe.Under(draft))
	w.Want("the height of its origin", w.Body(boat).Position().Y(), 0, 0.001)
}

// .ci/bits compares the hash among architectures.
func TestSameBitsInEveryImport(t *testing.T) {
	t.Parallel()
	m := modelOf(figure.Lidless(wigley.Mesh(6)).Placed(geom.Pose{Rotation: geom.Turn(geom.Vec3{Y: 0.3})}))
	options := model.BodyOptions{Colliders: 6, Tolerance: 0.1}
	first := must(m.Body(options)).Format()
	t.Logf("history %016x", crc64.Checksum(first, crc64.MakeTable(crc64.ISO)))
	if !testing.Short() && !bytes.Equal(first, must(m.Body(options)).Format()) {
		t.Error("two imports differ")
	}
}

func TestManyPartsAreJoinedByTheirLooks(t *testing.T) {
	t.Parallel()
	var m model.Model
	for i := range blueprint.MaxParts + 2000 {
		brick := partOf("", figure.Box(geom.Vec3{X: float64(i % 40), Y: float64(i / 40 % 10), Z: float64(i / 400)}, geom.Splat(0.5)))
		brick.Material = []string{"red", "blue"}[i%2]
		m.Parts = append(m.Parts, brick)
	}
	w, raft := launch(t, &m, model.BodyOptions{Density: 100})
	w.Tick(1)
	w.Want("mass", w.Body(raft).Mass(), 100*float64(len(m.Parts)), float64(len(m.Parts)))
	must(blueprint.Find(w.Engine, raft, "blue"))
}

func TestWhatCannotBeABodyIsRefused(t *testing.T) {
	t.Parallel()
	box := func(half float64) *model.Model { return modelOf(figure.Box(geom.Vec3{}, geom.Splat(half))) }
	triangle := func(corner vec, last int) *model.Model {
		return &model.Model{Parts: []model.Part{{Vertices: []vec{{}, {1, 0, 0}, corner}, Triangles: [][3]int{{0, 1, last}}}}}
	}
	for want, given := range map[string]struct {
		model   *model.Model
		options model.BodyOptions
	}{
		"give only one":          {box(1), model.BodyOptions{Draft: 1, Mass: 1}},
		"Mass is -1":             {box(1), model.BodyOptions{Mass: -1}},
		"Draft is NaN":           {box(1), model.BodyOptions{Draft: math.NaN()}},
		"Colliders is 5000":      {box(1), model.BodyOptions{Colliders: 5000}},
		"no deeper than 2.0":     {box(1), model.BodyOptions{Draft: 3}},
		"6500 m long":            {model: box(3250)},
		"0.002 m long":           {model: box(0.001)},
		"no triangles":           {model: new(model.Model)},
		"with any area":          {model: triangle(vec{2, 0, 0}, 2)},
		"give it some thickness": {model: triangle(vec{0, 0, 1}, 2)},
		"there are 3 vertices":   {model: triangle(vec{0, 0, 1}, 3)},
		"vertex 2 is [NaN":       {model: triangle(vec{math.NaN(), 0, 0}, 2)},
	} {
		_, err := given.model.Body(given.options)
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got error %v, want one with %q", err, want)
		}
	}
}

func BenchmarkBody(b *testing.B) {
	m := sloop()
	for b.Loop() {
		must(m.Body(model.BodyOptions{}))
	}
}
