package blueprint_test

import (
	"bytes"
	"fmt"
	"math/rand/v2"
	"testing"

	"github.com/go-gl/mathgl/mgl64"
	"github.com/mlange-42/arche/ecs"

	"github.com/clinker-physics/clinker/blueprint"
	c "github.com/clinker-physics/clinker/components"
	clinker "github.com/clinker-physics/clinker/ecs"
	"github.com/clinker-physics/clinker/physicstest"
	"github.com/clinker-physics/clinker/systems/physics"
)

func weightless(t *testing.T) *physicstest.World {
	w := physicstest.New(t, physics.Config{})
	w.Engine.SetGravity(vec{})
	return w
}

// dice makes the pieces of a random machine.
type dice struct{ *rand.Rand }

func (d dice) vector() vec { return vec{d.NormFloat64(), d.NormFloat64(), d.NormFloat64()} }

func (d dice) place() c.Transform {
	rotation := mgl64.Quat{W: d.NormFloat64(), V: d.vector()}.Normalize()
	return c.Transform{Position: d.vector(), Rotation: rotation, Scale: 0.5 + d.Float64()}
}

// servo drives a freedom to a place within its limit.
func (d dice) servo() c.Freedom {
	target := 2*d.Float64() - 1
	return c.Freedom{Limit: c.Between(-1, 1), Motor: c.Motor{MaxForce: 1e4, Speed: 0.5, Target: c.Some(target)}}
}

// joint returns the components of one that moves by itself.
func (d dice) joint(kind c.JointKind, a, b ecs.Entity) []any {
	j := c.Joint{Kind: kind, A: a, B: b, InWorld: true, AnchorA: d.vector(), Axis: d.vector(), BreakForce: 1e9}
	j.AnchorB = j.AnchorA
	switch kind {
	case c.BallJoint:
		j.Drive = c.Drive{MaxTorque: 1e4, Speed: 0.5, Target: d.place().Rotation}
	case c.HingeJoint:
		j.Twist = d.servo()
	case c.SliderJoint:
		j.Slide = d.servo()
	case c.DistanceJoint:
		j.AnchorB = j.AnchorA.Add(j.Axis.Normalize())
		j.Slide.Spring = c.Spring{Rest: 1.5, Stiffness: 50, Damping: 20}
	case c.WheelJoint:
		j.Axle = j.Axis.Cross(d.vector())
		j.Slide = d.servo()
		j.Twist = d.servo()
		j.Swing = d.servo()
	case c.SixJoint:
		j.Axle = j.Axis.Cross(d.vector())
		var six c.Freedoms
		for i := range 3 {
			six.Slide[i], six.Turn[i] = d.servo(), d.servo()
		}
		return []any{j, six}
	}
	return []any{j}
}

// machine makes a tree of bodies, with its entities anywhere in the hierarchy, and returns the bodies.
func (d dice) machine(w *physicstest.World, size int) (bodies []ecs.Entity) {
	var ends []ecs.Entity
	anyEnd := func() ecs.Entity { return ends[d.IntN(len(ends))] }
	maybeBelow := func() c.Parent {
		if len(ends) == 0 || d.IntN(2) == 0 {
			return c.Parent{}
		}
		return c.Parent{Entity: anyEnd()}
	}
	for i := range size {
		body := w.Spawn(c.Body{NeverSleep: true}, named(fmt.Sprint("body ", i)), d.place(), maybeBelow(), c.Box(1, 0.8, 0.6), c.Mass{Kilograms: 10})
		own := [...]ecs.Entity{body, w.Spawn(c.Parent{Entity: body}, d.place())}
		pair := [2]ecs.Entity{own[d.IntN(2)]} // The first is tied to the world.
		if i > 0 {
			pair[1] = anyEnd()
		}
		side := d.IntN(2)
		joint := d.joint(c.JointKind(d.IntN(int(c.GearJoint))), pair[side], pair[1-side])
		if d.IntN(4) == 0 {
			w.Set(own[d.IntN(2)], joint...)
		} else {
			w.Spawn(append(joint, maybeBelow())...)
		}
		bodies = append(bodies, body)
		ends = append(ends, own[:]...)
	}
	return bodies
}

