package buoyancy

import (
	"math"
	"slices"

	"github.com/clinker-physics/clinker/components"
	"github.com/clinker-physics/clinker/internal/geom"
	"github.com/clinker-physics/clinker/internal/hydro"
	"github.com/clinker-physics/clinker/internal/shape"
	"github.com/clinker-physics/clinker/systems/physics"
)

// worker floats one body at a time.
type worker struct {
	*floater
	passage
	cut      hydro.Cut
	surfaces []surface // by region, or one for all if the water is flat
	panels   []wetPanel
	_        [64]byte
}

// passage is one body in one tick.
type passage struct {
	frame           geom.Frame
	up              geom.Vec3 // in body space
	center          geom.Vec3 // of mass, in the world
	linear, angular geom.Vec3
	gravity         geom.Vec3
	tick            float64
	radius          float64 // of the hull
	crest           float64 // no water over the hull is higher

	force, torque geom.Vec3     // all that would act on the body at rest
	waterplane    shape.Moments // by density
	rising        float64       // the water's upward speed, summed likewise
	unsettled     bool
}

// surface is the water at one region of a hull.
type surface struct {
	sample
	at    geom.Vec3  // where it was sampled
	plane geom.Plane // in body space
}

func upIn(frame *geom.Frame) geom.Vec3 { return frame.Axes.Unapply(geom.Vec3{Y: 1}) }

func (w *worker) float(s *System, f *floater) {
	velocity, hull := f.body.Velocity(), f.hull()
	w.floater, w.frame, w.center, w.gravity, w.tick = f, frameOf(f.body), geom.V(f.body.CenterOfMass()), s.gravity, s.engine.TimeStep()
	w.linear, w.angular, w.radius = geom.V(velocity.Linear), geom.V(velocity.Angular), hull.Bounds().Half().Len()
	f.host, f.lift, f.buoyancy, f.displaced = nil, geom.Vec3{}, geom.Vec3{}, 0

	bounds := w.frame.Bound(hull.Bounds())
	coming := bounds.Swept(geom.Vec3{Y: -w.descent(w.linear.Y - float64(w.angular.Len()*2*w.radius))})
	var shelter *bilge
	if f.host, shelter = s.shelterOf(bounds, f.body); !f.wet {
		f.speed = w.linear.Len()
	}
	if len(f.bilges) == 0 && (f.host == nil && !anyMeets(s.now, coming) || f.host != nil && shelter.level < coming.Min.Y) {
		f.host, f.speed = nil, w.linear.Len()
		return
	}

	force, torque := f.body.Load()
	w.up, w.force, w.torque = upIn(&w.frame), geom.V(force).Add(geom.V(f.body.Weight())), geom.V(torque)
	w.waterplane, w.rising, w.unsettled = shape.Moments{}, 0, f.resurvey.Survey != nil
	w.sampleSurfaces(s, shelter, bounds)
	w.flood(s.densityAround(f))
	if f.body.Kind() == components.Dynamic {
		w.displace()
		w.spring(w.resist())
		w.holdIfUnsettled()
	}
}

// descent returns how far a point that rises at the given speed may fall in this tick.
func (w *worker) descent(rising float64) float64 {
	return max(0, -rising*w.tick) + float64(w.gravity.Len()*w.tick*w.tick/2)
}

func (w *worker) surfaceOf(region int) *surface { return &w.surfaces[min(region, len(w.surfaces)-1)] }

// cutUnder sets w.cut to what lies under one of the surfaces.
func (w *worker) cutUnder(surface int) {
	plane := w.surfaces[surface].plane
	if len(w.surfaces) == 1 {
		w.baked.Cut(plane, &w.cut)
		return
	}
	w.cut = hydro.Cut{}
	w.baked.Regions[surface].Cut(plane, &w.cut)
}

func (w *worker) sampleSurfaces(s *System, shelter *bilge, bounds geom.Box) {
	count := len(w.baked.Regions)
	if w.host == nil && flatOver(s.now, bounds) {
		count = min(count, 1)
	}
	w.surfaces, w.crest = slices.Grow(w.surfaces[:0], count)[:count], dry.height
	for i := range w.surfaces {
		at := &w.surfaces[i]
		at.at = w.frame.Apply(w.baked.Regions[i].Center)
		if w.host != nil {
			at.sample = s.inside(w.host, shelter, at.at)
		} else {
			at.sample = s.sample(waterAt(s.now, at.at), at.at, s.time, w.baked.Footprint)
		}
		at.plane = geom.Plane{Normal: w.up, Offset: at.height - w.frame.Origin.Y}
		if at.slope != (geom.Vec3{}) {
			at.plane = geom.Through(w.frame.Unapply(at.at.With(1, at.height)), w.frame.Axes.Unapply(at.slope.Neg().With(1, 1).Unit()))
		}
		w.crest = max(w.crest, at.height+float64(2*at.slope.Len()*w.baked.Footprint))
		w.unsettled = w.unsettled || at.moving
	}
}

