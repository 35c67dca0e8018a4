package water

import (
	"math"

	"github.com/clinker-physics/clinker/internal/geom"
)

// MaxWaves is the number of wave trains in a water.
const MaxWaves = 8

// Wave is a train of deep-water waves.
type Wave struct{ Amplitude, Length, Heading, Phase float64 }

// train is a wave in the terms of its formula.
type train struct {
	amplitude, number, frequency, phase float64
	heading                             geom.Vec3
}

// Prepare works out the waves' frequencies under a gravity.
func (w *Water) Prepare(gravity float64) {
	w.count = 0
	for _, wave := range &w.Waves {
		if wave.Amplitude == 0 {
			continue
		}
		number := 2 * math.Pi / wave.Length
		sin, cos := geom.SinCos(wave.Heading)
		w.trains[w.count] = train{
			amplitude: wave.Amplitude, number: number, frequency: math.Sqrt(gravity * number),
			phase: wave.Phase, heading: geom.Vec3{X: cos, Z: sin},
		}
		w.count++
	}
}

// orbit is a train at one place: its amplitude, times the sine and the cosine of its phase.
type orbit struct{ sin, cos float64 }

// raise adds a train to the surface, at some amplitude.
func (t *train) raise(at *Sample, point geom.Vec3, time, amplitude float64) orbit {
	sin, cos := geom.SinCos(float64(t.number*t.heading.Dot(point)) - float64(t.frequency*time) + t.phase)
	o := orbit{amplitude * sin, amplitude * cos}
	at.Height += float64(o.sin)
	at.Slope = at.Slope.AddScaled(t.heading, t.number*o.cos)
	return o
}

// stir adds a share of the motion that a train has at the surface.
func (t *train) stir(at *Sample, o orbit, share float64) {
	speed := t.frequency * share
	at.Velocity = at.Velocity.AddScaled(t.heading.Scale(o.sin).With(1, -o.cos), speed)
	at.Acceleration = at.Acceleration.AddScaled(t.heading.Scale(o.cos).With(1, o.sin), -speed*t.frequency)
}

// addWaves is Airy's linear theory. Water goes round in circles whose radius is the amplitude at the
// surface and dies away as e^(−k·depth).
func (w *Water) addWaves(at *Sample, point geom.Vec3, time float64) {
	var orbits [MaxWaves]orbit
	for i := range w.trains[:w.count] {
		orbits[i] = w.trains[i].raise(at, point, time, w.trains[i].amplitude)
	}
	for i := range w.trains[:w.count] {
		t := &w.trains[i]
		t.stir(at, orbits[i], geom.Decay(t.number*max(0, at.Height-point.Y)))
	}
}

// swell is a water's waves as the regions of one hull feel them.
type swell struct {
	water      *Water
	amplitudes [MaxWaves]float64
}

// filter averages each train over a region's footprint. One that is shorter than that would only alias, and is left out.
func (s *swell) filter(w *Water, axes *geom.Mat3, footprint geom.Vec3) {
	s.water = w
	for i := range w.trains[:w.count] {
		t := &w.trains[i]
		spanned := axes.Unapply(t.heading).Mul(footprint).Scale(t.number / math.Pi).LenSq()
		kept := max(0, 1-spanned)
		s.amplitudes[i] = t.amplitude * kept * (1 - float64(0.645*min(spanned, 1))) // This is sin(x)/x to fourth order.
	}
}

// add is [Water.addWaves] for a region that lies between two heights. Its motion is the mean over what is wet of that.
func (s *swell) add(at *Sample, point geom.Vec3, time, low, high float64) {
	trains := s.water.trains[:s.water.count]
	var orbits [MaxWaves]orbit
	for i := range trains {
		orbits[i] = trains[i].raise(at, point, time, s.amplitudes[i])
	}
	top, bottom := max(0, at.Height-high), max(0, at.Height-low)
	for i := range trains {
		t := &trains[i]
		x := float64(t.number * (bottom - top))
		share := (2 + x) / (2 + float64(x*(2+x))) // (1 − e⁻ˣ)/x, nearly
		if top > 0 {
			share *= geom.Decay(t.number * top)
		}
		t.stir(at, orbits[i], share)
		// Depth is counted from the moving surface, which loses half of Stokes's drift.
		radius := s.amplitudes[i] * share
		at.Velocity = at.Velocity.AddScaled(t.heading, t.frequency*t.number*radius*radius/2)
	}
}