// wantAlike spawns a copy of a machine elsewhere, and checks that it then moves as the original does from rest.
func wantAlike(t *testing.T, original *physicstest.World, first ecs.Entity, place c.Transform, seconds float64) {
	t.Helper()
	design := reload(original, first)
	wantLeftOut(t, design)
	start := clinker.WorldTransform(original.World, first)
	place.Scale = 0
	w := weightless(t)
	design.Spawn(w.Engine, place)
	w.Want("entities", float64(population(w)), float64(population(original)), 0)

	halt(original)
	original.Run(seconds)
	w.Run(seconds)
	turn := place.Rotation.Mul(start.Rotation.Inverse())
	for body := range original.Engine.Bodies() {
		copied := anywhere(w, clinker.Get[c.Appearance](original.World, body.Entity()).Name.String())
		w.WantPosition(copied, place.Position.Add(turn.Rotate(body.Position().Sub(start.Position))), 0.01)
		w.WantRotation(copied, turn.Mul(body.Rotation()), 0.01)
	}
}

func TestRandomMachinesMoveAsTheirOriginals(t *testing.T) {
	for seed := range uint64(100) {
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			d, w := dice{rand.New(rand.NewPCG(seed, 0))}, weightless(t)
			bodies := d.machine(w, 1+d.IntN(6))
			w.Tick(20 * d.IntN(2)) // Before the first, its joints are still given in the world.
			wantAlike(t, w, bodies[d.IntN(len(bodies))], d.place(), 0.5)
		})
	}
}

func TestEveryKindOfJointHoldsOnToTheWorldWhereverItIsSpawned(t *testing.T) {
	d := dice{rand.New(rand.NewPCG(1, 1))}
	for kind := range c.GearJoint {
		for variant := range 4 {
			w := weightless(t)
			var ends [2]ecs.Entity
			body := w.Spawn(c.Body{}, named("body"), d.place(), c.Box(1, 1, 1), c.Mass{Kilograms: 10})
			ends[variant%2] = body
			w.Spawn(d.joint(kind, ends[0], ends[1])...)
			w.Tick(variant / 2 * 20)
			wantAlike(t, w, body, d.place(), 1)
		}
	}
}

// spawnHoist makes a motor that drives a rack, a rope from that over a pulley, and a load. Only couplings connect them.
func spawnHoist(w *physicstest.World) (pinion ecs.Entity) {
	var world ecs.Entity
	pinion = ball(w, named("pinion"))
	rack, load := ball(w, named("rack"), c.At(1, 0, 0)), ball(w, named("load"), c.At(2, -3, 0), c.ConstantForce{Force: vec{0, -50, 0}})
	motor := c.Hinge(world, pinion, vec{}, vec{0, 0, 1})
	motor.Twist.Motor = c.Motor{MaxForce: 1e6, Speed: -1}
	w.Spawn(c.RackAndPinion(w.Spawn(motor), w.Spawn(c.Slider(world, rack, vec{1, 0, 0}, up)), 0.5))
	rope := c.Freedom{Limit: c.Between(0, 6)}
	w.Spawn(c.Pulley(w.Spawn(c.Distance(world, rack, vec{1, 2, 0}, vec{1, 0, 0}, rope)), w.Spawn(c.Distance(world, load, vec{2, 2, 0}, vec{2, -3, 0}, rope)), 2))
	return pinion
}

func TestGearsAndPulleysKeepTheirRatiosAtAnyScale(t *testing.T) {
	for _, scale := range []float64{1, 3} {
		original, w := weightless(t), weightless(t)
		pinion := spawnHoist(original)
		original.Run(1)
		place := clinker.WorldTransform(original.World, pinion)
		place.Position = vec{0, 0, 7}
		place.Scale = scale
		reload(original, pinion).Spawn(w.Engine, place)
		w.Run(1)
		const turned = 2 // rad in all
		w.WantPosition(anywhere(w, "rack"), vec{scale, -scale * 0.5 * turned, 7}, 0.02)
		w.WantPosition(anywhere(w, "load"), vec{2 * scale, scale * (-3 + 0.5*turned/2), 7}, 0.02)
	}
}

