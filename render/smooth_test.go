package render_test

import (
	"math"
	"slices"
	"testing"

	c "github.com/clinker-physics/clinker/components"
	"github.com/clinker-physics/clinker/render"
	"github.com/clinker-physics/clinker/systems/physics"
	"github.com/go-gl/mathgl/mgl64"
)

// fromSoup draws a mesh whose triangles share no vertex, as in an STL file.
func fromSoup(soup [][3]mgl64.Vec3, options render.Options) render.Mesh {
	var vertices []mgl64.Vec3
	var faces [][3]int
	for i, t := range soup {
		vertices = append(vertices, t[:]...)
		faces = append(faces, [3]int{3 * i, 3*i + 1, 3*i + 2})
	}
	return must(render.FromGeometry(must(physics.NewMesh(vertices, faces)), c.Shape{Kind: c.MeshShape}, options))
}

func soupOf(shape c.Shape, sides int) [][3]mgl64.Vec3 {
	return triangles(must(render.FromShape(nil, shape, render.Options{Sides: sides})))
}

func TestDrumIsSmoothAroundAndSharpAtItsRims(t *testing.T) {
	const sides = 16
	front := soupOf(c.Cylinder(1, 2), sides)
	both := slices.Clone(front)
	for _, t := range front {
		both = append(both, [3]mgl64.Vec3{t[0], t[2], t[1]})
	}
	for layers, soup := range map[int][][3]mgl64.Vec3{1: front, 2: both} {
		mesh := fromSoup(soup, render.Options{})
		wantOutward(t, mesh)
		if len(mesh.Positions) != layers*(4*sides+2) {
			t.Errorf("%d layers have %d vertices", layers, len(mesh.Positions))
		}
		for i, normal := range mesh.Normals {
			radial := double(mesh.Positions[i])
			radial[1] = 0
			alignment := max(math.Abs(double(normal).Dot(radial)), math.Abs(double(normal).Y()))
			if alignment < 1-1e-6 {
				t.Fatalf("the normal at %v is %v, along neither the radius nor the axis", mesh.Positions[i], normal)
			}
		}
	}
}

func TestCreaseAngleDecidesWhichEdgesAreSharp(t *testing.T) {
	cube := soupOf(c.Box(1, 1, 1), 0)
	for crease, want := range map[float64]int{0: 24, 1.5: 24, 1.6: 8, math.Pi: 8} {
		mesh := fromSoup(cube, render.Options{Crease: c.Some(crease)})
		if len(mesh.Positions) != want {
			t.Errorf("with a crease of %g a cube has %d vertices, want %d", crease, len(mesh.Positions), want)
		}
	}
	// Two triangles of a face meet at some corners and one at others, which must not tilt the mean.
	round := fromSoup(cube, render.Options{Crease: c.Some(math.Pi)})
	for i, normal := range round.Normals {
		if normal.Sub(round.Positions[i].Normalize()).Len() > 1e-6 {
			t.Errorf("the normal at %v is %v", round.Positions[i], normal)
		}
	}
}

func TestNeedleHasNoNormalThatPointsIntoIt(t *testing.T) {
	needle := soupOf(c.Sphere(1), 4)
	for i := range needle {
		for k := range 3 {
			needle[i][k] = mgl64.Vec3{needle[i][k].X() + 3*needle[i][k].Y(), 100 * needle[i][k].Y(), needle[i][k].Z()}
		}
	}
	wantOutward(t, fromSoup(needle, render.Options{Crease: c.Some(math.Pi)}))
}

func TestHeightFieldHasTheNormalsOfItsFormula(t *testing.T) {
	const side, spacing, k = 400, 0.05, 0.7 // 318,402 triangles of y = sin(k·x)
	heights := make([]float32, side*side)
	for i := range heights {
		x := (float64(i%side) - (side-1)/2.0) * spacing
		heights[i] = float32(math.Sin(k * x))
	}
	mesh := must(render.FromGeometry(must(physics.NewHeightField(heights, side, spacing)), c.Shape{Kind: c.MeshShape}, render.Options{}))
	if len(mesh.Positions) != side*side || len(mesh.Indices) != 6*(side-1)*(side-1) {
		t.Fatalf("%d vertices and %d indices", len(mesh.Positions), len(mesh.Indices))
	}
	for i, position := range mesh.Positions {
		want := mgl64.Vec3{-k * math.Cos(k*float64(position.X())), 1, 0}.Normalize()
		if double(mesh.Normals[i]).Sub(want).Len() > k*k*spacing/2 { // the error of a one-sided difference, as at the border
			t.Fatalf("the normal at %v is %v, want %v", position, mesh.Normals[i], want)
		}
	}
}
