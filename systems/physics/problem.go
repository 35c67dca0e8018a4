package physics

import (
	"errors"
	"fmt"

	"github.com/mlange-42/arche/ecs"
)

// Misuse is reported as a [Problem] that wraps one of these, and the call does nothing.
var (
	ErrOrder      = errors.New("systems are out of order")
	ErrWrongWorld = errors.New("this is not the world that the engine was made for")
	ErrLocked     = errors.New("the world is locked by an open query")
	ErrClosed     = errors.New("the engine is closed")
)

// ErrNameClash is reported in the first tick, and when the world is saved, if a game's component has the same
// package name and type name as one of Clinker's. It matters only to a game that uses arche-serde.
var ErrNameClash = errors.New("two component types have this name")

// Problem is something that the game asked for and the engine could not do.
type Problem struct {
	Entity ecs.Entity // zero if it concerns no one entity
	Field  string     // the component and field, or the call
	Err    error
}

// Error names the entity, the field, the value and the way out.
func (p Problem) Error() string {
	if p.Entity.IsZero() {
		return fmt.Sprintf("%s: %v", p.Field, p.Err)
	}
	return fmt.Sprintf("entity %d: %s: %v", p.Entity.ID(), p.Field, p.Err)
}

// Unwrap returns Err.
func (p Problem) Unwrap() error { return p.Err }

// Report lets a force system report a problem as the engine does. One that is reported
// on every tick reaches Config.OnProblem only on the first. Workers may call it.
func (e *Engine) Report(entity ecs.Entity, field string, err error) {
	e.attach().Problems.Report(entity, field, err)
}

// Aside reports whether an entity or one of its ancestors is set aside, so that a force system need
// not report the same problem again.
func (e *Engine) Aside(entity ecs.Entity) bool { return e.attach().Folder.Aside(entity) }

// Problems returns the entities that are set aside, and what else has been reported
// since the last tick began.
func (e *Engine) Problems() (all []Problem) {
	for _, p := range e.attach().Problems.All() {
		all = append(all, Problem(p))
	}
	return all
}
