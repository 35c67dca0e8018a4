package water

import (
	"math"

	"github.com/clinker-physics/clinker/internal/body"
	"github.com/clinker-physics/clinker/internal/bvh"
	"github.com/clinker-physics/clinker/internal/geom"
	"github.com/clinker-physics/clinker/internal/hydro"
)

// Propeller is an actuator disc, in the world.
type Propeller struct {
	Center, Thrust    geom.Vec3
	Radius            float64
	Power, PitchSpeed float64 // 0 is no bound
}

// WetShare returns how much of a disc of some radius is under water.
func (w *World) WetShare(center geom.Vec3, radius float64) float64 {
	return wetShare(w.At(center, nil, w.Time).Height-center.Y, radius)
}

func wetShare(depth, radius float64) float64 { return geom.Clamp(0.5+depth/(2*radius), 0, 1) }

// Drive returns the force of a propeller on a body, and notes its jet.
func (w *World) Drive(b *body.Body, p *Propeller) geom.Vec3 {
	water := w.At(p.Center, nil, w.Time)
	wet := wetShare(water.Height-p.Center.Y, p.Radius)
	if wet == 0 {
		return geom.Vec3{}
	}
	ahead := p.Thrust.Unit()
	advance := max(b.VelocityAt(p.Center).Sub(water.Velocity).Dot(ahead), 0)
	disc := float64(water.Density*math.Pi*p.Radius*p.Radius) + tiny // kg/m
	share := p.share(advance, disc)
	thrust := float64(p.Thrust.Len() * share)
	if thrust > 0 {
		speed := math.Sqrt(float64(advance*advance) + 2*thrust/disc)
		w.Jets.list = append(w.Jets.list, jet{p.Center, ahead.Neg(), p.Radius, thrust * wet, speed, speed - advance})
	}
	return p.Thrust.Scale(share * wet)
}

// share returns how much of its thrust a propeller gives at some speed of advance.
func (p *Propeller) share(advance, disc float64) float64 {
	const merit = 0.7 // of a real propeller, beside the ideal disc
	share := 1.0
	if p.PitchSpeed > 0 {
		share = max(1-advance/p.PitchSpeed, 0)
	}
	if p.Power > 0 {
		// By momentum theory, water that passes the disc at u takes the power 2·disc·u²·(u − advance).
		cubed := merit * p.Power / (2 * disc)
		u := advance + geom.Cbrt(cubed)
		for range 8 { // Newton's method, from above
			u -= (float64(u*u*(u-advance)) - cubed) / (u * (float64(3*u) - float64(2*advance)))
		}
		share = min(share, merit*p.Power/u/p.Thrust.Len())
	}
	return share
}

// jet is the race behind a propeller.
type jet struct {
	origin, direction geom.Vec3
	radius, thrust    float64
	speed, gain       float64 // against the propeller, and against the water
}

const (
	jetLength = 16  // radii
	jetSpread = 0.1 // of its radius, for each metre
)

// Jets is the races of all the propellers in one tick.
type Jets struct {
	list []jet
	tree bvh.Ranked
}

// Clear forgets them.
func (all *Jets) Clear() { all.list = all.list[:0] }

// Index must follow the last [World.Drive].
func (all *Jets) Index() {
	all.tree.Build(len(all.list), func(i int) geom.Box {
		j := &all.list[i]
		widest := float64(j.radius * (1 + jetLength*jetSpread))
		return geom.Around(j.origin, geom.Splat(widest)).Swept(j.direction.Scale(jetLength * j.radius))
	})
}

// wash gives a foil the momentum of the jets that it turns aside.
func (all *Jets) wash(w *Worker, f *hydro.Foil, point geom.Vec3, area, share float64) {
	if len(all.list) == 0 {
		return
	}
	normal, flow := w.frame.Axes.Apply(f.Normal), w.surfaceOf(f.Region).Velocity
	all.tree.Any(geom.Around(point, geom.Splat(math.Sqrt(area))), len(all.list), func(i int) bool {
		j := &all.list[i]
		behind := point.Sub(j.origin).Dot(j.direction)
		radius := j.radius + float64(jetSpread*max(behind, 0))
		miss := j.origin.AddScaled(j.direction, behind).Sub(point)
		spanwise := normal.Cross(j.direction).Unit()
		span := math.Sqrt(12*f.Variance(w.frame.Axes.Unapply(spanwise), w.up, share)) + 1e-9
		chord := area / span

		// The jet is as wide as it is where it crosses the foil's span, and passes some way to one side of it.
		along := miss.Dot(spanwise)
		low, high := max(along-radius, -span/2), min(along+radius, span/2)
		aside := max(miss.Reject(spanwise).Len()-float64(chord/2*math.Abs(normal.Dot(j.direction))), 0) / radius
		reached := geom.Smoothstep(behind, -j.radius, j.radius) * (1 - geom.Smoothstep(behind/j.radius, jetLength/2, jetLength))
		crossed := max(high-low, 0) / (2 * radius) * max(1-float64(aside*aside), 0) * reached
		turned := crossed * (1 - geom.Decay(2*chord/radius))
		if turned > 0 {
			r := body.Resistance{Point: point.AddScaled(spanwise, (low+high)/2), Direction: normal}
			r.Flow = flow.AddScaled(j.direction, j.gain).Dot(normal)
			r.Damping = min(w.Lifting, 1) * turned * j.thrust / j.speed
			w.add(&r)
		}
		return false
	})
}
