package physics_test

import (
	"math"
	"testing"

	c "github.com/clinker-physics/clinker/components"
	clinker "github.com/clinker-physics/clinker/ecs"
	"github.com/clinker-physics/clinker/physicstest"
	"github.com/clinker-physics/clinker/systems/physics"
	"github.com/mlange-42/arche/ecs"
)

var (
	world   ecs.Entity
	x, y, z = vec{1, 0, 0}, vec{0, 1, 0}, vec{0, 0, 1}
)

func stateOf(w *physicstest.World, joint ecs.Entity) physics.JointState {
	state, _ := w.Engine.Joint(joint)
	return state
}

// periodOf times the upward zero crossings of a signal.
func periodOf(w *physicstest.World, seconds float64, signal func() float64) float64 {
	var crossings []float64
	last := 0.0
	w.During(seconds, func() {
		now := signal()
		if last < 0 && now >= 0 {
			crossings = append(crossings, w.Engine.Time()-tick*now/(now-last))
		}
		last = now
	})
	if len(crossings) < 2 {
		return math.NaN()
	}
	return (crossings[len(crossings)-1] - crossings[0]) / float64(len(crossings)-1)
}

func TestPendulumPeriod(t *testing.T) {
	const swing = 5 * degree
	at := vec{math.Sin(swing), -math.Cos(swing), 0}
	for name, joint := range map[string]func(bob ecs.Entity) c.Joint{
		"rod": func(bob ecs.Entity) c.Joint { return c.Distance(world, bob, vec{}, at, c.Freedom{}) },
		"rope": func(bob ecs.Entity) c.Joint {
			return c.Distance(bob, world, at, vec{}, c.Freedom{Limit: c.Between(0, 1)})
		},
		"ball":  func(bob ecs.Entity) c.Joint { return c.Ball(world, bob, vec{}) },
		"hinge": func(bob ecs.Entity) c.Joint { return c.Hinge(bob, world, vec{}, z) },
	} {
		w := physicstest.New(t, physics.Config{NeverSleep: true})
		bob := crate(w, at, c.Sphere(0.05))
		w.Spawn(joint(bob))
		want := 2 * math.Pi * math.Sqrt(1/g) * (1 + swing*swing/16)
		w.Want("period on a "+name, periodOf(w, 9, func() float64 { return w.Body(bob).Position().X() }), want, 0.01*want)
	}
}

func TestWeldReadsItsLoadAndBreaksOnce(t *testing.T) {
	w := earth(t)
	load := crate(w, vec{}, c.Mass{Kilograms: 90})
	weld := c.Weld(world, load, vec{0.5, 0, 0})
	weld.BreakForce = 1000
	joint := w.Spawn(weld)
	w.Run(2)
	w.WantVector("force", stateOf(w, joint).Force, vec{0, 90 * g, 0}, 8)
	w.WantVector("torque", stateOf(w, joint).Torque, vec{0, 0, -45 * g}, 4)
	w.WantPosition(load, vec{}, 0.002)
	physicstest.WantEvents(w, w.Events.Broken)

	w.Set(load, c.Mass{Kilograms: 110})
	w.Run(1)
	physicstest.WantEvents(w, w.Events.Broken, joint)
	if _, holds := w.Engine.Joint(joint); holds || !clinker.Get[c.Joint](w.World, joint).Broken || height(w, load) > -4 {
		t.Error("the broken joint still acts")
	}
}

