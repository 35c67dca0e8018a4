package water

import (
	"math"

	"github.com/clinker-physics/clinker/internal/geom"
	"github.com/clinker-physics/clinker/internal/hydro"
)

// Hydrostatics is how a body would float in calm water, upright and free to trim. Points are in its own axes.
type Hydrostatics struct {
	Floats                               bool
	Displacement, Draft, Trim, SpareLoad float64
	CenterOfMass, CenterOfBuoyancy       geom.Vec3
	MetacentricHeight                    float64
	RightingArms                         [37]float64
	FloodingHeel                         float64
}

// Loading is the condition of a body whose hydrostatics are wanted.
type Loading struct {
	Pieces []hydro.Piece
	Aboard []float64 // m³ in each declared compartment
	Hollow *Hollow
	Doors  []Door
}

// Hydrostatics reports false if nothing displaces. It changes no result of the simulation.
func (k *Baker) Hydrostatics(f *Floater, loading Loading, density float64) (Hydrostatics, bool) {
	if len(loading.Pieces) == 0 {
		return Hydrostatics{}, false
	}
	frame := f.Body.Pose().Frame()
	b := balance{
		pieces: loading.Pieces, length: geom.Vec3{X: 1},
		center: frame.Unapply(f.Body.WorldCenter()), own: f.Body.Mass / density, density: density,
	}
	water := loading.Aboard
	wanted := recipe{form: k.forms.of(b.pieces)}
	if h := loading.Hollow; h != nil {
		wanted.found = k.Find(b.pieces, h, false)
		var further []Bilge
		if f.Interior != nil {
			further = f.Survey.Further
		}
		hold := h.Hold(f.Body.Pose(), wanted.found, further)
		for _, bilge := range hold.Bilges[:len(wanted.found.Compartments)] {
			water = append(water, bilge.Water)
		}
	}
	wanted.form.beginCarving(f.baked.form)
	b.hull = wanted.hull(&k.scratch[0].Scratch)
	b.total = b.own
	b.pools = poolsOf(b.hull, water, len(loading.Aboard), loading.Doors)
	for _, p := range b.pools {
		b.total += p.water
	}
	if half := b.hull.Bounds().Half(); half.Z > half.X {
		b.length = geom.Vec3{Z: 1}
	}
	return b.hydrostatics(), true
}

// balance tries a body at different attitudes.
type balance struct {
	pieces  []hydro.Piece
	hull    *hydro.Hull
	pools   []*pool
	length  geom.Vec3
	center  geom.Vec3 // of the body's own mass
	own     float64   // the body's own mass, as a volume of water
	total   float64   // and with the water aboard
	density float64
}

// attitude is the body afloat at one heel and trim.
type attitude struct {
	trim               float64
	surface            geom.Plane
	mass, buoyancy     geom.Vec3 // the centres
	righting, pitching float64   // the levers that oppose heel and trim
}

func (b *balance) at(heel, trim float64) attitude {
	across := b.length.Cross(geom.Vec3{Y: 1})
	turn := geom.Turn(across.Scale(trim)).Mul(geom.Turn(b.length.Scale(heel)))
	a, up := attitude{trim: trim}, turn.Unrotate(geom.Vec3{Y: 1})
	var cut hydro.Cut
	moment := b.center.Scale(b.own)
	for _, p := range b.pools {
		hydro.Fill(p, up, p.water, p.capacity, &cut)
		moment = moment.AddScaled(cut.Center(), p.water)
	}
	a.surface = hydro.Fill(b.hull, up, b.total, b.hull.Volume, &cut)
	a.mass, a.buoyancy = moment.Scale(1/b.total), cut.Center()
	lever := turn.Rotate(a.buoyancy.Sub(a.mass))
	a.righting, a.pitching = lever.Dot(across), -lever.Dot(b.length)
	return a
}

// trimmed finds the trim at which a heeled body is in balance, by Newton's method.
func (b *balance) trimmed(heel, trim float64) attitude {
	const rounds, nudge, stride = 12, 1e-3, 0.1
	a := b.at(heel, trim)
	for round := 0; round < rounds && math.Abs(a.pitching) > 1e-6; round++ {
		stiffness := (b.at(heel, a.trim+nudge).pitching - a.pitching) / nudge
		if stiffness <= 0 {
			break
		}
		a = b.at(heel, a.trim-geom.Clamp(a.pitching/stiffness, -stride, stride))
	}
	return a
}

// lowestRim returns the height above the surface of the lowest opening that is not a leak.
func (b *balance) lowestRim(surface geom.Plane) float64 {
	lowest := math.Inf(1)
	for _, c := range b.hull.Compartments {
		for _, o := range c.Openings {
			if o.Rim {
				lowest = min(lowest, surface.Height(o.Point))
			}
		}
	}
	return lowest
}

func (b *balance) hydrostatics() Hydrostatics {
	upright := b.trimmed(0, 0)
	h := Hydrostatics{
		Floats: b.total < b.hull.Volume, Displacement: b.total * b.density, Trim: upright.trim,
		CenterOfMass: upright.mass, CenterOfBuoyancy: upright.buoyancy, FloodingHeel: math.Pi,
	}
	var laden hydro.Cut
	freeboard := min(1e9, b.lowestRim(upright.surface))
	b.hull.Cut(geom.Plane{Normal: upright.surface.Normal, Offset: upright.surface.Offset + freeboard}, &laden)
	h.SpareLoad = (laden.Volume - b.total) * b.density
	for _, p := range b.pieces {
		lowest := p.Pose.Apply(p.Shape.Support(p.Pose.Rotation.Unrotate(upright.surface.Normal.Neg())))
		h.Draft = max(h.Draft, p.Shape.Radius()-upright.surface.Height(lowest))
	}
	const slight = 0.005 // rad
	h.MetacentricHeight = (b.at(slight, h.Trim).righting - b.at(-slight, h.Trim).righting) / (2 * slight)
	a := upright
	for i := range h.RightingArms {
		heel := math.Pi * float64(i) / float64(len(h.RightingArms)-1)
		a = b.trimmed(heel, a.trim)
		h.RightingArms[i] = a.righting
		if b.lowestRim(a.surface) < 0 {
			h.FloodingHeel = min(h.FloodingHeel, heel)
		}
	}
	return h
}
