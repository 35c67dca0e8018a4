package assets_test

import (
	"math"
	"math/rand/v2"
	"reflect"
	"testing"

	"github.com/clinker-physics/clinker/components"
	"github.com/clinker-physics/clinker/internal/check"
	"github.com/clinker-physics/clinker/systems/internal/assets"
	"github.com/go-gl/mathgl/mgl64"
)

// samples returns a new hull, mesh and height field. The hull is the octahedron |x| + |y| + |z| ≤ 1.
func samples(t *testing.T) (hull, mesh, field *assets.Geometry) {
	t.Helper()
	must := func(g *assets.Geometry, err error) *assets.Geometry {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
		return g
	}
	points := []mgl64.Vec3{{1, 0, 0}, {0, 1, 0}, {0, 0, 1}, {-1, 0, 0}, {0, -1, 0}, {0, 0, -1}, {0.1, 0.1, 0.1}}
	hull = must(assets.NewHull(points))
	mesh = must(newMesh(points, [][3]int{{0, 1, 2}, {3, 5, 4}}))
	field = must(newField([]float32{0, 1, 2, 3, 4, 5}, 3, 0.5))
	clear(points) // Geometry must have its own copy.
	return hull, mesh, field
}

func TestHandleMeansItsGeometryUntilReleasedAndNeverAnother(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 2))
	hull, mesh, field := samples(t)
	pool := []*assets.Geometry{hull, mesh, field}
	var table assets.Table
	held := map[*assets.Geometry]components.Shape{}
	meanings := map[components.Shape]*assets.Geometry{} // of every shape given out; nil once it is released
	for round := range 200 {
		g := pool[r.IntN(len(pool))]
		s, isHeld := held[g]
		switch {
		case !isHeld:
			s = table.Add(g)
			_, reused := meanings[s]
			if reused {
				t.Fatalf("round %d: %v was given out before", round, s.Handle)
			}
			held[g] = s
			meanings[s] = g
		case table.Add(g) != s:
			t.Fatalf("round %d: adding it again gave another shape", round)
		case table.Release(s) != g || table.Release(s) != nil:
			t.Fatalf("round %d: Release must return the geometry once", round)
		default:
			delete(held, g)
			meanings[s] = nil
		}
		for s, want := range meanings {
			if table.Get(s) != want || table.Len() != len(held) {
				t.Fatalf("round %d: %v has the wrong meaning, or Len is %d and not %d", round, s.Handle, table.Len(), len(held))
			}
		}
	}
}

func TestRestoreBringsBackOldHandlesAndKeepsNewOnes(t *testing.T) {
	hull, mesh, field := samples(t)
	var table assets.Table
	released := table.Add(hull)
	saved := table.Save()
	if table.Restore(saved) {
		t.Error("restoring the present changed something")
	}
	later := table.Add(mesh)
	table.Release(released)
	usurper := table.Add(field)

	if !table.Restore(saved) {
		t.Error("restoring the past changed nothing")
	}
	if table.Get(released) != hull || table.Add(hull) != released {
		t.Error("the released handle does not mean its hull again")
	}
	if table.Get(later) != mesh {
		t.Error("the mesh that was added since has gone")
	}
	if table.Get(usurper) != nil && table.Get(usurper) != field {
		t.Error("a later handle has come to mean other geometry")
	}
}

func TestStoredSlotsLoadAsTheSameGeometryUnderTheSameHandles(t *testing.T) {
	hull, mesh, field := samples(t)
	var table, loaded assets.Table
	table.Release(table.Add(mesh))
	shapes := []components.Shape{table.Add(hull), table.Add(mesh), table.Add(field)}
	spare, _, _ := samples(t)
	released := table.Add(spare)
	table.Release(released)

	slots, err := assets.Load(table.Save().Store())
	if err != nil {
		t.Fatal(err)
	}
	loaded.Restore(slots)
	for i, s := range shapes {
		if loaded.Get(s) == nil || !reflect.DeepEqual(loaded.Get(s).Shape(), table.Get(s).Shape()) {
			t.Errorf("geometry %d is missing or differs", i)
		}
	}
	if loaded.Get(released) != nil || loaded.Add(spare) == released {
		t.Error("a released handle has come back")
	}
}

