package buoyancy

import (
	"slices"

	"github.com/clinker-physics/clinker/components"
	"github.com/clinker-physics/clinker/internal/geom"
	"github.com/clinker-physics/clinker/internal/hydro"
)

// surveys keeps the found compartments of a Hollow body up with its parts. The first survey is done at
// once, so that a boat does not sink while it is made; later ones take a step a tick.
type surveys struct {
	survey, resurvey survey // the last that was done, and the next
	compared         bool   // The parts are those of the later one.
}

// survey is a [hydro.Survey] with what it takes to make that again, which is what a snapshot stores.
type survey struct {
	*hydro.Survey `wire:"-"` // nil if there is none

	planks []plank
	gap    float64 // zero if there is none
	// age is the ticks that it has had. After a rollback its work is further on than that.
	age int
}

type plank struct {
	key   uint64
	pose  geom.Pose
	shape components.Shape
}

func (s *System) beginSurvey(f *floater) {
	if f.hollow == nil || f.resurvey.Survey != nil || f.compared && f.survey.gap == gapOf(f.hollow) {
		return
	}
	next := survey{planks: make([]plank, 0, len(f.pieces)), gap: gapOf(f.hollow)}
	for _, piece := range f.pieces {
		if part, ok := s.engine.Part(s.engine.Entity(piece.Key)); ok && piece.Air == hydro.Solid {
			shape, _ := part.Shape()
			next.planks = append(next.planks, plank{piece.Key, piece.Pose, shape})
		}
	}
	if f.compared = true; !next.same(&f.survey) {
		f.resurvey = s.started(next)
	}
}

func (v *survey) same(other *survey) bool {
	return v.gap == other.gap && slices.Equal(v.planks, other.planks)
}

func (s *System) started(v survey) survey {
	pieces := make([]hydro.Piece, 0, len(v.planks))
	for _, p := range v.planks {
		// A stored survey may be of a hull that has since been released, and is then about to be done again.
		if p.shape.Kind != components.HullShape || s.engine.Geometry(p.shape) != nil {
			pieces = append(pieces, hydro.Piece{Key: p.key, Pose: p.pose, Shape: s.shapeOf(p.shape)})
		}
	}
	v.Survey = hydro.NewSurvey(pieces, v.gap, components.MaxBilges)
	return v
}

func (f *floater) advanceSurvey() {
	next := &f.resurvey
	if next.Survey == nil {
		return
	}
	if f.survey.Survey == nil {
		next.age = next.Finish().Steps
	}
	for next.Steps < next.age && !next.Done() {
		next.Step()
	}
	if next.Done() && next.age >= next.Steps {
		f.adoptSurvey()
	} else if next.age++; next.Steps < next.age {
		next.Step()
	}
}

// adoptSurvey moves the water of each old compartment to the new one that is most like it.
func (f *floater) adoptSurvey() {
	if f.survey.Survey != nil {
		old := f.hollow.Bilges
		clear(f.hollow.Bilges[:])
		for i, c := range f.survey.Compartments {
			if old[i].Water == 0 {
				continue
			}
			if heir := f.resurvey.Heir(c); heir >= 0 {
				b := &f.hollow.Bilges[heir]
				b.Water, b.Swamped = b.Water+old[i].Water, b.Swamped || old[i].Swamped
			}
		}
	}
	f.survey, f.resurvey, f.stale = f.resurvey, survey{}, true
}
