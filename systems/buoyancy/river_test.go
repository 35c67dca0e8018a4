package buoyancy_test

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	c "github.com/clinker-physics/clinker/components"
	"github.com/clinker-physics/clinker/physicstest"
	"github.com/clinker-physics/clinker/systems/buoyancy"
	"github.com/clinker-physics/clinker/systems/physics"
	"github.com/mlange-42/arche/ecs"
)

func riverPoint(x, y, z, width, speed float64) c.RiverPoint {
	return c.RiverPoint{Position: vec{x, y, z}, Width: width, Speed: speed}
}

func riverThrough(points ...c.RiverPoint) (r c.River) {
	copy(r.Points[:], points)
	return r
}

// spawnChain gives each entity at most some number of points.
func spawnChain(w *physicstest.World, points []c.RiverPoint, most int) {
	for ; len(points) > 1; points = points[min(most, len(points))-1:] {
		w.Spawn(c.Water{}, riverThrough(points[:min(most, len(points))]...))
	}
}

// helix is three quarters of a circle about the y axis, which falls from y = 0 at a steady grade.
func helix(radius, grade, width, speed float64) (points []c.RiverPoint) {
	for i := range 13 {
		angle := float64(i) * math.Pi / 8
		points = append(points, riverPoint(radius*math.Cos(angle), -grade*radius*angle, radius*math.Sin(angle), width, speed))
	}
	return points
}

// meander has uneven steps, bends both ways, a narrows, a level stretch and rapids.
func meander() []c.RiverPoint {
	return []c.RiverPoint{
		riverPoint(0, 6, 0, 10, 1), riverPoint(40, 5.5, 0, 10, 1.5), riverPoint(65, 5, 15, 8, 2), riverPoint(75, 4, 40, 5, 3),
		riverPoint(100, 2, 60, 6, 3), riverPoint(150, 2, 55, 14, 1), riverPoint(175, 1, 30, 12, 1.5), riverPoint(220, 0, 20, 12, 2),
	}
}

func waterAt(t *testing.T, w *physicstest.World, point vec) buoyancy.Sample {
	t.Helper()
	at, wet := w.Buoyancy.At(point)
	if !wet {
		t.Fatalf("there is no water at %v", point)
	}
	return at
}

// launch puts a raft on the water, moving with it.
func launch(t *testing.T, w *physicstest.World, over vec, scale float64) ecs.Entity {
	w.Tick(1)
	at := waterAt(t, w, over)
	pose := c.Transform{Position: vec{over.X(), at.Height, over.Z()}, Scale: scale}
	return raft(w, pose, c.Velocity{Linear: at.Velocity})
}

// drift runs until done, and returns the greatest acceleration that a body had after it had settled.
func drift(w *physicstest.World, boat ecs.Entity, limit float64, done func(at vec) bool) (hardest float64) {
	w.Run(4)
	last := w.Body(boat).Velocity().Linear
	w.Until(limit, "the raft to arrive", func() bool {
		now := w.Body(boat).Velocity().Linear
		hardest = max(hardest, now.Sub(last).Len()/w.Engine.TimeStep())
		last = now
		return done(w.Body(boat).Position())
	})
	return hardest
}

func TestStraightRiverIsAnInclinedPlaneWithinItsBanks(t *testing.T) {
	const grade, speed, level = 0.02, 2.0, 3.0
	w := physicstest.New(t, physics.Config{})
	stream := riverThrough(riverPoint(0, 0, 0, 10, speed), riverPoint(30, -30*grade, 0, 10, speed), riverPoint(100, -100*grade, 0, 10, speed))
	stream.Depth = 2
	w.Spawn(c.Water{Level: level}, stream)
	post := w.Spawn(c.Body{Kind: c.Static}, c.At(50, level-50*grade+0.25, 0), cube)
	beside := w.Spawn(c.Body{Kind: c.Static}, c.At(50, 0, 6), cube)
	w.Tick(1)
	for _, point := range []vec{{0, 9, 0}, {30, 1, 4.99}, {77, 500, -4.99}, {100, 0, 0}} {
		at := waterAt(t, w, point)
		w.Want("height", at.Height, level-grade*point.X(), 1e-9)
		w.WantVector("slope", at.Slope.Vec3(0), vec{-grade, 0, 0}, 1e-9)
		w.WantVector("velocity", at.Velocity, vec{1, -grade, 0}.Normalize().Mul(speed), 1e-9)
		w.WantVector("acceleration", at.Acceleration, vec{}, 1e-6)
	}
	for _, point := range []vec{{-0.01, 3, 0}, {100.01, 1, 0}, {50, 2, 5.01}, {50, 2, -5.01}, {50, -0.01, 0}, {math.NaN(), 0, 0}} {
		if _, wet := w.Buoyancy.At(point); wet {
			t.Errorf("there is water at %v", point)
		}
	}
	w.Want("the share of a post that is under", w.Buoyancy.Submerged(post), 0.25, 1e-9)
	w.Want("that of one beyond the bank", w.Buoyancy.Submerged(beside), 0, 0)
}

