package reader_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl64"
)

// wantCovered loads an outline as one face, in the plane that a rotation makes of xy. Its triangles must
// have the given area, and none may be turned over.
func wantCovered(t *testing.T, outline []mgl64.Vec2, area float64, rotation mgl64.Quat) {
	t.Helper()
	var vertices, face strings.Builder
	for i, corner := range outline {
		p := rotation.Rotate(corner.Vec3(0))
		fmt.Fprintln(&vertices, "v", p[0], p[1], p[2])
		fmt.Fprint(&face, " ", i+1)
	}
	m := mustLoad(t, "a.obj", vertices.String()+"f"+face.String())
	front, back := areas(m.Parts[0], rotation.Rotate(mgl64.Vec3{0, 0, 1}))
	wantNear(t, "area", front, area)
	wantNear(t, "area that is turned over", back, 0)
}

func TestConcaveFacesAreCoveredFromAnyFirstCorner(t *testing.T) {
	for name, face := range map[string]struct {
		outline []mgl64.Vec2
		area    float64
	}{
		"dart":            {[]mgl64.Vec2{{0, 0}, {2, 1}, {4, 0}, {2, 3}}, 6 - 2},
		"U":               {[]mgl64.Vec2{{0, 0}, {3, 0}, {3, 3}, {2, 3}, {2, 1}, {1, 1}, {1, 3}, {0, 3}}, 9 - 2},
		"corners in line": {[]mgl64.Vec2{{0, 0}, {1, 0}, {2, 0}, {2, 1}, {1, 1}, {1, 2}, {0, 2}, {0, 1}}, 3},
		"repeated corner": {[]mgl64.Vec2{{0, 0}, {2, 0}, {2, 0}, {2, 1}, {1, 1}, {1, 1}, {1, 2}, {0, 2}}, 3},
		"bridged hole":    {[]mgl64.Vec2{{0, 0}, {3, 0}, {3, 3}, {0, 3}, {0, 0}, {1, 1}, {1, 2}, {2, 2}, {2, 1}, {1, 1}}, 9 - 1},
	} {
		t.Run(name, func(t *testing.T) {
			for first := range face.outline {
				outline := slices.Concat(face.outline[first:], face.outline[:first])
				wantCovered(t, outline, face.area, mgl64.QuatIdent())
				wantCovered(t, outline, face.area, mgl64.QuatRotate(2, mgl64.Vec3{0.6, 0.8, 0}))
			}
		})
	}
}

func TestStarsAreCoveredInAnyPlane(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for _, corners := range append(slices.Repeat([]int{4, 5, 9, 30}, 25), 3000) {
		step := 2 * math.Pi / float64(corners)
		outline := make([]mgl64.Vec2, corners)
		for i := range outline {
			sin, cos := math.Sincos(step * float64(i))
			outline[i] = mgl64.Vec2{cos, sin}.Mul(0.1 + random.Float64())
		}
		area := 0.0
		for i, corner := range outline {
			area += corner.Len() * outline[(i+1)%corners].Len() * math.Sin(step) / 2
		}
		axis := mgl64.Vec3{random.NormFloat64(), random.NormFloat64(), random.NormFloat64()}.Normalize()
		wantCovered(t, outline, area, mgl64.QuatRotate(2*math.Pi*random.Float64(), axis))
	}
}

// Many corners of a skyline lie exactly in line with others, until a rotation rounds them to either side.
func TestSkylinesAreCoveredInAnyPlane(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	for range 300 {
		width := 2 + random.IntN(12)
		var outline []mgl64.Vec2
		for x := range width + 1 {
			outline = append(outline, mgl64.Vec2{float64(x), 0})
		}
		area := 0.0
		for x := float64(width); x > 0; x-- {
			height := float64(1 + random.IntN(4))
			outline = append(outline, mgl64.Vec2{x, height}, mgl64.Vec2{x - 1, height})
			area += height
		}
		axis := mgl64.Vec3{random.NormFloat64(), random.NormFloat64(), random.NormFloat64()}.Normalize()
		wantCovered(t, outline, area, mgl64.QuatIdent())
		wantCovered(t, outline, area, mgl64.QuatRotate(2*math.Pi*random.Float64(), axis))
	}
}

func TestFaceThatCrossesItselfKeepsAllItsEdges(t *testing.T) {
	m := mustLoad(t, "a.obj", "v 0 0 0\nv 1 1 0\nv 1 0 0\nv 0 1 0\nv -1 0.5 0\nf 1 2 3 4 5\n")
	wantEqual(t, "triangles", len(m.Parts[0].Triangles), 3)
	wantEqual(t, "vertices", len(m.Parts[0].Vertices), 5)
}
