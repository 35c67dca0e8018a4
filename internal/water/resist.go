package water

import (
	"math"

	"github.com/clinker-physics/clinker/internal/body"
	"github.com/clinker-physics/clinker/internal/geom"
)

// Every force that resists is an element of the body's medium: it acts along a direction at a point, and against the
// motion of that point along that direction. So whatever the models say, they can only take energy.

// resist applies all that depends on how the body moves through the water.
func (w *Worker) resist() {
	if !w.measureWetted() {
		return
	}
	carried := w.pressPanels()
	w.turnAddedMass(&carried)
	w.liftSideways()
	w.makeWaves(w.plane() + w.leaveWake())
	for i := range w.hull.Foils {
		w.liftFoil(&w.hull.Foils[i])
	}
}

// drag adds an element that is given in body space, and feels the mean flow.
func (w *Worker) drag(point, direction geom.Vec3, coefficient float64) {
	if coefficient > 0 {
		r := body.Resistance{Point: w.frame.Apply(point), Direction: w.frame.Axes.Apply(direction), Drag: coefficient}
		r.Flow = w.wet.flow.Dot(r.Direction)
		w.add(&r)
	}
}

// pressPanels applies pressure, friction and added mass to each wet panel.
// It returns the added mass of all but the foils, in body space.
func (w *Worker) pressPanels() (carried geom.Sym3) {
	depths, skin := w.carriedDepths(), w.skinFriction()
	axis, recovered := w.frame.Axes.Apply(w.wet.axis), w.recovery()
	creeping, levers := w.creeping(), w.levers()
	var surge, twist geom.Vec3 // from the added mass, which the water's own acceleration pushes
	var stirred float64        // W, likewise
	var rubbing friction
	var r body.Resistance
	for i := range w.panels {
		p := &w.panels[i]
		water := w.surfaceOf(p.region)
		point, normal, flow := w.frame.Apply(p.center), w.frame.Axes.Apply(p.Normal), water.Velocity
		velocity := w.velocityAt(point).Sub(flow)
		across := velocity.Dot(normal)
		half := water.Density * p.area / 2

		lever := p.center.Sub(w.wet.hub).Cross(p.Normal).Mul(levers)
		r.Point, r.Direction = w.frame.Apply(w.wet.hub.Add(p.Normal.Cross(lever))), normal
		r.Flow = flow.Dot(normal)
		r.Damping, r.Drag = half*creeping, 0
		r.AddedMass = float64(water.Density * p.area * w.AddedMass * p.Normal.Mul(p.Normal).Dot(depths))
		w.add(&r)
		carried.AddOuter(p.Normal, r.AddedMass*(1-p.Foil))
		w.wet.heaving += float64(r.AddedMass * normal.Y * normal.Y)
		if water.Acceleration != (geom.Vec3{}) {
			push := normal.Scale(r.AddedMass * water.Acceleration.Dot(normal))
			surge = surge.Add(push)
			twist = twist.Add(r.Point.Sub(w.center).Cross(push))
			stirred -= push.Dot(velocity)
		}

		// Only a face that meets the flow is pressed, and not by that part of it which the stern gives back.
		r.Direction = normal.AddScaled(axis, -recovered*normal.Dot(axis))
		if meeting := velocity.Dot(r.Direction); meeting > 0 && w.Pressure > 0 {
			r.Point, r.Flow = point, flow.Dot(r.Direction)
			r.Damping, r.AddedMass = 0, 0
			r.Drag = half * w.Pressure * meeting
			w.add(&r)
		}

		// Skin friction is slight, so one element serves a whole region.
		sliding := velocity.AddScaled(normal, -across)
		rubbing.add(float64(half*skin*sliding.Len()), point, sliding)
		if i+1 == len(w.panels) || w.panels[i+1].region != p.region {
			w.rub(&rubbing, flow)
		}
	}
	if surge != (geom.Vec3{}) || twist != (geom.Vec3{}) {
		w.push(surge, twist)
		w.Body.Carry(stirred * w.world.Tick)
	}
	return carried
}

// push applies a force at the centre of mass, and a torque.
func (w *Worker) push(force, torque geom.Vec3) {
	w.Refused = !w.Body.AddForce(force, w.center) || !w.Body.AddTorque(torque) || w.Refused
}

