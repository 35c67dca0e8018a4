package hydro

import (
	"math"
	"math/rand/v2"
	"reflect"
	"testing"

	"github.com/clinker-physics/clinker/internal/geom"
	"github.com/clinker-physics/clinker/internal/shape"
)

func randomVec(r *rand.Rand) geom.Vec3 {
	return geom.Vec3{X: r.NormFloat64(), Y: r.NormFloat64(), Z: r.NormFloat64()}
}

func randomPiece(r *rand.Rand, key int, spread float64) Piece {
	size := geom.Vec3{X: 0.2 + r.Float64(), Y: 0.2 + r.Float64(), Z: 0.2 + r.Float64()}
	shapes := []shape.Shape{
		shape.NewBox(size), {Kind: shape.Polytope, Size: size, Hull: shape.Wedge}, {Kind: shape.Sphere, Size: geom.Vec3{X: size.X}},
		{Kind: shape.Capsule, Size: size}, {Kind: shape.Cylinder, Size: size},
	}
	return Piece{Key: uint64(key), Pose: geom.Pose{Position: randomVec(r).Scale(spread), Rotation: geom.Turn(randomVec(r))}, Shape: shapes[key%len(shapes)]}
}

func (p *Piece) holds(point geom.Vec3) bool {
	v, size := p.Pose.Unapply(point), p.Shape.Size
	inBox := v.Abs().Sub(size).Greatest() < 0
	switch p.Shape.Kind {
	case shape.Box:
		return inBox
	case shape.Polytope:
		return inBox && v.Y/size.Y < v.X/size.X
	case shape.Cylinder:
		return math.Abs(v.Y) < size.Y && v.With(1, 0).Len() < size.X
	}
	return v.With(1, max(0, math.Abs(v.Y)-size.Y)).Len() < size.X
}

// count integrates over a low-discrepancy set of points.
func count(pieces []Piece, bounds geom.Box, plane geom.Plane) (sum Cut) {
	const samples = 60000
	half := bounds.Half()
	for i := range samples {
		spot := func(step float64) float64 { _, f := math.Modf(step * float64(i)); return 2*f - 1 }
		point := bounds.Center().Add(half.Mul(geom.Vec3{X: spot(0.8191725133961645), Y: spot(0.6710436067037893), Z: spot(0.5497004779019703)}))
		for j := 0; j < len(pieces) && plane.Height(point) < 0; j++ {
			if pieces[j].holds(point) {
				sum.addVolume(8*half.X*half.Y*half.Z/samples, point)
				break
			}
		}
	}
	return sum
}

func cutOf(h *Hull, plane geom.Plane) (sum Cut) {
	h.Cut(plane, &sum)
	return sum
}

func TestCutAgreesWithCountingPoints(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 1))
	for trial := range 60 {
		pieces, tolerance := []Piece{randomPiece(r, trial, 0.1)}, 0.004
		for i := 1; trial >= 40 && i < 5; i++ {
			pieces, tolerance = append(pieces, randomPiece(r, trial+i, 0.6)), 0.015 // Curved ones get flat faces.
		}
		hull := new(Baker).Bake(pieces, nil)
		plane := geom.Plane{Normal: randomVec(r).Unit(), Offset: r.NormFloat64() / 3}
		got, want := cutOf(hull, plane), count(pieces, hull.Bounds(), plane)
		whole := cutOf(hull, geom.Plane{Normal: plane.Normal, Offset: 99}).Volume
		if !(math.Abs(got.Volume-want.Volume) < tolerance*whole) || !got.Moment.Sub(want.Moment).Within(tolerance*whole) {
			t.Errorf("trial %d: volume %.4f at %.4f, want %.4f at %.4f", trial, got.Volume, got.Center(), want.Volume, want.Center())
		}
	}
}

func TestTwoSidesOfACutMakeTheWholeAndTheWaterplaneIsItsRate(t *testing.T) {
	const step = 1e-5
	r := rand.New(rand.NewPCG(2, 2))
	for trial := range 500 {
		piece := randomPiece(r, trial, 0.1)
		hull, plane := new(Baker).Bake([]Piece{piece}, nil), geom.Plane{Normal: randomVec(r).Unit(), Offset: r.NormFloat64() / 3}
		if trial%3 == 0 { // along and across the shape's own axes
			plane.Normal = piece.Pose.Rotation.Rotate(geom.Axis(trial / 15 % 3))
		}
		under, over := cutOf(hull, plane), cutOf(hull, plane.Flipped())
		if whole := piece.Shape.Moments().Amount; !(math.Abs(under.Volume+over.Volume-whole) < 1e-6*whole) {
			t.Fatalf("trial %d: %g + %g, want %g", trial, under.Volume, over.Volume, whole)
		}
		deeper := cutOf(hull, geom.Plane{Normal: plane.Normal, Offset: plane.Offset + step})
		area, first := (deeper.Volume-under.Volume)/step, deeper.Moment.Sub(under.Moment).Scale(1/step)
		if !(math.Abs(area-under.Waterplane.Amount) < 0.01) || !first.Sub(under.Waterplane.First).Within(0.01) {
			t.Fatalf("trial %d: waterplane %+v, want %g and %v", trial, under.Waterplane, area, first)
		}
	}
}

func TestLappedPlanksDisplaceTheirUnion(t *testing.T) {
	r := rand.New(rand.NewPCG(3, 3))
	var pieces []Piece
	for i := range 150 {
		at := geom.Vec3{X: float64(i%15) * 0.37, Z: float64(i/15) * 0.18}
		pieces = append(pieces, Piece{Key: uint64(i), Pose: geom.Pose{Position: at, Rotation: geom.Turn(randomVec(r).Scale(0.1))}, Shape: shape.NewBox(geom.Vec3{X: 0.2, Y: 0.05, Z: 0.1})})
	}
	var baker Baker
	hull, plane := baker.Bake(pieces, nil), geom.Plane{Normal: geom.Axis(1), Offset: 0.01}
	var exact Cut // from every sliver, which the hull does not keep
	for _, p := range baker.pieces {
		for _, s := range baker.arena.carve(p, baker.neighbours(p)) {
			newPolyhedron(s).cut(plane, &exact)
		}
	}
	if got := cutOf(hull, plane).Volume; !(math.Abs(got/exact.Volume-1) < 0.005) {
		t.Errorf("volume %g, want %g", got, exact.Volume)
	}
}

func TestHullDoesNotDependOnTheEditsThatLedToIt(t *testing.T) {
	r := rand.New(rand.NewPCG(4, 4))
	var baker Baker
	pieces := make([]Piece, 10)
	for i := range pieces {
		pieces[i] = randomPiece(r, i, 1.5)
	}
	for edit := range 12 {
		pieces[edit%len(pieces)] = randomPiece(r, edit%len(pieces), 1.5)
		some := pieces[r.IntN(3):]
		if !reflect.DeepEqual(baker.Bake(some, nil), new(Baker).Bake(some, nil)) {
			t.Fatalf("edit %d", edit)
		}
	}
}
