package water

import (
	"cmp"
	"slices"

	"github.com/clinker-physics/clinker/internal/hydro"
	"github.com/clinker-physics/clinker/internal/survey"
)

// A hollow body's first survey is done at once, so that it does not sink while it is made. If many come in one tick,
// most get a rough one. Later surveys wait their turn, and then take a step a tick.
const (
	firstSurveysPerTick = 3 // that are not rough
	surveyStepsPerTick  = 2
)

// Survey is a search for compartments, and how far it has come for one body.
type Survey struct {
	*Search // nil if there is none
	// Age is the steps that it has been given. After a rollback, or for an equal hull, the work is further on than that.
	Age   int
	Since uint64 // the tick in which it began to wait
	// Further is the water in the compartments that the component has no bilge for. It may be shorter than they are many.
	Further []Bilge
}

// surveying is the baker's lists of surveys.
type surveying struct {
	admitted []Subject  // for a first survey in this round
	queue    []*Floater // those with a survey under way
	stepping []Subject
	tasks    []surveyTask
	taskOf   map[*Search]int
	runSome  func(worker, start, end int)
}

// surveyTask brings a search to some number of steps.
type surveyTask struct {
	search *Search
	steps  int
}

const allSteps = 1 << 30

func (s *surveying) init() {
	s.taskOf = map[*Search]int{}
	s.runSome = func(_, start, end int) {
		for _, task := range s.tasks[start:end] {
			for task.search.Steps < task.steps && !task.search.Done() {
				task.search.Step()
			}
		}
	}
}

func (s *surveying) want(search *Search, steps int) {
	if search.Done() {
		return
	}
	i, listed := s.taskOf[search]
	if !listed {
		i = len(s.tasks)
		s.taskOf[search] = i
		s.tasks = append(s.tasks, surveyTask{search: search})
	}
	s.tasks[i].steps = max(s.tasks[i].steps, steps)
}

// RunSurveys does the work on surveys that has been asked for.
func (b *Baker) RunSurveys() {
	s := &b.surveying
	b.team.For(len(s.tasks), 1, s.runSome)
	clear(s.taskOf)
	clear(s.tasks)
	s.tasks = s.tasks[:0]
}

// admit reports whether a subject is in a list, adding it if there is room.
func admit(list *[]Subject, subject Subject, room int) bool {
	if slices.Contains(*list, subject) {
		return true
	}
	if len(*list) == room {
		return false
	}
	*list = append(*list, subject)
	return true
}

func (h *Hollow) settings() survey.Settings {
	return survey.Settings{Gap: h.Gap, FitGap: h.FitGap, Up: h.Up, Most: MaxFound, Divide: true}
}

func (b *Baker) solidsOf(form *Form) *Form {
	isAir := func(p hydro.Piece) bool { return p.Air != hydro.Solid }
	if !slices.ContainsFunc(form.Pieces, isAir) {
		return form
	}
	b.pieces = slices.DeleteFunc(append(b.pieces[:0], form.Pieces...), isAir)
	return b.forms.of(b.pieces)
}

// subjectOf returns what a survey of a hollow body would now be of.
func (b *Baker) subjectOf(f *Floater) Subject {
	if f.solids == nil {
		f.solids = b.solidsOf(f.form)
	}
	return Subject{f.solids, f.Hollow.settings()}
}

// Revive returns the search that a snapshot describes. If it was done, the next [Baker.RunSurveys] finishes it.
func (b *Baker) Revive(solids []hydro.Piece, settings survey.Settings, done bool) *Search {
	search := b.forms.of(solids).search(settings)
	if done {
		b.surveying.want(search, allSteps)
	}
	return search
}

