package footing_test

import (
	"math"
	"testing"

	"github.com/clinker-physics/clinker/internal/body"
	"github.com/clinker-physics/clinker/internal/footing"
	"github.com/clinker-physics/clinker/internal/geom"
	"github.com/clinker-physics/clinker/internal/island"
	"github.com/clinker-physics/clinker/internal/kernel"
	"github.com/clinker-physics/clinker/internal/shape"
	"github.com/clinker-physics/clinker/internal/sim"
	"github.com/clinker-physics/clinker/jobs"
)

const (
	tick    = 1.0 / 60
	gravity = 10
)

// world is a cube that cannot turn, standing on a slab.
type world struct {
	*sim.Sim
	footings       footing.Set
	ground, walker *body.Body
}

// ground describes the slab. Its own surface has no friction.
type ground struct {
	half    float64   // m, of its width
	turn    geom.Vec3 // of both bodies
	surface geom.Vec3 // m/s, in its own axes
}

func newWorld(t *testing.T, g ground) *world {
	pool := jobs.NewPool(jobs.Config{Workers: 1})
	t.Cleanup(pool.Close)
	settings := sim.Settings{
		Tick: tick, Substeps: 4, HitSpeed: 1,
		Splitting: island.Splitting{Threshold: 1000, Groups: island.MaxGroups, MinGroup: 64},
	}
	w := &world{Sim: sim.New(settings, geom.Vec3{Y: -gravity}, jobs.NewTeam(pool))}
	w.Contacts.Adjusters = append(w.Contacts.Adjusters, &w.footings)
	rotation := geom.Turn(g.turn)
	add := func(key uint64, kind body.Kind, height float64, half, surface geom.Vec3) *body.Body {
		const lockTurning = 0b111000
		b := w.Bodies.New(key, 0)
		w.Bodies.SetTraits(b, sim.Traits{Options: body.Options{Kind: kind, Locks: lockTurning}, GravityScale: 1})
		w.Bodies.Teleport(b, rotation.Rotate(geom.Vec3{Y: height}), kernel.ToQuat(rotation))
		w.Bodies.SetPart(b, &body.Part{Key: key}, body.Spec{
			Pose: geom.Pose{Rotation: geom.Identity}, Shape: shape.NewBox(half), Mass: 1,
			Material: body.Material{Surface: kernel.ToVec(surface)}, Layers: 1, Mask: 1, Collides: true,
		})
		return b
	}
	w.ground = add(1, body.Static, -0.1, geom.Vec3{X: g.half, Y: 0.1, Z: g.half}, g.surface)
	w.walker = add(2, body.Dynamic, 0.5, geom.Splat(0.5), geom.Vec3{})
	return w
}

func (w *world) step() {
	w.Bodies.Commit(func(*body.Body) {})
	w.Step(nil)
}

// walk gives the walker a footing in each of some ticks.
func (w *world) walk(ticks int, f footing.Footing) {
	f.Body = w.walker
	f.Up = geom.Vec3{Y: 1}
	for range ticks {
		w.footings.Add(f)
		w.step()
	}
}

func wantVelocity(t *testing.T, what string, got kernel.Vec, want geom.Vec3) {
	t.Helper()
	if !got.Geom().Sub(want).Within(0.02) {
		t.Errorf("%s: the velocity is %v, want %v", what, got, want)
	}
}

func TestWalkerSpeedsUpByItsGripUntilItHasItsVelocity(t *testing.T) {
	const grip = 0.5
	heading := geom.Vec3{X: 0.6, Z: -0.8}
	f := footing.Footing{Velocity: heading.Scale(3), Grip: grip, Upright: 0.7}
	w := newWorld(t, ground{half: 20, turn: geom.Vec3{Y: 1}})
	w.walk(20, f)
	wantVelocity(t, "while its feet slip", w.walker.Linear, heading.Scale(grip*gravity*20*tick))
	w.walk(40, f)
	wantVelocity(t, "once they grip", w.walker.Linear, f.Velocity)
}

func TestWalkingOnAConveyorAddsItsVelocity(t *testing.T) {
	g := ground{half: 20, turn: geom.Vec3{Y: 1}, surface: geom.Vec3{X: 1}}
	f := footing.Footing{Velocity: geom.Vec3{Z: 2}, Grip: 1, Upright: 0.7}
	w := newWorld(t, g)
	w.walk(60, f)
	wantVelocity(t, "on the belt", w.walker.Linear, f.Velocity.Add(geom.Turn(g.turn).Rotate(g.surface)))
}

func TestGroundThatIsTooSteepGivesNoGrip(t *testing.T) {
	const slope = 0.5 // rad
	downhill := geom.Vec3{X: -math.Cos(slope), Y: -math.Sin(slope)}
	for steepest, acceleration := range map[float64]float64{slope + 0.05: 0, slope - 0.05: gravity * math.Sin(slope)} {
		w := newWorld(t, ground{half: 20, turn: geom.Vec3{Z: slope}})
		w.walk(30, footing.Footing{Grip: 1, Upright: math.Cos(steepest)})
		wantVelocity(t, "on the slope", w.walker.Linear, downhill.Scale(acceleration*30*tick))
	}
}

// Either body of a pair may hold its plane, so the raft is tried both larger and smaller than the walker.
func TestWalkerPushesALooseRaftBackwards(t *testing.T) {
	for _, half := range []float64{0.3, 3} {
		w := newWorld(t, ground{half: half, turn: geom.Vec3{Y: 1}})
		const onlySlides = 0b111010
		w.Bodies.SetTraits(w.ground, sim.Traits{Options: body.Options{Locks: onlySlides}})
		f := footing.Footing{Velocity: geom.Vec3{X: 0.6}, Grip: 1, Upright: 0.7}
		w.walk(15, f)
		wantVelocity(t, "the walker", w.walker.Linear, f.Velocity.Scale(0.5)) // The masses are equal.
		wantVelocity(t, "the raft", w.ground.Linear, f.Velocity.Scale(-0.5))
	}
}

func TestWalkerCoastsOnIceOnceItHasNoFooting(t *testing.T) {
	w := newWorld(t, ground{half: 20})
	w.walk(10, footing.Footing{Velocity: geom.Vec3{X: 10}, Grip: 1, Upright: 0.7})
	for range 30 {
		w.step()
	}
	wantVelocity(t, "coasting", w.walker.Linear, geom.Vec3{X: gravity * 10 * tick})
}
