package main

import (
	"log"
	"math"

	"github.com/go-gl/mathgl/mgl64"
	"github.com/mlange-42/arche/ecs"

	c "github.com/clinker-physics/clinker/components"
	clinker "github.com/clinker-physics/clinker/ecs"
	"github.com/clinker-physics/clinker/systems/buoyancy"
	"github.com/clinker-physics/clinker/systems/physics"
)

// tank is one body in water.
type tank struct {
	world  ecs.World
	engine *physics.Engine
	water  *buoyancy.System
	tick   *clinker.Schedule
	entity ecs.Entity
}

func newTank(water c.Water, values ...any) *tank {
	t := &tank{world: ecs.NewWorld()}
	var err error
	if t.engine, err = physics.New(&t.world, physics.Config{Workers: 1}); err != nil {
		log.Fatal(err)
	}
	t.water = buoyancy.New(t.engine)
	t.tick = t.engine.Schedule(t.water)
	t.engine.Spawn(water)
	t.entity = t.engine.Spawn(append([]any{c.Body{}}, values...)...)
	return t
}

func (t *tank) after(seconds float64) physics.Body {
	for range int(math.Round(seconds * 60)) {
		t.tick.Update(&t.world)
	}
	body, _ := t.engine.Body(t.entity)
	return body
}

// heave returns the period and the amplitude with which the body heaves.
func (t *tank) heave(settle float64, cycles int) (period, amplitude float64) {
	var first, last float64 // the times of upward crossings of y = 0
	crossings := 0
	was := t.after(settle).Position().Y()
	for crossings <= cycles {
		now := t.after(1.0 / 60).Position().Y()
		if was < 0 && now >= 0 {
			last = t.engine.Time() - now/(now-was)/60 // between the two ticks
			if crossings == 0 {
				first = last
			}
			crossings++
		}
		amplitude = max(amplitude, now)
		was = now
	}
	return (last - first) / float64(cycles), amplitude
}

// carriage is the locks of a towing tank, which leave a hull free to heave and trim.
var carriage = c.Body{Locks: c.LockTurnX | c.LockTurnY}

// tow brings the body up to a speed along x, holds it there for some seconds, and returns the force that takes.
func (t *tank) tow(speed, seconds float64) mgl64.Vec3 {
	body := t.after(tick)
	var pull mgl64.Vec3
	for time := 0.0; time < seconds; time += tick {
		wanted := mgl64.Vec3{speed * min(1, 3*time/seconds), 0, 0}
		short := wanted.Sub(body.Velocity().Linear).Mul(body.Mass())
		short[1] = 0
		pull = pull.Add(short.Mul(100 * tick))
		t.engine.Push(t.entity, physics.Force, pull.Add(short.Mul(20)))
		t.after(tick)
	}
	return pull
}

// angles returns the body's heel and its trim, in radians.
func angles(b physics.Body) (heel, trim float64) {
	return math.Asin(-b.Rotation().Rotate(mgl64.Vec3{0, 0, 1}).Y()), math.Asin(b.Rotation().Rotate(mgl64.Vec3{1, 0, 0}).Y())
}

// decay returns the period and the damping ratio of the first whole swing of something that has been let go.
func (t *tank) decay(of func(physics.Body) float64) (period, ratio float64) {
	var turns, times []float64
	before, last := of(t.after(tick)), of(t.after(tick))
	for len(turns) < 3 {
		now := of(t.after(tick))
		if (now-last)*(last-before) < 0 {
			turns, times = append(turns, last), append(times, t.engine.Time())
		}
		before, last = last, now
	}
	decrement := math.Log((turns[0] - turns[1]) / (turns[2] - turns[1]))
	return times[2] - times[0], decrement / math.Hypot(math.Pi, decrement)
}

// amplitude returns half the range of something over some seconds.
func (t *tank) amplitude(seconds float64, of func(physics.Body) float64) float64 {
	low, high := math.Inf(1), math.Inf(-1)
	for time := 0.0; time < seconds; time += tick {
		now := of(t.after(tick))
		low, high = min(low, now), max(high, now)
	}
	return (high - low) / 2
}
