package contact_test

import (
	"math"
	"testing"

	"github.com/clinker-physics/clinker/internal/body"
	"github.com/clinker-physics/clinker/internal/collide"
	"github.com/clinker-physics/clinker/internal/geom"
	"github.com/clinker-physics/clinker/internal/kernel"
	"github.com/clinker-physics/clinker/internal/shape"
)

func (w *world) plainShape() shape.Shape {
	size := w.vector(0.25).Add(geom.Splat(0.35))
	switch w.random.IntN(5) {
	case 0:
		return shape.Shape{Kind: shape.Sphere, Size: geom.Vec3{X: size.X}}
	case 1:
		return shape.Shape{Kind: shape.Capsule, Size: size}
	case 2:
		var points []geom.Vec3
		for range 6 + w.random.IntN(30) {
			points = append(points, w.vector(1).Unit())
		}
		hull, _ := shape.BuildHull(points)
		return shape.Shape{Kind: shape.Polytope, Size: size, Hull: hull}
	}
	return shape.NewBox(size)
}

// addTurned leaves a third of its bodies square with the axes, where ties lie.
func (w *world) addTurned(at geom.Vec3) *body.Body {
	b := w.add(body.Dynamic, w.plainShape(), at, geom.Vec3{})
	w.move(b, geom.Vec3{}, w.vector(2*float64(min(1, w.random.IntN(3)))))
	return b
}

func convexOf(b *body.Body) *collide.Convex {
	return &collide.Convex{Shape: b.Sole.Shape, Frame: b.Pose().Frame()}
}

// The reference is package collide, which works on one pair in double precision.
func TestKernelsFindTheGapAndPointsThatScalarCodeDoes(t *testing.T) {
	const pairs = 600
	const tolerance = kernel.Missed + kernel.AxisBias // what clipping and the choice of axis may each give away
	w := newWorld(t, 2)
	var scratch collide.Scratch
	gaps := make([]float64, pairs)
	for i := range gaps {
		at := geom.Vec3{X: 20_000 + 8*float64(i)}
		a, b := w.addTurned(at), w.addTurned(at.AddScaled(w.vector(1).Unit(), 2.5))
		if a.Blocks == 0 || b.Blocks == 0 {
			t.Fatalf("pair %d would not go to the kernels", i)
		}
		gaps[i] = -0.004 + 0.04*w.random.Float64()
		axis := scratch.Separate(convexOf(a), convexOf(b), geom.Vec3{}, math.Inf(1))
		w.move(b, axis.Normal.Scale(gaps[i]-axis.Separation), geom.Vec3{})
		gaps[i] = scratch.Separate(convexOf(a), convexOf(b), geom.Vec3{}, math.Inf(1)).Separation
	}
	w.update()
	for i, want := range gaps {
		p := w.Find(w.bodies[2*i], w.bodies[2*i+1])
		touching := p != nil && len(p.Manifolds) > 0
		if touching != (want < body.Speculative) && math.Abs(want-body.Speculative) > tolerance {
			t.Errorf("pair %d is %g m apart, and touching is %v", i, want, touching)
		}
		if !touching {
			continue
		}
		m, least := &p.Manifolds[0], math.Inf(1)
		plane := m.Plane(p.A.Pose(), p.B.Pose())
		for k, point := range m.Points[:m.Count] {
			gap := plane.Gap(point)
			least = min(least, gap)
			onB, _ := p.Locate(m, k)
			fromA := scratch.Nearest(convexOf(p.A), onB).Distance
			fromB := scratch.Nearest(convexOf(p.B), onB).Distance
			if fromB > tolerance || fromA > max(0, gap)+body.Slop {
				t.Errorf("pair %d: a point with a gap of %g m is %g from A and %g from B", i, gap, fromA, fromB)
			}
		}
		if math.Abs(least-want) > tolerance {
			t.Errorf("pair %d: the least gap is %g m, want %g", i, least, want)
		}
	}
}
