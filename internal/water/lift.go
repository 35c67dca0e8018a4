package water

import (
	"math"

	"github.com/clinker-physics/clinker/internal/body"
	"github.com/clinker-physics/clinker/internal/geom"
	"github.com/clinker-physics/clinker/internal/hydro"
	"github.com/clinker-physics/clinker/internal/shape"
)

// Worker floats one body at a time. The zero value is ready.
type Worker struct {
	*Floater
	world *World
	sums
	cut      hydro.Cut
	surfaces []surface // by region, or one for all if the water is flat
	swell    swell
	soaked   soaked
	lanes    *laneScratch
	wet      wetted
	flooding
	_ [64]byte
}

// sums is one body in one tick.
type sums struct {
	frame           geom.Frame
	up              geom.Vec3 // in body space
	center          geom.Vec3 // of mass, in the world
	linear, angular geom.Vec3
	radius          float64 // of the hull
	headroom        float64 // more than any of it can sink in this tick
	top             float64 // no part of it is higher
	crest           float64 // no water over the hull is higher

	force, torque geom.Vec3     // all that would act on the body at rest
	waterplane    shape.Moments // by density
	rising        shape.Moments // the same, times the water's upward speed
	unsettled     bool
}

// surface is the water at one region of a hull.
type surface struct {
	Sample
	at     geom.Vec3  // where it was sampled
	plane  geom.Plane // in body space
	offset geom.Vec3  // from the region to the part of it that is within a pool
}

func upIn(frame *geom.Frame) geom.Vec3 { return frame.Axes.Unapply(geom.Vec3{Y: 1}) }

// Float applies the water's forces to a body for one tick.
func (w *Worker) Float(world *World, f *Floater) {
	w.Floater, w.world = f, world
	if w.lanes == nil {
		w.lanes = new(laneScratch)
	}
	hull := f.hull
	w.frame = f.Body.Pose().Frame()
	w.center = f.Body.WorldCenter()
	w.linear, w.angular = f.Body.Linear.Geom(), f.Body.Angular.Geom()
	w.radius = hull.Bounds().Half().Len()
	f.Lift, f.Moment = geom.Vec3{}, geom.Vec3{}
	f.Displaced = 0
	f.Refused = false

	bounds := w.frame.Bound(hull.Bounds())
	w.top = bounds.Max.Y
	fall := w.descent(w.linear.Y - float64(w.angular.Len()*2*w.radius))
	w.headroom = w.hull.Footprint.Least() + fall
	coming := bounds.Swept(geom.Vec3{Y: -fall})
	var shelter *Compartment
	f.Host, shelter = world.shelterOf(bounds, f.Body)
	if f.Host != nil && !w.mostlyOver(f.Host.Reach) { // A catamaran is not in the dinghy between its hulls.
		f.Host, shelter = nil, nil
	}
	clearOfWater := f.Host == nil && !world.Waters.Meet(coming) || f.Host != nil && shelter.Level < coming.Min.Y
	idle := clearOfWater && len(hull.Compartments) == 0
	if idle || !f.Wet {
		f.Speed = w.linear.Len()
	}
	if idle {
		if f.Host == nil && f.Body.Kind == body.Dynamic {
			w.surfaces = w.surfaces[:0]
			w.blow()
		}
		f.Host = nil
		return
	}

	w.up = upIn(&w.frame)
	w.force, w.torque = f.Body.Load()
	w.force = w.force.Add(f.Body.Weight(world.Gravity))
	w.waterplane = shape.Moments{}
	w.rising = shape.Moments{}
	w.unsettled = f.baked.standIn || f.Interior != nil && f.Resurvey.Search != nil
	w.sampleSurfaces(shelter, bounds)
	if f.Interior != nil {
		w.flood(world.densityAround(f))
	}
	if f.Body.Kind == body.Dynamic {
		w.displace()
		w.resist()
		w.spring()
		w.blow()
		w.keepAwakeIfUnsettled()
	}
}

