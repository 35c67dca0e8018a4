package contact_test

import (
	"math"
	"reflect"
	"slices"
	"testing"

	"github.com/clinker-physics/clinker/internal/body"
	"github.com/clinker-physics/clinker/internal/contact"
	"github.com/clinker-physics/clinker/internal/geom"
	"github.com/clinker-physics/clinker/internal/shape"
)

func TestBoxOnAFloorGetsOneManifoldAtItsCorners(t *testing.T) {
	w := newWorld(t, 1)
	floor, crate := w.addCrate()
	w.move(crate, geom.Vec3{X: 2, Z: -3}, geom.Vec3{Y: 0.4})
	w.update()

	pair := w.Find(floor, crate)
	if len(pair.Manifolds) != 1 || pair.Manifolds[0].Count != 4 {
		t.Fatalf("the manifolds are %+v, want one of four points", pair.Manifolds)
	}
	fromAToB := geom.Vec3{Y: math.Copysign(1, pair.B.Origin.Y-pair.A.Origin.Y)}
	var points []geom.Vec3
	for i := range 4 {
		point, normal := pair.Locate(&pair.Manifolds[0], i)
		points = append(points, point)
		if !normal.Sub(fromAToB).Within(1e-4) {
			t.Errorf("the normal is %v, want %v", normal, fromAToB)
		}
	}
	for _, side := range [][2]float64{{-0.5, -0.5}, {-0.5, 0.5}, {0.5, -0.5}, {0.5, 0.5}} {
		corner := crate.Pose().Apply(geom.Vec3{X: side[0], Y: -0.5, Z: side[1]})
		if !slices.ContainsFunc(points, func(p geom.Vec3) bool { return p.Sub(corner).Within(body.Slop) }) {
			t.Errorf("none of %v is the corner %v", points, corner)
		}
	}
}

func TestBeginsAndEndsAlternateAndFollowTheGaps(t *testing.T) {
	w := newWorld(t, 1)
	w.addCrowd()
	touching := map[keys]bool{}
	follow := func() {
		for _, e := range w.update().events {
			if touching[e.parts] == e.begin {
				t.Fatalf("%+v is out of turn", e)
			}
			touching[e.parts] = e.begin
		}
	}
	center := func(b *body.Body) geom.Vec3 { return b.Pose().Apply(b.Sole.Pose.Position) }
	for tick := range 100 {
		w.shake()
		follow()
		for i, a := range w.bodies {
			for _, b := range w.bodies[:i] {
				gap := center(a).Sub(center(b)).Len() - 2*radius
				clearCut := gap < -body.Drift || gap > body.Speculative+body.Drift
				if clearCut && touching[keysOf(a.Sole, b.Sole)] != (gap < 0) {
					t.Fatalf("tick %d: the events of %d and %d do not fit their gap of %g m", tick, a.Key, b.Key, gap)
				}
			}
		}
	}
	for len(w.bodies) > 0 {
		w.remove(0)
	}
	follow()
	for parts, begun := range touching {
		if begun {
			t.Errorf("the contact of %v never ended", parts)
		}
	}
}

func TestFilterIsAskedOnceInOrderOfKeysAndObeyed(t *testing.T) {
	w := newWorld(t, 3)
	floor, first := w.addCrate()
	want := []keys{keysOf(floor.Sole, first.Sole)}
	for i := range 100 {
		half := geom.Splat(0.03)
		pebble := w.add(body.Dynamic, shape.NewBox(half), geom.Vec3{X: float64(i)/6 - 8.5, Y: half.Y, Z: 5}, geom.Vec3{})
		want = append(want, keysOf(floor.Sole, pebble.Sole))
	}
	allowed := func(parts keys) bool { return parts[1]%2 == 0 }
	var asked []keys
	w.Filter = func(a, b *body.Part) bool {
		asked = append(asked, keysOf(a, b))
		return allowed(keysOf(a, b))
	}
	slices.Reverse(w.bodies) // The pairs are then found against the order of keys.
	for range 3 {
		for _, e := range w.update().events {
			if !allowed(e.parts) {
				t.Errorf("refused parts had the event %+v", e)
			}
		}
		for _, b := range w.named[1:] {
			solid := len(w.Find(floor, b).Manifolds) > 0
			if solid != allowed(keysOf(floor.Sole, b.Sole)) {
				t.Fatalf("body %d has a manifold: %t, against the filter's answer", b.Key, solid)
			}
			w.move(b, geom.Vec3{Z: 0.1}, geom.Vec3{})
		}
	}
	if !slices.Equal(asked, want) {
		t.Errorf("the filter was asked about %v, want %v", asked, want)
	}
}

