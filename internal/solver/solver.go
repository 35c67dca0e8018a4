package solver

import (
	"slices"
	"sort"

	"github.com/clinker-physics/clinker/internal/body"
	"github.com/clinker-physics/clinker/internal/kernel"
	"github.com/clinker-physics/clinker/internal/lockstep"
	"github.com/clinker-physics/clinker/jobs"
)

// Constraint is a manifold or a joint between two bodies, at least one of them dynamic.
type Constraint struct {
	A, B     *body.Body
	Manifold *kernel.Manifold
	Joint    *body.Joint
}

// Ends is the Index of each of a constraint's bodies that is dynamic, and negative for any other. Packing
// goes by these, and so need not fetch the bodies.
type Ends = struct{ A, B int32 }

// Hit is a manifold that stopped a fast approach.
type Hit struct {
	Constraint int32
	Point      int
	Speed      float32
}

// Tuning is what the owner of a solver sets.
type Tuning struct {
	kernel.Step
	Substeps int
	HitSpeed float32 // m/s
	// Moved is called, from any worker, when a body has its new pose.
	Moved func(worker int, b *body.Body, motion *kernel.State)
}

// Solver holds the layout of the awake bodies and their constraints. The layout
// stays good for as long as those are the same ones.
type Solver struct {
	Tuning

	bodies      []*body.Body // by Index
	constraints []Constraint
	joints      int            // They come first.
	ends        []Ends         // by constraint
	states      []kernel.State // by Index
	ready       []int32        // by Index, while packing: the first batch that may use the body
	bundles     []*bundle
	split       *bundle
	whole       []*bundle
	kinematic   bundle

	workers   []worker
	together  *lockstep.Series
	solveSome func(worker, start, end int)
}

type worker struct {
	rows rows
	hits []Hit
	_    [64]byte
}

// New returns a solver for a team of the given size.
func New(workers int, tuning Tuning) *Solver {
	s := &Solver{Tuning: tuning, workers: make([]worker, workers)}
	s.solveSome = func(worker, start, end int) {
		for _, b := range s.whole[start:end] {
			b.solveAlone(worker)
		}
	}
	s.together = lockstep.New(workers, func(m *lockstep.Member) { shift{s.split, m.Worker, m}.solve() })
	s.kinematic.solver = s
	return s
}

// Reset begins a new layout of the given number of bundles, each of which then needs
// [Solver.Pack]. The dynamic bodies come before the kinematic, and joints before manifolds.
func (s *Solver) Reset(bodies []*body.Body, dynamic int, constraints []Constraint, ends []Ends, bundles int) {
	s.bodies, s.constraints, s.ends = bodies, constraints, ends
	s.joints = sort.Search(len(constraints), func(i int) bool { return constraints[i].Joint == nil })
	s.states, s.ready = sized(s.states, len(bodies)), sized(s.ready, len(bodies))
	clear(s.ready)
	for len(s.bundles) < bundles {
		s.bundles = append(s.bundles, &bundle{solver: s})
	}
	s.split, s.whole = s.bundles[0], s.bundles[1:bundles]
	s.kinematic.reset()
	for i := dynamic; i < len(bodies); i++ {
		s.kinematic.addBody(int32(i))
	}
}

// Pack lays out one bundle from the numbers of its bodies and constraints. groups
// holds where each set of independent constraints ends, for bundle 0, which all
// workers share. Different bundles may be packed at once.
func (s *Solver) Pack(bundle int, bodies, constraints, groups []int32) {
	s.bundles[bundle].pack(bodies, constraints, groups)
}

// Solve advances every body by one tick.
func (s *Solver) Solve(team *jobs.Team) {
	if len(s.workers) == 1 || len(s.split.bodies) == 0 {
		s.split.solveAlone(0)
	} else {
		s.split.begin(0)
		s.together.Run(team)
	}
	team.For(len(s.whole), 1, s.solveSome)
	s.kinematic.solveAlone(0) // Last, because constraints read where these bodies were.
}

// Hits moves the last tick's hits to the end of list, in order of constraints.
func (s *Solver) Hits(list []Hit) []Hit {
	for i := range s.workers {
		w := &s.workers[i]
		list, w.hits = append(list, w.hits...), w.hits[:0]
	}
	slices.SortFunc(list, func(a, b Hit) int { return int(a.Constraint - b.Constraint) })
	return list
}

// sized returns a slice of length n with undefined contents, in the memory of s if
// it has room. It grows by half, so that a count that wanders soon stops allocating.
func sized[T any](s []T, n int) []T {
	if n > cap(s) {
		return make([]T, n, n+n/2)
	}
	return s[:n]
}
