package sleep_test

import (
	"cmp"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/clinker-physics/clinker/internal/body"
	"github.com/clinker-physics/clinker/internal/geom"
	"github.com/clinker-physics/clinker/internal/island"
	"github.com/clinker-physics/clinker/internal/kernel"
	"github.com/clinker-physics/clinker/internal/shape"
	"github.com/clinker-physics/clinker/internal/sim"
	"github.com/clinker-physics/clinker/internal/sleep"
	"github.com/clinker-physics/clinker/jobs"
)

const (
	tick      = 1.0 / 60
	restSpeed = 0.05
	restTicks = 30
)

// world has no gravity, so bodies rest wherever they are put.
type world struct{ *sim.Sim }

func newWorld(t *testing.T) *world {
	pool := jobs.NewPool(jobs.Config{Workers: 1})
	t.Cleanup(pool.Close)
	settings := sim.Settings{
		Tick: tick, Substeps: 4, HitSpeed: 1,
		Sleep:     sleep.Rule{Enabled: true, Speed: restSpeed, Time: restTicks * tick},
		Splitting: island.Splitting{Threshold: 1000, Groups: island.MaxGroups, MinGroup: 64},
	}
	return &world{sim.New(settings, geom.Vec3{}, jobs.NewTeam(pool))}
}

// add makes a cube of 1 m and 1 kg.
func (w *world) add(key uint64, kind body.Kind, at geom.Vec3) *body.Body {
	b := w.Bodies.New(key, 0)
	w.Bodies.SetTraits(b, sim.Traits{Options: body.Options{Kind: kind}, GravityScale: 1})
	w.Bodies.Teleport(b, at, kernel.Quat{W: 1})
	w.Bodies.SetPart(b, &body.Part{Key: key}, body.Spec{
		Pose: geom.Pose{Rotation: geom.Identity}, Shape: shape.NewBox(geom.Splat(0.5)), Mass: 1,
		Material: body.Material{Friction: 0.6}, Layers: 1, Mask: 1, Collides: true,
	})
	w.commit()
	return b
}

func (w *world) commit() { w.Bodies.Commit(func(*body.Body) {}) }

// tie joins two bodies by a rope that is too long ever to pull.
func (w *world) tie(key uint64, a, b *body.Body) {
	spec := kernel.JointSpec{FrameA: kernel.Quat{W: 1}, FrameB: kernel.Quat{W: 1}, Distance: 1}
	for i := range spec.Freedoms {
		spec.Freedoms[i] = kernel.Freedom{Low: -1e6, High: 1e6}
	}
	w.Joints.Put(&body.Joint{Key: key}, body.JointOptions{A: a, B: b, Collide: true}, &spec, &body.JointExtras{})
}

func (w *world) run(ticks int, sleepRequests ...*body.Body) {
	for range ticks {
		w.ClearEvents()
		w.commit()
		w.Step(sleepRequests)
	}
}

func sortedKeys(bodies []*body.Body) (keys []uint64) {
	for _, b := range bodies {
		keys = append(keys, b.Key)
	}
	slices.Sort(keys)
	return keys
}

func (w *world) wantAwake(t *testing.T, when string, want ...uint64) {
	t.Helper()
	w.Awake.Update()
	got := sortedKeys(w.Awake.Dynamic())
	if !slices.Equal(got, want) {
		t.Errorf("%s, bodies %v are awake, want %v", when, got, want)
	}
}

func TestBodySleepsOnceItsEveryPointHasBeenSlowForTheTime(t *testing.T) {
	w := newWorld(t)
	slow := w.add(1, body.Dynamic, geom.Vec3{})
	fast := w.add(2, body.Dynamic, geom.Vec3{Y: 5})
	spinning := w.add(3, body.Dynamic, geom.Vec3{Y: 10})
	w.Bodies.SetVelocity(slow, geom.Vec3{X: 0.8 * restSpeed}, geom.Vec3{})
	w.Bodies.SetVelocity(fast, geom.Vec3{X: 1.2 * restSpeed}, geom.Vec3{})
	w.Bodies.SetVelocity(spinning, geom.Vec3{}, geom.Vec3{X: 2 * restSpeed}) // Its corners are 0.7 m from the axis.
	w.run(restTicks - 2)
	w.wantAwake(t, "just before the time", 1, 2, 3)
	w.run(4)
	w.wantAwake(t, "just after it", 2, 3)
	if slow.Moving() {
		t.Errorf("the sleeper has the velocity %v", slow.Linear)
	}
}

