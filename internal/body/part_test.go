package body_test

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/clinker-physics/clinker/internal/body"
	"github.com/clinker-physics/clinker/internal/geom"
)

func TestTheLaterRuleCombinesTwoMaterials(t *testing.T) {
	const low, high = 0.2, 0.8
	frictions := map[body.Rule]float64{
		body.Usual:    math.Sqrt(low * high),
		body.Average:  (low + high) / 2,
		body.Least:    low,
		body.Product:  low * high,
		body.Greatest: high,
	}
	const dull, lively = 0.1, 0.5
	restitutions := map[body.Rule]float64{
		body.Usual:    lively,
		body.Average:  (dull + lively) / 2,
		body.Least:    dull,
		body.Product:  dull * lively,
		body.Greatest: lively,
	}
	expect := func(a, b body.Material, wantFriction, wantRestitution float64) {
		t.Helper()
		for _, order := range [][2]*body.Material{{&a, &b}, {&b, &a}} {
			friction, restitution := body.Combine(order[0], order[1])
			if math.Abs(float64(friction)-wantFriction) > single || math.Abs(float64(restitution)-wantRestitution) > single {
				t.Errorf("%+v on %+v: %g and %g, want %g and %g",
					*order[0], *order[1], friction, restitution, wantFriction, wantRestitution)
			}
		}
	}
	rules := []body.Rule{body.Usual, body.Average, body.Least, body.Product, body.Greatest}
	for i, later := range rules {
		for _, earlier := range rules[:i+1] {
			a := body.Material{Friction: low, Restitution: lively, FrictionRule: earlier}
			b := body.Material{Friction: high, Restitution: dull, FrictionRule: later}
			expect(a, b, frictions[later], restitutions[body.Usual])

			a = body.Material{Friction: low, Restitution: lively, RestitutionRule: earlier}
			b = body.Material{Friction: high, Restitution: dull, RestitutionRule: later}
			expect(a, b, frictions[body.Usual], restitutions[later])
		}
	}
}

func TestPartsMeetOnlyIfEachIsInTheOthersMask(t *testing.T) {
	for name, c := range map[string]struct {
		a, b body.Spec
		want bool
	}{
		"each sees the other": {body.Spec{Layers: 1, Mask: 6}, body.Spec{Layers: 2, Mask: 1}, true},
		"only one sees":       {body.Spec{Layers: 1, Mask: 2}, body.Spec{Layers: 2, Mask: 2}, false},
		"one layer, masked":   {body.Spec{Layers: 1, Mask: 2}, body.Spec{Layers: 1, Mask: 2}, false},
		"one sensor":          {body.Spec{Layers: 1, Mask: 1, Sensor: true}, body.Spec{Layers: 1, Mask: 1}, true},
		"two sensors":         {body.Spec{Layers: 1, Mask: 1, Sensor: true}, body.Spec{Layers: 1, Mask: 1, Sensor: true}, false},
	} {
		a := &body.Part{Spec: c.a}
		b := &body.Part{Spec: c.b}
		if a.Sees(b) != c.want || b.Sees(a) != c.want {
			t.Errorf("%s: %v one way and %v the other, want %v", name, a.Sees(b), b.Sees(a), c.want)
		}
	}
}

func TestAPartIsPlacedByItsOwnPoseAndThenItsBodys(t *testing.T) {
	r := rand.New(rand.NewPCG(17, 17))
	for round := range 40 {
		part := &body.Part{Spec: randomSpec(r)}
		if round&1 != 0 {
			part.Pose.Position = geom.Vec3{}
		}
		if round&2 != 0 {
			part.Pose.Rotation = geom.Identity
		}
		pose := geom.Pose{Position: randomVec(r, 10), Rotation: randomRotation(r)}
		convex := part.Convex(pose)
		point := randomVec(r, 1)
		expectVec(t, "a point of the part", convex.Frame.Apply(point), pose.Apply(part.Pose.Apply(point)), 1e-12)
	}
}
