// Package command carries out what a game asks of bodies: pushes, requests to wake or sleep, targets for
// kinematic bodies, and constant forces.
package command

import (
	"errors"
	"slices"

	"github.com/mlange-42/arche/ecs"

	"github.com/clinker-physics/clinker/internal/body"
	"github.com/clinker-physics/clinker/internal/check"
	"github.com/clinker-physics/clinker/internal/geom"
	"github.com/clinker-physics/clinker/internal/sim"
	"github.com/clinker-physics/clinker/systems/internal/problem"
	"github.com/clinker-physics/clinker/systems/internal/store"
)

// Directory finds what an entity is in the simulation.
type Directory interface {
	// Knows reports whether a fold has seen the entity.
	Knows(ecs.Entity) bool
	// BodyOf returns the body that it is or is a part of, or nil.
	BodyOf(ecs.Entity) *body.Body
}

// Queue holds commands until the point of the tick at which they can act.
type Queue struct {
	sim      *sim.Sim
	store    *store.Store
	problems *problem.Log
	bodies   Directory

	waiting       []Command           // for the end of the fold, which may be the first to see their entities
	velocities    []velocityChange    // for when the velocity that they add to has been read
	sleepRequests []*body.Body        // for the step
	sleepy        map[*body.Body]bool // those of them that nothing has pushed since
}

// velocityChange adds to the velocity of a dynamic body, and replaces that of a kinematic one.
type velocityChange struct {
	body            *body.Body
	linear, angular geom.Vec3
}

// NewQueue returns an empty queue.
func NewQueue(s *sim.Sim, components *store.Store, problems *problem.Log, bodies Directory) *Queue {
	return &Queue{sim: s, store: components, problems: problems, bodies: bodies, sleepy: map[*body.Body]bool{}}
}

// Submit checks a command. Between a fold and its step it then acts at once, if the fold has seen its entity.
func (q *Queue) Submit(c Command, folded bool) {
	var fault check.First
	c.check(&fault)
	switch {
	case !q.problems.Sound(c.Entity, &fault):
	case folded && q.bodies.Knows(c.Entity):
		q.run(&c)
	default:
		q.waiting = append(q.waiting, c)
	}
}

// Waiting returns the commands for the next tick. The list is the queue's.
func (q *Queue) Waiting() []Command { return q.waiting }

// Clear forgets everything.
func (q *Queue) Clear() {
	q.waiting = nil
	q.velocities = nil
	q.sleepRequests = nil
	clear(q.sleepy)
}

// WakeTargets runs before the awake bodies are listed, so that force systems see these too.
func (q *Queue) WakeTargets() {
	for i := range q.waiting {
		if b := q.bodies.BodyOf(q.waiting[i].Entity); b != nil && q.waiting[i].Kind != Sleep {
			q.sim.Awake.Wake(b)
		}
	}
}

// RunWaiting ends a fold.
func (q *Queue) RunWaiting() {
	for _, b := range q.sim.Awake.Kinematic() {
		if b.HasTarget { // It stops, unless it is given another.
			q.velocities = append(q.velocities, velocityChange{body: b})
		}
	}
	for i := range q.waiting {
		q.run(&q.waiting[i])
	}
	q.waiting = q.waiting[:0]
	q.ApplyVelocities()
}

var errNotDynamic = errors.New("it needs a dynamic body, or a part of one")

func (q *Queue) run(c *Command) {
	switch b := q.bodies.BodyOf(c.Entity); {
	case c.Kind == MoveTo:
		q.moveTo(b, c)
	case b == nil || b.Kind != body.Dynamic:
		q.problems.Report(c.Entity, c.Kind.String(), errNotDynamic)
	case c.Kind == Sleep:
		q.sleepRequests = append(q.sleepRequests, b)
		q.sleepy[b] = true
	default:
		delete(q.sleepy, b)
		q.sim.Awake.Wake(b)
		q.push(b, c)
	}
}

func (q *Queue) push(b *body.Body, c *Command) {
	linear, angular := c.load(b)
	if c.Mode == Force || c.Mode == Acceleration {
		b.AddLoad(linear, angular)
		return
	}
	inverseInertia := b.InverseInertia.Geom()
	q.velocities = append(q.velocities, velocityChange{b, linear.Scale(1 / b.Mass), inverseInertia.Apply(angular)})
}

func (q *Queue) moveTo(b *body.Body, c *Command) {
	call := c.Kind.String()
	if b == nil || b.Kind != body.Kinematic {
		q.problems.Report(c.Entity, call, errors.New("it needs a kinematic body"))
		return
	}
	target := geom.Pose{Position: c.Point, Rotation: c.Rotation}
	shift := target.Apply(b.Center.Geom()).Sub(b.WorldCenter())
	turn := c.Rotation.Mul(b.Rotation.Geom().Inverse()).Log()
	var fault check.First
	linear := fault.Vector(call, shift.Scale(1/q.sim.Tick), body.MaxSpeed, " m/s to get there in a tick")
	angular := fault.Vector(call, turn.Scale(1/q.sim.Tick), body.MaxSpin, " rad/s")
	if q.problems.Sound(c.Entity, &fault) {
		q.velocities = append(q.velocities, velocityChange{b, linear, angular})
	}
}

// ApplyVelocities runs once the velocities that the game has set have been read.
func (q *Queue) ApplyVelocities() {
	for _, change := range q.velocities {
		switch b := change.body; {
		case !b.Present:
			continue
		case b.Kind == body.Dynamic:
			b.SetVelocity(b.Linear.Geom().Add(change.linear), b.Angular.Geom().Add(change.angular))
			q.sim.Bodies.Stir(b)
		case b.Kind == body.Kinematic:
			q.sim.Bodies.SetTargetVelocity(b, change.linear, change.angular)
		}
		q.store.WriteVelocity(change.body)
	}
	q.velocities = q.velocities[:0]
}

// SleepRequests returns the bodies that are to sleep before the next step moves them.
func (q *Queue) SleepRequests() []*body.Body {
	q.sleepRequests = slices.DeleteFunc(q.sleepRequests, func(b *body.Body) bool { return !q.sleepy[b] })
	return q.sleepRequests
}

var errSleepless = errors.New("the body, or one that it touches, is barred from sleep or held awake by a force")

// EndStep reports the requests to sleep that the step could not grant.
func (q *Queue) EndStep() {
	for _, b := range q.SleepRequests() {
		delete(q.sleepy, b)
		if b.Present && b.Awake {
			q.problems.Report(store.EntityOf(b.Tag), Sleep.String(), errSleepless)
		}
	}
	q.sleepRequests = q.sleepRequests[:0]
}
