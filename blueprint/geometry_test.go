package blueprint_test

import (
	"bytes"
	"encoding/base64"
	"math"
	"math/rand/v2"
	"reflect"
	"testing"

	"github.com/mlange-42/arche/ecs"

	"github.com/clinker-physics/clinker/blueprint"
	c "github.com/clinker-physics/clinker/components"
	clinker "github.com/clinker-physics/clinker/ecs"
	"github.com/clinker-physics/clinker/physicstest"
	"github.com/clinker-physics/clinker/systems/physics"
)

// torus returns a closed mesh of 2·side² triangles, with each coordinate rounded.
func torus(side int, round func(float64) float64) *physics.Geometry {
	var points []vec
	var triangles [][3]int
	at := func(i, j int) int { return i%side*side + j%side }
	for i := range side {
		for j := range side {
			u, v := 2*math.Pi*float64(i)/float64(side), 2*math.Pi*float64(j)/float64(side)
			radius := 3 + math.Cos(v)
			points = append(points, vec{round(radius * math.Cos(u)), round(math.Sin(v)), round(radius * math.Sin(u))})
			triangles = append(triangles, [3]int{at(i, j), at(i, j+1), at(i+1, j)}, [3]int{at(i+1, j), at(i, j+1), at(i+1, j+1)})
		}
	}
	return must(physics.NewMesh(points, triangles))
}

func single(x float64) float64 { return float64(float32(x)) }
func double(x float64) float64 { return x }

// spawnImport makes a body as an importer would: 128 hulls, a small mesh, and one to draw of 2·side² triangles.
func spawnImport(w *physicstest.World, side int) ecs.Entity {
	d := dice{rand.New(rand.NewPCG(3, 3))}
	parts := []child{{w.Engine.AddGeometry(torus(50, double))}, {w.Engine.AddGeometry(torus(side, single))}}
	for i := range 128 {
		points := make([]vec, 4+i)
		for k := range points {
			points[k] = d.vector().Normalize()
		}
		parts = append(parts, child{w.Engine.AddGeometry(must(physics.NewHull(points))), c.Collider{}})
	}
	return w.Spawn(c.Body{Kind: c.Kinematic}, parts)
}

func geometryOf(w *physicstest.World, entity ecs.Entity) *physics.Geometry {
	return w.Engine.Geometry(*clinker.Get[c.Shape](w.World, entity))
}

func TestImportedShipKeepsEveryBitInLittleRoom(t *testing.T) {
	const side = 400
	original, w := physicstest.New(t, physics.Config{}), physicstest.New(t, physics.Config{})
	ship := spawnImport(original, side)
	text := must(blueprint.Capture(original.Engine, ship)).Format()
	w.WantBetween("bytes for each triangle", float64(len(text))/(2*side*side), 0, 18)
	design := must(blueprint.Parse(text))
	if !bytes.Equal(design.Format(), text) {
		t.Error("it is written back differently")
	}
	parts := original.Engine.Below(ship)
	for i, part := range w.Engine.Below(design.Spawn(w.Engine)) {
		points, faces := geometryOf(w, part).Faces()
		wantPoints, wantFaces := geometryOf(original, parts[i]).Faces()
		if !reflect.DeepEqual(points, wantPoints) || !reflect.DeepEqual(faces, wantFaces) {
			t.Errorf("part %d differs", i)
		}
	}
	w.Want("entities", float64(population(w)), float64(1+len(parts)), 0)
}

func TestEqualGeometryIsStoredAndLoadedOnce(t *testing.T) {
	original, w := physicstest.New(t, physics.Config{}), physicstest.New(t, physics.Config{})
	shared := original.Engine.AddGeometry(torus(10, single))
	twin := original.Engine.AddGeometry(torus(10, single))
	design := reload(original, original.Spawn(c.Body{Kind: c.Static}, shared, child{shared}, child{twin}))
	w.Want("meshes in the file", float64(bytes.Count(design.Format(), []byte("indices"))), 1, 0)
	first, second := design.Spawn(w.Engine), design.Spawn(w.Engine)
	for _, part := range w.Engine.Below(second) {
		if geometryOf(w, part) != geometryOf(w, first) {
			t.Error("a part has a mesh of its own")
		}
	}
}

func TestTooManyTrianglesAreRefusedUnbuilt(t *testing.T) {
	indices := base64.StdEncoding.EncodeToString(make([]byte, 3*(blueprint.MaxTriangles+1)))
	_, err := blueprint.Parse([]byte(withGeometry(triangle + `, "indices": ["` + indices + `"]`)))
	wantError(t, err, "line 4: geometry[0]: the meshes have more triangles than the limit")
}

func BenchmarkImportedShip(b *testing.B) {
	w := physicstest.New(b, physics.Config{})
	ship := spawnImport(w, 500)
	text := must(blueprint.Capture(w.Engine, ship)).Format()
	for name, call := range map[string]func(){
		"Capture": func() { must(blueprint.Capture(w.Engine, ship)) },
		"Parse":   func() { must(blueprint.Parse(text)) },
	} {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				call()
			}
			b.ReportMetric(float64(len(text)), "file-bytes")
		})
	}
}
