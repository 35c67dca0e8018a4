package contact_test

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/clinker-physics/clinker/internal/body"
	"github.com/clinker-physics/clinker/internal/broad"
	"github.com/clinker-physics/clinker/internal/contact"
	"github.com/clinker-physics/clinker/internal/geom"
	"github.com/clinker-physics/clinker/internal/kernel"
	"github.com/clinker-physics/clinker/internal/shape"
	"github.com/clinker-physics/clinker/jobs"
)

// world is a set, with an owner that finds pairs by brute force and moves bodies by hand.
type world struct {
	*contact.Set
	team   *jobs.Team
	bodies []*body.Body
	named  directory
	random *rand.Rand
}

func newWorld(t *testing.T, workers int) *world {
	pool := jobs.NewPool(jobs.Config{Workers: workers})
	t.Cleanup(pool.Close)
	return &world{Set: contact.NewSet(workers, 1.0/60, 0.05), team: jobs.NewTeam(pool), random: rand.New(rand.NewPCG(1, 2))}
}

// add makes a body of one part, which has the same key. The part lies at an offset from the body's origin.
func (w *world) add(kind body.Kind, s shape.Shape, origin, offset geom.Vec3) *body.Body {
	b := &body.Body{ID: int32(len(w.named)), Key: uint64(len(w.named)), Present: true, Awake: kind == body.Dynamic}
	b.Kind = kind
	b.Place(origin, kernel.Quat{W: 1})
	pose := geom.Pose{Position: offset, Rotation: geom.Identity}
	b.SetPart(&body.Part{Key: b.Key}, body.Spec{Pose: pose, Shape: s, Mass: 1, Layers: 1, Mask: 1, Collides: true})
	b.Commit(nil)
	broad.Refit(b, 0, 1.0/60)
	w.Anticipate(b, 0)
	w.bodies = append(w.bodies, b)
	w.named = append(w.named, b)
	return b
}

// addCrate stands a cube of 1 m on a floor whose top is at y = 0.
func (w *world) addCrate() (floor, crate *body.Body) {
	floor = w.add(body.Static, shape.NewBox(geom.Vec3{X: 9, Y: 1, Z: 9}), geom.Vec3{Y: -1}, geom.Vec3{})
	crate = w.add(body.Dynamic, shape.NewBox(geom.Splat(0.5)), geom.Vec3{Y: 0.5}, geom.Vec3{})
	return floor, crate
}

const radius = 0.25

// addCrowd scatters balls that are off centre, so that turning a body moves its ball.
func (w *world) addCrowd() {
	for range 80 {
		w.add(body.Dynamic, shape.Shape{Kind: shape.Sphere, Size: geom.Vec3{X: radius}}, w.vector(1), w.vector(0.4))
	}
}

func (w *world) vector(size float64) geom.Vec3 {
	unit := geom.Vec3{X: w.random.Float64(), Y: w.random.Float64(), Z: w.random.Float64()}
	return unit.Scale(2 * size).Sub(geom.Splat(size))
}

func (w *world) move(b *body.Body, shift, turn geom.Vec3) {
	from := b.Pose()
	b.Place(b.Origin.Add(shift), kernel.ToQuat(geom.Turn(turn).Mul(from.Rotation).Unit()))
	w.Travel(b, from)
	broad.Refit(b, 0, 1.0/60)
	w.Anticipate(b, 0)
}

// shake shifts some bodies and turns others, and now and then removes one.
func (w *world) shake() {
	for _, b := range w.bodies {
		switch b.Key % 4 {
		case 0:
			w.move(b, w.vector(0.03), geom.Vec3{})
		case 1:
			w.move(b, geom.Vec3{}, w.vector(0.1))
		}
	}
	if w.random.IntN(8) == 0 {
		w.remove(w.random.IntN(len(w.bodies)))
	}
}

func (w *world) remove(i int) {
	for p := range w.Of(w.bodies[i]) {
		w.Remove(p)
	}
	w.bodies = slices.Delete(w.bodies, i, i+1)
}

// keys names two parts, the lesser first.
type keys [2]uint64

func keysOf(a, b *body.Part) keys { return keys{min(a.Key, b.Key), max(a.Key, b.Key)} }

// outcome is what an update hands on to the solver and to the game.
type outcome struct {
	manifolds []contact.Manifold
	events    []event
}

type event struct {
	parts keys
	begin bool
}

// update runs one tick. In place of the solver, it adds to the impulse of every manifold.
func (w *world) update() (o outcome) {
	for i, a := range w.bodies {
		for _, b := range w.bodies[:i] {
			if a.Fat.Overlaps(&b.Fat) && w.Find(a, b) == nil {
				w.Add(a, b)
			}
		}
	}
	w.Update(w.team, func(*body.Body, bool) {})
	for e := range w.Touching {
		o.manifolds = append(o.manifolds, e.Pair.Manifolds...)
		e.Pair.Manifolds[0].Impulses.Normal[0]++
	}
	w.Announce()
	for _, e := range w.Events {
		o.events = append(o.events, event{keysOf(e.A, e.B), e.Begin})
	}
	w.Events = w.Events[:0]
	slices.SortStableFunc(o.events, func(e, f event) int { return slices.Compare(e.parts[:], f.parts[:]) })
	return o
}

// directory is every body that a world has had, by key.
type directory []*body.Body

func (d directory) Body(key uint64) *body.Body         { return d[key] }
func (d directory) Part(name body.PartName) *body.Part { return d[name.Part.Key].Sole }
func (directory) Joint(uint64) *body.Joint             { return nil }
func (directory) Tag(name body.Name) body.Tag          { return name.Tag }
