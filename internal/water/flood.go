package water

import (
	"math"
	"slices"

	"github.com/clinker-physics/clinker/internal/body"
	"github.com/clinker-physics/clinker/internal/geom"
	"github.com/clinker-physics/clinker/internal/hydro"
)

// flooding is a worker's memory for moving one body's water.
type flooding struct {
	flows []flow // by compartment
	ports []port
	links []link
	step  float64 // s, a part of the tick
	moved bool    // Some water has, in this step.
}

// flow is one compartment while a tick moves its water. Pressures are heads: metres of water over the atmosphere's.
type flow struct {
	*Compartment
	before float64 // m³ at the start of the tick
	water  float64 // m³ so far
	level  float64 // at the start of the tick; the floor if it is dry
	area   float64 // over which more water spreads
	slot   float64 // m of head that it gains as it is pressed full; zero if its top is open
	linked bool    // It is open to another.

	joined int     // a flow that shares its air; the lowest of them all names itself
	air    *pocket // that of the lowest
	own    pocket
	gain   float64 // m³/s from the sea
	head   float64 // m, the greatest that drives any of that
}

// slotShare is the last part of a compartment, in which its head rises steeply. So one that is full passes pressure
// on to the next, as a pipe does. It is the Preissmann slot of sewer models.
const slotShare = 0.005

// surfaceAfter returns the height to which the water would stand after a change in its volume.
func (f *flow) surfaceAfter(change float64) float64 {
	pressed := max(0, (f.water+change)/f.Capacity-(1-slotShare)) / slotShare
	return f.level + (f.water+change-f.before)/f.area + float64(pressed*f.slot)
}

func (f *flow) headAfter(change float64) float64 {
	return f.surfaceAfter(change) + f.air.pressureAfter(change)
}

func (f *flow) take(change float64) {
	f.water += change
	f.air.volume -= change
}

// flood moves water between the sea and the compartments, and from one of them to another, and makes it weigh.
func (w *Worker) flood(density float64) {
	w.flows = w.flows[:0]
	for i := range w.Compartments {
		w.flows = append(w.flows, w.beginFlow(i, density))
	}
	weight := density * w.world.Gravity.Len() // of a cubic metre, and so the Pa in a metre of head
	if weight > 0 {
		w.links = w.links[:0]
		eachPassage(w.hull, len(w.Declared), w.Doors, w.addLink)
		w.gatherAir(weight)
		w.moveWater()
	}
	for i := range w.flows {
		w.endFlow(&w.flows[i], weight)
	}
}

// moveWater takes one step, unless water must pass through a compartment that is nearly full. So little changes
// that one's pressure that a step can pass on only a little.
func (w *Worker) moveWater() {
	const nearlyFull, mostSteps = 0.05, 12
	steps := 1
	if slices.ContainsFunc(w.flows, func(f flow) bool { return f.linked && f.Capacity-f.water < nearlyFull*f.Capacity }) {
		steps = mostSteps
	}
	w.step = w.world.Tick / float64(steps)
	w.moved = true
	for ; steps > 0 && w.moved; steps-- {
		w.moved = false
		w.exchangeWithSea()
		for i := range w.links {
			w.pass(&w.links[i])
		}
	}
}

func (w *Worker) beginFlow(i int, density float64) flow {
	c := &w.Compartments[i]
	bounds := c.Bounds()
	f := flow{Compartment: c, before: min(c.bilge.Water, c.Capacity), joined: i}
	f.water = f.before
	f.area = max(c.surface, c.Capacity/(40*bounds.Half().Greatest()))
	f.level = w.heightOf(bounds.Center()) - w.up.Abs().Dot(bounds.Half())
	if f.before > 0 {
		f.level = c.Level
		w.carry(density*f.before, w.frame.Apply(c.center))
	}
	return f
}

// endFlow works the pump, and writes the bilge. A pump has an air line, so it changes no pressure.
func (w *Worker) endFlow(f *flow, weight float64) {
	const slight = 0.01 // Pa
	was := *f.bilge
	f.bilge.Water = geom.Clamp(f.water-float64(f.pump*w.world.Tick), 0, f.Capacity)
	if weight > 0 {
		pressure := geom.Clamp(f.air.pressureAfter(0)*weight, -Atmosphere, MaxPressure)
		if f.air.volume != f.air.before || math.Abs(pressure-was.Pressure) > slight {
			f.bilge.Pressure = pressure
		}
	}
	w.unsettled = w.unsettled || *f.bilge != was
	w.checkSwamped(f.Compartment)
	f.Written = f.Written || *f.bilge != was
}

