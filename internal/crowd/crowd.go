// Package crowd parts bodies that have been put inside each other in numbers.
//
// A thousand bodies at one point would have half a million contacts, and no motion could satisfy them. So each
// passes through other dynamic bodies, and drifts off its own way until it has room.
package crowd

import (
	"math"

	"github.com/clinker-physics/clinker/internal/body"
	"github.com/clinker-physics/clinker/internal/broad"
	"github.com/clinker-physics/clinker/internal/collide"
	"github.com/clinker-physics/clinker/internal/geom"
)

// A body joins a crowd if it is put deep inside so many others, and leaves once it is inside none.
const Many = 24

// Counter is the scratch space of one goroutine.
type Counter struct{ scratch collide.Scratch }

// Crowded reports whether a body that has arrived, or was crowded, is so now.
func (c *Counter) Crowded(b *body.Body, world *broad.Phase) bool {
	wanted := Many
	if b.Crowding == body.Crowded {
		wanted = 1
	}
	middle, _ := b.Span()
	world.DynamicAt(middle, func(other *body.Body) (more bool) {
		if other != b && c.deep(b, other) {
			wanted--
		}
		return wanted > 0
	})
	return wanted == 0
}

func (c *Counter) deep(a, b *body.Body) bool {
	if !a.MaySee(&b.Summary) || body.Muted(a, b) {
		return false
	}
	thickness := float64(min(a.Extent.Thickness, b.Extent.Thickness))
	if a.Sole == nil || b.Sole == nil {
		return a.WorldCenter().Sub(b.WorldCenter()).Len() < thickness
	}
	first, second := a.Sole.Convex(a.Pose()), b.Sole.Convex(b.Pose())
	return !a.Sensing && !b.Sensing && c.scratch.Separate(&first, &second, geom.Vec3{}, 0).Separation < -thickness/2
}

// Drift keeps a crowded body moving across gravity, in a way that its key decides. Successive keys follow
// the seeds of a sunflower, so a crowd spreads evenly.
func Drift(b *body.Body, gravity geom.Vec3) {
	const (
		fastest = 2    // m/s
		least   = 0.01 // of the area, so that none is slow enough to sleep
		// The fractions of the plastic number's reciprocal and its square, in 64 bits: Roberts's R2 sequence.
		turnStep, areaStep = 0xc13fa9a902a6328f, 0x91e10da5c79e7b1c
	)
	fraction := func(step uint64) float64 { return float64(float64(b.Key*step>>11) / (1 << 53)) }
	down := gravity.Unit()
	if down == (geom.Vec3{}) {
		down = geom.Axis(1)
	}
	u, v := down.Tangents()
	sin, cos := geom.SinCos(float64(2 * math.Pi * fraction(turnStep)))
	direction := u.Scale(cos).AddScaled(v, sin)
	lack := float64(fastest*math.Sqrt(least+fraction(areaStep))) - b.Linear.Geom().Dot(direction)
	b.SetVelocity(b.Linear.Geom().AddScaled(direction, max(0, lack)), b.Angular.Geom())
}
