package buoyancy

import (
	"cmp"
	"errors"

	"github.com/mlange-42/arche/ecs"

	"github.com/clinker-physics/clinker/components"
	"github.com/clinker-physics/clinker/internal/body"
	"github.com/clinker-physics/clinker/internal/check"
	"github.com/clinker-physics/clinker/internal/geom"
	"github.com/clinker-physics/clinker/internal/water"
	"github.com/clinker-physics/clinker/systems/internal/store"
)

// Each of these checks reports a component that is at fault, and then returns nil.

func (in *interiors) checkCompartment(r store.Row[components.Compartment]) *body.Part {
	var fault check.First
	part := partOf(in.parts, r.Entity, "Compartment", &fault)
	switch {
	case part == nil:
	case !canHoldAir(part):
		fault.Fail("Compartment", errors.New("its entity needs a convex Shape"))
	case part.Shape.Radius() > 0 && r.Value.Open:
		fault.Fail("Compartment.Open", errors.New("a sphere or a capsule has no top face to be open; give it a Leak"))
	}
	fault.Between("Compartment.Pump", r.Value.Pump, -1e6, 1e6, " m³/s")
	checkBilge(&fault, "Compartment.Water", "Compartment.Pressure", &r.Value.Bilge)
	if !in.parts.Problems.Sound(r.Entity, &fault) {
		return nil
	}
	return part
}

func checkBilge(fault *check.First, waterField, pressureField string, b *components.Bilge) {
	fault.Between(waterField, b.Water, 0, 1e15, " m³")
	fault.Between(pressureField, b.Pressure, -water.Atmosphere, water.MaxPressure, " Pa")
}

const maxGap = 10 // m

func (in *interiors) checkHollow(r store.Row[components.Hollow]) *body.Body {
	var fault check.First
	b := in.parts.Folder.BodyOf(r.Entity)
	onBody := b != nil && b.Tag == store.TagOf(r.Entity)
	if !onBody && !r.Value.Dormant && !in.parts.Folder.Aside(r.Entity) {
		fault.Fail("Hollow", errors.New("it must be on a body's own entity"))
	}
	fault.Between("Hollow.Gap", r.Value.Gap, 0, maxGap, " m")
	fault.Between("Hollow.Pump", r.Value.Pump, -1e6, 1e6, " m³/s")
	fault.Vector("Hollow.Up", geom.V(r.Value.Up), 1e100, "")
	for i := range r.Value.Bilges {
		checkBilge(&fault, "Hollow.Bilges", "Hollow.Bilges", &r.Value.Bilges[i])
	}
	if !in.parts.Problems.Sound(r.Entity, &fault) || !onBody {
		return nil
	}
	return b
}

// soundHollow returns a body's component, if it has one.
func (in *interiors) soundHollow(entity ecs.Entity) *components.Hollow {
	h := in.hollows.Find(entity)
	if h == nil || in.checkHollow(store.Row[components.Hollow]{Entity: entity, Value: h}) == nil {
		return nil
	}
	return h
}

// checkLeak also returns nil for one that is plugged.
func (in *interiors) checkLeak(r store.Row[components.Leak], hasInterior func(*body.Body) bool) (*body.Part, water.Leak) {
	var fault check.First
	part := partOf(in.parts, r.Entity, "Leak", &fault)
	area := fault.Between("Leak.Area", r.Value.Area, 0, 1e6, " m²")
	discharge := fault.Between("Leak.Discharge", cmp.Or(r.Value.Discharge, water.UsualDischarge), 0, 1, "")
	if part != nil && !hasInterior(part.Body) {
		fault.Fail("Leak", errors.New("its body has no Compartment and is not Hollow"))
	}
	if !in.parts.Problems.Sound(r.Entity, &fault) || part == nil || area == 0 {
		return nil, water.Leak{}
	}
	return part, water.NewLeak(part.Pose.Position, area, discharge)
}

func (in *interiors) checkDoor(r store.Row[components.Door], hasInterior func(*body.Body) bool) (*body.Part, water.Door) {
	const least, most = 1e-4, 1e3 // m
	var fault check.First
	part := partOf(in.parts, r.Entity, "Door", &fault)
	width := fault.Between("Door.Width", cmp.Or(r.Value.Width, 1), least, most, " m")
	height := fault.Between("Door.Height", cmp.Or(r.Value.Height, 1), least, most, " m")
	open := fault.Between("Door.Open", r.Value.Open, 0, 1, "")
	discharge := fault.Between("Door.Discharge", cmp.Or(r.Value.Discharge, water.UsualDischarge), 0, 1, "")
	if part != nil && !hasInterior(part.Body) {
		fault.Fail("Door", errors.New("its body has no Compartment and is not Hollow"))
	}
	if !in.parts.Problems.Sound(r.Entity, &fault) || part == nil {
		return nil, water.Door{}
	}
	return part, water.NewDoor(part, width, height, open, discharge)
}

var errNoDoorway = errors.New("it does not have a different compartment on each side along its z; move it or turn it, or use a Leak to open to the sea")

// checkDoorways reports the doors that join nothing, once their bodies' compartments are known.
func (in *interiors) checkDoorways() {
	for _, f := range in.hosts {
		for i := range f.Doors {
			if d := &f.Doors[i]; !d.Hung() && f.Resurvey.Search == nil {
				in.parts.Problems.Report(store.EntityOf(d.Tag), "Door", errNoDoorway)
			}
		}
	}
}

// check makes every check, and changes nothing.
func (in *interiors) check() {
	hasInterior := map[*body.Body]bool{}
	for _, r := range in.compartments.Rows(in.parts.Folder) {
		if part := in.checkCompartment(r); part != nil {
			hasInterior[part.Body] = true
		}
	}
	for _, r := range in.hollows.Rows(in.parts.Folder) {
		hasInterior[in.checkHollow(r)] = true
	}
	for _, r := range in.leaks.Rows(in.parts.Folder) {
		in.checkLeak(r, func(b *body.Body) bool { return hasInterior[b] })
	}
	for _, r := range in.doors.Rows(in.parts.Folder) {
		in.checkDoor(r, func(b *body.Body) bool { return hasInterior[b] })
	}
}

// canHoldAir reports whether a part has the shape that a declared compartment needs.
func canHoldAir(p *body.Part) bool { return p.Shape.HasVolume() && p.Shape.IsConvex() }
