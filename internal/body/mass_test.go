package body_test

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/clinker-physics/clinker/internal/body"
	"github.com/clinker-physics/clinker/internal/geom"
	"github.com/clinker-physics/clinker/internal/kernel"
	"github.com/clinker-physics/clinker/internal/shape"
)

// massProperties are in body space, with the inertia about the centre.
type massProperties struct {
	mass    float64
	center  geom.Vec3
	inertia geom.Sym3
}

// principalMoments gives the textbook moments of inertia of one kilogram, for radius r and length l.
func principalMoments(s shape.Shape) geom.Vec3 {
	r, l := s.Size.X, 2*s.Size.Y
	across := (3*r*r + l*l) / 12
	cylinder := geom.Vec3{X: across, Y: r * r / 2, Z: across}
	sphere := geom.Splat(0.4 * r * r)
	switch s.Kind {
	case shape.Sphere:
		return sphere
	case shape.Cylinder:
		return cylinder
	case shape.Capsule:
		shift := l*l/4 + 3*l*r/8
		caps := sphere.Add(geom.Vec3{X: shift, Z: shift})
		capShare := (4 * r / 3) / (4*r/3 + l)
		return cylinder.Lerp(caps, capShare)
	case shape.Box:
		square := s.Size.Mul(s.Size)
		return geom.Vec3{X: square.Y + square.Z, Y: square.Z + square.X, Z: square.X + square.Y}.Scale(1.0 / 3)
	}
	return geom.Vec3{} // a point
}

// parallelAxisSum turns each part's own inertia into body axes, and adds m·(d²·1 − d·dᵀ) for its offset d from the centre.
func parallelAxisSum(specs ...body.Spec) (sum massProperties) {
	for _, spec := range specs {
		sum.mass += spec.Mass
	}
	for _, spec := range specs {
		sum.center = sum.center.AddScaled(spec.Pose.Position, spec.Mass/sum.mass)
	}
	for _, spec := range specs {
		for axis, moment := range principalMoments(spec.Shape).Array() {
			sum.inertia.AddOuter(spec.Pose.Rotation.Rotate(geom.Axis(axis)), spec.Mass*moment)
		}
		d := spec.Pose.Position.Sub(sum.center)
		sum.inertia.Diagonal = sum.inertia.Diagonal.AddScaled(geom.Splat(d.LenSq()), spec.Mass)
		sum.inertia.AddOuter(d, -spec.Mass)
	}
	return sum
}

func expectMass(t *testing.T, b *body.Body, want massProperties) {
	t.Helper()
	if !(math.Abs(b.Mass-want.mass) <= 1e-12*want.mass) {
		t.Fatalf("the mass is %g, want %g", b.Mass, want.mass)
	}
	expectVec(t, "the centre", b.Center.Geom(), want.center, single)
	tolerance := single * want.inertia.Trace()
	expectVec(t, "the diagonal of the inertia", b.LocalInertia.Diagonal.Geom(), want.inertia.Diagonal, tolerance)
	expectVec(t, "the rest of the inertia", b.LocalInertia.Off.Geom(), want.inertia.Off, tolerance)
}

func TestMassFollowsTheClosedFormsAndTheParallelAxisTheorem(t *testing.T) {
	r := rand.New(rand.NewPCG(4, 4))
	for round := range 200 {
		specs := randomSpecs(r, 1+round%8)
		expectMass(t, assemble(specs...), parallelAxisSum(specs...))
	}
}

func TestEightOctantsWeighAsTheWholeBox(t *testing.T) {
	half := geom.Vec3{X: 1, Y: 2, Z: 3}
	var octants []body.Spec
	for _, corner := range shape.Cube.Vertices {
		octants = append(octants, solid(shape.NewBox(half.Scale(0.5)), 1, corner.Mul(half).Scale(0.5)))
	}
	expectMass(t, assemble(octants...), parallelAxisSum(solid(shape.NewBox(half), 8, geom.Vec3{})))
}

