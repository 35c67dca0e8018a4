package contact_test

import (
	"math"
	"testing"

	"github.com/clinker-physics/clinker/internal/body"
	"github.com/clinker-physics/clinker/internal/geom"
	"github.com/clinker-physics/clinker/internal/shape"
)

// A ball wanders through a hall of scattered pillars, so that its pair is passed over for long stretches.
func TestABallInAHallHasRoomUpToTheNearestPartAndMissesNone(t *testing.T) {
	w := newWorld(t, 1)
	block := shape.NewBox(geom.Splat(0.5))
	hall := w.add(body.Static, block, geom.Vec3{}, geom.Splat(-6))
	for i := range 40 {
		pose := geom.Pose{Position: w.vector(6), Rotation: geom.Identity}
		hall.SetPart(&body.Part{Key: uint64(100 + i)}, body.Spec{Pose: pose, Shape: block, Layers: 1, Mask: 1, Collides: true})
	}
	hall.Commit(nil)
	w.move(hall, geom.Vec3{}, geom.Vec3{})
	ball := w.add(body.Dynamic, shape.Shape{Kind: shape.Sphere, Size: geom.Vec3{X: radius}}, geom.Vec3{}, geom.Vec3{})

	var roomy, touching int
	goal := w.vector(5)
	for step := range 6000 {
		if ball.Origin.Sub(goal).Len() < 0.1 {
			goal = w.vector(5)
		}
		w.move(ball, goal.Sub(ball.Origin).Unit().Scale(0.04), geom.Vec3{})
		manifolds := w.update().manifolds
		gap := math.Inf(1)
		for _, part := range hall.Parts {
			gap = min(gap, math.Sqrt(new(part.Bounds()).DistanceSq(ball.Origin))-radius)
		}
		room := w.Find(hall, ball).Room(ball.Origin)
		if room > max(gap, 0) || gap < 0 && len(manifolds) == 0 {
			t.Fatalf("step %d: at a gap of %g m it has %g m of room and %d manifolds", step, gap, room, len(manifolds))
		}
		if room > 0 {
			roomy++
		}
		touching += min(len(manifolds), 1)
	}
	if roomy < 3000 || touching < 100 {
		t.Errorf("it had room in %d steps, and touched in %d", roomy, touching)
	}
}
