package character

import (
	"github.com/clinker-physics/clinker/internal/body"
	"github.com/clinker-physics/clinker/internal/geom"
	"github.com/clinker-physics/clinker/systems/physics"
)

// swim floats the character with its shoulders at the surface. A capsule is far bulkier than the person
// in it, so its true displacement would have it bob like a cork.
func (w *walker) swim(stroke geom.Vec3) {
	// Shares of the capsule that are under water.
	const (
		afloat  = 0.75 // at which it floats
		swims   = 0.6  // above which it begins to swim
		wades   = 0.5  // below which it stops, so that a ripple makes no event
		covered = 0.999
		drag    = 4 // 1/s
	)
	wet := 0.0
	if w.water != nil {
		wet = w.water.Submerged(w.entity)
	}
	w.swimming = wet > swims || w.swimming && wet > wades
	w.underwater = wet > covered
	if wet == 0 {
		return
	}
	free := w.swimming && !w.standing && !w.holding && !w.seated
	if free {
		stroke = w.clearOfHulls(stroke)
	}
	center := w.body.WorldCenter()
	w.body.AddForce(w.body.Weight(w.parts.Sim.Gravity()).Scale(-min(wet/afloat, 1.1)), center)
	water, _ := w.water.At(w.feet.AddScaled(w.up, w.radius).Array())
	flow := geom.V(water.Velocity).Add(stroke)
	damping := drag * wet * w.body.Mass
	for axis := range 3 {
		w.body.Resist(&body.Resistance{Point: center, Direction: geom.Axis(axis), Flow: flow.At(axis), Damping: damping})
	}
	if w.swimming {
		w.body.KeepAwake() // Only an awake swimmer follows the water.
	}
	if free {
		w.ground = physics.Ref{}
		w.carried = geom.V(water.Velocity)
	}
}

// clearOfHulls returns a stroke that does not wedge a swimmer under what leans out over it. One that is already under something,
// and is asked for nothing, makes for the nearest open water.
func (w *walker) clearOfHulls(stroke geom.Vec3) geom.Vec3 {
	const (
		overhang = -0.05 // a cosine
		sloping  = 0.05  // a sine
		speed    = 1     // m/s
	)
	if stroke.Dot(w.up) < 0 {
		return stroke
	}
	for i := range w.touches {
		t := &w.touches[i]
		if t.Normal.Dot(w.up) > overhang || t.Gap > w.scaled(nearGround) {
			continue
		}
		outward := w.level(t.Normal)
		inward := -stroke.Dot(outward.Unit())
		if outward.Len() > sloping && inward > 0 {
			stroke = stroke.AddScaled(outward.Unit(), inward)
			if w.underwater { // Its buoyancy alone would take many seconds to slide it out.
				return stroke.AddScaled(outward.Unit().Add(w.up), speed)
			}
		}
		if w.underwater && w.level(stroke).Within(1e-6) {
			return stroke.AddScaled(w.towardOpenWater(), speed)
		}
	}
	return stroke
}

// towardOpenWater returns a level unit vector to the nearest place from which the character could rise to the surface, or
// zero if it finds none.
func (w *walker) towardOpenWater() geom.Vec3 {
	const growth, farthest = 1.5, 20 // times; heights
	surface, _ := w.water.At(w.body.Origin.Array())
	depth := surface.Height - w.body.Origin.Y + w.radius
	var ways [headings]float64 // m that it could swim along each
	for i := range ways {
		wall, _ := w.probe.Ray(w.body.Origin, w.compass(i), farthest*w.height)
		ways[i] = wall.Gap
	}
	for distance := 2 * w.radius; distance < farthest*w.height; distance *= growth {
		for i, way := range ways {
			if way > distance+w.radius && w.isOpenOver(w.body.Origin.AddScaled(w.compass(i), distance), depth) {
				return w.compass(i)
			}
		}
	}
	return geom.Vec3{}
}

func (w *walker) isOpenOver(point geom.Vec3, height float64) bool {
	_, roofed := w.probe.Ray(point, w.up, height)
	return !roofed
}
