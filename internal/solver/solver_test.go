package solver_test

import (
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/clinker-physics/clinker/internal/body"
	"github.com/clinker-physics/clinker/internal/geom"
	"github.com/clinker-physics/clinker/internal/kernel"
	"github.com/clinker-physics/clinker/internal/solver"
)

const gravity = 10

func near(t *testing.T, what string, got, want, tolerance float64) {
	t.Helper()
	if !(math.Abs(got-want) <= tolerance) {
		t.Errorf("%s is %g, want %g ± %g", what, got, want, tolerance)
	}
}

func TestFreeFallFollowsGalileo(t *testing.T) {
	w := newWorld(t, 1, gravity)
	w.cube(0.01, geom.Vec3{})
	w.cube(1000, geom.Vec3{})
	w.layOutWhole()
	w.run(60)
	for _, b := range w.bodies {
		near(t, "the velocity after a second", float64(b.Linear.Y), -gravity, 1e-3)
		near(t, "the height", b.Origin.Y, -gravity/2, gravity*substep) // The method is of first order.
	}
}

func TestRestingContactsCarryTheWeightAboveThem(t *testing.T) {
	w := newWorld(t, 1, gravity)
	ground, lower, upper := w.cube(0, geom.Vec3{}), w.cube(3, geom.Vec3{Y: 1}), w.cube(2, geom.Vec3{Y: 2})
	onGround, between := w.stand(ground, lower), w.stand(lower, upper)
	w.layOutWhole()
	w.run(120)
	near(t, "the force on the ground", float64(onGround.Impulses.Total)/tick, (3+2)*gravity, 0.1)
	near(t, "the force between the cubes", float64(between.Impulses.Total)/tick, 2*gravity, 0.1)
	near(t, "the height of the upper cube", upper.Origin.Y, 2, 2*body.Slop)
}

const storeys = 4

// addTowers adds towers of jostling cubes, held by contacts, pins and welds. The constraints are numbered storey
// by storey, so no two of a storey share a body.
func (w *world) addTowers(towers int) {
	r := rand.New(rand.NewPCG(1, 2))
	jostle := func() geom.Vec3 {
		return geom.Vec3{X: r.NormFloat64(), Y: r.NormFloat64(), Z: r.NormFloat64()}.Scale(0.3)
	}
	for i := range towers * storeys {
		b := w.cube(1+r.Float64(), geom.Vec3{X: float64(i % towers), Y: float64(i / towers)})
		b.SetVelocity(jostle(), jostle())
	}
	for i, upper := range w.bodies[towers:] {
		kind := (i/towers + i%towers) % 3
		if kind == 0 {
			w.stand(w.bodies[i], upper)
		} else {
			w.join(w.bodies[i], upper, kind == 1)
		}
	}
}

func (w *world) totals() (linear, angular geom.Vec3, energy float64) {
	for _, b := range w.bodies {
		momentum := b.Linear.Geom().Scale(b.Mass)
		spin := b.Angular.Geom().Scale(b.Mass / 6) // A cube's inertia is m·s²/6 about any axis.
		linear = linear.Add(momentum)
		angular = angular.Add(b.Origin.Cross(momentum)).Add(spin)
		energy += (momentum.Dot(b.Linear.Geom()) + spin.Dot(b.Angular.Geom())) / 2
	}
	return linear, angular, energy
}

func TestConstraintsConserveMomentumAndSpendEnergy(t *testing.T) {
	w := newWorld(t, 1, 0)
	w.addTowers(3)
	w.layOutWhole()
	linear, angular, energy := w.totals()
	w.run(30)
	linearAfter, angularAfter, energyAfter := w.totals()
	near(t, "the change of momentum", linearAfter.Sub(linear).Len(), 0, 1e-3*linear.Len())
	near(t, "the change of angular momentum", angularAfter.Sub(angular).Len(), 0, 0.01*angular.Len())
	if !(energyAfter < 0.9*energy) { // Making the cubes move together is an inelastic collision.
		t.Errorf("the energy went from %g to %g J", energy, energyAfter)
	}
}

func TestLayoutAndWorkersChangeNoBit(t *testing.T) {
	const towers = 100
	layouts := map[string]func(w *world){
		"one bundle": (*world).layOutWhole,
		"several bundles": func(w *world) {
			bundles := make([]solver.Work, 7)
			bundleOf := func(index int32) *solver.Work { return &bundles[int(index)%towers%len(bundles)] }
			for _, b := range w.bodies {
				work := bundleOf(b.Index)
				work.Bodies = append(work.Bodies, b.Index)
			}
			for i, ends := range w.constraints.Ends {
				work := bundleOf(ends.A)
				work.Constraints = append(work.Constraints, int32(i))
			}
			w.layOut(0, bundles...)
		},
		"a region for each storey": func(w *world) {
			if w.team.Workers() == 1 {
				work := w.everything()
				work.Groups = []solver.Group{{End: towers}, {First: towers, Interior: towers, End: 2 * towers}} // The last storey is serial.
				w.layOut(1, work)
				return
			}
			regions, all := make([]solver.Work, 3), w.everything()
			for i := range regions { // Each has one of the three groups. All is on a border.
				region := &regions[i]
				region.Bodies = all.Bodies[len(all.Bodies)*i/3 : len(all.Bodies)*(i+1)/3]
				region.Border = len(region.Bodies)
				region.Constraints = all.Constraints[i*towers:][:towers]
				region.Groups = make([]solver.Group, 3)
				region.Groups[i] = solver.Group{Interior: towers, End: towers}
				for k := i + 1; k < 3; k++ {
					region.Groups[k] = solver.Group{First: towers, Interior: towers, End: towers}
				}
			}
			w.layOut(3, regions...)
		},
	}
	run := func(layOut func(*world), workers int) (states []body.State) {
		w := newWorld(t, workers, gravity)
		w.addTowers(towers)
		layOut(w)
		w.run(5)
		for _, b := range w.bodies {
			states = append(states, b.Save())
		}
		return states
	}
	want := run((*world).layOutWhole, 1)
	for name, layOut := range layouts {
		for _, workers := range []int{1, 3} {
			if !slices.Equal(run(layOut, workers), want) {
				t.Errorf("%s on %d workers differs from one bundle on one", name, workers)
			}
		}
	}
}

