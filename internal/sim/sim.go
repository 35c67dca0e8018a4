// Package sim owns a world's bodies and runs the stages of a tick in order.
package sim

import (
	"math"
	"slices"
	"time"

	"github.com/clinker-physics/clinker/internal/body"
	"github.com/clinker-physics/clinker/internal/broad"
	"github.com/clinker-physics/clinker/internal/contact"
	"github.com/clinker-physics/clinker/internal/geom"
	"github.com/clinker-physics/clinker/internal/island"
	"github.com/clinker-physics/clinker/internal/joint"
	"github.com/clinker-physics/clinker/internal/kernel"
	"github.com/clinker-physics/clinker/internal/plan"
	"github.com/clinker-physics/clinker/internal/sleep"
	"github.com/clinker-physics/clinker/internal/solver"
	"github.com/clinker-physics/clinker/internal/sweep"
	"github.com/clinker-physics/clinker/jobs"
)

// Settings are fixed for the life of a simulation.
type Settings struct {
	Tick      float64 // s
	Substeps  int
	Sleep     sleep.Rule
	HitSpeed  float64 // m/s
	Splitting island.Splitting
}

// Sim is one world. Each stage owns its state, and Sim only hands the work from one to the next.
type Sim struct {
	Settings
	Timing Timing

	Bodies   *Bodies
	Broad    *broad.Phase
	Contacts *contact.Set
	Joints   *joint.Set
	Awake    *sleep.List
	Plan     *plan.Plan

	team    *jobs.Team
	gravity geom.Vec3
	solver  *solver.Solver
	sweep   *sweep.Stage
	rest    sleep.Timer
	events  Events
	hits    []solver.Hit
	workers []worker
	lap     time.Time

	// Bound once, so that a tick does not allocate.
	addPair func(a, b *body.Body)
	disturb func(b *body.Body, carried bool)
}

// Timing is the time spent in each stage since the owner last cleared it.
type Timing struct{ BroadPhase, Contacts, Islands, Solver time.Duration }

// New returns an empty simulation.
func New(settings Settings, gravity geom.Vec3, team *jobs.Team) *Sim {
	s := &Sim{Settings: settings, team: team, gravity: gravity}
	s.Contacts = contact.NewSet(team.Workers())
	s.Broad = broad.New(team.Workers(), func(a, b *body.Body) bool { return s.Contacts.Find(a, b) != nil })
	s.Awake = sleep.NewList(s.Contacts)
	s.Joints = joint.NewSet(s.Contacts, s.Awake)
	s.Bodies = &Bodies{tick: settings.Tick, broad: s.Broad, contacts: s.Contacts, awake: s.Awake}
	s.addPair = func(a, b *body.Body) { s.Contacts.Add(a, b).Muted = body.Muted(a, b) }
	s.disturb = s.Awake.Disturb
	s.newScratch()
	return s
}

// newScratch makes the stages that keep nothing from one tick to the next that they cannot work out again.
func (s *Sim) newScratch() {
	workers := s.team.Workers()
	tuning := solver.Tuning{Step: tune(s.Settings), Substeps: s.Substeps, HitSpeed: float32(s.HitSpeed), Moved: s.moved}
	tuning.Gravity = kernel.ToVec(s.gravity)
	s.solver = solver.New(workers, tuning)
	s.Plan = plan.New(plan.Sources{Awake: s.Awake, Contacts: s.Contacts, Joints: s.Joints, Splitting: s.Splitting}, s.solver)
	s.sweep = sweep.New(workers, s.Broad, s.Contacts)
	s.rest = sleep.Timer{Rule: s.Sleep, Tick: s.Tick}
	s.workers = make([]worker, workers)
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
	s.gravity = gravity
	s.solver.Gravity = kernel.ToVec(gravity)
	for b := range s.Bodies.All {
		if b.GravityScale != 0 {
			s.Awake.Wake(b)
		}
	}
}

