package buoyancy

import (
	"math"

	"github.com/clinker-physics/clinker/internal/geom"
	"github.com/clinker-physics/clinker/internal/hydro"
	"github.com/clinker-physics/clinker/systems/physics"
)

// worker floats one body at a time.
type worker struct {
	*floater
	frame   geom.Frame
	center  geom.Vec3 // of mass, in the world
	linear  geom.Vec3
	angular geom.Vec3
	gravity geom.Vec3
	tick    float64
	density float64

	now, later hydro.Cut
	surfaces   []surface // by region
	wet        []wetPanel
	_          [64]byte
}

// surface is the water at one region of a hull.
type surface struct {
	plane    geom.Plane // in body space
	velocity geom.Vec3
}

func (w *worker) float(s *System, f *floater) {
	velocity := f.body.Velocity()
	w.floater, w.frame, w.center = f, poseOf(f.body.Position(), f.body.Rotation()).Frame(), geom.V(f.body.Center())
	w.linear, w.angular, w.gravity, w.tick = geom.V(velocity.Linear), geom.V(velocity.Angular), s.gravity, s.engine.TimeStep()

	hull := f.hull()
	water, bounds := &s.waters.list[0], w.frame.Bound(hull.Bounds)
	for i := range s.waters.list {
		if s.waters.list[i].Level > water.Level {
			water = &s.waters.list[i]
		}
	}
	reach := bounds.Half().Len()
	if bounds.Min.Y-w.descent(w.linear.Y-float64(w.angular.Len()*2*reach)) > water.Level {
		return
	}
	w.density, w.surfaces = water.Density, w.surfaces[:0]
	plane := geom.Plane{Normal: w.frame.Axes.Unapply(geom.Vec3{Y: 1}), Offset: water.Level - w.frame.Origin.Y}
	for range hull.Regions {
		w.surfaces = append(w.surfaces, surface{plane, geom.V(water.Current)})
	}

	cut := &w.now
	*cut = hydro.Cut{}
	hull.Cut(plane, cut)
	if cut.Volume > 0 {
		f.body.AddForce(w.gravity.Scale(-w.density*cut.Volume).Array(), w.frame.Apply(cut.Center()).Array())
	}
	heaving := w.resist(hull)
	w.spring(hull, cut, heaving)
	w.holdIfUnsettled(cut, reach)
}

// descent returns how far a point that rises at the given speed may fall in this tick.
func (w *worker) descent(rising float64) float64 {
	return max(0, -rising*w.tick) + float64(w.gravity.Len()*w.tick*w.tick/2)
}

// spring tells the solver how lift changes as the body moves within the tick: by ρ·g for each
// square metre of waterplane. Four springs have the same area, centre and second moments.
func (w *worker) spring(hull *hydro.Hull, cut *hydro.Cut, addedMass float64) {
	const dampingRatio = 0.25 // of heave, typical of a beamy hull
	area, flow := cut.Waterplane, w.surfaces[0].velocity.Y
	if fall := float64(-(w.linear.Y - flow) * w.tick); fall > 0 && cut.Volume <= area.Amount*fall {
		// It is falling in, and the waterplane of now says little about the end of the tick.
		later := &w.later
		*later = hydro.Cut{}
		for i := range hull.Regions {
			plane := w.surfaces[i].plane
			plane.Offset += fall
			hull.Regions[i].Cut(plane, later)
		}
		if mean := (later.Volume - cut.Volume) / fall; mean > area.Amount && later.Waterplane.Amount > mean/4 {
			area = later.Waterplane.Scaled(mean / later.Waterplane.Amount)
		}
	}
	if area.Amount < 1e-12 {
		return
	}
	stiffness := w.density * math.Abs(w.gravity.Y) * area.Amount
	damping := 2 * dampingRatio * w.damping * math.Sqrt(stiffness*(float64(w.density*max(0, cut.Volume))+addedMass))

	// The columns of the Cholesky factor of the variance, in the world's x and z.
	variance := area.Spread().Rotated(&w.frame.Axes).Scale(1 / area.Amount)
	first := geom.Vec3{X: math.Sqrt(max(0, variance.Diagonal.X)) + 1e-9}
	first.Z = variance.Off.Y / first.X
	second := geom.Vec3{Z: math.Sqrt(max(0, variance.Diagonal.Z-float64(first.Z*first.Z)))}
	center := w.frame.Apply(area.Center())
	r := physics.Resistance{Direction: [3]float64{0, 1, 0}, Flow: flow, Stiffness: stiffness / 4, Damping: damping / 4}
	for _, offset := range [...]geom.Vec3{first, first.Neg(), second, second.Neg()} {
		r.Point = center.AddScaled(offset, math.Sqrt2).Array()
		w.body.Resist(&r)
	}
}

// holdIfUnsettled keeps a wet body awake until it is truly in balance. In water a body can
// sink or capsize far more slowly than the speed at which the engine lets it sleep.
func (w *worker) holdIfUnsettled(cut *hydro.Cut, reach float64) {
	const settled = 0.002 // m/s
	heaving := math.Abs(w.linear.Y) + float64(w.angular.With(1, 0).Len()*reach)
	if cut.Volume > 0 && (heaving > settled || w.surfaces[0].velocity != geom.Vec3{} && w.linear.Len() > settled) {
		w.body.KeepAwake()
	}
}
