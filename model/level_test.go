package model_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/clinker-physics/clinker/blueprint"
	c "github.com/clinker-physics/clinker/components"
	"github.com/clinker-physics/clinker/internal/figure"
	"github.com/clinker-physics/clinker/internal/geom"
	"github.com/clinker-physics/clinker/model"
	"github.com/clinker-physics/clinker/physicstest"
	"github.com/clinker-physics/clinker/systems/physics"
)

func groundOf(t *testing.T, design *blueprint.Blueprint) (w *physicstest.World, under func(x, z float64) (physics.Hit, bool)) {
	w = physicstest.New(t, physics.Config{})
	must(blueprint.Parse(design.Format())).Spawn(w.Engine)
	w.Tick(1)
	return w, func(x, z float64) (physics.Hit, bool) {
		return w.Engine.Raycast(physics.Ray{Origin: vec{x, 100, z}, Direction: vec{0, -1, 0}}, physics.Filter{})
	}
}

func paved(materials ...string) *model.Model {
	m := new(model.Model)
	for i, material := range materials {
		slab := partOf("slab", figure.Box(geom.Vec3{X: float64(2 * i), Y: 3}, geom.Splat(1)))
		slab.Material = material
		m.Parts = append(m.Parts, slab)
	}
	return m
}

func TestLevelStaysWhereItWasDrawnAndKnowsItsMaterials(t *testing.T) {
	materials := []string{"sand", "", "ice", "sand"}
	m := paved(materials...)
	w, under := groundOf(t, must(m.Level()))
	for i, want := range materials {
		hit, _ := under(float64(2*i), 0)
		if hit.Point.Y() != 4 || m.Materials()[hit.Material] != want {
			t.Errorf("slab %d is at %v, of %q", i, hit.Point, m.Materials()[hit.Material])
		}
	}
	box := crate(w, 0.5, 500, c.At(1, 6, 0))
	w.Run(2)
	w.Want("the height of a crate", w.Body(box).Position().Y(), 4.5, 0.01)
}

func TestLevelWithTooManyMaterialsIsRefused(t *testing.T) {
	var materials []string
	for i := range 256 {
		materials = append(materials, fmt.Sprint(i))
	}
	must(paved(materials[1:]...).Level())
	_, err := paved(materials...).Level()
	if err == nil || !strings.Contains(err.Error(), "256 materials") {
		t.Errorf("the error is %v", err)
	}
}

func TestTransparentPixelOpensTheCellsAroundIt(t *testing.T) {
	const columns, rows = 5, 4
	m := model.HeightMap{Heights: make([]float32, columns*rows), Columns: columns, Spacing: 2, Holes: make([]bool, columns*rows)}
	m.Holes[2*columns+3] = true // at x = 2 and z = 1
	_, under := groundOf(t, must(m.Level()))
	for x := -3.0; x < 4; x += 2 {
		for z := -2.0; z < 3; z += 2 {
			_, solid := under(x, z)
			if open := x > 0 && z >= 0; solid == open {
				t.Errorf("that there is ground at %g, %g is %t", x, z, solid)
			}
		}
	}
}
