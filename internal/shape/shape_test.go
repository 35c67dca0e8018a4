package shape

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/clinker-physics/clinker/internal/geom"
)

func randomVec(r *rand.Rand) geom.Vec3 {
	return geom.Vec3{X: r.NormFloat64(), Y: r.NormFloat64(), Z: r.NormFloat64()}
}

// checkHull holds a hull to its points: all are inside, and the faces close up.
func checkHull(t *testing.T, h *Hull, points []geom.Vec3, tolerance float64) {
	t.Helper()
	edges := 0
	for _, f := range h.Faces {
		edges += len(f.Corners)
		for _, p := range points {
			if !(f.Plane.Height(p) <= tolerance) {
				t.Fatalf("%v is %g outside", p, f.Plane.Height(p))
			}
		}
	}
	if euler := len(h.Vertices) - edges/2 + len(h.Faces); euler != 2 || edges%2 != 0 {
		t.Fatalf("%d vertices, %d half edges and %d faces do not close up", len(h.Vertices), edges, len(h.Faces))
	}
}

func TestHullHoldsItsPoints(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 1))
	for range 300 {
		points := make([]geom.Vec3, 4+r.IntN(200))
		for i := range points {
			points[i] = randomVec(r)
		}
		h, err := BuildHull(points)
		if err != nil {
			t.Fatal(err)
		}
		checkHull(t, h, points, 2e-3)
	}
}

func TestHullOfDuplicateAndCoplanarPointsIsThePlainBox(t *testing.T) {
	r := rand.New(rand.NewPCG(2, 2))
	for trial := range 100 {
		turn := geom.Turn(randomVec(r).Scale(float64(trial % 4)))
		var points []geom.Vec3
		for i := range 250 {
			points = append(points, turn.Rotate(geom.Vec3{X: float64(i % 5), Y: float64(i/5%5) / 2, Z: float64(i / 25 % 5)}))
		}
		r.Shuffle(len(points), func(i, j int) { points[i], points[j] = points[j], points[i] })
		h, err := BuildHull(points)
		if err != nil || len(h.Vertices) != 8 || len(h.Faces) != 6 || math.Abs(h.moments.Amount-32) > 1e-9 {
			t.Fatalf("trial %d: %v, %d vertices, %d faces, volume %g", trial, err, len(h.Vertices), len(h.Faces), h.moments.Amount)
		}
	}
}

func TestHullOfVeryManyPointsKeepsThoseThatMatter(t *testing.T) {
	r := rand.New(rand.NewPCG(3, 3))
	points := make([]geom.Vec3, 20000)
	for i := range points {
		points[i] = randomVec(r).Unit()
	}
	h, err := BuildHull(points)
	if err != nil || len(h.Vertices) > MaxHullVertices {
		t.Fatal(err, len(h.Vertices))
	}
	checkHull(t, h, points, 0.03)
}

func TestMomentsAgreeWithTheTextbook(t *testing.T) {
	const r, h = 0.5, 2.0
	size := geom.Vec3{X: r, Y: h / 2, Z: 3}
	barrel, ball := math.Pi*r*r*h, 4*math.Pi/3*r*r*r
	for name, c := range map[string]struct {
		shape                  Shape
		volume, aboutX, aboutY float64
	}{
		"sphere":   {Shape{Kind: Sphere, Size: size}, ball, ball * 0.4 * r * r, ball * 0.4 * r * r},
		"cylinder": {Shape{Kind: Cylinder, Size: size}, barrel, barrel * (3*r*r + h*h) / 12, barrel * r * r / 2},
		"capsule":  {Shape{Kind: Capsule, Size: size}, barrel + ball, barrel*(3*r*r+h*h)/12 + ball*(0.4*r*r+h*h/4+3*h*r/8), barrel*r*r/2 + ball*0.4*r*r},
		"box":      {NewBox(size), 12, 12 * (4 + 36) / 12.0, 12 * (1 + 36) / 12.0},
		"wedge":    {Shape{Kind: Polytope, Size: size, Hull: Wedge}, 6, 6 * (4/18.0 + 3), 6 * (1/18.0 + 3)},
	} {
		m := c.shape.Moments()
		if got := (geom.Vec3{X: m.Inertia().Diagonal.X, Y: m.Inertia().Diagonal.Y, Z: m.Amount}); !got.Sub(geom.Vec3{X: c.aboutX, Y: c.aboutY, Z: c.volume}).Within(1e-9) {
			t.Errorf("%s: got %v, want %+v", name, got, c)
		}
	}
}
