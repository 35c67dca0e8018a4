package river

import (
	"math"

	"github.com/clinker-physics/clinker/internal/geom"
)

// Mouth is the fan beyond a free end, in which a river gives way to the water that it runs into or out of.
type Mouth struct {
	extent
	end     knot
	outward float64 // downstream or upstream
	length  float64 // m
	depth   float64 // m; zero is bottomless
}

// The ways in which a mouth may face, along the river's heading.
const (
	downstream = 1.0
	upstream   = -1.0
)

const (
	fanWidths  = 2   // A fan is at least this many widths long,
	fanSeconds = 5   // and as long as the stream runs in this time, so that a fast brook also slows gently.
	fanSpread  = 0.5 // m by which each side widens per metre
	// greatestStep is the share of its width by which an end may miss a water's level and still run into it.
	greatestStep = 0.1
)

func (r *River) addMouth(end knot, outward float64) {
	m := Mouth{end: end, outward: outward, depth: r.Depth, length: max(fanWidths*end.Width, fanSeconds*end.Speed)}
	right := rightOf(end.heading)
	near := right.Scale(end.Width / 2)
	wide := near.AddScaled(right, fanSpread*m.length)
	tip := end.Position.AddScaled(end.heading, outward*m.length)
	surface := geom.Enclose([]geom.Vec3{end.Position.Add(near), end.Position.Sub(near), tip.Add(wide), tip.Sub(wide)})
	overshoot := m.levelling()
	surface.Max.Y += max(0, overshoot.at(1.0/3)) // Its extreme is there.
	surface.Min.Y -= r.Depth                     // It fades out through a second depth.
	m.extent = r.extent(surface)
	r.Mouths = append(r.Mouths, m)
	r.Reach = r.Reach.Union(m.reach)
}

// Source reports whether water flows into the river here.
func (m *Mouth) Source() bool { return m.outward == upstream }

// Opens reports whether the end is level enough with a surface to run into it. If not, it is a waterfall.
func (m *Mouth) Opens(surface float64) bool {
	return math.Abs(surface-m.end.Position.Y) <= greatestStep*m.end.Width
}

// Share returns how much of the water at a point is the river's, from 1 at the end to 0 at the rim of the fan,
// and how that changes per metre of the way out.
func (m *Mouth) Share(point geom.Vec3) (share float64, gradient geom.Vec3) {
	away := point.Sub(m.end.Position)
	out := float64(m.outward * away.Dot(m.end.heading))
	if out <= 0 || out >= m.length {
		return 0, gradient
	}
	beyondBank := math.Abs(away.Dot(rightOf(m.end.heading))) - float64(m.end.Width/2)
	across := fade(beyondBank / (fanSpread * out))
	if m.depth > 0 {
		across *= fade(-away.Y/m.depth - 1)
	}
	t := out / m.length
	return across * fade(t), m.end.heading.Scale(m.outward * across * fading.rate(t) / m.length)
}

var fading = hermite(1, 0, 0, 0)

// fade falls smoothly from 1 at 0 to 0 at 1.
func fade(t float64) float64 { return fading.at(geom.Clamp(t, 0, 1)) }

// levelling is the height over the end's, out to half a width. The slope must die away there, not stop short.
func (m *Mouth) levelling() cubic {
	return hermite(0, 0, float64(m.outward*m.end.grade*m.end.Width/2), 0)
}

// Flow returns the river's own water at a point of the fan.
func (m *Mouth) Flow(point geom.Vec3) Flow {
	run, rise := m.outward*m.end.Width/2, m.levelling()
	t := min(point.Sub(m.end.Position).Dot(m.end.heading)/run, 1)
	grade := rise.rate(t) / run
	return Flow{
		Height:   m.end.Position.Y + rise.at(t),
		Slope:    m.end.heading.Scale(grade),
		Velocity: m.end.heading.With(1, grade).Unit().Scale(m.end.Speed),
	}
}
