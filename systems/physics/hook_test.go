package physics_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	c "github.com/clinker-physics/clinker/components"
	"github.com/clinker-physics/clinker/internal/steady"
	"github.com/clinker-physics/clinker/physicstest"
	"github.com/clinker-physics/clinker/systems/physics"
)

func oneWay(contact *physics.Contact) { contact.Drop = contact.Normal.Y() < 0.7 || contact.Gap < -0.02 }

func TestHookMakesAOneWayPlatform(t *testing.T) {
	for _, speed := range []float64{8, 40} {
		w := earth(t)
		platform := w.Spawn(c.At(0, 2, 0), c.Box(2, 0.05, 2), c.Collider{Hook: true})
		ball := crate(w, vec{}, c.Sphere(0.2), moving(vec{0, speed, 0}))
		w.Engine.SetContactHook(func(contact *physics.Contact) {
			if contact.A.Entity() != platform {
				t.Errorf("A is %v", contact.A.Entity())
			}
			oneWay(contact)
		})
		w.Run(speed / g)
		w.Want("its height at the top", height(w, ball), speed*speed/(2*g), 0.1)
		physicstest.WantEvents(w, w.Events.Contacts)
		untilAsleep(w, 6)
		w.Want("its height at rest", height(w, ball), 2.25, 1e-3)
	}
}

func TestHookSetsFrictionByPlaceForOneTickAtATime(t *testing.T) {
	w := earth(t)
	floor(w, c.Collider{Hook: true})
	box := crate(w, vec{0, 0.5, 0}, moving(vec{4, 0, 0}))
	w.Engine.SetContactHook(func(contact *physics.Contact) {
		w.Want("the friction that it is given", contact.Friction, c.DefaultFriction, 1e-6)
		if contact.Point.X() < 6 {
			contact.Friction = 0
		}
	})
	untilAsleep(w, 4)
	w.Want("where it stops", w.Body(box).Position().X(), 6+16/(2*c.DefaultFriction*g), 0.07)
}

func TestHookMakesABeltAndATrampoline(t *testing.T) {
	w := earth(t)
	floor(w)
	rider := crate(w, vec{0, 0.5, 0}, c.Collider{Hook: true})
	jumper := crate(w, vec{0, 3, 9}, c.Sphere(0.5), c.Collider{Hook: true})
	w.Engine.SetContactHook(func(contact *physics.Contact) {
		if contact.A.Entity() == jumper {
			contact.Restitution = 1
		} else {
			contact.SurfaceVelocity = vec{-0.01, 0, 0} // of the floor over the rider
		}
	})
	w.Run(4 * math.Sqrt(2*2.5/g))
	w.WantVelocity(rider, vec{0.01, 0, 0}, vec{}, 1e-3)
	w.Want("the jumper's height after two bounces", height(w, jumper), 3, 0.01)
}

func TestBadValueFromAHookIsReported(t *testing.T) {
	w := earth(t)
	ground := floor(w, c.Collider{Hook: true})
	box := crate(w, vec{0, 0.5, 0})
	w.Engine.SetContactHook(func(contact *physics.Contact) { contact.Friction = math.NaN() })
	w.Schedule.Update(w.World)
	w.WantProblem(ground, "Contact.Friction")
	w.WantPosition(box, vec{0, 0.5, 0}, 1e-3)
}

