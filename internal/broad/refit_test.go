package broad_test

import (
	"math/rand/v2"
	"testing"

	"github.com/clinker-physics/clinker/internal/body"
	"github.com/clinker-physics/clinker/internal/broad"
	"github.com/clinker-physics/clinker/internal/geom"
	"github.com/clinker-physics/clinker/internal/kernel"
	"github.com/clinker-physics/clinker/internal/shape"
)

// newCrate returns a body whose one part is a box at offset from its origin.
func newCrate(half, offset geom.Vec3) *body.Body {
	b := new(body.Body)
	b.Place(geom.Vec3{}, kernel.Quat{W: 1})
	pose := geom.Pose{Position: offset, Rotation: geom.Identity}
	b.SetPart(new(body.Part), body.Spec{Pose: pose, Shape: shape.NewBox(half), Mass: 1, Collides: true})
	b.Commit(nil)
	return b
}

// cornerBox returns the smallest box around the corners of a crate.
func cornerBox(b *body.Body) geom.Box {
	part := b.Parts[0]
	pose := b.Pose().Mul(part.Pose)
	var corners []geom.Vec3
	for _, corner := range shape.Cube.Vertices {
		corners = append(corners, pose.Apply(corner.Mul(part.Shape.Size)))
	}
	return geom.Enclose(corners)
}

// Each of two bodies brings half of the gap within which they need a contact.
func TestTheFatBoxAlwaysHoldsTheBodyAndHalfTheSpeculativeGap(t *testing.T) {
	const rounding = 1e-5 // m, since the rotation is in single precision
	r := rand.New(rand.NewPCG(5, 5))
	for round := range 150 {
		b := newCrate(randomVec(r, 2).Abs().Add(geom.Splat(0.01)), randomVec(r, float64(round%2)))
		distance := []float64{1, 2e4, 5e6}[round%3]
		b.Place(randomVec(r, distance), b.Rotation)
		pace := r.Float64() * r.Float64()
		for tick := range 100 {
			step := randomVec(r, 0.3*pace)
			rotation := geom.Turn(randomVec(r, 0.1*pace)).Mul(b.Rotation.Geom())
			b.Place(b.Origin.Add(step), kernel.ToQuat(rotation.Unit()))
			before := b.Fat
			refitted := refit(b, step)
			if !refitted && b.Fat != before {
				t.Fatalf("round %d, tick %d: the box changed unreported", round, tick)
			}
			want := cornerBox(b).Grown(body.Speculative/2 - rounding)
			if !b.Fat.Geom().Contains(want) {
				t.Fatalf("round %d, tick %d: %v does not hold %v", round, tick, b.Fat, want)
			}
		}
	}
}

func TestABodyThatStaysWithinItsPaddingCostsNoRefit(t *testing.T) {
	r := rand.New(rand.NewPCG(6, 6))
	for _, distance := range []float64{0, 2e4, 5e6} {
		b := newCrate(geom.Vec3{X: 0.5, Y: 0.2, Z: 1}, geom.Vec3{})
		home := geom.Splat(distance)
		b.Place(home, b.Rotation)
		if !refit(b, geom.Vec3{}) {
			t.Fatalf("%g m out: a new body got no box", distance)
		}
		for range 100 {
			offset := randomVec(r, 0.99*body.Padding)
			b.Place(home.Add(offset), b.Rotation)
			if refit(b, geom.Vec3{}) {
				t.Fatalf("%g m out: refitted after a move of %v", distance, offset)
			}
		}
	}
}

func TestTheFatBoxReachesAheadOfASteadyMotion(t *testing.T) {
	const ticks = 120
	step := geom.Vec3{X: 0.5, Y: -0.3} // far more than the padding
	b := newCrate(geom.Splat(0.5), geom.Vec3{})
	refits := 0
	for range ticks {
		b.Place(b.Origin.Add(step), b.Rotation)
		if refit(b, step) {
			refits++
		}
	}
	if refits > ticks/2 {
		t.Errorf("%d refits in %d ticks, want a box to last at least two", refits, ticks)
	}
}

func TestTheFatBoxShrinksWhenTheBodyStops(t *testing.T) {
	b := newCrate(geom.Splat(0.5), geom.Vec3{})
	refit(b, geom.Vec3{X: 5})
	if !refit(b, geom.Vec3{}) {
		t.Error("it kept the box that it had at speed")
	}
	most := cornerBox(b).Grown(body.Padding + body.Speculative)
	if !most.Contains(b.Fat.Geom()) {
		t.Errorf("the box is %v, want it within %v", b.Fat, most)
	}
}

// refit gives a body the velocity that moves it by a step in each tick.
func refit(b *body.Body, step geom.Vec3) bool {
	const tick = 1.0 / 60
	b.SetVelocity(step.Scale(1/tick), geom.Vec3{})
	return broad.Refit(b, b.Speed(), tick)
}

func TestAFastBodysBoxHoldsAllOfItsNextStep(t *testing.T) {
	step := geom.Vec3{X: 3, Z: -1}
	b := newCrate(geom.Splat(0.5), geom.Vec3{})
	for tick := range 50 {
		refit(b, step)
		if want := cornerBox(b).Swept(step); !b.Fat.Geom().Contains(want) {
			t.Fatalf("tick %d: %v does not hold %v", tick, b.Fat, want)
		}
		b.Place(b.Origin.Add(step), b.Rotation)
	}
}
