package blueprint_test

import (
	"math"
	"path/filepath"
	"testing"

	"github.com/go-gl/mathgl/mgl64"
	"github.com/mlange-42/arche/ecs"

	"github.com/clinker-physics/clinker/blueprint"
	c "github.com/clinker-physics/clinker/components"
	clinker "github.com/clinker-physics/clinker/ecs"
	"github.com/clinker-physics/clinker/physicstest"
	"github.com/clinker-physics/clinker/systems/physics"
)

var up = vec{0, 1, 0}

func named(name string) c.Appearance { return c.Appearance{Name: c.NameOf(name)} }

func jointOf(w *physicstest.World, entity ecs.Entity) *c.Joint {
	return clinker.Get[c.Joint](w.World, entity)
}

func stateOf(w *physicstest.World, joint ecs.Entity) physics.JointState {
	state, _ := w.Engine.Joint(joint)
	return state
}

// anywhere returns an entity with a name, wherever it is in the hierarchy.
func anywhere(w *physicstest.World, name string) (found ecs.Entity) {
	for query := w.Query(ecs.All(ecs.ComponentID[c.Appearance](w.World))); query.Next(); {
		if clinker.Get[c.Appearance](w.World, query.Entity()).Name.String() == name {
			found = query.Entity()
		}
	}
	return found
}

func population(w *physicstest.World) int {
	query := w.Query(ecs.All())
	defer query.Close()
	return query.Count()
}

// halt stops every body, as a blueprint does.
func halt(w *physicstest.World) {
	w.Engine.Sync()
	for body := range w.Engine.Bodies() {
		w.Set(body.Entity(), c.Velocity{})
	}
}

// reload captures a machine, and reads it back from its text.
func reload(w *physicstest.World, body ecs.Entity) *blueprint.Blueprint {
	return must(blueprint.Parse(must(blueprint.Capture(w.Engine, body)).Format()))
}

func servo(j c.Joint, reach, torque float64) c.Joint {
	j.Twist = c.Freedom{Limit: c.Between(-reach, reach), Motor: c.Motor{MaxForce: torque, Speed: 0.5, Target: c.Some(0.0)}}
	return j
}

const loadMass = 100 // kg

// spawnCraneBoat builds one whose bodies and joints lie all over the hierarchy.
func spawnCraneBoat(w *physicstest.World) ecs.Entity {
	boat := w.Spawn(c.Body{}, named("boat"),
		child{c.Box(5, 0.5, 2), c.Collider{}, c.Mass{Density: 400}, c.Buoyant{}},
		child{named("motor"), c.At(-4, -0.7, 0), c.Propeller{}})
	sternpost := w.Spawn(c.Parent{Entity: boat}, c.Transform{Position: vec{-5, 0, 0}, Rotation: mgl64.QuatRotate(1, up)})
	rudder := w.Spawn(c.Body{}, named("rudder"), c.At(-5.5, -0.8, 0), c.Box(0.4, 0.5, 0.02), c.Mass{}, c.Buoyant{})
	mast := w.Spawn(c.Body{}, c.Parent{Entity: boat}, c.At(0, 1.5, 0), c.Cylinder(0.2, 1), c.Mass{Kilograms: 200})
	jib := w.Spawn(c.Body{}, c.At(1.5, 2.5, 0), child{c.Box(1.5, 0.1, 0.1), c.Mass{Kilograms: 60}})
	load := w.Spawn(c.Body{LinearDamping: 1}, named("load"), c.At(3, 1, 0), c.Box(0.2, 0.2, 0.2), c.Mass{Kilograms: loadMass})
	w.Spawn(named("tiller"), servo(c.Hinge(sternpost, rudder, vec{-5.1, -0.8, 0}, up), 0.6, 2e4))
	w.Spawn(named("slew"), c.Parent{Entity: mast}, servo(c.Hinge(boat, mast, vec{0, 0.5, 0}, up), 2, 2e4))
	w.Spawn(named("luff"), servo(c.Hinge(mast, jib, vec{0, 2.5, 0}, vec{0, 0, 1}), 1, 5e4))
	drum := c.Freedom{Limit: c.Between(0, 5), Motor: c.Motor{MaxForce: 1e4}}
	w.Spawn(named("winch"), c.Distance(jib, load, vec{3, 2.5, 0}, vec{3, 1.2, 0}, drum))
	return boat
}

