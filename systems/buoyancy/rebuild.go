package buoyancy

import (
	"slices"

	"github.com/clinker-physics/clinker/internal/body"
	"github.com/clinker-physics/clinker/internal/geom"
	"github.com/clinker-physics/clinker/internal/water"
	"github.com/clinker-physics/clinker/systems/internal/store"
)

// rebuilding is what the system notes of bodies that are about to be merged or taken apart.
type rebuilding struct {
	follower
	merged    *floater // the body that joins another, if any
	holds     []water.Hold
	wet       bool
	surface   float64 // of the pieces of the body that goes on
	bringsAir bool    // The one that joins has compartments.
}

// follower is the system as a [rebuild.Follower].
type follower struct{ *System }

func (s follower) Follow(before ...*body.Body) func(after ...*body.Body) {
	r := &rebuilding{follower: s}
	for i, b := range before {
		f := s.floaters.of(b)
		r.wet = r.wet || f.Wet
		if hold, surveyed := r.holdOf(f); surveyed {
			r.holds = append(r.holds, hold)
		}
		if i > 0 {
			r.merged = f
			r.bringsAir = r.hasAir(b)
		}
	}
	r.surface = surfaceOf(before[0])
	return r.conclude
}

// holdOf surveys a body only if there is water aboard to be placed.
func (r *rebuilding) holdOf(f *floater) (water.Hold, bool) {
	h := r.interiors.soundHollow(f.entity)
	if h == nil {
		return water.Hold{}, false
	}
	hollow := hollowOf(h)
	surveyed := f.Interior != nil && f.Survey.Search != nil
	switch {
	case surveyed && (hollow.Flooded() || f.Survey.Flooded()):
		return hollow.Hold(f.Body.Pose(), f.Survey.Found, f.Survey.Further), true
	case !hollow.Flooded():
		return water.Hold{}, false
	}
	return hollow.Hold(f.Body.Pose(), r.baker.Find(r.interiors.loading(f.Body).Pieces, &hollow, false), nil), true
}

// hasAir reports whether a body has any compartment.
func (r *rebuilding) hasAir(b *body.Body) bool {
	return len(r.interiors.loading(b).Aboard) > 0 || r.Encloses(b)
}

func (s follower) Encloses(b *body.Body) bool {
	l := s.interiors.loading(b)
	return l.Hollow != nil && (l.Hollow.Flooded() || len(s.baker.Find(l.Pieces, l.Hollow, true).Compartments) > 0)
}

func surfaceOf(b *body.Body) (area float64) {
	for _, part := range b.Parts {
		if part.Displaces {
			half := part.Shape.Core().Half().Add(geom.Splat(part.Shape.Radius()))
			area += half.Dot(geom.Vec3{X: half.Y, Y: half.Z, Z: half.X})
		}
	}
	return area
}

func (r *rebuilding) conclude(after ...*body.Body) {
	for _, b := range after { // A piece that was in the water makes no splash.
		if f := r.floaters.of(b); !f.Wet {
			f.Wet = r.wet && r.world.Waters.Meet(water.Bounds(b, nil))
		}
	}
	if r.merged != nil {
		r.interiors.drop(r.merged)
		r.merged.Immersion = water.Immersion{}
	}
	// To gain or lose a few planks is an edit like any other, and its survey can take its time.
	const few = 0.05
	lost := r.surface - surfaceOf(after[0])
	if r.bringsAir || lost > few*r.surface || slices.ContainsFunc(after[1:], r.hasAir) {
		r.resurvey(after)
	}
}

// resurvey finds the bodies' compartments at once, and gives each the water that lies in it.
func (r *rebuilding) resurvey(bodies []*body.Body) {
	defer r.parts.Team.Rest()
	var floods []water.Flood
	for i := range r.holds {
		floods = append(floods, r.holds[i].Floods()...)
	}
	r.baker.NewRound()
	var hosts, hollows []*water.Floater
	for _, b := range bodies {
		f := r.floaters.of(b)
		if !r.interiors.readBody(f) {
			if h := r.interiors.soundHollow(f.entity); h != nil {
				clear(h.Bilges[:])
			}
			continue
		}
		hosts = append(hosts, &f.Floater)
		if f.Hollow != nil {
			r.baker.BeginSurvey(&f.Floater, len(floods) > 0 && r.baker.Encloses(&f.Floater))
			hollows = append(hollows, &f.Floater)
		}
	}
	r.baker.RunSurveys()
	water.Pour(floods, hollows...)
	for _, f := range hosts {
		r.baker.Pay(f)
		r.baker.Order(f)
	}
	r.baker.Bake()
	for _, f := range hosts {
		r.workers[0].FindLevels(f)
		r.world.AddHost(f)
		r.parts.Folder.MarkDirty(store.EntityOf(f.Body.Tag))
	}
}
