package blueprint_test

import (
	"bytes"
	"encoding/base64"
	"image"
	"math/rand/v2"
	"os"
	"reflect"
	"strings"
	"testing"

	"github.com/mlange-42/arche/ecs"

	"github.com/clinker-physics/clinker/blueprint"
	c "github.com/clinker-physics/clinker/components"
	"github.com/clinker-physics/clinker/physicstest"
	"github.com/clinker-physics/clinker/systems/physics"
)

var surfaces = []physics.Surface{1: {Friction: c.Some(0.0)}, 3: {Friction: c.Some(0.9), Restitution: c.Some(0.5)}}

// throughJSON captures a static body with some geometry, and spawns it in another world.
func throughJSON(t *testing.T, g *physics.Geometry) (*physicstest.World, ecs.Entity) {
	original, w := physicstest.New(t, physics.Config{}), physicstest.New(t, physics.Config{})
	level := original.Spawn(c.Body{Kind: c.Static}, original.Engine.AddGeometry(g), c.Collider{})
	return w, reload(original, level).Spawn(w.Engine)
}

// The smallest sizes are spelled out, and the rest are packed.
var sides = []int{3, 4, 5, 40}

func TestMeshKeepsItsMaterialsAndTheNumbersOfItsTriangles(t *testing.T) {
	r := rand.New(rand.NewPCG(5, 1))
	for _, side := range sides {
		want, _ := torus(side, double).Mesh()
		want.Surfaces = surfaces
		want.Triangles = append([][3]int{{}}, want.Triangles...) // This one is skipped.
		want.Materials = make([]uint8, len(want.Triangles))
		for i := 1; i < len(want.Materials); i++ {
			want.Materials[i] = uint8(r.IntN(256))
		}
		if got, _ := geometryOf(throughJSON(t, must(want.Build()))).Mesh(); !reflect.DeepEqual(got, want) {
			t.Errorf("the mesh of side %d is %+v, want %+v", side, got, want)
		}
	}
}

func TestHeightFieldKeepsItsHolesMaterialsAndEdits(t *testing.T) {
	r := rand.New(rand.NewPCG(5, 2))
	for _, side := range sides {
		want := physics.HeightField{Heights: make([]float32, side*(side+1)), Columns: side, Spacing: 0.3, Surfaces: surfaces}
		field, all := must(want.Build()), image.Rect(0, 0, side, side+1)
		field = must(field.EditHeights(all, func(column, row int, _ float32) float32 {
			want.Heights[row*side+column] = float32(r.NormFloat64())
			return want.Heights[row*side+column]
		}))
		field = must(field.EditCells(all, func(column, row int, _ physics.Cell) physics.Cell {
			cell := physics.Cell{Material: uint8(r.IntN(256)), Hole: column == row}
			want.Materials, want.Holes = append(want.Materials, cell.Material), append(want.Holes, cell.Hole)
			return cell
		}))
		if got, _ := geometryOf(throughJSON(t, field)).HeightField(); !reflect.DeepEqual(got, want) {
			t.Errorf("the field of side %d is %+v, want %+v", side, got, want)
		}
	}
}

func TestMeshesThatDifferOnlyInMaterialsAreNotShared(t *testing.T) {
	original, w := physicstest.New(t, physics.Config{}), physicstest.New(t, physics.Config{})
	painted := func(material uint8) child {
		mesh := physics.Mesh{Vertices: corners, Triangles: [][3]int{{0, 1, 2}}, Materials: []uint8{material}}
		return child{original.Engine.AddGeometry(must(mesh.Build()))}
	}
	design := reload(original, original.Spawn(c.Body{Kind: c.Static}, painted(1), painted(2)))
	parts := w.Engine.Below(design.Spawn(w.Engine))
	if geometryOf(w, parts[0]) == geometryOf(w, parts[1]) {
		t.Error("they have one mesh")
	}
}

// Later releases must open testdata/level.json unchanged.
func TestStoredLevelMeansWhatItDid(t *testing.T) {
	text := strings.ReplaceAll(string(must(os.ReadFile("testdata/level.json"))), "\r\n", "\n")
	design := must(blueprint.Parse([]byte(text)))
	if !bytes.Equal(design.Format(), []byte(text)) {
		t.Errorf("it is written back as\n%s", design.Format())
	}
	w := physicstest.New(t, physics.Config{})
	design.Spawn(w.Engine)
	w.Fold()
	type found struct {
		height   float64
		triangle int
		material uint8
	}
	for x, want := range map[float64]found{-1.5: {2, 0, 1}, 0.5: {}, 8.5: {}, 10.5: {1, 2, 255}, 20.25: {3, 1, 7}} {
		hit, _ := w.Engine.Raycast(physics.Ray{Origin: vec{x, 8, -0.5}, Direction: vec{0, -1, 0}}, physics.Filter{})
		if got := (found{hit.Point.Y(), hit.Triangle, hit.Material}); got != want {
			t.Errorf("at x = %g is %+v, want %+v", x, got, want)
		}
	}
}

func TestTooLargeAFieldIsRefusedUnbuilt(t *testing.T) {
	heights := base64.StdEncoding.EncodeToString(make([]byte, 4*1500*1500))
	_, err := blueprint.Parse([]byte(withGeometry(`"label": "a", "kind": "mesh", "columns": 1500, "spacing": 1, "heights32": ["` + heights + `"]`)))
	wantError(t, err, "line 4: geometry[0]: the meshes have more triangles than the limit")
}

const (
	oneCell     = `"label": "lawn", "kind": "mesh", "columns": 2, "spacing": 1, "heights": [0, 0, 0, 0]`
	oneTriangle = triangle + `, "triangles": [[0, 1, 2]]`
)

var levelFaults = map[string]string{
	withPart(`"shape": {"materials": [1]}`):                              "line 4: parts[0].shape.materials: version 1",
	withGeometry(tetrahedron + `, "materials": [1]`):                     "line 4: geometry[0].materials: this kind of shape takes only",
	withGeometry(oneTriangle + `, "materials": [256]`):                   "line 4: geometry[0].materials: material 0 is 256",
	withGeometry(oneTriangle + `, "materials": [1, 2]`):                  "2 materials for 1 triangles",
	withGeometry(oneTriangle + `, "surfaces": [{"friction": -1}]`):       "the friction of material 0 is -1",
	withGeometry(oneTriangle + `, "holes": [0]`):                         "line 4: geometry[0].points: a height field cannot have it",
	withGeometry(oneCell + `, "holes": [1]`):                             "line 4: geometry[0].holes: it names cell 1, but there are 1",
	withGeometry(oneCell + `, "materials": [1], "materials8": ["AQ=="]`): "line 4: geometry[0].materials: give only one",
	withGeometry(oneCell + `, "heights32": ["AAAA"]`):                    "line 4: geometry[0].heights: give only one",
	withGeometry(`"label": "a", "kind": "mesh", "heights32": ["AAAA"]`):  "line 4: geometry[0].heights32: it has 3 bytes",
	withGeometry(`"label": "a", "kind": "mesh", "heights": [0, 0]`):      "line 4: geometry[0]: physics: height field: 2 heights do not make",
}

func TestBadLevelIsRefusedByName(t *testing.T) {
	for text, want := range levelFaults {
		_, err := blueprint.Parse([]byte(text))
		wantError(t, err, want)
	}
}
