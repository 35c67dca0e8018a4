package command_test

import (
	"math"
	"slices"
	"testing"

	"github.com/clinker-physics/clinker/components"
	"github.com/clinker-physics/clinker/internal/body"
	"github.com/clinker-physics/clinker/internal/geom"
	"github.com/clinker-physics/clinker/internal/island"
	"github.com/clinker-physics/clinker/internal/kernel"
	"github.com/clinker-physics/clinker/internal/shape"
	"github.com/clinker-physics/clinker/internal/sim"
	"github.com/clinker-physics/clinker/internal/sleep"
	"github.com/clinker-physics/clinker/jobs"
	"github.com/clinker-physics/clinker/systems/internal/command"
	"github.com/clinker-physics/clinker/systems/internal/problem"
	"github.com/clinker-physics/clinker/systems/internal/store"
	"github.com/go-gl/mathgl/mgl64"
	"github.com/mlange-42/arche/ecs"
)

const (
	tick    = 1.0 / 60
	mass    = 12
	inertia = mass / 6 // of a cube of 1 m, about any axis
)

var start = geom.Vec3{X: 5}

// world is one cube in empty space, which has been turned a quarter about z. It stands in for the fold.
type world struct {
	*command.Queue
	sim    *sim.Sim
	store  *store.Store
	forces *command.ConstantForces
	entity ecs.Entity
	body   *body.Body
	faults []string // the fields of the problems so far
}

func newWorld(t *testing.T, options body.Options) *world {
	pool := jobs.NewPool(jobs.Config{Workers: 1})
	t.Cleanup(pool.Close)
	settings := sim.Settings{
		Tick: tick, Substeps: 4, HitSpeed: 1,
		Sleep:     sleep.Rule{Enabled: true, Speed: 0.05, Time: 0.5},
		Splitting: island.Splitting{Threshold: 1000, Groups: island.MaxGroups, MinGroup: 64},
	}
	entities := ecs.NewWorld()
	w := &world{sim: sim.New(settings, geom.Vec3{}, jobs.NewTeam(pool)), store: store.New(&entities, 1)}
	problems := problem.NewLog(func(p problem.Problem) { w.faults = append(w.faults, p.Field) })
	w.Queue = command.NewQueue(w.sim, w.store, problems, w)
	w.forces = command.NewConstantForces(w.sim, problems)

	w.entity = entities.NewEntity(ecs.ComponentID[components.Velocity](&entities))
	w.body = w.sim.Bodies.New(1, store.TagOf(w.entity))
	w.sim.Bodies.SetTraits(w.body, sim.Traits{Options: options})
	w.sim.Bodies.Teleport(w.body, start, kernel.ToQuat(geom.Turn(geom.Vec3{Z: math.Pi / 2})))
	cube := body.Spec{Pose: geom.Pose{Rotation: geom.Identity}, Shape: shape.NewBox(geom.Splat(0.5)), Mass: mass}
	w.sim.Bodies.SetPart(w.body, &body.Part{Key: 1, Tag: w.body.Tag}, cube)
	return w
}

func (w *world) Knows(entity ecs.Entity) bool { return entity == w.entity }

func (w *world) BodyOf(entity ecs.Entity) *body.Body {
	if entity != w.entity {
		return nil
	}
	return w.body
}

// submit gives the cube a command between ticks.
func (w *world) submit(c command.Command) {
	c.Entity = w.entity
	w.Submit(c, false)
}

func (w *world) fold() {
	w.sim.Bodies.Commit(func(*body.Body) {})
	w.WakeTargets()
	w.sim.Awake.Update()
	for _, b := range w.sim.Awake.Dynamic() {
		b.ClearLoads()
	}
	w.RunWaiting()
}

func (w *world) solve() {
	w.forces.Apply()
	w.ApplyVelocities()
	w.sim.Step(w.SleepRequests())
	w.EndStep()
	w.sim.ClearEvents()
}

func (w *world) run(ticks int) {
	for range ticks {
		w.fold()
		w.solve()
	}
}

func (w *world) wantVelocity(t *testing.T, what any, linear, angular geom.Vec3) {
	t.Helper()
	tolerance := 1e-6 + 1e-3*(linear.Len()+angular.Len())
	if !w.body.Linear.Geom().Sub(linear).Within(tolerance) || !w.body.Angular.Geom().Sub(angular).Within(tolerance) {
		t.Errorf("%+v: the velocities are %v and %v, want %v and %v", what, w.body.Linear, w.body.Angular, linear, angular)
	}
}

func TestPushesAndTurnsWakeABodyAndActOnceByNewtonsLaws(t *testing.T) {
	vector, arm := geom.Vec3{X: 60, Y: -120}, geom.Vec3{Z: 0.25}
	for mode, gain := range map[command.Mode]struct{ linear, angular float64 }{
		command.Force:          {tick / mass, tick / inertia},
		command.Acceleration:   {tick, tick},
		command.Impulse:        {1.0 / mass, 1.0 / inertia},
		command.VelocityChange: {1, 1},
	} {
		pushed := vector.Scale(gain.linear)
		for kind, want := range map[command.Kind]struct{ linear, angular geom.Vec3 }{
			command.Push:   {linear: pushed},
			command.PushAt: {linear: pushed, angular: arm.Cross(pushed).Scale(mass / inertia)},
			command.Turn:   {angular: vector.Scale(gain.angular)},
		} {
			w := newWorld(t, body.Options{})
			w.run(60)
			c := command.Command{Kind: kind, Mode: mode, Vector: vector, Point: start.Add(arm)}
			w.submit(c)
			w.run(3)
			w.wantVelocity(t, c, want.linear, want.angular)
		}
	}
}

