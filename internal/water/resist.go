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