func TestWakingFollowsContactsAndJointsButNotStaticBodies(t *testing.T) {
	w := newWorld(t)
	first := w.add(1, body.Dynamic, geom.Vec3{})
	touching := w.add(2, body.Dynamic, geom.Vec3{X: 1})
	tied := w.add(3, body.Dynamic, geom.Vec3{X: 5})
	wall := w.add(4, body.Static, geom.Vec3{X: 6})
	w.add(5, body.Dynamic, geom.Vec3{X: 7}) // against the wall's other side
	tiedToWall := w.add(6, body.Dynamic, geom.Vec3{X: 10})
	w.add(7, body.Dynamic, geom.Vec3{X: -1 - 2*body.Speculative}) // near the first, but out of reach
	w.tie(1, touching, tied)
	w.tie(2, wall, tiedToWall)
	w.run(2 * restTicks)
	w.wantAwake(t, "at rest")

	w.Awake.Wake(first)
	w.Awake.Wake(tied)
	w.wantAwake(t, "after waking the first", 1, 2, 3)
	woke := sortedKeys(w.Awake.Woke)
	if !slices.Equal(woke, []uint64{1, 2, 3}) {
		t.Errorf("the events name %v, want 1, 2 and 3 once each", woke)
	}
}

func TestOneSleeplessBodyKeepsItsIslandAwake(t *testing.T) {
	for name, forbid := range map[string]func(b *body.Body, forbidden bool){
		"NeverSleep": func(b *body.Body, forbidden bool) { b.NeverSleep = forbidden },
		"a veto": func(b *body.Body, forbidden bool) {
			b.ClearLoads()
			if forbidden {
				b.KeepAwake()
			}
		},
	} {
		w := newWorld(t)
		end := w.add(1, body.Dynamic, geom.Vec3{})
		middle := w.add(2, body.Dynamic, geom.Vec3{X: 1})
		sleepless := w.add(3, body.Dynamic, geom.Vec3{X: 2})
		w.add(4, body.Dynamic, geom.Vec3{X: 10})
		w.run(1)
		forbid(sleepless, true)
		w.run(2*restTicks, end)
		w.wantAwake(t, "with "+name, 1, 2, 3)
		cause, neighbour := w.Awake.WhyAwake(end)
		if cause != sleepless || neighbour != middle {
			t.Errorf("%s: WhyAwake does not lead to the sleepless body by way of the middle one", name)
		}
		forbid(sleepless, false)
		w.run(1, end)
		w.wantAwake(t, "asked to sleep without "+name)
	}
}

func TestMovingKinematicBodyKeepsWhatItTouchesAwakeHoweverSlow(t *testing.T) {
	w := newWorld(t)
	pusher := w.add(1, body.Kinematic, geom.Vec3{})
	w.add(2, body.Dynamic, geom.Vec3{X: 1})
	w.run(2 * restTicks)
	w.wantAwake(t, "while it stands still")
	w.Bodies.SetVelocity(pusher, geom.Vec3{X: restSpeed / 10}, geom.Vec3{})
	for range 2 * restTicks {
		w.run(1)
		w.wantAwake(t, "while it creeps", 2)
	}
}

func TestListIsInOrderOfKindAndKey(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 2))
	w := newWorld(t)
	var bodies []*body.Body
	for _, key := range r.Perm(30) {
		bodies = append(bodies, w.add(uint64(key), body.Dynamic, geom.Vec3{Y: float64(3 * key)}))
	}
	for round := range 200 {
		for range 3 {
			b := bodies[r.IntN(len(bodies))]
			w.Bodies.SetTraits(b, sim.Traits{Options: body.Options{Kind: body.Kind(r.IntN(3))}})
			w.Bodies.SetVelocity(b, geom.Vec3{X: float64(r.IntN(2))}, geom.Vec3{})
		}
		w.run(1, bodies[r.IntN(len(bodies))])
		w.Awake.Update()

		want := slices.DeleteFunc(slices.Clone(bodies), func(b *body.Body) bool { return !b.Awake })
		slices.SortFunc(want, func(a, b *body.Body) int { return cmp.Or(cmp.Compare(a.Kind, b.Kind), cmp.Compare(a.Key, b.Key)) })
		if !slices.Equal(w.Awake.Bodies(), want) {
			t.Fatalf("round %d: the list is not the awake bodies by kind and key", round)
		}
		for _, b := range bodies {
			place := slices.Index(want, b)
			if int(b.Index) != place || slices.Contains(w.Awake.Dynamic(), b) != (b.Awake && b.Kind == body.Dynamic) {
				t.Fatalf("round %d: body %d of kind %d has Index %d and place %d", round, b.Key, b.Kind, b.Index, place)
			}
		}
	}
}
