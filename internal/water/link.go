package water

import (
	"math"
	"slices"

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

// eachPassage visits the open doors, which must have been hung, and the found passages that have no door in them.
// The hull's first few compartments are declared.
func eachPassage(hull *hydro.Hull, declared int, doors []Door, visit func(from, to int, p *hydro.Passage, discharge float64)) {
	for from, c := range hull.Compartments {
		for k := range c.Passages {
			p := &c.Passages[k]
			if !hasDoor(doors, from, declared+p.To, p) {
				visit(from, declared+p.To, p, UsualDischarge)
			}
		}
	}
	for i := range doors {
		if d := &doors[i]; d.Hung() && d.Area > 0 {
			visit(d.sides[0], d.sides[1], &d.Passage, d.Discharge)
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
		if !f.linked && !slices.ContainsFunc(f.Openings, func(o hydro.Opening) bool { return o.Rim }) {
			f.slot = 2 * w.Reach.Half().Y // No head within the hull is more than its height.
		}
		f.linked = true
	}
	w.links = append(w.links, l)
}

// pass moves a step's water through a link. Each link sees what those before it have moved, so however many there
// are, together they never overshoot.
func (w *Worker) pass(l *link) {
	// A sheet over a sill would thin for ever. It stops once it is this shallow, and lowers the level this slowly.
	const film, creep = 1e-3, 2e-6 // of the hull's radius, and of that in a second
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
	if drive < slackHead*w.radius || depth <= 0 {
		return
	}
	rate := l.discharge * math.Sqrt(2*w.world.Gravity.Len()) * l.conveyance(from, to, drive)
	if depth < film*w.radius && rate < creep*w.radius*from.area {
		return
	}
	volume := min(rate*w.step, from.water, to.Capacity-to.water)
	volume = limit(volume, drive, func(volume float64) float64 { return drive - l.drive(from, to, volume) })
	if volume > trickle*min(from.Capacity, to.Capacity) {
		from.take(-volume)
		to.take(volume)
		w.moved = true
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
	over := max(depth, to.surfaceAfter(0)-l.bottom)
	spill := l.edge * over * math.Sqrt(drive) // Shallow water passes a hatch only at its edge.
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
