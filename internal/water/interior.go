package water

import (
	"math"

	"github.com/clinker-physics/clinker/internal/body"
	"github.com/clinker-physics/clinker/internal/geom"
	"github.com/clinker-physics/clinker/internal/hydro"
)

// Interior is the compartments of one body.
type Interior struct {
	// What the game states in this tick.
	Declared []Declared // by key
	Hollow   *Hollow
	Leaks    []Leak
	Doors    []Door

	Survey, Resurvey Survey        // the last that was done, and the next
	solids           *Form         // the parts that a survey is of; nil until it is needed
	Compartments     []Compartment // those of the hull
	Levels           []float64     // of the compartments
	Reach            geom.Box      // around the hull, in the world
}

// Clear forgets all but the surveys, before the components are read again.
func (in *Interior) Clear() {
	in.Hollow = nil
	in.Declared, in.Leaks = in.Declared[:0], in.Leaks[:0]
	in.Doors = in.Doors[:0]
	in.Compartments, in.Levels = in.Compartments[:0], in.Levels[:0]
}

// Bilge is the water in a compartment.
type Bilge struct {
	Water    float64 // m³
	Swamped  bool
	Pressure float64 // Pa, of its air, over the atmosphere
}

// Declared is a part that is a compartment.
type Declared struct {
	Key   uint64
	Tag   body.Tag
	Air   hydro.Air
	Pump  float64
	Bilge *Bilge
}

const (
	// MaxFound is the most compartments that are found in one body.
	MaxFound = 1024
	// MaxBilges is how many of them have their water in the body's component.
	MaxBilges = 16
)

// Hollow has a body's compartments found from its parts.
type Hollow struct {
	Gap, Pump float64
	Up        geom.Vec3
	FitGap    bool // The game has left the gap to us.
	Bilges    [MaxBilges]*Bilge
}

// foundBilge returns the water in one of the compartments of the last survey.
func (in *Interior) foundBilge(i int) *Bilge {
	if i < MaxBilges {
		return in.Hollow.Bilges[i]
	}
	s := &in.Survey
	if missing := len(s.Found.Compartments) - MaxBilges - len(s.Further); missing > 0 {
		s.Further = append(s.Further, make([]Bilge, missing)...)
	}
	return &s.Further[i-MaxBilges]
}

// Leak is a hole between the sea and the nearest compartment.
type Leak struct {
	hydro.Opening
	Discharge float64
}

// UsualDischarge is the coefficient of discharge of a sharp-edged hole.
const UsualDischarge = 0.6

// NewLeak returns a square hole.
func NewLeak(point geom.Vec3, area, discharge float64) Leak {
	return Leak{hydro.Opening{Point: point, Area: area, Edge: 4 * math.Sqrt(area)}, discharge}
}

// Compartment is one compartment in this tick.
type Compartment struct {
	*hydro.Compartment
	Tag         body.Tag // of whatever has its bilge
	Level       float64  // in the world
	Written     bool     // The tick has changed the bilge.
	JustSwamped bool

	bilge   *Bilge
	pump    float64
	center  geom.Vec3 // of the water
	surface float64   // its area
}

// Flooded reports whether the compartment has a level.
func (c *Compartment) Flooded() bool { return c.Level != dry }

// FindLevels lists the body's compartments, and finds where the water in each stands.
func (w *Worker) FindLevels(f *Floater) {
	frame, hull := f.Body.Pose().Frame(), f.hull
	f.Reach = frame.Bound(hull.Bounds())
	f.Compartments, f.Levels = f.Compartments[:0], f.Levels[:0]
	moved := overflow(hull.Compartments[min(len(f.Declared), len(hull.Compartments)):], func(i int) *float64 { return &f.foundBilge(i).Water })
	for i := range f.Doors {
		f.Doors[i].hang(hull)
	}
	for i, space := range hull.Compartments {
		c := Compartment{Compartment: space, Level: dry, Written: moved}
		if i < len(f.Declared) {
			c.Tag = f.Declared[i].Tag
			c.bilge = f.Declared[i].Bilge
			c.pump = f.Declared[i].Pump
		} else {
			c.Tag = f.Body.Tag
			c.bilge = f.foundBilge(i - len(f.Declared))
			c.pump = f.Hollow.Pump
		}
		if c.bilge.Water > 0 {
			c.Level = frame.Origin.Y + hydro.Fill(space, upIn(&frame), c.bilge.Water, space.Capacity, &w.cut).Offset
			c.center = w.cut.Center()
			c.surface = w.cut.Waterplane.Amount
		}
		f.Compartments = append(f.Compartments, c)
		f.Levels = append(f.Levels, c.Level)
	}
}

// SetLevels puts back what FindLevels found at some earlier pose.
func (in *Interior) SetLevels(reach geom.Box, levels []float64) {
	in.Reach = reach
	in.Levels = append(in.Levels[:0], levels...)
	for i := range min(len(in.Compartments), len(levels)) {
		in.Compartments[i].Level = levels[i]
	}
}

// compartmentAt returns the one that holds a point in the world, or nil. A body is not a guest in its own.
func (f *Floater) compartmentAt(point geom.Vec3, guest *body.Body) *Compartment {
	if f.Body == guest || f.Interior == nil || len(f.Compartments) == 0 || !f.Reach.Overlaps(geom.Box{Min: point, Max: point}) {
		return nil
	}
	if i := f.hull.CompartmentAt(f.Body.Pose().Unapply(point)); i >= 0 {
		return &f.Compartments[i]
	}
	return nil
}
