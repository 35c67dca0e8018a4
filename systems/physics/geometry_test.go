package physics_test

import (
	"math"
	"math/rand/v2"
	"testing"

	c "github.com/clinker-physics/clinker/components"
	"github.com/clinker-physics/clinker/physicstest"
	"github.com/clinker-physics/clinker/systems/physics"
)

// cloud reads three bytes a point. So coarse a grid makes repeated, collinear and coplanar points common.
func cloud(data []byte, stretch, shear, shift float64) (points []vec) {
	for ; len(data) >= 3; data = data[3:] {
		x, y, z := float64(int8(data[0]))/64, float64(int8(data[1]))/64, float64(int8(data[2]))/64
		points = append(points, vec{x + shift, y*stretch + x*shear, z + y*shear})
	}
	return points
}

func FuzzGeometry(f *testing.F) {
	random := rand.New(rand.NewPCG(1, 2))
	for _, count := range []int{4, 9, 40, 300} {
		data := make([]byte, 3*count)
		for i := range data {
			data[i] = byte(random.Uint32())
		}
		f.Add(data, 1.0, 0.0, 0.0)
		f.Add(data, 0.01, 0.7, 900.0)
		f.Add(data, math.NaN(), 0.0, 0.0)
	}
	f.Add([]byte("xx\x8fX\aA\xaa0\x98x9\x03  \xca"), 0.0005, 0.7, 4500.0) // a thin plate at a slant
	f.Fuzz(func(t *testing.T, data []byte, stretch, shear, shift float64) {
		points, triangles, heights := cloud(data, stretch, shear, shift), [][3]int{}, []float32{}
		for i, p := range points {
			triangles = append(triangles, [3]int{int(data[3*i]) % len(points), int(data[3*i+1]) % len(points), i})
			heights = append(heights, float32(p[1]))
		}
		w := physicstest.New(t, physics.Config{Workers: 1})
		if hull, err := physics.NewHull(points); err == nil {
			checkHull(t, hull, points)
			w.Spawn(w.Engine.AddGeometry(hull), c.At(-shift, 1, 0), c.Body{}, c.Collider{}, c.Mass{}, c.Buoyant{})
		}
		if mesh, err := physics.NewMesh(points, triangles); err == nil {
			w.Spawn(w.Engine.AddGeometry(mesh), c.At(-shift, 0, 0), c.Collider{})
		}
		if field, err := physics.NewHeightField(heights[:len(heights)/4*4], 4, 1+shear); err == nil {
			w.Spawn(w.Engine.AddGeometry(field), c.Collider{})
		}
		w.Spawn(c.Water{})
		crate(w, vec{0, 1, 0.5})
		w.Tick(4)
		w.TakeProblems() // A hull may be too thin or too large to be a body.
		wantFinite(t, w)
	})
}

// checkHull wants a closed surface that holds the points, within the builder's grain.
func checkHull(t *testing.T, hull *physics.Geometry, points []vec) {
	vertices, faces := hull.Faces()
	edges := map[[2]int32]bool{}
	for _, face := range faces {
		for i, corner := range face {
			edges[[2]int32{corner, face[(i+1)%len(face)]}] = true
		}
	}
	if euler := len(vertices) - len(edges)/2 + len(faces); euler != 2 {
		t.Fatalf("V − E + F is %d", euler)
	}
	for _, direction := range []vec{{1, 0, 0}, {0, -1, 0}, {0, 0, 1}, {1, 1, 1}, {-1, 2, -3}} {
		extent := func(points []vec) (most float64) {
			most = math.Inf(-1)
			for _, p := range points {
				most = max(most, p.Dot(direction))
			}
			return most
		}
		want, size := extent(points), 0.0
		for _, p := range points {
			size = max(size, p.Sub(points[0]).Len())
		}
		if got := extent(vertices); got > want || got < want-0.01*size*direction.Len() {
			t.Fatalf("along %v the hull reaches %g and the points %g", direction, got, want)
		}
	}
}

func wantFinite(t *testing.T, w *physicstest.World) {
	t.Helper()
	for b := range w.Engine.Bodies() {
		v := b.Velocity()
		if sum := b.Position().Len() + b.Rotation().Len() + v.Linear.Len() + v.Angular.Len(); !(sum < math.Inf(1)) {
			t.Fatalf("after tick %d: %s", w.Engine.Ticks(), physicstest.Describe(b))
		}
	}
}
