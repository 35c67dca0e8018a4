// Package problem keeps what a game asked for and the engine could not do.
package problem

import (
	"cmp"
	"maps"
	"slices"
	"sync"

	"github.com/clinker-physics/clinker/internal/check"
	"github.com/mlange-42/arche/ecs"
)

// Problem is one such thing.
type Problem struct {
	Entity ecs.Entity
	Field  string
	Err    error
}

// Log is the problems of one world.
type Log struct {
	handle func(Problem)
	aside  map[ecs.Entity]Problem // entities that stay out until they are mended

	// Other problems last a tick. One that recurs in the next is not new.
	lock             sync.Mutex
	passing, earlier map[subject]Problem
}

type subject struct {
	entity ecs.Entity
	field  string
}

// NewLog returns a log that calls handle once for each new problem.
func NewLog(handle func(Problem)) *Log {
	return &Log{handle: handle, aside: map[ecs.Entity]Problem{}, passing: map[subject]Problem{}, earlier: map[subject]Problem{}}
}

// Report records a problem for this tick. Workers may call it.
func (l *Log) Report(entity ecs.Entity, field string, err error) {
	l.lock.Lock()
	defer l.lock.Unlock()
	key, problem := subject{entity, field}, Problem{entity, field, err}
	_, now := l.passing[key]
	_, before := l.earlier[key]
	l.passing[key] = problem
	if !now && !before {
		l.handle(problem)
	}
}

// Sound reports a fault, and returns whether there was none.
func (l *Log) Sound(entity ecs.Entity, fault *check.First) bool {
	if fault.Err != nil {
		l.Report(entity, fault.Field, fault.Err)
	}
	return fault.Err == nil
}

// NextTick lets go of the problems that were not reported in the last tick.
func (l *Log) NextTick() {
	clear(l.earlier)
	l.passing, l.earlier = l.earlier, l.passing
}

// SetAside records a problem that lasts until the entity is mended.
func (l *Log) SetAside(entity ecs.Entity, field string, err error) {
	old, known := l.aside[entity]
	l.aside[entity] = Problem{entity, field, err}
	if !known || old.Field != field {
		l.handle(l.aside[entity])
	}
}

// Aside returns why an entity is set aside, or nil.
func (l *Log) Aside(entity ecs.Entity) error { return l.aside[entity].Err }

// Mended ends an entity's lasting problem, if it has one.
func (l *Log) Mended(entity ecs.Entity) { delete(l.aside, entity) }

// All returns the lasting problems and those of this tick, by entity and field.
func (l *Log) All() []Problem {
	all := slices.AppendSeq(slices.Collect(maps.Values(l.aside)), maps.Values(l.passing))
	slices.SortFunc(all, func(a, b Problem) int {
		return cmp.Or(cmp.Compare(a.Entity.ID(), b.Entity.ID()), cmp.Compare(a.Field, b.Field))
	})
	return all
}
