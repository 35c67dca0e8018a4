package buoyancy_test

import (
	"math"
	"testing"

	c "github.com/clinker-physics/clinker/components"
	clinker "github.com/clinker-physics/clinker/ecs"
	"github.com/clinker-physics/clinker/physicstest"
	"github.com/clinker-physics/clinker/systems/physics"
)

func TestRaftFloatsAtArchimedesDraft(t *testing.T) {
	const tall, density = 0.5, 500.0
	for _, x := range []float64{0, 20_000} {
		w := calm(t)
		whole, pieces := raft(w, c.At(x, 0.4, x)), diced(w, vec{2, 0.25, 1}, density, c.At(x, 0.4, x+9))
		untilAsleep(w, 30)
		want := tall * density / waterDensity
		w.Want("draft", tall/2-height(w, whole), want, 0.01*want)
		w.Want("draft in pieces", tall/2-height(w, pieces), want, 0.01*want)
	}
}

func TestLiftActsAtTheCentreOfTheDisplacedVolume(t *testing.T) {
	w := calm(t)
	ball := solid(w, c.Sphere(1), 100, c.At(0, 0.5, 0))
	lopsided := w.Spawn(c.Body{}, c.At(9, -5, 0), plank(vec{2, 0, 0}, cube, 0), clinker.Child{cube, c.Mass{}})
	w.Fold(w.Buoyancy)
	const dip = 0.5
	w.WantLoad(ball, vec{0, waterDensity * g * math.Pi * dip * dip * (1 - dip/3), 0}, vec{}, 0.01)
	w.WantLoad(lopsided, vec{0, waterDensity * g, 0}, vec{0, 0, waterDensity * g}, 0.01)
}

func TestRolesOfAPartAreIndependent(t *testing.T) {
	ornament := clinker.Child{c.At(0, 0.75, 0), c.Box(0.3, 0.3, 0.3), c.Mass{Kilograms: 200}}
	hull := clinker.Child{c.Box(2, 0.25, 1), c.Mass{Density: 500}, c.Buoyant{}}
	for name, collider := range map[string]any{
		"on the hull": append(hull, c.Collider{}),
		"coarse box":  clinker.Child{c.At(0, -0.1, 0), c.Box(1.5, 0.2, 0.7), c.Collider{}},
	} {
		t.Run(name, func(t *testing.T) {
			w, values := calm(t), []any{c.Body{}, ornament, collider}
			if name == "coarse box" {
				values = append(values, hull)
			}
			boat := w.Spawn(values...)
			untilAsleep(w, 30)
			w.Want("draft", 0.25-height(w, boat), 2200/waterDensity/8, 0.002)

			weightless := c.Body{GravityScale: c.Some(0.0)}
			ball := w.Spawn(weightless, c.At(-3, 0.7, 0), c.Sphere(0.1), c.Collider{}, c.Mass{}, c.Velocity{Linear: vec{3, 0, 0}})
			w.Run(2)
			w.WantPosition(ball, vec{3, 0.7, 0}, 1e-4)
		})
	}
}

// swings returns the mean period of a signal about zero, and its peak in each period.
func swings(w *physicstest.World, seconds float64, signal func() float64) (period float64, peaks []float64) {
	var crossings []float64
	var before, last, now float64
	w.During(seconds, func() {
		value := signal()
		if now += w.Engine.TimeStep(); last < 0 && value >= 0 {
			crossings = append(crossings, now-w.Engine.TimeStep()*value/(value-last))
		}
		if last > 0 && last > before && last >= value && before != 0 { // the top of the parabola through three samples
			peaks = append(peaks, last-(value-before)*(value-before)/(8*(before-2*last+value)))
		}
		before, last = last, value
	})
	return (crossings[len(crossings)-1] - crossings[0]) / float64(len(crossings)-1), peaks
}

func TestRaftBobsAndRollsAtItsNaturalPeriods(t *testing.T) {
	const push, mass, metacentric = 0.05, 2000, 4.0/(12*0.25) - 0.125
	for _, rate := range []float64{30, 60, 120} {
		w, _ := sea(t, physics.Config{TimeStep: 1 / rate})
		bobbing := raft(w, c.At(0, -push, 9), c.Inviscid())
		period, peaks := swings(w, 101, func() float64 { return height(w, bobbing) })
		want := 2 * math.Pi * math.Sqrt(mass/(waterDensity*g*8))
		w.Want("heave period", period, want, 0.02*want)
		w.WantBetween("amplitude after 10 cycles", peaks[10], 0.9*push, 1.001*push)
		for _, peak := range peaks {
			w.WantBetween("amplitude", peak, 0, 1.001*push)
		}

		rolling := raft(w, heeled(0, 2*degree), c.Inviscid())
		period, peaks = swings(w, 109, func() float64 { return heel(w, rolling) })
		want = 2 * math.Pi * math.Sqrt((4+0.25)/12/(g*metacentric))
		w.Want("roll period", period, want, 0.02*want)
		w.WantBetween("roll after 100 cycles", peaks[len(peaks)-1], 0, 2.02*degree)
	}
}

