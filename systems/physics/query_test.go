package physics_test

import (
	"math"
	"math/rand/v2"
	"slices"
	"sync"
	"testing"

	c "github.com/clinker-physics/clinker/components"
	"github.com/clinker-physics/clinker/physicstest"
	"github.com/clinker-physics/clinker/systems/physics"
	"github.com/go-gl/mathgl/mgl64"
	"github.com/mlange-42/arche/ecs"
)

func down(x float64) physics.Ray { return physics.Ray{Origin: vec{x, 10, 0}, Direction: vec{0, -3, 0}} }

func wantHit(t *testing.T, what string, hit physics.Hit, part ecs.Entity, distance float64) {
	t.Helper()
	if hit.Part != part || math.Abs(hit.Distance-distance) > 1e-5 {
		t.Errorf("%s: got %+v, want entity %d at %g", what, hit, part.ID(), distance)
	}
}

func TestRayNamesThePartAndItsBody(t *testing.T) {
	w := space(t)
	boat := w.Spawn(c.Body{})
	var parts []ecs.Entity
	for i := range 100 {
		parts = append(parts, part(w, boat, vec{float64(i), 0, 0}))
	}
	for range 2 {
		w.Tick(1)
		hit, _ := w.Engine.Raycast(down(37), physics.Filter{})
		if want := (physics.Hit{Ref: physics.Ref{Part: parts[37], Body: boat}, Distance: 9.5, Point: vec{37, 0.5, 0}, Normal: vec{0, 1, 0}}); hit != want {
			t.Errorf("got %+v, want %+v", hit, want)
		}
		if w.Alive(parts[3]) {
			w.RemoveEntity(parts[3])
		}
	}
}

func TestSyncLetsQueriesSeeEditsWithoutATick(t *testing.T) {
	w := earth(t)
	box := crate(w, vec{}, c.Velocity{Linear: vec{1, 2, 3}})
	w.Engine.Sync()
	w.Set(box, c.At(5, 0, 0))
	w.Engine.Sync()
	hit, _ := w.Engine.Raycast(down(5), physics.Filter{})
	wantHit(t, "where it is", hit, box, 9.5)
	if w.Engine.RaycastAny(down(0), physics.Filter{}) || w.Engine.Ticks() != 0 {
		t.Error("it is still where it was, or time has passed")
	}
	w.WantVelocity(box, vec{1, 2, 3}, vec{}, 0)
}

func TestEachQueryOnEachGround(t *testing.T) {
	for ground, lay := range grounds {
		w := earth(t)
		lay(w, c.Collider{})
		w.Engine.Sync()
		var none physics.Filter
		ray, _ := w.Engine.Raycast(down(3), none)
		cast, _ := w.Engine.ShapeCast(cube, mgl64.QuatRotate(math.Pi/4, vec{0, 0, 1}), down(3), none)
		closest, _ := w.Engine.ClosestPoint(vec{3, 2, 0.3}, 0, none)
		w.WantVector("distances to the "+ground, vec{ray.Distance, cast.Distance, closest.Distance}, vec{10, 10 - math.Sqrt(0.5), 2}, 1e-5)
		w.WantVector("closest point", closest.Point, vec{3, 0, 0.3}, 1e-5)
		w.WantVector("normals", ray.Normal.Add(cast.Normal).Add(closest.Normal), vec{0, 3, 0}, 1e-4)
		_, near := w.Engine.ClosestPoint(vec{3, 2, 0}, 1.9, none)
		_, blocked := w.Engine.ShapeCast(c.Sphere(0.5), mgl64.Quat{}, physics.Ray{Origin: vec{0, 0.5, 0}, Direction: vec{1, 0, 0}, Length: 0.1}, none)
		if near || blocked || len(w.Engine.Overlap(cube, vec{3, 0.51, 0}, mgl64.Quat{}, none, nil)) > 0 || len(w.Engine.Overlap(cube, vec{3, 0.49, 0}, mgl64.Quat{}, none, nil)) == 0 {
			t.Errorf("%s: a limit, a cast along it or an overlap is wrong", ground)
		}
	}
}

