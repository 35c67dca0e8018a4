package hydro

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/clinker-physics/clinker/internal/figure"
	"github.com/clinker-physics/clinker/internal/geom"
	"github.com/clinker-physics/clinker/internal/shape"
	"github.com/clinker-physics/clinker/internal/soup"
)

func meshPiece(s soup.Soup) Piece {
	return Piece{Pose: geom.Pose{Rotation: geom.Identity}, Shape: shape.Shape{Kind: shape.Surface, Size: geom.Splat(1), Mesh: s.Mesh()}}
}

// boxPiece is a polytope, whose waterplane is exact. A block's spread is not.
func boxPiece(center, half geom.Vec3) Piece {
	box := shape.Shape{Kind: shape.Polytope, Size: half, Hull: shape.Cube}
	return Piece{Pose: geom.Pose{Position: center, Rotation: geom.Identity}, Shape: box}
}

func hullOf(pieces ...Piece) *Hull { return NewCarving(pieces, nil).Hull(nil, new(Scratch)) }

func TestMeshIsCutAsTheSameSolidInBoxesIs(t *testing.T) {
	mesh := hullOf(meshPiece(figure.Tub(geom.Vec3{X: 9, Y: 3, Z: 4}, 0.5)))
	boxes := hullOf(
		boxPiece(geom.Vec3{Y: 0.25}, geom.Vec3{X: 4.5, Y: 0.25, Z: 2}),
		boxPiece(geom.Vec3{Y: 1.75, Z: 1.75}, geom.Vec3{X: 4.5, Y: 1.25, Z: 0.25}),
		boxPiece(geom.Vec3{Y: 1.75, Z: -1.75}, geom.Vec3{X: 4.5, Y: 1.25, Z: 0.25}),
		boxPiece(geom.Vec3{X: 4.25, Y: 1.75}, geom.Vec3{X: 0.25, Y: 1.25, Z: 1.5}),
		boxPiece(geom.Vec3{X: -4.25, Y: 1.75}, geom.Vec3{X: 0.25, Y: 1.25, Z: 1.5}))
	if len(mesh.Regions) < 12 {
		t.Fatalf("the mesh has %d regions, too few to follow a wave", len(mesh.Regions))
	}
	random := rand.New(rand.NewPCG(3, 4))
	for range 500 {
		normal := geom.Vec3{X: random.NormFloat64(), Y: random.NormFloat64(), Z: random.NormFloat64()}.Unit()
		plane := geom.Through(geom.Vec3{Y: 3 * random.Float64()}, normal)
		var got, want Cut
		mesh.Cut(plane, &got)
		boxes.Cut(plane, &want)
		got.Waterplane.AddScaled(&want.Waterplane, -1)
		if math.Abs(got.Volume-want.Volume) > 1e-7 || !got.Moment.Sub(want.Moment).Within(1e-7) ||
			math.Abs(got.Waterplane.Amount) > 1e-6 || !got.Waterplane.Second.Diagonal.Within(1e-5) {
			t.Fatalf("under %v lies %v, want %v", plane, got, want)
		}
	}
}

// Any plane through its centre halves a solid that is symmetric about that.
func TestPlaneThroughItsCentreHalvesATorus(t *testing.T) {
	random := rand.New(rand.NewPCG(5, 6))
	for _, sides := range []int{8, 32, 200} {
		hull := hullOf(meshPiece(figure.Torus(4, 1, sides)))
		normals := []geom.Vec3{geom.Axis(0), geom.Axis(1), geom.Axis(2)} // These pass right through vertices.
		for range 20 {
			normals = append(normals, geom.Vec3{X: random.NormFloat64(), Y: random.NormFloat64(), Z: random.NormFloat64()}.Unit())
		}
		for _, normal := range normals {
			var cut Cut
			hull.Cut(geom.Plane{Normal: normal}, &cut)
			if math.Abs(cut.Volume/hull.Volume-0.5) > 1e-9 {
				t.Errorf("with %d sides, %g of it is behind %v", sides, cut.Volume/hull.Volume, normal)
			}
		}
	}
}

func TestWhatOverlapsAMeshCountsOnce(t *testing.T) {
	mesh := meshPiece(figure.Box(geom.Vec3{}, geom.Vec3{X: 2, Y: 0.5, Z: 1}))
	tub := meshPiece(figure.Tub(geom.Vec3{X: 4, Y: 2, Z: 4}, 0.5))
	for name, c := range map[string]struct {
		pieces []Piece
		want   float64
	}{
		"a box half in it":        {[]Piece{boxPiece(geom.Vec3{X: 2}, geom.Splat(0.5)), mesh}, 8.5},
		"a larger box half over":  {[]Piece{boxPiece(geom.Vec3{X: 2}, geom.Splat(2)), mesh}, 68},
		"another mesh half in it": {[]Piece{meshPiece(figure.Box(geom.Vec3{X: 2}, geom.Splat(0.5))), mesh}, 8.5},
		"a box in its hollow":     {[]Piece{boxPiece(geom.Vec3{Y: 1.25}, geom.Splat(0.5)), tub}, 32 - 13.5 + 1},
	} {
		if got := hullOf(c.pieces...).Volume; math.Abs(got/c.want-1) > 0.01 {
			t.Errorf("with %s the volume is %g, want %g", name, got, c.want)
		}
	}
}
