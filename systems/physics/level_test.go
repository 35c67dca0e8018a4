package physics_test

import (
	"math"
	"reflect"
	"slices"
	"strings"
	"testing"

	c "github.com/clinker-physics/clinker/components"
	"github.com/clinker-physics/clinker/physicstest"
	"github.com/clinker-physics/clinker/systems/character"
	"github.com/clinker-physics/clinker/systems/physics"
	"github.com/go-gl/mathgl/mgl64"
)

const (
	ice = iota + 1
	gravel
	rubber
)

var surfaces = []physics.Surface{ice: {Friction: c.Some(0.05)}, rubber: {Restitution: c.Some(0.8)}}

// lawn is level, 40 m square in cells of 1 m. cell says what each is, by its middle.
func lawn(cell func(x, z float64) physics.Cell) physics.HeightField {
	const cells = 40
	f := physics.HeightField{Heights: make([]float32, (cells+1)*(cells+1)), Columns: cells + 1, Spacing: 1, Surfaces: surfaces}
	for i := range cells * cells {
		made := cell(float64(i%cells)-19.5, float64(i/cells)-19.5)
		f.Materials, f.Holes = append(f.Materials, made.Material), append(f.Holes, made.Hole)
	}
	return f
}

// halves are level grounds with one material where x is negative and another beyond. The mesh has triangles with no area.
func halves(left, right uint8) map[string]*physics.Geometry {
	mesh := physics.Mesh{
		Vertices:  []vec{{-20, 0, -20}, {-20, 0, 20}, {0, 0, -20}, {0, 0, 20}, {20, 0, -20}, {20, 0, 20}},
		Triangles: [][3]int{{0, 0, 1}, {0, 1, 2}, {2, 1, 3}, {0, 2, 4}, {5, 5, 5}, {2, 3, 4}, {4, 3, 5}, {1, 1, 1}},
		Materials: []uint8{99, left, left, 99, 99, right, right, 99},
		Surfaces:  surfaces,
	}
	field := lawn(func(x, _ float64) physics.Cell {
		if x < 0 {
			return physics.Cell{Material: left}
		}
		return physics.Cell{Material: right}
	})
	return map[string]*physics.Geometry{"mesh": must(mesh.Build()), "field": must(field.Build())}
}

func onHalves(t *testing.T, left, right uint8, test func(t *testing.T, w *physicstest.World)) {
	for name, ground := range halves(left, right) {
		t.Run(name, func(t *testing.T) {
			w := earth(t)
			w.Spawn(w.Engine.AddGeometry(ground), c.Collider{Hook: true})
			test(t, w)
		})
	}
}

func rayDown(x, z float64) physics.Ray {
	return physics.Ray{Origin: vec{x, 50, z}, Direction: vec{0, -1, 0}}
}

func TestEveryQueryReportsTheMaterial(t *testing.T) {
	onHalves(t, ice, gravel, func(t *testing.T, w *physicstest.World) {
		w.Engine.Sync()
		for x, want := range map[float64]uint8{-3.3: ice, 3.3: gravel} {
			ray, _ := w.Engine.Raycast(rayDown(x, 1), physics.Filter{})
			cast, _ := w.Engine.ShapeCast(cube, mgl64.Quat{}, rayDown(x, 1), physics.Filter{})
			nearest, _ := w.Engine.ClosestPoint(vec{x, 1, 1}, 0, physics.Filter{})
			hits := w.Engine.Overlap(c.Sphere(1), vec{x, 0.5, 1}, mgl64.Quat{}, physics.Filter{}, []physics.Hit{ray, cast, nearest})
			if len(hits) != 4 || slices.ContainsFunc(hits, func(h physics.Hit) bool { return h.Material != want }) {
				t.Errorf("at x = %g the hits are %+v, want four of material %d", x, hits, want)
			}
		}
	})
}

func TestRayNumbersTrianglesAsTheGameDid(t *testing.T) {
	const cell = 2*40 + 1 // in the third row and the second column
	for name, places := range map[string]map[int][2]float64{
		"mesh":  {1: {-19, -19}, 2: {-1, 19}, 5: {1, -19}, 6: {19, 19}},
		"field": {2 * cell: {-18.9, -17.9}, 2*cell + 1: {-18.1, -17.1}},
	} {
		w := earth(t)
		w.Spawn(w.Engine.AddGeometry(halves(ice, gravel)[name]), c.Collider{})
		w.Engine.Sync()
		for want, at := range places {
			if hit, _ := w.Engine.Raycast(rayDown(at[0], at[1]), physics.Filter{}); hit.Triangle != want {
				t.Errorf("%s: at %v is triangle %d, want %d", name, at, hit.Triangle, want)
			}
		}
	}
}

