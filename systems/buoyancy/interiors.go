package buoyancy

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/clinker-physics/clinker/components"
	"github.com/clinker-physics/clinker/internal/body"
	"github.com/clinker-physics/clinker/internal/geom"
	"github.com/clinker-physics/clinker/internal/hydro"
	"github.com/clinker-physics/clinker/internal/water"
	"github.com/clinker-physics/clinker/systems/internal/core"
	"github.com/clinker-physics/clinker/systems/internal/store"
)

// interiors reads the components that give bodies compartments.
type interiors struct {
	parts        *core.Parts
	floaters     *floaters
	baker        *water.Baker
	hollows      store.Table[components.Hollow]
	compartments store.Table[components.Compartment]
	leaks        store.Table[components.Leak]
	doors        store.Table[components.Door]

	listed, previous []*floater // those with an Interior, in this tick and the last
	hosts            []*floater // those of them that displace water, by key
}

func newInteriors(parts *core.Parts, floaters *floaters, baker *water.Baker) *interiors {
	in := &interiors{parts: parts, floaters: floaters, baker: baker}
	in.hollows.Open(parts.Store.World)
	in.compartments.Open(parts.Store.World)
	in.leaks.Open(parts.Store.World)
	in.doors.Open(parts.Store.World)
	return in
}

func byKey(a, b *floater) int { return cmp.Compare(a.key, b.key) }

// read lists the bodies that have compartments, and hands each its components.
func (in *interiors) read() {
	in.listed, in.previous = in.previous[:0], in.listed
	for _, f := range in.previous {
		f.listed = false
	}
	for _, r := range in.compartments.Rows(in.parts.Folder) {
		if part := in.checkCompartment(r); part != nil {
			in.list(in.floaters.of(part.Body)).declare(part, r.Value)
		}
	}
	for _, r := range in.hollows.Rows(in.parts.Folder) {
		if b := in.checkHollow(r); b != nil {
			in.hollow(in.list(in.floaters.of(b)), r.Value)
		}
	}
	isListed := func(b *body.Body) bool { return in.floaters.of(b).listed }
	for _, r := range in.leaks.Rows(in.parts.Folder) {
		if part, leak := in.checkLeak(r, isListed); part != nil {
			f := in.floaters.of(part.Body)
			f.Leaks = append(f.Leaks, leak)
		}
	}
	for _, r := range in.doors.Rows(in.parts.Folder) {
		if part, door := in.checkDoor(r, isListed); part != nil {
			f := in.floaters.of(part.Body)
			f.Doors = append(f.Doors, door)
		}
	}
	for _, f := range in.previous {
		if !f.listed {
			f.Interior = nil
		}
	}
	in.hosts = in.hosts[:0]
	for _, f := range in.listed {
		if in.follow(f) {
			in.hosts = append(in.hosts, f)
		}
	}
	slices.SortFunc(in.hosts, byKey)
}

// readBody is read for one body between ticks, but for its leaks and doors. It reports whether the body is a host.
func (in *interiors) readBody(f *floater) bool {
	in.drop(f)
	for _, part := range f.Body.Parts {
		entity := store.EntityOf(part.Tag)
		r := store.Row[components.Compartment]{Entity: entity, Value: in.compartments.Find(entity)}
		if r.Value != nil && in.checkCompartment(r) != nil {
			in.list(f).declare(part, r.Value)
		}
	}
	if h := in.soundHollow(f.entity); h != nil {
		in.hollow(in.list(f), h)
	}
	if !f.listed || !in.follow(f) {
		return false
	}
	place, _ := slices.BinarySearchFunc(in.hosts, f, byKey)
	in.hosts = slices.Insert(in.hosts, place, f)
	return true
}

// drop forgets a body's compartments and surveys.
func (in *interiors) drop(f *floater) {
	f.Interior = nil
	f.listed = false
	if place, found := slices.BinarySearchFunc(in.hosts, f, byKey); found {
		in.hosts = slices.Delete(in.hosts, place, place+1)
	}
}

