package physics_test

import (
	"math"
	"testing"

	"github.com/go-gl/mathgl/mgl64"
	"github.com/mlange-42/arche/ecs"

	c "github.com/clinker-physics/clinker/components"
	"github.com/clinker-physics/clinker/physicstest"
	"github.com/clinker-physics/clinker/systems/physics"
)

func moving(linear vec) c.Velocity { return c.Velocity{Linear: linear} }

func bouncy(restitution float64) c.Collider {
	return c.Collider{Friction: c.Some(0.0), Restitution: restitution}
}

// field is level, with its middle at its origin.
func field(t testing.TB, w *physicstest.World, points int, spacing float64) c.Shape {
	geometry, err := physics.NewHeightField(make([]float32, points*points), points, spacing)
	succeed(t, err)
	return w.Engine.AddGeometry(geometry)
}

func TestNearMissIsNotDeflected(t *testing.T) {
	for _, speed := range []float64{0.8, 3, 90} {
		for phase := range 7 {
			w := space(t)
			w.Spawn(c.At(0, -0.5, 0), cube, c.Collider{})
			ball := crate(w, vec{-2 - speed*tick*float64(phase)/7, 0.022, 0}, c.Sphere(0.02), moving(vec{speed, 0, 0}))
			w.Run(4 / speed)
			w.WantVelocity(ball, vec{speed, 0, 0}, vec{}, 1e-4)
		}
	}
}

func TestStoppedBodyKeepsTheRestOfItsTravel(t *testing.T) {
	w := space(t)
	w.Spawn(field(t, w, 9, 20), slick)
	plank := crate(w, vec{0, 1, 0}, c.Box(0.5, 0.01, 0.1), moving(vec{60, -200, 0}))
	w.Tick(3)
	w.WantPosition(plank, vec{3, 0.01, 0}, 2e-3)
}

func TestElasticBallTravelsItsWholeWayBetweenTwoWalls(t *testing.T) {
	const speed, room = 200.0, 0.9 // The centre has 0.9 m on either side.
	w := space(t)
	for _, side := range []float64{-1, 1} {
		w.Spawn(c.At(side*1.01, 0, 0), c.Box(0.01, 5, 5), slick)
	}
	ball := crate(w, vec{}, c.Sphere(0.1), bouncy(1), moving(vec{speed, 0, 0}))
	hits := 0
	w.During(0.5, func() {
		w.WantBetween("its place", w.Body(ball).Position().X(), -room-0.05, room+0.05)
		w.Want("its speed", w.Body(ball).Velocity().Linear.Len(), speed, 0.01)
		hits += len(w.Engine.Events().Hits)
	})
	w.Want("hits", float64(hits), speed*0.5/(2*room), 2)
}

func TestSpinningBladeStrikesAThinPost(t *testing.T) {
	for _, spin := range []float64{10, 30, 100, 400} {
		w := space(t)
		w.Spawn(c.At(0, 0.8, 0), c.Cylinder(0.005, 0.005), c.Collider{})
		blade := crate(w, vec{}, c.Box(1, 0.005, 0.05), c.Velocity{Angular: vec{0, 0, spin}})
		w.Run(2 / spin) // A quarter turn takes it to the post.
		w.Tick(1)
		// A uniform bar that a point at 0.8 of its half length stops keeps 1 / (1 + 3·0.8²) of its energy from the blow.
		w.Want("its spin", w.Body(blade).Velocity().Angular.Z(), spin/(1+3*0.8*0.8), 0.2*spin)
	}
}

func TestChainIsStoppedWholeByAThinWall(t *testing.T) {
	w := space(t)
	w.Spawn(c.Box(0.005, 9, 9), c.Collider{})
	var links, joints []ecs.Entity
	for i := range 6 {
		at := vec{-5 - 0.2*float64(i), 0.2 * float64(i), 0}
		links = append(links, crate(w, at, c.Sphere(0.1), moving(vec{80, 0, 0})))
		if i > 0 {
			joints = append(joints, w.Spawn(c.Ball(links[i-1], links[i], at.Add(vec{0.1, -0.1, 0}))))
		}
	}
	w.During(0.5, func() {
		for i, joint := range joints {
			state, _ := w.Engine.Joint(joint)
			w.WantBetween("a joint's gap", state.AnchorA.Sub(state.AnchorB).Len(), 0, 80*tick/4) // one substep's travel
			w.WantBetween("a link's place", w.Body(links[i]).Position().X(), -99, 0)
		}
	})
}