// BeginSurvey gives a hollow body its first survey, which the next [Baker.RunSurveys] finishes. It is a rough one
// if too many have come before it, unless it must be fine.
func (b *Baker) BeginSurvey(f *Floater, fine bool) {
	subject := b.subjectOf(f)
	trivial := survey.Trivial(subject.Solids.Pieces)
	waits := !fine && !trivial && !admit(&b.surveying.admitted, subject, firstSurveysPerTick)
	subject.Rough = waits && b.roughHoldsWater(f)
	f.Survey = Survey{Search: subject.Solids.search(subject.Settings)}
	f.Resurvey = Survey{}
	b.surveying.want(f.Survey.Search, allSteps)
}

// roughHoldsWater reports whether a rough survey is sure to put any water aboard where a fine one would.
func (b *Baker) roughHoldsWater(f *Floater) bool {
	if !f.Hollow.Flooded() {
		return true
	}
	const margin = 1.25 // for its error in a volume
	rooms := b.Find(f.form.Pieces, f.Hollow, true).Compartments
	if slices.ContainsFunc(rooms, func(c *hydro.Compartment) bool { return len(c.Passages) > 0 }) {
		return false
	}
	for i, bilge := range &f.Hollow.Bilges {
		switch {
		case bilge.Water == 0:
		case i >= len(rooms), margin*bilge.Water > rooms[i].Capacity:
			return false
		case i > 0 && margin*rooms[i].Capacity > rooms[i-1].Capacity:
			return false
		case i+1 < len(rooms) && margin*rooms[i+1].Capacity > rooms[i].Capacity:
			return false
		}
	}
	return true
}

// Find surveys some pieces at once, apart from any body.
func (b *Baker) Find(pieces []hydro.Piece, h *Hollow, rough bool) *hydro.Found {
	settings := h.settings()
	settings.Rough = rough
	return b.solidsOf(b.forms.of(pieces)).search(settings).Finish().Found
}

// Encloses reports, by a rough survey, whether a hollow body has any compartment.
func (b *Baker) Encloses(f *Floater) bool {
	return len(b.Find(f.form.Pieces, f.Hollow, true).Compartments) > 0
}

// Survey does a tick's share of the surveys of some bodies, which are in order of keys.
func (b *Baker) Survey(hosts []*Floater, tick uint64) {
	s := &b.surveying
	s.queue = s.queue[:0]
	for _, f := range hosts {
		if f.Hollow == nil {
			continue
		}
		if f.Survey.Search == nil {
			b.BeginSurvey(f, false)
		}
		if subject := b.subjectOf(f); f.Resurvey.Search == nil && f.Survey.Subject != subject {
			f.Resurvey = Survey{Search: subject.Solids.search(subject.Settings), Since: tick}
		}
		if f.Resurvey.Search != nil {
			s.queue = append(s.queue, f)
		}
	}
	s.choose()
	b.RunSurveys()
	for _, f := range s.queue {
		if next := &f.Resurvey; next.Done() && next.Age >= next.Steps {
			f.adoptSurvey()
		} else {
			next.Age++
		}
	}
}

// choose leaves in the queue those that get a step: the edited before those that are only rough, and then the oldest.
func (s *surveying) choose() {
	slices.SortStableFunc(s.queue, func(a, b *Floater) int {
		switch {
		case a.Survey.Rough == b.Survey.Rough:
			return cmp.Compare(a.Resurvey.Since, b.Resurvey.Since)
		case a.Survey.Rough:
			return 1
		}
		return -1
	})
	s.stepping = s.stepping[:0]
	waits := func(f *Floater) bool { return !admit(&s.stepping, f.Resurvey.Subject, surveyStepsPerTick) }
	s.queue = slices.DeleteFunc(s.queue, waits)
	for _, f := range s.queue {
		s.want(f.Resurvey.Search, f.Resurvey.Age+1)
	}
}

func (f *Floater) adoptSurvey() {
	hold := f.Hollow.Hold(f.Body.Pose(), f.Survey.Found, f.Survey.Further)
	f.Survey = f.Resurvey
	f.Resurvey = Survey{}
	Pour(hold.Floods(), f)
}
