// Package survey finds the compartments that a hull's solids enclose, and their openings.
//
// A point is inside if walls stand in at least four of the five directions other than up. One is
// forgiven so that a hull with a hole is still a hull, and the hole a leak.
//
// Air that is connected is a hold. A hold is divided into spaces at narrow openings (neck.go) and at sills
// (basin.go), and each space is a compartment.
//
// The work is done in equal steps, so that it can be spread over ticks and still end on the same
// one on every machine.
package survey

import (
	"slices"

	"github.com/clinker-physics/clinker/internal/geom"
	"github.com/clinker-physics/clinker/internal/hydro"
	"github.com/clinker-physics/clinker/internal/solid"
)

// Settings say how to survey.
type Settings struct {
	Gap  float64   // m; narrower gaps between solids are sealed
	Up   geom.Vec3 // a unit vector
	Most int       // compartments to keep
	// Rough makes it about a twentieth of the work. It is too coarse to size a leak, so it finds none.
	Rough bool
	// FitGap narrows Gap for a hull that is so small that it would close up much of the air.
	FitGap bool
	// Divide cuts holds into spaces, and looks for small holes between them. Without it each
	// hold is one compartment, as a stored survey may need.
	Divide bool
}

// Survey is one search.
type Survey struct {
	Steps   int          // taken so far
	Found   *hydro.Found // nil until it is done
	Omitted int          // how many more compartments there were than it may keep

	work *work // nil once it is done
}

// work is what a survey needs only until it is done.
type work struct {
	Settings
	pieces []hydro.Piece
	frame  geom.Frame // of the lattice, whose y is up
	stages []stage
	next   int // within the first stage

	lattice
	inside
	division
	passages
	tally
}

// stage is a loop whose body returns the work that it did, in visits to a node.
type stage struct {
	count int
	run   func(i int) (work int)
}

const (
	stepWork   = 80_000 // about half a millisecond
	fineNodes  = 100_000
	roughNodes = 1500
	widestSeam = 1.0 / 40 // of a hull's breadth
)

// fewestPieces is the fewest convex solids that can hold water.
const fewestPieces = 3

// Trivial reports whether some solids surely enclose nothing. A survey of them is done when it begins.
func Trivial(pieces []hydro.Piece) bool {
	isMesh := func(p hydro.Piece) bool { return !p.Shape.IsConvex() }
	return len(pieces) < fewestPieces && !slices.ContainsFunc(pieces, isMesh)
}

// New begins a survey of solids.
func New(pieces []hydro.Piece, settings Settings) *Survey {
	if Trivial(pieces) {
		return &Survey{Found: &hydro.Found{Shelters: func(_, _ geom.Vec3) bool { return false }}}
	}
	w := &work{Settings: settings, pieces: pieces}
	w.stages = []stage{{1, w.begin}}
	return &Survey{work: w}
}

// Done reports whether the compartments are known.
func (s *Survey) Done() bool { return s.work == nil }

// Finish does all the work that is left, and returns s.
func (s *Survey) Finish() *Survey {
	for !s.Done() {
		s.Step()
	}
	return s
}

// Step does a fixed amount of the work.
func (s *Survey) Step() {
	s.Steps++
	w := s.work
	switch {
	case s.Steps == 1: // The tick of the edit has the hull to bake.
	case len(w.stages) == 0:
		s.Found, s.Omitted = w.finish()
		s.work = nil
	default:
		w.advance()
	}
}

func (w *work) advance() {
	for done := 0; done < stepWork && len(w.stages) > 0; {
		if now := w.stages[0]; w.next < now.count {
			done += now.run(w.next)
			w.next++
		} else {
			w.stages = w.stages[1:]
			w.next = 0
		}
	}
}

func (w *work) begin(int) int {
	turn := geom.Pose{Rotation: geom.Between(geom.Axis(1), w.Up)}
	w.frame = turn.Frame()
	frames := make([]geom.Frame, len(w.pieces))
	outlines := make([]outline, 0, len(w.pieces))
	var meshes []*placedMesh
	for i := range w.pieces {
		s := &w.pieces[i].Shape
		frames[i] = turn.Relative(w.pieces[i].Pose).Frame()
		if s.IsConvex() {
			outlines = append(outlines, outlineOf(s, &frames[i]))
			continue
		}
		mesh := newPlacedMesh(s, frames[i])
		meshes = append(meshes, mesh)
		outlines = mesh.appendOutlines(outlines)
	}
	nodes := fineNodes
	if w.Rough {
		nodes = roughNodes
	}
	outlines = withoutStrays(outlines, w.Gap)
	gap := w.Gap
	if w.FitGap {
		gap = min(gap, widestSeam*breadthOf(outlines))
	}
	margin := float64(gap / 2)
	rulers := newRulers(outlines, nodes, margin)
	if w.Divide && !w.Rough {
		addSlots(&rulers, outlines, gap)
	}
	w.lattice = newLattice(rulers, margin)
	w.inside = newInside(&w.lattice)
	w.tally = newTally(&w.lattice)

	along := func(axis int, run func(axis, line int) int) stage {
		return stage{len(w.firstWall[axis]), func(line int) int { return run(axis, line) }}
	}
	for _, mesh := range meshes {
		w.stages = append(w.stages, w.meshStages(mesh)...)
	}
	w.stages = append(w.stages,
		stage{len(w.pieces), func(i int) int {
			if !w.pieces[i].Shape.IsConvex() {
				return 0
			}
			return w.add(solid.Of(&w.pieces[i].Shape, &frames[i]))
		}},
		along(0, w.markWalls),
		along(2, w.markWalls),
		along(1, w.markWalls),
		along(1, w.markInside),
		along(0, w.connect),
	)
	if w.Divide {
		w.stages = append(w.stages, w.divisionStages()...)
	}
	w.stages = append(w.stages, stage{1, w.beginPassages}, along(0, w.findPassages), along(0, w.gather))
	return stepWork
}

// add puts a solid into the lattice, and returns the work that took.
func (w *work) add(s *solid.Solid) int {
	w.solids = append(w.solids, s)
	return 50*len(s.Faces) + w.addSolid(s)
}
