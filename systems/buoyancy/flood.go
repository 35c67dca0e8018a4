package buoyancy

import (
	"math"

	"github.com/clinker-physics/clinker/components"
	"github.com/clinker-physics/clinker/internal/geom"
	"github.com/clinker-physics/clinker/internal/hydro"
	"github.com/clinker-physics/clinker/systems/physics"
)

// flow sums what passes through a compartment's openings.
type flow struct {
	in, out  float64 // m³/s
	head     float64 // m, the greatest that drives either
	highest  float64 // of the openings, in the world
	breathes bool    // Air can get in, because an opening is above the sea.
}

// flood lets water in and out of each compartment, and makes it weigh.
func (w *worker) flood(density float64) {
	for i := range w.bilges {
		b := &w.bilges[i]
		was, before := *b.state, min(b.state.Water, b.Capacity)
		if before > 0 {
			w.carry(density*before, w.frame.Apply(b.center))
		}
		f := flow{highest: math.Inf(-1)}
		for k := range b.Openings {
			w.pour(&f, b, &b.Openings[k], usualDischarge)
		}
		for k := range w.leaks {
			if l := &w.leaks[k]; w.nearestBilge(l.Point) == b {
				w.pour(&f, b, &l.Opening, l.discharge)
			}
		}
		after := geom.Clamp(w.settle(b, &f, before)-float64(b.pump*w.tick), 0, b.Capacity)
		if math.Abs(after-b.state.Water) > 1e-9*b.Capacity || after == 0 {
			w.unsettled = w.unsettled || after != b.state.Water
			b.state.Water = after
		}
		w.judge(b)
		b.written = *b.state != was
	}
}

// carry makes a mass of water weigh on the hull and resist its acceleration, but not its turning.
func (w *worker) carry(mass float64, at geom.Vec3) {
	w.apply(w.gravity.Scale(mass), at)
	velocity := w.linear.Add(w.angular.Cross(at.Sub(w.center)))
	for axis := 0; axis < 3 && w.body.Kind() == components.Dynamic; axis++ {
		w.body.Resist(&physics.Resistance{Point: at.Array(), Direction: geom.Axis(axis).Array(), Flow: velocity.At(axis), AddedMass: mass})
	}
}

// pour is Torricelli's law, q = Cd·A·√(2·g·h). While the water is shallow over an opening, only a
// sheet along its edge flows, and the same formula becomes that of a weir.
func (w *worker) pour(f *flow, b *bilge, o *hydro.Opening, discharge float64) {
	height := w.up.Dot(o.Point) + w.frame.Origin.Y
	f.highest = max(f.highest, height)
	if height > w.crest && height > b.level {
		f.breathes = true
		return
	}
	outside, inside := max(0, w.seaOver(o.Point)-height), max(0, b.level-height)
	f.breathes, f.head = f.breathes || outside == 0, max(f.head, math.Abs(outside-inside))
	rate := float64(discharge * min(o.Area, 2.0/3*o.Edge*max(outside, inside)) * math.Sqrt(2*float64(w.gravity.Len()*math.Abs(outside-inside))))
	if outside > inside {
		f.in += rate
	} else {
		f.out += rate
	}
}

// seaOver returns the height in the world of the surface over a point of the hull.
func (w *worker) seaOver(point geom.Vec3) float64 {
	s := &w.surfaces[0]
	if len(w.surfaces) > 1 {
		s = &w.surfaces[w.baked.RegionAt(point)]
	}
	return s.height + s.slope.Dot(w.frame.Apply(point).Sub(s.at))
}

// settle returns the volume after a tick's flow.
func (w *worker) settle(b *bilge, f *flow, volume float64) float64 {
	// The air must go somewhere. That above the highest opening is trapped, and water that
	// is above it can leave only if air can get in.
	if b.level >= f.highest && !f.breathes {
		return volume
	}
	// Half of what would make the levels equal is the most, so they never overshoot.
	most := f.head * max(b.surface, b.Capacity/(40*b.Bounds().Half().Greatest())) / 2
	change := geom.Clamp((f.in-f.out)*w.tick, -most, most)
	if change > 0 {
		b.Cut(geom.Plane{Normal: w.up, Offset: f.highest - w.frame.Origin.Y}, &w.cut)
		change = geom.Clamp(w.cut.Volume-volume, 0, change)
	}
	return volume + change
}

func (w *worker) judge(b *bilge) {
	const level = 0.02 // m
	share := b.state.Water / b.Capacity
	if share <= 0.05 {
		b.state.Swamped = false
	} else if !b.state.Swamped && (share >= 0.9 || share > 0.1 && math.Abs(w.seaOver(b.center)-b.level) < level) {
		b.state.Swamped, b.justSwamped = true, true
	}
}
