package buoyancy

import (
	"math"

	"github.com/clinker-physics/clinker/internal/geom"
	"github.com/clinker-physics/clinker/internal/hydro"
	"github.com/clinker-physics/clinker/systems/physics"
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
func (w *worker) resist() (heaving float64) {
	carried := carriedDepths(w.baked, w.findWetPanels(w.baked))
	var surge, twist geom.Vec3 // from the added mass, which the water's own acceleration pushes
	var rubbing friction
	var r physics.Resistance
	for i := range w.panels {
		p := &w.panels[i]
		water := w.surfaceOf(p.region)
		normal, flow := w.frame.Axes.Apply(p.Normal), water.velocity
		velocity := w.linear.Add(w.angular.Cross(p.point.Sub(w.center))).Sub(flow)
		across := velocity.Dot(normal)
		sliding := velocity.AddScaled(normal, -across)
		along, half := sliding.Len(), water.density*p.area/2

		geom.Put(&r.Point, p.point)
		geom.Put(&r.Direction, normal)
		r.Flow, r.Damping, r.Drag = flow.Dot(normal), half*w.damping*creep, 0
		r.AddedMass = float64(water.density * p.area * w.addedMass * p.Normal.Mul(p.Normal).Dot(carried))
		if across > 0 { // Only a face that meets the flow is pressed.
			r.Drag = half * plateDrag(w.pressure, w.planing*(hullSlope+float64((foilSlope-hullSlope)*p.Foil)), across, along)
		}
		if water.moving {
			push := normal.Scale(r.AddedMass * water.acceleration.Dot(normal))
			surge, twist = surge.Add(push), twist.Add(p.point.Sub(w.center).Cross(push))
		}
		w.body.Resist(&r)
		heaving += float64(r.AddedMass * normal.Y * normal.Y)

		// Skin friction is slight, so one element serves a whole region.
		rubbing.add(float64(half*w.friction*along), p.point, sliding)
		if i+1 == len(w.panels) || w.panels[i+1].region != p.region {
			w.rub(&rubbing, flow)
		}
	}
	if surge != (geom.Vec3{}) || twist != (geom.Vec3{}) {
		w.body.AddForce(surge.Array(), w.center.Array())
		w.body.AddTorque(twist.Array())
	}
	return heaving
}

// friction sums the skin friction of a region's panels, each weighted by its coefficient.
type friction struct {
	coefficient    float64
	point, sliding geom.Vec3
}

func (f *friction) add(coefficient float64, point, sliding geom.Vec3) {
	f.coefficient, f.point, f.sliding = f.coefficient+coefficient, f.point.AddScaled(point, coefficient), f.sliding.AddScaled(sliding, coefficient)
}

// rub applies a region's friction and empties the sum.
func (w *worker) rub(f *friction, flow geom.Vec3) {
	if direction := f.sliding.Unit(); f.coefficient > 1e-9 && direction != (geom.Vec3{}) {
		r := physics.Resistance{Flow: flow.Dot(direction), Drag: f.coefficient}
		geom.Put(&r.Point, f.point.Scale(1/f.coefficient))
		geom.Put(&r.Direction, direction)
		w.body.Resist(&r)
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
func (w *worker) findWetPanels(hull *hydro.Hull) (seen geom.Vec3) {
	w.panels = w.panels[:0]
	// The vertical speed of the point at p in body space is rising + tilt·p.
	tilt := w.frame.Axes.Unapply(geom.Vec3{Y: 1}.Cross(w.angular))
	rising := w.linear.Add(w.angular.Cross(w.frame.Origin.Sub(w.center))).Y
	fall, swing := w.descent(0), tilt.Abs().Dot(hull.Bounds().Center().Abs().Add(hull.Bounds().Half()))
	for i := range hull.Regions {
		s, panels := w.surfaceOf(i), hull.Regions[i].Panels
		span, reach := s.plane.Normal.Abs(), fall+float64((max(0, s.velocity.Y-rising)+swing)*w.tick)
		for j := range panels {
			p := &panels[j]
			if p.Clearance(&s.plane, span) >= reach {
				continue
			}
			sinking := s.velocity.Y - rising - tilt.Dot(p.Center)
			if share, center := p.Wet(&s.plane, fall+float64((sinking+math.Abs(sinking))*(w.tick/2))); share > 0 {
				w.panels = append(w.panels, wetPanel{})
				wet := &w.panels[len(w.panels)-1]
				wet.Panel, wet.region, wet.area, wet.point = p, i, p.Area*share, w.frame.Apply(center)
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
