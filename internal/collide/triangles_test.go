package collide

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/clinker-physics/clinker/internal/geom"
	"github.com/clinker-physics/clinker/internal/kernel"
)

// The reference is the search of GJK and EPA, which another test holds to brute force.
func TestTrianglesInABatchGetTheAxesThatASearchFinds(t *testing.T) {
	const margin = 0.02
	r, s := rand.New(rand.NewPCG(2, 2)), new(Scratch)
	var batch Triangles
	var near, named, far, ruledOut int
	for trial := range 600 {
		b := randomConvex(r, []int{0, 4, 5}[trial%3])
		b.Frame.Origin = randomVec(r).Scale(math.Pow(10, float64(trial%5)))
		triangles := make([]Convex, 1+trial%kernel.Width)
		for i := range triangles { // Each is moved to within a little of touching, or of being clear.
			size, at := math.Pow(10, 2*r.Float64()-1), b.Center().Add(randomVec(r).Unit().Scale(60))
			corners := [...]geom.Vec3{at.AddScaled(randomVec(r), size), at.AddScaled(randomVec(r), size), at.AddScaled(randomVec(r), size)}
			axis := s.Exact(new(Triangle(corners[0], corners[1], corners[2])), &b)
			shift := axis.Normal.Scale(axis.Separation - []float64{-0.01, 0.01, 0.2}[r.IntN(3)]*r.Float64())
			triangles[i] = Triangle(corners[0].Add(shift), corners[1].Add(shift), corners[2].Add(shift))
		}
		kept := batch.Measure(triangles, &b, margin)
		for lane := range triangles {
			want := s.Exact(&triangles[lane], &b)
			isKept := kept>>lane&1 != 0
			if want.Separation > 5*margin {
				far++
			}
			if !isKept {
				ruledOut++
				if want.Separation <= margin {
					t.Errorf("trial %d: a triangle %g m away was ruled out", trial, want.Separation)
				}
				continue
			}
			near++
			if got := batch.Axis(lane, &triangles[lane], &b); got.Witnessed {
				named++
				truly := Along(&triangles[lane], &b, got.Normal).Separation
				if math.Abs(got.Separation-want.Separation) > 2e-4 || math.Abs(truly-got.Separation) > 2e-4 || s.Nearest(&b, got.Witness).Distance > 1e-5 {
					t.Errorf("trial %d: the axis is %+v, along which they are %g apart, want %+v", trial, got, truly, want)
				}
			}
		}
	}
	if ruledOut < far/2 || named < near/10 {
		t.Errorf("%d were ruled out where %d were far, and %d of %d near ones had their features named", ruledOut, far, named, near)
	}
}
