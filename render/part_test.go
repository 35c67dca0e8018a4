package render_test

import (
	"maps"
	"slices"
	"testing"

	c "github.com/clinker-physics/clinker/components"
	clinker "github.com/clinker-physics/clinker/ecs"
	"github.com/clinker-physics/clinker/physicstest"
	"github.com/clinker-physics/clinker/render"
	"github.com/clinker-physics/clinker/systems/physics"
	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"
	"github.com/mlange-42/arche/ecs"
)

// wantOnCollider casts a ray at each vertex of a curved shape, and near each corner of each triangle of any other, since
// a ray at an edge may meet either face.
func wantOnCollider(w *physicstest.World, mesh render.Mesh, matrix mgl32.Mat4, curved bool) {
	const standoff = 0.05
	all := triangles(mesh)
	for i, index := range mesh.Indices {
		point, normal := mesh.Positions[index], mesh.Normals[index]
		corners := all[i/3]
		onRim := normal.Y() == 0 || mgl32.Abs(normal.Y()) == 1
		inward := corners[0].Add(corners[1]).Add(corners[2]).Mul(1.0 / 3).Sub(corners[i%3]).Mul(0.01)
		switch {
		case curved && normal.Y() == 0:
			point[1] *= 0.999
		case !curved || onRim && (point.X() != 0 || point.Z() != 0):
			point = point.Add(mgl32.Vec3{float32(inward[0]), float32(inward[1]), float32(inward[2])})
		}
		target := double(mgl32.TransformCoordinate(point, matrix))
		outward := double(mgl32.TransformNormal(normal, matrix)).Normalize()
		hit, _ := w.Engine.Raycast(physics.Ray{Origin: target.Add(outward.Mul(standoff)), Direction: outward.Mul(-1)}, physics.Filter{})
		w.Want("distance to the collider", hit.Distance, standoff, 1e-4)
		w.Want("error of the normal", hit.Normal.Sub(outward).Len(), 0, 2e-3)
	}
}

func TestTrianglesLieWhereRaysHit(t *testing.T) {
	turned := func(angle float64, axis mgl64.Vec3) mgl64.Quat { return mgl64.QuatRotate(angle, axis.Normalize()) }
	w := physicstest.New(t, physics.Config{})
	all := solids(w.Engine)
	all["plane"] = solid{shape: c.Plane()}
	all["height field"] = solid{shape: w.Engine.AddGeometry(must(physics.NewHeightField([]float32{0, 0.3, 0, 0.2, 0, 0.5}, 3, 2)))}
	for name, s := range all {
		body := w.Spawn(c.Body{Kind: c.Static}, c.Transform{Position: mgl64.Vec3{3, 4, 5}, Rotation: turned(1, mgl64.Vec3{1, 2, 3}), Scale: 2})
		group := w.Spawn(c.Parent{Entity: body}, c.Transform{Position: mgl64.Vec3{1, 0, 0}, Rotation: turned(2, mgl64.Vec3{0, 1, 1}), Scale: 0.25})
		w.Spawn(c.Parent{Entity: group}, c.Transform{Position: mgl64.Vec3{0, 2, 1}, Scale: 3}, s.shape, c.Collider{})
		w.Tick(1)
		parts := slices.Collect(render.Parts(w.Engine, 1))
		if len(parts) != 1 {
			t.Fatalf("%s: %d parts", name, len(parts))
		}
		t.Log(name)
		options := render.Options{Sides: 10, Crease: c.Some(0.0), PlaneWidth: 20}
		wantOnCollider(w, must(render.FromShape(w.Engine, parts[0].Shape, options)), clinker.Matrix(parts[0].Transform), s.curved)

		// The other way: the component's own shape, with the scale in the matrix.
		scaled, _ := w.Engine.RenderTransform(parts[0].Entity, 1)
		wantOnCollider(w, must(render.FromShape(w.Engine, s.shape, options)), clinker.Matrix(scaled), s.curved)
		w.Engine.Remove(body)
	}
}

func TestPartsArePlacedBetweenTicks(t *testing.T) {
	w := physicstest.New(t, physics.Config{TimeStep: 0.01})
	w.Spawn(c.Body{Kind: c.Kinematic}, c.Velocity{Linear: mgl64.Vec3{10, 0, 0}}, c.Sphere(1))
	w.Tick(3)
	parts := slices.Collect(render.Parts(w.Engine, 0.25))
	w.Want("x", parts[0].Transform.Position.X(), 10*0.0225, 1e-6)
}

