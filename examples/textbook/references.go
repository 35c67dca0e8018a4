package main

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"
)

const viscosity = 1.14e-6 // m²/s

// ittc is the friction line of 1957.
func ittc(speed, length float64) float64 {
	digits := math.Log10(speed*length/viscosity) - 2
	return 0.075 / (digits * digits)
}

// delft is the residuary resistance of the first model of the Delft yacht series, in thousandths of its weight, by Froude number.
var delft = []point{{0.125, 0.11}, {0.2, 0.78}, {0.3, 3.76}, {0.35, 7.16}, {0.4, 20.11}, {0.45, 49.49}}

// certificate is the speed in knots of a J/24 in 10 knots of wind, by its angle to that, from ORC certificate URU2145.
var certificate = []point{
	{39.7, 5.30}, {52, 5.82}, {60, 5.96}, {75, 6.06}, {90, 6.13}, {110, 6.2}, {120, 6.11}, {135, 5.83}, {150, 5.33},
}

// bisect returns where a rising function passes zero.
func bisect(low, high float64, f func(float64) float64) float64 {
	for range 50 {
		if middle := (low + high) / 2; f(middle) > 0 {
			high = middle
		} else {
			low = middle
		}
	}
	return low
}

// savitsky returns the runabout's trim in degrees and its drag in N, by the short form of Savitsky's method of 1964.
func savitsky(speed float64) (trim, drag float64) {
	const beam, weight = runaboutBeam, runaboutMass * g
	pressure, froudeSq := 500*speed*speed, speed*speed/(g*beam)
	wet := bisect(0.1, 10, func(wet float64) float64 { // its mean wetted length over its beam
		return wet*beam*(0.75-1/(5.21*froudeSq/(wet*wet)+2.39)) - runaboutCenter
	})
	flat := bisect(0.01, 1, func(lift float64) float64 {
		return lift - 0.0065*runaboutDeadrise*math.Pow(lift, 0.6) - weight/(pressure*beam*beam)
	})
	trim = math.Pow(flat/(0.012*math.Sqrt(wet)+0.0055*math.Pow(wet, 2.5)/froudeSq), 1/1.1)
	area := wet * beam * beam / math.Cos(mgl64.DegToRad(runaboutDeadrise))
	return trim, weight*math.Tan(mgl64.DegToRad(trim)) + pressure*area*ittc(speed, wet*beam)
}
