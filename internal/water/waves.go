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

// addWaves is Airy's linear theory. Water goes round in circles whose radius is the amplitude at the
// surface and dies away as e^(−k·depth). A wave much shorter than the footprint averages out.
func (w *Water) addWaves(at *Sample, point geom.Vec3, time, footprint float64) {
	var orbits [MaxWaves]struct{ sin, cos float64 }
	for i := range w.trains[:w.count] {
		t := &w.trains[i]
		sin, cos := geom.SinCos(float64(t.number*t.heading.Dot(point)) - float64(t.frequency*time) + t.phase)
		spanned := float64(t.number * footprint * t.number * footprint)
		amplitude := t.amplitude / (1 + float64(spanned*(1.0/6+spanned/30)))
		orbits[i].sin, orbits[i].cos = amplitude*sin, amplitude*cos
		at.Height += float64(amplitude * sin)
		at.Slope = at.Slope.AddScaled(t.heading, t.number*amplitude*cos)
	}
	for i := range w.trains[:w.count] {
		t, o := &w.trains[i], orbits[i]
		speed := t.frequency * geom.Decay(t.number*max(0, at.Height-point.Y))
		at.Velocity = at.Velocity.AddScaled(t.heading.Scale(o.sin).With(1, -o.cos), speed)
		at.Acceleration = at.Acceleration.AddScaled(t.heading.Scale(o.cos).With(1, o.sin), -speed*t.frequency)
	}
}
