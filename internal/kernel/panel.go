package kernel

import "github.com/clinker-physics/clinker/internal/geom"

// The kernels for panels give each lane one region of a hull, and take its panels one after another. They work along the
// body's axes, from the middle of the hull.

// HullPanel stands for the exposed faces of a region that look the same way.
type HullPanel struct {
	Center, Normal Vec
	Area, Foil     float32
	Spread         Sym // the variance of its points
}

// HullPanels is a row of panels, one for each lane.
type HullPanels struct {
	center, normal vecLanes
	area, foil     lanes
	spread         symLanes
}

// Set fills a lane.
func (p *HullPanels) Set(index int, panel *HullPanel) {
	i := lane(index)
	p.center.set(i, panel.Center)
	p.normal.set(i, panel.Normal)
	p.area[i], p.foil[i] = panel.Area, panel.Foil
	p.spread.set(i, panel.Spread)
}

// At returns what a lane holds.
func (p *HullPanels) At(index int) HullPanel {
	i := lane(index)
	return HullPanel{Center: p.center.at(i), Normal: p.normal.at(i), Area: p.area[i], Foil: p.foil[i], Spread: p.spread.at(i)}
}

// waterLevels is the surface for each lane, as a plane.
type waterLevels struct {
	normal vecLanes
	offset lanes
	blur   lanes // the least depth over which a panel gets wet
}

// SetSurface gives a lane its plane, and the least depth over which a panel gets wet.
func (l *waterLevels) SetSurface(index int, plane *geom.Plane, blur float64) {
	i := lane(index)
	l.normal.set(i, ToVec(plane.Normal))
	l.offset[i], l.blur[i] = float32(plane.Offset), float32(blur)
}

func (l *waterLevels) depth(point Vec, i lane) float32 {
	return l.offset[i] - l.normal.at(i).dot(point)
}

// panelRise returns a panel's spread times a direction, and its variance along that. For a panel that lies nearly
// across the direction the variance is what remains of terms that cancel, so it is raised by more than their rounding.
func panelRise(spread Sym, along Vec) (Vec, float32) {
	const rounding = 1e-6
	rise := spread.apply(along)
	return rise, abs(rise.dot(along)) + float32(rounding*along.mul(along).dot(spread.Diagonal))
}

// wet returns the share of a panel that is under the surface, on average while it sinks by a further descent, and the
// centre of that share. It treats the panel as a rectangle of the same spread.
func (p *HullPanels) wet(surface *waterLevels, descent float32, i lane) (float32, Vec) {
	center := p.center.at(i)
	rise, variance := panelRise(p.spread.at(i), surface.normal.at(i))
	reach := sqrt(3*variance) + 1e-9
	depth := reach + descent + surface.depth(center, i)
	span := reach + reach + descent
	var shift float32
	if depth > 0 && depth < span {
		shift = 3 * (depth - span) / (span * reach)
	}
	return asShare(depth / greater(span, surface.blur[i])), center.add(rise.scale(shift))
}

// RegionWater is the water at one region, besides its surface.
type RegionWater struct {
	Density            float32
	Flow, Acceleration Vec

	// Within the tick, the point at p sinks by Fall, and by Sinking − Tilt·p if that is positive.
	Fall, Sinking float32
	Tilt          Vec
}

// RegionWaters is the water for each lane.
type RegionWaters struct {
	waterLevels
	density, fall, sinking   lanes
	flow, acceleration, tilt vecLanes
}

// Set fills a lane, but for its surface.
func (w *RegionWaters) Set(index int, water *RegionWater) {
	i := lane(index)
	w.density[i] = water.Density
	w.fall[i], w.sinking[i] = water.Fall, water.Sinking
	w.flow.set(i, water.Flow)
	w.acceleration.set(i, water.Acceleration)
	w.tilt.set(i, water.Tilt)
}

// WetPanels is the wet shares of a row of panels, and the water at each.
type WetPanels struct {
	center, normal     vecLanes
	area, foil         lanes
	share, depth       lanes
	spread             symLanes // of the whole panel
	density            lanes
	flow, acceleration vecLanes
}

// soakPanels finds the wet share of a panel, and reports whether there is any.
//
//kernel:export SoakPanels
func soakPanels(p *HullPanels, water *RegionWaters, wet *WetPanels, i lane) bool {
	sinking := water.sinking[i] - water.tilt.at(i).dot(p.center.at(i))
	surface := &water.waterLevels
	share, center := p.wet(surface, water.fall[i]+greater(sinking, 0), i)
	area := float32(p.area[i] * share)
	wet.center.set(i, center)
	wet.area[i], wet.share[i] = area, share
	wet.depth[i] = greater(surface.depth(center, i), 0)

	wet.normal.set(i, p.normal.at(i))
	wet.foil[i] = p.foil[i]
	wet.spread.set(i, p.spread.at(i))
	wet.density[i] = water.density[i]
	wet.flow.set(i, water.flow.at(i))
	wet.acceleration.set(i, water.acceleration.at(i))
	return area > 0
}