func TestAPartWithNoShapeIsAPointMass(t *testing.T) {
	hull := solid(ball(1), 3, geom.Vec3{})
	ballast := solid(shape.Shape{}, 9, geom.Vec3{X: 1, Y: -2})
	ballast.Collides = false
	expectMass(t, assemble(hull, ballast), parallelAxisSum(hull, ballast))
}

func TestMassFollowsEveryEdit(t *testing.T) {
	r := rand.New(rand.NewPCG(5, 5))
	m := newModel()
	for range 300 {
		m.editAtRandom(r)
		expectMass(t, m.Body, parallelAxisSum(m.specs()...))
	}
}

func TestTheOrderOfAssemblyChangesNoBit(t *testing.T) {
	r := rand.New(rand.NewPCG(6, 6))
	for round := range 50 {
		specs := randomSpecs(r, 12)
		want := assemble(specs...)
		got := assemble()
		for _, key := range r.Perm(len(specs)) {
			got.SetPart(&body.Part{Key: uint64(key)}, specs[key])
			if r.IntN(3) == 0 {
				got.Commit(nil)
			}
		}
		got.Commit(nil)
		if got.Mass != want.Mass || got.Body != want.Body || got.Extent != want.Extent {
			t.Fatalf("round %d: shuffled parts give\n%+v, want\n%+v", round, got, want)
		}
	}
}

func TestTheInversesUndoMassAndInertiaInWorldAxes(t *testing.T) {
	r := rand.New(rand.NewPCG(7, 7))
	for range 100 {
		specs := randomSpecs(r, 3)
		want := parallelAxisSum(specs...)
		b := assemble(specs...)
		placeAtRandom(r, b)
		pose := b.Pose()
		expectVec(t, "the centre in the world", b.WorldCenter(), pose.Apply(want.center), single)
		expectVec(t, "the inverse mass", b.InverseMass.Geom(), geom.Splat(1/want.mass), single)

		spin := randomVec(r, 1)
		momentum := pose.Rotation.Rotate(want.inertia.Apply(pose.Rotation.Unrotate(spin)))
		inertia := b.Inertia()
		expectVec(t, "I·ω", inertia.Apply(spin), momentum, single*want.inertia.Trace())
		inverse := b.InverseInertia.Geom()
		expectVec(t, "I⁻¹·L", inverse.Apply(momentum), spin, 1e-3)
	}
}

func TestAddingOrRemovingAPartKeepsTheVelocityOfEveryMaterialPoint(t *testing.T) {
	r := rand.New(rand.NewPCG(8, 8))
	for range 100 {
		b := assemble(randomSpecs(r, 4)...)
		placeAtRandom(r, b)
		linear := randomVec(r, 5)
		angular := randomVec(r, 5)
		b.SetVelocity(linear, angular)
		point := b.Origin.Add(randomVec(r, 3))
		want := linear.Add(angular.Cross(point.Sub(b.WorldCenter())))

		b.RemovePart(b.Parts[r.IntN(4)])
		b.Commit(nil)
		expectVec(t, "the velocity after a removal", b.VelocityAt(point), want, 10*single)
		b.SetPart(&body.Part{Key: 4}, randomSpec(r))
		b.Commit(nil)
		expectVec(t, "the velocity after an addition", b.VelocityAt(point), want, 10*single)
		expectVec(t, "the spin", b.Angular.Geom(), angular, single)
	}
}

