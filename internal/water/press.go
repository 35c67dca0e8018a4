package water

import (
	"github.com/clinker-physics/clinker/internal/body"
	"github.com/clinker-physics/clinker/internal/geom"
	"github.com/clinker-physics/clinker/internal/kernel"
)

// pressPanels applies pressure, friction and added mass to each wet panel.
// It returns the added mass of all but the foils, in body space.
func (w *Worker) pressPanels() geom.Sym3 {
	motion := kernel.HullMotion{
		Center:    w.fromMiddle(w.frame.Unapply(w.center)),
		Linear:    w.local(w.linear.Sub(w.soaked.current)),
		Angular:   w.local(w.angular),
		Up:        kernel.ToVec(w.up),
		Hub:       w.fromMiddle(w.wet.hub),
		Levers:    kernel.ToVec(w.levers()),
		Depths:    kernel.ToVec(w.carriedDepths().Scale(w.AddedMass)),
		Axis:      kernel.ToVec(w.wet.axis),
		Recovered: float32(w.recovery()),
		Pressure:  float32(w.Pressure),
		Friction:  float32(w.skinFriction()),
		Creeping:  float32(w.creeping()),
	}
	sums, rows := &w.lanes.pressure, w.soaked.rows
	*sums = kernel.PressureSums{}
	first := 0
	for _, end := range w.soaked.bandEnds {
		for i := first; i < end; i++ {
			kernel.PressPanels(&rows[i], sums, &motion, kernel.Width)
		}
		kernel.RubPanels(&rows[first], sums, kernel.Width)
		first = end
	}

	medium := w.Body.Immerse()
	w.addForm(&medium.Inertia, &sums.Inertia)
	w.addForm(&medium.Drag, &sums.Drag)
	if motion.Creeping > 0 {
		w.addForm(&medium.Damping, &sums.Damping)
	}
	carried := sums.Carried()
	w.wet.heaving = carried.Heaving
	if carried.Surge != (geom.Vec3{}) || carried.Twist != (geom.Vec3{}) {
		w.push(w.frame.Axes.Apply(carried.Surge), w.frame.Axes.Apply(carried.Twist))
		w.Body.Carry(carried.Stirred * w.world.Tick)
	}
	return carried.Mass
}

// addForm adds the elements of all the panels to one of the forms of the body's medium.
func (w *Worker) addForm(to *body.Form, sums *kernel.PanelFormSums) {
	var form kernel.PanelForm
	sums.Total(&form)
	valid := to.AddPanels(&form, &w.frame.Axes, w.soaked.current)
	w.Refused = w.Refused || !valid
}
