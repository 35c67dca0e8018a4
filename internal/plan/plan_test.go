package plan_test

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/clinker-physics/clinker/internal/body"
	"github.com/clinker-physics/clinker/internal/contact"
	"github.com/clinker-physics/clinker/internal/geom"
	"github.com/clinker-physics/clinker/internal/island"
	"github.com/clinker-physics/clinker/internal/kernel"
	"github.com/clinker-physics/clinker/internal/shape"
	"github.com/clinker-physics/clinker/internal/sim"
	"github.com/clinker-physics/clinker/jobs"
)

const tick = 1.0 / 60

// world has no gravity and no sleep, so its cubes stay on their grid, touching their neighbours along x.
type world struct {
	*sim.Sim
	team *jobs.Team
}

func newWorld(t *testing.T) *world {
	pool := jobs.NewPool(jobs.Config{Workers: 1})
	t.Cleanup(pool.Close)
	settings := sim.Settings{
		Tick: tick, Substeps: 4, HitSpeed: 1,
		Splitting: island.Splitting{Threshold: 1000, Groups: island.MaxGroups, MinGroup: 64},
	}
	team := jobs.NewTeam(pool)
	return &world{sim.New(settings, geom.Vec3{}, team), team}
}

// add makes a dynamic cube of 1 m and 1 kg.
func (w *world) add(key uint64, at geom.Vec3) *body.Body {
	b := w.Bodies.New(key, 0)
	w.Bodies.SetTraits(b, sim.Traits{GravityScale: 1})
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
func (w *world) tie(key uint64, a, b *body.Body) *body.Joint {
	spec := kernel.JointSpec{FrameA: kernel.Quat{W: 1}, FrameB: kernel.Quat{W: 1}, Distance: 1}
	for i := range spec.Freedoms {
		spec.Freedoms[i] = kernel.Freedom{Low: -1e6, High: 1e6}
	}
	j := &body.Joint{Key: key}
	w.Joints.Put(j, body.JointOptions{A: a, B: b, Collide: true}, &spec, &body.JointExtras{})
	return j
}

func (w *world) step() {
	w.commit()
	w.Step(nil)
}

// islandOf returns the keys of the bodies that the plan has in one island with b.
func (w *world) islandOf(b *body.Body) (keys []uint64) {
	for _, index := range w.Plan.IslandOf(b) {
		keys = append(keys, w.Awake.Bodies()[index].Key)
	}
	slices.Sort(keys)
	return keys
}

// link is two bodies that touch or are tied.
type link struct{ a, b *body.Body }

func isDynamic(b *body.Body) bool { return b.Kind == body.Dynamic }

// connected returns the keys of the dynamic bodies that links join to one, by a flood fill.
func connected(start *body.Body, links []link) []uint64 {
	keys := []uint64{start.Key}
	for i := 0; i < len(keys); i++ {
		for _, l := range links {
			for _, way := range []link{l, {l.b, l.a}} {
				if way.a.Key == keys[i] && isDynamic(way.b) && !slices.Contains(keys, way.b.Key) {
					keys = append(keys, way.b.Key)
				}
			}
		}
	}
	slices.Sort(keys)
	return keys
}

// acting keeps the links whose bodies both take part, and of which one can move.
func acting(links []link) []link {
	return slices.DeleteFunc(links, func(l link) bool {
		return !l.a.Present || !l.b.Present || !isDynamic(l.a) && !isDynamic(l.b)
	})
}

func TestIslandsAreTheConnectedComponentsThroughRandomEdits(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 2))
	w := newWorld(t)
	var row []*body.Body
	for x, key := range r.Perm(40) {
		row = append(row, w.add(uint64(key), geom.Vec3{X: float64(x)}))
	}
	var joints []*body.Joint
	for round := range 400 {
		b, other := row[r.IntN(len(row))], row[r.IntN(len(row))]
		edit := r.IntN(5)
		switch {
		case edit == 0:
			w.Bodies.Disable(b, r.IntN(4) == 0)
		case edit == 1:
			kinds := []body.Kind{body.Dynamic, body.Dynamic, body.Kinematic, body.Static}
			w.Bodies.SetTraits(b, sim.Traits{Options: body.Options{Kind: kinds[r.IntN(len(kinds))]}})
		case edit == 2: // into the row, or out of reach of its neighbours but not of their fat boxes
			height := float64(r.IntN(2)) * (1 + 2*body.Speculative)
			w.Bodies.Teleport(b, b.Origin.With(1, height), kernel.Quat{W: 1})
		case len(joints) > 8:
			w.Joints.Remove(joints[0])
			joints = joints[1:]
		case b != other:
			joints = append(joints, w.tie(uint64(round), b, other))
		}
		w.step()

		var contacts, ties []link
		for i, next := range row[1:] {
			if next.Origin.Sub(row[i].Origin).Len() < 1+body.Slop {
				contacts = append(contacts, link{row[i], next})
			}
		}
		for _, j := range joints {
			ties = append(ties, link{j.A, j.B})
		}
		contacts, ties = acting(contacts), acting(ties)
		islands := map[uint64]bool{} // by their least keys
		for _, b := range row {
			var want []uint64
			if b.Present && isDynamic(b) {
				want = connected(b, slices.Concat(contacts, ties))
				islands[want[0]] = true
			}
			if !slices.Equal(w.islandOf(b), want) {
				t.Fatalf("round %d: the island of %d is %v, want %v", round, b.Key, w.islandOf(b), want)
			}
		}
		got := w.Plan.Count()
		if got.Islands != len(islands) || got.Contacts != len(contacts) || got.Joints != len(ties) {
			t.Fatalf("round %d: %+v, want %d islands, %d contacts, %d joints", round, got,
				len(islands), len(contacts), len(ties))
		}
	}
}