// list gives a floater an empty Interior, unless it has been listed already.
func (in *interiors) list(f *floater) *floater {
	if f.listed {
		return f
	}
	if f.Interior == nil {
		f.Interior = new(water.Interior)
	}
	f.Clear()
	f.listed = true
	in.listed = append(in.listed, f)
	return f
}

// follow brings a listed floater up to date with the components that have just been read, and reports whether it displaces.
func (in *interiors) follow(f *floater) bool {
	in.baker.Follow(&f.Floater)
	if f.Hollow == nil || !f.Displaces() {
		f.Survey, f.Resurvey = water.Survey{}, water.Survey{}
	}
	return f.Displaces()
}

func (f *floater) declare(part *body.Part, c *components.Compartment) {
	f.Declared = append(f.Declared, water.Declared{
		Key: part.Key, Tag: part.Tag, Air: airOf(c), Pump: c.Pump, Bilge: (*water.Bilge)(&c.Bilge),
	})
}

func airOf(c *components.Compartment) hydro.Air {
	switch {
	case c == nil:
		return hydro.Solid
	case c.Open:
		return hydro.Open
	}
	return hydro.Sealed
}

func (in *interiors) hollow(f *floater, h *components.Hollow) {
	if f.hollow == nil {
		f.hollow = new(water.Hollow)
	}
	*f.hollow = hollowOf(h)
	f.Hollow = f.hollow
	if f.Survey.Search != nil && f.Survey.Omitted > 0 && !f.Survey.Rough {
		err := fmt.Errorf("it has %d compartments more than %d; those, the smallest, hold no air", f.Survey.Omitted, water.MaxFound)
		in.parts.Problems.Report(f.entity, "Hollow", err)
	}
}

func hollowOf(h *components.Hollow) water.Hollow {
	hollow := water.Hollow{Gap: cmp.Or(h.Gap, components.DefaultGap), FitGap: h.Gap == 0, Pump: h.Pump}
	hollow.Up = cmp.Or(geom.V(h.Up).Unit().Add(geom.Vec3{}), geom.Axis(1)) // Adding zero makes −0 into 0.
	for i := range h.Bilges {
		hollow.Bilges[i] = (*water.Bilge)(&h.Bilges[i])
	}
	return hollow
}

// bilge reads the water in one of a body's compartments afresh, since the world may have moved the
// components since the tick.
func (in *interiors) bilge(f *floater, i int) components.Bilge {
	entity := store.EntityOf(f.Compartments[i].Tag)
	if declared := in.compartments.Find(entity); declared != nil && i < len(f.Declared) {
		return declared.Bilge
	}
	found := i - len(f.Declared)
	if further := found - components.MaxBilges; further >= 0 && further < len(f.Survey.Further) {
		return components.Bilge(f.Survey.Further[further])
	}
	if hollow := in.hollows.Find(entity); hollow != nil && found >= 0 && found < components.MaxBilges {
		return hollow.Bilges[found]
	}
	return components.Bilge{}
}

// loading returns a body's condition by the components that it has now.
func (in *interiors) loading(b *body.Body) (l water.Loading) {
	for _, part := range b.Parts {
		c := in.compartments.Find(store.EntityOf(part.Tag))
		if c != nil && canHoldAir(part) {
			l.Pieces = append(l.Pieces, water.PieceOf(part, airOf(c)))
			l.Aboard = append(l.Aboard, c.Water)
		} else if part.Displaces {
			l.Pieces = append(l.Pieces, water.PieceOf(part, hydro.Solid))
		}
	}
	if h := in.soundHollow(store.EntityOf(b.Tag)); h != nil {
		l.Hollow = new(hollowOf(h))
	}
	return l
}

// doorsOf returns the sound doors of a body that has compartments.
func (in *interiors) doorsOf(b *body.Body) (doors []water.Door) {
	for _, part := range b.Parts {
		entity := store.EntityOf(part.Tag)
		r := store.Row[components.Door]{Entity: entity, Value: in.doors.Find(entity)}
		if r.Value == nil {
			continue
		}
		if sound, door := in.checkDoor(r, func(*body.Body) bool { return true }); sound != nil {
			doors = append(doors, door)
		}
	}
	return doors
}
