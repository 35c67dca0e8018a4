package buoyancy

import (
	"cmp"
	"errors"
	"fmt"
	"math"

	"github.com/clinker-physics/clinker/components"
	"github.com/clinker-physics/clinker/internal/body"
	"github.com/clinker-physics/clinker/internal/check"
	"github.com/clinker-physics/clinker/internal/format"
	"github.com/clinker-physics/clinker/internal/geom"
	"github.com/clinker-physics/clinker/internal/survey"
	"github.com/clinker-physics/clinker/internal/water"
	"github.com/clinker-physics/clinker/systems/internal/assets"
)

func (s *state) store() *format.Buoyancy {
	stored := format.Buoyancy{Wind: s.wind.Array()}
	var held assets.Table
	held.Restore(s.assets)
	for i := range s.waters {
		stored.Waters = append(stored.Waters, s.waters[i].store())
	}
	for _, f := range s.floaters {
		stored.Floaters = append(stored.Floaters, format.Floater{
			Key: f.key, Moment: f.Moment.Array(), Displaced: f.Displaced, Speed: f.Speed, Wet: f.Wet,
			Baked: f.paid + 1, Interior: f.interior.store(&held),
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
	s := state{wind: geom.V(stored.Wind)}
	for i := range stored.Waters {
		loaded, err := loadWater(&stored.Waters[i])
		if err != nil {
			return nil, err
		}
		s.waters = append(s.waters, loaded)
	}
	for _, f := range stored.Floaters {
		immersion := water.Immersion{Moment: geom.V(f.Moment), Displaced: f.Displaced, Speed: f.Speed, Wet: f.Wet}
		interior, err := loadInterior(f.Interior)
		if err != nil {
			return nil, fmt.Errorf("%w: %w", format.ErrDamaged, err)
		}
		paid := min(f.Baked-1, math.MaxInt32)
		if paid < 0 {
			paid = math.MaxInt32
		}
		s.floaters = append(s.floaters, savedFloater{f.Key, immersion, paid, interior})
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
	return format.SeenWater{Key: w.key, Water: stored, Amplitude: w.Amplitude, River: storeRiver(w.River)}
}

func loadWater(seen *format.SeenWater) (savedWater, error) {
	w := &seen.Water
	spec := water.Spec{Level: w.Level, Density: w.Density, Current: geom.V(w.Current), Pool: w.Pool, Amplitude: seen.Amplitude}
	for i, wave := range &w.Waves {
		spec.Waves[i] = wave
	}
	river, err := loadRiver(seen.River)
	spec.River = river
	return savedWater{seen.Key, spec}, err
}

func (in *savedInterior) store(held *assets.Table) *format.Interior {
	if in == nil {
		return nil
	}
	return &format.Interior{
		Survey: in.survey.store(held), Resurvey: in.resurvey.store(held),
		Min: in.reach.Min.Array(), Max: in.reach.Max.Array(), Levels: in.levels,
	}
}

func loadInterior(in *format.Interior) (*savedInterior, error) {
	if in == nil {
		return nil, nil
	}
	done, doneErr := loadSurvey(&in.Survey)
	next, nextErr := loadSurvey(&in.Resurvey)
	if done.Gap == 0 && next.Gap != 0 {
		return nil, errors.New("a hull has a second survey and no first")
	}
	reach := geom.Box{Min: geom.V(in.Min), Max: geom.V(in.Max)}
	return &savedInterior{survey: done, resurvey: next, reach: reach, levels: in.Levels}, errors.Join(doneErr, nextErr)
}

func (v *savedSurvey) store(held *assets.Table) format.Survey {
	stored := format.Survey{Gap: v.Gap, Up: v.Up.Array(), Rough: v.Rough, Age: v.age, Since: v.since}
	stored.FitGap, stored.Divide = v.FitGap, v.Divide
	for _, bilge := range v.further {
		stored.Further = append(stored.Further, format.Bilge(bilge))
	}
	if v.solids == nil {
		return stored
	}
	for _, p := range v.solids.Pieces {
		described := held.Describe(&p.Shape)
		part := format.SurveyedPart{
			Position: p.Pose.Position.Array(), Rotation: p.Pose.Rotation.Array(),
			Shape: format.Shape{Kind: uint8(described.Kind), Size: described.Size, Handle: described.Handle},
		}
		if assets.IdentityOf(&p.Shape) != (assets.Identity{}) && held.Get(described) == nil {
			released := assets.StoreShape(p.Shape)
			part.Points, part.Triangles = released.Points, released.Triangles
		}
		stored.Parts = append(stored.Parts, part)
	}
	return stored
}

var errImplausible = errors.New("a hull has parts that no body could have")

// loadSurvey leaves the shapes that have handles to be checked when they are read.
func loadSurvey(stored *format.Survey) (savedSurvey, error) {
	v := savedSurvey{age: stored.Age, since: stored.Since}
	if stored.Gap == 0 {
		return v, nil
	}
	up := cmp.Or(geom.V(stored.Up), geom.Axis(1))
	v.Settings = survey.Settings{Gap: stored.Gap, FitGap: stored.FitGap, Up: up, Most: water.MaxBilges, Rough: stored.Rough}
	// An undivided survey is made again as it was, so the next one can tell where its water lies.
	if stored.Divide {
		v.Divide, v.Most = true, water.MaxFound
	}
	for _, bilge := range stored.Further {
		var fault check.First
		checkBilge(&fault, "water", "pressure", new(components.Bilge(bilge)))
		if fault.Err != nil {
			return v, fmt.Errorf("a compartment's %s: %w", fault.Field, fault.Err)
		}
		v.further = append(v.further, water.Bilge(bilge))
	}
	if !(v.Gap > 0 && v.Gap <= maxGap && math.Abs(v.Up.LenSq()-1) < 1e-3) {
		return v, errImplausible
	}
	for _, p := range stored.Parts {
		piece := storedPiece{
			pose:  geom.Pose{Position: geom.V(p.Position), Rotation: geom.QuatOf(p.Rotation)},
			shape: components.Shape{Kind: components.ShapeKind(p.Shape.Kind), Size: p.Shape.Size, Handle: p.Shape.Handle},
		}
		if q := piece.pose.Rotation; !piece.pose.Position.Within(body.MaxSize) || !(math.Abs(q.Dot(q)-1) < 1e-3) {
			return v, errImplausible
		}
		if p.Points != nil {
			var own assets.Table
			var fault check.First
			if err := own.Load([]format.Geometry{{Points: p.Points, Triangles: p.Triangles, Generation: 1}}); err != nil {
				return v, err
			}
			piece.shape.Handle = components.Handle{Generation: 1}
			piece.own = own.Read(&piece.shape, 1, &fault)
			if fault.Err != nil {
				return v, fault.Err
			}
		}
		v.stored = append(v.stored, piece)
	}
	return v, nil
}