func TestWoundJointHasAsFarLeftToGo(t *testing.T) {
	wound := c.Freedom{Limit: c.Between(0, 20), Motor: c.Motor{MaxForce: 10, Speed: 4}}
	locked := c.Freedom{Limit: c.Between(0, 0)}
	x := vec{1, 0, 0}
	for name, join := range map[string]func(body ecs.Entity) []any{
		"hinge": func(body ecs.Entity) []any { return []any{c.Joint{Kind: c.HingeJoint, B: body, Axis: x, Twist: wound}} },
		"wheel": func(body ecs.Entity) []any {
			return []any{c.Joint{Kind: c.WheelJoint, B: body, Axis: up, Axle: x, Twist: locked, Swing: wound}}
		},
		"six": func(body ecs.Entity) []any {
			return []any{c.Six(ecs.Entity{}, body, vec{}, x, up), c.Freedoms{Turn: [3]c.Freedom{wound, locked, locked}}}
		},
	} {
		t.Run(name, func(t *testing.T) {
			original, w := weightless(t), weightless(t)
			drum := ball(original)
			original.Spawn(join(drum)...)
			original.Run(4)
			copied := reload(original, drum).Spawn(w.Engine, clinker.WorldTransform(original.World, drum))
			turned := 0.0
			w.During(3, func() { turned += w.Body(copied).Velocity().Angular.X() * w.Engine.TimeStep() })
			w.Want("the turn to its stop", turned, 20-4*4, 0.1)
			w.WantRotation(copied, mgl64.QuatRotate(20, x), 0.01)
		})
	}
}

func TestGearKeepsItsPlaceInItsBacklash(t *testing.T) {
	original, w := weightless(t), weightless(t)
	var world ecs.Entity
	driver, driven := ball(original), ball(original, named("driven"), c.At(1, 0, 0))
	motor := c.Hinge(world, driver, vec{}, up)
	motor.Twist.Motor = c.Motor{MaxForce: 100, Speed: 1}
	brake := c.Hinge(world, driven, vec{1, 0, 0}, up)
	brake.Twist.Motor = c.Motor{MaxForce: 1}
	gear := c.Gear(original.Spawn(motor), original.Spawn(brake), 1)
	gear.Slide.Limit = c.Between(-1, 1)
	original.Spawn(gear)
	original.Run(0.5)
	reload(original, driver).Spawn(w.Engine, clinker.WorldTransform(original.World, driver))
	w.Run(1.5)
	w.WantRotation(anywhere(w, "driven"), mgl64.QuatRotate(2-1, up), 0.02)
}

func TestChainOfAThousandLinksHangsFromItsNewPlace(t *testing.T) {
	const links, pitch = 1000, 0.25
	original, w := physicstest.New(t, physics.Config{}), physicstest.New(t, physics.Config{})
	var above, middle ecs.Entity
	for i := range links {
		link := ball(original, c.At(0, -pitch*(float64(i)+0.5), 0), c.Mass{Kilograms: 1})
		original.Spawn(named(fmt.Sprint(i)), c.Ball(above, link, vec{0, -pitch * float64(i), 0}))
		above = link
		if i == links/2 {
			middle = link
		}
	}
	original.Fold()
	design := reload(original, middle)
	design.Spawn(w.Engine, c.At(9, 0, 0))
	w.Tick(10)
	top := stateOf(w, anywhere(w, "0"))
	w.WantVector("the top", top.AnchorB, vec{9, pitch * (links/2 + 0.5), 0}, 0.01)
	w.Want("the weight on it", top.Force.Y()/w.Engine.Gravity().Len(), links, 10)
	w.Want("entities", float64(population(w)), 2*links, 0)
}

func TestCaptureDoesNotDependOnEntityNumbers(t *testing.T) {
	capture := func(recycled int) []byte {
		w := weightless(t)
		w.Engine.Remove(w.Spawn(make([]child, recycled)))
		first := dice{rand.New(rand.NewPCG(2, 2))}.machine(w, 12)[0]
		w.Tick(1)
		return must(blueprint.Capture(w.Engine, first)).Format()
	}
	if got, want := capture(20), capture(0); !bytes.Equal(got, want) {
		t.Errorf("got\n%s\nwant\n%s", got, want)
	}
}
