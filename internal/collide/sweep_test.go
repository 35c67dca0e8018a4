package collide

import (
	"math/rand/v2"
	"testing"

	"github.com/clinker-physics/clinker/internal/geom"
	"github.com/clinker-physics/clinker/internal/shape"
)

func TestAdvanceAgreesWithSmallSteps(t *testing.T) {
	const steps, tolerance = 400, 1e-3
	r := rand.New(rand.NewPCG(8, 8))
	some := func(size float64) geom.Vec3 {
		return geom.Vec3{X: r.NormFloat64(), Y: r.NormFloat64(), Z: r.NormFloat64()}.Scale(size)
	}
	box := func(at geom.Vec3) Convex {
		return Convex{shape.NewBox(some(0.4).Abs().Add(geom.Splat(0.01))), geom.Pose{Position: at, Rotation: geom.Turn(some(2))}.Frame()}
	}
	var s Scratch
	hits := 0
	for round := range 300 {
		from := some(1).Unit().Scale(4)
		still, start := box(geom.Vec3{}), box(from)
		var sweep Sweep
		sweep.Set(&start, &Path{Pivot: from, Shift: from.Scale(-2).Add(some(1.5)), Turn: some(2)})
		to := Approach{Tolerance: tolerance, Limit: 1, Margin: 0.02}
		axis := s.Measure(&still, &start, from, geom.Vec3{}, &to)
		var moved Convex
		time, hit := s.Advance(&still, &sweep, &to, &axis, &moved)
		if hit {
			hits++
			if gap := s.Exact(&still, &moved).Separation; time > 0 && (gap < -tolerance || gap > 3*tolerance) {
				t.Fatalf("round %d: it arrives %g m away", round, gap)
			}
		} else {
			time = 1
		}
		for i := 0; float64(i) < time*steps; i++ {
			sweep.Place(&moved, float64(i)/steps)
			if gap := s.Exact(&still, &moved).Separation; gap < -0.01*start.Shape.Reach() {
				t.Fatalf("round %d: it is %g m deep at %g, before it arrives at %g", round, -gap, float64(i)/steps, time)
			}
		}
	}
	if hits < 50 || hits > 250 {
		t.Errorf("%d of the paths hit, which tests only one answer", hits)
	}
}
