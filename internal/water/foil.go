package water

import (
	"math"

	"github.com/clinker-physics/clinker/internal/body"
	"github.com/clinker-physics/clinker/internal/geom"
	"github.com/clinker-physics/clinker/internal/hydro"
)

// liftSlope is Helmbold's, per radian, which holds at any aspect ratio.
func liftSlope(aspect float64) float64 {
	return 2 * math.Pi * aspect / (2 + math.Sqrt(float64(aspect*aspect)+4))
}

// efficiency is Oswald's: how near a wing's induced drag is to that of an ellipse.
const efficiency = 0.9

// stalled returns how far, from 0 to 1, the flow has left a wing. Both angles are given by their sines.
func stalled(attack, stall float64) float64 { return geom.Smoothstep(attack, stall, 1.5*stall) }

// liftFoil adds a foil's lift to what its panels have as a plate.
func (w *Worker) liftFoil(f *hydro.Foil) {
	water := w.surfaceOf(f.Region)
	share, center := f.Wet(&water.plane, 0, w.blur())
	if share == 0 || w.Lifting == 0 {
		return
	}
	point := w.frame.Apply(center)
	velocity := w.frame.Axes.Unapply(w.velocityAt(point).Sub(water.Velocity))
	area, speed := float64(f.Area*share), velocity.Len()
	w.world.Jets.wash(w, f, point, area, share)
	forward := velocity.Reject(f.Normal).Unit()
	if forward == (geom.Vec3{}) {
		return
	}
	chord := math.Sqrt(12*f.Variance(forward, w.up, share)) + 1e-9

	// A hull at its root is a mirror, as the surface is to what pierces it slowly.
	const section = 0.65 // of its chord times its thickness, for a foil
	mirrored := min(math.Abs(f.Root.Dot(forward.Cross(f.Normal)))/(section*chord*f.Thickness), 1)
	mirrored = max(mirrored, min(10*(1-share), 1)/(1+speed*speed/(float64(w.world.Gravity.Len()*chord)+tiny)))
	aspect := float64(area / (chord * chord) * (1 + mirrored))
	slope := liftSlope(aspect)

	// A wing loses its lift as it nears the surface, and at last only planes.
	level := f.Normal.Dot(w.up)
	cover := max(-water.plane.Height(center)-float64(math.Abs(level)*f.Thickness/2), 0)
	covered := max(1-level*level*chord/(chord+float64(8*cover)), 0)

	const greatest, latest = 1.1, 0.55 // the lift coefficient and the sine at which it stalls
	ahead := velocity.Scale(1 / speed)
	sin := ahead.Dot(f.Normal)
	cosSq := max(1-float64(sin*sin), 0)
	loose := stalled(math.Abs(sin), min(greatest/slope, latest))
	// Suction on its nose tilts the force forward from the normal, until only the induced drag is left.
	tilt := min(slope/(math.Pi*efficiency*aspect), 1)
	tilt += float64(loose * (1 - tilt))
	slope = float64((1-loose)*slope*cosSq) + float64(loose*cosSq/(0.25+math.Abs(sin)))

	r := body.Resistance{Direction: w.frame.Axes.Apply(f.Normal.AddScaled(ahead, (tilt-1)*sin))}
	r.Flow = water.Velocity.Dot(r.Direction)
	r.Drag = w.Lifting * covered * water.Density / 2 * area * slope * speed / tilt / 2
	// Its centre is a quarter of the chord back. Two places about that let it damp a turn, which tilt must not add to.
	for _, side := range [...]float64{-1, 1} {
		along := float64(0.25*(1-float64(loose/2))) + float64(side*math.Sqrt(tilt/12))
		r.Point = w.frame.Apply(center.AddScaled(forward, along*chord))
		w.add(&r)
	}
}