func TestBendHasItsCentripetalAcceleration(t *testing.T) {
	const radius, speed = 30.0, 2.0
	w := physicstest.New(t, physics.Config{})
	spawnChain(w, helix(radius, 0, 10, speed), 4)
	w.Tick(1)
	for angle := 0.8; angle < 3.9; angle += 0.01 { // The ends run straight.
		outward := vec{math.Cos(angle), 0, math.Sin(angle)}
		for _, r := range []float64{radius - 4.9, radius, radius + 4.9} {
			at := waterAt(t, w, outward.Mul(r))
			w.WantVector("velocity", at.Velocity, outward.Cross(vec{0, speed, 0}), 0.001*speed)
			w.WantVector("acceleration", at.Acceleration, outward.Mul(-speed*speed/r), 0.01*speed*speed/r)
		}
	}
}

// A speck that moves with the water must stay on the surface, and have the acceleration that the water claims.
func TestCurrentSlopeAndAccelerationAgree(t *testing.T) {
	const step = 0.002 // s
	w := physicstest.New(t, physics.Config{})
	spawnChain(w, meander(), 3)
	w.Tick(1)
	for _, offset := range []float64{-4.9, 0, 3} {
		speck := vec{0, 6, offset}
		for at := waterAt(t, w, speck); speck.X() < 215 && !t.Failed(); {
			middle := waterAt(t, w, speck.Add(at.Velocity.Mul(step/2)))
			move := middle.Velocity.Mul(step)
			speck = speck.Add(move)
			next := waterAt(t, w, speck)
			w.Want("height", next.Height, speck.Y(), 1e-4)
			w.Want("rise", next.Height-at.Height, middle.Slope[0]*move.X()+middle.Slope[1]*move.Z(), 1e-6)
			w.WantVector("change of velocity", next.Velocity.Sub(at.Velocity), middle.Acceleration.Mul(step), 1e-3)
			w.WantBetween("vertical speed", next.Velocity.Y(), -1, 1e-12)
			at = next
		}
	}
}

func TestChainIsTheSameRiverAsOneEntity(t *testing.T) {
	whole, chain := physicstest.New(t, physics.Config{}), physicstest.New(t, physics.Config{})
	spawnChain(whole, meander(), c.MaxRiverPoints)
	for i := len(meander()) - 2; i >= 0; i-- { // Neither their order nor their levels matter.
		ends := meander()[i : i+2]
		ends[0].Position[1] -= float64(i)
		ends[1].Position[1] -= float64(i)
		chain.Spawn(c.Water{Level: float64(i)}, riverThrough(ends...))
	}
	whole.Tick(1)
	chain.Tick(1)
	for i := range 230 * 80 {
		point := vec{float64(i%230) - 5, 9, float64(i/230) - 10.5}
		want, wantWet := whole.Buoyancy.At(point)
		got, wet := chain.Buoyancy.At(point)
		if wet != wantWet || math.Abs(got.Height-want.Height) > 1e-9 || got.Velocity.Sub(want.Velocity).Len() > 1e-9 {
			t.Fatalf("at %v the chain has %+v, want %+v", point, got, want)
		}
	}
}

func TestEndsThatNearlyAgreeMeetAtTheirMean(t *testing.T) {
	w := physicstest.New(t, physics.Config{})
	w.Spawn(c.Water{}, riverThrough(riverPoint(-50, 1, 0, 8, 1), riverPoint(-0.01, 0.01, 0, 8, 1)))
	w.Spawn(c.Water{}, riverThrough(riverPoint(0.01, -0.01, 0, 12, 3), riverPoint(40, -1, 30, 12, 3)))
	w.Tick(1)
	for _, x := range []float64{-1e-4, 0, 1e-4} {
		at := waterAt(t, w, vec{x, 0, 0})
		w.Want("height", at.Height, 0, 1e-4)
		w.Want("speed", at.Velocity.Len(), 2, 1e-4)
	}
}