// fairground has every hard kind of contact at once.
func fairground(t *testing.T, workers int) (w *physicstest.World, calls *[]vec) {
	w = physicstest.New(t, physics.Config{Workers: workers})
	r := rand.New(rand.NewPCG(2, 7))
	some := func(size float64) vec { return vec{r.NormFloat64(), r.NormFloat64(), r.NormFloat64()}.Mul(size) }
	for i := range 9 {
		w.Spawn(c.At(float64(i%3*8-8), 0, float64(i/3*8-8)), field(t, w, 5, 2), c.Collider{})
	}
	for _, side := range []float64{-12, 12} {
		w.Spawn(c.At(side, 0, 0), c.Box(0.01, 900, 13), c.Collider{})
		w.Spawn(c.At(0, 0, side), c.Box(13, 900, 0.01), c.Collider{})
	}
	w.Spawn(c.At(0, 3, 0), c.Box(6, 0.02, 6), c.Collider{Hook: true})
	w.Spawn(c.At(3, 1, 0), c.Box(0.01, 9, 9), c.Collider{Sensor: true})
	w.Spawn(kinematic, c.At(-6, 0.5, 6), c.Box(2, 0.5, 0.02), c.Collider{}, c.Velocity{Angular: vec{0, 5, 0}})
	for i := range 150 {
		shape := []c.Shape{c.Sphere(0.1), c.Box(0.4, 0.01, 0.1), c.Capsule(0.05, 0.3), c.Cylinder(0.2, 0.05)}[i%4]
		surface := c.Collider{Restitution: float64(i%3) * 0.4, RollingResistance: 0.2}
		crate(w, some(1.5).Add(vec{0, 7, 0}), shape, surface, c.Body{Bullet: i%7 == 0}, c.Velocity{Linear: some(float64(i % 40)), Angular: some(20)})
	}
	for i := range 40 {
		crate(w, vec{8, 0.2, 8}, c.Box(0.2, 0.2, 0.2))
		crate(w, vec{-10, 0.01 + 0.02*float64(i/2), float64(i%2*3 - 10)}, c.Box(0.1, 0.01, 0.1))
	}
	crate(w, vec{-10, 2, -10}, c.Box(0.2, 0.2, 0.2))
	for _, at := range []vec{{8, 1, -8}, {8.2, 1.1, -8.1}} {
		block := w.Spawn(c.Body{}, c.Transform{Position: at})
		for i := range 8 {
			part(w, block, vec{float64(i % 2), float64(i / 2 % 2), float64(i / 4)})
		}
	}
	calls = new(make([]vec, 0, 1e5))
	w.Engine.SetContactHook(func(contact *physics.Contact) {
		*calls = append(*calls, contact.Point)
		oneWay(contact)
	})
	return w, calls
}

// story is all that a game can see of some ticks.
func story(w *physicstest.World, calls *[]vec, ticks int) (told []string) {
	for range ticks {
		*calls = (*calls)[:0]
		w.Schedule.Update(w.World)
		w.TakeProblems() // the crowd's
		told = append(told, fmt.Sprint(w.Engine.Hash(), w.Engine.Events(), *calls))
	}
	return told
}

func TestHardContactsGiveTheSameBitsForAnyWorkersAndAfterAnyRestore(t *testing.T) {
	const stride = 17
	lone, loneCalls := fairground(t, 1)
	w, calls := fairground(t, 3)
	for round := range 14 {
		saved, err := w.Engine.Save()
		succeed(t, err)
		want := story(lone, loneCalls, stride)
		if !slices.Equal(story(w, calls, stride), want) {
			t.Fatalf("round %d: three workers differ from one", round)
		}
		if round%2 == 1 {
			stored, err := saved.MarshalBinary()
			succeed(t, err)
			saved = new(physics.Snapshot)
			succeed(t, saved.UnmarshalBinary(stored))
		}
		_, err = w.Engine.Restore(saved)
		succeed(t, err)
		if !slices.Equal(story(w, calls, stride), want) {
			t.Fatalf("round %d: the replay differs", round)
		}
	}
}

func TestHardContactsAllocateNothing(t *testing.T) {
	w, _ := fairground(t, 1)
	story(w, new([]vec), 5)
	saved, err := w.Engine.Save()
	succeed(t, err)
	rewind := func() {
		_, err := w.Engine.Restore(saved)
		succeed(t, err)
	}
	w.Want("allocations in 60 ticks", steady.Allocations(60, func() { w.Schedule.Update(w.World) }, rewind), 0, 0)
}
