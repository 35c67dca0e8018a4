package buoyancy

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/clinker-physics/clinker/components"
	"github.com/clinker-physics/clinker/internal/bvh"
	"github.com/clinker-physics/clinker/internal/check"
	"github.com/clinker-physics/clinker/internal/geom"
	"github.com/clinker-physics/clinker/internal/hydro"
	"github.com/clinker-physics/clinker/systems/physics"
	"github.com/mlange-42/arche/ecs"
)

// hold is the compartments of one body.
type hold struct {
	listed bool
	// What the components say in this tick.
	declared, was []declared // by key, in this tick and the last
	hollow        *components.Hollow
	leaks         []leak

	surveys
	bilges []bilge   // by the hull's compartments
	levels []float64 // of the bilges
	reach  geom.Box  // around the hull, in the world
}

type declared struct {
	row[components.Compartment]
	air hydro.Air
}

type leak struct {
	hydro.Opening
	discharge float64
}

// bilge is one compartment in this tick.
type bilge struct {
	*hydro.Compartment
	state       *components.Bilge
	entity      ecs.Entity // that has the state
	pump        float64
	level       float64 // in the world
	center      geom.Vec3
	surface     float64 // the area of the water's surface
	written     bool    // The tick has changed the state.
	justSwamped bool
}

const (
	usualDischarge = 0.6
	maxGap         = 10 // m
)

var errNoBody = errors.New("it must be on a body or on an entity below one")

// readHolds lists the bodies that have compartments, and hands each its components.
func (s *System) readHolds() {
	previous := s.holds
	for _, f := range previous {
		f.listed, f.hollow, f.leaks, f.bilges, f.levels = false, nil, f.leaks[:0], f.bilges[:0], f.levels[:0]
		f.was, f.declared = f.declared, f.was[:0]
	}
	s.holds, s.spareHolds = s.spareHolds[:0], previous
	s.readCompartments()
	s.readHollows()
	slices.SortFunc(s.holds, func(a, b *floater) int { return cmp.Compare(a.key, b.key) })
	for _, list := range [...][]*floater{previous, s.holds} {
		for _, f := range list {
			if !slices.EqualFunc(f.declared, f.was, func(a, b declared) bool { return a.key == b.key && a.air == b.air }) {
				f.was = append(f.was[:0], f.declared...)
				clear(f.revisions)
				f.revision = 0
			}
			if f.listed && f.revision != f.body.Revision() {
				s.readPieces(f)
			}
			if (f.hollow == nil || len(f.pieces) == 0) && f.survey.Survey != nil {
				f.surveys, f.stale = surveys{}, true
			}
		}
	}
	s.readLeaks()
	s.holds = slices.DeleteFunc(s.holds, func(f *floater) bool {
		if f.listed = len(f.pieces) > 0; !f.listed {
			f.leaks = nil
		}
		return !f.listed
	})
}

func (s *System) holdOf(b physics.Body) *floater {
	f := s.record(b)
	if !f.listed {
		f.listed, f.hollow, f.declared, s.holds = true, nil, f.declared[:0], append(s.holds, f)
	}
	return f
}

func checkBilge(fault *check.First, field string, b *components.Bilge) {
	fault.Between(field, b.Water, 0, 1e15, " m³")
}

func (s *System) readCompartments() {
	for _, r := range s.compartment.all() {
		var fault check.First
		part, ok := s.placed(r.entity, "Compartment", &fault)
		if ok {
			shape, shaped := part.Shape()
			if curved := shape.Kind == components.SphereShape || shape.Kind == components.CapsuleShape; !shaped || shape.Kind >= components.MeshShape {
				fault.Fail("Compartment", errors.New("its entity needs a convex Shape"))
			} else if curved && r.value.Open {
				fault.Fail("Compartment.Open", errors.New("a sphere or a capsule has no top face to be open; give it a Leak"))
			}
		}
		fault.Between("Compartment.Pump", r.value.Pump, -1e6, 1e6, " m³/s")
		if checkBilge(&fault, "Compartment.Water", &r.value.Bilge); s.sound(r.entity, &fault) && ok {
			f := s.holdOf(part.Body())
			f.declared = append(f.declared, declared{r, airOf(r.value)})
		}
	}
}

func airOf(c *components.Compartment) hydro.Air {
	if c == nil {
		return hydro.Solid
	} else if c.Open {
		return hydro.Open
	}
	return hydro.Sealed
}

func gapOf(h *components.Hollow) float64 { return cmp.Or(h.Gap, 0.02) }

// placed returns an entity's part. If there is none, that is a fault unless the engine has reported why.
func (s *System) placed(entity ecs.Entity, field string, fault *check.First) (physics.Part, bool) {
	part, ok := s.engine.Part(entity)
	if !ok && !s.engine.Aside(entity) {
		fault.Fail(field, errNoBody)
	}
	return part, ok
}