func TestReadScalesAShapeAndDescribeGivesItBack(t *testing.T) {
	const scale = 2
	hull, _, _ := samples(t)
	var table assets.Table
	stretched := table.Add(hull)
	stretched.Size = mgl64.Vec3{1, 2, 3}
	for s, volume := range map[components.Shape]float64{
		components.Box(1, 2, 3):   2 * 4 * 6,
		components.Wedge(1, 2, 3): 2 * 4 * 6 / 2,
		components.Sphere(3):      4 * math.Pi / 3 * 27,
		components.Cylinder(1, 2): 4 * math.Pi,
		components.Capsule(1, 2):  4*math.Pi + 4*math.Pi/3,
		stretched:                 4.0 / 3 * 1 * 2 * 3,
	} {
		var fault check.First
		read := table.Read(&s, scale, &fault)
		got, want := read.Moments().Amount, volume*scale*scale*scale
		if fault.Err != nil || math.Abs(got-want) > 1e-9*want {
			t.Errorf("%v has the volume %g, want %g; the fault is %v", s, got, want, fault.Err)
		}
		s.Size = s.Size.Mul(scale)
		if table.Describe(&read) != s {
			t.Errorf("%v is described as %v", s, table.Describe(&read))
		}
	}
}

func TestReadNamesTheFieldAtFault(t *testing.T) {
	hull, mesh, _ := samples(t)
	var table assets.Table
	flat, uneven := table.Add(hull), table.Add(mesh)
	flat.Size = mgl64.Vec3{1, 1e-9, 1}
	uneven.Size = mgl64.Vec3{1, 2, 1}
	for name, c := range map[string]struct {
		shape components.Shape
		field string
	}{
		"a flat box":                {components.Box(1, 0, 1), "Shape.Size"},
		"a radius that is NaN":      {components.Sphere(math.NaN()), "Shape.Size"},
		"a negative length":         {components.Capsule(1, -1), "Shape.Size"},
		"a flattened hull":          {flat, "Shape.Size"},
		"a mesh stretched unevenly": {uneven, "Shape.Size"},
		"no handle":                 {components.Shape{Kind: components.HullShape}, "Shape.Handle"},
		"a hull's handle as a mesh": {components.Shape{Kind: components.MeshShape, Handle: flat.Handle}, "Shape.Handle"},
		"an unknown kind":           {components.Shape{Kind: 200}, "Shape.Kind"},
	} {
		var fault check.First
		table.Read(&c.shape, 1, &fault)
		if fault.Err == nil || fault.Field != c.field {
			t.Errorf("%s: the fault is %+v, want one in %s", name, fault, c.field)
		}
	}
}

func TestBadGeometryIsRefused(t *testing.T) {
	refused := func(g *assets.Geometry, err error) bool { return g == nil && err != nil }
	line := []mgl64.Vec3{{0, 0, 0}, {1, 0, 0}, {2, 0, 0}, {3, 0, 0}}
	for name, wasRefused := range map[string]bool{
		"a hull with no volume":   refused(assets.NewHull(line)),
		"a point that is NaN":     refused(assets.NewHull([]mgl64.Vec3{{1, 0, 0}, {0, 1, 0}, {0, 0, 1}, {}, {math.NaN()}})),
		"an index out of range":   refused(newMesh(line, [][3]int{{0, 1, 4}})),
		"a mesh with no area":     refused(newMesh(line, [][3]int{{0, 1, 2}})),
		"a ragged height field":   refused(newField(make([]float32, 5), 2, 1)),
		"a field with no spacing": refused(newField(make([]float32, 4), 2, 0)),
		"an infinite height":      refused(newField([]float32{0, 0, 0, float32(math.Inf(1))}, 2, 1)),
	} {
		if !wasRefused {
			t.Errorf("%s was accepted", name)
		}
	}
}

func newMesh(vertices []mgl64.Vec3, triangles [][3]int) (*assets.Geometry, error) {
	return (&assets.Mesh{Vertices: vertices, Triangles: triangles}).Build()
}

func newField(heights []float32, columns int, spacing float64) (*assets.Geometry, error) {
	return (&assets.HeightField{Heights: heights, Columns: columns, Spacing: spacing}).Build()
}
