package joint_test

import (
	"math"
	"slices"
	"testing"

	"github.com/clinker-physics/clinker/internal/body"
	"github.com/clinker-physics/clinker/internal/geom"
	"github.com/clinker-physics/clinker/internal/island"
	"github.com/clinker-physics/clinker/internal/joint"
	"github.com/clinker-physics/clinker/internal/kernel"
	"github.com/clinker-physics/clinker/internal/shape"
	"github.com/clinker-physics/clinker/internal/sim"
	"github.com/clinker-physics/clinker/internal/sleep"
	"github.com/clinker-physics/clinker/jobs"
)

const (
	tick    = 1.0 / 60
	gravity = 10
)

type world struct{ *sim.Sim }

func newWorld(t *testing.T, gravity float64) *world {
	pool := jobs.NewPool(jobs.Config{Workers: 1})
	t.Cleanup(pool.Close)
	settings := sim.Settings{
		Tick: tick, Substeps: 4, HitSpeed: 1,
		Sleep:     sleep.Rule{Enabled: true, Speed: 0.05, Time: 0.5},
		Splitting: island.Splitting{Threshold: 1000, Groups: island.MaxGroups, MinGroup: 64},
	}
	return &world{sim.New(settings, geom.Vec3{Y: -gravity}, jobs.NewTeam(pool))}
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

// run stops early if a joint breaks.
func (w *world) run(ticks int) {
	for i := 0; i < ticks && len(w.Joints.Broken) == 0; i++ {
		w.ClearEvents()
		w.commit()
		w.Step(nil)
	}
}

// weld holds b where it is, by its centre. Neither body may be turned.
func weld(a, b *body.Body) *kernel.JointSpec {
	all := kernel.Vec{X: 1, Y: 1, Z: 1}
	spec := &kernel.JointSpec{FrameA: kernel.Quat{W: 1}, FrameB: kernel.Quat{W: 1}, LinearLocks: all, AngularLocks: all}
	spec.AnchorA = kernel.ToVec(b.Origin.Sub(a.Origin))
	for i := range spec.Freedoms {
		spec.Freedoms[i] = kernel.Freedom{Low: -1e6, High: 1e6}
	}
	return spec
}

func TestJointHoldsFromPutUntilRemove(t *testing.T) {
	w := newWorld(t, gravity)
	anchor, b := joint.Anchor(geom.Vec3{Y: 2}), w.add(1, geom.Vec3{})
	j, options, spec := &body.Joint{Key: 1}, body.JointOptions{A: anchor, B: b}, weld(anchor, b)
	w.Joints.Put(j, options, spec, &body.JointExtras{})
	w.run(60)
	w.Joints.Put(j, options, spec, &body.JointExtras{}) // Stating what is so already wakes nothing.
	if w.Joints.Len() != 1 || b.Awake || !b.Origin.Within(body.Slop) {
		t.Errorf("with %d joints the body is at %v, awake: %t; want it asleep where it was", w.Joints.Len(), b.Origin, b.Awake)
	}

	w.Joints.Remove(j)
	w.Joints.Remove(j)
	w.run(60)
	if w.Joints.Len() != 0 || math.Abs(float64(b.Linear.Y)+gravity) > 0.01 {
		t.Errorf("with %d joints the body moves at %v, want a second of free fall", w.Joints.Len(), b.Linear)
	}
}

func TestBodyThatOverflowsIsStoppedAndItsJointForgetsItsLoad(t *testing.T) {
	w := newWorld(t, gravity)
	anchor, b, j := joint.Anchor(geom.Vec3{Y: 2}), w.add(1, geom.Vec3{}), &body.Joint{Key: 1}
	w.Joints.Put(j, body.JointOptions{A: anchor, B: b}, weld(anchor, b), &body.JointExtras{})
	w.run(2)
	b.Linear.X = float32(math.NaN())
	w.run(1)
	if lost := w.Events().Lost; !slices.Equal(lost, []*body.Body{b}) || b.Linear != (kernel.Vec{}) || j.Impulse != (kernel.Vec{}) {
		t.Errorf("%d bodies are lost; it moves at %v, and its joint keeps %v", len(lost), b.Linear, j.Impulse)
	}
	w.run(2)
	if !b.Origin.Within(body.Slop) {
		t.Errorf("it is then at %v", b.Origin)
	}
}

func TestBodiesListTheirJointsByKey(t *testing.T) {
	w := newWorld(t, 0)
	hub, first, second := w.add(1, geom.Vec3{}), joint.Anchor(geom.Vec3{}), joint.Anchor(geom.Vec3{})
	joints := []*body.Joint{{Key: 1}, {Key: 2}, {Key: 3}, {Key: 4}}
	for _, i := range []int{2, 0, 3, 1} {
		w.Joints.Put(joints[i], body.JointOptions{A: first, B: hub}, weld(first, hub), &body.JointExtras{})
	}
	w.Joints.Put(joints[0], body.JointOptions{A: second, B: hub}, weld(second, hub), &body.JointExtras{})
	w.Joints.Remove(joints[3])
	for b, want := range map[*body.Body][]*body.Joint{hub: joints[:3], first: joints[1:3], second: joints[:1]} {
		if !slices.Equal(b.Joints, want) {
			t.Errorf("a body lists %v, want %v", b.Joints, want)
		}
	}
}

func TestRetuningKeepsTheWarmStartAndNewBodiesDropIt(t *testing.T) {
	w := newWorld(t, gravity)
	anchor, b := joint.Anchor(geom.Vec3{}), w.add(1, geom.Vec3{})
	j, spec := &body.Joint{Key: 1}, weld(anchor, b)
	w.Joints.Put(j, body.JointOptions{A: anchor, B: b}, spec, &body.JointExtras{})
	w.run(60)
	carried := j.Impulse

	spec.AnchorA.X += 0.001
	w.Joints.Put(j, body.JointOptions{A: anchor, B: b}, spec, &body.JointExtras{})
	if carried.Y <= 0 || j.Impulse != carried || !b.Awake {
		t.Errorf("a new anchor took the impulse from %v to %v; the body is awake: %t", carried, j.Impulse, b.Awake)
	}
	w.Joints.Put(j, body.JointOptions{A: joint.Anchor(geom.Vec3{}), B: b}, spec, &body.JointExtras{})
	if j.Impulse != (kernel.Vec{}) {
		t.Errorf("between other bodies it starts from the impulse %v", j.Impulse)
	}
}

func TestBodiesCollideUnlessOneOfTheirJointsForbidsIt(t *testing.T) {
	w := newWorld(t, 0)
	a, b := w.add(1, geom.Vec3{}), w.add(2, geom.Vec3{X: 1})
	wantContact := func(when string, want bool) {
		t.Helper()
		w.run(60)
		pair := w.Contacts.Find(a, b)
		got := pair != nil && len(pair.Manifolds) > 0
		if got != want {
			t.Errorf("%s, the bodies collide: %t", when, got)
		}
	}
	first, second := &body.Joint{Key: 1}, &body.Joint{Key: 2}
	w.Joints.Put(first, body.JointOptions{A: a, B: b}, weld(a, b), &body.JointExtras{})
	wantContact("joined before they met", false)
	w.Joints.Put(first, body.JointOptions{A: a, B: b, Collide: true}, weld(a, b), &body.JointExtras{})
	wantContact("once the joint allows it", true)
	w.Joints.Put(second, body.JointOptions{A: b, B: a}, weld(b, a), &body.JointExtras{})
	wantContact("with a second joint that does not", false)
	w.Joints.Remove(second)
	wantContact("with that removed", true)
}

func TestJointBreaksByItsMeanLoad(t *testing.T) {
	const force, torque = 100.0, 30.0
	for _, c := range []struct {
		breakForce, breakTorque float64
		breaks                  bool
	}{
		{0, 0, false},
		{1.1 * force, 1.1 * torque, false},
		{0.9 * force, 0, true},
		{0, 0.9 * torque, true},
	} {
		w := newWorld(t, 0)
		anchor, b := joint.Anchor(geom.Vec3{}), w.add(1, geom.Vec3{})
		j := &body.Joint{Key: 1}
		w.Joints.Put(j, body.JointOptions{A: anchor, B: b, BreakForce: c.breakForce, BreakTorque: c.breakTorque}, weld(anchor, b), &body.JointExtras{})
		const ticks = 20 // A load that rises gently does not overshoot.
		for range ticks {
			b.AddLoad(geom.Vec3{X: force / ticks}, geom.Vec3{Y: torque / ticks})
			w.run(1)
		}
		w.run(5)
		if slices.Equal(w.Joints.Broken, []*body.Joint{j}) != c.breaks {
			t.Errorf("%+v: %d joints broke under %g N and %g N·m", c, len(w.Joints.Broken), force, torque)
		}
	}
}

func TestRunningMotorKeepsItsBodyAwakeHoweverSlow(t *testing.T) {
	for _, speed := range []float32{0, 0.001} {
		w := newWorld(t, 0)
		anchor, b := joint.Anchor(geom.Vec3{}), w.add(1, geom.Vec3{})
		slider := weld(anchor, b)
		slider.LinearLocks.X = 0
		slider.Freedoms[0].MaxForce = 100
		slider.Freedoms[0].Speed = speed
		w.Joints.Put(&body.Joint{Key: 1}, body.JointOptions{A: anchor, B: b}, slider, &body.JointExtras{})
		w.run(120)
		want := 120 * tick * float64(speed)
		if b.Awake != (speed != 0) || math.Abs(b.Origin.X-want) > 1e-5 {
			t.Errorf("at %g m/s the body has gone %g m, want %g; it is awake: %t", speed, b.Origin.X, want, b.Awake)
		}
	}
}