func TestHitsReportTheMaterialAtAnySpeed(t *testing.T) {
	for _, speed := range []float64{3, 300} {
		onHalves(t, ice, gravel, func(t *testing.T, w *physicstest.World) {
			crate(w, vec{-3, 1, 0}, moving(vec{0, -speed, 0}))
			crate(w, vec{3, 1, 0}, c.Sphere(0.2), moving(vec{0, -speed, 0}))
			w.Run(0.5)
			if hits := w.Events.Hits; len(hits) != 2 || hits[0].Material != ice || hits[1].Material != gravel {
				t.Errorf("at %g m/s the hits are %+v", speed, hits)
			}
		})
	}
}

// A ball that rebounds from a lid meets the ground unforeseen, within the same tick.
func TestRicochetTakesTheMaterialThatItStrikes(t *testing.T) {
	onHalves(t, ice, rubber, func(t *testing.T, w *physicstest.World) {
		w.Spawn(c.At(3, 2, 0), cube, c.Collider{Restitution: 1})
		crate(w, vec{3, 1.2, 0}, c.Sphere(0.05), moving(vec{0, 150, 0}))
		w.Tick(1)
		i := slices.IndexFunc(w.Events.Hits, func(h physics.HitEvent) bool { return h.Material == rubber })
		if i < 0 {
			t.Fatalf("the hits are %+v", w.Events.Hits)
		}
		const mass = 1000 * 4.0 / 3 * math.Pi * 0.05 * 0.05 * 0.05
		w.Want("impulse", w.Events.Hits[i].Impulse, (1+0.8)*mass*150, 1)
	})
}

func TestCrateAcrossTwoMaterialsRestsOnBothAlike(t *testing.T) {
	onHalves(t, gravel, 200, func(t *testing.T, w *physicstest.World) { // These differ only in name.
		hooked := map[uint8]float64{}
		w.Engine.SetContactHook(func(contact *physics.Contact) { hooked[contact.Material] = contact.Point.X() })
		box := crate(w, vec{0, 0.5, 0.5}, c.Body{NeverSleep: true})
		w.Run(2)
		var total float64
		for point := range w.Engine.ContactPoints() {
			total += point.Force
			if x := point.Point.X(); x < -0.01 && point.Material != gravel || x > 0.01 && point.Material != 200 {
				t.Errorf("a contact is %+v", point)
			}
		}
		w.Want("the force", total, 1000*g, 10)
		w.Want("the middle of the gravel", hooked[gravel], -0.25, 0.1)
		w.Want("the middle of the other", hooked[200], 0.25, 0.1)
		w.WantPosition(box, vec{0, 0.5, 0.5}, 0.002)
	})
}

func TestPuckSlidesByTheFrictionOfEachMaterial(t *testing.T) {
	onHalves(t, ice, gravel, func(_ *testing.T, w *physicstest.World) {
		const speed, onIce = 6.0, 5.0
		puck := crate(w, vec{-onIce, 0.05, 0.3}, c.Box(0.1, 0.05, 0.1), moving(vec{speed, 0, 0}))
		untilAsleep(w, 5)
		// Friction's work takes all its energy. Gravel has the collider's friction.
		rest := speed*speed/(2*g) - math.Sqrt(0.05*c.DefaultFriction)*onIce
		w.WantPosition(puck, vec{rest / c.DefaultFriction, 0.05, 0.3}, 0.1)
	})
}

func TestBallBouncesByTheRestitutionOfEachMaterial(t *testing.T) {
	onHalves(t, ice, rubber, func(_ *testing.T, w *physicstest.World) {
		dead, lively := crate(w, vec{-3, 2.5, 0}, c.Sphere(0.5)), crate(w, vec{3, 2.5, 0}, c.Sphere(0.5))
		w.Run((1 + 0.8) * math.Sqrt(2*2/g))
		w.Want("the height on ice", height(w, dead), 0.5, 0.005)
		w.Want("the height on rubber", height(w, lively), 0.5+0.8*0.8*2, 0.03)
	})
}

func TestCharacterKnowsWhatItStandsOn(t *testing.T) {
	onHalves(t, ice, gravel, func(t *testing.T, w *physicstest.World) {
		walker := character.Spawn(w.Engine, vec{-2, 0, 0}, c.Character{Velocity: vec{2, 0, 0}})
		for _, want := range []uint8{ice, gravel} {
			w.Run(0.8)
			if state, _ := w.Characters.State(walker); state.Material != want {
				t.Errorf("it is on %d, want %d", state.Material, want)
			}
		}
	})
}

