package water

import (
	"math"

	"github.com/clinker-physics/clinker/internal/body"
	"github.com/clinker-physics/clinker/internal/geom"
)

// radiate damps heave, pitch and roll by the waves that they make, at the frequency at which the body bobs.
// Haskind's relation gives that from the force of such a wave on the body. For a long hull it comes to the
// strip formula of Jensen, Mansour and Olsen. area is weighted by density.
func (w *Worker) radiate(axes *ellipse, center geom.Vec3, area, flow float64) {
	if w.wet.density <= 0 {
		return
	}
	mass := w.Displaced + w.wet.heaving + tiny
	number := area / mass
	major, minor := axes[0].Len(), axes[1].Len()
	// The water that a compact body carries shields it, as more draft would.
	depth := (w.Displaced + w.wet.heaving*minor/(major+tiny)) / area
	along, across := float64(number*number*major*major), float64(number*number*minor*minor)
	coherent := 1 / math.Sqrt((1+float64(3*along))*(1+across))
	ratio := area / w.wet.density * number * number * geom.Decay(2*number*depth) * coherent / 4
	// Water that washes over a deck breaks there.
	awash := float64(w.wet.afloat * geom.Smoothstep(w.wet.deck/(w.wet.bottom+tiny), 0.05, 0.3))
	settling := w.settling()
	ratio = geom.Clamp(ratio, heavily*max(awash, settling), 1)
	showing := geom.Clamp((w.top-w.surfaces[0].Height)/w.blur(), 0, 1) // so that it does not jump as a level deck goes under
	if len(w.surfaces) > 1 {
		showing = 1
	}
	damping := 2 * w.Damping * showing * ratio * math.Sqrt(math.Abs(w.world.Gravity.Y)*area*mass)

	// This gives the rate at which the water's own slope changes.
	tilting := w.frame.Axes.Apply(w.rising.First.AddScaled(w.waterplane.First, -flow)).Scale(1 / area)
	r := body.Resistance{Direction: geom.Vec3{Y: 1}, Damping: damping / 4}
	for i, spanned := range [...]float64{along, across} {
		// The waves of the two ends cancel, unless those are a good part of a wave apart.
		reach := math.Sqrt(2 * max(spanned/(1+spanned), settling))
		rate := tilting.Dot(axes[i]) / (axes[i].LenSq() + 1e-12)
		for _, side := range [...]float64{-reach, reach} {
			r.Point = center.AddScaled(axes[i], side)
			r.Flow = flow + float64(side*rate)
			w.add(&r)
		}
	}
}

// heavily is a ratio of damping that ends a swing in about two.
const heavily = 0.25

// settling is 1 for a body that barely stirs in still water, and 0 for any other. It lets that one fall asleep.
func (w *Worker) settling() float64 {
	if w.surfaces[0].Moving {
		return 0
	}
	barely := min(0.03, 0.007*math.Sqrt(w.world.Gravity.Len()*w.radius)) // m/s
	stir := (w.wet.velocity.Len() + float64(w.angular.Len()*w.radius)) / (barely + tiny)
	return 1 / (1 + float64(stir*stir))
}

// reflect applies the mean force of the waves that are too short for the body to ride. By Maruo's
// formula, a wall feels ρ·g·a²/2 on each metre.
func (w *Worker) reflect(axes *ellipse, center geom.Vec3, area float64) {
	water := w.swell.water
	if water == nil || w.wet.density <= 0 {
		return
	}
	draft := w.Displaced / area
	var force geom.Vec3
	for i := range water.trains[:water.count] {
		t := &water.trains[i]
		length := axes.width(t.heading)
		width := min(axes.width(geom.Vec3{X: -t.heading.Z, Z: t.heading.X}), 2*area/(float64(w.wet.density*length)+tiny))
		deep, wide := t.number*draft, t.number*width
		deep, wide = float64(deep*deep*deep*deep), float64(wide*wide*wide)
		square := width * width / (float64(width*width) + float64(length*length) + tiny) // A bow turns them aside.
		reflected := deep / (deep + 0.2) * wide / (wide + 1) * square
		force = force.AddScaled(t.heading, t.amplitude*t.amplitude*width*reflected)
	}
	w.apply(force.Scale(min(w.Damping, 1)*w.wet.density*w.world.Gravity.Len()/2), center)
}
