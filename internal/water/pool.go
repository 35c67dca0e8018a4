package water

import (
	"math"
	"slices"

	"github.com/clinker-physics/clinker/internal/geom"
	"github.com/clinker-physics/clinker/internal/hydro"
)

// pool is some compartments whose water has one free surface, because it stands over the openings between them.
type pool struct {
	rooms           []*hydro.Compartment
	water, capacity float64
}

// Cut sets sum to the water that would fill the pool up to a plane.
func (p *pool) Cut(plane geom.Plane, sum *hydro.Cut) {
	*sum = hydro.Cut{}
	var one hydro.Cut
	for _, room := range p.rooms {
		room.Cut(plane, &one)
		sum.Volume += one.Volume
		sum.Moment = sum.Moment.Add(one.Moment)
		sum.Waterplane.Add(&one.Waterplane)
	}
}

// Bounds returns a box around the pool.
func (p *pool) Bounds() geom.Box {
	box := geom.Nowhere
	for _, room := range p.rooms {
		box = box.Union(room.Bounds())
	}
	return box
}

// poolsOf returns the pools of an upright hull, with some water in each compartment. The first few are declared.
func poolsOf(hull *hydro.Hull, water []float64, declared int, doors []Door) (pools []*pool) {
	poolOf := make([]*pool, len(hull.Compartments))
	for i, c := range hull.Compartments {
		poolOf[i] = &pool{[]*hydro.Compartment{c}, max(0, min(water[i], c.Capacity)), c.Capacity}
	}
	for i := range doors {
		doors[i].hang(hull)
	}
	for joined := true; joined; {
		joined = false
		eachPassage(hull, declared, doors, func(from, to int, p *hydro.Passage, _ float64) {
			joined = joinIfDrowned(poolOf, poolOf[from], poolOf[to], p) || joined
		})
	}
	for i, p := range poolOf {
		if p.water > 0 && p.rooms[0] == hull.Compartments[i] {
			pools = append(pools, p)
		}
	}
	return pools
}

// joinIfDrowned makes two pools one if their common level would be over the bottom of a passage.
func joinIfDrowned(poolOf []*pool, a, b *pool, p *hydro.Passage) bool {
	if a == b || a.water+b.water == 0 {
		return false
	}
	both := &pool{slices.Concat(a.rooms, b.rooms), a.water + b.water, a.capacity + b.capacity}
	var cut hydro.Cut
	both.Cut(geom.Plane{Normal: geom.Axis(1), Offset: p.Center.Y - math.Abs(p.Half[0].Y) - math.Abs(p.Half[1].Y)}, &cut)
	if both.water <= cut.Volume {
		return false
	}
	for i, was := range poolOf {
		if was == a || was == b {
			poolOf[i] = both
		}
	}
	return true
}