// pit has a hole of 2 m square in its middle.
func pit(w *physicstest.World) *physics.Geometry {
	ground := must(lawn(func(x, z float64) physics.Cell { return physics.Cell{Hole: max(math.Abs(x), math.Abs(z)) < 1} }).Build())
	w.Spawn(w.Engine.AddGeometry(ground), c.Collider{})
	w.Engine.Sync()
	return ground
}

func TestBodiesFallFreelyThroughAHole(t *testing.T) {
	for _, speed := range []float64{0, 200} {
		w := earth(t)
		pit(w)
		through, beside := crate(w, vec{0, 1, 0}, moving(vec{0, -speed, 0})), crate(w, vec{3, 1, 0}, moving(vec{0, -speed, 0}))
		w.Run(1)
		w.WantVelocity(through, vec{0, -speed - g, 0}, vec{}, 0.01)
		w.WantPosition(beside, vec{3, 0.5, 0}, 0.005)
	}
}

func TestRimOfAHoleHoldsABallThatIsTooLarge(t *testing.T) {
	const radius = 1.25
	seat := math.Sqrt(radius*radius - 1)
	w := earth(t)
	pit(w)
	cast, _ := w.Engine.ShapeCast(c.Sphere(radius), mgl64.Quat{}, rayDown(0, 0), physics.Filter{})
	w.Want("the length of the cast", cast.Distance, 50-seat, 1e-4)
	ball := crate(w, vec{0.1, 2, 0}, c.Sphere(radius))
	untilAsleep(w, 10)
	w.WantPosition(ball, vec{0, seat, 0}, 0.01)
}

func TestQueriesAndFacesLeaveHolesOut(t *testing.T) {
	w := earth(t)
	_, faces := pit(w).Faces()
	w.Want("faces", float64(len(faces)), 2*(40*40-4), 0)
	_, cast := w.Engine.ShapeCast(cube, mgl64.Quat{}, rayDown(0, 0), physics.Filter{})
	overlaps := w.Engine.Overlap(cube, vec{}, mgl64.Quat{}, physics.Filter{}, nil)
	if cast || len(overlaps) > 0 || w.Engine.RaycastAny(rayDown(0.99, 0), physics.Filter{}) {
		t.Error("a query found something in the hole")
	}
	nearest, _ := w.Engine.ClosestPoint(vec{0.3, 0, 0}, 0, physics.Filter{})
	w.WantVector("the nearest point", nearest.Point, vec{1, 0, 0}, 1e-9)
}

func TestGeometryGivesBackWhatBuildsIt(t *testing.T) {
	field := lawn(func(x, z float64) physics.Cell { return physics.Cell{Material: uint8(x + 20), Hole: z > x} })
	if got, ok := must(field.Build()).HeightField(); !ok || !reflect.DeepEqual(got, field) {
		t.Errorf("the height field is %+v", got)
	}
	grounds := halves(ice, gravel)
	mesh, _ := grounds["mesh"].Mesh()
	if !slices.Equal(mesh.Materials, []uint8{0, ice, ice, 0, 0, gravel, gravel, 0}) || mesh.Triangles[5] != [3]int{2, 3, 4} {
		t.Errorf("the mesh is %+v", mesh)
	}
	_, fieldIsMesh := grounds["field"].Mesh()
	_, meshIsField := grounds["mesh"].HeightField()
	if fieldIsMesh || meshIsField {
		t.Error("a mesh and a height field are taken for each other")
	}
}

func TestBadMaterialsAndHolesAreRefusedByName(t *testing.T) {
	corners, one := []vec{{}, {0, 0, 1}, {1, 0, 0}}, [][3]int{{0, 1, 2}}
	flat := make([]float32, 9)
	for want, bad := range map[string]interface {
		Build() (*physics.Geometry, error)
	}{
		"2 materials for 1 triangles":     physics.Mesh{Vertices: corners, Triangles: one, Materials: []uint8{1, 2}},
		"257 surfaces":                    physics.Mesh{Vertices: corners, Triangles: one, Surfaces: make([]physics.Surface, 257)},
		"friction of material 1 is NaN":   physics.Mesh{Vertices: corners, Triangles: one, Surfaces: []physics.Surface{1: {Friction: c.Some(math.NaN())}}},
		"9 materials for 4 cells (2 × 2)": physics.HeightField{Heights: flat, Columns: 3, Spacing: 1, Materials: make([]uint8, 9)},
		"3 entries in Holes for 4":        physics.HeightField{Heights: flat, Columns: 3, Spacing: 1, Holes: make([]bool, 3)},
		"restitution of material 0 is 2":  physics.HeightField{Heights: flat, Columns: 3, Spacing: 1, Surfaces: []physics.Surface{{Restitution: c.Some(2.0)}}},
	} {
		if _, err := bad.Build(); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}
