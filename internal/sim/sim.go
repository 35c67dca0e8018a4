// Package sim owns a world's bodies and runs the stages of a tick in order.
package sim

import (
	"math"
	"time"

	"github.com/clinker-physics/clinker/internal/body"
	"github.com/clinker-physics/clinker/internal/broad"
	"github.com/clinker-physics/clinker/internal/contact"
	"github.com/clinker-physics/clinker/internal/geom"
	"github.com/clinker-physics/clinker/internal/island"
	"github.com/clinker-physics/clinker/internal/kernel"
	"github.com/clinker-physics/clinker/internal/solver"
	"github.com/clinker-physics/clinker/jobs"
)

// Settings are fixed for the life of a simulation.
type Settings struct {
	Tick       float64 // s
	Substeps   int
	Sleep      bool
	SleepSpeed float64 // m/s
	SleepTime  float64 // s
	HitSpeed   float64 // m/s
	Splitting  island.Splitting
}

// Sim is one world.
type Sim struct {
	Settings
	Stats
	Events

	team     *jobs.Team
	bodies   []*body.Body // by ID; nil where free
	freeIDs  []int32
	gravity  geom.Vec3
	broad    *broad.Phase
	contacts *contact.Set
	solver   *solver.Solver

	edits
	wakefulness
	plan
	sweeps
	watched    []*body.Joint // by key: those that have a motor or can break
	jointCount int
	footings   []Footing
	workers    []worker
	lap        time.Time

	// Bound once, so that a tick does not allocate.
	addPair func(a, b *body.Body)
	disturb func(b *body.Body, hold bool)
}

// worker holds what one goroutine found out about the bodies it moved.
type worker struct {
	escaped []*body.Body // from their fat boxes
	lost    []*body.Body
	fast    []*body.Body
	sweeper sweeper
	_       [64]byte
}

// Stats measures the work since the owner last cleared it.
type Stats struct {
	BroadPhase, Contacts, Islands, Solver time.Duration

	PartsFolded, MassUpdates, CompoundRebuilds, BroadMoves int
}

// New returns an empty simulation.
func New(settings Settings, gravity geom.Vec3, team *jobs.Team) *Sim {
	workers := team.Workers()
	s := &Sim{Settings: settings, team: team, contacts: contact.NewSet(workers), workers: make([]worker, workers)}
	s.broad = broad.New(workers, func(a, b *body.Body) bool { return s.contacts.Find(a, b) != nil })
	s.addPair = func(a, b *body.Body) { s.contacts.Add(a, b).Muted = muted(a, b) }
	s.disturb = func(b *body.Body, hold bool) {
		if s.rouse(b); hold {
			b.Veto = body.BySurface
		}
	}
	s.packSome, s.sweepSome = s.pack, s.sweepRange
	s.solver = solver.New(workers, solver.Tuning{Step: tune(settings), Substeps: settings.Substeps, HitSpeed: float32(settings.HitSpeed), Moved: s.moved})
	s.SetGravity(gravity)
	return s
}

func tune(settings Settings) kernel.Step {
	h := settings.Tick / float64(settings.Substeps)
	// A spring needs about eight substeps a period to act like one.
	omega := float64(2 * math.Pi * min(30, 0.125/h))
	return kernel.Step{
		Tick: float32(settings.Tick), Substep: float32(h), InverseSubstep: float32(1 / h),
		Contact: kernel.Soften(omega, 10, h), StaticContact: kernel.Soften(omega+omega, 5, h),
		Joint: kernel.Soften(omega+omega, 2, h),
		Reach: body.Speculative, PushOut: 3, BounceSpeed: 1,
		// A little under the limits, so that rounding never leaves a body beyond them.
		MaxSpeed: body.MaxSpeed * 0.9999, MaxSpin: body.MaxSpin * 0.9999,
	}
}

// Gravity returns the acceleration of free fall.
func (s *Sim) Gravity() geom.Vec3 { return s.gravity }

// SetGravity changes gravity, and wakes the bodies that feel it.
func (s *Sim) SetGravity(gravity geom.Vec3) {
	if gravity == s.gravity {
		return
	}
	s.gravity, s.solver.Gravity = gravity, kernel.ToVec(gravity)
	for b := range s.Bodies {
		if b.GravityScale != 0 {
			s.Wake(b)
		}
	}
}

// Bodies yields every body that takes part, in no fixed order.
func (s *Sim) Bodies(yield func(*body.Body) bool) {
	for _, b := range s.bodies {
		if b != nil && b.Present && !yield(b) {
			return
		}
	}
}

// Step advances the world by one tick. Edits must have been committed. The islands of
// the lulled bodies fall asleep before they move, if they may.
func (s *Sim) Step(lulled []*body.Body) {
	s.lap = time.Now()
	s.shed()
	s.findPairs()
	s.updateContacts()
	s.buildIslands(lulled)
	s.solveIslands()
	s.sweepFastBodies()
	s.moveBoxes()
	s.sleepIslands()
	s.sortEvents()
}

// clock adds the time since the last call to a stage's total.
func (s *Sim) clock(stage *time.Duration) {
	elapsed := time.Since(s.lap)
	*stage, s.lap = *stage+elapsed, s.lap.Add(elapsed)
}

func (s *Sim) findPairs() {
	s.broad.FindPairs(s.team, s.addPair)
	s.clock(&s.BroadPhase)
}

func (s *Sim) updateContacts() {
	before := len(s.Woke)
	s.contacts.Update(s.team, s.disturb)
	s.runMotors()
	s.carryRiders()
	s.findFootings()
	for _, b := range s.Woke[before:] {
		b.WokeInStep = true
	}
	s.clock(&s.Contacts)
}

func (s *Sim) solveIslands() {
	s.solver.Solve(s.team)
	s.describeHits()
	s.contacts.Announce()
	s.breakJoints()
	s.clock(&s.Solver)
}