func (s *System) readHollows() {
	for _, r := range s.hollow.all() {
		var fault check.First
		b, ok := s.engine.Body(r.entity)
		if ok = ok && b.Entity() == r.entity; !ok && !s.engine.Aside(r.entity) {
			fault.Fail("Hollow", errors.New("it must be on a body's own entity"))
		}
		fault.Between("Hollow.Gap", r.value.Gap, 0, maxGap, " m")
		fault.Between("Hollow.Pump", r.value.Pump, -1e6, 1e6, " m³/s")
		for i := range r.value.Bilges {
			checkBilge(&fault, "Hollow.Bilges", &r.value.Bilges[i])
		}
		if !s.sound(r.entity, &fault) || !ok {
			continue
		}
		f := s.holdOf(b)
		if f.hollow = r.value; f.survey.Survey != nil && f.survey.Omitted > 0 {
			s.engine.Report(r.entity, "Hollow", fmt.Errorf("it has %d compartments more than %d; those, the smallest, hold no air", f.survey.Omitted, components.MaxBilges))
		}
	}
}

func (s *System) readLeaks() {
	for _, r := range s.leak.all() {
		var fault check.First
		part, ok := s.placed(r.entity, "Leak", &fault)
		area := fault.Between("Leak.Area", r.value.Area, 0, 1e6, " m²")
		discharge := fault.Between("Leak.Discharge", cmp.Or(r.value.Discharge, usualDischarge), 0, 1, "")
		if ok && !s.floaterOf(part.Body()).listed {
			fault.Fail("Leak", errors.New("its body has no Compartment and is not Hollow"))
		}
		if s.sound(r.entity, &fault) && ok && area > 0 {
			f := s.floaterOf(part.Body())
			f.leaks = append(f.leaks, leak{hydro.Opening{Point: geom.V(part.Position()), Area: area, Edge: 4 * math.Sqrt(area)}, discharge})
		}
	}
}

// findLevels lists the body's bilges, and finds where the water in each stands.
func (w *worker) findLevels(f *floater) {
	frame, hull := frameOf(f.body), f.hull()
	f.reach, f.bilges = frame.Bound(hull.Bounds()), f.bilges[:0]
	for i, c := range hull.Compartments {
		b := bilge{Compartment: c, level: dry.height}
		if i < len(f.declared) {
			d := &f.declared[i]
			b.state, b.entity, b.pump = &d.value.Bilge, d.entity, d.value.Pump
		} else {
			b.state, b.entity, b.pump = &f.hollow.Bilges[i-len(f.declared)], f.body.Entity(), f.hollow.Pump
		}
		if b.state.Water > 0 {
			b.level = frame.Origin.Y + hydro.Fill(c, upIn(&frame), b.state.Water, c.Capacity, &w.cut).Offset
			b.center, b.surface = w.cut.Center(), w.cut.Waterplane.Amount
		}
		f.bilges, f.levels = append(f.bilges, b), append(f.levels, b.level)
	}
}

// nearestBilge returns the compartment into which a leak opens.
func (f *floater) nearestBilge(point geom.Vec3) (nearest *bilge) {
	probe, least := bvh.Probe{Origin: point}, math.Inf(1)
	for i := range f.bilges {
		distance := probe.Reach(f.bilges[i].Bounds())
		if f.bilges[i].Holds(point) {
			distance = -1
		}
		if distance < least {
			nearest, least = &f.bilges[i], distance
		}
	}
	return nearest
}

// shelter returns the compartment of another body that a point is in, or nil.
func (s *System) shelter(point geom.Vec3, guest physics.Body) (*floater, *bilge) {
	for _, f := range s.holds {
		if !f.reach.Overlaps(geom.Box{Min: point, Max: point}) || f.body == guest {
			continue
		}
		frame := frameOf(f.body)
		for i := range f.bilges {
			if f.bilges[i].Holds(frame.Unapply(point)) {
				return f, &f.bilges[i]
			}
		}
	}
	return nil, nil
}

// shelterOf tries the middle of a box and a point near its bottom, which may be all that is below a rim.
func (s *System) shelterOf(box geom.Box, guest physics.Body) (*floater, *bilge) {
	if host, b := s.shelter(box.Center(), guest); host != nil {
		return host, b
	}
	return s.shelter(box.Center().With(1, box.Min.Y+min(0.12, box.Half().Y)), guest)
}

// inside returns the water in a compartment, which moves with the hull and is the same as that outside.
func (s *System) inside(host *floater, b *bilge, point geom.Vec3) sample {
	return sample{height: b.level, density: s.densityAround(host), velocity: geom.V(host.body.VelocityAt(point.Array()))}
}

func (s *System) densityAround(f *floater) float64 {
	if w := waterAt(s.now, geom.V(f.body.CenterOfMass())); w != nil {
		return w.Density
	}
	return 1000
}
