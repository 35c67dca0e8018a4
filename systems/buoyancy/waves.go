package buoyancy

import (
	"math"

	"github.com/clinker-physics/clinker/components"
)

// Sea returns waves that look like open water: a spread of lengths and headings about the given
// heading, whose highest third averages the given height in metres from trough to crest.
func Sea(height, heading float64) (waves [components.MaxWaves]components.Wave) {
	shares := [components.MaxWaves]float64{0.42, 0.58, 0.46, 0.36, 0.27, 0.2, 0.15, 0.1} // Their squares sum to 1.
	turns := [components.MaxWaves]float64{0.15, 0, -0.3, 0.4, -0.55, 0.7, -0.9, 1.1}
	length := max(4, 42*height) // A developed sea is about thirty times as long as it is high.
	for i := range waves {
		waves[i] = components.Wave{
			Amplitude: height * shares[i] / math.Sqrt(8), Length: length, Heading: heading + turns[i], Phase: 2.4 * float64(i),
		}
		length *= 0.71
	}
	return waves
}
