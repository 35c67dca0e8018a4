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

// farthest returns the point of a part that lies farthest along a unit vector, both in the world.
func farthest(part *body.Part, direction geom.Vec3) geom.Vec3 {
	pose := part.Body.Pose().Mul(part.Pose)
	core := part.Shape.Support(pose.Rotation.Unrotate(direction))
	return pose.Apply(core).AddScaled(direction, part.Shape.Radius())
}

// tightBox returns the smallest box in world axes around some parts.
func tightBox(parts []*body.Part) geom.Box {
	var points []geom.Vec3
	for _, part := range parts {
		for axis := range 3 {
			points = append(points, farthest(part, geom.Axis(axis)), farthest(part, geom.Axis(axis).Neg()))
		}
	}
	return geom.Enclose(points)
}

// forRandomBodies visits bodies in random poses: lone parts, on the origin and off it, and compounds that have been edited.
func forRandomBodies(r *rand.Rand, visit func(b *body.Body, colliders []*body.Part)) {
	m := newModel()
	for round := range 300 {
		m.editAtRandom(r)
		placeAtRandom(r, m.Body)
		if m.HasColliders() {
			visit(m.Body, m.colliders())
		}

		spec := randomSpec(r)
		if round%2 == 0 {
			spec.Pose.Position = geom.Vec3{}
		}
		lone := assemble(spec)
		placeAtRandom(r, lone)
		visit(lone, lone.Parts)
	}
}

func TestBoundsHoldEveryColliderAtAnyRotation(t *testing.T) {
	forRandomBodies(rand.New(rand.NewPCG(14, 14)), func(b *body.Body, colliders []*body.Part) {
		want := tightBox(colliders)
		if !b.Bounds().Grown(single).Contains(want) {
			t.Fatalf("the bounds %v do not hold %d colliders in %v", b.Bounds(), len(colliders), want)
		}
	})
}

func TestNoPointLiesBeyondRadiusOrReach(t *testing.T) {
	r := rand.New(rand.NewPCG(15, 15))
	forRandomBodies(r, func(b *body.Body, colliders []*body.Part) {
		for range 30 {
			point := farthest(colliders[r.IntN(len(colliders))], randomVec(r, 1).Unit())
			fromOrigin := point.Sub(b.Origin).Len()
			if fromOrigin > float64(b.Extent.Radius)+single {
				t.Fatalf("a point is %g m from the origin, but Radius is %g", fromOrigin, b.Extent.Radius)
			}
			fromCenter := point.Sub(b.WorldCenter()).Len()
			if fromCenter > float64(b.Extent.Reach)+single {
				t.Fatalf("a point is %g m from the centre, but Reach is %g", fromCenter, b.Extent.Reach)
			}
		}
	})
}

func TestTheBoundsOfALoneBallOrBoxAreTight(t *testing.T) {
	r := rand.New(rand.NewPCG(16, 16))
	for _, s := range []shape.Shape{ball(0.7), shape.NewBox(geom.Vec3{X: 1, Y: 0.2, Z: 3})} {
		for range 50 {
			b := assemble(solid(s, 1, randomVec(r, 2)))
			b.Place(randomVec(r, 50), kernel.ToQuat(randomRotation(r)))
			want := tightBox(b.Parts)
			expectVec(t, "the low corner", b.Bounds().Min, want.Min, single)
			expectVec(t, "the high corner", b.Bounds().Max, want.Max, single)
		}
	}
}

// Thickness decides when a body is fast enough to need a sweep, so empty space must not count.
func TestThicknessIsThatOfTheMaterial(t *testing.T) {
	plank := assemble(solid(shape.NewBox(geom.Vec3{X: 2, Y: 0.05, Z: 0.3}), 1, geom.Vec3{}))
	if math.Abs(float64(plank.Extent.Thickness)-0.05) > single {
		t.Errorf("a plank's thickness is %g m, want its least half extent, 0.05 m", plank.Extent.Thickness)
	}
	const radius = 0.01
	beads := assemble(solid(ball(radius), 1, geom.Splat(-5)), solid(ball(radius), 1, geom.Splat(5)))
	if beads.Extent.Thickness < radius/2 || beads.Extent.Thickness > 2*radius {
		t.Errorf("the thickness of two beads far apart is %g m, want about their radius, %g m", beads.Extent.Thickness, radius)
	}
}
