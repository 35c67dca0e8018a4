package mover

import "github.com/clinker-physics/clinker/internal/geom"

// walk makes one level stride over the ground. Slopes and steps take nothing from its length; only walls do.
func (t *trip) walk(wanted geom.Vec3) {
	var walls planes
	for range rounds {
		level := walls.clip(wanted)
		if level.Len() < arrived {
			return
		}
		share, obstacle := t.pace(level, wanted.Len())
		if share == 1 || !t.standing {
			return
		}
		wanted = wanted.Scale(1 - share)
		if obstacle.found() {
			t.note(&obstacle)
			walls.add(t.wallOf(&obstacle))
		}
	}
}

// pace goes over the ground or up a step, and returns the share of a level move that it made, and any wall
// that it must turn along. The feet go no farther than a limit.
func (t *trip) pace(level geom.Vec3, limit float64) (float64, touch) {
	slope := t.slope()
	move := level.AddScaled(t.up, -level.Dot(slope)/slope.Dot(t.up))
	share, met := t.cast(&t.capsule, t.feet, move)
	t.note(&met)
	if met.found() && share*level.Len() <= touching {
		return t.climb(level, &met)
	}
	// What it has met gets its turn in the next round, from close by.
	obstacle, moved := t.settle(t.feet.AddScaled(move, share), level.Scale(share), float64(limit*share))
	if !moved {
		share = 0
	}
	return share, obstacle
}

// slope returns the normal of the plane that it walks in. On a steep edge that is level.
func (t *trip) slope() geom.Vec3 {
	if t.walkable(t.ground.normal) {
		return t.ground.normal
	}
	return t.up
}

// wallOf returns the level normal of the line in which an obstacle meets the ground.
func (t *trip) wallOf(obstacle *touch) geom.Vec3 {
	slope := t.slope()
	across := obstacle.normal.AddScaled(slope, -obstacle.normal.Dot(t.up)/slope.Dot(t.up))
	if across.Len() < angleMargin {
		return t.outward(obstacle.normal)
	}
	return t.outward(across)
}

// settle puts the feet on the ground under a place that a level move has brought them to, or leaves them in the air
// if that is over a step down. It does neither if that would be a climb that is not allowed.
func (t *trip) settle(place, level geom.Vec3, limit float64) (obstacle touch, moved bool) {
	rise := t.slopeRise(level)
	feet, met := t.lower(&t.capsule, place, t.stepHeight+t.radius+float64(2*rise))
	opposes := met.found() && met.normal.Dot(level) < 0
	g, held := t.support(feet)
	if !held && met.found() {
		// Along the foot of a bank, the bank can come between the capsule and ground that falls away.
		down := t.up.Scale(-rise).Reject(met.normal)
		share, _ := t.cast(&t.capsule, feet, down)
		feet = feet.AddScaled(down, share)
		if feet.Sub(t.feet).Reject(t.up).Len() <= limit {
			g, held = t.support(feet)
		}
		if opposes {
			obstacle = met
		}
	}
	climbed := t.above(feet, t.feet)
	switch {
	case opposes && climbed > 0 && (!held || !t.mayClimb(&g, feet, level)):
		return met, false
	case held && (-climbed <= rise || t.above(t.ground.top, g.top) <= t.stepHeight+rise || t.hasLowRiser(&t.ground)):
		t.feet = feet
		t.ground = g
	default:
		t.feet = place
		t.standing = false
	}
	return obstacle, true
}

// climb tries to get over what is in the way. It returns as [trip.pace] does.
func (t *trip) climb(level geom.Vec3, inWay *touch) (float64, touch) {
	const finest = 1.0 / 32 // of the radius
	share, later := t.stepOver(level)
	if share > 0 {
		return share, touch{}
	}
	if !t.isStep(inWay) {
		return 0, *inWay
	}
	// The fault is with something on the step or beside it, so it goes up to that and turns there.
	for part := 0.5; float64(part*level.Len()) > finest*t.radius; part /= 2 {
		share, later = t.stepOver(level.Scale(part))
		if share > 0 {
			return float64(share * part), touch{}
		}
	}
	if !later.found() || later.source == inWay.source || t.wallOf(&later).Dot(level) > -arrived {
		return 0, *inWay
	}
	return 0, later
}

// stepOver goes up, forward and down, and returns the share of a level move that it made. If that is none, it
// also returns what stopped it.
func (t *trip) stepOver(level geom.Vec3) (float64, touch) {
	// The foot goes first, to find how high it must be. Any higher, and the head could strike a lintel.
	lift := max(0, t.above(t.ground.top, t.feet)) + t.stepHeight + t.slopeRise(level)
	high := t.raise(&t.ball, t.feet, lift)
	share, wall := t.cast(&t.ball, high, level)
	if wall.found() && share*level.Len() < graze {
		return 0, wall
	}
	level = level.Scale(share)
	foot, _ := t.lower(&t.ball, high.Add(level), t.above(high, t.feet))

	high = t.raise(&t.capsule, t.feet, max(0, t.above(foot, t.feet)))
	ahead, wall := t.cast(&t.capsule, high, level)
	if wall.found() && ahead*level.Len() < graze {
		return 0, wall
	}
	level = level.Scale(ahead)
	feet, under := t.lower(&t.capsule, high.Add(level), t.above(high, t.feet)+t.slopeRise(level))
	g, held := t.support(feet)
	if !held || !t.mayClimb(&g, feet, level) {
		return 0, under
	}
	t.feet = feet
	t.ground = g
	return float64(share * ahead), touch{}
}

// isStep reports whether a touch is on something that the capsule could get on to, were nothing else there.
func (t *trip) isStep(c *touch) bool {
	if c.normal.Dot(t.up) < -sheer {
		return false
	}
	g, holds := t.holds(c)
	return holds && (t.above(g.top, t.ground.top) <= t.stepHeight+stepMargin || t.hasLowRiser(&g))
}

// mayClimb reports whether a level move may bring the feet up on to some ground.
func (t *trip) mayClimb(g *ground, feet, level geom.Vec3) bool {
	gentle := t.walkable(g.normal) && t.above(feet, t.feet) <= t.slopeRise(level)
	if t.above(g.top, t.ground.top) > t.stepHeight+stepMargin {
		// A wide capsule meets a ramp, or a flight of stairs, well above the foot of it.
		if t.walkable(g.normal) && !gentle || !t.hasLowRiser(g) {
			return false
		}
	}
	return gentle || t.hasHeadroom(feet, g.top)
}

// hasHeadroom reports whether the head could go on to where it is with the feet on top of a step.
func (t *trip) hasHeadroom(feet, top geom.Vec3) bool {
	head := feet.AddScaled(t.up, t.height-float64(2*t.radius))
	_, met := t.cast(&t.ball, head, top.Sub(feet))
	return !met.found() || met.normal.Dot(t.up) > -sheer
}