// icing is an adjuster that marks every manifold with a friction of its own.
type icing float32

func (friction icing) Adjust(s *contact.Set) {
	for e := range s.Touching {
		e.Pair.Manifolds[0].Friction = float32(friction)
	}
}

func TestSolverSeesWhatAnAdjusterDidToFreshManifolds(t *testing.T) {
	const friction = 0.125
	w := newWorld(t, 1)
	_, crate := w.addCrate()
	w.Adjusters = append(w.Adjusters, icing(friction))
	for tick := range 3 {
		manifolds := w.update().manifolds
		if len(manifolds) != 1 || manifolds[0].Friction != friction {
			t.Errorf("tick %d: the manifolds are %+v, want one with the adjuster's friction", tick, manifolds)
		}
		w.move(crate, geom.Vec3{X: 0.5}, geom.Vec3{})
	}
}

func TestTotalImpulseSurvivesAChangeOfPoints(t *testing.T) {
	w := newWorld(t, 1)
	floor, crate := w.addCrate()
	w.update()
	impulses := &w.Find(floor, crate).Manifolds[0].Impulses
	impulses.Normal = [4]float32{1, 2, 4, 8}
	impulses.Friction.X = 3

	const tilt = 0.2 // It then stands on one edge.
	w.move(crate, geom.Vec3{Y: (math.Cos(tilt) + math.Sin(tilt) - 1) / 2}, geom.Vec3{Z: tilt})
	m := w.update().manifolds[0]
	var total float32
	for _, impulse := range m.Impulses.Normal[:m.Count] {
		total += impulse
	}
	if m.Count != 2 || math.Abs(float64(total)-15) > 1e-4 || m.Impulses.Friction.X != 3 {
		t.Errorf("%d points carry %+v, want two with 15 along the normal and 3 along x", m.Count, m.Impulses)
	}
}

// keepInStep shakes two worlds alike, and requires the same outcome of every update.
func keepInStep(t *testing.T, a, b *world) {
	t.Helper()
	for tick := range 40 {
		a.shake()
		b.shake()
		want := a.update()
		if len(want.manifolds) == 0 || !reflect.DeepEqual(b.update(), want) {
			t.Fatalf("tick %d: the outcomes differ, or nothing touches", tick)
		}
	}
}

func TestUpdatesAreTheSameForAnyWorkers(t *testing.T) {
	alone, shared := newWorld(t, 1), newWorld(t, 3)
	alone.addCrowd()
	shared.addCrowd()
	keepInStep(t, alone, shared)
}

func TestRestoredSetGivesTheSameUpdates(t *testing.T) {
	original, restored := newWorld(t, 1), newWorld(t, 1)
	original.addCrowd()
	restored.addCrowd()
	for range 20 {
		original.shake()
		original.update()
		restored.shake() // Its bodies keep up, but it has no pairs.
	}
	for range 10 { // These leave ends that are still to be handed on.
		original.remove(0)
		restored.remove(0)
	}
	state := original.Save(original.bodies)
	restored.Restore(&state, restored.named, func(*contact.Pair) {})
	keepInStep(t, original, restored)
}

func TestAPairFarApartIsLookedAtSoonerOnceABodyGrowsTowardTheOther(t *testing.T) {
	w := newWorld(t, 1)
	ball := shape.Shape{Kind: shape.Sphere, Size: geom.Vec3{X: radius}}
	still := w.add(body.Dynamic, ball, geom.Vec3{}, geom.Vec3{})
	grower := w.add(body.Dynamic, ball, geom.Vec3{X: 3}, geom.Vec3{})
	grower.Fat.Min.X = -1 // as if it were fast
	w.Anticipate(grower, 0)
	w.update()
	p := w.Find(still, grower)

	pose := geom.Pose{Position: geom.Vec3{X: -2}, Rotation: geom.Identity}
	grower.SetPart(&body.Part{Key: 9}, body.Spec{Pose: pose, Shape: ball, Mass: 1, Layers: 1, Mask: 1, Collides: true})
	grower.Commit(nil)
	w.Reshaped(p)
	w.move(grower, geom.Vec3{X: -0.5}, geom.Vec3{})
	if manifolds := w.update().manifolds; len(manifolds) != 1 {
		t.Errorf("the new part touches, and there are %d manifolds", len(manifolds))
	}
}