// winch is a pass that pulls body 0 down at a steady speed, and notes its calls.
type winch struct {
	speed  float32
	states []kernel.State
	calls  []string
}

func (p *winch) Prepare(states []kernel.State, _ *kernel.Step, _ int) {
	p.states = states
	p.calls = append(p.calls, "prepare")
}

func (p *winch) Solve() { p.pull("solve") }
func (p *winch) Relax() { p.pull("relax") }
func (p *winch) Store(hits []solver.Hit, _ float32) []solver.Hit {
	p.calls = append(p.calls, "store")
	return hits
}

func (p *winch) pull(call string) {
	p.states[0].Linear = kernel.Vec{Y: -p.speed}
	p.calls = append(p.calls, call)
}

func TestIslandPassHasTheLastWordInEverySweep(t *testing.T) {
	for _, split := range []bool{false, true} {
		w := newWorld(t, 3, gravity)
		crate := w.cube(1, geom.Vec3{Y: 1})
		w.stand(w.cube(0, geom.Vec3{}), crate) // If this came after the pass, it would stop the crate.
		pass := &winch{speed: 0.5}
		work := w.everything()
		work.Passes = []solver.IslandPass{pass}
		if split {
			w.layOut(1, work)
		} else {
			w.layOut(0, work)
		}
		w.run(1)

		want := "prepare " + strings.Repeat("solve relax ", substeps) + "store"
		if strings.Join(pass.calls, " ") != want {
			t.Errorf("split %t: the calls were %v, want %s", split, pass.calls, want)
		}
		near(t, "the velocity", float64(crate.Linear.Y), -0.5, 1e-6)
		near(t, "the height", crate.Origin.Y, 1-0.5*tick, 1e-6)
	}
}

// immerse runs one tick with a body in a medium that acts along y, and whose spring is slack at y = 0.
func (w *world) immerse(b *body.Body, stiffness, damping float64) {
	b.ClearLoads()
	b.AddForce(geom.Vec3{Y: -stiffness * b.Origin.Y}, b.Origin)
	b.Resist(&body.Resistance{Point: b.Origin, Direction: geom.Vec3{Y: 1}, Stiffness: stiffness, Damping: damping})
	w.run(1)
}

func TestDampingSlowsABodyButNeverReversesIt(t *testing.T) {
	for damping := 0.1; damping < 1e10; damping *= 10 {
		w := newWorld(t, 1, 0)
		b := w.cube(1, geom.Vec3{})
		b.Linear.Y = 1
		w.layOutWhole()
		for i := range 30 {
			speed, height := b.Linear.Y, b.Origin.Y
			w.immerse(b, 0, damping)
			if !(b.Linear.Y >= -1e-6 && b.Linear.Y <= speed+1e-6 && b.Origin.Y >= height-1e-9) {
				t.Fatalf("damping %g, tick %d: the speed went from %g to %g m/s", damping, i, speed, b.Linear.Y)
			}
		}
		near(t, "the speed after half a second", float64(b.Linear.Y), math.Exp(-damping/2), 0.01)
	}
}

// An explicit spring on 1 kg would blow up beyond 4/h², which is 2.3e5 N/m.
func TestStiffSpringOfAMediumDoesNotBlowUp(t *testing.T) {
	for stiffness := 1.0; stiffness <= 1e10; stiffness *= 10 {
		w := newWorld(t, 1, 0)
		b := w.cube(1, geom.Vec3{Y: 1e-3})
		w.layOutWhole()
		amplitude := func() (most float64) {
			for range 1000 {
				w.immerse(b, stiffness, 0)
				most = max(most, math.Abs(b.Origin.Y))
			}
			return most
		}
		early, late := amplitude(), amplitude()
		if !(late <= 1.01*early && late < 1) {
			t.Errorf("at %g N/m the amplitude went from %g to %g m", stiffness, early, late)
		}
	}
}

func TestSoftSpringOfAMediumSwingsAsHookeSays(t *testing.T) {
	const mass, omega = 3, math.Pi
	w := newWorld(t, 1, 0)
	b := w.cube(mass, geom.Vec3{Y: 1})
	w.layOutWhole()
	for i := 1; i <= 240 && !t.Failed(); i++ {
		w.immerse(b, mass*omega*omega, 0)
		near(t, "the height", b.Origin.Y, math.Cos(omega*float64(i)*tick), omega*substep)
	}
}
