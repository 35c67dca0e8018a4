package voxel_test

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/clinker-physics/clinker/internal/figure"
	"github.com/clinker-physics/clinker/internal/geom"
	"github.com/clinker-physics/clinker/internal/shape"
	"github.com/clinker-physics/clinker/internal/soup"
	"github.com/clinker-physics/clinker/internal/voxel"
)

const nodes = 1 << 17

func solidOf(t *testing.T, s soup.Soup) *shape.Shape {
	t.Helper()
	mesh := voxel.New(&s, nodes).Solid().Mesh()
	if mesh.Closure() != shape.Closed {
		t.Fatalf("the solid's closure is %d", mesh.Closure())
	}
	return &shape.Shape{Kind: shape.Surface, Size: geom.Splat(1), Mesh: mesh}
}

// shuffled turns each triangle either way.
func shuffled(s soup.Soup) soup.Soup {
	s = soup.Join(s)
	random := rand.New(rand.NewPCG(1, 2))
	for i, t := range s.Triangles {
		if random.IntN(2) == 0 {
			s.Triangles[i] = [3]int{t[0], t[2], t[1]}
		}
	}
	return s
}

// cracked parts the triangles, and shrinks each a little.
func cracked(s soup.Soup, share float64) (apart soup.Soup) {
	for i := range s.Triangles {
		a, b, c := s.Triangle(i)
		middle := a.Add(b).Add(c).Scale(1.0 / 3)
		apart.Vertices = append(apart.Vertices, a.Lerp(middle, share), b.Lerp(middle, share), c.Lerp(middle, share))
		apart.Triangles = append(apart.Triangles, [3]int{3 * i, 3*i + 1, 3*i + 2})
	}
	return apart
}

func TestSolidHasItsVolumeHoweverItIsDrawn(t *testing.T) {
	box := figure.Box(geom.Vec3{}, geom.Vec3{X: 2, Y: 0.5, Z: 1})
	wigley := figure.Wigley{Length: 10, Breadth: 3, Draft: 1, Depth: 1.6}
	hull := wigley.Mesh(60)
	isPorthole := func(center, _ geom.Vec3) bool { return center.Sub(geom.Vec3{Y: 1, Z: 1.5}).Within(0.25) }
	cases := []struct {
		name    string
		surface soup.Soup
		volume  float64
	}{
		{"a box", box, 8},
		{"inside out", figure.InsideOut(box), 8},
		{"facing both ways", soup.Join(box, figure.InsideOut(box)), 8},
		{"doubled", soup.Join(box, box), 8},
		{"overlapping", soup.Join(box, figure.Box(geom.Vec3{X: 2}, geom.Splat(0.5))), 8.5},
		{"with another inside", soup.Join(box, figure.Box(geom.Vec3{}, geom.Splat(0.3))), 8},
		{"askew and far off", box.Placed(geom.Pose{Position: geom.Splat(3000), Rotation: geom.Turn(geom.Vec3{X: 0.3, Y: 0.7})}), 8},
		{"a tub", figure.Tub(geom.Vec3{X: 4, Y: 1, Z: 2}, 0.2), 8 - 3.6*0.8*1.6},
		{"a torus", figure.Torus(2, 0.6, 96), 2 * math.Pi * math.Pi * 2 * 0.36},
		{"a hull facing any way", shuffled(hull), wigley.Under(1.6)},
		{"a cracked hull", cracked(hull, 0.01), wigley.Under(1.6)},
		{"a holed hull", figure.Without(hull, isPorthole), wigley.Under(1.6)},
	}
	for _, c := range cases {
		t.Run(c.name, func(t *testing.T) {
			got := solidOf(t, c.surface).Moments().Amount
			if math.Abs(got/c.volume-1) > 0.01 {
				t.Errorf("its volume is %g m³; want %g", got, c.volume)
			}
		})
	}
}

func TestOpenBoatOfSheetsIsLinedWithin(t *testing.T) {
	boat := solidOf(t, figure.Lidless(figure.Box(geom.Vec3{}, geom.Vec3{X: 2, Y: 0.5, Z: 1})))
	for point, want := range map[geom.Vec3]bool{
		{}: false, {Y: 0.45}: false, // its inside
		{Y: -0.49}: true, {X: 1.99}: true, {Z: -0.99}: true,
		{Y: -0.51}: false, {X: 2.01}: false, {Z: -1.01}: false,
	} {
		if boat.Mesh.Contains(point) != want {
			t.Errorf("that %v is solid is not %t", point, want)
		}
	}
}

