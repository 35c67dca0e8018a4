package body_test

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/clinker-physics/clinker/internal/body"
	"github.com/clinker-physics/clinker/internal/geom"
)

func randomSix(r *rand.Rand) body.Six { return body.Join(randomVec(r, 2), randomVec(r, 2)) }

// An element has a row J, a coefficient c and a speed u, and the body has the velocity v.
func TestAFormEqualsTheDirectSumOverItsElements(t *testing.T) {
	r := rand.New(rand.NewPCG(18, 18))
	for round := range 100 {
		velocity := randomSix(r)
		var form body.Form
		var value float64    // Σ c·(u − J·v)²
		var product body.Six // Σ c·(J·v)·J
		for range 1 + r.IntN(10) {
			row := randomSix(r)
			coefficient := float64(r.IntN(4)) * r.Float64()
			speed := float64(r.IntN(3)) * r.NormFloat64()
			form.Add(&row, coefficient, speed)

			var along float64
			for i := range row {
				along += row[i] * velocity[i]
			}
			value += coefficient * (speed - along) * (speed - along)
			for i := range row {
				product[i] += coefficient * along * row[i]
			}
		}
		if math.Abs(form.At(&velocity)-value) > 1e-10 {
			t.Fatalf("round %d: the value is %g, want %g", round, form.At(&velocity), value)
		}
		for i, got := range form.Apply(&velocity) {
			if math.Abs(got-product[i]) > 1e-10 {
				t.Fatalf("round %d: row %d of the product is %g, want %g", round, i, got, product[i])
			}
		}
	}
}

// A body that moves with the medium makes the terms cancel, and rounding must not leave less than nothing.
func TestAFormIsNeverNegative(t *testing.T) {
	r := rand.New(rand.NewPCG(19, 19))
	for round := range 100 {
		velocity := randomSix(r)
		var form body.Form
		for range 5 {
			row := randomSix(r)
			form.Add(&row, r.Float64(), row.Dot(&velocity))
		}
		value := form.At(&velocity)
		if value < 0 || value > 1e-10 {
			t.Fatalf("round %d: the value is %g, want 0", round, value)
		}
	}
}

func TestASixIsLinearAndThenAngular(t *testing.T) {
	linear := geom.Vec3{X: 1, Y: 2, Z: 3}
	angular := geom.Vec3{X: 4, Y: 5, Z: 6}
	want := body.Six{1, 2, 3, 4, 5, 6}
	var set body.Six
	set.Set(linear, angular)
	if set != want || body.Join(linear, angular) != want {
		t.Errorf("Set gives %v and Join %v, want %v", set, body.Join(linear, angular), want)
	}
	gotLinear, gotAngular := want.Split()
	if gotLinear != linear || gotAngular != angular {
		t.Errorf("Split gives %v and %v", gotLinear, gotAngular)
	}
}

func TestAMediumsLoadLastsOneTick(t *testing.T) {
	var b body.Body
	b.Immerse().Force = geom.Vec3{Y: 10}
	b.Immerse().Drag.Add(&body.Six{1}, 2, 3)
	if !b.Medium.Active || b.Medium.Force.Y != 10 {
		t.Fatalf("after two systems have added to it, the medium is %+v", b.Medium)
	}
	b.ClearLoads()
	if b.Medium.Active || b.Medium.MediumLoad != (body.MediumLoad{}) {
		t.Errorf("in the next tick the medium is %+v", b.Medium)
	}
}
