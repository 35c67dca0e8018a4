package buoyancy

import (
	"fmt"
	"math"
	"slices"

	"github.com/clinker-physics/clinker/components"
	"github.com/clinker-physics/clinker/internal/body"
	"github.com/clinker-physics/clinker/internal/format"
	"github.com/clinker-physics/clinker/internal/geom"
	"github.com/clinker-physics/clinker/internal/water"
)

func (s *state) store() *format.Buoyancy {
	var stored format.Buoyancy
	for i := range s.waters {
		stored.Waters = append(stored.Waters, s.waters[i].store())
	}
	for _, f := range s.floaters {
		stored.Floaters = append(stored.Floaters, format.Floater{
			Key: f.key, Moment: f.Moment.Array(), Displaced: f.Displaced, Speed: f.Speed, Wet: f.Wet, Interior: f.interior.store(),
		})
	}
	for _, e := range s.splashes {
		stored.Splashes = append(stored.Splashes, format.Splash{Key: e.key, Enter: e.enter, Speed: e.speed})
	}
	for _, e := range s.swampings {
		stored.Swampings = append(stored.Swampings, format.Swamping{Key: e.key, Compartment: e.compartment})
	}
	return &stored
}

func load(kept *format.Kept) (*state, error) {
	var stored format.Buoyancy
	if err := kept.ReadOwn(&stored); err != nil {
		return nil, err
	}
	var s state
	for i := range stored.Waters {
		s.waters = append(s.waters, loadWater(&stored.Waters[i]))
	}
	for _, f := range stored.Floaters {
		immersion := water.Immersion{Moment: geom.V(f.Moment), Displaced: f.Displaced, Speed: f.Speed, Wet: f.Wet}
		interior := loadInterior(f.Interior)
		if interior != nil && (!interior.survey.plausible() || !interior.resurvey.plausible()) {
			return nil, fmt.Errorf("%w: a hull has parts that no body could have", format.ErrDamaged)
		}
		s.floaters = append(s.floaters, savedFloater{f.Key, immersion, interior})
	}
	for _, e := range stored.Splashes {
		s.splashes = append(s.splashes, savedSplash{e.Key, e.Enter, e.Speed})
	}
	for _, e := range stored.Swampings {
		s.swampings = append(s.swampings, savedSwamping{e.Key, e.Compartment})
	}
	return &s, nil
}

func (w *savedWater) store() format.SeenWater {
	stored := format.Water{Level: w.Level, Density: w.Density, Current: w.Current.Array(), Pool: w.Pool}
	for i, wave := range &w.Waves {
		stored.Waves[i] = wave
	}
	return format.SeenWater{Key: w.key, Water: stored, Amplitude: w.Amplitude}
}

func loadWater(seen *format.SeenWater) savedWater {
	w := &seen.Water
	spec := water.Spec{Level: w.Level, Density: w.Density, Current: geom.V(w.Current), Pool: w.Pool, Amplitude: seen.Amplitude}
	for i, wave := range &w.Waves {
		spec.Waves[i] = wave
	}
	return savedWater{seen.Key, spec}
}

func (in *savedInterior) store() *format.Interior {
	if in == nil {
		return nil
	}
	return &format.Interior{
		Survey: in.survey.store(), Resurvey: in.resurvey.store(),
		Min: in.reach.Min.Array(), Max: in.reach.Max.Array(), Levels: in.levels,
	}
}

func loadInterior(in *format.Interior) *savedInterior {
	if in == nil {
		return nil
	}
	return &savedInterior{
		survey: loadSurvey(&in.Survey), resurvey: loadSurvey(&in.Resurvey),
		reach: geom.Box{Min: geom.V(in.Min), Max: geom.V(in.Max)}, levels: in.Levels,
	}
}

func (v *savedSurvey) store() format.Survey {
	stored := format.Survey{Gap: v.gap, Age: v.Age}
	for _, p := range v.parts {
		stored.Parts = append(stored.Parts, format.SurveyedPart{
			Key: p.key, Position: p.pose.Position.Array(), Rotation: p.pose.Rotation.Array(),
			Shape: format.Shape{Kind: uint8(p.shape.Kind), Size: p.shape.Size, Handle: p.shape.Handle},
		})
	}
	return stored
}

func loadSurvey(stored *format.Survey) savedSurvey {
	v := savedSurvey{Survey: water.Survey{Age: stored.Age}, gap: stored.Gap}
	for _, p := range stored.Parts {
		v.parts = append(v.parts, surveyedPart{
			key: p.Key, pose: geom.Pose{Position: geom.V(p.Position), Rotation: geom.QuatOf(p.Rotation)},
			shape: components.Shape{Kind: components.ShapeKind(p.Shape.Kind), Size: p.Shape.Size, Handle: p.Shape.Handle},
		})
	}
	return v
}

// plausible leaves the shapes to be checked when they are read.
func (v *savedSurvey) plausible() bool {
	return v.gap >= 0 && v.gap <= maxGap && !slices.ContainsFunc(v.parts, func(p surveyedPart) bool {
		return !p.pose.Position.Within(body.MaxSize) || !(math.Abs(p.pose.Rotation.Dot(p.pose.Rotation)-1) < 1e-3)
	})
}
