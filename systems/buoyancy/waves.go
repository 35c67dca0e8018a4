package buoyancy

import (
	"math"

	"github.com/clinker-physics/clinker/components"
	"github.com/clinker-physics/clinker/internal/check"
	"github.com/clinker-physics/clinker/internal/geom"
)

// Sea returns waves that look like open water: a spread of lengths and headings about the given
// heading, whose highest third averages the given height in metres from trough to crest.
func Sea(height, heading float64) (waves [components.MaxWaves]components.Wave) {
	shares := [components.MaxWaves]float64{0.42, 0.58, 0.46, 0.36, 0.27, 0.2, 0.15, 0.1} // Their squares sum to 1.
	turns := [components.MaxWaves]float64{0.15, 0, -0.3, 0.4, -0.55, 0.7, -0.9, 1.1}
	length := max(4, 42*height) // A developed sea is about thirty times as long as it is high.
	for i := range waves {
		waves[i] = components.Wave{Amplitude: height * shares[i] / math.Sqrt(8), Length: length, Heading: heading + turns[i], Phase: 2.4 * float64(i)}
		length *= 0.71
	}
	return waves
}

// train is a wave in the terms of its formula.
type train struct {
	amplitude, number, frequency, phase float64
	heading                             geom.Vec3
}

func (w *water) readWaves(gravity float64, fault *check.First) {
	for _, wave := range &w.Waves {
		if wave.Amplitude == 0 {
			continue
		}
		w.amplitude += fault.Between("Water.Waves.Amplitude", wave.Amplitude, 0, 1e3, " m")
		number := 2 * math.Pi / fault.Between("Water.Waves.Length", wave.Length, 0.01, 1e6, " m")
		sin, cos := geom.SinCos(fault.Between("Water.Waves.Heading", wave.Heading, -1e6, 1e6, " rad"))
		phase := fault.Between("Water.Waves.Phase", wave.Phase, -1e6, 1e6, " rad")
		w.trains[w.count] = train{wave.Amplitude, number, math.Sqrt(gravity * number), phase, geom.Vec3{X: cos, Z: sin}}
		w.count++
	}
}

// addWaves is Airy's linear theory. Water goes round in circles whose radius is the amplitude at the
// surface and dies away as e^(−k·depth). A wave much shorter than the footprint averages out.
func (w *water) addWaves(at *sample, point geom.Vec3, time, footprint float64) {
	var orbits [components.MaxWaves]struct{ sin, cos float64 }
	for i := range w.trains[:w.count] {
		t := &w.trains[i]
		sin, cos := geom.SinCos(float64(t.number*t.heading.Dot(point)) - float64(t.frequency*time) + t.phase)
		spanned := float64(t.number * footprint * t.number * footprint)
		amplitude := t.amplitude / (1 + float64(spanned*(1.0/6+spanned/30)))
		orbits[i].sin, orbits[i].cos = amplitude*sin, amplitude*cos
		at.height, at.slope = at.height+float64(amplitude*sin), at.slope.AddScaled(t.heading, t.number*amplitude*cos)
	}
	for i := range w.trains[:w.count] {
		t, o := &w.trains[i], orbits[i]
		speed := t.frequency * geom.Decay(t.number*max(0, at.height-point.Y))
		at.velocity = at.velocity.AddScaled(t.heading.Scale(o.sin).With(1, -o.cos), speed)
		at.acceleration = at.acceleration.AddScaled(t.heading.Scale(o.cos).With(1, o.sin), -speed*t.frequency)
	}
}
