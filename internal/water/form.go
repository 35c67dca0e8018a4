package water

import (
	"hash/maphash"
	"slices"
	"weak"

	"github.com/clinker-physics/clinker/internal/geom"
	"github.com/clinker-physics/clinker/internal/hydro"
	"github.com/clinker-physics/clinker/internal/survey"
)

// Form is a list of pieces, and what has been worked out from them. Bodies with equal pieces have the same one.
// All that it keeps follows from the pieces, so whether something is kept changes no result.
type Form struct {
	Pieces []hydro.Piece // never changed
	bounds geom.Box

	priced   int // zero until it is needed
	carving  *hydro.Carving
	hulls    []madeHull // the latest few
	searches []*Search  // likewise

	round   uint64     // of the baker, in which the next two were set
	paid    int        // the most pieces that any of its bodies has paid for
	waiting []*Floater // for their hulls
}

// kept is how many hulls or searches a form keeps.
const kept = 3

func keep[T any](latest []T, made T) []T {
	if len(latest) == kept {
		latest = slices.Delete(latest, 0, 1)
	}
	return append(latest, made)
}

// recipe is all that a hull is made from.
type recipe struct {
	form    *Form
	found   *hydro.Found
	standIn bool
}

type madeHull struct {
	recipe
	hull *hydro.Hull
}

// hull may run on any worker, for one recipe of a form at a time.
func (r recipe) hull(scratch *hydro.Scratch) *hydro.Hull {
	f := r.form
	if i := slices.IndexFunc(f.hulls, func(made madeHull) bool { return made.recipe == r }); i >= 0 {
		return f.hulls[i].hull
	}
	made := madeHull{recipe: r}
	if r.standIn {
		made.hull = hydro.StandIn(f.Pieces, r.found)
	} else {
		made.hull = f.carving.Hull(r.found, scratch)
		f.hulls = slices.DeleteFunc(f.hulls, func(old madeHull) bool { return old.standIn })
	}
	f.hulls = keep(f.hulls, made)
	return made.hull
}

// beginCarving starts from what has been done for an earlier form, which may be nil.
func (f *Form) beginCarving(earlier *Form) {
	switch {
	case f.carving != nil:
	case earlier == nil:
		f.carving = hydro.NewCarving(f.Pieces, nil)
	default:
		f.carving = hydro.NewCarving(f.Pieces, earlier.carving)
	}
}

// Search is a survey, and what it is of.
type Search struct {
	*survey.Survey
	Subject
}

// Subject is all that a survey depends on.
type Subject struct {
	Solids *Form
	survey.Settings
}

func (f *Form) search(settings survey.Settings) *Search {
	if i := slices.IndexFunc(f.searches, func(s *Search) bool { return s.Settings == settings }); i >= 0 {
		return f.searches[i]
	}
	made := &Search{survey.New(f.Pieces, settings), Subject{f, settings}}
	f.searches = keep(f.searches, made)
	return made
}

// library finds the form of some pieces, for as long as anything else holds on to it. The zero value is ready.
type library struct {
	byHash map[uint64][]weak.Pointer[Form]
	tidyAt int // a size of the map
}

var seed = maphash.MakeSeed()

// of copies the pieces if it must.
func (l *library) of(pieces []hydro.Piece) *Form {
	var sum uint64
	for i := range pieces {
		sum = sum*31 + maphash.Comparable(seed, pieces[i])
	}
	for _, known := range l.byHash[sum] {
		if f := known.Value(); f != nil && slices.Equal(f.Pieces, pieces) {
			return f
		}
	}
	f := &Form{Pieces: slices.Clone(pieces), bounds: geom.Nowhere}
	for i := range pieces {
		f.bounds = f.bounds.Union(pieces[i].Bounds())
	}
	if len(l.byHash) >= l.tidyAt {
		l.tidy()
	}
	l.byHash[sum] = append(slices.DeleteFunc(l.byHash[sum], collected), weak.Make(f))
	return f
}

func collected(p weak.Pointer[Form]) bool { return p.Value() == nil }

func (l *library) tidy() {
	const slack = 64
	live := map[uint64][]weak.Pointer[Form]{}
	for sum, forms := range l.byHash {
		if forms := slices.DeleteFunc(forms, collected); len(forms) > 0 {
			live[sum] = forms
		}
	}
	l.byHash = live
	l.tidyAt = 2*len(live) + slack
}
