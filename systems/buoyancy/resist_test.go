package buoyancy_test

import (
	"math"
	"testing"

	c "github.com/clinker-physics/clinker/components"
	clinker "github.com/clinker-physics/clinker/ecs"
	"github.com/clinker-physics/clinker/physicstest"
	"github.com/clinker-physics/clinker/systems/physics"
)

// spheroid is a prolate one along x.
func spheroid(t *testing.T, w *physicstest.World, length, diameter float64) c.Shape {
	var points []vec
	for i := range 17 * 12 {
		radius, along := math.Sincos(float64(i/12) * math.Pi / 16)
		sin, cos := math.Sincos(float64(i%12) * math.Pi / 6)
		points = append(points, vec{along * length / 2, sin * radius * diameter / 2, cos * radius * diameter / 2})
	}
	hull, err := physics.NewHull(points)
	must(t, err)
	return w.Engine.AddGeometry(hull)
}

func TestStreamlinedBodyHasHoernersDragAtAnySize(t *testing.T) {
	const speed, fineness = 4.0, 8.0
	for _, length := range []float64{1, 10, 100} {
		w := calm(t)
		drag := -forceOn(w, c.At(0, -20*length, 0), spheroid(t, w, length, length/fineness), c.Buoyant{}, c.Velocity{Linear: vec{speed, 0, 0}}).X()
		friction := 0.075 / math.Pow(math.Log10(speed*length/1.14e-6)-2, 2)
		area := math.Pi * math.Pi / 4 * length * length / fineness
		want := waterDensity / 2 * speed * speed * area * friction * (1 + 1.5/math.Pow(fineness, 1.5))
		w.Want("drag", drag, want, 0.25*want)
	}
}

func TestSkinFrictionThatIsSetKeepsItsMeaning(t *testing.T) {
	w, only := calm(t), c.Inviscid()
	only.SkinFriction = c.Some(0.01)
	drag := forceOn(w, c.At(0, -9, 0), c.Box(2, 0.5, 0.5), c.Buoyant{}, only, c.Velocity{Linear: vec{3, 0, 0}}).X()
	w.Want("drag", drag, -waterDensity/2*16*0.01*9, 0.01)
}

func TestInviscidHullMeetsNoResistanceAtAnySpeed(t *testing.T) {
	for _, speed := range []float64{1, 3, 30} {
		w := calm(t)
		fin := plank(vec{0, -0.5, 0}, c.Box(0.3, 0.4, 0.01), 1)
		force := forceOn(w, yawed(vec{}, 0.1), c.Box(2, 0.25, 1), c.Buoyant{}, fin, c.Inviscid(), c.Velocity{Linear: vec{speed, 0, 0}})
		w.WantVector("force", force, vec{0, (2 + 0.6*0.65*0.02) * waterDensity * g, 0}, 1)
	}
}

func TestFoilOfPlanksLiftsAsOneAndStalls(t *testing.T) {
	const speed, aspect = 5.0, 4.0
	lift := func(planks int, attack float64) float64 {
		values := []any{yawed(vec{0, -50, 0}, attack), c.Velocity{Linear: vec{speed, 0, 0}}}
		for i := range planks {
			span := aspect / float64(planks)
			values = append(values, plank(vec{0, float64(i) * span, 0}, c.Box(0.5, span/2, 0.005), 1))
		}
		return -forceOn(calm(t), values...).Z() / (waterDensity / 2 * speed * speed * aspect)
	}
	w, want := calm(t), 2*math.Pi*aspect/(2+math.Hypot(aspect, 2))*4*degree
	w.Want("the lift of one plank", lift(1, 4*degree), want, 0.05*want)
	w.Want("that of ten", lift(10, 4*degree), want, 0.05*want)
	w.WantBetween("its greatest", lift(1, 16*degree), 0.9, 1.3)
	w.WantBetween("what is left once it has stalled", lift(1, 30*degree), 0.5, 0.9)
}

// By Munk's formula the torque is (A₂ − A₁)·u·v, less what the tail's own lift takes back.
func TestSlenderBodyTurnsBroadside(t *testing.T) {
	w := calm(t)
	body := solid(w, spheroid(t, w, 6, 1), waterDensity, c.At(0, -50, 0), c.Velocity{Linear: vec{2, 0, 0.1}}, c.Hydrodynamics{Lift: c.Some(0.0)})
	w.Fold(w.Buoyancy)
	_, torque := w.Body(body).Load()
	want := (0.917 - 0.045) * w.Body(body).Mass() * 2 * 0.1
	w.Want("torque", torque.Y(), want, 0.2*want)
}

func TestWavesDriftAFloatAndPushAWall(t *testing.T) {
	const amplitude, length = 0.4, 20.0
	number := 2 * math.Pi / length
	w, water := sea(t, physics.Config{})
	w.Set(water, c.Water{Waves: [c.MaxWaves]c.Wave{{Amplitude: amplitude, Length: length}}})
	float := solid(w, c.Sphere(0.2), 800)
	w.Run(30)
	from := w.Body(float).Position().X()
	w.Run(100)
	stokes := math.Sqrt(g*number) * number * amplitude * amplitude
	w.Want("drift", (w.Body(float).Position().X()-from)/100, stokes, 0.3*stokes)

	w, water = sea(t, physics.Config{})
	w.Set(water, c.Water{Waves: [c.MaxWaves]c.Wave{{Amplitude: 0.1, Length: 2}}})
	wall := solid(w, c.Box(4, 4, 30), 500, c.Body{Locks: c.LockX | c.LockY | c.LockZ | c.LockTurning})
	w.Fold(w.Buoyancy)
	force, _ := w.Body(wall).Load()
	maruo := waterDensity * g * 0.1 * 0.1 / 2 * 60
	w.Want("force", force.X(), maruo, 0.1*maruo)
}

// slicedHull returns the parts of a parabolic hull, 12 m long, at some place on a body.
func slicedHull(t *testing.T, w *physicstest.World, place c.Transform) (slices []any) {
	for i := range 16 {
		var points []vec
		for k := range 2 * 14 {
			along, up := float64(i+k/14)/8-1, min(float64(k%14)/12, 1)
			p := vec{6 * along, 0.75 * (float64(k%14)/12 - 1), 0.6 * (1 - along*along) * up * (2 - up)}
			points = append(points, p, vec{p[0], p[1], -p[2]})
		}
		hull, err := physics.NewHull(points)
		must(t, err)
		slices = append(slices, clinker.Child{place, w.Engine.AddGeometry(hull), c.Buoyant{}})
	}
	return slices
}

func TestResistanceIsTheSameHoweverAHullLiesInItsBody(t *testing.T) {
	drag := func(angle float64, places ...vec) float64 {
		w, ahead := calm(t), yawed(vec{}, angle).Rotation.Rotate(vec{1, 0, 0})
		values := []any{c.Velocity{Linear: ahead.Mul(5)}}
		for _, at := range places {
			values = append(values, slicedHull(t, w, yawed(at, angle))...)
		}
		return -forceOn(w, values...).Dot(ahead) / float64(len(places))
	}
	w, alone := calm(t), drag(0, vec{})
	w.Want("the drag of one that is built askew", drag(45*degree, vec{}), alone, 0.1*alone)
	w.Want("that of each of two that are far apart", drag(0, vec{}, vec{0, 0, 9}), alone, 0.1*alone)
}
