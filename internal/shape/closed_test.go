package shape_test

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/clinker-physics/clinker/internal/figure"
	"github.com/clinker-physics/clinker/internal/geom"
	"github.com/clinker-physics/clinker/internal/shape"
	"github.com/clinker-physics/clinker/internal/soup"
)

func TestMeshKnowsWhetherItIsClosed(t *testing.T) {
	box := figure.Box(geom.Vec3{X: 500, Y: -3}, geom.Vec3{X: 2, Y: 1, Z: 0.5})
	ends := func(_, normal geom.Vec3) bool { return math.Abs(normal.X) > 0.5 }
	notEnds := func(center, normal geom.Vec3) bool { return !ends(center, normal) }
	pipe, lids := figure.Without(box, ends), figure.Without(box, notEnds)
	sheet := figure.Without(box, func(_, normal geom.Vec3) bool { return normal.Y < 0.5 })
	for name, c := range map[string]struct {
		soup.Soup
		want shape.Closure
	}{
		"a box":                            {box, shape.Closed},
		"a box whose faces are not welded": {soup.Join(pipe, lids), shape.Closed},
		"a torus":                          {figure.Torus(2, 0.5, 12), shape.Closed},
		"a box inside out":                 {figure.InsideOut(box), shape.InsideOut},
		"a box with no lid":                {figure.Lidless(box), shape.Open},
		"a pipe, whose holes cancel":       {pipe, shape.Open},
		"a box with both ends reversed":    {soup.Join(pipe, figure.InsideOut(lids)), shape.Open},
		"a sheet with two sides":           {soup.Join(sheet, figure.InsideOut(sheet)), shape.Open},
	} {
		if got := c.Mesh().Closure(); got != c.want {
			t.Errorf("%s has closure %d, want %d", name, got, c.want)
		}
	}
}

func TestClosedMeshHasTheMomentsOfItsSolid(t *testing.T) {
	half := geom.Vec3{X: 2, Y: 1, Z: 0.5}
	mesh := shape.Shape{Kind: shape.Surface, Size: geom.Splat(3), Mesh: figure.Box(geom.Vec3{X: 7}, half).Mesh()}
	box := shape.NewBox(half.Scale(3))
	got, want := mesh.Moments(), box.Moments()
	if math.Abs(got.Amount-want.Amount) > 1e-9 || !got.Center().Sub(geom.Vec3{X: 21}).Within(1e-9) ||
		!got.Inertia().Diagonal.Sub(want.Inertia().Diagonal).Within(1e-7) {
		t.Errorf("the moments are %v, want those of %v about x = 21", got, want)
	}
}

// Half of the points are on a grid, from which the ray passes right through edges and corners.
func TestClosedMeshContainsWhatIsWithinIt(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	tub := figure.Tub(geom.Vec3{X: 4, Y: 2, Z: 4}, 0.5).Mesh()
	for i := range 4000 {
		p := geom.Vec3{X: random.Float64()*5 - 2.5, Y: random.Float64()*3 - 0.5, Z: random.Float64()*5 - 2.5}
		if i%2 == 0 {
			p.X, p.Z = math.Round(4*p.X)/4, math.Round(4*p.Z)/4
		}
		out := max(math.Abs(p.X), math.Abs(p.Z))
		onWall := out == 2 && p.Y > 0 || out == 1.5 && p.Y > 0.5
		want := out < 2 && p.Y > 0 && p.Y < 2 && (out > 1.5 || p.Y < 0.5)
		if !onWall && tub.Contains(p) != want {
			t.Fatalf("Contains(%v) is %t", p, !want)
		}
	}
}
