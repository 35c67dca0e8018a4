package buoyancy

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/clinker-physics/clinker/components"
	"github.com/clinker-physics/clinker/internal/body"
	"github.com/clinker-physics/clinker/internal/check"
	"github.com/clinker-physics/clinker/internal/hydro"
	"github.com/clinker-physics/clinker/internal/water"
	"github.com/clinker-physics/clinker/systems/internal/core"
	"github.com/clinker-physics/clinker/systems/internal/store"
)

// interiors reads the components that give bodies compartments.
type interiors struct {
	parts        *core.Parts
	floaters     *floaters
	hollows      store.Table[components.Hollow]
	compartments store.Table[components.Compartment]
	leaks        store.Table[components.Leak]

	hosts, previous []*floater // those with compartments by key, in this tick and the last
}

func newInteriors(parts *core.Parts, floaters *floaters) *interiors {
	in := &interiors{parts: parts, floaters: floaters}
	in.hollows.Open(parts.Store.World)
	in.compartments.Open(parts.Store.World)
	in.leaks.Open(parts.Store.World)
	return in
}

// read lists the bodies that have compartments, and hands each its components.
func (in *interiors) read() {
	in.hosts, in.previous = in.previous[:0], in.hosts
	for _, f := range in.previous {
		f.isHost = false
		f.Hollow = nil
		f.Leaks = f.Leaks[:0]
		f.Compartments = f.Compartments[:0]
		f.Levels = f.Levels[:0]
		f.declared, f.Declared = f.Declared, f.declared[:0]
	}
	in.readCompartments()
	in.readHollows()
	slices.SortFunc(in.hosts, func(a, b *floater) int { return cmp.Compare(a.key, b.key) })
	for _, list := range [...][]*floater{in.previous, in.hosts} {
		for _, f := range list {
			f.follow()
		}
	}
	in.readLeaks()
	in.hosts = slices.DeleteFunc(in.hosts, func(f *floater) bool {
		f.isHost = f.Displaces()
		if !f.isHost {
			f.Leaks = nil
		}
		return !f.isHost
	})
}

// follow brings a floater up to date with the components that have just been read.
func (f *floater) follow() {
	if !slices.EqualFunc(f.Declared, f.declared, func(a, b water.Declared) bool { return a.Key == b.Key && a.Air == b.Air }) {
		f.declared = append(f.declared[:0], f.Declared...)
		f.Redeclare()
	}
	if f.isHost {
		f.Update()
	}
	if (f.Hollow == nil || !f.Displaces()) && f.Survey.Survey != nil {
		f.SetSurveys(water.Survey{}, water.Survey{})
	}
}

func (in *interiors) host(b *body.Body) *floater {
	f := in.floaters.of(b)
	if !f.isHost {
		f.isHost = true
		f.Hollow = nil
		f.Declared = f.Declared[:0]
		in.hosts = append(in.hosts, f)
	}
	return f
}

func checkBilge(fault *check.First, field string, b *components.Bilge) {
	fault.Between(field, b.Water, 0, 1e15, " m³")
}

