package water

import (
	"math"

	"github.com/clinker-physics/clinker/internal/body"
	"github.com/clinker-physics/clinker/internal/geom"
	"github.com/clinker-physics/clinker/internal/shape"
)

// ellipse is the spread of a waterplane in the world: its two principal axes, each as long as the deviation along it.
type ellipse [2]geom.Vec3

func (w *Worker) ellipseOf(area *shape.Moments) ellipse {
	variance := area.Spread().Rotated(&w.frame.Axes).Scale(1 / area.Amount)
	xx, zz, xz := variance.Diagonal.X, variance.Diagonal.Z, variance.Off.Y
	mean, half := float64((xx+zz)/2), float64((xx-zz)/2)
	radius := math.Sqrt(float64(half*half) + float64(xz*xz))
	major := geom.Vec3{X: radius + half + tiny, Z: xz}
	if half < 0 {
		major = geom.Vec3{X: xz, Z: radius - half}
	}
	major = major.Scale(1 / major.Abs().Greatest()).Unit()
	deviation := func(variance float64) float64 { return min(math.Sqrt(max(variance, 0)), w.radius) }
	return ellipse{major.Scale(deviation(mean + radius)), geom.Vec3{X: -major.Z, Z: major.X}.Scale(deviation(mean - radius))}
}

// width returns that of an even bar with the same spread along a direction.
func (e *ellipse) width(along geom.Vec3) float64 {
	first, second := e[0].Dot(along), e[1].Dot(along)
	return math.Sqrt(12 * (float64(first*first) + float64(second*second)))
}

// spring tells the solver how lift changes as the body moves within the tick: by ρ·g for each
// square metre of waterplane. Four springs have the same area, centre and second moments.
func (w *Worker) spring() {
	area, flow := w.waterplane, w.surfaces[0].Velocity.Y
	if area.Amount > 0 {
		flow = w.rising.Amount / area.Amount
	}
	var axes ellipse
	var center geom.Vec3
	if area.Amount > 1e-9 {
		axes, center = w.ellipseOf(&area), w.frame.Apply(area.Center())
		w.radiate(&axes, center, area.Amount, flow)
		w.reflect(&axes, center, area.Amount)
	}
	if fall := float64((flow - w.linear.Y) * w.world.Tick); fall > 0 && w.Displaced <= area.Amount*fall {
		area = w.meanWaterplane(fall)
		if area.Amount > 1e-9 {
			axes, center = w.ellipseOf(&area), w.frame.Apply(area.Center())
		}
	}
	if area.Amount <= 1e-9 {
		return
	}
	r := body.Resistance{Direction: geom.Vec3{Y: 1}, Stiffness: math.Abs(w.world.Gravity.Y) * area.Amount / 4}
	for _, offset := range [...]geom.Vec3{axes[0], axes[0].Neg(), axes[1], axes[1].Neg()} {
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
		deeper := geom.Plane{Normal: s.plane.Normal, Offset: s.plane.Offset + fall}
		w.hull.QuickCut(w.hull.Regions[i:i+1], deeper, &w.lanes.cut, &w.cut)
		mass := float64(s.Density * w.cut.Volume)
		gained += mass
		later.Add(&shape.Moments{Amount: mass, First: w.cut.Center().Scale(mass), Second: geom.Outer(w.cut.Center()).Scale(mass)})
	}
	if gained/fall <= w.waterplane.Amount {
		return w.waterplane
	}
	return later.Scaled(gained / fall / later.Amount)
}