// carry makes a mass of water weigh on the hull and resist its acceleration, but not its turning.
func (w *Worker) carry(mass float64, at geom.Vec3) {
	w.apply(w.world.Gravity.Scale(mass), at)
	velocity := w.velocityAt(at)
	for axis := 0; axis < 3 && w.Body.Kind == body.Dynamic; axis++ {
		w.add(&body.Resistance{Point: at, Direction: geom.Axis(axis), Flow: velocity.At(axis), AddedMass: mass})
	}
}

// heightOf returns the height in the world of a point of the hull.
func (w *Worker) heightOf(point geom.Vec3) float64 { return w.up.Dot(point) + w.frame.Origin.Y }

// port is an opening to the sea, in this tick.
type port struct {
	*hydro.Opening
	flow      *flow
	discharge float64
	height    float64
	depth     float64 // under the sea; zero if it is clear
}

// listPorts lists the openings that have water on either side. The rest only let air through.
func (w *Worker) listPorts() {
	w.ports = w.ports[:0]
	for i := range w.flows {
		f := &w.flows[i]
		for k := range f.Openings {
			w.addPort(f, &f.Openings[k], UsualDischarge)
		}
	}
	for k := range w.Leaks {
		l := &w.Leaks[k]
		if i := w.hull.CompartmentNear(l.Point); i >= 0 {
			w.addPort(&w.flows[i], &l.Opening, l.Discharge)
		}
	}
}

func (w *Worker) addPort(f *flow, o *hydro.Opening, discharge float64) {
	height, depth := w.heightOf(o.Point), 0.0
	if height < w.crest {
		depth = max(0, w.seaOver(o.Point)-height)
	}
	if depth == 0 && height >= f.Level {
		f.air.vent()
		return
	}
	w.ports = append(w.ports, port{Opening: o, flow: f, discharge: discharge, height: height, depth: depth})
}

// exchangeWithSea sums each compartment's openings before it moves any water, since waves may be pouring in at one
// side and out at the other.
func (w *Worker) exchangeWithSea() {
	for i := range w.ports {
		w.pour(&w.ports[i])
	}
	for i := range w.flows {
		f := &w.flows[i]
		if f.gain == 0 {
			continue
		}
		head := f.headAfter(0)
		change := geom.Clamp(f.gain*w.step, -f.water, f.Capacity-f.water)
		change = limit(change, f.head, func(change float64) float64 { return math.Abs(f.headAfter(change) - head) })
		if math.Abs(change) > trickle*f.Capacity || change == -f.water {
			f.take(change)
			w.moved = true
		}
		f.gain, f.head = 0, 0
	}
}

// So that a flooded boat comes to rest:
const (
	trickle   = 1e-9 // the share of a compartment that is too little to move in a step
	slackHead = 1e-6 // the head, over the hull's radius, that is too little to move any
)

// limit reduces a volume until it uses up at most half of the head that drives it, so that levels never overshoot.
func limit(volume, head float64, used func(volume float64) float64) float64 {
	const rounds = 30
	for range rounds {
		spent := used(volume)
		if spent <= 0.51*head {
			return volume
		}
		volume *= max(0.1, head/(2*spent))
	}
	return 0
}

// pour is Torricelli's law, q = Cd·A·√(2·g·h). While the water is shallow over an opening, only a
// sheet along its edge flows, and the same formula becomes that of a weir.
func (w *Worker) pour(p *port) {
	f := p.flow
	inside := max(0, f.surfaceAfter(0)-p.height)
	if f.water == 0 {
		inside = 0
	}
	drive := p.depth - inside - f.air.pressureAfter(0)
	upstream := p.depth
	if drive < 0 {
		upstream = inside
	}
	head := math.Abs(drive)
	if upstream == 0 || head < slackHead*w.radius {
		return
	}
	area := min(p.Area, 2.0/3*p.Edge*upstream)
	f.head = max(f.head, head)
	f.gain += math.Copysign(p.discharge*area*math.Sqrt(2*float64(w.world.Gravity.Len()*head)), drive)
}

// seaOver returns the height in the world of the surface over a point of the hull.
func (w *Worker) seaOver(point geom.Vec3) float64 {
	s := &w.surfaces[0]
	if len(w.surfaces) > 1 {
		s = &w.surfaces[w.hull.RegionAt(point)]
	}
	return s.Height + s.Slope.Dot(w.frame.Apply(point).Sub(s.at))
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