func TestIslandsLastUntilSomethingComesOrGoes(t *testing.T) {
	w := newWorld(t)
	a, b := w.add(1, geom.Vec3{}), w.add(2, geom.Vec3{X: 1})
	far := w.add(3, geom.Vec3{X: 5})
	wantIsland := func(when string, want ...uint64) {
		t.Helper()
		if !slices.Equal(w.islandOf(a), want) {
			t.Errorf("%s, the island is %v, want %v", when, w.islandOf(a), want)
		}
	}
	w.Bodies.SetVelocity(a, geom.Vec3{Y: 1}, geom.Vec3{})
	w.Bodies.SetVelocity(b, geom.Vec3{Y: 1}, geom.Vec3{})
	for range 10 {
		w.step()
		wantIsland("while they move together", 1, 2)
	}
	w.tie(1, b, far)
	w.Plan.Update(w.team)
	wantIsland("once a joint has come", 1, 2, 3)

	w.Bodies.SetVelocity(a, geom.Vec3{X: -2, Y: 1}, geom.Vec3{})
	for range 10 {
		w.step()
	}
	wantIsland("once its contact has gone", 1)
}

func TestSolvedYieldsEveryManifoldOnceAndNoStaleOne(t *testing.T) {
	const length = 10
	w := newWorld(t)
	var row []*body.Body
	for x := range length {
		row = append(row, w.add(uint64(x), geom.Vec3{X: float64(x)}))
	}
	w.tie(1, row[0], row[5]) // Joints are numbered among the same constraints.
	w.step()
	visits := make([]int, length-1) // by the lesser key
	w.Plan.Solved(func(pair *contact.Pair, m *contact.Manifold, _ int) bool {
		if m == &pair.Manifolds[0] {
			visits[min(pair.A.Key, pair.B.Key)]++
		}
		return true
	})
	if !slices.Equal(visits, slices.Repeat([]int{1}, length-1)) {
		t.Errorf("the contacts along the row were yielded %v times, want once each", visits)
	}

	w.Bodies.Remove(row[3])
	w.Plan.Solved(func(pair *contact.Pair, _ *contact.Manifold, _ int) bool {
		if pair.A == nil || pair.A.Removed || pair.B.Removed {
			t.Error("a pair of a removed body was yielded")
		}
		return true
	})
}

// rows lays out rows of touching cubes, far apart.
func (w *world) rows(count, length int) (rows [][]*body.Body) {
	for z := range count {
		var row []*body.Body
		for x := range length {
			row = append(row, w.add(uint64(z*length+x), geom.Vec3{X: float64(x), Z: 5 * float64(z)}))
		}
		rows = append(rows, row)
	}
	return rows
}

func TestOneContactLeavesMostOfThePlanAlone(t *testing.T) {
	const count, length = 200, 10
	w := newWorld(t)
	rows := w.rows(count, length)
	w.step()
	w.Bodies.SetVelocity(rows[50][0], geom.Vec3{X: -2}, geom.Vec3{})
	for range 5 {
		w.step()
	}
	got := w.Plan.Count()
	if got.Islands != count+1 || got.Contacts != count*(length-1)-1 {
		t.Errorf("%+v, want one more island and one contact fewer", got)
	}
	if got.Lively == 0 || got.Lively > count*length/4 {
		t.Errorf("%d of %d bodies were planned again", got.Lively, count*length)
	}
}

// The other world's plan is made whole in every step.
func TestTiersChangeNoBit(t *testing.T) {
	const count, length = 300, 6
	var worlds [2]*world
	var rows [2][][]*body.Body
	for i := range worlds {
		worlds[i] = newWorld(t)
		rows[i] = worlds[i].rows(count, length)
		worlds[i].tie(1, rows[i][7][0], rows[i][8][0])
	}
	r, divided := rand.New(rand.NewPCG(3, 4)), 0
	for round := range 150 {
		row, place := r.IntN(count), r.IntN(length)
		push := geom.Vec3{X: 6 * r.NormFloat64(), Z: 20 * float64(r.IntN(2))} // Some fly into the next row.
		for i, w := range worlds {
			if round%10 == 1 {
				w.Bodies.SetVelocity(rows[i][row][place], push, geom.Vec3{})
			}
			w.step()
		}
		worlds[1].Plan.Invalidate()
		got, want := worlds[0].Plan.Count(), worlds[1].Plan.Count()
		divided += min(got.Lively, 1)
		if worlds[0].Hash() != worlds[1].Hash() || got.Islands != want.Islands || got.Contacts != want.Contacts {
			t.Fatalf("round %d: the worlds part, with %+v against %+v", round, got, want)
		}
	}
	if divided < 50 {
		t.Errorf("the plan was divided in only %d steps", divided)
	}
}
