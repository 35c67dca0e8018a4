package buoyancy

import (
	"cmp"
	"errors"
	"math"
	"slices"

	"github.com/clinker-physics/clinker/components"
	"github.com/clinker-physics/clinker/internal/body"
	"github.com/clinker-physics/clinker/internal/check"
	"github.com/clinker-physics/clinker/internal/geom"
)

// state is the system in a snapshot, and its layout is a part of the snapshot format. Flood water is
// in components, and a hull follows from its parts.
type state struct {
	from      *System `wire:"-"` // whose surveys these are
	waters    []savedWater
	floaters  []savedFloater // by key
	splashes  []savedSplash
	swampings []savedSwamping
}

type savedWater struct {
	key uint64
	components.Water
	amplitude float64
}

type savedFloater struct {
	key uint64
	immersion
	hold *savedHold
}

type savedHold struct {
	survey, resurvey survey
	reach            geom.Box  // These two are only for queries.
	levels           []float64 // by compartment
}

type savedSplash struct {
	key   uint64
	Enter bool
	Speed float64
}

type savedSwamping struct {
	key         uint64
	Compartment int
}

func (s *System) save() state {
	saved := state{from: s, floaters: make([]savedFloater, 0, len(s.active))}
	for i := range s.now {
		saved.waters = append(saved.waters, savedWater{s.now[i].key, s.now[i].Water, s.now[i].amplitude})
	}
	for _, f := range s.all {
		if (f.hasHold() || f.immersion != immersion{}) && s.floaters[f.entity.ID()] == f && s.engine.Key(f.entity) == f.key {
			saved.floaters = append(saved.floaters, savedFloater{f.key, f.immersion, f.saveHold()})
		}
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

func (f *floater) hasHold() bool { return f.survey.Survey != nil || len(f.levels) > 0 }

func (f *floater) saveHold() *savedHold {
	if !f.hasHold() {
		return nil
	}
	return &savedHold{f.survey, f.resurvey, f.reach, slices.Clone(f.levels)}
}

func (s *System) restore(saved state) {
	s.now, s.before, s.events = s.now[:0], s.before[:0], Events{}
	for _, from := range saved.waters {
		w := water{Water: from.Water, key: from.key, entity: s.engine.Entity(from.key)}
		w.readWaves(geom.V(s.engine.Gravity()).Len(), &check.First{})
		w.surface, w.amplitude = s.surfaces[w.entity], from.amplitude
		s.now = append(s.now, w)
	}
	for _, e := range saved.splashes {
		s.events.Splashes = append(s.events.Splashes, SplashEvent{s.engine.Entity(e.key), e.Enter, e.Speed})
	}
	for _, e := range saved.swampings {
		s.events.Swampings = append(s.events.Swampings, SwampingEvent{s.engine.Entity(e.key), e.Compartment})
	}

	s.restoreFloaters(&saved)
}

func (s *System) restoreFloaters(saved *state) {
	had := map[*floater]survey{}
	for _, f := range s.holds {
		had[f] = f.survey
	}
	s.readHolds()
	for _, f := range s.all {
		f.immersion, f.surveys = immersion{}, surveys{}
	}
	for i := range saved.floaters {
		from := &saved.floaters[i]
		if entity := s.engine.Entity(from.key); !entity.IsZero() {
			f := s.recordOf(entity)
			if b, ok := s.engine.Body(entity); ok && b.Entity() == entity {
				f.body = b
			}
			if f.immersion = from.immersion; from.hold != nil {
				s.restoreHold(f, from.hold, had[f], saved.from == s)
			}
		}
	}
	for f, was := range had {
		f.stale = f.stale || f.survey.Survey != was.Survey
	}
}

func (s *System) restoreHold(f *floater, saved *savedHold, had survey, ours bool) {
	revive := func(v survey) survey {
		switch {
		case v.gap == 0:
			return survey{}
		case v.same(&had):
			v.Survey = had.Survey
		case !ours: // Another system may be at work on it.
			return s.started(v)
		}
		return v
	}
	if f.survey, f.resurvey = revive(saved.survey), revive(saved.resurvey); f.survey.Survey != nil {
		f.survey.Finish()
	}
	f.stale = f.stale || f.survey.Survey != had.Survey
	if !f.listed { // It was edited just before the save, and the next tick will let it go.
		s.holds = append(s.holds, f)
	} else if f.hollow != nil || f.survey.Survey == nil {
		s.workers[0].findLevels(f)
	}
	f.reach, f.levels = saved.reach, append(f.levels[:0], saved.levels...)
	for i := range min(len(f.bilges), len(f.levels)) {
		f.bilges[i].level = f.levels[i]
	}
}

// Validate refuses a survey that could not be made.
func (s *state) Validate() error {
	for _, f := range s.floaters {
		if f.hold != nil && (!f.hold.survey.plausible() || !f.hold.resurvey.plausible()) {
			return errors.New("a hull has parts that no body could have")
		}
	}
	return nil
}

func (v *survey) plausible() bool {
	return v.gap >= 0 && v.gap <= maxGap && !slices.ContainsFunc(v.planks, func(p plank) bool {
		size := geom.V(p.shape.Size)
		sides := [...]int{components.BoxShape: 3, components.SphereShape: 1, components.CapsuleShape: 2, components.CylinderShape: 2, components.WedgeShape: 3, components.HullShape: 3}
		return int(p.shape.Kind) >= len(sides) || !size.Within(body.MaxSize/body.MinSize) || !(slices.Min(p.shape.Size[:sides[p.shape.Kind]]) > 0) ||
			!p.pose.Position.Within(body.MaxSize) || !(math.Abs(p.pose.Rotation.Dot(p.pose.Rotation)-1) < 1e-3)
	})
}