// Any river is either refused, or has water from bank to bank at the height that it is drawn with.
func TestRandomRiversHaveNoHoles(t *testing.T) {
	random, sound := rand.New(rand.NewPCG(1, 2)), 0
	for range 200 {
		w := physicstest.New(t, physics.Config{Workers: 1})
		var stream c.River
		place, heading := vec{9e6, 0, -9e6}, 0.0
		for i := range 6 {
			stream.Points[i] = c.RiverPoint{Position: place, Width: 1 + 14*random.Float64(), Speed: 3 * random.Float64()}
			heading += 3 * (random.Float64() - 0.5)
			place = place.Add(vec{math.Cos(heading), -0.1 * random.Float64(), math.Sin(heading)}.Mul(10 + 60*random.Float64()))
		}
		stream.Depth = 0.01 // It may cross itself.
		entity := w.Spawn(c.Water{}, stream)
		w.Tick(1)
		if len(w.TakeProblems()) > 0 {
			continue
		}
		sound++
		sections := slices.Collect(w.Buoyancy.CrossSections(entity))
		for i := 2; i < len(sections)-1; i++ {
			for _, share := range []float64{0.001, 0.5, 0.999} {
				across := func(s buoyancy.CrossSection) vec { return s.Left.Add(s.Right.Sub(s.Left).Mul(share)) }
				point := across(sections[i])
				w.Want("height", waterAt(t, w, point).Height, point.Y(), 0.01)
				if share == 0.5 {
					waterAt(t, w, point.Add(across(sections[i-1]).Sub(point).Mul(0.01)).Add(vec{0, 1, 0}))
				}
			}
		}
	}
	t.Log(sound, "of 200 are sound")
	if sound < 100 {
		t.Error("most were refused")
	}
}

// Lengths ten times as great make speeds and times √10 times as great, by Froude's law.
func TestRaftFollowsABendAndLiesOnItsSlope(t *testing.T) {
	for _, scale := range []float64{1, 10} {
		const grade = 0.02
		radius, speed := 30*scale, 2*math.Sqrt(scale)
		w := physicstest.New(t, physics.Config{})
		spawnChain(w, helix(radius, grade, 10*scale, speed), 4)
		boat := launch(t, w, vec{radius * math.Cos(0.8), 0, radius * math.Sin(0.8)}, scale)
		w.Run(8 * math.Sqrt(scale))
		var astray, lag, sunk, tilt float64
		hardest := drift(w, boat, 60*math.Sqrt(scale), func(at vec) bool {
			angle := math.Pi - math.Atan2(at.Z(), -at.X())
			normal := vec{-grade * math.Sin(angle), 1, grade * math.Cos(angle)}.Normalize()
			astray = max(astray, math.Abs(math.Hypot(at.X(), at.Z())-radius))
			lag = max(lag, math.Abs(w.Body(boat).Velocity().Linear.Len()/speed-1))
			sunk = max(sunk, math.Abs(at.Y()+grade*radius*angle))
			tilt = max(tilt, w.Body(boat).Rotation().Rotate(vec{0, 1, 0}).Sub(normal).Len())
			return angle > 3.8
		})
		t.Logf("× %g: %.3f m astray, speed off by %.4f, %.4f m off the surface, %.3f° off the slope, at most %.3f m/s²",
			scale, astray, lag, sunk, tilt/degree, hardest)
		w.WantBetween("distance from the middle", astray, 0, 0.5*scale)
		w.WantBetween("share by which its speed is off", lag, 0, 0.05)
		w.WantBetween("distance from the surface", sunk, 0, 0.01*scale)
		w.WantBetween("angle to the surface", tilt, 0, 0.3*degree)
		w.Want("greatest acceleration", hardest, speed*speed/radius, 0.2*speed*speed/radius)
	}
}

