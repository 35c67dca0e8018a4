package soup_test

import (
	"math"
	"testing"

	"github.com/clinker-physics/clinker/internal/figure"
	"github.com/clinker-physics/clinker/internal/geom"
	"github.com/clinker-physics/clinker/internal/shape"
	"github.com/clinker-physics/clinker/internal/soup"
)

func volume(s soup.Soup) (sum float64) {
	for i := range s.Triangles {
		a, b, c := s.Triangle(i)
		sum += a.Dot(b.Cross(c)) / 6
	}
	return sum
}

func TestSimplifiedSurfaceStaysClosedAndKeepsItsVolume(t *testing.T) {
	far := geom.Pose{Position: geom.Vec3{X: 900, Z: -400}, Rotation: geom.Turn(geom.Splat(0.4))}
	for name, fine := range map[string]soup.Soup{
		"torus":  figure.Torus(2, 0.5, 64).Clustered(1e-6), // welded at its seam
		"wigley": figure.Wigley{Length: 10, Breadth: 2, Draft: 0.7, Depth: 1.2}.Mesh(60).Placed(far),
	} {
		coarse := fine.Simplified(300, 0)
		if len(coarse.Triangles) > 300 || coarse.Mesh().Closure() != shape.Closed {
			t.Errorf("%s: it has %d triangles, and its closure is %d", name, len(coarse.Triangles), coarse.Mesh().Closure())
		}
		if math.Abs(volume(coarse)/volume(fine)-1) > 1e-3 {
			t.Errorf("%s: the volume went from %g to %g", name, volume(fine), volume(coarse))
		}
	}
}

func TestFlatFacesNeedFewTriangles(t *testing.T) {
	var rings [][]geom.Vec3
	for i := range 50 {
		y := float64(i) / 10
		rings = append(rings, []geom.Vec3{{Y: y}, {Y: y, Z: 1}, {X: 1, Y: y, Z: 1}, {X: 1, Y: y}})
	}
	post := figure.Loft(rings...).Simplified(1000, 1e-4)
	if len(post.Triangles) > 2*12 || math.Abs(volume(post)-4.9) > 1e-3 {
		t.Errorf("a box has %d triangles and %g m³", len(post.Triangles), volume(post))
	}
}

func TestClusteringDropsWhatIsDoubledOrTiny(t *testing.T) {
	box := figure.Box(geom.Splat(0.005), geom.Splat(1))
	speck := figure.Box(geom.Splat(0.005), geom.Splat(0.001))
	coarse := soup.Join(box, figure.InsideOut(box), speck).Clustered(0.01)
	if len(coarse.Triangles) != 12 || math.Abs(volume(coarse)-8) > 1e-9 {
		t.Errorf("there are %d triangles around %g m³", len(coarse.Triangles), volume(coarse))
	}
}
