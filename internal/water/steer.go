package water

import (
	"math"

	"github.com/clinker-physics/clinker/internal/geom"
)

// How a hull answers a drift or a turn: the water's inertia turns it broadside, and its own lift turns it back.

// liftSideways treats the hull as a wing of low aspect ratio. By Jones's theory its lift is its speed, times its
// drift, times the added mass of a metre of its length.
func (w *Worker) liftSideways() {
	s := &w.wet
	length, speed := s.length.extent(), math.Abs(s.velocity.Dot(s.axis))
	// A round tail that closes gives most of the lift back, which a stern with an edge does not.
	const leastShed = 0.3
	shed := leastShed + float64((1-leastShed)*max(s.afloat, s.base/(s.frontal+tiny)))
	lift := func(direction geom.Vec3, area, widest, sides float64) {
		// Two hulls have twice the area, but no more draft.
		width := min(area/length, widest)
		square := 1 + min(0.2*w.Displaced/(float64(s.density*area*width)+tiny), 0.5) // A full section carries more than a plate.
		slender := max(1-s.frontal/(area+tiny), 0)
		mass := s.density * math.Pi / 4 * area / length * width * sides * square
		// These two places give the centre of lift, and the damping in yaw, of the MMG's model tests.
		for _, aft := range [...]float64{-0.07, 0.47} {
			w.drag(s.center.AddScaled(s.axis, -aft*length), direction, w.Lifting*shed*slender*mass*speed/2)
		}
	}
	lift(s.beam, s.lateral, s.draft, 1+float64(s.afloat*(1-s.planing)))
	lift(s.axis.Cross(s.beam), s.upright, w.radius*2, 1-s.afloat)
}

// turnAddedMass applies the terms of Kirchhoff's equations that come of the added mass turning with the body.
// The torque is Munk's. At the surface they hold only in yaw.
func (w *Worker) turnAddedMass(mass *geom.Sym3) {
	s := &w.wet
	deep := func(v geom.Vec3) geom.Vec3 { return v.AddScaled(v.Reject(w.up), -s.afloat) }
	spin, momentum := deep(w.frame.Axes.Unapply(w.angular)), mass.Apply(s.velocity)
	force := mass.Apply(spin.Cross(s.velocity)).Sub(spin.Cross(momentum))
	torque := deep(momentum.Cross(s.velocity))

	// They are applied once a tick, so they must fade from a body that they would swing in less than several.
	const ticks = 6
	inertia := w.Body.LocalInertia.Geom()
	crosswise := mass.Trace() - float64(s.afloat*mass.Apply(w.up).Dot(w.up))
	rateSq := 2*crosswise*s.velocity.LenSq()/(inertia.Trace()-inertia.Apply(s.axis).Dot(s.axis)+tiny) + w.angular.LenSq()
	fade := 1 / (1 + float64(rateSq*(ticks*w.world.Tick)*(ticks*w.world.Tick)))
	force, torque = force.Scale(fade), torque.Scale(fade)

	w.Body.Carry(-(force.Dot(s.velocity) + torque.Dot(spin)) * w.world.Tick)
	force = w.frame.Axes.Apply(force)
	w.push(force, w.frame.Axes.Apply(torque).Add(w.frame.Apply(s.center).Sub(w.center).Cross(force)))
}
