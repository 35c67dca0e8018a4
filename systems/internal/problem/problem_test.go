package problem_test

import (
	"errors"
	"slices"
	"sync"
	"testing"

	"github.com/clinker-physics/clinker/internal/check"
	"github.com/clinker-physics/clinker/systems/internal/problem"
	"github.com/mlange-42/arche/ecs"
)

var errFirst, errSecond = errors.New("first"), errors.New("second")

// world is a log, with what it has handed to the game and two entities to blame.
type world struct {
	*problem.Log
	handled []problem.Problem
	a, b    ecs.Entity
}

func newWorld() *world {
	entities := ecs.NewWorld()
	w := &world{a: entities.NewEntity(), b: entities.NewEntity()}
	w.Log = problem.NewLog(func(p problem.Problem) { w.handled = append(w.handled, p) })
	return w
}

func of(entity ecs.Entity, field string, err error) problem.Problem {
	return problem.Problem{Entity: entity, Field: field, Err: err}
}

func wantProblems(t *testing.T, what string, got []problem.Problem, want ...problem.Problem) {
	t.Helper()
	if !slices.Equal(got, want) {
		t.Errorf("%s: got %v, want %v", what, got, want)
	}
}

func TestRecurringProblemIsNewOnlyAfterATickWithoutIt(t *testing.T) {
	w := newWorld()
	for range 3 {
		w.Report(w.a, "Push", errFirst)
		w.Report(w.a, "Push", errFirst)
		wantProblems(t, "listed in its tick", w.All(), of(w.a, "Push", errFirst))
		w.NextTick()
		wantProblems(t, "listed in the next", w.All())
	}
	w.NextTick()
	w.Report(w.a, "Push", errSecond)
	wantProblems(t, "handled", w.handled, of(w.a, "Push", errFirst), of(w.a, "Push", errSecond))
}

func TestEntityStaysAsideUntilItIsMended(t *testing.T) {
	w := newWorld()
	for range 3 {
		w.SetAside(w.a, "Mass", errFirst)
		w.NextTick()
		w.NextTick()
	}
	w.SetAside(w.a, "Shape", errSecond)
	w.NextTick()
	wantProblems(t, "handled", w.handled, of(w.a, "Mass", errFirst), of(w.a, "Shape", errSecond))
	wantProblems(t, "listed", w.All(), of(w.a, "Shape", errSecond))
	if !errors.Is(w.Aside(w.a), errSecond) || w.Aside(w.b) != nil {
		t.Errorf("the reasons are %v and %v, want the latest and none", w.Aside(w.a), w.Aside(w.b))
	}

	w.Mended(w.a)
	wantProblems(t, "listed once mended", w.All())
	w.handled = nil
	w.SetAside(w.a, "Shape", errSecond)
	wantProblems(t, "handled on a relapse", w.handled, of(w.a, "Shape", errSecond))
}

func TestEachEntityAndFieldIsItsOwnProblemAndTheyAreListedInOrder(t *testing.T) {
	w := newWorld()
	w.Report(w.b, "Push", errFirst)
	w.SetAside(w.b, "Shape", errFirst)
	w.Report(w.a, "Turn", errFirst)
	w.Report(w.a, "Push", errFirst)
	want := []problem.Problem{
		of(w.a, "Push", errFirst), of(w.a, "Turn", errFirst),
		of(w.b, "Push", errFirst), of(w.b, "Shape", errFirst),
	}
	wantProblems(t, "listed", w.All(), want...)
	wantProblems(t, "handled", w.handled, want[2], want[3], want[1], want[0])
}

func TestSoundReportsOnlyAFault(t *testing.T) {
	w := newWorld()
	if !w.Sound(w.a, &check.First{}) || w.Sound(w.b, &check.First{Field: "Push", Err: errFirst}) {
		t.Error("Sound must be true exactly when there is no fault")
	}
	wantProblems(t, "handled", w.handled, of(w.b, "Push", errFirst))
}

func TestProblemThatWorkersReportAtOnceIsHandledOnce(t *testing.T) {
	w := newWorld()
	var workers sync.WaitGroup
	for range 4 {
		workers.Go(func() {
			for range 1000 {
				w.Report(w.a, "AddForce", errFirst)
			}
		})
	}
	workers.Wait()
	wantProblems(t, "handled", w.handled, of(w.a, "AddForce", errFirst))
}