// freedoms gives, for each freedom of each joint, a way to make it, push along it and read it. The body is a
// 60 kg cube, whose moment of inertia is 10 kg·m².
var freedoms = map[string]struct {
	make    func(body ecs.Entity, f c.Freedom) c.Joint
	push    c.ConstantForce
	read    func(physics.JointState) float64
	inertia float64
}{
	"hinge":  {func(b ecs.Entity, f c.Freedom) c.Joint { j := c.Hinge(world, b, vec{}, y); j.Twist = f; return j }, c.ConstantForce{Torque: y}, twistOf, 10},
	"slider": {func(b ecs.Entity, f c.Freedom) c.Joint { j := c.Slider(world, b, vec{}, z); j.Slide = f; return j }, c.ConstantForce{Force: z}, slideOf, 60},
	"distance": {func(b ecs.Entity, f c.Freedom) c.Joint {
		f.Spring.Rest, f.Limit.Value.Min, f.Limit.Value.Max = f.Spring.Rest+5, f.Limit.Value.Min+5, f.Limit.Value.Max+5
		if f.Motor.Target.Set {
			f.Motor.Target.Value += 5
		}
		return c.Distance(world, b, vec{-5, 0, 0}, vec{}, f)
	}, c.ConstantForce{Force: x}, func(s physics.JointState) float64 { return s.Slide - 5 }, 60},
	"ball twist": {func(b ecs.Entity, f c.Freedom) c.Joint {
		j := c.Ball(world, b, vec{})
		j.Axis, j.Twist = y, f
		return j
	}, c.ConstantForce{Torque: y}, twistOf, 10},
	"suspension": {func(b ecs.Entity, f c.Freedom) c.Joint { j := c.Wheel(world, b, vec{}, y, x); j.Slide = f; return j }, c.ConstantForce{Force: y}, slideOf, 60},
	"steering":   {func(b ecs.Entity, f c.Freedom) c.Joint { j := c.Wheel(world, b, vec{}, y, x); j.Twist = f; return j }, c.ConstantForce{Torque: y}, twistOf, 10},
	"drive":      {func(b ecs.Entity, f c.Freedom) c.Joint { j := c.Wheel(world, b, vec{}, y, x); j.Swing = f; return j }, c.ConstantForce{Torque: x}, swingOf, 10},
}

func slideOf(s physics.JointState) float64 { return s.Slide }
func twistOf(s physics.JointState) float64 { return s.Twist }
func swingOf(s physics.JointState) float64 { return s.Swing }

func TestEachFreedomObeysItsLimitSpringAndMotor(t *testing.T) {
	for name, kind := range freedoms {
		t.Run(name, func(t *testing.T) {
			var w *physicstest.World
			var body ecs.Entity
			set := func(f c.Freedom, push float64) func() float64 {
				w = space(t)
				body = crate(w, vec{}, turned(vec{}, 1, vec{1, 2, 3}), c.Mass{Kilograms: 60}, c.ConstantForce{Force: kind.push.Force.Mul(push), Torque: kind.push.Torque.Mul(push)})
				joint := w.Spawn(kind.make(body, f))
				return func() float64 { return kind.read(stateOf(w, joint)) }
			}
			for push, stop := range map[float64]float64{100: 0.7, -100: -0.3} {
				position := set(c.Freedom{Limit: c.Between(-0.3, 0.7)}, push)
				w.Run(3)
				w.Want("position at the limit", position(), stop, 0.002)
			}

			position := set(c.Freedom{Spring: c.Spring{Rest: 0.1, Stiffness: 500, Damping: 200}}, 100)
			w.Run(6)
			w.Want("position on a spring", position(), 0.1+100/500.0, 0.002)
			position = set(c.Freedom{Spring: c.Spring{Rest: 0.2, Stiffness: 500}}, 0)
			want := 2 * math.Pi * math.Sqrt(kind.inertia/500)
			w.Want("period on a spring", periodOf(w, 3.5*want, func() float64 { return position() - 0.2 }), want, 0.01*want)

			position = set(c.Freedom{Motor: c.Motor{Speed: 9, MaxForce: kind.inertia}}, 0)
			w.Run(1)
			w.Want("distance under a motor at its cap", position(), 0.5, 0.005)
			position = set(c.Freedom{Motor: c.Motor{Speed: 0.01, MaxForce: 1000}}, -100)
			w.Run(5)
			w.Want("distance under a slow motor", position(), 0.05, 0.0005)
			position = set(c.Freedom{Motor: c.Motor{Target: c.Some(-0.8), Speed: 0.5, MaxForce: 1000}}, 0)
			w.Run(1)
			w.Want("distance on the way to a target", position(), -0.5, 0.01)
			untilAsleep(w, 3)
			w.Want("position at the target", position(), -0.8, 0.002)
		})
	}
}