// recovery returns by how much less than its own slope a face meets the flow along the axis. Where the flow closes
// behind a body it gives back what the bow took, unless that is so blunt that it has separated there.
func (w *Worker) recovery() float64 {
	s := &w.wet
	closed := 1 - s.base/(s.frontal+tiny)
	kept := 1 - float64(closed*(1-float64(s.bluntness*s.bluntness*s.bluntness)))
	moving := s.velocity.LenSq()
	swirling := float64(w.angular.LenSq() * w.radius * w.radius / 100) // The axis of one that only turns means nothing.
	return (1 - geom.Cbrt(geom.Clamp(kept, 0, 1))) * moving / (moving + swirling + tiny)
}

// creeping returns the speed, in a drag that is linear, which brings a drifting body to rest.
// It fades out of a quicker one's way, and in a wind, which lets nothing rest.
func (w *Worker) creeping() float64 {
	creep := min(0.15, 0.035*math.Sqrt(w.world.Gravity.Len()*w.radius)) // m/s
	speedSq := w.wet.velocity.LenSq() + w.world.Wind.LenSq()
	const gone = 10 // times the creep
	quickSq := speedSq / (float64(creep*creep) + tiny)
	return w.Damping * creep * max(1-quickSq/(gone*gone), 0) / (1 + quickSq)
}

// skinFriction returns the coefficient: that of the ITTC's 1957 line, or of Blasius for what is small and slow,
// with a form factor after Hoerner.
func (w *Worker) skinFriction() float64 {
	const (
		viscosity = 1.14e-6 // m²/s, at 15 °C
		laminar   = 1e5     // a Reynolds number
	)
	if w.Friction >= 0 {
		return w.Friction
	}
	s := &w.wet
	moving, turning := s.velocity.Len(), float64(w.angular.Len()*w.radius/2)
	reynolds := (float64(moving*s.length.extent())+float64(turning*w.radius))/viscosity + 1
	digits := geom.Log(max(reynolds, laminar))/math.Ln10 - 2
	flat := max(0.075/(digits*digits), 1.328/math.Sqrt(reynolds))
	closed := s.frontal - s.base
	return flat * (1 + min(3.5*closed/s.area, 0.4))
}

// friction sums the skin friction of a region's panels, each weighted by its coefficient.
type friction struct {
	coefficient    float64
	point, sliding geom.Vec3
}

func (f *friction) add(coefficient float64, point, sliding geom.Vec3) {
	f.coefficient += coefficient
	f.point = f.point.AddScaled(point, coefficient)
	f.sliding = f.sliding.AddScaled(sliding, coefficient)
}

// rub applies a region's friction and empties the sum.
func (w *Worker) rub(f *friction, flow geom.Vec3) {
	if direction := f.sliding.Unit(); f.coefficient > 1e-9 && direction != (geom.Vec3{}) {
		r := body.Resistance{Flow: flow.Dot(direction), Drag: f.coefficient}
		r.Point = f.point.Scale(1 / f.coefficient)
		r.Direction = direction
		w.add(&r)
	}
	*f = friction{}
}

// levers returns the share of its lever with which a face carries water round each of the body's axes. What one end pushes
// can flow to the other: a long strip that rolls carries 3/8 of what its faces would, and one that pitches nearly all.
func (w *Worker) levers() (shares geom.Vec3) {
	extent := w.hull.Bounds().Half()
	for axis := range 3 {
		slender := max(extent.With(axis, 0).Greatest()/extent.At(axis), 1)
		shares = shares.With(axis, math.Sqrt(slender/(slender+5.0/3)))
	}
	return shares
}

// carriedDepths returns how thick a layer of water moves with a face that looks along each of
// the body's axes. Potential flow gives 0.23 of the side for a square plate and 0.32 for a
// cube, and π/8 of the width for a long strip. To a slow sway, the surface is a mirror that doubles the draft.
func (w *Worker) carriedDepths() (depths geom.Vec3) {
	const square, strip = 0.28, math.Pi / 8
	extent := w.hull.Bounds().Half().Scale(2)
	for axis := range 3 {
		area, across := w.wet.seen.At(axis)/2, extent.With(axis, extent.Greatest()).Least()
		mirrored := float64(w.wet.afloat * (1 - float64(w.up.At(axis)*w.up.At(axis))))
		draft := min(w.wet.drafts.At(axis)/(w.wet.seen.At(axis)+tiny), across)
		width := across + float64(mirrored*(float64(2*draft)-across))
		depths = depths.With(axis, min(square*math.Sqrt(area*(1+mirrored)), strip*width))
	}
	return depths
}
