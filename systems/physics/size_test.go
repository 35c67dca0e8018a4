package physics_test

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/go-gl/mathgl/mgl64"
	"github.com/mlange-42/arche/ecs"

	c "github.com/clinker-physics/clinker/components"
	"github.com/clinker-physics/clinker/physicstest"
	"github.com/clinker-physics/clinker/systems/physics"
)

func TestBodyOfManyFrictionsHasFewManifoldsAndTheirMean(t *testing.T) {
	w := earth(t)
	floor(w, c.Collider{Friction: c.Some(1.0), FrictionRule: c.Product})
	sledge := w.Spawn(c.Body{}, moving(vec{8, 0, 0}))
	for i := range 400 {
		friction := 0.2 + 0.2*float64(i*149%400)/400
		part(w, sledge, vec{float64(i % 20), 0.5, float64(i / 20)}, c.Collider{Friction: c.Some(friction)})
	}
	w.During(1, func() { w.WantBetween("manifolds", float64(w.Engine.Stats().Contacts), 1, 32) })
	w.Want("its speed", w.Body(sledge).Velocity().Linear.X(), 8-0.3*g, 0.3)
}

func TestCompoundsInsideEachOtherPartGently(t *testing.T) {
	w := space(t)
	blocks := []ecs.Entity{w.Spawn(c.Body{}), w.Spawn(c.Body{}, turned(vec{0.3, 0.4, 0.2}, 0.2, vec{1, 1, 0}))}
	for _, block := range blocks {
		for i := range 125 {
			part(w, block, vec{float64(i % 5), float64(i / 5 % 5), float64(i / 25)})
		}
	}
	w.During(4, func() { w.WantBetween("a block's speed", w.Body(blocks[0]).Velocity().Linear.Len(), 0, 3) })
	w.WantBetween("their distance", w.Body(blocks[0]).CenterOfMass().Sub(w.Body(blocks[1]).CenterOfMass()).Len(), 4.9, 12)
}

func TestCrowdAtOnePointIsReportedAndPartsGently(t *testing.T) {
	const count = 300
	w := earth(t)
	floor(w)
	var crowd []ecs.Entity
	for range count {
		crowd = append(crowd, crate(w, vec{0, 0.5, 0}))
	}
	w.Schedule.Update(w.World)
	w.WantProblem(crowd[0], "Transform.Position", "299 other bodies")
	w.Until(40, "all to sleep", func() bool {
		w.WantBetween("pairs for each body", float64(w.Engine.Stats().Pairs)/count, 0, 20)
		for _, b := range crowd {
			w.WantBetween("a body's speed", w.Body(b).Velocity().Linear.Len(), 0, 9)
		}
		return w.Engine.Stats().AwakeBodies == 0
	})
	for _, b := range crowd {
		physicstest.WantEvents(w, w.Engine.Overlap(c.Box(0.48, 0.48, 0.48), w.Body(b).Position(), w.Body(b).Rotation(), physics.Filter{Ignore: b}, nil))
	}
}

func TestBodiesThatCannotSeeEachOtherMakeNoPairs(t *testing.T) {
	w := space(t)
	var sparks []ecs.Entity
	for range 100 {
		sparks = append(sparks, crate(w, vec{}, c.Collider{Layers: 2, Mask: 1}))
	}
	w.Tick(1)
	w.Want("pairs", float64(w.Engine.Stats().Pairs), 0, 0)
	w.Set(sparks[0], c.Collider{})
	w.Tick(1)
	w.Want("pairs once one has changed its layers", float64(w.Engine.Stats().Pairs), 99, 0)
}

func TestOverlapGivesTheShortestWayOut(t *testing.T) {
	for name, ground := range map[string]func(w *physicstest.World){
		"a box":   func(w *physicstest.World) { floor(w) },
		"a plane": func(w *physicstest.World) { w.Spawn(c.Plane(), c.Collider{}) },
		"a mesh":  func(w *physicstest.World) { w.Spawn(field(t, w, 9, 0.4), c.Collider{}) },
	} {
		for _, shape := range []c.Shape{cube, c.Sphere(0.5), c.Capsule(0.2, 0.3)} {
			w := earth(t)
			ground(w)
			w.Engine.Sync()
			hits := w.Engine.Overlap(shape, vec{0.1, 0.4, 0.15}, mgl64.QuatIdent(), physics.Filter{}, nil)
			w.Want(name+": the depth", hits[0].Depth, 0.1, 1e-5)
			w.WantVector(name+": the normal", hits[0].Normal, vec{0, 1, 0}, 1e-5)
		}
	}
}

func TestCastOfAHugeBoxGivesAPointOnWhatItHits(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 5))
	for range 300 {
		w := space(t)
		tilt := math.Pow(10, -9*r.Float64())
		shape := []c.Shape{c.Box(2, 0.1, 0.3), c.Cylinder(0.4, 2), c.Wedge(1, 0.2, 0.5)}[r.IntN(3)]
		w.Spawn(turned(vec{10 * r.Float64(), 0, 10 * r.Float64()}, tilt, vec{r.NormFloat64(), r.NormFloat64(), r.NormFloat64()}), shape, c.Collider{})
		w.Engine.Sync()
		hit, _ := w.Engine.ShapeCast(c.Box(100, 1, 100), mgl64.QuatIdent(), physics.Ray{Origin: vec{0, -9, 0}, Direction: vec{0, 1, 0}}, physics.Filter{})
		nearest, _ := w.Engine.ClosestPoint(hit.Point, 0, physics.Filter{})
		w.Want("the point's distance from the part", nearest.Distance, 0, 1e-3)
		w.Want("its height over the box", hit.Point.Y(), hit.Distance-8, 1e-3)
	}
}