func TestLightBodiesAreStable(t *testing.T) {
	for name, body := range map[string]struct{ half, density float64 }{"1 kg cube": {0.5, 1}, "foam sheet": {0.0025, 30}} {
		t.Run(name, func(t *testing.T) {
			w, release := calm(t), 1+body.half
			light := solid(w, c.Box(0.5, body.half, 0.5), body.density, c.At(0, release, 0))
			w.During(10, func() { w.WantBetween("height", height(w, light), -1, release) })
			w.WantAsleep(light)
			w.Want("draft", body.half-height(w, light), 2*body.half*body.density/waterDensity, 1e-4)
		})
	}
}

func TestLoadAloftCapsizesARaft(t *testing.T) {
	for above, rights := range map[float64]bool{1: true, 6: false} {
		w := calm(t)
		boat := raft(w, heeled(0.25-2500/waterDensity/8, degree), clinker.Child{c.At(0, above-0.25, 0), c.Mass{Kilograms: 500}})
		untilAsleep(w, 300) // Roll dies slowly.
		if rights {
			w.Want("heel", heel(w, boat), 0, 0.1*degree)
		} else {
			w.Want("heel", math.Abs(heel(w, boat)), math.Pi, degree)
		}
	}
}

func TestLightRaftCarriesAHeavyLooseLoad(t *testing.T) {
	w := calm(t)
	boat := raft(w, c.Mass{Density: 30}, c.At(0, 0.235, 0))
	slab := w.Spawn(c.Body{}, c.At(0, 0.585, 0), c.Box(1, 0.1, 0.5), c.Collider{}, c.Mass{Kilograms: 2000})
	untilAsleep(w, 30)
	want := (120 + 2000) / waterDensity / 8
	w.Want("draft", 0.25-height(w, boat), want, 0.01*want)
	w.Want("the slab above the raft", height(w, slab)-height(w, boat), 0.35, 0.01)
}

func TestBallastTrimsARaft(t *testing.T) {
	const ballast, forward = 100.0, 1.5
	w := calm(t)
	boat := raft(w, clinker.Child{c.At(forward, 0, 0), c.Mass{Kilograms: ballast}})
	untilAsleep(w, 30)
	draft := (2000 + ballast) / waterDensity / 8
	metacentric := 16/(12*draft) + draft/2 - 0.25
	want := ballast * forward / (2000 + ballast) / metacentric
	w.Want("trim", -w.Body(boat).Rotation().Rotate(vec{1, 0, 0}).Y(), want, 0.02*want)
}

func TestSleepingRaftDoesNotDropWhenAContactWakesIt(t *testing.T) {
	w := calm(t)
	boat := raft(w)
	untilAsleep(w, 5)
	w.Spawn(c.Body{}, c.At(0, 0.36, 0), c.Sphere(0.1), c.Collider{}, c.Mass{Kilograms: 0.01})
	w.Tick(1)
	w.WantAwake(boat)
	w.WantVelocity(boat, vec{}, vec{}, 1e-3)
}

func TestEveryConvexShapeDisplacesItsVolume(t *testing.T) {
	w := calm(t)
	octahedron, err := physics.NewHull([]vec{{1, 0, 0}, {-1, 0, 0}, {0, 1, 0}, {0, -1, 0}, {0, 0, 1}, {0, 0, -1}})
	if err != nil {
		t.Fatal(err)
	}
	for volume, shape := range map[float64]c.Shape{
		math.Pi * 2: c.Cylinder(1, 1), math.Pi * (2 + 4.0/3): c.Capsule(1, 1), 4: c.Wedge(1, 1, 1), 4.0 / 3: w.Engine.AddGeometry(octahedron),
	} {
		sunk, half := solid(w, shape, 700, heeled(-9, 1)), solid(w, shape, 700, heeled(0, math.Pi/2))
		w.Fold(w.Buoyancy)
		w.Want("mass", w.Body(sunk).Mass(), 700*volume, 1e-9)
		w.WantLoad(sunk, vec{0, waterDensity * g * volume, 0}, vec{}, 0.1)
		w.WantLoad(half, vec{0, waterDensity * g * volume / 2, 0}, vec{}, 0.1)
	}
}
