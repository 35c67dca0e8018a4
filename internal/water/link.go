package water

import (
	"math"

	"github.com/clinker-physics/clinker/internal/hydro"
)

// link is a passage or an open door, in this tick.
type link struct {
	sides       [2]*flow
	bottom, top float64 // in the world
	area        float64
	edge        float64 // its perimeter
	discharge   float64
}

// covered reports whether the water on one side is over the top, so that no air passes freely.
func (l *link) covered(side int) bool {
	return l.sides[side].water > 0 && l.sides[side].surfaceAfter(0) > l.top
}

func (w *Worker) listLinks() {
	w.links = w.links[:0]
	for i := range w.flows {
		for k := range w.flows[i].Passages {
			p := &w.flows[i].Passages[k]
			if to := len(w.Declared) + p.To; !w.hasDoor(i, to, p) {
				w.addLink(i, to, p, UsualDischarge)
			}
		}
	}
	for i := range w.Doors {
		if d := &w.Doors[i]; d.Hung() && d.Area > 0 {
			w.addLink(d.sides[0], d.sides[1], &d.Passage, d.Discharge)
		}
	}
}

func (w *Worker) addLink(from, to int, p *hydro.Passage, discharge float64) {
	height := w.heightOf(p.Center)
	rise := math.Abs(w.up.Dot(p.Half[0])) + math.Abs(w.up.Dot(p.Half[1]))
	l := link{
		sides:  [2]*flow{&w.flows[from], &w.flows[to]},
		bottom: height - rise, top: height + rise,
		area: p.Area, edge: 4 * (p.Half[0].Len() + p.Half[1].Len()), discharge: discharge,
	}
	for _, f := range l.sides {
		f.slot = 2 * w.Reach.Half().Y // No head within the hull is more than its height.
	}
	w.links = append(w.links, l)
}

// pass moves a tick's water through a link. Each link sees what those before it have moved, so however many there
// are, together they never overshoot.
func (w *Worker) pass(l *link) {
	const film = 2e-4 // of the hull's radius. A sheet over a sill thins for ever, so it is stopped at this depth.
	from, to := l.sides[0], l.sides[1]
	if from.water == 0 && to.water == 0 {
		return
	}
	drive := l.drive(from, to, 0)
	if drive <= 0 {
		from, to = to, from
		drive = l.drive(from, to, 0)
	}
	depth := from.surfaceAfter(0) - l.bottom
	if drive <= 0 || depth <= film*w.radius {
		return
	}
	rate := l.discharge * math.Sqrt(2*w.world.Gravity.Len()) * l.conveyance(from, to, drive)
	volume := min(rate*w.world.Tick, from.water, to.Capacity-to.water)
	volume = limit(volume, drive, func(volume float64) float64 { return drive - l.drive(from, to, volume) })
	if volume > trickle*min(from.Capacity, to.Capacity) {
		from.take(-volume)
		to.take(volume)
	}
}

// drive returns the head across the bottom of the link, once a volume has passed.
func (l *link) drive(from, to *flow, volume float64) float64 {
	head := from.surfaceAfter(-volume) - max(l.bottom, to.surfaceAfter(volume))
	if from.air != to.air {
		head += from.air.pressureAfter(-volume) - to.air.pressureAfter(volume)
	}
	return head
}

// conveyance is the integral of √h over the wet part of the link. The head h is the drive as far up as the water
// downstream, and above that falls off with height. So it is the orifice law for a drowned link, and the weir law,
// ⅔·b·h^1.5, for a sill.
func (l *link) conveyance(from, to *flow, drive float64) float64 {
	depth, height := from.surfaceAfter(0)-l.bottom, l.top-l.bottom
	spill := l.edge * depth * math.Sqrt(drive) // Shallow water enters a hatch only over its edge.
	if height < 1e-6*l.edge {
		return min(2.0/3*spill, l.area*math.Sqrt(drive))
	}
	wet := min(depth, height)
	drowned := min(max(0, to.surfaceAfter(0)-l.bottom), wet)
	atTop := max(0, drive-(wet-drowned))
	free := float64(drive*math.Sqrt(drive)) - float64(atTop*math.Sqrt(atTop))
	perWidth := float64(drowned*math.Sqrt(drive)) + float64(2.0/3*free)
	return min(2.0/3*spill, l.area/height*perWidth)
}
