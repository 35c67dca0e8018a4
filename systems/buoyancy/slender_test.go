package buoyancy_test

import (
	"fmt"
	"testing"

	c "github.com/clinker-physics/clinker/components"
	"github.com/clinker-physics/clinker/physicstest"
	"github.com/clinker-physics/clinker/systems/physics"
)

// wigley is the parabolic hull with L/B = 10 and B/T = 1.6. Its waterline is at y = 0.
type wigley struct{ length, thick float64 }

const stations, strakes = 30, 12 // and one more strake for the topsides

func (h wigley) point(station, strake int) vec {
	along, down := 2*float64(station)/stations-1, 1-float64(strake)/strakes
	if strake > strakes {
		return vec{along * h.length / 2, h.length / 25, h.length / 20 * (1 - along*along)}
	}
	return vec{along * h.length / 2, -down * h.length / 16, h.length / 20 * (1 - along*along) * (1 - down*down)}
}

// plates returns the points of a plank on each side, or of one piece for both where the sides meet.
func (h wigley) plates(station, strake int) [][]vec {
	var port, starboard, both []vec
	var widest float64
	for corner := range 4 {
		p := h.point(station+corner%2, strake+corner/2)
		inner := max(0, p[2]-h.thick)
		starboard = append(starboard, p, vec{p[0], p[1], inner})
		port = append(port, vec{p[0], p[1], -p[2]}, vec{p[0], p[1], -inner})
		both = append(both, p, vec{p[0], p[1], -p[2]})
		widest = max(widest, p[2])
	}
	switch {
	case widest < 0.0005: // the least half extent of a shape
		return nil
	case widest < 2*h.thick:
		return [][]vec{both}
	}
	return [][]vec{port, starboard}
}

func (h wigley) planks(t *testing.T, w *physicstest.World) (parts []any) {
	for i := range stations * (strakes + 1) {
		for _, points := range h.plates(i%stations, i/stations) {
			hull, err := physics.NewHull(points)
			must(t, err)
			parts = append(parts, plank(vec{}, w.Engine.AddGeometry(hull), 600))
		}
	}
	return parts
}

func TestSlenderPlankedHullHasItsStabilityAtAnySize(t *testing.T) {
	for _, length := range []float64{0.3, 1, 3, 30, 300} {
		t.Run(fmt.Sprint(length), func(t *testing.T) {
			w := calm(t)
			beam, draft, keelToCenter := length/10, length/16, 0.045*length
			weight := c.MassOverride{Kilograms: waterDensity * 4 / 9 * length * beam * draft, Center: c.Some(vec{0, keelToCenter - draft, 0})}
			boat := w.Spawn(append(wigley{length, min(0.05, length/200)}.planks(t, w), c.Body{}, c.Transform{}, c.Hollow{}, weight)...)
			h, err := w.Buoyancy.Hydrostatics(boat, 0)
			must(t, err)
			metacentric := 0.625*draft + 3.0/35*beam*beam/draft - keelToCenter
			w.Want("draft", h.Draft, draft, 0.01*draft)
			w.Want("metacentric height", h.MetacentricHeight, metacentric, 0.05*metacentric)
			w.Run(3)
			wantSpaces(w, boat, 1)
			w.Want("water aboard", aboard(w, boat), 0, 0)
			w.Want("height over its marks", height(w, boat), 0, 0.02*draft)
		})
	}
}
