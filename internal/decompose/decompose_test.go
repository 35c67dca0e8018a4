package decompose_test

import (
	"math"
	"math/rand/v2"
	"reflect"
	"testing"

	"github.com/clinker-physics/clinker/internal/decompose"
	"github.com/clinker-physics/clinker/internal/figure"
	"github.com/clinker-physics/clinker/internal/geom"
	"github.com/clinker-physics/clinker/internal/shape"
	"github.com/clinker-physics/clinker/internal/soup"
	"github.com/clinker-physics/clinker/internal/voxel"
)

type vec = geom.Vec3

const tolerance = 0.02

func cover(t *testing.T, s soup.Soup, most int) (hulls []*shape.Hull) {
	t.Helper()
	settings := decompose.Settings{Most: most, Tolerance: tolerance, Progress: func(float64) {}}
	for _, points := range decompose.Decompose(&s, voxel.New(&s, 1<<17), settings) {
		hull, err := shape.BuildHull(points)
		if err != nil {
			t.Fatal(err)
		}
		hulls = append(hulls, hull)
	}
	if len(hulls) > most {
		t.Fatalf("there are %d hulls, of at most %d", len(hulls), most)
	}
	return hulls
}

// outside returns about how far a point is from the nearest hull, which is negative within one.
func outside(hulls []*shape.Hull, point vec) float64 {
	nearest := math.Inf(1)
	for _, hull := range hulls {
		height := math.Inf(-1)
		for _, face := range hull.Faces {
			height = max(height, face.Plane.Height(point))
		}
		nearest = min(nearest, height)
	}
	return nearest
}

func wantCovered(t *testing.T, hulls []*shape.Hull, s soup.Soup, within float64) {
	t.Helper()
	for i := range s.Triangles {
		a, b, c := s.Triangle(i)
		for _, point := range []vec{a, a.Lerp(b, 0.5), a.Lerp(b, 0.5).Lerp(c, 0.3)} {
			if outside(hulls, point) > within {
				t.Fatalf("%v is on the surface, and %g m from any hull", point, outside(hulls, point))
			}
		}
	}
}

// wantClear tries points all through a box that a pose places.
func wantClear(t *testing.T, hulls []*shape.Hull, pose geom.Pose, air geom.Box) {
	t.Helper()
	random := rand.New(rand.NewPCG(3, 4))
	air = air.Grown(-tolerance)
	for range 200 {
		column := air.Min.Add(air.Half().Scale(2).Mul(vec{X: random.Float64(), Z: random.Float64()}))
		for y := air.Min.Y; y < air.Max.Y; y += 0.002 { // finely, since a lid may be thin
			point := pose.Apply(column.With(1, y))
			if outside(hulls, point) < 0 {
				t.Fatalf("%v is in the air, and within a hull", point)
			}
		}
	}
}

var upright = geom.Pose{Rotation: geom.Identity}

func TestConvexModelIsOneHull(t *testing.T) {
	box := figure.Box(vec{}, vec{X: 1, Y: 0.5, Z: 2})
	for _, s := range []soup.Soup{box, figure.InsideOut(box), box.Placed(geom.Pose{Rotation: geom.Turn(geom.Splat(0.5))})} {
		hulls := cover(t, s, 16)
		if len(hulls) != 1 || len(hulls[0].Vertices) != 8 {
			t.Errorf("a box is %d hulls", len(hulls))
		}
	}
}

func TestTubIsItsFiveSidesAtAnyHeading(t *testing.T) {
	for _, heading := range []float64{0, 0.5, 2} {
		pose := geom.Pose{Position: vec{X: 20}, Rotation: geom.Turn(vec{Y: heading})}
		for thickness, tub := range map[float64]soup.Soup{
			0.1: figure.Tub(vec{X: 4, Y: 1, Z: 2}, 0.1),
			0:   figure.Lidless(figure.Box(vec{Y: 0.5}, vec{X: 2, Y: 0.5, Z: 1})),
		} {
			hulls := cover(t, tub.Placed(pose), 5)
			wantCovered(t, hulls, tub.Placed(pose), tolerance)
			wantClear(t, hulls, pose, geom.Around(vec{Y: 1}, vec{X: 2, Y: 1, Z: 1}).Grown(-thickness))
		}
	}
}

func TestHatchAndHoldStayOpenUnderClutter(t *testing.T) {
	parts := []soup.Soup{figure.Tub(vec{X: 8, Y: 2, Z: 3}, 0.1)}
	for _, side := range []float64{-1, 1} {
		parts = append(parts,
			figure.Box(vec{X: 2.5 * side, Y: 2}, vec{X: 1.5, Y: 0.02, Z: 1.5}), // the deck
			figure.Box(vec{Y: 2, Z: side}, vec{X: 1, Y: 0.02, Z: 0.5}),
			figure.Box(vec{X: 3 * side, Y: 4}, vec{X: 0.1, Y: 2, Z: 0.1})) // a mast
	}
	ship := soup.Join(parts...)
	nest := figure.Torus(0.3, 0.1, 16).Placed(geom.Pose{Position: vec{X: 3, Y: 5.5}, Rotation: geom.Identity})
	hulls := cover(t, soup.Join(ship, nest), 16)
	wantCovered(t, hulls, ship, tolerance)
	wantClear(t, hulls, upright, geom.Box{Min: vec{X: -1, Y: 0.1, Z: -0.5}, Max: vec{X: 1, Y: 3, Z: 0.5}})
	wantClear(t, hulls, upright, geom.Box{Min: vec{X: -3.9, Y: 0.1, Z: -1.4}, Max: vec{X: 3.9, Y: 1.98, Z: 1.4}})
	wantClear(t, hulls, upright, geom.Box{Min: vec{X: -2.8, Y: 2.02, Z: -1.5}, Max: vec{X: 2.8, Y: 3, Z: 1.5}})
}

func TestBudgetHoldsForPartsThatTouchNothing(t *testing.T) {
	var rocks []soup.Soup
	for i := range 27 {
		rocks = append(rocks, figure.Box(vec{X: float64(i % 3), Y: float64(i / 3 % 3), Z: float64(i / 9)}, geom.Splat(0.2)))
	}
	all := soup.Join(rocks...)
	for _, most := range []int{1, 4, 27} {
		wantCovered(t, cover(t, all, most), all, tolerance)
	}
	wantClear(t, cover(t, all, 27), upright, geom.Box{Min: vec{X: 0.2}, Max: vec{X: 0.8, Y: 2, Z: 2}})
}

func TestRingKeepsItsHoleAndIsTheSameEachTime(t *testing.T) {
	ring := figure.Torus(2, 0.5, 24)
	hulls := cover(t, ring, 12)
	wantClear(t, hulls, upright, geom.Around(vec{}, geom.Splat(0.9)))
	if !reflect.DeepEqual(hulls, cover(t, ring, 12)) {
		t.Error("two decompositions differ")
	}
}
