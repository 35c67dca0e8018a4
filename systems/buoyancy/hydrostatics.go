package buoyancy

import (
	"fmt"
	"math"
	"slices"

	"github.com/clinker-physics/clinker/components"
	"github.com/clinker-physics/clinker/internal/geom"
	"github.com/clinker-physics/clinker/internal/hydro"
	"github.com/clinker-physics/clinker/systems/physics"
	"github.com/go-gl/mathgl/mgl64"
	"github.com/mlange-42/arche/ecs"
)

// Hydrostatics is how a body would float in calm water, upright and free to trim. Up is its own y,
// and its length is along the longer of its own x and z. Points are in its own axes.
type Hydrostatics struct {
	Floats       bool    // If not, only Displacement, the centres and SpareLoad mean anything.
	Displacement float64 // kg: its mass with the water aboard
	Draft        float64 // m, of its lowest buoyant point
	Trim         float64 // rad; positive raises the positive end of its length
	// SpareLoad is how many more kg would bring the water to its lowest rim, or put it under.
	SpareLoad float64

	CenterOfMass, CenterOfBuoyancy mgl64.Vec3 // m
	// MetacentricHeight is in metres, for heeling. If it is negative the body will not stay upright.
	MetacentricHeight float64
	// RightingArms is the righting curve: the lever in metres that opposes a heel of 0, 5, … 180
	// degrees, right-handed about its length. No water is let in or out.
	RightingArms [37]float64
	// FloodingHeel is the least of those heels, in radians, that puts a rim under; π if none does.
	FloodingHeel float64
}

// Hydrostatics reads the game's edits, and works out how a body would float in water of a given
// density; zero is 1000 kg/m³. It needs no Water and no tick. Loose cargo does not count.
func (s *System) Hydrostatics(entity ecs.Entity, density float64) (Hydrostatics, error) {
	if density == 0 {
		density = 1000
	} else if !(density > 0 && density <= 1e6) {
		return Hydrostatics{}, fmt.Errorf("buoyancy: Hydrostatics: density is %g; it must be from 0 to 1e6 kg/m³", density)
	}
	if s.engine.Sync(); s.engine.World().IsLocked() {
		return Hydrostatics{}, fmt.Errorf("buoyancy: Hydrostatics: %w", physics.ErrLocked)
	}
	b, ok := s.engine.Body(entity)
	if !ok {
		return Hydrostatics{}, fmt.Errorf("buoyancy: Hydrostatics: entity %d is not a body, or it is set aside", entity.ID())
	}
	y := s.slip(s.floaterOf(b), density)
	if y.hull == nil || b.Mass() == 0 {
		return Hydrostatics{}, fmt.Errorf("buoyancy: Hydrostatics: entity %d needs a part that is Buoyant and one with Mass", entity.ID())
	}
	return y.survey(), nil
}

// yard tries a body at different attitudes. It keeps apart from the simulation, so that asking
// changes no result.
type yard struct {
	pieces  []hydro.Piece
	hull    *hydro.Hull
	water   []float64 // by compartment
	length  geom.Vec3
	center  geom.Vec3 // of the body's own mass
	own     float64   // the body's own mass, as a volume of water
	total   float64   // and with the water aboard
	density float64
}

func (s *System) slip(f *floater, density float64) *yard {
	frame := frameOf(f.body)
	y := &yard{center: frame.Unapply(geom.V(f.body.CenterOfMass())), own: f.body.Mass() / density, density: density, length: geom.Vec3{X: 1}}
	var solids []hydro.Piece
	for part := range f.body.Parts() {
		described, shaped := part.Shape()
		c := s.compartment.of(part.Entity())
		if !shaped || described.Kind >= components.MeshShape || c == nil && !part.Buoyant() {
			continue
		}
		piece := s.pieceOf(part, airOf(c))
		if y.pieces = append(y.pieces, piece); c == nil {
			solids = append(solids, piece)
		} else {
			y.water = append(y.water, c.Water)
		}
	}
	var survey *hydro.Survey
	if h := s.hollow.of(f.body.Entity()); h != nil {
		if survey = f.survey.Survey; survey == nil || survey.Gap != gapOf(h) || !slices.Equal(survey.Pieces, solids) {
			survey = hydro.NewSurvey(solids, gapOf(h), components.MaxBilges).Finish()
		}
		for i := range survey.Compartments {
			y.water = append(y.water, h.Bilges[i].Water)
		}
	}
	if y.hull = f.baked; f.stale || survey != f.survey.Survey || !slices.Equal(y.pieces, f.pieces) {
		y.hull = f.baker.Bake(y.pieces, survey)
	}
	if y.hull == nil {
		return y
	}
	y.total = y.own
	for i, c := range y.hull.Compartments {
		if y.water[i] = min(y.water[i], c.Capacity); y.water[i] > 0 {
			y.total += y.water[i]
		}
	}
	if half := y.hull.Bounds().Half(); half.Z > half.X {
		y.length = geom.Vec3{Z: 1}
	}
	return y
}

