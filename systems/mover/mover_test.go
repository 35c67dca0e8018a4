package mover_test

import (
	"math"
	"reflect"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/clinker-physics/clinker/components"
	"github.com/clinker-physics/clinker/systems/mover"
	"github.com/clinker-physics/clinker/systems/physics"
)

func TestGoesExactlyTheWantedWayWhenNothingIsInIt(t *testing.T) {
	t.Parallel()
	everywhere(t, func(t *testing.T, s site) {
		l := s.build(t, floor)
		feet := s.inWorld(vec{0.1, 2, 0.3})
		for _, path := range []vec{{}, {1e-9, 0, 0}, {0.3, -1.9, 0.7}, {-300, 0.1, 900}} {
			path = s.rotation.Rotate(path)
			got, err := l.Move(l.Engine, feet, path, nil)
			if err != nil || !reflect.DeepEqual(got, mover.Result{Feet: feet.Add(path)}) {
				t.Errorf("by %v: %+v, %v", path, got, err)
			}
		}
		l.put(vec{})
		want(t, "a jump", l.move(vec{0.1, 0.001, 0}), vec{0.1, 0.001, 0})
		if l.last.Standing {
			t.Error("it stands after a jump")
		}
	})
}

func TestSlidesAlongWallsAndCreases(t *testing.T) {
	t.Parallel()
	everywhere(t, func(t *testing.T, s site) {
		l := s.build(t, box(vec{1, -9, -9}, vec{2, 9, 9}), box(vec{-9, -9, 1}, vec{9, 9, 2}))
		l.put(vec{})
		want(t, "wall", l.move(vec{2, 1, -3}), vec{0.7, 1, -3})
		want(t, "crease", l.move(vec{2, -4, 9}), vec{0.7, -3, 0.7})
		if len(l.last.Contacts) != 2 {
			t.Fatalf("contacts: %+v", l.last.Contacts)
		}
		want(t, "first wall", l.local(l.last.Contacts[0].Normal), vec{-1, 0, 0})
		want(t, "second wall", l.local(l.last.Contacts[1].Normal), vec{0, 0, -1})
		if z := l.local(l.last.Contacts[1].Point.Sub(l.origin))[2]; math.Abs(z-1) > near {
			t.Errorf("the second contact is at z = %g", z)
		}
	})
}

func TestComesToRestInCorners(t *testing.T) {
	t.Parallel()
	everywhere(t, func(t *testing.T, s site) {
		for _, half := range []float64{10 * degree, 45 * degree, 80 * degree} {
			left := box(vec{-9, 0, 0}, vec{1, 5, 1}).turned(half, vec{0, 1, 0})
			right := box(vec{-9, 0, -1}, vec{1, 5, 0}).turned(-half, vec{0, 1, 0})
			l := s.build(t, floor, left, right)
			for _, y := range []float64{0, 1} {
				l.put(vec{-3, y, 0.1})
				for range 100 {
					l.move(vec{0.2, 0, 0.01})
				}
				rest := l.feet()
				want(t, "corner", rest, vec{-0.3 / math.Sin(half), y, 0})
				for range 20 {
					if got := l.move(vec{0.2, 0, 0.01}); got.Sub(rest).Len() > 1e-9 {
						t.Fatalf("it shakes by %v", got.Sub(rest))
					}
				}
			}
		}
	})
}

func TestNeverTunnels(t *testing.T) {
	t.Parallel()
	everywhere(t, func(t *testing.T, s site) {
		l := s.build(t, box(vec{-9, -0.001, -9}, vec{9, 0, 9}), box(vec{4, 0, -9}, vec{4.001, 20, 9}))
		for _, radius := range radii {
			l.resize(radius)
			for _, length := range []float64{30, 1e3, 5e4} {
				l.put(vec{0, length / 2, 0})
				want(t, "falling", l.move(vec{0, -length, 0}), vec{})
				want(t, "walking", l.move(vec{length, 0, 0}), vec{4 - radius, 0, 0})
				l.put(vec{-length / 2, 1, 0})
				want(t, "flying", l.move(vec{length, 0, 0}), vec{4 - radius, 1, 0})
			}
		}
	})
}