func TestSheetHasNoSolid(t *testing.T) {
	sheet := soup.Soup{Vertices: []geom.Vec3{{}, {X: 3, Y: 1}, {Z: 2}}, Triangles: [][3]int{{0, 1, 2}}}
	solid := voxel.New(&sheet, nodes).Solid()
	if len(solid.Triangles) > 0 {
		t.Errorf("it has %d triangles", len(solid.Triangles))
	}
}

func TestHullThatIsCutOffEndsAtTheCut(t *testing.T) {
	for _, half := range []geom.Vec3{{X: 2, Y: 0.5, Z: 1}, {X: 5, Y: 0.4, Z: 0.3}, {X: 3, Y: 0.7, Z: 0.45}} {
		box := figure.Box(geom.Vec3{}, half)
		sideless := figure.Without(box, func(_, normal geom.Vec3) bool { return normal.Z > 0 })
		got, want := solidOf(t, sideless).Moments().Amount, 8*half.X*half.Y*half.Z
		if math.Abs(got/want-1) > 0.002 {
			t.Errorf("without a side its volume is %g m³; want %g", got, want)
		}
		if !solidOf(t, figure.Lidless(box)).Mesh.Contains(geom.Vec3{Y: 0.995 * half.Y, Z: 0.98 * half.Z}) {
			t.Errorf("without a lid, the side of %v ends under its rim", half)
		}
	}
}

func TestWallOfAboutOneSpacingKeepsItsOuterFace(t *testing.T) {
	// A trough with a bottom like a V, whose outer faces are y = |z|.
	section := func(x, depth float64) []geom.Vec3 {
		return []geom.Vec3{{X: x, Y: 1, Z: -depth}, {X: x, Y: 1, Z: depth}, {X: x, Y: 1 - depth}}
	}
	for _, inner := range []float64{0.94, 0.93, 0.91} {
		outer, hollow := figure.Loft(section(-2, 1), section(2, 1)), figure.Loft(section(-1.8, inner), section(1.8, inner))
		trough := soup.Join(figure.Lidless(outer), figure.Lidless(hollow), figure.Tube(
			[]geom.Vec3{{X: -2, Y: 1, Z: -1}, {X: 2, Y: 1, Z: -1}, {X: 2, Y: 1, Z: 1}, {X: -2, Y: 1, Z: 1}},
			[]geom.Vec3{{X: -1.8, Y: 1, Z: -inner}, {X: 1.8, Y: 1, Z: -inner}, {X: 1.8, Y: 1, Z: inner}, {X: -1.8, Y: 1, Z: inner}},
		))
		mesh := solidOf(t, trough).Mesh
		for y := 0.2; y < 0.8; y += 0.013 {
			if !mesh.Contains(geom.Vec3{Y: y, Z: y - 0.002}) || mesh.Contains(geom.Vec3{Y: y, Z: y + 0.002}) {
				t.Fatalf("with %g m inside, the outer face has moved at a height of %g m", inner, y)
			}
		}
	}
}

func TestAirAmongSailsIsNoHull(t *testing.T) {
	hull := figure.Box(geom.Vec3{}, geom.Vec3{X: 4, Y: 0.5, Z: 1.5})
	bellied := figure.Tube(
		[]geom.Vec3{{X: -3, Y: 1, Z: 1}, {Y: 1, Z: -1}, {X: 3, Y: 1, Z: 1}},
		[]geom.Vec3{{X: -3, Y: 6, Z: 1}, {Y: 6, Z: -1}, {X: 3, Y: 6, Z: 1}},
	)
	sails := figure.Without(bellied, func(center, _ geom.Vec3) bool { return center.Z > 0.9 })
	got := solidOf(t, soup.Join(hull, sails)).Moments().Amount
	if math.Abs(got/24-1) > 0.01 {
		t.Errorf("its volume is %g m³; want the hull's 24", got)
	}
}

func TestThinKeelIsFoundUnderABoomThatIsSwungOut(t *testing.T) {
	hull := figure.Box(geom.Vec3{Y: 2.25}, geom.Vec3{X: 4, Y: 0.25, Z: 1})
	fin := figure.Box(geom.Vec3{Y: 1}, geom.Vec3{X: 1, Y: 1, Z: 0.01})
	for _, reach := range []float64{2, 2.05, 2.1} {
		boom := soup.Soup{Vertices: []geom.Vec3{{Y: 3}, {Y: 3.1}, {Y: 3, Z: reach}}, Triangles: [][3]int{{0, 1, 2}}}
		if !solidOf(t, soup.Join(hull, fin, boom)).Mesh.Contains(geom.Vec3{Y: 1}) {
			t.Errorf("with a boom of %g m it has no keel", reach)
		}
	}
}
