package water

import (
	"math"

	"github.com/clinker-physics/clinker/internal/body"
	"github.com/clinker-physics/clinker/internal/geom"
	"github.com/clinker-physics/clinker/internal/hydro"
)

// flow sums what passes through a compartment's openings.
type flow struct {
	in, out  float64 // m³/s
	head     float64 // m, the greatest that drives either
	highest  float64 // of the openings, in the world
	breathes bool    // Air can get in, because an opening is above the sea.
}

// flood lets water in and out of each compartment, and makes it weigh.
func (w *Worker) flood(density float64) {
	w.flows = w.flows[:0]
	for i := range w.Compartments {
		c := &w.Compartments[i]
		w.flows = append(w.flows, flow{highest: math.Inf(-1)})
		for k := range c.Openings {
			w.pour(&w.flows[i], c, &c.Openings[k], UsualDischarge)
		}
	}
	for k := range w.Leaks {
		l := &w.Leaks[k]
		if i := w.hull.CompartmentNear(l.Point); i >= 0 {
			w.pour(&w.flows[i], &w.Compartments[i], &l.Opening, l.Discharge)
		}
	}
	for i := range w.Compartments {
		c := &w.Compartments[i]
		was := *c.bilge
		before := min(c.bilge.Water, c.Capacity)
		if before > 0 {
			w.carry(density*before, w.frame.Apply(c.center))
		}
		after := geom.Clamp(w.volumeAfter(c, &w.flows[i], before)-float64(c.pump*w.world.Tick), 0, c.Capacity)
		if math.Abs(after-c.bilge.Water) > 1e-9*c.Capacity || after == 0 {
			w.unsettled = w.unsettled || after != c.bilge.Water
			c.bilge.Water = after
		}
		w.checkSwamped(c)
		c.Written = *c.bilge != was
	}
}

// carry makes a mass of water weigh on the hull and resist its acceleration, but not its turning.
func (w *Worker) carry(mass float64, at geom.Vec3) {
	w.apply(w.world.Gravity.Scale(mass), at)
	velocity := w.linear.Add(w.angular.Cross(at.Sub(w.center)))
	for axis := 0; axis < 3 && w.Body.Kind == body.Dynamic; axis++ {
		w.add(&body.Resistance{Point: at, Direction: geom.Axis(axis), Flow: velocity.At(axis), AddedMass: mass})
	}
}

// pour is Torricelli's law, q = Cd·A·√(2·g·h). While the water is shallow over an opening, only a
// sheet along its edge flows, and the same formula becomes that of a weir.
func (w *Worker) pour(f *flow, c *Compartment, o *hydro.Opening, discharge float64) {
	height := w.up.Dot(o.Point) + w.frame.Origin.Y
	f.highest = max(f.highest, height)
	if height > w.crest && height > c.Level {
		f.breathes = true
		return
	}
	outside := max(0, w.seaOver(o.Point)-height)
	inside := max(0, c.Level-height)
	head := math.Abs(outside - inside)
	f.breathes = f.breathes || outside == 0
	f.head = max(f.head, head)
	area := min(o.Area, 2.0/3*o.Edge*max(outside, inside))
	rate := float64(discharge * area * math.Sqrt(2*float64(w.world.Gravity.Len()*head)))
	if outside > inside {
		f.in += rate
	} else {
		f.out += rate
	}
}

// seaOver returns the height in the world of the surface over a point of the hull.
func (w *Worker) seaOver(point geom.Vec3) float64 {
	s := &w.surfaces[0]
	if len(w.surfaces) > 1 {
		s = &w.surfaces[w.hull.RegionAt(point)]
	}
	return s.Height + s.Slope.Dot(w.frame.Apply(point).Sub(s.at))
}

// volumeAfter returns the volume after a tick's flow.
func (w *Worker) volumeAfter(c *Compartment, f *flow, volume float64) float64 {
	// The air must go somewhere. That above the highest opening is trapped, and water that
	// is above it can leave only if air can get in.
	if c.Level >= f.highest && !f.breathes {
		return volume
	}
	// Half of what would make the levels equal is the most, so they never overshoot.
	most := f.head * max(c.surface, c.Capacity/(40*c.Bounds().Half().Greatest())) / 2
	change := geom.Clamp((f.in-f.out)*w.world.Tick, -most, most)
	if change > 0 {
		c.Cut(geom.Plane{Normal: w.up, Offset: f.highest - w.frame.Origin.Y}, &w.cut)
		change = geom.Clamp(w.cut.Volume-volume, 0, change)
	}
	return volume + change
}

func (w *Worker) checkSwamped(c *Compartment) {
	const level = 0.02 // m
	share := c.bilge.Water / c.Capacity
	if share <= 0.05 {
		c.bilge.Swamped = false
	} else if !c.bilge.Swamped && (share >= 0.9 || share > 0.1 && math.Abs(w.seaOver(c.center)-c.Level) < level) {
		c.bilge.Swamped = true
		c.JustSwamped = true
	}
}