// attitude is the body afloat at one heel and trim.
type attitude struct {
	trim               float64
	surface            geom.Plane
	mass, buoyancy     geom.Vec3 // the centres
	righting, pitching float64   // the levers that oppose heel and trim
}

func (y *yard) at(heel, trim float64) attitude {
	across := y.length.Cross(geom.Vec3{Y: 1})
	turn := geom.Turn(across.Scale(trim)).Mul(geom.Turn(y.length.Scale(heel)))
	a, up := attitude{trim: trim}, turn.Unrotate(geom.Vec3{Y: 1})
	var cut hydro.Cut
	moment := y.center.Scale(y.own)
	for i, c := range y.hull.Compartments {
		if y.water[i] > 0 {
			hydro.Fill(c, up, y.water[i], c.Capacity, &cut)
			moment = moment.AddScaled(cut.Center(), y.water[i])
		}
	}
	a.surface = hydro.Fill(y.hull, up, y.total, y.hull.Volume, &cut)
	a.mass, a.buoyancy = moment.Scale(1/y.total), cut.Center()
	lever := turn.Rotate(a.buoyancy.Sub(a.mass))
	a.righting, a.pitching = lever.Dot(across), -lever.Dot(y.length)
	return a
}

// trimmed finds the trim at which a heeled body is in balance, by Newton's method.
func (y *yard) trimmed(heel, trim float64) attitude {
	const rounds, nudge, stride = 12, 1e-3, 0.1
	a := y.at(heel, trim)
	for round := 0; round < rounds && math.Abs(a.pitching) > 1e-6; round++ {
		stiffness := (y.at(heel, a.trim+nudge).pitching - a.pitching) / nudge
		if stiffness <= 0 {
			break
		}
		a = y.at(heel, a.trim-geom.Clamp(a.pitching/stiffness, -stride, stride))
	}
	return a
}

// lowestRim returns the height above the surface of the lowest opening that is not a leak.
func (y *yard) lowestRim(surface geom.Plane) float64 {
	lowest := math.Inf(1)
	for _, c := range y.hull.Compartments {
		for _, o := range c.Openings {
			if o.Rim {
				lowest = min(lowest, surface.Height(o.Point))
			}
		}
	}
	return lowest
}

func (y *yard) survey() Hydrostatics {
	upright := y.trimmed(0, 0)
	h := Hydrostatics{
		Floats: y.total < y.hull.Volume, Displacement: y.total * y.density, Trim: upright.trim,
		CenterOfMass: upright.mass.Array(), CenterOfBuoyancy: upright.buoyancy.Array(), FloodingHeel: math.Pi,
	}
	var laden hydro.Cut
	y.hull.Cut(geom.Plane{Normal: upright.surface.Normal, Offset: upright.surface.Offset + min(1e9, y.lowestRim(upright.surface))}, &laden)
	h.SpareLoad = (laden.Volume - y.total) * y.density
	for _, p := range y.pieces {
		lowest := p.Pose.Apply(p.Shape.Support(p.Pose.Rotation.Unrotate(upright.surface.Normal.Neg())))
		h.Draft = max(h.Draft, p.Shape.Radius()-upright.surface.Height(lowest))
	}
	const slight = 0.005 // rad
	h.MetacentricHeight = (y.at(slight, h.Trim).righting - y.at(-slight, h.Trim).righting) / (2 * slight)
	a := upright
	for i := range h.RightingArms {
		heel := math.Pi * float64(i) / float64(len(h.RightingArms)-1)
		a = y.trimmed(heel, a.trim)
		if h.RightingArms[i] = a.righting; y.lowestRim(a.surface) < 0 {
			h.FloodingHeel = min(h.FloodingHeel, heel)
		}
	}
	return h
}
