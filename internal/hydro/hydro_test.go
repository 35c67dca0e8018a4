package hydro

import (
	"math"
	"math/rand/v2"
	"reflect"
	"slices"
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
	return Piece{Pose: geom.Pose{Position: randomVec(r).Scale(spread), Rotation: geom.Turn(randomVec(r))}, Shape: shapes[key%len(shapes)]}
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

func bake(pieces []Piece) *Hull { return NewCarving(pieces, nil).Hull(nil, new(Scratch)) }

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
		hull := bake(pieces)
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
		hull, plane := bake([]Piece{piece}), geom.Plane{Normal: randomVec(r).Unit(), Offset: r.NormFloat64() / 3}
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
		pieces = append(pieces, Piece{Pose: geom.Pose{Position: at, Rotation: geom.Turn(randomVec(r).Scale(0.1))}, Shape: shape.NewBox(geom.Vec3{X: 0.2, Y: 0.05, Z: 0.1})})
	}
	carving, scratch := NewCarving(pieces, nil), new(Scratch)
	hull, plane := carving.Hull(nil, scratch), geom.Plane{Normal: geom.Axis(1), Offset: 0.01}
	var exact Cut // from every sliver, which the hull does not keep
	for _, p := range carving.ranked {
		rest, cut := carving.carve(p, p.rank, anyPiece, scratch)
		if !cut {
			t.Fatal("a lapped plank was too much to cut")
		}
		for _, s := range rest {
			newPolyhedron(s).cut(plane, &exact)
		}
	}
	if got := cutOf(hull, plane).Volume; !(math.Abs(got/exact.Volume-1) < 0.005) {
		t.Errorf("volume %g, want %g", got, exact.Volume)
	}
}

func TestHullDoesNotDependOnTheEditsThatLedToIt(t *testing.T) {
	r := rand.New(rand.NewPCG(4, 4))
	for _, size := range []int{10, 60} { // The larger is a crowd.
		var carving *Carving
		pieces := make([]Piece, size)
		for i := range pieces {
			pieces[i] = randomPiece(r, i, 1.5)
		}
		for edit := range 12 {
			i, j := r.IntN(size), r.IntN(size)
			pieces[i], pieces[j] = pieces[j], pieces[i]
			pieces[edit%size] = randomPiece(r, edit, 1.5)
			pieces[r.IntN(size)] = pieces[j]
			some := pieces[r.IntN(3):]
			carving = NewCarving(some, carving)
			if edit%3 == 2 {
				carving.Advance(size/2, new(Scratch))
			} else if !reflect.DeepEqual(carving.Hull(nil, new(Scratch)), bake(some)) {
				t.Fatalf("edit %d of %d pieces", edit, size)
			}
		}
	}
}

func TestCrowdDisplacesItsUnion(t *testing.T) {
	r := rand.New(rand.NewPCG(5, 5))
	for kind := range 6 {
		var pieces []Piece
		for i := range 100 {
			p := randomPiece(r, kind+i*(kind/5), 0.4)
			if kind == 0 {
				p.Pose.Rotation = geom.Identity
			}
			pieces = append(pieces, p)
		}
		hull, plane := bake(pieces), geom.Plane{Normal: randomVec(r).Unit(), Offset: 0.2}
		got, want := cutOf(hull, plane), count(pieces, hull.Bounds(), plane)
		if !(math.Abs(got.Volume-want.Volume) < 0.015*hull.Volume) || !got.Center().Sub(want.Center()).Within(0.03) {
			t.Errorf("kind %d: volume %.3f at %.3f, want %.3f at %.3f", kind, got.Volume, got.Center(), want.Volume, want.Center())
		}
	}
}

// area returns that of the panels that face along a direction.
func area(h *Hull, direction geom.Vec3) (sum float64) {
	for _, band := range h.Bands {
		for _, row := range band.Rows {
			for lane := range band.Regions {
				p := row.At(lane)
				sum += max(0, p.Normal.Geom().Dot(direction)) * float64(p.Area)
			}
		}
	}
	return sum
}

func TestCrowdedFacesAreShelteredByTheirShare(t *testing.T) {
	at := func(x, y, z float64, s shape.Shape) Piece {
		return Piece{Pose: geom.Pose{Position: geom.Vec3{X: x, Y: y, Z: z}, Rotation: geom.Identity}, Shape: s}
	}
	cube := at(0, 0, 0, shape.NewBox(geom.Splat(0.5)))
	if hull := bake(slices.Repeat([]Piece{cube}, 500)); math.Abs(hull.Volume-1) > 1e-9 || math.Abs(area(hull, geom.Axis(0))-1) > 1e-9 {
		t.Errorf("500 cubes in one place have a volume of %g and a side of %g", hull.Volume, area(hull, geom.Axis(0)))
	}
	pieces := []Piece{at(4.5, 0, 4.5, shape.NewBox(geom.Vec3{X: 5, Y: 0.25, Z: 5}))}
	for i := range 100 {
		pieces = append(pieces, at(float64(i%10), 0.65, float64(i/10), shape.Shape{Kind: shape.Cylinder, Size: geom.Vec3{X: 0.3, Y: 0.4}}))
	}
	hull := bake(pieces)
	if want := 50 + 100*math.Pi*0.09*0.8; math.Abs(hull.Volume/want-1) > 1e-6 || math.Abs(area(hull, geom.Axis(1))/100-1) > 0.15 {
		t.Errorf("barrels on a deck have a volume of %g and a top of %g, want %g and 100", hull.Volume, area(hull, geom.Axis(1)), want)
	}
}