func TestQueryFilters(t *testing.T) {
	w := space(t)
	sensor, top := crate(w, vec{0, 6, 0}, c.Collider{Sensor: true}), crate(w, vec{0, 4, 0})
	child, bottom := part(w, top, vec{0, -2, 0}), crate(w, vec{}, c.Collider{Layers: 2})
	w.Engine.Sync()
	for name, want := range map[string]struct {
		filter physics.Filter
		parts  []ecs.Entity
	}{
		"none":    {physics.Filter{}, []ecs.Entity{top, child, bottom}},
		"sensors": {physics.Filter{Sensors: true}, []ecs.Entity{sensor, top, child, bottom}},
		"mask":    {physics.Filter{Mask: 2}, []ecs.Entity{bottom}},
		"body":    {physics.Filter{Ignore: top}, []ecs.Entity{bottom}},
		"part":    {physics.Filter{Ignore: child}, []ecs.Entity{top, bottom}},
		"accept":  {physics.Filter{Accept: func(p physics.Part) bool { return p.Position().Y() < 0 }}, []ecs.Entity{child}},
	} {
		if hits := w.Engine.RaycastAll(down(0), want.filter, nil); !slices.EqualFunc(hits, want.parts, func(h physics.Hit, e ecs.Entity) bool { return h.Part == e }) {
			t.Errorf("%s: %+v", name, hits)
		}
	}
	w.Engine.Raycast(physics.Ray{}, physics.Filter{})
	w.WantProblem(ecs.Entity{}, "Raycast", "Direction")
}

func TestRaysAgreeWithBruteForceFromManyGoroutines(t *testing.T) {
	w, r := physicstest.New(t, physics.Config{Workers: 3}), rand.New(rand.NewPCG(1, 1))
	random := func(size float64) vec { return vec{r.NormFloat64(), r.NormFloat64(), r.NormFloat64()}.Mul(size) }
	centres := map[ecs.Entity]vec{}
	for range 30 {
		pose := turned(random(8), r.Float64()*6, random(1))
		root := w.Spawn(c.Body{Kind: c.BodyKind(r.IntN(3))}, pose)
		for range 1 + r.IntN(12) {
			at := random(2)
			centres[part(w, root, at, c.Sphere(0.5))] = pose.Position.Add(pose.Rotation.Rotate(at))
		}
	}
	w.Engine.Sync()
	rays := make([]physics.Ray, 400)
	for i := range rays {
		rays[i] = physics.Ray{Origin: random(1).Normalize().Mul(60)}
		rays[i].Direction = random(4).Sub(rays[i].Origin).Normalize()
	}
	batch := w.Engine.RaycastBatch(rays, physics.Filter{}, nil)
	var group sync.WaitGroup
	for i, ray := range rays {
		group.Go(func() {
			var nearest ecs.Entity
			distance := 0.0
			for entity, centre := range centres {
				along := centre.Sub(ray.Origin).Dot(ray.Direction)
				if d := along - math.Sqrt(0.25-centre.Sub(ray.Origin).LenSqr()+along*along); d > 0 && (nearest.IsZero() || d < distance) {
					nearest, distance = entity, d
				}
			}
			if hit, _ := w.Engine.Raycast(ray, physics.Filter{}); hit != batch[i] || hit.Part != nearest || math.Abs(hit.Distance-distance) > 1e-3 {
				t.Errorf("ray %d: %+v, in the batch %+v, want entity %d at %g", i, hit, batch[i], nearest.ID(), distance)
			}
		})
	}
	group.Wait()
	w.Want("allocations in a ray cast", testing.AllocsPerRun(100, func() { w.Engine.Raycast(rays[0], physics.Filter{}) }), 0, 0)
}

func TestTieGoesToTheLowerKeyHoweverTheTreeGrew(t *testing.T) {
	for _, keys := range [][]uint64{{1, 2}, {2, 1}} {
		for _, side := range []float64{-1, 1} {
			w := earth(t)
			deck := w.Spawn(static)
			for i, key := range keys {
				w.Spawn(c.Parent{Entity: deck}, c.At(0, 0, side*(float64(i)-0.5)), cube, c.Collider{}, c.Key{Value: key})
				w.Engine.Sync()
			}
			hit, _ := w.Engine.ShapeCast(c.Sphere(0.25), mgl64.Quat{}, physics.Ray{Origin: vec{0, 1, 0}, Direction: vec{0, -1, 0}}, physics.Filter{})
			if got := w.Engine.Key(hit.Part); got != 1 {
				t.Errorf("a ball dropped on the seam hit key %d", got)
			}
		}
	}
}
