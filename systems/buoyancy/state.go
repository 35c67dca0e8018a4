package buoyancy

import (
	"cmp"
	"slices"

	"github.com/clinker-physics/clinker/components"
	"github.com/clinker-physics/clinker/internal/check"
	"github.com/clinker-physics/clinker/internal/geom"
	"github.com/clinker-physics/clinker/internal/hydro"
	"github.com/clinker-physics/clinker/internal/water"
	"github.com/clinker-physics/clinker/systems/internal/store"
)

// state is the system in a snapshot. Flood water is in components, and a hull follows from its parts.
type state struct {
	from      *System // whose surveys these are
	waters    []savedWater
	floaters  []savedFloater // by key
	splashes  []savedSplash
	swampings []savedSwamping
}

type savedWater struct {
	key uint64
	water.Spec
}

type savedFloater struct {
	key uint64
	water.Immersion
	interior *savedInterior
}

type savedInterior struct {
	survey, resurvey savedSurvey
	reach            geom.Box  // These two are only for queries.
	levels           []float64 // by compartment
}

// savedSurvey has what it takes to make a survey again, and the survey itself until it is stored.
type savedSurvey struct {
	water.Survey
	parts []surveyedPart
	gap   float64 // zero if there is no survey
}

type surveyedPart struct {
	key   uint64
	pose  geom.Pose
	shape components.Shape
}

type savedSplash struct {
	key   uint64
	enter bool
	speed float64
}

type savedSwamping struct {
	key         uint64
	compartment int
}

func (s *System) save() state {
	saved := state{from: s, floaters: make([]savedFloater, 0, len(s.active))}
	for i := range s.waters.now {
		saved.waters = append(saved.waters, savedWater{s.waters.now[i].Key, s.waters.now[i].Spec})
	}
	for _, f := range s.floaters.all {
		hasInterior := f.Survey.Survey != nil || len(f.Levels) > 0
		if !s.floaters.current(f) || !hasInterior && f.Immersion == (water.Immersion{}) {
			continue
		}
		floater := savedFloater{key: f.key, Immersion: f.Immersion}
		if hasInterior {
			floater.interior = &savedInterior{s.saveSurvey(f, f.Survey), s.saveSurvey(f, f.Resurvey), f.Reach, slices.Clone(f.Levels)}
		}
		saved.floaters = append(saved.floaters, floater)
	}
	slices.SortFunc(saved.floaters, func(a, b savedFloater) int { return cmp.Compare(a.key, b.key) })
	for _, e := range s.events.Splashes {
		saved.splashes = append(saved.splashes, savedSplash{s.engine.Key(e.Body), e.Enter, e.Speed})
	}
	for _, e := range s.events.Swampings {
		saved.swampings = append(saved.swampings, savedSwamping{s.engine.Key(e.Body), e.Compartment})
	}
	return saved
}

// saveSurvey describes a survey's parts once, however many snapshots it is in.
func (s *System) saveSurvey(f *floater, survey water.Survey) savedSurvey {
	if survey.Survey == nil {
		return savedSurvey{}
	}
	for _, known := range f.described {
		if known.Survey.Survey == survey.Survey {
			known.Age = survey.Age
			return known
		}
	}
	saved := savedSurvey{Survey: survey, gap: survey.Gap}
	for _, p := range survey.Pieces {
		saved.parts = append(saved.parts, surveyedPart{p.Key, p.Pose, s.parts.Assets.Describe(&p.Shape)})
	}
	f.described = [2]savedSurvey{f.described[1], saved}
	return saved
}

func (s *System) restore(saved state) {
	s.waters.now, s.waters.before = s.waters.now[:0], s.waters.before[:0]
	for i := range saved.waters {
		w := &saved.waters[i]
		s.waters.add(w.key, s.engine.Entity(w.key), &w.Spec)
	}
	s.events = Events{make([]SplashEvent, 0, cap(s.events.Splashes)), make([]SwampingEvent, 0, cap(s.events.Swampings))}
	for _, e := range saved.splashes {
		s.events.Splashes = append(s.events.Splashes, SplashEvent{s.engine.Entity(e.key), e.enter, e.speed})
	}
	for _, e := range saved.swampings {
		s.events.Swampings = append(s.events.Swampings, SwampingEvent{s.engine.Entity(e.key), e.compartment})
	}
	s.restoreFloaters(&saved)
	s.showWorld()
}

func (s *System) restoreFloaters(saved *state) {
	s.interiors.read()
	restored := make(map[*floater]bool, len(saved.floaters))
	for i := range saved.floaters {
		from := &saved.floaters[i]
		entity := s.engine.Entity(from.key)
		if entity.IsZero() {
			continue
		}
		f := s.floaters.ofEntity(entity)
		if b := s.parts.Folder.BodyOf(entity); b != nil && b.Tag == store.TagOf(entity) {
			f.Body = b
		}
		restored[f] = true
		f.Immersion = from.Immersion
		if from.interior == nil {
			f.SetSurveys(water.Survey{}, water.Survey{})
		} else {
			s.restoreInterior(f, from.interior, saved.from == s)
		}
	}
	for _, f := range s.floaters.all {
		if !restored[f] {
			f.Immersion = water.Immersion{}
			f.SetSurveys(water.Survey{}, water.Survey{})
		}
	}
}

func (s *System) restoreInterior(f *floater, saved *savedInterior, ours bool) {
	revive := func(v *savedSurvey) water.Survey {
		if v.gap == 0 || ours { // Another system may still be at work on one of its own.
			return v.Survey
		}
		pieces := s.piecesOf(v)
		if f.Survey.Of(pieces, v.gap) {
			return water.Survey{Survey: f.Survey.Survey, Age: v.Age}
		}
		return water.Survey{Survey: water.NewSurvey(pieces, v.gap), Age: v.Age}
	}
	f.SetSurveys(revive(&saved.survey), revive(&saved.resurvey))
	if f.Survey.Survey != nil {
		f.Survey.Finish()
	}
	if !f.isHost { // It was edited just before the save, and the next tick will let it go.
		s.interiors.hosts = append(s.interiors.hosts, f)
	} else if f.Hollow != nil || f.Survey.Survey == nil {
		s.workers[0].FindLevels(&f.Floater)
	}
	f.Reach = saved.reach
	f.Levels = append(f.Levels[:0], saved.levels...)
	for i := range min(len(f.Compartments), len(f.Levels)) {
		f.Compartments[i].Level = f.Levels[i]
	}
}

// piecesOf leaves out a part whose hull has been released. Its survey is about to be done again.
func (s *System) piecesOf(v *savedSurvey) (pieces []hydro.Piece) {
	for _, p := range v.parts {
		var fault check.First
		if read := s.parts.Assets.Read(&p.shape, 1, &fault); fault.Err == nil && read.IsConvex() {
			pieces = append(pieces, hydro.Piece{Key: p.key, Pose: p.pose, Shape: read})
		}
	}
	return pieces
}