// inSpaceOf returns where one body is as seen from a transform.
func inSpaceOf(w *physicstest.World, space c.Transform, body ecs.Entity) vec {
	return space.Rotation.Inverse().Rotate(w.Body(body).Position().Sub(space.Position))
}

// work steers a boat and lifts its load, and returns where those two end as seen from where the boat began.
func work(w *physicstest.World, find func(name string) ecs.Entity) (course, lift vec) {
	boat := find("boat")
	start := clinker.WorldTransform(w.World, boat)
	clinker.Get[c.Propeller](w.World, find("motor")).Thrust = vec{10_000, 0, 0}
	targets := map[string]float64{"tiller": 0.5, "slew": -1, "luff": 0.6}
	for name, target := range targets {
		jointOf(w, find(name)).Twist.Motor.Target = c.Some(target)
	}
	jointOf(w, find("winch")).Slide.Motor = c.Motor{MaxForce: 1e4, Speed: 0.5, Target: c.Some(0.5)}
	w.Run(10)
	const measured = 5 // s, over which the boat's rolling averages out
	pull := 0.0
	w.During(measured, func() { pull += stateOf(w, find("winch")).Force.Y() * w.Engine.TimeStep() / measured })
	for name, target := range targets {
		w.Want("the angle of the "+name, stateOf(w, find(name)).Twist, target, 0.01)
	}
	w.Want("the rope's length", stateOf(w, find("winch")).Slide, 0.5, 0.01)
	w.Want("its upward pull", pull, loadMass*w.Engine.Gravity().Len(), 30)
	tip := mgl64.QuatRotate(-1, up).Rotate(vec{3 * math.Cos(0.6), 2.5 + 3*math.Sin(0.6), 0})
	load := inSpaceOf(w, clinker.WorldTransform(w.World, boat), find("load"))
	w.Want("the load's distance from the tip", load.Sub(tip).Len(), 0.5+0.2, 0.02)
	w.WantBetween("its height on the boat", load.Y(), tip.Y()-0.72, tip.Y())
	return inSpaceOf(w, start, boat), inSpaceOf(w, start, find("load"))
}

func TestBoatWithRudderAndCraneComesBackWorking(t *testing.T) {
	original, w := physicstest.New(t, physics.Config{}), physicstest.New(t, physics.Config{})
	original.Spawn(c.Water{})
	w.Spawn(c.Water{})
	boat := spawnCraneBoat(original)
	for name, target := range map[string]float64{"tiller": -0.4, "slew": 0.8, "luff": 0.2} { // It is captured with these turned.
		jointOf(original, anywhere(original, name)).Twist.Motor.Target = c.Some(target)
	}
	original.Run(15)
	halt(original)
	path := filepath.Join(t.TempDir(), "boat.json")
	must(0, must(blueprint.Capture(original.Engine, boat)).Save(path))
	design := must(blueprint.Load(path))
	if notes := design.LeftOut(); len(notes) > 0 {
		t.Errorf("left out: %q", notes)
	}

	afloat := clinker.WorldTransform(original.World, boat)
	copied := design.Spawn(w.Engine, c.Transform{Position: afloat.Position.Add(vec{900, 0, -400}), Rotation: mgl64.QuatRotate(2, up).Mul(afloat.Rotation)})
	course, lift := work(w, func(name string) ecs.Entity { return must(blueprint.Find(w.Engine, copied, name)) })
	wantCourse, wantLift := work(original, func(name string) ecs.Entity { return anywhere(original, name) })
	w.WantBetween("how far it turned aside", math.Abs(wantCourse.Z()), 1, 100)
	w.WantVector("the course", course, wantCourse, 0.05)
	w.WantVector("the load", lift, wantLift, 0.05)
}

