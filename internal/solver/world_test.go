package solver_test

import (
	"testing"

	"github.com/clinker-physics/clinker/internal/body"
	"github.com/clinker-physics/clinker/internal/geom"
	"github.com/clinker-physics/clinker/internal/kernel"
	"github.com/clinker-physics/clinker/internal/shape"
	"github.com/clinker-physics/clinker/internal/solver"
	"github.com/clinker-physics/clinker/jobs"
)

const (
	tick     = 1.0 / 60
	substeps = 4
	substep  = tick / substeps
)

// world is a solver, with cubes of 1 m and constraints that are stated by hand.
type world struct {
	*solver.Solver
	team        *jobs.Team
	bodies      []*body.Body // the dynamic ones
	constraints solver.Constraints
}

func newWorld(t *testing.T, workers int, gravity float32) *world {
	pool := jobs.NewPool(jobs.Config{Workers: workers})
	t.Cleanup(pool.Close)
	tuning := solver.Tuning{Tick: tick, Substeps: substeps, Gravity: geom.Vec3{Y: -float64(gravity)}, HitSpeed: 1}
	tuning.Moved = func(int, []*body.Body, *kernel.Bodies) {}
	return &world{Solver: solver.New(workers, tuning), team: jobs.NewTeam(pool)}
}

// cube adds a body, which is static if it has no mass.
func (w *world) cube(mass float64, at geom.Vec3) *body.Body {
	b := &body.Body{Index: body.Unlisted, Present: true}
	b.Kind = body.Static
	if mass > 0 {
		b.Kind = body.Dynamic
		b.Index = int32(len(w.bodies))
		b.GravityScale = 1
		w.bodies = append(w.bodies, b)
	}
	b.Place(at, kernel.Quat{W: 1})
	spec := body.Spec{Pose: geom.Pose{Rotation: geom.Identity}, Shape: shape.NewBox(geom.Splat(0.5)), Mass: mass}
	b.SetPart(new(body.Part), spec)
	b.Commit(nil)
	return b
}

// stand puts the lower corners of one cube in contact with the top of another.
func (w *world) stand(lower, upper *body.Body) *kernel.Manifold {
	m := &kernel.Manifold{Normal: kernel.Vec{Y: 1}, Friction: 0.5, Slop: body.Slop}
	for i, side := range [][2]float32{{-0.5, -0.5}, {-0.5, 0.5}, {0.5, 0.5}, {0.5, -0.5}} {
		m.Points[i] = kernel.Point{Local: kernel.Vec{X: side[0], Y: -0.5, Z: side[1]}, Offset: 0.5}
	}
	w.constraints.AddManifold(lower, upper, m, solver.Ends{A: lower.Index, B: upper.Index})
	return m
}

// join pins or welds the bottom of one cube to the top of another.
func (w *world) join(lower, upper *body.Body, pin bool) {
	j := &body.Joint{JointOptions: body.JointOptions{A: lower, B: upper, Pin: pin}}
	j.AnchorA, j.AnchorB = kernel.Vec{Y: 0.5}, kernel.Vec{Y: -0.5}
	j.FrameA, j.FrameB = kernel.Quat{W: 1}, kernel.Quat{W: 1}
	j.LinearLocks = kernel.Vec{X: 1, Y: 1, Z: 1}
	if !pin {
		j.AngularLocks = j.LinearLocks
	}
	w.constraints.AddJoint(j, solver.Ends{A: lower.Index, B: upper.Index})
}

// everything returns all bodies and constraints as one bundle's work.
func (w *world) everything() (work solver.Work) {
	for _, b := range w.bodies {
		work.Bodies = append(work.Bodies, b.Index)
	}
	for i := range w.constraints.Ends {
		work.Constraints = append(work.Constraints, int32(i))
	}
	return work
}

// layOut takes the first few bundles for regions.
func (w *world) layOut(regions int, bundles ...solver.Work) {
	w.Reset(w.bodies, len(w.bodies), &w.constraints, regions, len(bundles))
	for i := range bundles {
		w.Pack(i, &bundles[i])
	}
}

func (w *world) layOutWhole() { w.layOut(0, w.everything()) }

func (w *world) run(ticks int) {
	for range ticks {
		w.Solve(w.team)
	}
}
