package body_test

import (
	"math"
	"math/rand/v2"
	"testing"
	"unsafe"

	"github.com/clinker-physics/clinker/internal/body"
	"github.com/clinker-physics/clinker/internal/geom"
	"github.com/clinker-physics/clinker/internal/kernel"
	"github.com/clinker-physics/clinker/internal/shape"
)

// single is the relative error that is allowed in what has been through single precision.
const single = 1e-5

// randomVec has components from −size to size.
func randomVec(r *rand.Rand, size float64) geom.Vec3 {
	return geom.Vec3{X: 2*r.Float64() - 1, Y: 2*r.Float64() - 1, Z: 2*r.Float64() - 1}.Scale(size)
}

func randomRotation(r *rand.Rand) geom.Quat { return geom.Turn(randomVec(r, math.Pi)) }

// randomSpec is a sphere, capsule, cylinder or box that collides and has mass.
func randomSpec(r *rand.Rand) body.Spec {
	size := randomVec(r, 1).Abs().Add(geom.Splat(0.1))
	shapes := []shape.Shape{
		{Kind: shape.Sphere, Size: size},
		{Kind: shape.Capsule, Size: size},
		{Kind: shape.Cylinder, Size: size},
		shape.NewBox(size),
	}
	spec := solid(shapes[r.IntN(len(shapes))], 0.5+10*r.Float64(), randomVec(r, 3))
	spec.Pose.Rotation = randomRotation(r)
	return spec
}

func randomSpecs(r *rand.Rand, count int) (specs []body.Spec) {
	for range count {
		specs = append(specs, randomSpec(r))
	}
	return specs
}

func solid(s shape.Shape, mass float64, at geom.Vec3) body.Spec {
	return body.Spec{Pose: geom.Pose{Position: at, Rotation: geom.Identity}, Shape: s, Mass: mass, Collides: true}
}

func ball(radius float64) shape.Shape {
	return shape.Shape{Kind: shape.Sphere, Size: geom.Vec3{X: radius}}
}

// assemble returns a committed dynamic body at the origin, whose parts have the keys 0, 1, 2 and so on.
func assemble(specs ...body.Spec) *body.Body {
	b := new(body.Body)
	b.Place(geom.Vec3{}, kernel.Quat{W: 1})
	for key, spec := range specs {
		b.SetPart(&body.Part{Key: uint64(key)}, spec)
	}
	b.Commit(nil)
	return b
}

func placeAtRandom(r *rand.Rand, b *body.Body) {
	b.Place(randomVec(r, 50), kernel.ToQuat(randomRotation(r)))
}

func expectVec(t *testing.T, what string, got, want geom.Vec3, tolerance float64) {
	t.Helper()
	if !got.Sub(want).Within(tolerance) {
		t.Fatalf("%s is %v, want %v", what, got, want)
	}
}

func TestTheKernelsSeeTheOriginToAMicronAtAnyDistance(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 1))
	b := assemble(randomSpec(r))
	for range 100 {
		origin := randomVec(r, body.MaxCoordinate)
		b.Place(origin, b.Rotation)
		expectVec(t, "High + Low", b.High.Geom().Add(b.Low.Geom()), origin, 1e-6)
	}
}

func TestTravelMovesTheCentreOfMassByTheShift(t *testing.T) {
	r := rand.New(rand.NewPCG(2, 2))
	for range 50 {
		b := assemble(randomSpec(r))
		placeAtRandom(r, b)
		shift := kernel.ToVec(randomVec(r, 1))
		want := b.WorldCenter().Add(shift.Geom())
		arm := b.Arm
		b.Orient(kernel.ToQuat(randomRotation(r)))
		b.Travel(shift, arm)
		expectVec(t, "the centre", b.Pose().Apply(b.Center.Geom()), want, single)
	}
}

func TestBetweenTwoPosesTheCentreMovesInALine(t *testing.T) {
	r := rand.New(rand.NewPCG(3, 3))
	for range 50 {
		b := assemble(randomSpec(r))
		b.Awake = true
		placeAtRandom(r, b)
		b.Settle()
		from := b.Pose()
		placeAtRandom(r, b)
		to := b.Pose()

		center := b.Center.Geom()
		time := r.Float64()
		want := from.Apply(center).Lerp(to.Apply(center), time)
		expectVec(t, "the centre", b.PoseAt(time).Apply(center), want, 10*single)
		point := randomVec(r, 1)
		expectVec(t, "a point at the start", b.PoseAt(0).Apply(point), from.Apply(point), 10*single)
		expectVec(t, "a point at the end", b.PoseAt(1).Apply(point), to.Apply(point), 10*single)

		b.Awake = false
		expectVec(t, "a point of a sleeping body", b.PoseAt(time).Apply(point), to.Apply(point), 0)
	}
}

func TestARollingWheelIsStillAtTheGroundAndTwiceAsFastOnTop(t *testing.T) {
	const radius, speed = 0.5, 3.0
	b := assemble(solid(ball(radius), 1, geom.Vec3{Y: radius}))
	b.SetVelocity(geom.Vec3{X: speed}, geom.Vec3{Z: -speed / radius})
	expectVec(t, "the velocity at the ground", b.VelocityAt(geom.Vec3{}), geom.Vec3{}, single)
	expectVec(t, "the velocity on top", b.VelocityAt(geom.Vec3{Y: 2 * radius}), geom.Vec3{X: 2 * speed}, single)
}

func TestAnExcessiveVelocityIsCutToTheLimitAndKeepsItsDirection(t *testing.T) {
	direction := geom.Vec3{X: 0.6, Z: -0.8}
	b := assemble(solid(ball(1), 1, geom.Vec3{}))
	b.SetVelocity(direction.Scale(1e9), direction.Scale(1e9))
	expectVec(t, "the velocity", b.Linear.Geom(), direction.Scale(body.MaxSpeed), single*body.MaxSpeed)
	expectVec(t, "the spin", b.Angular.Geom(), direction.Scale(body.MaxSpin), single*body.MaxSpin)
}

func TestLoadsAddUpUntilTheyAreCleared(t *testing.T) {
	var b body.Body
	b.AddLoad(geom.Vec3{X: 1}, geom.Vec3{Y: 2})
	b.AddLoad(geom.Vec3{X: 3}, geom.Vec3{Z: 4})
	expectVec(t, "the force", b.Force.Geom(), geom.Vec3{X: 4}, 0)
	expectVec(t, "the torque", b.Torque.Geom(), geom.Vec3{Y: 2, Z: 4}, 0)
	b.ClearLoads()
	expectVec(t, "the cleared force", b.Force.Geom(), geom.Vec3{}, 0)
	expectVec(t, "the cleared torque", b.Torque.Geom(), geom.Vec3{}, 0)
}

// Go puts a header before a larger object, and the kernels would then read twice the lines.
func TestABodyIsAlignedToCacheLines(t *testing.T) {
	const line, largest = 64, 512
	if size := unsafe.Sizeof(body.Body{}); size > largest {
		t.Errorf("a Body is %d bytes, want at most %d", size, largest)
	}
	if offset := unsafe.Offsetof(body.Body{}.Body); offset%line != 0 {
		t.Errorf("its part for the kernels is at %d, want a multiple of %d", offset, line)
	}
}