func TestPartsInheritColoursAndLeaveOutWhatIsNotSeen(t *testing.T) {
	w := physicstest.New(t, physics.Config{})
	painted := func(color uint32) c.Appearance { return c.Appearance{Color: c.Some(color)} }
	box := c.Box(1, 1, 1)
	body := w.Spawn(c.Body{Kind: c.Kinematic}, painted(1))
	inBody := c.Parent{Entity: body}
	inGroup := c.Parent{Entity: w.Spawn(inBody, painted(2))}
	want := map[ecs.Entity]c.Optional[uint32]{
		w.Spawn(inBody, box):                      c.Some[uint32](1),
		w.Spawn(inGroup, box):                     c.Some[uint32](2),
		w.Spawn(inGroup, box, painted(3)):         c.Some[uint32](3),
		w.Spawn(c.At(9, 0, 0), box, c.Collider{}): {},
	}
	w.Spawn(inBody, box, c.Appearance{Hidden: true})
	w.Spawn(inBody, box, c.Collider{Sensor: true})
	w.Spawn(inBody, box, c.Compartment{})
	w.Spawn(c.Body{Kind: c.Static}, c.Appearance{Hidden: true}, clinker.Child{box})
	w.Tick(1)
	got := map[ecs.Entity]c.Optional[uint32]{}
	for part := range render.Parts(w.Engine, 1) {
		got[part.Entity] = part.Color
	}
	if !maps.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
	allocations := testing.AllocsPerRun(5, func() {
		for range render.Parts(w.Engine, 1) {
		}
	})
	w.Want("allocations", allocations, 0, 0)
}

// An octahedron that is half as dense as water floats on its middle.
func TestFloatingMeshIsDrawnHalfUnderTheSea(t *testing.T) {
	w := physicstest.New(t, physics.Config{})
	w.Spawn(c.Water{Level: 3, Density: 1000})
	flattened := []mgl64.Vec3{{1, 0, 0}, {-1, 0, 0}, {0, 0.25, 0}, {0, -0.25, 0}, {0, 0, 1}, {0, 0, -1}}
	hull := w.Engine.AddGeometry(must(physics.NewMesh(flattened, octahedronFaces)))
	w.Spawn(c.Body{}, c.Transform{Position: mgl64.Vec3{0, 3.4, 0}, Scale: 2}, hull, c.Mass{Density: 500}, c.Buoyant{})
	w.Run(20)
	parts := slices.Collect(render.Parts(w.Engine, 1))
	if len(parts) != 1 {
		t.Fatalf("%d parts", len(parts))
	}
	var heights []float64
	for _, position := range must(render.FromShape(w.Engine, parts[0].Shape, render.Options{})).Positions {
		heights = append(heights, double(mgl32.TransformCoordinate(position, clinker.Matrix(parts[0].Transform))).Y())
	}
	w.Want("the keel", slices.Min(heights), 2.5, 0.005)
	w.Want("the top", slices.Max(heights), 3.5, 0.005)
}

func TestReplacedHeightFieldKeepsItsShapeAndHasNewGeometry(t *testing.T) {
	w := physicstest.New(t, physics.Config{})
	ground := w.Engine.AddGeometry(must(physics.NewHeightField([]float32{0, 0, 0, 0}, 2, 1)))
	w.Spawn(c.Body{Kind: c.Static}, ground, c.Collider{})
	w.Tick(1)
	before := slices.Collect(render.Parts(w.Engine, 1))[0]
	w.Engine.ReplaceHeightField(ground, must(physics.NewHeightField([]float32{2, 2, 2, 2}, 2, 1)))
	after := slices.Collect(render.Parts(w.Engine, 1))[0]
	if after.Shape != before.Shape || after.Geometry == before.Geometry {
		t.Errorf("it was %+v, and is %+v", before, after)
	}
	for _, position := range must(render.FromGeometry(after.Geometry, after.Shape, render.Options{})).Positions {
		w.Want("height", float64(position.Y()), 2, 0)
	}
}