func TestAnOverrideReplacesOnlyWhatItStates(t *testing.T) {
	specs := randomSpecs(rand.New(rand.NewPCG(9, 9)), 3)
	sum := parallelAxisSum(specs...)
	center := geom.Vec3{X: 1, Y: -2, Z: 0.5}
	inertia := geom.Sym3{Diagonal: geom.Vec3{X: 4, Y: 5, Z: 6}, Off: geom.Vec3{X: 0.5}}
	for name, c := range map[string]struct {
		override body.Override
		want     massProperties
	}{
		"nothing":            {body.Override{}, sum},
		"mass":               {body.Override{Mass: 3 * sum.mass}, massProperties{3 * sum.mass, sum.center, sum.inertia.Scale(3)}},
		"centre":             {body.Override{Center: center, HasCenter: true}, massProperties{sum.mass, center, sum.inertia}},
		"centre at zero":     {body.Override{HasCenter: true}, massProperties{sum.mass, geom.Vec3{}, sum.inertia}},
		"inertia":            {body.Override{Inertia: inertia}, massProperties{sum.mass, sum.center, inertia}},
		"mass, with inertia": {body.Override{Mass: 7, Inertia: inertia}, massProperties{7, sum.center, inertia}},
	} {
		t.Run(name, func(t *testing.T) {
			b := assemble(specs...)
			b.Commit(&c.override)
			expectMass(t, b, c.want)
			b.Commit(nil)
			expectMass(t, b, sum)
		})
	}
}

func TestAnOverridingMassSpreadsEvenlyThroughWeightlessParts(t *testing.T) {
	small := solid(ball(1), 0, geom.Vec3{X: -3})
	large := solid(ball(2), 0, geom.Vec3{Y: 3})
	b := assemble(small, large)
	b.Commit(&body.Override{Mass: 18})
	small.Mass = 2 // The volumes are as 1 to 8.
	large.Mass = 16
	expectMass(t, b, parallelAxisSum(small, large))
}

func TestADynamicBodyNeedsMassAndInertiaToMove(t *testing.T) {
	for name, c := range map[string]struct {
		spec body.Spec
		want bool
	}{
		"a ball":            {solid(ball(1), 1, geom.Vec3{}), true},
		"the smallest ball": {solid(ball(body.MinSize), body.MinMass, geom.Vec3{}), true},
		"the largest ball":  {solid(ball(body.MaxSize), body.MaxMass, geom.Vec3{}), true},
		"a needle":          {solid(shape.NewBox(geom.Splat(body.MinSize).With(0, 100)), 1, geom.Vec3{}), true},
		"no mass":           {solid(ball(1), 0, geom.Vec3{}), false},
		"too little mass":   {solid(ball(1), body.MinMass/2, geom.Vec3{}), false},
		"too much mass":     {solid(ball(1), body.MaxMass*2, geom.Vec3{}), false},
		"a point":           {solid(shape.Shape{}, 1, geom.Vec3{X: 1}), false},
	} {
		if assemble(c.spec).Movable() != c.want {
			t.Errorf("%s: Movable is %v", name, !c.want)
		}
	}
}

func TestKinematicAndStaticBodiesYieldToNothing(t *testing.T) {
	for _, kind := range []body.Kind{body.Kinematic, body.Static} {
		b := assemble(solid(ball(1), 1, geom.Vec3{}))
		b.Kind = kind
		b.Commit(nil)
		if b.InverseMass != (kernel.Vec{}) || b.InverseInertia != (kernel.Sym{}) || !b.Movable() {
			t.Errorf("kind %d: inverses %v and %v, Movable %v", kind, b.InverseMass, b.InverseInertia, b.Movable())
		}
	}
}

// By Euler's equations a free spin changes only where the principal moments differ.
func TestOnlyAnUnevenBodyIsGyroscopic(t *testing.T) {
	for name, c := range map[string]struct {
		shape shape.Shape
		want  float32
	}{
		"ball":  {ball(1), 0},
		"cube":  {shape.NewBox(geom.Splat(1)), 0},
		"brick": {shape.NewBox(geom.Vec3{X: 1, Y: 2, Z: 3}), 1},
	} {
		b := assemble(solid(c.shape, 5, geom.Vec3{X: 2}))
		if b.Gyroscopic != c.want {
			t.Errorf("%s: Gyroscopic is %g, want %g", name, b.Gyroscopic, c.want)
		}
	}
}
