package rebuild

import (
	"slices"

	"github.com/clinker-physics/clinker/internal/body"
	"github.com/clinker-physics/clinker/internal/geom"
	"github.com/clinker-physics/clinker/internal/shape"
)

// carryOn gives the pieces of a body the motion that their material had. The first has it already.
func (r *Rebuilder) carryOn(was *former, pieces []*body.Body) {
	r.Commands.Divide(&was.Body, pieces)
	for _, b := range pieces[1:] {
		r.Sim.Bodies.SetVelocity(b, was.VelocityAt(b.WorldCenter()), was.Angular.Geom())
		carryWater(b, was.carried)
	}
	if o := was.override; o != nil && (o.HasCenter || o.Inertia != geom.Sym3{}) { // Their inertias may not add up to its own.
		r.shareMomentum([]*body.Body{&was.Body}, pieces)
	}
}

// carryWater spares a body the slam of setting water in motion that was moving with it already.
func carryWater(b *body.Body, carried float64) {
	if carried > 0 {
		b.Immerse().Carried = carried
	}
}

// shareMomentum sets some dynamic bodies moving as one, with the momentum that others had.
func (r *Rebuilder) shareMomentum(before, after []*body.Body) {
	if slices.ContainsFunc(after, func(b *body.Body) bool { return b.Kind != body.Dynamic || !b.Present }) {
		return
	}
	origin := after[0].WorldCenter() // Measuring from here keeps precision far from the world's.
	var points shape.Moments
	var inertia geom.Sym3
	for _, b := range after {
		points.Add(new(pointMass(b.Mass, b.WorldCenter().Sub(origin))))
		inertia = inertia.AddScaled(b.Inertia(), 1)
	}
	center := origin.Add(points.Center())
	var linear, angular geom.Vec3 // momentum, the latter about center
	for _, b := range before {
		momentum := b.Linear.Geom().Scale(b.Mass)
		linear = linear.Add(momentum)
		angular = angular.Add(new(b.Inertia()).Apply(b.Angular.Geom())).Add(b.WorldCenter().Sub(center).Cross(momentum))
	}
	inverse, _ := inertia.AddScaled(points.Inertia(), 1).Inverse()
	spin := inverse.Apply(angular)
	for _, b := range after {
		r.Sim.Bodies.SetVelocity(b, linear.Scale(1/points.Amount).Add(spin.Cross(b.WorldCenter().Sub(center))), spin)
	}
}

func pointMass(mass float64, at geom.Vec3) shape.Moments {
	return shape.Moments{Amount: mass, First: at.Scale(mass), Second: geom.Outer(at).Scale(mass)}
}
