package water

import "math"

// Pressures, in Pa.
const (
	Atmosphere  = 101325 // of the open air
	MaxPressure = 1e15   // that a bilge may have
)

// pocket is the air of the compartments that are open to each other above their water. It obeys Boyle's law: its
// absolute pressure times its volume stays the same, until some gets in or out.
type pocket struct {
	atmosphere     float64 // as a head
	amount         float64 // the absolute head times the volume
	volume, before float64 // m³, now and at the start of the tick
	least, most    float64 // the pressures at which air gets in, and out
}

// cushion is the share of a compartment that counts as air even when it is full, so that its pressure stays finite.
const cushion = 0.002

// pressureAfter returns the pressure once some more water has come in.
func (p *pocket) pressureAfter(water float64) float64 {
	return max(p.least, min(p.amount/(p.volume-water)-p.atmosphere, p.most))
}

// vent opens the pocket to the sky.
func (p *pocket) vent() { p.least, p.most = 0, 0 }

// gatherAir finds the pockets, and lets air out of them wherever it can bubble away. weight is in Pa per metre.
func (w *Worker) gatherAir(weight float64) {
	for i := range w.links {
		if l := &w.links[i]; !l.covered(0) && !l.covered(1) {
			a, b := w.lowestJoined(l.sides[0].joined), w.lowestJoined(l.sides[1].joined)
			w.flows[max(a, b)].joined = min(a, b)
		}
	}
	for i := range w.flows {
		f := &w.flows[i]
		f.own = pocket{atmosphere: Atmosphere / weight, least: math.Inf(-1), most: math.Inf(1)}
		f.air = &w.flows[w.lowestJoined(i)].own
		volume := f.Capacity - f.water + float64(cushion*f.Capacity)
		f.air.volume += volume
		f.air.before = f.air.volume
		f.air.amount += (Atmosphere + f.bilge.Pressure) * volume / weight
	}
	w.listPorts()
	for i := range w.ports {
		w.ports[i].breathe()
	}
	for i := range w.links {
		w.links[i].bubble()
	}
}

func (w *Worker) lowestJoined(i int) int {
	for w.flows[i].joined != i {
		w.flows[i].joined = w.flows[w.flows[i].joined].joined
		i = w.flows[i].joined
	}
	return i
}

// exchangeHead is the head at which water falls in through an opening as air bubbles out of it. It is about the
// size of the opening, or the height of the air under it if that is less.
func exchangeHead(area, air float64) float64 { return min(math.Sqrt(area), air) }

// breathe lets air through an opening that has water on one side only.
func (p *port) breathe() {
	air := p.flow.air
	if p.depth == 0 {
		air.least = 0
	} else if under := p.height - p.flow.level; under > 0 {
		air.most = min(air.most, max(0, p.depth-exchangeHead(p.Area, under)))
	}
}

// bubble lets air through a link that has water over it on one side only.
func (l *link) bubble() {
	from, to := l.sides[0], l.sides[1]
	if l.covered(0) {
		from, to = to, from
	}
	if l.covered(0) == l.covered(1) || from.air == to.air {
		return
	}
	back := max(0, to.surfaceAfter(0)-l.top-exchangeHead(l.area, l.top-from.surfaceAfter(0)))
	excess := from.air.pressureAfter(0) - to.air.pressureAfter(0) - back
	// Moving an amount n changes a pressure by n over the volume, unless the pocket is open to the sky.
	stiffness := from.air.stiffness() + to.air.stiffness()
	if excess > 0 && stiffness > 0 {
		from.air.amount -= excess / stiffness
		to.air.amount += excess / stiffness
	}
}

func (p *pocket) stiffness() float64 {
	if p.least == p.most {
		return 0
	}
	return 1 / p.volume
}