func TestImpulseAfterTheFoldActsInTheSameTickAndReachesTheComponent(t *testing.T) {
	w := newWorld(t, body.Options{})
	w.fold()
	w.Submit(command.Command{Kind: command.Push, Mode: command.Impulse, Entity: w.entity, Vector: geom.Vec3{Y: 2 * mass}}, true)
	w.solve()
	written := w.store.Velocity.Of(w.entity).Linear
	if math.Abs(w.body.Origin.Y-2*tick) > 1e-6 || !written.ApproxEqualThreshold(mgl64.Vec3{0, 2, 0}, 1e-6) {
		t.Errorf("the body is at %v, and its component says %v; want one tick at 2 m/s", w.body.Origin, written)
	}
}

func TestKinematicBodyReachesItsTargetInOneTickAndStops(t *testing.T) {
	w := newWorld(t, body.Options{Kind: body.Kinematic})
	target := command.Command{Kind: command.MoveTo, Point: geom.Vec3{X: 6, Y: 2}, Rotation: geom.Turn(geom.Vec3{X: 0.2, Z: 1.4})}
	w.submit(target)
	for i := range 3 {
		w.run(1)
		if !w.body.Origin.Sub(target.Point).Within(1e-4) || w.body.Rotation.Geom().Chord(target.Rotation) > 1e-3 {
			t.Errorf("tick %d: the pose is %v, want %v and %v", i, w.body.Pose(), target.Point, target.Rotation)
		}
	}
}

func TestLastWordDecidesBetweenSleepingAndWaking(t *testing.T) {
	for _, kinds := range [][2]command.Kind{{command.Wake, command.Sleep}, {command.Sleep, command.Wake}} {
		w := newWorld(t, body.Options{})
		w.submit(command.Command{Kind: kinds[0]})
		w.submit(command.Command{Kind: kinds[1]})
		w.run(1)
		if w.body.Awake != (kinds[1] == command.Wake) || len(w.faults) > 0 {
			t.Errorf("after %v the body is awake: %t, and the problems are %v", kinds, w.body.Awake, w.faults)
		}
	}
}

func TestImpossibleCommandIsReportedAndMovesNothing(t *testing.T) {
	for name, c := range map[string]struct {
		body.Options
		command command.Command
	}{
		"a push that is NaN":      {command: command.Command{Kind: command.Push, Vector: geom.Vec3{X: math.NaN()}}},
		"an unknown mode":         {command: command.Command{Kind: command.Turn, Mode: 9, Vector: start}},
		"a dynamic body's target": {command: command.Command{Kind: command.MoveTo, Rotation: geom.Identity}},
		"a push on a static body": {body.Options{Kind: body.Static}, command.Command{Kind: command.Push, Vector: start}},
		"sleep that is barred":    {body.Options{NeverSleep: true}, command.Command{Kind: command.Sleep}},
		"a target out of reach": {
			body.Options{Kind: body.Kinematic},
			command.Command{Kind: command.MoveTo, Point: geom.Vec3{Y: body.MaxSpeed}, Rotation: geom.Identity},
		},
	} {
		w := newWorld(t, c.Options)
		w.submit(c.command)
		w.run(1)
		w.wantVelocity(t, name, geom.Vec3{}, geom.Vec3{})
		if !slices.Equal(w.faults, []string{c.command.Kind.String()}) {
			t.Errorf("%s: the problems are in %v, want one in %v", name, w.faults, c.command.Kind)
		}
	}
}

func TestConstantForceActsOnEveryTickUntilItIsCleared(t *testing.T) {
	const seconds = 2 // So weak a force leaves the body slow enough to sleep, if it were allowed to.
	weak := mgl64.Vec3{0.01, 0, 0}
	for force, want := range map[components.ConstantForce]struct{ linear, angular geom.Vec3 }{
		{Force: weak}:                      {linear: geom.Vec3{X: 0.01 * seconds / mass}},
		{Force: weak, Local: true}:         {linear: geom.Vec3{Y: 0.01 * seconds / mass}},
		{Force: weak, Acceleration: true}:  {linear: geom.Vec3{X: 0.01 * seconds}},
		{Torque: weak}:                     {angular: geom.Vec3{X: 0.01 * seconds / inertia}},
		{Torque: weak, Acceleration: true}: {angular: geom.Vec3{X: 0.01 * seconds}},
	} {
		w := newWorld(t, body.Options{})
		w.forces.Set(w.body.Parts[0], force)
		w.run(seconds / tick)
		w.wantVelocity(t, force, want.linear, want.angular)
		w.forces.Set(w.body.Parts[0], components.ConstantForce{})
		w.run(60)
		if w.body.Awake || w.forces.Len() != 0 {
			t.Errorf("%+v: once cleared, %d forces remain and the body is awake: %t", force, w.forces.Len(), w.body.Awake)
		}
	}
}

func TestConstantForceOnAPartTurnsTheBodyByItsArm(t *testing.T) {
	w := newWorld(t, body.Options{})
	thruster := &body.Part{Key: 2, Tag: store.TagOf(w.store.World.NewEntity())}
	w.sim.Bodies.SetPart(w.body, thruster, body.Spec{Pose: geom.Pose{Position: geom.Vec3{X: 2}, Rotation: geom.Identity}})
	force, arm := geom.Vec3{Z: 30}, geom.Vec3{Y: 2} // The body's x is the world's y.
	w.forces.Set(thruster, components.ConstantForce{Force: force.Array()})
	w.run(1)
	w.wantVelocity(t, "a thruster", force.Scale(tick/mass), arm.Cross(force).Scale(tick/inertia))
}