func TestGetsOutOfWhatItStartsIn(t *testing.T) {
	t.Parallel()
	everywhere(t, func(t *testing.T, s site) {
		l := s.build(t, floor, step(1, 9))
		l.put(vec{0.8, -0.5, 0})
		want(t, "a floor and a wall", l.move(vec{0, 0, 1}), vec{0.7, 0, 1})
	})
	// The shortest way out of each tile is into the next.
	var tiles []block
	for x := -4.0; x < 4; x += 0.5 {
		tiles = append(tiles, box(vec{x, -9, -9}, vec{x + 0.5, 0, 9}))
	}
	l := plain.build(t, tiles...)
	l.put(vec{0.1, -1.2, 0})
	want(t, "tiles", l.move(vec{}), vec{0.1, 0, 0})

	l = plain.build(t)
	l.Spawn(components.Plane(), components.Collider{})
	l.Engine.Sync()
	l.put(vec{0, -50, 0})
	want(t, "a plane", l.move(vec{3, 0, 0}), vec{3, 0, 0})
}

func TestIsTrappedAndNotSqueezedThroughACeiling(t *testing.T) {
	t.Parallel()
	everywhere(t, func(t *testing.T, s site) {
		l := s.build(t, box(vec{-9, -0.1, -9}, vec{9, 0, 9}), box(vec{-9, 1.2, -9}, vec{9, 1.3, 9}))
		got, err := l.Move(l.Engine, s.origin, vec{1, 0, 0}, nil)
		if err != nil || !got.Trapped || got.Feet != s.origin || len(got.Contacts) == 0 {
			t.Errorf("%+v, %v", got, err)
		}
	})
}

func TestIgnoresTheBacksOfTriangles(t *testing.T) {
	t.Parallel()
	everywhere(t, func(t *testing.T, s site) {
		l := s.build(t)
		l.add(physics.NewMesh([]vec{{-9, 3, -9}, {-9, 3, 9}, {9, 3, -9}, {9, 3, 9}}, [][3]int{{0, 1, 2}, {2, 1, 3}}))
		l.put(vec{-1, 0, 0})
		want(t, "the head is through", l.move(vec{0, 1.5, 0}), vec{-1, 1.5, 0})
		want(t, "across the diagonal", l.move(vec{2, 0, 0}), vec{1, 1.5, 0})
		want(t, "all is through", l.move(vec{0, 3, 0}), vec{1, 4.5, 0})
		want(t, "on the front", l.move(vec{0, -9, 0}), vec{1, 3, 0})
	})
}

func TestSaysWhatItStandsOn(t *testing.T) {
	t.Parallel()
	l := plain.build(t)
	deck := l.Spawn(components.Body{Kind: components.Kinematic}, components.At(0, -1, 0),
		components.Velocity{Linear: vec{1, 0, 0}, Angular: vec{0, 2, 0}})
	belt := l.Spawn(components.Parent{Entity: deck}, components.Box(5, 1, 5), components.Collider{SurfaceVelocity: vec{0.5, 0, 0}})
	l.Engine.Sync()
	l.put(vec{3, 1, 0})
	l.move(vec{0, -2, 0})
	ground := l.last.Ground
	if !l.last.Standing || ground.Ref != (physics.Ref{Part: belt, Body: deck}) || len(l.last.Contacts) != 1 {
		t.Errorf("%+v", l.last)
	}
	want(t, "point", ground.Point, vec{3, 0, 0})
	want(t, "velocity", ground.Velocity, vec{1.5, 0, -6})

	l = sites[1].build(t, floor, step(0, 0.3))
	l.put(vec{-1, 0, 0})
	l.move(vec{0.8, 0, 0})
	if ground := l.last.Ground; ground.Material != 1 || ground.Triangle/2 != 6+3 { // the fourth face of the second block
		t.Errorf("on the edge of a step: %+v", ground)
	}
}

func TestHeedsItsFilter(t *testing.T) {
	t.Parallel()
	l := plain.build(t)
	wall := l.Spawn(components.At(2, 0, 0), components.Box(1, 9, 9), components.Collider{Layers: 2})
	l.Spawn(components.At(5, 0, 0), components.Box(1, 9, 9), components.Collider{Layers: 1, Sensor: true})
	l.Engine.Sync()
	for _, c := range []struct {
		filter physics.Filter
		stop   float64
	}{
		{physics.Filter{}, 0.7},
		{physics.Filter{Ignore: wall}, 9},
		{physics.Filter{Mask: 1, Sensors: true}, 3.7},
		{physics.Filter{Accept: func(p physics.Part) bool { return p.Entity() != wall }}, 9},
	} {
		l.Filter = c.filter
		l.put(vec{})
		want(t, "filtered", l.move(vec{9, 0, 0}), vec{c.stop, 0, 0})
	}
}

func TestUpIsYWithoutGravity(t *testing.T) {
	t.Parallel()
	l := plain.build(t, floor)
	l.Engine.SetGravity(vec{})
	l.put(vec{0, 1, 0})
	want(t, "landing", l.walk(vec{0, -2, 0}, 2), vec{})
}

