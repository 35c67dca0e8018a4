package water

import (
	"math"

	"github.com/clinker-physics/clinker/internal/body"
	"github.com/clinker-physics/clinker/internal/geom"
	"github.com/clinker-physics/clinker/internal/kernel"
	"github.com/clinker-physics/clinker/internal/shape"
)

const airDensity = 1.225 // kg/m³

// Sail is a cloth that bellies to whichever side is its lee. It faces along the x of its pose.
type Sail struct {
	Pose                 geom.Pose
	Area, Camber, Aspect float64
}

// coefficients returns those of lift and of drag, for the sine and cosine of an angle of attack. They come near the ORC's.
func (s *Sail) coefficients(sin, cos float64) (lift, drag float64) {
	const (
		plate   = 1.2  // square to the wind
		rubbing = 0.05 // on both sides, and on the spars
		luffing = 0.05 // the sine below which it loses its shape
	)
	slope, greatest := liftSlope(s.Aspect), 1+float64(4.5*s.Camber)
	camber := s.Camber * sin / (sin + luffing)
	lift = min(slope*(sin+float64(2*camber)), greatest)
	drag = lift * lift / (math.Pi * efficiency * s.Aspect)

	// Once it has stalled, the pressure is about the same at any angle, and acts along the normal.
	loose := stalled(sin, geom.Clamp(greatest/slope, 0.3, 0.6))
	lift += float64(loose * (float64(plate*cos) - lift))
	drag += float64(loose * (float64(plate*sin) - drag))
	return lift, drag + float64(rubbing*cos)
}

// Fill applies the wind to the dry share of a sail. It reports false if the load is out of range.
func (s *Sail) Fill(b *body.Body, dryShare float64, wind geom.Vec3) bool {
	normal := s.Pose.Rotation.Rotate(geom.Vec3{X: 1})
	apparent := wind.Sub(b.VelocityAt(s.Pose.Position))
	downwind := apparent.Unit()
	sin := downwind.Dot(normal)
	lee := normal.Reject(downwind).Scale(math.Copysign(1, sin))
	lift, drag := s.coefficients(math.Abs(sin), lee.Len())
	force := downwind.Scale(drag).AddScaled(lee.Unit(), lift).Scale(airDensity / 2 * s.Area * dryShare * apparent.LenSq())
	return blowAt(b, s.Pose.Position, force, wind)
}

// blowAt applies a force of the air as the element that gives it at the body's present velocity.
func blowAt(b *body.Body, point, force, wind geom.Vec3) bool {
	direction := force.Unit()
	speed := wind.Sub(b.VelocityAt(point)).Dot(direction)
	if speed < 1e-9 {
		return true
	}
	return b.Resist(&body.Resistance{Point: point, Direction: direction, Flow: wind.Dot(direction), Drag: force.Len() / speed})
}

// windage sums the pressure of the wind on a body's faces, along its axes and from the middle of its hull.
type windage struct {
	apparent geom.Vec3
	kernel.Windage
}

// face adds one, with the pressure that a plate has at its angle.
func (a *windage) face(normal, center geom.Vec3, area float64) {
	across := -a.apparent.Dot(normal)
	if across <= 0 {
		return
	}
	pressure := float64(area * across * across)
	a.Force = a.Force.AddScaled(normal, -pressure)
	a.Torque = a.Torque.AddScaled(center.Cross(normal), -pressure)
	a.Center = a.Center.AddScaled(center, pressure)
	a.Pressure += pressure
}

