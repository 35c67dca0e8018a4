package buoyancy

import (
	"cmp"
	"slices"

	"github.com/clinker-physics/clinker/components"
	"github.com/clinker-physics/clinker/internal/check"
	"github.com/clinker-physics/clinker/internal/geom"
	"github.com/clinker-physics/clinker/internal/hydro"
	"github.com/clinker-physics/clinker/internal/shape"
	"github.com/clinker-physics/clinker/internal/survey"
	"github.com/clinker-physics/clinker/internal/water"
	"github.com/clinker-physics/clinker/systems/internal/assets"
	"github.com/clinker-physics/clinker/systems/internal/store"
)

// state is the system in a snapshot.
// Flood water is in components, as far as they have room for it, and a hull follows from its parts.
type state struct {
	assets    assets.Slots // that the surveys' hulls were held under
	waters    []savedWater
	floaters  []savedFloater // by key
	splashes  []savedSplash
	swampings []savedSwamping
	wind      geom.Vec3
}

type savedWater struct {
	key uint64
	water.Spec
}

type savedFloater struct {
	key uint64
	water.Immersion
	paid     int
	interior *savedInterior
}

type savedInterior struct {
	survey, resurvey savedSurvey
	reach            geom.Box  // These two are only for queries.
	levels           []float64 // by compartment
}

// savedSurvey has what it takes to make a survey again. Its Gap is zero if there is none.
type savedSurvey struct {
	survey.Settings
	age     int
	since   uint64
	further []water.Bilge

	solids *water.Form   // This also keeps what has been worked out from them.
	stored []storedPiece // in its place, if the snapshot has been stored
}

// storedPiece has either a shape, which may name geometry of the snapshot's, or geometry of its own.
type storedPiece struct {
	pose  geom.Pose
	shape components.Shape
	own   shape.Shape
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
	saved := state{wind: s.world.Wind, floaters: make([]savedFloater, 0, len(s.active))}
	for i := range s.waters.now {
		saved.waters = append(saved.waters, savedWater{s.waters.now[i].Key, s.waters.now[i].Spec})
	}
	for _, f := range s.floaters.all {
		hasInterior := f.Interior != nil && (f.Survey.Search != nil || len(f.Levels) > 0)
		if !s.floaters.current(f) || !hasInterior && f.Paid == 0 && f.Immersion == (water.Immersion{}) {
			continue
		}
		floater := savedFloater{key: f.key, Immersion: f.Immersion, paid: f.Paid}
		if hasInterior {
			floater.interior = &savedInterior{saveSurvey(f.Survey), saveSurvey(f.Resurvey), f.Reach, slices.Clone(f.Levels)}
		}
		if hasInterior && saved.assets == nil {
			saved.assets = s.parts.Assets.Save()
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

func saveSurvey(v water.Survey) savedSurvey {
	if v.Search == nil {
		return savedSurvey{}
	}
	return savedSurvey{Settings: v.Settings, age: v.Age, since: v.Since, further: slices.Clone(v.Further), solids: v.Solids}
}

func (s *System) restore(saved state) {
	s.waters.now, s.waters.before = s.waters.now[:0], s.waters.before[:0]
	for i := range saved.waters {
		w := &saved.waters[i]
		s.waters.add(w.key, s.engine.Entity(w.key), &w.Spec)
	}
	slices.SortFunc(s.waters.now, func(a, b water.Water) int { return cmp.Compare(a.Key, b.Key) })
	s.world.Waters.Set(s.waters.now)
	s.events = Events{make([]SplashEvent, 0, cap(s.events.Splashes)), make([]SwampingEvent, 0, cap(s.events.Swampings))}
	for _, e := range saved.splashes {
		s.events.Splashes = append(s.events.Splashes, SplashEvent{s.engine.Entity(e.key), e.enter, e.speed})
	}
	for _, e := range saved.swampings {
		s.events.Swampings = append(s.events.Swampings, SwampingEvent{s.engine.Entity(e.key), e.compartment})
	}
	s.world.Wind = saved.wind
	s.active = s.active[:0]
	s.restoreFloaters(saved.floaters)
	s.restoreLevels(saved.floaters)
}

func (s *System) restoreFloaters(saved []savedFloater) {
	s.interiors.read()
	for _, f := range s.floaters.all {
		f.Immersion = water.Immersion{}
		f.Paid = 0
		if f.Interior != nil {
			f.Survey, f.Resurvey = water.Survey{}, water.Survey{}
		}
	}
	for i := range saved {
		from := &saved[i]
		entity := s.engine.Entity(from.key)
		if entity.IsZero() {
			continue
		}
		f := s.floaters.ofEntity(entity)
		f.Immersion = from.Immersion
		f.Paid = from.paid
		if b := s.parts.Folder.BodyOf(entity); b != nil && b.Tag == store.TagOf(entity) {
			f.Body = b
		}
		if from.interior != nil {
			s.interiors.list(f) // It may have been edited just before the save, and then the next tick will let it go.
			f.Survey = s.revive(&from.interior.survey, true)
			f.Resurvey = s.revive(&from.interior.resurvey, false)
		}
	}
	s.baker.RunSurveys()
}

func (s *System) revive(v *savedSurvey, done bool) water.Survey {
	if v.Gap == 0 {
		return water.Survey{}
	}
	var pieces []hydro.Piece
	if v.solids != nil {
		pieces = v.solids.Pieces
	}
	for _, p := range v.stored {
		var fault check.First
		read := p.own
		if read.Kind == shape.None {
			read = s.parts.Assets.Read(&p.shape, 1, &fault)
		}
		if fault.Err == nil && read.HasVolume() { // The first release did not store a hull that had been released.
			pieces = append(pieces, hydro.Piece{Pose: p.pose, Shape: read})
		}
	}
	return water.Survey{Search: s.baker.Revive(pieces, v.Settings, done), Age: v.age, Since: v.since, Further: slices.Clone(v.further)}
}

// restoreLevels makes queries answer as they did.
func (s *System) restoreLevels(saved []savedFloater) {
	s.hosts = s.hosts[:0]
	for _, f := range s.interiors.hosts {
		_, hadInterior := slices.BinarySearchFunc(saved, f.key, func(from savedFloater, key uint64) int {
			return cmp.Compare(from.key, key)
		})
		if hadInterior && (f.Hollow != nil || f.Survey.Search == nil) {
			s.hosts = append(s.hosts, &f.Floater)
			s.baker.Order(&f.Floater)
		}
	}
	s.baker.Bake()
	s.parts.Team.For(len(s.hosts), 8, s.findLevels)
	for _, from := range saved {
		entity := s.engine.Entity(from.key)
		if entity.IsZero() {
			continue
		}
		switch f := s.floaters.ofEntity(entity); {
		case from.interior != nil:
			f.SetLevels(from.interior.reach, from.interior.levels)
		case f.Interior != nil:
			f.SetLevels(geom.Nowhere, nil)
		}
	}
	s.world.SetHosts(s.hosts)
}
