package mover

import (
	"github.com/clinker-physics/clinker/internal/collide"
	"github.com/clinker-physics/clinker/internal/geom"
)

// escape takes the capsule out of whatever it begins in, and reports whether it could.
func (t *trip) escape() bool {
	first := t.deepest(t.feet)
	if !first.found() {
		return true
	}
	for i := range t.overlaps {
		t.note(&t.overlaps[i])
	}
	pushed, free := t.pushOut(first)
	if !free {
		return t.searchForRoom(t.height)
	}
	// Pushes can hand it on from piece to piece, far past a nearer way out.
	direct := pushed.Len() <= float64(-2*first.gap)+touching
	if direct || !t.searchForRoom(min(pushed.Len(), t.height)) {
		t.feet = pushed
	}
	return true
}

// pushOut takes the shortest way out of the deepest overlap, again and again, and reports whether that frees it.
func (t *trip) pushOut(overlap touch) (feet geom.Vec3, free bool) {
	const pushes = 32
	for range pushes {
		feet = feet.AddScaled(overlap.normal, -overlap.gap)
		overlap = t.deepest(feet)
		if !overlap.found() {
			return feet, t.reachable(feet)
		}
	}
	return feet, false
}

// deepest returns the worst overlap of a capsule.
func (t *trip) deepest(feet geom.Vec3) (deepest touch) {
	t.overlaps = t.near(&t.capsule, feet, -graze/2, t.overlaps[:0])
	for _, c := range t.overlaps {
		if c.gap < deepest.gap {
			deepest = c
		}
	}
	return deepest
}

// searchForRoom is for when the way out of each piece leads into another, as in a floor of tiles. It tries
// 26 directions, the upward ones first, as far as a limit.
func (t *trip) searchForRoom(limit float64) bool {
	const distances = 12
	axes := &t.capsule.Frame.Axes
	sides := [3]float64{0, 1, -1}
	for step := 1; step <= distances; step++ {
		distance := limit * float64(step*step) / (distances * distances)
		for _, y := range [3]float64{1, 0, -1} {
			for i := range len(sides) * len(sides) {
				way := axes.Apply(geom.Vec3{X: sides[i%3], Y: y, Z: sides[i/3]}).Unit().Scale(distance)
				overlap := t.deepest(way)
				if overlap.found() || !t.reachable(way) {
					continue
				}
				back, _ := t.cast(&t.capsule, way, way.Neg())
				t.feet = way.Scale(1 - back)
				return true
			}
		}
	}
	return false
}

// reachable reports whether the capsule's centre can get to a place without going through a wall. One that
// begins buried may go through other solids, but never into the front of a mesh.
func (t *trip) reachable(feet geom.Vec3) bool {
	center := t.capsule.Frame.Origin
	direction := feet.Unit()
	t.cover(geom.Around(center, geom.Splat(touching)).Swept(feet))
	var buried, walled bool
	for i := range t.pieces {
		p := &t.pieces[i]
		hit, ok := collide.Ray(&p.Convex, center, direction)
		crosses := ok && hit.Distance < feet.Len()
		if !p.IsTriangle() {
			walled = walled || crosses
			buried = buried || t.Nearest(&p.Convex, center).Distance < touching
		} else if crosses && direction.Dot(p.Front().Normal) < 0 {
			return false
		}
	}
	return buried || !walled
}