// blow applies the wind to all of the body that is dry. With no wind, there is no air to resist it either.
func (w *Worker) blow() {
	const plate = 1.1
	wind := w.world.Wind
	if wind == (geom.Vec3{}) || w.Host != nil || w.Pressure == 0 {
		return
	}
	air := windage{apparent: w.frame.Axes.Unapply(wind.Sub(w.linear))}
	air.Windage = w.blowOnHull(air.apparent)
	w.blowOnTopsides(&air)
	if air.Pressure == 0 || air.Force == (geom.Vec3{}) {
		return
	}
	center := air.Center.Scale(1 / air.Pressure)
	center = center.AddScaled(air.Force.Cross(air.Torque.Sub(center.Cross(air.Force))), 1/air.Force.LenSq())
	force := w.frame.Axes.Apply(air.Force).Scale(plate * w.Pressure * airDensity / 2)
	w.Refused = !blowAt(w.Body, w.frame.Apply(center.Add(w.hull.Middle)), force, wind) || w.Refused
	w.unsettled = w.unsettled || w.world.Unconstrained(w.Body)
}

// blowOnHull sums the pressure on what is dry of the panels.
func (w *Worker) blowOnHull(apparent geom.Vec3) kernel.Windage {
	sums, wind := &w.lanes.windage, kernel.ToVec(apparent)
	*sums = kernel.WindageSums{}
	plane, blur := geom.Plane{Offset: dry}, w.blur()
	for i := range w.hull.Bands {
		band := &w.hull.Bands[i]
		for lane, region := range &band.Regions {
			if len(w.surfaces) > 0 {
				plane = w.planeFromMiddle(&w.surfaceOf(int(region)).plane, 0)
			}
			sums.SetSurface(lane, &plane, blur)
		}
		for k := range band.Rows {
			kernel.BlowOnPanels(&band.Rows[k], sums, &wind, kernel.Width)
		}
	}
	return sums.Total()
}

// blowOnTopsides adds the parts that displace no water.
func (w *Worker) blowOnTopsides(air *windage) {
	if w.topsides == nil {
		w.topsides = new(topsides)
	}
	if t := w.topsides; t.revision != w.revision || t.hull != w.hull.Bounds() {
		*t = topsides{w.revision, w.hull.Bounds(), silhouettes(w.Body, w.hull.Bounds())}
	}
	for axis, side := range &w.topsides.sides {
		if len(w.surfaces) == 0 || w.surfaces[0].plane.Height(side.center) > 0 {
			air.face(geom.Axis(axis).Scale(-math.Copysign(1, air.apparent.At(axis))), side.center.Sub(w.hull.Middle), side.area)
		}
	}
}

// topsides is what the wind sees of a body besides its hull, and what that was worked out from.
type topsides struct {
	revision uint64
	hull     geom.Box
	sides    [3]silhouette
}

// silhouette is some parts as they are seen along one of a body's axes.
type silhouette struct {
	area   float64
	center geom.Vec3
}

// silhouettes returns those of the parts that collide or weigh, but displace no water. They cover no more
// than the box around them all, and what is within the hull's own bounds counts as hidden by that.
func silhouettes(b *body.Body, hull geom.Box) (sides [3]silhouette) {
	all := geom.Nowhere
	for _, part := range b.Parts {
		if part.Displaces || part.Shape.Kind == shape.None || !part.Shape.IsConvex() || !part.Collides && part.Mass == 0 {
			continue
		}
		box := part.Bounds()
		all = all.Union(box)
		size, hidden := box.Half().Scale(2), box.Intersection(hull).Half().Scale(2).Max(geom.Vec3{})
		whole := float64(size.X * size.Y * size.Z)
		filled := geom.Cbrt(part.Shape.Moments().Amount / whole)
		shown := filled * filled * (1 - hidden.X*hidden.Y*hidden.Z/whole)
		for axis := range sides {
			area := float64(shown * whole / size.At(axis))
			sides[axis].area += area
			sides[axis].center = sides[axis].center.AddScaled(box.Center(), area)
		}
	}
	for axis := range sides {
		if side := &sides[axis]; side.area > 0 {
			size := all.Half().Scale(2).With(axis, 1)
			side.center = side.center.Scale(1 / side.area)
			side.area = min(side.area, size.X*size.Y*size.Z)
		}
	}
	return sides
}