func TestFastKinematicBatHitsASmallBall(t *testing.T) {
	w := space(t)
	w.Spawn(kinematic, c.At(-3, 0, 0), c.Box(0.005, 1, 1), c.Collider{}, moving(vec{70, 0, 0}))
	ball := crate(w, vec{}, c.Sphere(0.02), bouncy(1))
	w.Tick(6)
	w.WantVelocity(ball, vec{140, 0, 0}, vec{}, 0.01)
}

func TestSensorSeesWhatCrossesItWithinATick(t *testing.T) {
	for _, mover := range []c.Body{{}, kinematic} {
		for phase := range 5 {
			w := space(t)
			gate := w.Spawn(c.Box(0.01, 1, 1), c.Collider{Sensor: true})
			shot := crate(w, vec{-4 - 0.37*float64(phase), 0, 0}, mover, c.Sphere(0.03), moving(vec{120, 0, 0}))
			w.Run(0.2)
			entry := physics.SensorEvent{Sensor: physics.Ref{Part: gate, Body: gate}, Visitor: physics.Ref{Part: shot, Body: shot}, Enter: true}
			exit := entry
			exit.Enter = false
			physicstest.WantEvents(w, w.Events.Sensors, entry, exit)
		}
	}
}

func TestNothingIsPressedThroughAMesh(t *testing.T) {
	w := earth(t)
	w.Spawn(field(t, w, 9, 1), c.Collider{})
	coin := crate(w, vec{0.1, 0.01, 0.2}, c.Box(0.05, 0.01, 0.05))
	press := w.Spawn(kinematic, c.At(0, 0.6, 0), cube, c.Collider{}, moving(vec{0, -0.2, 0}))
	w.During(0.7, func() { w.WantBetween("the coin's height", height(w, coin), 0, 0.011) })
	w.Engine.Remove(press)
	w.Run(1)
	w.Want("its height afterwards", height(w, coin), 0.01, 1e-3)
}

func TestThinThingIsNotHammeredThroughAMesh(t *testing.T) {
	for drop := range 10 {
		w := earth(t)
		w.Spawn(field(t, w, 2, 9), c.Collider{})
		phone := crate(w, vec{0.1, 0.004, 0.07}, c.Box(0.07, 0.004, 0.035))
		crate(w, vec{0, 1 + 0.1*float64(drop), 0}, c.Box(0.3, 0.3, 0.3), c.Mass{Kilograms: 100})
		w.During(1, func() { w.WantBetween("its height", height(w, phone), 0, 0.3) })
	}
}

func TestDiceStayInAShakenCup(t *testing.T) {
	w := earth(t)
	cup := w.Spawn(kinematic, c.Transform{})
	var dice []ecs.Entity
	for i := range 6 {
		at, half := vec{}, vec{0.054, 0.054, 0.054}
		at[i/2], half[i/2] = 0.052*float64(2*(i%2)-1), 0.002
		part(w, cup, at, c.Box(half[0], half[1], half[2]))
		dice = append(dice, crate(w, vec{0.017*float64(i%3) - 0.017, 0.02 * float64(i/3), 0}, c.Box(0.008, 0.008, 0.008), bouncy(0.4)))
	}
	for i := range 600 {
		phase := 2 * math.Pi * 7 * tick * float64(i+1)
		place := vec{0.08 * math.Sin(0.7*phase), 0.12 * math.Sin(phase), 0}
		w.Engine.MoveTo(cup, place, mgl64.QuatRotate(0.8*math.Sin(phase/2), vec{0, 0, 1}))
		w.Tick(1)
		for _, die := range dice {
			inside := w.Body(cup).Rotation().Inverse().Rotate(w.Body(die).Position().Sub(place))
			if max(math.Abs(inside[0]), math.Abs(inside[1]), math.Abs(inside[2])) > 0.05 {
				t.Fatalf("tick %d: a die is at %v in the cup", i, inside)
			}
		}
	}
}
