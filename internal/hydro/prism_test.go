package hydro

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/clinker-physics/clinker/internal/geom"
)

func TestCourseOfPlanksIsCutAtOnceAsItIsOneByOne(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	between := func(low, high float64) float64 { return low + (high-low)*random.Float64() }
	var cells []cell
	for i := range 60 {
		frame := geom.Pose{Position: geom.Vec3{X: float64(i % 6), Y: between(2.9, 3.1), Z: float64(i / 6)}, Rotation: geom.Turn(geom.Vec3{Y: between(0, 6)})}.Frame()
		cells = append(cells, boxBlock(geom.Vec3{X: between(0.1, 0.3), Y: between(0.8, 1), Z: between(0.1, 0.3)}, &frame))
	}
	course := newVolume(cells)
	for range 50 {
		plane := geom.Through(geom.Vec3{X: 2.5, Y: between(2.8, 3.2), Z: 4.5}, geom.Vec3{X: between(-0.04, 0.04), Y: 1, Z: between(-0.04, 0.04)}.Unit())
		var got, want Cut
		for _, c := range cells {
			c.cut(plane, &want)
		}
		clipped := course.Cut(plane, &got)
		a, b := &got.Waterplane, &want.Waterplane
		off := math.Abs(got.Volume-want.Volume) + got.Moment.Sub(want.Moment).Len() + math.Abs(a.Amount-b.Amount) + a.First.Sub(b.First).Len() +
			a.Second.Diagonal.Sub(b.Second.Diagonal).Len() + a.Second.Off.Sub(b.Second.Off).Len()
		if clipped != 1 || !(off < 1e-9) {
			t.Fatalf("%d cuts gave %+v, want one that gives %+v", clipped, got, want)
		}
	}
}