func TestBallSwingsWithinItsConeAndSpringsBack(t *testing.T) {
	w := earth(t)
	limb, sprung := crate(w, x, c.Box(0.5, 0.1, 0.1)), crate(w, vec{0, 0, 5}, c.Mass{Kilograms: 60}, c.ConstantForce{Torque: vec{0, 30, 40}})
	cone, spring := c.Ball(world, limb, vec{}), c.Ball(world, sprung, vec{0, 0, 5})
	cone.Axis, cone.Swing.Limit = x, c.Between(0, 0.5)
	spring.Axis, spring.Swing.Spring, spring.Twist.Limit = x, c.Spring{Stiffness: 200, Damping: 100}, c.Between(0, 0)
	w.Spawn(cone)
	joint := w.Spawn(spring)
	w.Run(6)
	w.WantPosition(limb, vec{math.Cos(0.5), -math.Sin(0.5), 0}, 0.005)
	w.Want("swing", stateOf(w, joint).Swing, 50/200.0, 0.0025)
}

func TestLockedDirectionsHold(t *testing.T) {
	for name, kind := range freedoms {
		if name == "distance" || name == "ball twist" {
			continue
		}
		w := earth(t)
		body := crate(w, vec{0.3, 0, 0}, c.ConstantForce{Force: vec{3000, 0, 2000}, Torque: vec{0, 500, 900}})
		joint := kind.make(body, c.Freedom{Limit: c.Between(0, 0)})
		if joint.Kind == c.WheelJoint {
			joint.Swing.Limit = c.Between(0, 0)
		}
		w.Spawn(joint)
		w.Run(2)
		w.WantPosition(body, vec{0.3, 0, 0}, 0.002)
		w.WantRotation(body, turned(vec{}, 0, x).Rotation, 0.002)
	}
}

func TestChainHoldsFiftyTimesALinksMass(t *testing.T) {
	const links, length = 30, 0.5
	for _, sideways := range []float64{0, 2} {
		w, last := earth(t), world
		for i := range links {
			link := crate(w, vec{0, -length * (float64(i) + 0.5), 0}, c.Capsule(0.05, 0.2), c.Mass{Kilograms: 1})
			w.Spawn(c.Ball(last, link, vec{0, -length * float64(i), 0}))
			last = link
		}
		load := crate(w, vec{0, -links*length - 0.3, 0}, c.Sphere(0.3), c.Mass{Kilograms: 50}, c.Velocity{Linear: vec{sideways, 0, 0}})
		w.Spawn(c.Ball(last, load, vec{0, -links * length, 0}))
		w.Run(2)
		w.During(8, func() { w.WantBetween("stretch", (w.Body(load).Position().Len()-0.3)/(links*length)-1, -0.01, 0.03) })
	}
}

func TestRagdollFallsAsleepOnAMesh(t *testing.T) {
	w := earth(t)
	heights := make([]float32, 21*21)
	for i := range heights {
		heights[i] = float32(0.1 * math.Sin(float64(i%21)) * math.Cos(float64(i/21)))
	}
	w.Spawn(w.Engine.AddGeometry(must(physics.NewHeightField(heights, 21, 0.5))), c.Collider{})
	friction := c.Motor{MaxForce: 1}
	limb := func(parent ecs.Entity, from vec, along, cone float64) (ecs.Entity, vec) {
		bone := crate(w, from.Add(y.Mul(along/2)), c.Capsule(0.06, math.Abs(along)/2-0.06))
		j := c.Ball(parent, bone, from)
		j.Axis, j.Swing, j.Twist = y, c.Freedom{Limit: c.Between(0, cone), Motor: friction}, c.Freedom{Limit: c.Between(-0.3, 0.3), Motor: friction}
		if cone == 0 {
			j = c.Hinge(parent, bone, from, x)
			j.Twist = c.Freedom{Limit: c.Between(0, 2), Motor: friction}
		}
		w.Spawn(j)
		return bone, from.Add(y.Mul(along))
	}
	torso := crate(w, vec{0, 2.3, 0}, c.Box(0.18, 0.3, 0.1), c.Velocity{Linear: vec{1, 0, 2}})
	limb(torso, vec{0, 2.6, 0}, 0.25, 0.6)
	for _, root := range []vec{{-0.26, 2.55, 0}, {0.26, 2.55, 0}, {-0.1, 2, 0}, {0.1, 2, 0}} {
		upper, middle := limb(torso, root, -0.4, 1.2)
		limb(upper, middle, -0.4, 0)
	}
	untilAsleep(w, 15)
	w.WantBetween("height", height(w, torso), -0.1, 0.6)
}

