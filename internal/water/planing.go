package water

import (
	"math"

	"github.com/clinker-physics/clinker/internal/geom"
	"github.com/clinker-physics/clinker/internal/kernel"
)

// What a hull pays, and gains, for being at the surface.

// measureBottom returns the port and the starboard side of a bottom, with their centres from the middle of the hull.
func (w *Worker) measureBottom(across geom.Vec3, beam float64) [2]kernel.WetBottom {
	const narrowest = 1e-9 // m
	sums, axes := &w.lanes.bottom, w.wetAxes()
	axes.Port = kernel.ToVec(across.Scale(4 / max(beam, narrowest)))
	*sums = kernel.WetBottomSums{}
	for i := range w.soaked.rows {
		kernel.MeasureWetBottom(&w.soaked.rows[i], sums, &axes, kernel.Width)
	}
	return sums.Total()
}

// pressed is where half of a bottom takes its pressure, from the centre of that. Lengthwise these
// damp pitch as strip theory does. Across, as multiples of that centre's distance from the keel, they have the mean and spread of
// Wagner's 1/√(c² − y²).
var pressed = [...]struct{ ahead, outward float64 }{{-0.45, 0.65}, {-0.45, 1.89}, {0.45, 0.65}, {0.45, 1.89}}

// plane lifts a fast hull by Shuford's formula for a planing surface, and returns the drag of that. The two sides of
// the bottom are taken apart, so that a vee banks into a turn.
func (w *Worker) plane() (drag float64) {
	s := &w.wet
	open := float64(s.planing * max(1-s.deck/(s.bottom+tiny), 0))
	if open == 0 {
		return 0
	}
	length := s.waterline.extent()
	beam, across := s.bottom/length, w.up.Cross(s.course)
	halves := w.measureBottom(across, beam)
	slope := math.Pi / 2 * beam / (beam + float64(s.hulls*length))
	spin := w.frame.Axes.Unapply(w.angular)
	// Savitsky's centre of pressure is a quarter of a rectangle's length ahead of its middle, and close to that of a triangle.
	pointed := geom.Clamp(s.waterline.skew()/0.57, 0, 1)
	lead := 0.25 - float64(0.18*pointed)
	// The water that piles up on a vee does so all across it, where raising the surface has shared that with its length.
	piled := 1 + float64((math.Sqrt(math.Pi/2)-1)*pointed)
	rushing := (halves[0].Normal.Unit().Dot(s.velocity) + halves[1].Normal.Unit().Dot(s.velocity)) / 2
	keel := halves[0].Center.Add(halves[1].Center).Scale(1 / (halves[0].Plan + halves[1].Plan + tiny))
	for _, h := range halves {
		center := h.Center.Scale(1 / (h.Plan + tiny))
		normal := h.Normal.AddScaled(spin.Cross(h.Normal), w.world.Tick/2).Unit() // A lag here would feed porpoising.
		outward := across.Scale(center.Sub(keel).Dot(across)).Reject(normal)
		// In a skid, the side that meets the water harder is wet farther out, until its chine is.
		harder := geom.Clamp(h.Normal.Unit().Dot(s.velocity)/(max(rushing, 0)+tiny)-1, -1, 1)
		wider := 1 + float64(2/math.Pi*pointed*harder)
		coefficient := w.Lifting * open * s.density / 2 * h.Plan * wider * slope * s.speed / float64(len(pressed))
		for _, at := range pressed {
			point := center.Add(w.hull.Middle).AddScaled(s.course, (lead+at.ahead)*length).AddScaled(outward, float64(at.outward*wider*piled)-1)
			if meeting := s.velocity.Add(spin.Cross(point.Sub(s.center))).Dot(normal); meeting > 0 {
				w.drag(point, normal, coefficient)
				drag += float64(coefficient * meeting * normal.Dot(s.course))
			}
		}
	}
	return drag
}

// leaveWake applies the suction behind a blunt stern, and returns its drag. At the surface it can do no more than
// draw the water off a transom, and the bottom before that then loses some of its buoyancy too.
func (w *Worker) leaveWake() (drag float64) {
	const (
		suction = 0.15 // of the dynamic pressure, after Hoerner
		lost    = 0.45 // of the buoyancy, by Savitsky's formula
	)
	s := &w.wet
	blunt, speed := s.base/(s.frontal+tiny), s.velocity.Dot(s.axis)
	if speed <= 0 {
		return 0
	}
	// A face that is square to the flow has its wake in its own coefficient.
	drag = s.density / 2 * speed * speed * suction * s.base * blunt * (1 - s.bluntness)
	gravity, level := w.world.Gravity.Len(), s.axis.Dot(s.course)
	head := float64(w.Displaced/(s.bottom+tiny)*(1-lost)) + float64(s.density*s.cover)
	if level > 0 {
		drag = min(drag, gravity*head*s.base/(level*level))
	}
	drag *= w.Pressure
	open := s.planing * max(1-s.deck/(s.bottom+tiny), 0) * min(w.Lifting, 1)
	squat := min(lost*open*blunt*blunt*w.Displaced*gravity, 30*drag)

	// It is one force, so that the drag pays for any work that the squat does.
	force := s.course.Lerp(s.axis, 1-s.afloat).Scale(drag).AddScaled(w.up, squat)
	center := s.center.Lerp(w.Moment.Scale(1/(w.Displaced+tiny)), min(open, w.Displaced/(w.Displaced+tiny)))
	w.drag(center, force.Unit(), force.LenSq()/(float64(drag*speed)+tiny))
	return float64(drag * level)
}

// makeWaves applies the resistance of the waves that a hull leaves, beyond some drag that stands for the same.
//
// Over its weight, that follows the Delft series: it grows as the fourth power of the Froude number, whatever the
// shape, until the hull is as long as its own wave. There it climbs a hump whose height goes by ∇/L³.
func (w *Worker) makeWaves(paid float64) {
	const (
		parabola = 1.291 // the length of a waterline that is one, over that of an even bar with its spread
		hump     = 0.465 // the Froude number halfway up
	)
	s, gravity := &w.wet, w.world.Gravity.Len()
	if s.speed < 1e-6 || gravity == 0 {
		return
	}
	length := float64(parabola * s.waterline.extent())
	fullness := w.Displaced / s.density / s.hulls / (length * length * length)
	froudeSq := s.speed * s.speed / (gravity * length)

	low := min(0.46*froudeSq*froudeSq, 0.01) * min(360*fullness, 1)
	x := min(froudeSq/(hump*hump), 100)
	x = float64(x * x * x * x * x * x * math.Sqrt(x))
	high := x / (1 + x) / (4 + 1/(float64(16.7*fullness)+tiny))
	fading := geom.Decay(s.cover*(2/froudeSq+4)/length) / math.Sqrt(1+float64(froudeSq*froudeSq/4))
	resistance := float64(w.Pressure * w.Displaced * gravity * (float64(low) + high) * fading)
	w.drag(s.center, s.course, (resistance-max(paid, 0))/s.speed)
}