// SetFilter sets the function that is asked about two parts when they come into reach, and
// asks it again about all that are in reach now.
func (s *Sim) SetFilter(filter func(a, b *body.Part) bool) {
	s.Contacts.Filter = filter
	for b := range s.Bodies.All {
		s.Refilter(b)
	}
}

// Refilter has the filter asked again about the parts that are in reach of b.
func (s *Sim) Refilter(b *body.Body) {
	for p := range s.Contacts.Of(b) {
		if s.Contacts.Refilter(p) {
			s.Awake.Wake(p.A)
			s.Awake.Wake(p.B)
		}
	}
}

// Step advances the world by one tick. Edits must have been committed. The islands of
// the bodies that ask to sleep do so before they move, if they may.
func (s *Sim) Step(sleepRequests []*body.Body) {
	s.lap = time.Now()
	s.shed()
	s.findPairs()
	s.updateContacts()
	s.buildIslands(sleepRequests)
	s.solveIslands()
	s.sweepFastBodies()
	s.moveBoxes()
	s.sleepIslands()
	s.sortEvents()
}

// clock adds the time since the last call to a stage's total.
func (s *Sim) clock(stage *time.Duration) {
	elapsed := time.Since(s.lap)
	*stage += elapsed
	s.lap = s.lap.Add(elapsed)
}

// shed frees the scratch space once most of the world has gone to sleep.
func (s *Sim) shed() {
	if !s.Awake.Oversized(cap(s.Awake.Bodies())) {
		return
	}
	s.newScratch()
	s.events.Contacts = slices.Clone(s.events.Contacts)
	s.events.Hits = slices.Clone(s.events.Hits)
	s.hits = nil
	s.Awake.Shed()
	s.Broad.Shed()
	s.Contacts.Shed()
}

func (s *Sim) findPairs() {
	s.Broad.FindPairs(s.team, s.addPair)
	s.clock(&s.Timing.BroadPhase)
}

func (s *Sim) updateContacts() {
	before := len(s.Awake.Woke)
	s.Contacts.Update(s.team, s.disturb)
	s.Joints.WakeDriven()
	s.Awake.WakeCarried()
	for _, b := range s.Awake.Woke[before:] {
		b.WokeInStep = true
	}
	s.clock(&s.Timing.Contacts)
}

func (s *Sim) buildIslands(sleepRequests []*body.Body) {
	if s.Bodies.arrived {
		s.Bodies.arrived = false
		s.Plan.Invalidate() // A static body brings in its joints, though it is never awake.
	}
	s.Plan.Update(s.team)
	for _, b := range sleepRequests {
		if !b.Present || !b.Awake || b.Kind != body.Dynamic {
			continue
		}
		if members := s.Plan.IslandOf(b); s.Awake.MaySleep(members) {
			s.Awake.Sleep(members)
		}
	}
	s.Plan.Update(s.team)
	s.clock(&s.Timing.Islands)
}

func (s *Sim) solveIslands() {
	s.rest.Begin(s.Awake)
	s.solver.Solve(s.team)
	s.describeHits()
	s.Contacts.Announce()
	s.Joints.FindBroken(s.Tick)
	for _, j := range s.Joints.Broken { // What it held must not fall asleep in mid-air.
		s.rest.Postpone(j.A)
		s.rest.Postpone(j.B)
	}
}

func (s *Sim) sweepFastBodies() {
	for _, b := range s.sweep.Run(s.team, s.gravity, s.Tick) {
		s.refit(&s.workers[0], b)
	}
	s.clock(&s.Timing.Solver)
}

func (s *Sim) sleepIslands() {
	islands := s.Plan.Islands()
	for i := 0; s.Sleep.Enabled && i < len(islands); i++ {
		if s.rest.Rested(islands[i].Bodies) {
			s.Awake.Sleep(islands[i].Bodies)
		}
	}
	for _, stopping := range [...][]*body.Body{s.Awake.Slept, s.Awake.Kinematic()} {
		for _, b := range stopping {
			s.Bodies.changes[b.ID]++
		}
	}
	s.Awake.DropStillKinematics()
	s.clock(&s.Timing.Islands)
}