func TestJointedBodiesCollideOnlyIfAsked(t *testing.T) {
	w := space(t)
	a, b := crate(w, vec{}), crate(w, vec{0.5, 0, 0})
	joint := w.Spawn(c.Slider(a, b, vec{}, x))
	w.Run(1)
	w.WantPosition(b, vec{0.5, 0, 0}, 1e-6)
	clinker.Get[c.Joint](w.World, joint).Collide = true
	w.Run(2)
	w.WantBetween("distance", w.Body(b).Position().Sub(w.Body(a).Position()).Len(), 1, 9)
}

func TestJointFollowsItsPart(t *testing.T) {
	w := earth(t)
	ship := w.Spawn(c.Body{})
	hull, davit := part(w, ship, vec{}, c.Mass{Density: 2000}), part(w, ship, vec{3, 0, 0})
	joint := w.Spawn(c.Weld(world, davit, vec{3, 0, 0}))
	w.Run(0.5)
	if _, err := w.Engine.Split(ship, 0); err != nil {
		t.Fatal(err)
	}
	w.Run(1)
	w.WantBetween("the hull's height", height(w, hull), -9, -4)
	w.WantVector("the davit", w.Body(davit).CenterOfMass(), vec{3, 0, 0}, 0.002)

	if err := w.Engine.Merge(crate(w, vec{3, -1, 0}), w.Body(davit).Entity()); err != nil {
		t.Fatal(err)
	}
	w.Run(1)
	w.WantVector("the load on the joint", stateOf(w, joint).Force, vec{0, 2000 * g, 0}, 100)
}

func TestBadJointIsSetAsideAndDisturbsNothing(t *testing.T) {
	w := earth(t)
	floor(w)
	a, b, dead := crate(w, vec{0, 0.5, 0}), crate(w, vec{3, 0.5, 0}), crate(w, vec{9, 0.5, 0})
	own := part(w, a, vec{0, 1, 0})
	w.RemoveEntity(dead)
	untilAsleep(w, 2)
	inverted, misplaced := c.Hinge(a, b, vec{}, x), c.Hinge(a, b, vec{}, x)
	inverted.Twist.Limit, misplaced.Slide.Limit = c.Between(1, -1), c.Between(0, 1)
	for field, joint := range map[string]c.Joint{
		"Joint.A": c.Ball(dead, b, vec{}), "Joint.B": c.Weld(a, own, vec{}), "Joint.Axis": c.Hinge(a, b, vec{}, vec{}),
		"Joint.Twist.Limit": inverted, "Joint.Slide": misplaced, "Joint.AnchorA": c.Ball(a, b, vec{math.NaN()}),
	} {
		entity := w.Spawn(joint)
		w.Tick(1)
		w.WantProblem(entity, field)
		w.WantAsleep(a, b)
	}
}

func TestRemovingABodyTakesItsPartsAndJoints(t *testing.T) {
	w := physicstest.New(t, physics.Config{ManualSync: true, VerifySync: true})
	w.Tick(1)
	hanging := w.Spawn(c.Body{}, []clinker.Child{{cube, c.Mass{}}})
	other := w.NewEntity()
	w.Set(other, c.Body{}, cube, c.Mass{})
	rope := w.Spawn(c.Ball(hanging, other, vec{}))
	w.Spawn(c.Ball(ecs.Entity{}, hanging, vec{}))
	w.Tick(1)
	if removed := w.Engine.Remove(hanging); len(removed) != 4 || w.Alive(rope) {
		t.Errorf("removed %v, want the body, its part and two joints", removed)
	}
	w.Run(1)
	w.Want("the other's fall", clinker.Get[c.Velocity](w.World, other).Linear.Y(), -g, 0.05)
	w.Engine.Remove(hanging)
	w.WantProblem(hanging, "Remove", "not alive")
}