func TestBadInputNamesTheField(t *testing.T) {
	t.Parallel()
	l := plain.build(t)
	for field, c := range map[string]struct {
		mover.Mover
		feet, path vec
	}{
		"Mover.Radius":     {Mover: mover.Mover{Radius: -1}},
		"Mover.Height":     {Mover: mover.Mover{Height: 0.5}},
		"Mover.StepHeight": {Mover: mover.Mover{StepHeight: components.Some(math.NaN())}},
		"Mover.MaxSlope":   {Mover: mover.Mover{MaxSlope: 50}},
		"feet":             {feet: vec{math.Inf(1), 0, 0}},
		"path":             {feet: vec{1, 2, 3}, path: vec{0, math.NaN(), 0}},
	} {
		got, err := c.Move(l.Engine, c.feet, c.path, nil)
		if err == nil || !strings.Contains(err.Error(), field+":") || got.Feet != c.feet {
			t.Errorf("%s: %+v, %v", field, got, err)
		}
	}
	if _, err := l.Move(nil, vec{}, vec{}, nil); err == nil {
		t.Error("a nil engine gives no error")
	}
}

// course is stairs that lead to a wall.
func course() []block {
	blocks := []block{floor, box(vec{-9, 0, 1}, vec{9, 9, 2})}
	for i := range 8 {
		blocks = append(blocks, step(1+0.3*float64(i), 0.2*float64(i+1)))
	}
	return blocks
}

func TestDoesNotAllocateOrChangeTheWorld(t *testing.T) {
	everywhere(t, func(t *testing.T, s site) {
		l := s.build(t, course()...)
		l.Filter.Accept = func(physics.Part) bool { return true }
		hash := l.Engine.Hash()
		move := func() {
			var room [64]mover.Contact
			_, _ = l.Move(l.Engine, s.inWorld(vec{0, -0.1, 0}), s.rotation.Rotate(vec{4, -1, 2}), room[:0])
		}
		for range 64 { // Every buffer that other tests have left grows to size.
			move()
		}
		if count := testing.AllocsPerRun(10, move); count != 0 || l.Engine.Hash() != hash {
			t.Errorf("%g allocations; hash %x, was %x", count, l.Engine.Hash(), hash)
		}
	})
}

func TestGoroutinesAgree(t *testing.T) {
	t.Parallel()
	l := sites[3].build(t, course()...)
	path := l.rotation.Rotate(vec{4, -1, 2})
	alone, _ := l.Move(l.Engine, l.origin, path, nil)
	var group sync.WaitGroup
	for range 8 {
		group.Go(func() {
			for range 10 {
				if got, _ := l.Move(l.Engine, l.origin, path, nil); !reflect.DeepEqual(got, alone) {
					t.Errorf("got %+v, and alone %+v", got, alone)
				}
			}
		})
	}
	group.Wait()
}

func TestTheWorldsHistoryChangesNoBit(t *testing.T) {
	t.Parallel()
	blocks := slices.Concat(course(), course()) // Every contact is a tie.
	fresh := plain.build(t, blocks...)
	worn := plain.build(t, blocks...)
	for i, b := range slices.Backward(blocks) {
		worn.Set(worn.entities[i], components.At(100*float64(i), 50, 0))
		worn.Tick(1)
		worn.Set(worn.entities[i], components.Transform{Position: b.center, Rotation: mgl64.QuatIdent()})
		worn.Tick(1)
	}
	for range 50 {
		fresh.move(vec{0.08, -0.01, 0.04})
		worn.move(vec{0.08, -0.01, 0.04})
		if !reflect.DeepEqual(fresh.last, worn.last) || slices.Index(worn.entities, worn.last.Ground.Part) >= len(blocks)/2 {
			t.Fatalf("fresh %+v\nworn %+v", fresh.last, worn.last)
		}
	}
}

func BenchmarkMove(b *testing.B) {
	for _, s := range sites[:2] {
		for _, c := range []struct {
			name       string
			feet, path vec
		}{
			{"air", vec{-5, 5, -5}, vec{0.08, -0.1, 0}},
			{"floor", vec{-5, 0, -4}, vec{0.08, -0.003, 0}},
			{"wall", vec{-5, 0, 0.7}, vec{0.06, -0.003, 0.06}},
			{"stairs", vec{0.7, 0, 0}, vec{0.08, -0.003, 0}},
		} {
			b.Run(s.name+"/"+c.name, func(b *testing.B) {
				l := s.build(b, course()...)
				contacts := make([]mover.Contact, 0, 16)
				b.ReportAllocs()
				for b.Loop() {
					_, _ = l.Move(l.Engine, c.feet, c.path, contacts)
				}
			})
		}
	}
}
