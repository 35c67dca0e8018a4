package render_test

import (
	"math"
	"strings"
	"testing"

	c "github.com/clinker-physics/clinker/components"
	"github.com/clinker-physics/clinker/physicstest"
	"github.com/clinker-physics/clinker/render"
	"github.com/clinker-physics/clinker/systems/physics"
	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func double(v mgl32.Vec3) mgl64.Vec3 { return mgl64.Vec3{float64(v[0]), float64(v[1]), float64(v[2])} }

func triangles(mesh render.Mesh) (all [][3]mgl64.Vec3) {
	all = make([][3]mgl64.Vec3, len(mesh.Indices)/3)
	for i, index := range mesh.Indices {
		all[i/3][i%3] = double(mesh.Positions[index])
	}
	return all
}

func areaVector(t [3]mgl64.Vec3) mgl64.Vec3 { return t[1].Sub(t[0]).Cross(t[2].Sub(t[0])).Mul(0.5) }

// measure finds the volume by the divergence theorem, so it is negative if the triangles face inward.
func measure(mesh render.Mesh) (volume, area float64) {
	for _, t := range triangles(mesh) {
		volume += areaVector(t).Dot(t[0]) / 3
		area += areaVector(t).Len()
	}
	return volume, area
}

func wantClosed(t *testing.T, mesh render.Mesh) {
	t.Helper()
	uses := map[[2]mgl64.Vec3]int{}
	for _, corners := range triangles(mesh) {
		for k := range 3 {
			uses[[2]mgl64.Vec3{corners[k], corners[(k+1)%3]}]++
		}
	}
	for edge, count := range uses {
		back := uses[[2]mgl64.Vec3{edge[1], edge[0]}]
		if count != 1 || back != 1 {
			t.Fatalf("edge %v is run %d times one way and %d the other", edge, count, back)
		}
	}
}

// wantOutward also fails for a triangle with no area.
func wantOutward(t *testing.T, mesh render.Mesh) {
	t.Helper()
	all := triangles(mesh)
	for i, index := range mesh.Indices {
		normal := double(mesh.Normals[index])
		if !(math.Abs(normal.Len()-1) < 1e-6 && normal.Dot(areaVector(all[i/3])) > 0) {
			t.Fatalf("triangle %v has the normal %v", all[i/3], normal)
		}
	}
}

var (
	octahedron      = []mgl64.Vec3{{1, 0, 0}, {-1, 0, 0}, {0, 1, 0}, {0, -1, 0}, {0, 0, 1}, {0, 0, -1}}
	octahedronFaces = [][3]int{{0, 2, 4}, {2, 1, 4}, {1, 3, 4}, {3, 0, 4}, {2, 0, 5}, {1, 2, 5}, {3, 1, 5}, {0, 3, 5}}
)

type solid struct {
	shape        c.Shape
	volume, area float64
	curved       bool
}

func solids(engine *physics.Engine) map[string]solid {
	const pi = math.Pi
	hull := engine.AddGeometry(must(physics.NewHull(octahedron)))
	hull.Size = mgl64.Vec3{1, 2, 3}
	mesh := engine.AddGeometry(must(physics.NewMesh(octahedron, octahedronFaces)))
	mesh.Size = mgl64.Vec3{2, 2, 2}
	return map[string]solid{
		"box":            {c.Box(1, 2, 3), 48, 88, false},
		"wedge":          {c.Wedge(2, 1.5, 1), 12, 12 + 2*(3+4+5), false},
		"stretched hull": {hull, 8, 4 * math.Sqrt(4+9+36), false},
		"mesh":           {mesh, 32.0 / 3, 16 * math.Sqrt(3), false},
		"sphere":         {c.Sphere(2), 32 * pi / 3, 16 * pi, true},
		"capsule":        {c.Capsule(1, 2), 4*pi/3 + 4*pi, 4*pi + 8*pi, true},
		"round capsule":  {c.Capsule(1, 0), 4 * pi / 3, 4 * pi, true},
		"cylinder":       {c.Cylinder(2, 0.5), 4 * pi, 8*pi + 4*pi, true},
	}
}

func TestSolidsAreClosedAndFaceOutward(t *testing.T) {
	w := physicstest.New(t, physics.Config{})
	for name, s := range solids(w.Engine) {
		t.Run(name, func(t *testing.T) {
			for _, sides := range []int{0, 3, 4, 7, 240} {
				mesh := must(render.FromShape(w.Engine, s.shape, render.Options{Sides: sides}))
				wantClosed(t, mesh)
				wantOutward(t, mesh)
			}
		})
	}
}

// An inscribed polygon falls short of its circle by the inverse square of its sides.
func TestVolumeAndAreaConvergeToTheFormulas(t *testing.T) {
	w := physicstest.New(t, physics.Config{})
	for name, s := range solids(w.Engine) {
		shortfalls := func(sides int) mgl64.Vec2 {
			volume, area := measure(must(render.FromShape(w.Engine, s.shape, render.Options{Sides: sides})))
			return mgl64.Vec2{1 - volume/s.volume, 1 - area/s.area}
		}
		coarse, fine := shortfalls(32), shortfalls(128)
		for i, quantity := range []string{"volume", "area"} {
			if s.curved {
				w.Want(name+": fall of the error in "+quantity, coarse[i]/fine[i], 16, 0.2)
				w.WantBetween(name+": error in "+quantity, fine[i], 0, 0.002)
			} else {
				w.Want(name+": error in "+quantity, coarse[i], 0, 1e-6)
			}
		}
	}
}

func TestPlaneIsASquareOfTheWidthAskedFor(t *testing.T) {
	_, area := measure(must(render.FromShape(nil, c.Plane(), render.Options{PlaneWidth: 30})))
	if area != 900 {
		t.Errorf("its area is %g m²", area)
	}
}

func TestBadInputIsNamed(t *testing.T) {
	w := physicstest.New(t, physics.Config{})
	released := w.Engine.AddGeometry(must(physics.NewHull(octahedron)))
	w.Engine.ReleaseGeometry(released)
	mirrored := w.Engine.AddGeometry(must(physics.NewHull(octahedron)))
	mirrored.Size = mgl64.Vec3{1, -1, 1}
	errorOf := func(_ any, err error) error { return err }
	shape := func(s c.Shape) error { return errorOf(render.FromShape(w.Engine, s, render.Options{})) }
	options := func(o render.Options) error { return errorOf(render.FromShape(nil, c.Sphere(1), o)) }
	for cause, errs := range map[string][]error{
		"Shape.Size":   {shape(c.Shape{}), shape(c.Sphere(math.NaN())), shape(c.Capsule(1, -1)), shape(c.Cylinder(1, math.Inf(1))), shape(mirrored)},
		"Shape.Kind":   {shape(c.Shape{Kind: 99})},
		"Shape.Handle": {shape(released), errorOf(render.FromShape(nil, released, render.Options{}))},
		"Sides":        {options(render.Options{Sides: 2}), options(render.Options{Sides: 1 << 30})},
		"Crease":       {options(render.Options{Crease: c.Some(30.0)})},
		"PlaneWidth":   {options(render.Options{PlaneWidth: -1})},
		"FromGeometry": {errorOf(render.FromGeometry(nil, released, render.Options{}))},
		"cells":        {errorOf(render.NewSea(w.Engine, w.Buoyancy, 10, 0)), errorOf(render.NewSea(w.Engine, w.Buoyancy, 10, 1<<20))},
		"width":        {errorOf(render.NewSea(w.Engine, w.Buoyancy, math.NaN(), 10))},
		"buoyancy":     {errorOf(render.NewSea(w.Engine, nil, 10, 10))},
	} {
		for i, err := range errs {
			if err == nil || !strings.Contains(err.Error(), cause) {
				t.Errorf("%s, case %d: %v", cause, i, err)
			}
		}
	}
}
