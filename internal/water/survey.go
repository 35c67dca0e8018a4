package water

import (
	"slices"

	"github.com/clinker-physics/clinker/internal/hydro"
)

// surveys keeps the found compartments of a hollow body up with its parts. The first survey is done at
// once, so that a boat does not sink while it is made; later ones take a step a tick.
type surveys struct {
	Survey, Resurvey Survey // the last that was done, and the next
	compared         bool   // The parts are those of the later one.
}

// Survey is a search for compartments, and how far it has come.
type Survey struct {
	*hydro.Survey // nil if there is none
	// Age is the ticks that it has had. After a rollback its work is further on than that.
	Age int
}

// NewSurvey begins a survey.
func NewSurvey(pieces []hydro.Piece, gap float64) *hydro.Survey {
	return hydro.NewSurvey(pieces, gap, MaxFound)
}

// Of reports whether there is a survey, and it is of the given pieces.
func (s Survey) Of(pieces []hydro.Piece, gap float64) bool {
	return s.Survey != nil && s.Gap == gap && slices.Equal(s.Pieces, pieces)
}

// SetSurveys replaces both surveys.
func (f *Floater) SetSurveys(done, next Survey) {
	f.stale = f.stale || done.Survey != f.Survey.Survey
	f.surveys = surveys{Survey: done, Resurvey: next}
}

// BeginSurvey begins one if the parts are no longer those of the last.
func (f *Floater) BeginSurvey() {
	if f.Hollow == nil || f.Resurvey.Survey != nil || f.compared && f.Survey.Survey != nil && f.Survey.Gap == f.Hollow.Gap {
		return
	}
	f.compared = true
	solids := slices.DeleteFunc(slices.Clone(f.pieces), func(p hydro.Piece) bool { return p.Air != hydro.Solid })
	if !f.Survey.Of(solids, f.Hollow.Gap) {
		f.Resurvey = Survey{Survey: NewSurvey(solids, f.Hollow.Gap)}
	}
}

// AdvanceSurvey does a tick's share of the work.
func (f *Floater) AdvanceSurvey() {
	next := &f.Resurvey
	if next.Survey == nil {
		return
	}
	if f.Survey.Survey == nil {
		next.Age = next.Finish().Steps
	}
	for next.Steps < next.Age && !next.Done() {
		next.Step()
	}
	if next.Done() && next.Age >= next.Steps {
		f.adoptSurvey()
		return
	}
	next.Age++
	if next.Steps < next.Age {
		next.Step()
	}
}

// adoptSurvey moves the water of each old compartment to the new one that is most like it.
func (f *Floater) adoptSurvey() {
	if f.Survey.Survey != nil {
		var old [MaxFound]Bilge
		for i, bilge := range &f.Hollow.Bilges {
			old[i] = *bilge
			*bilge = Bilge{}
		}
		for i, c := range f.Survey.Compartments {
			if old[i].Water == 0 {
				continue
			}
			if heir := f.Resurvey.Heir(c); heir >= 0 {
				bilge := f.Hollow.Bilges[heir]
				bilge.Water += old[i].Water
				bilge.Swamped = bilge.Swamped || old[i].Swamped
			}
		}
	}
	f.Survey = f.Resurvey
	f.Resurvey = Survey{}
	f.stale = true
}
