package buoyancy_test

import (
	"math"
	"testing"

	"github.com/go-gl/mathgl/mgl64"

	c "github.com/clinker-physics/clinker/components"
	clinker "github.com/clinker-physics/clinker/ecs"
	"github.com/clinker-physics/clinker/physicstest"
	"github.com/clinker-physics/clinker/systems/physics"
)

func yawed(at vec, angle float64) c.Transform {
	return c.Transform{Position: at, Rotation: mgl64.QuatRotate(angle, vec{0, 1, 0})}
}

// forceOn returns the load of water and air on a body that is made of some values.
func forceOn(w *physicstest.World, values ...any) vec {
	body := w.Spawn(append([]any{c.Body{}, c.MassOverride{Kilograms: 1e6, Inertia: mgl64.Diag3(vec{1e6, 1e6, 1e6})}}, values...)...)
	w.Fold(w.Buoyancy)
	force, _ := w.Body(body).Load()
	return force
}

func TestThrustFallsWithSpeed(t *testing.T) {
	const radius, power = 0.2, 5000
	disc := waterDensity * math.Pi * radius * radius
	for _, speed := range []float64{0, 2, 10} {
		thrust := func(p c.Propeller) float64 {
			return forceOn(calm(t), c.At(0, -5, 0), c.Velocity{Linear: vec{speed, 0, 0}}, p).X()
		}
		w := calm(t)
		w.Want("with a pitch speed", thrust(c.Propeller{Thrust: vec{1000, 0, 0}, PitchSpeed: 8}), max(0, 1000*(1-speed/8)), 1e-3)
		w.Want("with power to spare", thrust(c.Propeller{Thrust: vec{100, 0, 0}, Radius: radius, Power: power}), 100, 1e-3)
		got := thrust(c.Propeller{Thrust: vec{1e5, 0, 0}, Radius: radius, Power: power})
		w.Want("the power of an ideal disc", got*(speed+math.Sqrt(speed*speed+2*got/disc))/2, 0.7*power, 1)
	}
}

func TestRudderTurnsAsideOnlyTheWashThatMeetsIt(t *testing.T) {
	const thrust, helm = 1000, 30 * degree
	for at, share := range map[vec]float64{{-0.5, -5, 0}: 1, {-0.5, -5, 2}: 0, {-0.5, -3, 0}: 0, {1, -5, 0}: 0, {-9, -5, 0}: 0} {
		w := calm(t)
		w.Spawn(c.Body{}, c.At(0, -5, 0), c.Sphere(0.1), c.Mass{}, c.Propeller{Thrust: vec{thrust, 0, 0}})
		side := forceOn(w, yawed(at, helm), c.Box(0.3, 0.4, 0.01), c.Buoyant{}).Z()
		w.Want("the side force", -side, share*thrust*math.Sin(helm)*math.Cos(helm), 0.03*thrust)
	}
}

func TestPropellerInADryHoldDoesNothing(t *testing.T) {
	w := calm(t)
	boat := w.Spawn(c.Body{}, c.At(0, -0.5, 0), c.Box(2, 0.5, 1), c.Compartment{Open: true}, c.Mass{Density: 900}, c.Propeller{Thrust: vec{2000, 0, 0}})
	w.Set(boat, c.At(0, -0.4, 0))
	w.Run(2)
	w.Want("speed", w.Body(boat).Velocity().Linear.X(), 0, 1e-6)
}

func TestCamberGivesASailMoreLift(t *testing.T) {
	const wind, attack = 10, 8 * degree
	for _, camber := range []float64{0, 0.05, 0.1} {
		for _, tack := range []float64{-1, 1} {
			w := physicstest.New(t, physics.Config{})
			w.Spawn(c.Wind{Velocity: vec{wind, 0, 0}})
			force := forceOn(w, yawed(vec{}, math.Pi/2+tack*attack), c.Sail{Area: 1, Camber: c.Some(camber), Aspect: 4})
			// A thin arc has no lift at −2·camber, and a cloth holds most of its shape at this angle.
			slope := 2 * math.Pi * 4 / (2 + math.Sqrt(20))
			w.WantBetween("the lift coefficient", tack*force.Z()/(1.225/2*wind*wind), slope*(0.99*attack+1.4*camber), slope*(attack+2*camber))
		}
	}
}

func TestWindPushesOnAllThatIsDry(t *testing.T) {
	const pressure = 1.1 * 1.225 / 2 * 100
	deckhouse := clinker.Child{c.At(0, 1.5, 0), c.Box(1, 1, 0.5), c.Collider{}}
	for name, test := range map[string]struct {
		values []any
		area   float64
	}{
		"half under":       {[]any{c.At(0, 0, 0)}, 2},
		"in the air":       {[]any{c.At(0, 5, 0)}, 4},
		"sunk":             {[]any{c.At(0, -5, 0)}, 0},
		"with a deckhouse": {[]any{c.At(0, 0, 0), deckhouse}, 6},
		"inviscid":         {[]any{c.At(0, 0, 0), c.Inviscid()}, 0},
	} {
		w := calm(t)
		w.Spawn(c.Wind{Velocity: vec{0, 0, 10}})
		w.Want(name, forceOn(w, append(test.values, c.Box(2, 0.5, 1), c.Buoyant{})...).Z(), pressure*test.area, 0.01*pressure)
	}
}

func TestWindThatRisesWakesWhatFloats(t *testing.T) {
	w := calm(t)
	boat := raft(w)
	untilAsleep(w, 5)
	w.Spawn(c.Wind{Velocity: vec{0, 0, 15}})
	w.Run(60)
	// It has as much side in the air as in the water.
	w.Want("leeway", w.Body(boat).Velocity().Linear.Z(), 15*math.Sqrt(1.225/waterDensity), 0.08)
}

func TestLiftEndsAtAPoolsEdge(t *testing.T) {
	for _, over := range []float64{0.3, 2, 5.1, 7.9} {
		w := physicstest.New(t, physics.Config{})
		w.Spawn(c.Water{Pool: c.Pool{Min: mgl64.Vec2{-50, -10}, Max: mgl64.Vec2{over - 4, 10}}})
		pontoon := solid(w, c.Box(4, 0.5, 2), 500)
		w.Fold(w.Buoyancy)
		lift := over * 2 * waterDensity * g
		w.WantLoad(pontoon, vec{0, lift, 0}, vec{0, 0, lift * (over/2 - 4)}, 1)
	}
}
