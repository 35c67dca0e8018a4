package water

import (
	"math"

	"github.com/clinker-physics/clinker/internal/body"
	"github.com/clinker-physics/clinker/internal/geom"
	"github.com/clinker-physics/clinker/internal/hydro"
)

// wetPanel is the wet share of a panel.
type wetPanel struct {
	*hydro.Panel
	region int
	area   float64
	point  geom.Vec3 // in the world
}

// The slope of a face's normal-force coefficient against its angle of attack, per radian.
const (
	hullSlope = 0.7 // a planing bottom
	foilSlope = 3   // a plate about twice as deep as it is long
)

// creep is the speed below which drag turns linear, so that a drifting body comes to rest.
const creep = 0.1 // m/s

// resist applies drag, lift and added mass to each wet panel, and returns the added mass in heave.
func (w *Worker) resist() (heaving float64) {
	carried := carriedDepths(w.hull, w.findWetPanels(w.hull))
	var surge, twist geom.Vec3 // from the added mass, which the water's own acceleration pushes
	var rubbing friction
	var r body.Resistance
	for i := range w.panels {
		p := &w.panels[i]
		water := w.surfaceOf(p.region)
		normal, flow := w.frame.Axes.Apply(p.Normal), water.Velocity
		velocity := w.linear.Add(w.angular.Cross(p.point.Sub(w.center))).Sub(flow)
		across := velocity.Dot(normal)
		sliding := velocity.AddScaled(normal, -across)
		along, half := sliding.Len(), water.Density*p.area/2

		r.Point = p.point
		r.Direction = normal
		r.Flow = flow.Dot(normal)
		r.Damping = half * w.Damping * creep
		r.Drag = 0
		r.AddedMass = float64(water.Density * p.area * w.AddedMass * p.Normal.Mul(p.Normal).Dot(carried))
		if across > 0 { // Only a face that meets the flow is pressed.
			r.Drag = half * plateDrag(w.Pressure, w.Planing*(hullSlope+float64((foilSlope-hullSlope)*p.Foil)), across, along)
		}
		if water.Acceleration != (geom.Vec3{}) {
			push := normal.Scale(r.AddedMass * water.Acceleration.Dot(normal))
			surge = surge.Add(push)
			twist = twist.Add(p.point.Sub(w.center).Cross(push))
		}
		w.add(&r)
		heaving += float64(r.AddedMass * normal.Y * normal.Y)

		// Skin friction is slight, so one element serves a whole region.
		rubbing.add(float64(half*w.Friction*along), p.point, sliding)
		if i+1 == len(w.panels) || w.panels[i+1].region != p.region {
			w.rub(&rubbing, flow)
		}
	}
	if surge != (geom.Vec3{}) || twist != (geom.Vec3{}) {
		w.Refused = !w.Body.AddForce(surge, w.center) || !w.Body.AddTorque(twist) || w.Refused
	}
	return heaving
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

// plateDrag returns the pressure on a plate over ρ/2 times its speed across the flow. The
// coefficient is pressure·sin²α + slope·sin α·cos⁵α, so lift fades as the plate stalls.
func plateDrag(pressure, slope, across, along float64) float64 {
	attached := along * along / (float64(along*along) + float64(across*across) + 1e-30)
	return float64(pressure*across) + float64(slope*along*attached*attached)
}

// findWetPanels counts a panel that will reach the water within this tick as partly wet
// already, or a light body would be deep under before it felt anything. It returns the wet
// area as seen along each of the body's axes, from both sides.
func (w *Worker) findWetPanels(hull *hydro.Hull) (seen geom.Vec3) {
	w.panels = w.panels[:0]
	// The vertical speed of the point at p in body space is rising + tilt·p.
	tilt := w.frame.Axes.Unapply(geom.Vec3{Y: 1}.Cross(w.angular))
	rising := w.linear.Add(w.angular.Cross(w.frame.Origin.Sub(w.center))).Y
	fall, swing := w.descent(0), tilt.Abs().Dot(hull.Bounds().Center().Abs().Add(hull.Bounds().Half()))
	for i := range hull.Regions {
		s, panels := w.surfaceOf(i), hull.Regions[i].Panels
		span, reach := s.plane.Normal.Abs(), fall+float64((max(0, s.Velocity.Y-rising)+swing)*w.world.Tick)
		for j := range panels {
			p := &panels[j]
			if p.Clearance(&s.plane, span) >= reach {
				continue
			}
			sinking := s.Velocity.Y - rising - tilt.Dot(p.Center)
			if share, center := p.Wet(&s.plane, fall+float64((sinking+math.Abs(sinking))*(w.world.Tick/2))); share > 0 {
				w.panels = append(w.panels, wetPanel{})
				wet := &w.panels[len(w.panels)-1] // Filling it in place saves a copy.
				wet.Panel = p
				wet.region = i
				wet.area = p.Area * share
				wet.point = w.frame.Apply(center)
				seen = seen.AddScaled(p.Normal.Abs(), p.Area*share)
			}
		}
	}
	return seen
}

// carriedDepths returns how thick a layer of water moves with a face that looks along each of
// the body's axes. Potential flow gives 0.23 of the side for a square plate and 0.32 for a
// cube, and π/8 of the width for a long strip.
func carriedDepths(hull *hydro.Hull, seen geom.Vec3) (depths geom.Vec3) {
	const square, strip = 0.28, math.Pi / 8
	extent := hull.Bounds().Half().Scale(2)
	for axis := range 3 {
		depths = depths.With(axis, min(square*math.Sqrt(seen.At(axis)/2), strip*extent.With(axis, extent.Greatest()).Least()))
	}
	return depths
}