func TestRaftFloatsOutOfTheMouthWithoutAJolt(t *testing.T) {
	const speed, width = 2.0, 10.0
	pool := c.Pool{Min: [2]float64{60, -40}, Max: [2]float64{160, 40}, Depth: 3}
	for name, receiver := range map[string][]any{
		"sea":         {c.Water{Density: 1025}},
		"high tide":   {c.Water{Level: 0.4}},
		"low tide":    {c.Water{Level: -0.4}},
		"pool":        {c.Water{Pool: pool}},
		"other river": {c.Water{}, riverThrough(riverPoint(80, 0, -100, 41, 0.5), riverPoint(80, 0, 200, 41, 0.5))},
	} {
		t.Run(name, func(t *testing.T) {
			w := physicstest.New(t, physics.Config{})
			w.Spawn(receiver...)
			w.Spawn(c.Water{}, riverThrough(riverPoint(0, 1.2, 0, width, speed), riverPoint(60, 0, 0, width, speed)))
			boat := launch(t, w, vec{30, 9, 0}, 1)
			hardest := drift(w, boat, 120, func(at vec) bool { return at.X() > 60+1.5*width })
			t.Logf("at most %.3f m/s²", hardest)
			// That of stopping dead within one width is v²/2w, and a smooth stop peaks at twice its mean.
			w.WantBetween("greatest acceleration", hardest, 0, speed*speed/width)
			at := w.Body(boat).Position()
			w.Want("height", at.Y(), waterAt(t, w, at).Height, 0.02)
		})
	}
}

func TestWavesDieAwayTowardBothEnds(t *testing.T) {
	w := physicstest.New(t, physics.Config{})
	w.Spawn(c.Water{Waves: buoyancy.Sea(0.5, 1)})
	w.Spawn(c.Water{Level: 2, Waves: buoyancy.Sea(0.2, 0), Pool: c.Pool{Min: [2]float64{-50, -50}, Max: [2]float64{1, 50}}})
	w.Spawn(c.Water{}, riverThrough(riverPoint(0, 2, 0, 10, 2), riverPoint(60, 0, 0, 10, 2)))
	w.Run(1)
	const step = 0.001
	last := waterAt(t, w, vec{-30, 9, 3})
	for x := -30.0; x < 90 && !t.Failed(); x += step {
		at := waterAt(t, w, vec{x, 9, 3})
		w.Want("height", at.Height, last.Height, step) // No wave is as steep as 45°.
		w.WantVector("velocity", at.Velocity, last.Velocity, 10*step)
		last = at
	}
}

func TestWaterfallDropsARaftIntoTheSea(t *testing.T) {
	w := calm(t)
	w.Spawn(c.Water{}, riverThrough(riverPoint(0, 5, 0, 10, 3), riverPoint(30, 5, 0, 10, 3)))
	boat := launch(t, w, vec{20, 9, 0}, 1)
	w.WantVector("the sea's current under the fall", waterAt(t, w, vec{31, 0, 0}).Velocity, vec{}, 0)
	w.Run(30)
	w.Want("height", height(w, boat), 0, 0.01)
}

func TestHigherWaterCountsDownToItsBed(t *testing.T) {
	w := physicstest.New(t, physics.Config{})
	aqueduct := riverThrough(riverPoint(0, 10, -50, 4, 1), riverPoint(0, 10, 50, 4, 1))
	aqueduct.Depth = 1
	w.Spawn(c.Water{Level: -20})
	w.Spawn(c.Water{}, riverThrough(riverPoint(-50, 0, 0, 4, 1), riverPoint(50, 0, 0, 4, 1)))
	w.Spawn(c.Water{}, aqueduct)
	w.Spawn(c.Water{Level: 20, Pool: c.Pool{Min: [2]float64{-1, -1}, Max: [2]float64{1, 1}, Depth: 1}})
	w.Tick(1)
	for y, want := range map[float64]float64{19.5: 20, 18.5: 10, 9.5: 10, 8.5: 0} {
		w.Want("height", waterAt(t, w, vec{0, y, 0}).Height, want, 1e-9)
	}
	w.Want("height beyond the banks", waterAt(t, w, vec{9, 0, 9}).Height, -20, 0)
}

func TestBodiesSleepInABackwaterUntilItIsEdited(t *testing.T) {
	w := physicstest.New(t, physics.Config{})
	stream := riverThrough(riverPoint(-60, 1, 20, 10, 2), riverPoint(-20, 0, 0, 10, 0), riverPoint(20, 0, 0, 10, 0))
	backwater := w.Spawn(c.Water{}, stream)
	w.Spawn(c.Water{}, riverThrough(riverPoint(-20, 0, 90, 10, 0), riverPoint(20, 0, 90, 10, 0)))
	near, far := raft(w, c.At(0, 0.1, 0)), raft(w, c.At(0, 0.1, 90))
	untilAsleep(w, 20)

	w.Set(backwater, c.Water{Level: 0.2})
	w.Tick(1)
	w.WantAwake(near)
	w.WantAsleep(far)
	untilAsleep(w, 20)
	w.Want("height after a flood", height(w, near), 0.2, 0.001)

	w.Spawn(c.Water{Level: 0.2}, riverThrough(stream.Points[2], riverPoint(50, 0, 30, 10, 0))) // This bends the backwater.
	w.Tick(1)
	w.WantAwake(near)
	untilAsleep(w, 20)

	stream.Points[1].Speed = 1
	w.Set(backwater, stream)
	w.During(3, func() { w.WantAwake(near) })
	w.WantAsleep(far)
	w.RemoveEntity(backwater)
	w.Run(1)
	w.Want("speed of falling", w.Body(near).Velocity().Linear.Y(), -g, 0.2)
}