func (in *interiors) readCompartments() {
	for _, r := range in.compartments.Rows(in.parts.Folder) {
		var fault check.First
		part := partOf(in.parts, r.Entity, "Compartment", &fault)
		switch {
		case part == nil:
		case !hasVolume(part):
			fault.Fail("Compartment", errors.New("its entity needs a convex Shape"))
		case part.Shape.Radius() > 0 && r.Value.Open:
			fault.Fail("Compartment.Open", errors.New("a sphere or a capsule has no top face to be open; give it a Leak"))
		}
		fault.Between("Compartment.Pump", r.Value.Pump, -1e6, 1e6, " m³/s")
		checkBilge(&fault, "Compartment.Water", &r.Value.Bilge)
		if in.parts.Problems.Sound(r.Entity, &fault) && part != nil {
			f := in.host(part.Body)
			f.Declared = append(f.Declared, water.Declared{
				Key: r.Key, Tag: part.Tag, Air: airOf(r.Value), Pump: r.Value.Pump, Bilge: (*water.Bilge)(&r.Value.Bilge),
			})
		}
	}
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

const maxGap = 10 // m

func hollowOf(h *components.Hollow) water.Hollow {
	hollow := water.Hollow{Gap: cmp.Or(h.Gap, 0.02), Pump: h.Pump}
	for i := range h.Bilges {
		hollow.Bilges[i] = (*water.Bilge)(&h.Bilges[i])
	}
	return hollow
}

func (in *interiors) readHollows() {
	for _, r := range in.hollows.Rows(in.parts.Folder) {
		var fault check.First
		b := in.parts.Folder.BodyOf(r.Entity)
		onBody := b != nil && b.Tag == store.TagOf(r.Entity)
		if !onBody && !in.parts.Folder.Aside(r.Entity) {
			fault.Fail("Hollow", errors.New("it must be on a body's own entity"))
		}
		fault.Between("Hollow.Gap", r.Value.Gap, 0, maxGap, " m")
		fault.Between("Hollow.Pump", r.Value.Pump, -1e6, 1e6, " m³/s")
		for i := range r.Value.Bilges {
			checkBilge(&fault, "Hollow.Bilges", &r.Value.Bilges[i])
		}
		if !in.parts.Problems.Sound(r.Entity, &fault) || !onBody {
			continue
		}
		f := in.host(b)
		f.hollow = hollowOf(r.Value)
		f.Hollow = &f.hollow
		if f.Survey.Survey != nil && f.Survey.Omitted > 0 {
			err := fmt.Errorf("it has %d compartments more than %d; those, the smallest, hold no air", f.Survey.Omitted, water.MaxFound)
			in.parts.Problems.Report(r.Entity, "Hollow", err)
		}
	}
}

func (in *interiors) readLeaks() {
	for _, r := range in.leaks.Rows(in.parts.Folder) {
		var fault check.First
		part := partOf(in.parts, r.Entity, "Leak", &fault)
		area := fault.Between("Leak.Area", r.Value.Area, 0, 1e6, " m²")
		discharge := fault.Between("Leak.Discharge", cmp.Or(r.Value.Discharge, water.UsualDischarge), 0, 1, "")
		if part != nil && !in.floaters.updated(part.Body).isHost {
			fault.Fail("Leak", errors.New("its body has no Compartment and is not Hollow"))
		}
		if in.parts.Problems.Sound(r.Entity, &fault) && part != nil && area > 0 {
			f := in.floaters.of(part.Body)
			f.Leaks = append(f.Leaks, water.NewLeak(part.Pose.Position, area, discharge))
		}
	}
}

// bilge reads the water in one of a body's compartments afresh, since the world may have moved the
// components since the tick.
func (in *interiors) bilge(f *floater, i int) components.Bilge {
	entity := store.EntityOf(f.Compartments[i].Tag)
	if declared := in.compartments.Find(entity); declared != nil && i < len(f.Declared) {
		return declared.Bilge
	}
	if hollow := in.hollows.Find(entity); hollow != nil && i >= len(f.Declared) {
		return hollow.Bilges[i-len(f.Declared)]
	}
	return components.Bilge{}
}

// loading returns a body's condition by the components that it has now.
func (in *interiors) loading(b *body.Body) (l water.Loading) {
	for _, part := range b.Parts {
		c := in.compartments.Find(store.EntityOf(part.Tag))
		if hasVolume(part) && (c != nil || part.Displaces) {
			l.Pieces = append(l.Pieces, water.PieceOf(part, airOf(c)))
		}
		if hasVolume(part) && c != nil {
			l.Aboard = append(l.Aboard, c.Water)
		}
	}
	if h := in.hollows.Find(store.EntityOf(b.Tag)); h != nil {
		l.Hollow = new(hollowOf(h))
	}
	return l
}