func TestEachCopyIsFoundAndRemovedByItself(t *testing.T) {
	original, w := physicstest.New(t, physics.Config{}), physicstest.New(t, physics.Config{ManualSync: true, VerifySync: true})
	design := reload(original, spawnCraneBoat(original))
	first, second := design.Spawn(w.Engine), design.Spawn(w.Engine, c.At(50, 0, 0))
	w.Tick(1)
	w.Want("entities", float64(population(w)), float64(2*population(original)), 0)
	w.Engine.Remove(first)
	w.Tick(1)
	w.Want("the rudder's x", w.Body(must(blueprint.Find(w.Engine, second, "rudder"))).Position().X(), 44.5, 1e-3)
	_, err := blueprint.Find(w.Engine, second, "anchor")
	wantError(t, err, "0 entities")
	w.Spawn(c.Parent{Entity: second}, named("rudder"))
	_, err = blueprint.Find(w.Engine, second, "rudder")
	wantError(t, err, "2 entities")
	clinker.RemoveTree(w.World, second)
	w.Want("entities", float64(population(w)), 0, 0)
}

func TestAnyBodyOfAMachineGivesAllOfIt(t *testing.T) {
	original := physicstest.New(t, physics.Config{})
	boat := spawnCraneBoat(original)
	whole := population(original)
	free := anywhere(original, "load")
	owned := must(blueprint.Find(original.Engine, reload(original, boat).Spawn(original.Engine), "load"))
	for _, load := range []ecs.Entity{free, owned} {
		w := physicstest.New(t, physics.Config{})
		reload(original, load).Spawn(w.Engine)
		w.Fold()
		w.Want("entities", float64(population(w)), float64(whole), 0)
		w.WantPosition(anywhere(w, "rudder"), vec{-8.5, -1.8, 0}, 1e-9)
	}
}

func TestVelocityMovesTheWholeMachineAsOne(t *testing.T) {
	w := physicstest.New(t, physics.Config{})
	motion := c.Velocity{Linear: vec{3, 0, 1}, Angular: vec{0.1, 0.5, 0}}
	place := c.Transform{Position: vec{40, 2, 0}, Rotation: mgl64.QuatRotate(1, vec{0, 0, 1}), Scale: 2}
	boat := reload(w, spawnCraneBoat(w)).Spawn(w.Engine, place, motion)
	w.Fold()
	for _, entity := range w.Engine.Below(boat) {
		if clinker.Get[c.Body](w.World, entity) != nil {
			w.WantVelocity(entity, w.Body(boat).VelocityAt(w.Body(entity).CenterOfMass()), motion.Angular, 1e-5)
		}
	}
}

func TestMergedMachineComesApartAgain(t *testing.T) {
	original, w := physicstest.New(t, physics.Config{}), physicstest.New(t, physics.Config{})
	boat := reload(original, spawnCraneBoat(original)).Spawn(original.Engine, c.At(30, 0, 0))
	rudder := must(blueprint.Find(original.Engine, boat, "rudder"))
	original.Set(rudder, c.Inviscid())
	must(0, original.Engine.Merge(boat, rudder))
	design := reload(original, boat)
	wantLeftOut(t, design, `the Hydrodynamics of "rudder"`)

	design.Spawn(w.Engine, c.Transform{Rotation: mgl64.QuatRotate(1, up)})
	w.Tick(1)
	must(0, w.Engine.Detach(anywhere(w, "rudder")))
	jointOf(w, anywhere(w, "tiller")).Twist.Motor.Target = c.Some(0.3)
	w.Run(1)
	w.Want("the tiller", stateOf(w, anywhere(w, "tiller")).Twist, 0.3, 0.01)
}

func TestSplitLeavesTheJointsOfACopyWorking(t *testing.T) {
	original, w := physicstest.New(t, physics.Config{}), physicstest.New(t, physics.Config{})
	boat := spawnCraneBoat(original)
	original.Spawn(c.Parent{Entity: boat}, c.At(-5.2, 1, 0), c.Sphere(0.1), c.Mass{})
	pieces := must(w.Engine.Split(reload(original, boat).Spawn(w.Engine), 0))
	w.Want("pieces", float64(len(pieces)), 1, 0)
	w.Engine.Remove(pieces[0])
	jointOf(w, anywhere(w, "luff")).Twist.Motor.Target = c.Some(0.3)
	w.Run(1)
	w.Want("the jib", stateOf(w, anywhere(w, "luff")).Twist, 0.3, 0.01)
}