func TestRaftDriftsIntoABackwaterAndSleeps(t *testing.T) {
	w := physicstest.New(t, physics.Config{})
	w.Spawn(c.Water{}, riverThrough(riverPoint(0, 1, 0, 10, 2), riverPoint(30, 0, 0, 10, 0), riverPoint(90, 0, 0, 10, 0)))
	boat := launch(t, w, vec{5, 9, 0}, 1)
	w.Tick(1)
	untilAsleep(w, 600)
	t.Logf("asleep after %.0f s", w.Engine.Time())
	w.Want("height", height(w, boat), 0, 0.005)
}

func TestNewMouthWakesARaftOnAHigherSea(t *testing.T) {
	w := calm(t)
	boat := raft(w)
	untilAsleep(w, 5)
	w.Spawn(c.Water{}, riverThrough(riverPoint(-60, 1, 0, 10, 2), riverPoint(-10, -0.5, 0, 10, 2)))
	w.Tick(1)
	w.WantAwake(boat)
}

func TestRockSleepsOnTheBedOfABend(t *testing.T) {
	w := physicstest.New(t, physics.Config{})
	spawnChain(w, helix(30, 0, 10, 1), c.MaxRiverPoints)
	w.Spawn(c.Plane(), c.At(0, -2, 0), c.Collider{})
	solid(w, cube, 2500, c.At(0, -1.5, 30))
	untilAsleep(w, 10)
}

func TestBadRiverIsLeftOutByNameUntilMended(t *testing.T) {
	first, second := riverPoint(0, 0, 0, 10, 1), riverPoint(20, 0, 0, 10, 1)
	good := riverThrough(first, second)
	for _, bad := range []struct {
		field, phrase string
		river         c.River
		water         any
	}{
		{"River.Points", "it has 0", c.River{}, c.Water{}},
		{"River.Points", "it has 1", riverThrough(first), c.Water{}},
		{"River.Points.Position", "at point 1 it is [NaN", riverThrough(first, riverPoint(math.NaN(), 0, 0, 10, 1)), c.Water{}},
		{"River.Points.Width", "at point 1 it is 0", riverThrough(first, riverPoint(20, 0, 0, 0, 1)), c.Water{}},
		{"River.Points.Width", "at point 1 it is 0", riverThrough(first, c.RiverPoint{}, second), c.Water{}},
		{"River.Points.Speed", "at point 1 it is -1", riverThrough(first, riverPoint(20, 0, 0, 10, -1)), c.Water{}},
		{"River.Points.Position", "points 1 and 2 are in one place", riverThrough(first, second, riverPoint(20, -5, 0, 10, 1)), c.Water{}},
		{"River.Points.Position", "for a waterfall", riverThrough(first, riverPoint(2, -5, 0, 10, 1)), c.Water{}},
		{"River.Points", "ease the bend", riverThrough(first, second, riverPoint(20, 0, 4, 10, 1)), c.Water{}},
		{"River.Points", "doubles back", riverThrough(first, second, riverPoint(10, 0, 0, 10, 1)), c.Water{}},
		{"River.Depth", "it is -1", c.River{Points: good.Points, Depth: -1}, c.Water{}},
		{"River", "no Water", good, c.Key{Value: 7}},
		{"River", "has a Pool", good, c.Water{Pool: c.Pool{Max: [2]float64{9, 9}}}},
		{"Water.Level", "NaN", good, c.Water{Level: math.NaN()}},
	} {
		for _, ticks := range []int{0, 3} {
			w := physicstest.New(t, physics.Config{})
			entity := w.Spawn(bad.water, bad.river)
			w.Tick(ticks)
			w.Buoyancy.Check()
			w.WantProblem(entity, bad.field, bad.phrase)
			if _, wet := w.Buoyancy.At(vec{5, -1, 1}); wet {
				t.Errorf("with a bad %s there is water", bad.field)
			}
			w.Set(entity, c.Water{}, good)
			w.Tick(1)
			waterAt(t, w, vec{5, -1, 1})
		}
	}
}