func (w *worker) apply(force, at geom.Vec3) {
	w.force, w.torque = w.force.Add(force), w.torque.Add(at.Sub(w.center).Cross(force))
	if w.body.Kind() == components.Dynamic {
		w.body.AddForce(force.Array(), at.Array())
	}
}

// displace gives the body the force that the displaced water would have felt: what holds it up
// against gravity, and what accelerates it, which on a wave is the push down the slope.
func (w *worker) displace() {
	for i := range w.surfaces {
		s := &w.surfaces[i]
		if w.cutUnder(i); w.cut.Volume <= 0 {
			continue
		}
		lift := s.acceleration.Sub(w.gravity).Scale(s.density * w.cut.Volume)
		w.apply(lift, w.frame.Apply(w.cut.Center()))
		if w.displaced == 0 && w.wet {
			w.speed = w.linear.Sub(s.velocity).Len()
		}
		w.lift, w.displaced = w.lift.Add(lift), w.displaced+float64(s.density*w.cut.Volume)
		w.buoyancy = w.buoyancy.AddScaled(w.cut.Moment, s.density)
		w.waterplane.AddScaled(&w.cut.Waterplane, s.density)
		w.rising += float64(s.density * w.cut.Waterplane.Amount * s.velocity.Y)
		w.unsettled = w.unsettled || w.host == nil && s.velocity != geom.Vec3{} && w.body.Unconstrained()
	}
}

// spring tells the solver how lift changes as the body moves within the tick: by ρ·g for each
// square metre of waterplane. Four springs have the same area, centre and second moments.
func (w *worker) spring(addedMass float64) {
	const dampingRatio = 0.25 // of heave, typical of a beamy hull
	area, flow := w.waterplane, w.surfaces[0].velocity.Y
	if area.Amount > 0 {
		flow = w.rising / area.Amount
	}
	if fall := float64((flow - w.linear.Y) * w.tick); fall > 0 && w.displaced <= area.Amount*fall {
		area = w.meanWaterplane(fall)
	}
	if area.Amount < 1e-9 {
		return
	}
	stiffness := math.Abs(w.gravity.Y) * area.Amount
	damping := 2 * dampingRatio * w.damping * math.Sqrt(stiffness*(w.displaced+addedMass))

	// The columns of the Cholesky factor of the variance, in the world's x and z.
	variance := area.Spread().Rotated(&w.frame.Axes).Scale(1 / area.Amount)
	first := geom.Vec3{X: math.Sqrt(max(0, variance.Diagonal.X)) + 1e-9}
	first.Z = geom.Clamp(variance.Off.Y/first.X, -w.radius, w.radius)
	second := geom.Vec3{Z: math.Sqrt(max(0, variance.Diagonal.Z-float64(first.Z*first.Z)))}
	center := w.frame.Apply(area.Center())
	r := physics.Resistance{Direction: [3]float64{0, 1, 0}, Flow: flow, Stiffness: stiffness / 4, Damping: damping / 4}
	for _, offset := range [...]geom.Vec3{first, first.Neg(), second, second.Neg()} {
		r.Point = center.AddScaled(offset, math.Sqrt2).Array()
		w.body.Resist(&r)
	}
}

// meanWaterplane is for a body that is falling in, whose waterplane of now says little about the
// end of the tick. It returns the one that gives the right lift there.
func (w *worker) meanWaterplane(fall float64) shape.Moments {
	var later shape.Moments
	gained := -w.displaced
	for i := range w.baked.Regions { // Each is one point of the spread, so they are cut apart even in flat water.
		s := w.surfaceOf(i)
		w.cut = hydro.Cut{}
		w.baked.Regions[i].Cut(geom.Plane{Normal: s.plane.Normal, Offset: s.plane.Offset + fall}, &w.cut)
		mass := float64(s.density * w.cut.Volume)
		gained += mass
		later.Add(&shape.Moments{Amount: mass, First: w.cut.Center().Scale(mass), Second: geom.Outer(w.cut.Center()).Scale(mass)})
	}
	if gained/fall <= w.waterplane.Amount {
		return w.waterplane
	}
	return later.Scaled(gained / fall / later.Amount)
}

// holdIfUnsettled keeps a wet body awake until it is truly in balance. In water a body can sink or
// capsize far more slowly than the speed at which the engine lets it sleep.
func (w *worker) holdIfUnsettled() {
	const (
		still = 0.002 // m/s
		level = 2e-4  // m from its true draft
		even  = 3e-5  // rad, roughly, from its true heel
	)
	if w.displaced > 0 && !w.unsettled {
		weight := w.displaced * w.gravity.Len()
		slack := min(level*w.waterplane.Amount*w.gravity.Len(), 0.005*weight) + float64(1e-6*weight)
		w.unsettled = math.Abs(w.linear.Y)+float64(w.angular.With(1, 0).Len()*w.radius) > still ||
			(math.Abs(w.force.Y) > slack || w.torque.With(1, 0).Len() > (float64(even*weight)+slack)*w.radius) && w.body.Unconstrained()
	}
	if w.unsettled {
		w.body.KeepAwake()
	}
}
