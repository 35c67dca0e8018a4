package mover

import "github.com/clinker-physics/clinker/internal/geom"

// ground is what holds the capsule up.
//
// A capsule that is part of the way up a step hangs on its edge, with a normal as steep as a wall's. No state
// tells that from a cliff, so the feeler looks at the shape of what it touches.
type ground struct {
	touch
	top   geom.Vec3 // the point from which the next step is measured
	riser bool      // It is the slanted or rounded face of a step, and top is on the tread.
}

// support returns the ground under a capsule, if what it touches can hold it. The flattest is preferred.
func (t *trip) support(feet geom.Vec3) (ground, bool) {
	t.touches = t.near(&t.capsule, feet, touching, t.touches[:0])
	var around planes
	var best, flattest ground
	for i := range t.touches {
		c := &t.touches[i]
		if t.isSeam(c) {
			continue
		}
		around.add(c.normal)
		upright := c.normal.Dot(t.up)
		if upright <= max(sheer, best.normal.Dot(t.up)) {
			continue
		}
		if upright > flattest.normal.Dot(t.up) {
			flattest = ground{touch: *c, top: c.point}
		}
		if g, holds := t.holds(c); holds {
			best = g
		}
	}
	if best.found() || !flattest.found() {
		return best, best.found()
	}
	// Surfaces that are each too steep hold it together if the crease between them is not.
	flattest.normal = around.clip(t.up.Neg()).Add(t.up).Unit()
	return flattest, t.walkable(flattest.normal)
}

// isSeam reports whether one of the touches is only an edge in the surface of a nearer one.
func (t *trip) isSeam(c *touch) bool {
	for i := range t.touches {
		other := &t.touches[i]
		if other.gap < c.gap && c.point.Sub(other.point).Dot(other.normal) < graze {
			return true
		}
	}
	return false
}

// holds reports whether a touch is on a walkable slope, on the edge of one, or on the face of a step.
func (t *trip) holds(c *touch) (ground, bool) {
	g := ground{touch: *c, top: c.point}
	if t.walkable(c.normal) {
		return g, true
	}
	if _, isEdge := t.feelOn(c.point); isEdge {
		return g, true
	}
	g.top, g.riser = t.treadAbove(c)
	return g, g.riser
}

// feel lowers the feeler, and returns the walkable surface that it comes to.
func (t *trip) feel(from geom.Vec3, reach float64) (touch, bool) {
	t.overlaps = t.near(&t.feeler, from, -touching, t.overlaps[:0])
	if len(t.overlaps) > 0 {
		return touch{}, false
	}
	_, met := t.lower(&t.feeler, from, reach)
	return met, met.found() && t.walkable(met.normal)
}

// feelOn feels a point of a surface from just above.
func (t *trip) feelOn(point geom.Vec3) (touch, bool) {
	radius := t.feeler.Shape.Radius()
	clearance := radius / t.cosSlope
	return t.feel(point.AddScaled(t.up, clearance), clearance+float64(radius/2))
}

// tread returns a touch on an edge as one on the surface behind that edge.
func (t *trip) tread(c *touch) touch {
	inward := c.normal.Reject(t.up).Neg()
	if inward.Len() < angleMargin {
		return *c
	}
	surface, ok := t.feelOn(c.point.AddScaled(inward.Unit(), t.feeler.Shape.Radius()/10))
	if !ok || alike(surface.normal, c.normal) {
		return *c
	}
	surface.point = c.point
	return surface
}

// treadAbove returns the top of a steep face, if there is walkable ground both below and above it, and no more
// than a step between the two.
func (t *trip) treadAbove(c *touch) (geom.Vec3, bool) {
	const samples = 6
	outward := t.outward(c.normal)
	step := t.stepHeight + stepMargin
	// A face that is too steep to walk on, and no higher than a step, is no wider than this.
	width := step*t.cosSlope/max(t.sinSlope, 0.5) + float64(2*t.feeler.Shape.Radius())
	floor, found := touch{}, false
	for i := 1; i <= samples && !found; i++ {
		floor, found = t.feel(c.point.AddScaled(outward, width*float64(i)/samples), step)
	}
	if !found {
		return geom.Vec3{}, false
	}
	room := step - t.above(c.point, floor.point)
	over := c.point.AddScaled(t.up, room)
	// It comes in from the open side, since a feeler that began behind a mesh would not see it.
	open := over.AddScaled(outward, t.feeler.Shape.Radius())
	share, _ := t.cast(&t.feeler, open, outward.Scale(-width))
	for i := 1; i <= samples; i++ {
		tread, ok := t.feel(open.AddScaled(outward, -share*width*float64(i)/samples), room+stepMargin)
		if ok && t.above(tread.point, floor.point) <= step {
			return tread.point, true
		}
	}
	return geom.Vec3{}, false
}

// hasLowRiser reports whether there is walkable ground right beside some ground, and at most a step below it.
func (t *trip) hasLowRiser(g *ground) bool {
	if g.riser {
		return true
	}
	aside := g.normal.Reject(t.up)
	if aside.Len() < angleMargin {
		return false
	}
	aside = aside.Unit().Scale(1.5 * t.feeler.Shape.Radius())
	slack := t.slopeRise(aside)
	floor, ok := t.feel(g.point.Add(aside).AddScaled(t.up, slack), t.stepHeight+float64(3*slack))
	return ok && g.point.Sub(floor.point).Dot(floor.normal)/floor.normal.Dot(t.up) <= t.stepHeight+stepMargin
}
