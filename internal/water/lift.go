package water

import (
	"math"
	"slices"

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
	panels   []wetPanel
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
	crest           float64 // no water over the hull is higher

	force, torque geom.Vec3     // all that would act on the body at rest
	waterplane    shape.Moments // by density
	rising        float64       // the water's upward speed, summed likewise
	unsettled     bool
}

// surface is the water at one region of a hull.
type surface struct {
	Sample
	at    geom.Vec3  // where it was sampled
	plane geom.Plane // in body space
}

func upIn(frame *geom.Frame) geom.Vec3 { return frame.Axes.Unapply(geom.Vec3{Y: 1}) }

// Float applies the water's forces to a body for one tick.
func (w *Worker) Float(world *World, f *Floater) {
	w.Floater, w.world = f, world
	hull := f.hull
	w.frame = f.Body.Pose().Frame()
	w.center = f.Body.WorldCenter()
	w.linear, w.angular = f.Body.Linear.Geom(), f.Body.Angular.Geom()
	w.radius = hull.Bounds().Half().Len()
	f.Lift, f.Moment = geom.Vec3{}, geom.Vec3{}
	f.Displaced = 0
	f.Refused = false

	bounds := w.frame.Bound(hull.Bounds())
	coming := bounds.Swept(geom.Vec3{Y: -w.descent(w.linear.Y - float64(w.angular.Len()*2*w.radius))})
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
		f.Host = nil
		return
	}

	w.up = upIn(&w.frame)
	w.force, w.torque = f.Body.Load()
	w.force = w.force.Add(f.Body.Weight(world.Gravity))
	w.waterplane = shape.Moments{}
	w.rising = 0
	w.unsettled = f.baked.standIn || f.Interior != nil && f.Resurvey.Search != nil
	w.sampleSurfaces(shelter, bounds)
	if f.Interior != nil {
		w.flood(world.densityAround(f))
	}
	if f.Body.Kind == body.Dynamic {
		w.displace()
		w.spring(w.resist())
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
	plane := w.surfaces[surface].plane
	if len(w.surfaces) == 1 {
		w.hull.Cut(plane, &w.cut)
		return
	}
	w.cut = hydro.Cut{}
	w.hull.Regions[surface].Cut(plane, &w.cut)
}

func (w *Worker) sampleSurfaces(shelter *Compartment, bounds geom.Box) {
	waters, count := &w.world.Waters, len(w.hull.Regions)
	if w.Host == nil && waters.flatOver(bounds) {
		count = min(count, 1)
	}
	w.surfaces = slices.Grow(w.surfaces[:0], count)[:count]
	w.crest = dry
	for i := range w.surfaces {
		s := &w.surfaces[i]
		s.at = w.frame.Apply(w.hull.Regions[i].Center)
		if w.Host != nil {
			s.Sample = w.world.aboard(w.Host, shelter, s.at)
		} else {
			s.Sample = waters.at(s.at).sample(s.at, w.world.Time, w.hull.Footprint)
		}
		s.plane = geom.Plane{Normal: w.up, Offset: s.Height - w.frame.Origin.Y}
		if s.Slope != (geom.Vec3{}) {
			s.plane = s.Sample.plane(s.at, &w.frame)
		}
		w.crest = max(w.crest, s.Height+float64(2*s.Slope.Len()*w.hull.Footprint))
		w.unsettled = w.unsettled || s.Moving
	}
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
		lift := s.Acceleration.Sub(w.world.Gravity).Scale(mass)
		w.apply(lift, w.frame.Apply(w.cut.Center()))
		if w.Displaced == 0 && w.Wet {
			w.Speed = w.linear.Sub(s.Velocity).Len()
		}
		w.Lift = w.Lift.Add(lift)
		w.Displaced += mass
		w.Moment = w.Moment.AddScaled(w.cut.Moment, s.Density)
		w.waterplane.AddScaled(&w.cut.Waterplane, s.Density)
		w.rising += float64(s.Density * w.cut.Waterplane.Amount * s.Velocity.Y)
		w.unsettled = w.unsettled || w.Host == nil && s.Velocity != geom.Vec3{} && w.world.Unconstrained(w.Body)
	}
}

// spring tells the solver how lift changes as the body moves within the tick: by ρ·g for each
// square metre of waterplane. Four springs have the same area, centre and second moments.
func (w *Worker) spring(addedMass float64) {
	const dampingRatio = 0.25 // of heave, typical of a beamy hull
	area, flow := w.waterplane, w.surfaces[0].Velocity.Y
	if area.Amount > 0 {
		flow = w.rising / area.Amount
	}
	if fall := float64((flow - w.linear.Y) * w.world.Tick); fall > 0 && w.Displaced <= area.Amount*fall {
		area = w.meanWaterplane(fall)
	}
	if area.Amount < 1e-9 {
		return
	}
	stiffness := math.Abs(w.world.Gravity.Y) * area.Amount
	damping := 2 * dampingRatio * w.Damping * math.Sqrt(stiffness*(w.Displaced+addedMass))

	// The columns of the Cholesky factor of the variance, in the world's x and z.
	variance := area.Spread().Rotated(&w.frame.Axes).Scale(1 / area.Amount)
	first := geom.Vec3{X: math.Sqrt(max(0, variance.Diagonal.X)) + 1e-9}
	first.Z = geom.Clamp(variance.Off.Y/first.X, -w.radius, w.radius)
	second := geom.Vec3{Z: math.Sqrt(max(0, variance.Diagonal.Z-float64(first.Z*first.Z)))}
	center := w.frame.Apply(area.Center())
	r := body.Resistance{Direction: geom.Vec3{Y: 1}, Flow: flow, Stiffness: stiffness / 4, Damping: damping / 4}
	for _, offset := range [...]geom.Vec3{first, first.Neg(), second, second.Neg()} {
		r.Point = center.AddScaled(offset, math.Sqrt2)
		w.add(&r)
	}
}

// meanWaterplane is for a body that is falling in, whose waterplane of now says little about the
// end of the tick. It returns the one that gives the right lift there.
func (w *Worker) meanWaterplane(fall float64) shape.Moments {
	var later shape.Moments
	gained := -w.Displaced
	for i := range w.hull.Regions { // Each is one point of the spread, so they are cut apart even in flat water.
		s := w.surfaceOf(i)
		w.cut = hydro.Cut{}
		w.hull.Regions[i].Cut(geom.Plane{Normal: s.plane.Normal, Offset: s.plane.Offset + fall}, &w.cut)
		mass := float64(s.Density * w.cut.Volume)
		gained += mass
		later.Add(&shape.Moments{Amount: mass, First: w.cut.Center().Scale(mass), Second: geom.Outer(w.cut.Center()).Scale(mass)})
	}
	if gained/fall <= w.waterplane.Amount {
		return w.waterplane
	}
	return later.Scaled(gained / fall / later.Amount)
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
	if w.unsettled {
		w.Body.KeepAwake()
	}
}