// mostlyOver reports whether half the hull's volume is in a box, or over or under it.
func (w *Worker) mostlyOver(box geom.Box) bool {
	var over float64
	for i := range w.hull.Regions {
		r := &w.hull.Regions[i]
		if at := w.frame.Apply(r.Center).With(1, box.Min.Y); box.Contains(geom.Box{Min: at, Max: at}) {
			over += r.Size()
		}
	}
	return 2*over >= w.hull.Volume
}

// descent returns how far a point that rises at the given speed may fall in this tick.
func (w *Worker) descent(rising float64) float64 {
	tick := w.world.Tick
	return max(0, -rising*tick) + float64(w.world.Gravity.Len()*tick*tick/2)
}

func (w *Worker) surfaceOf(region int) *surface { return &w.surfaces[min(region, len(w.surfaces)-1)] }

// cutUnder sets w.cut to what lies under one of the surfaces.
func (w *Worker) cutUnder(surface int) {
	regions := w.hull.Regions
	if len(w.surfaces) > 1 {
		regions = regions[surface : surface+1]
	}
	w.hull.QuickCut(regions, w.surfaces[surface].plane, &w.lanes.cut, &w.cut)
}

func (w *Worker) apply(force, at geom.Vec3) {
	w.force = w.force.Add(force)
	w.torque = w.torque.Add(at.Sub(w.center).Cross(force))
	if w.Body.Kind == body.Dynamic && !w.Body.AddForce(force, at) {
		w.Refused = true
	}
}

func (w *Worker) add(r *body.Resistance) {
	if !w.Body.Resist(r) {
		w.Refused = true
	}
}

// displace gives the body the force that the displaced water would have felt: what holds it up
// against gravity, and what accelerates it, which on a wave is the push down the slope.
func (w *Worker) displace() {
	for i := range w.surfaces {
		s := &w.surfaces[i]
		w.cutUnder(i)
		if w.cut.Volume <= 0 {
			continue
		}
		mass := float64(s.Density * w.cut.Volume)
		center := w.frame.Apply(w.cut.Center()).Add(s.offset)
		lift := w.world.Gravity.Scale(-mass)
		if s.Acceleration != (geom.Vec3{}) { // The waves are those of the middle of the tick, so the body must be too.
			risen := float64(s.Density * w.cut.Waterplane.Amount * w.velocityAt(center).Y * w.world.Tick / 2)
			lift = lift.AddScaled(s.Acceleration, geom.Clamp(mass-risen, 0, 2*mass))
		}
		w.apply(lift, center)
		if w.Displaced == 0 && w.Wet {
			w.Speed = w.linear.Sub(s.Velocity).Len()
		}
		w.Lift = w.Lift.Add(lift)
		w.Displaced += mass
		w.Moment = w.Moment.AddScaled(w.cut.Moment, s.Density)
		w.waterplane.AddScaled(&w.cut.Waterplane, s.Density)
		w.rising.AddScaled(&w.cut.Waterplane, s.Density*s.Velocity.Y)
		w.unsettled = w.unsettled || w.Host == nil && s.Velocity != geom.Vec3{} && w.world.Unconstrained(w.Body)
	}
}

// keepAwakeIfUnsettled keeps a wet body awake until it is truly in balance. In water a body can sink or
// capsize far more slowly than the speed at which the engine lets it sleep.
func (w *Worker) keepAwakeIfUnsettled() {
	const (
		still = 0.002 // m/s
		level = 2e-4  // m from its true draft
		even  = 3e-5  // rad, roughly, from its true heel
	)
	if w.Displaced > 0 && !w.unsettled {
		gravity := w.world.Gravity.Len()
		weight := w.Displaced * gravity
		slack := min(level*w.waterplane.Amount*gravity, 0.005*weight) + float64(1e-6*weight)
		moving := math.Abs(w.linear.Y)+float64(w.angular.With(1, 0).Len()*w.radius) > still
		unbalanced := math.Abs(w.force.Y) > slack || w.torque.With(1, 0).Len() > (float64(even*weight)+slack)*w.radius
		w.unsettled = moving || unbalanced && w.world.Unconstrained(w.Body)
	}
	landing := w.Displaced == 0 && len(w.soaked.rows) > 0 && w.world.Unconstrained(w.Body) // A light one is slowed before it touches.
	if w.unsettled || landing {
		w.Body.KeepAwake()
	}
}
