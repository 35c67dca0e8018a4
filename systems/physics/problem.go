package physics

import (
	"cmp"
	"errors"
	"fmt"
	"log/slog"
	"maps"
	"slices"

	"github.com/mlange-42/arche/ecs"
)

// Misuse is reported as a [Problem] that wraps one of these, and the call does nothing.
var (
	ErrOrder      = errors.New("systems are out of order")
	ErrWrongWorld = errors.New("this is not the world that the engine was made for")
	ErrLocked     = errors.New("the world is locked by an open query")
	ErrClosed     = errors.New("the engine is closed")
)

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

type problems struct {
	handle func(Problem)
	aside  map[ecs.Entity]Problem // entities that stay out until they are mended
	// Other problems last a tick. One that recurs in the next is not new.
	passing, earlier map[subject]Problem
}

type subject struct {
	entity ecs.Entity
	field  string
}

func newProblems(handle func(Problem)) problems {
	if handle == nil {
		handle = func(p Problem) { slog.Warn("clinker: " + p.Error()) }
	}
	return problems{handle, map[ecs.Entity]Problem{}, map[subject]Problem{}, map[subject]Problem{}}
}

func (p *problems) setAside(problem Problem) {
	old, known := p.aside[problem.Entity]
	if p.aside[problem.Entity] = problem; !known || old.Field != problem.Field {
		p.handle(problem)
	}
}

func (p *problems) nextTick() {
	clear(p.earlier)
	p.passing, p.earlier = p.earlier, p.passing
}

// Report lets a force system report a problem as the engine does. One that is reported
// on every tick reaches Config.OnProblem only on the first. Workers may call it.
func (e *Engine) Report(entity ecs.Entity, field string, err error) {
	e.reporting.Lock()
	defer e.reporting.Unlock()
	p, key, problem := &e.problems, subject{entity, field}, Problem{entity, field, err}
	_, now := p.passing[key]
	_, before := p.earlier[key]
	if p.passing[key] = problem; !now && !before {
		p.handle(problem)
	}
}

// Aside reports whether an entity or one of its ancestors is set aside, so that a force system need
// not report the same problem again.
func (e *Engine) Aside(entity ecs.Entity) bool {
	for n, depth := e.node(entity), 0; n != nil && depth <= MaxDepth; n, depth = e.node(n.parent), depth+1 {
		if _, aside := e.problems.aside[n.entity]; aside {
			return true
		}
	}
	return false
}

// Problems returns the entities that are set aside, and what else has been reported
// since the last tick began.
func (e *Engine) Problems() []Problem {
	all := slices.AppendSeq(slices.Collect(maps.Values(e.problems.aside)), maps.Values(e.problems.passing))
	slices.SortFunc(all, func(a, b Problem) int {
		return cmp.Or(cmp.Compare(a.Entity.ID(), b.Entity.ID()), cmp.Compare(a.Field, b.Field))
	})
	return all
}
