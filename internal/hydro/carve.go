package hydro

import (
	"cmp"
	"math"
	"slices"

	"github.com/clinker-physics/clinker/internal/geom"
)

// arena holds the solids and polygons that are made while one piece is carved.
type arena struct {
	points []geom.Vec3
	faces  []face
	rim    []turned
}

type turned struct {
	point geom.Vec3
	turn  float64
}

func (a *arena) reset() { a.points, a.faces = a.points[:0], a.faces[:0] }

// clone returns a solid that outlives the arena.
func (s *solid) clone() *solid {
	faces := slices.Clone(s.faces)
	for i := range faces {
		faces[i].points = slices.Clone(faces[i].points)
	}
	return &solid{faces, s.bounds}
}

func (a *arena) clip(polygon []geom.Vec3, plane geom.Plane) []geom.Vec3 {
	first := len(a.points)
	a.points = plane.Clip(polygon, a.points)
	return slices.Clip(a.points[first:])
}

// split returns what lies behind a plane and in front of it; either may be nil.
func (a *arena) split(s *solid, plane geom.Plane) (behind, front *solid) {
	switch low, high := s.heights(plane); {
	case high < sliver:
		return s, nil
	case low > -sliver:
		return nil, s
	}
	room := len(s.faces) + 1
	first := len(a.faces)
	a.faces = slices.Grow(a.faces, 2*room)[:first+2*room]
	back, fore := a.faces[first:first:first+room], a.faces[first+room:first+room:first+2*room]
	a.rim = a.rim[:0]
	for _, f := range s.faces {
		const on = 1e-10
		low, high := heights(f.points, plane)
		under := f.points
		switch {
		case high <= on:
			back = append(back, f)
		case low >= -on:
			fore, under = append(fore, f), nil
		default:
			under = a.clip(f.points, plane)
			back, fore = append(back, face{f.plane, under}), append(fore, face{f.plane, a.clip(f.points, plane.Flipped())})
		}
		for i := 0; i < len(under) && high >= -on; i++ {
			if p := under[i]; plane.Height(p) >= -on && !slices.ContainsFunc(a.rim, func(q turned) bool { return p.Sub(q.point).Within(10 * on) }) {
				a.rim = append(a.rim, turned{point: p})
			}
		}
	}
	if len(a.rim) >= 3 {
		lid, underside := a.closeRim(plane.Normal)
		back, fore = append(back, face{plane, lid}), append(fore, face{plane.Flipped(), underside})
	}
	return newSolid(back), newSolid(fore)
}

// closeRim returns the rim as a polygon, counter-clockwise and clockwise.
func (a *arena) closeRim(normal geom.Vec3) (forward, backward []geom.Vec3) {
	var center geom.Vec3
	for _, p := range a.rim {
		center = center.AddScaled(p.point, 1/float64(len(a.rim)))
	}
	u, v := normal.Tangents()
	for i := range a.rim { // The turn rises with the angle, and needs no trigonometry.
		p := &a.rim[i]
		x, y := p.point.Sub(center).Dot(u), p.point.Sub(center).Dot(v)
		if p.turn = 1 - x/(math.Abs(x)+math.Abs(y)); y < 0 {
			p.turn = -p.turn
		}
	}
	slices.SortFunc(a.rim, func(p, q turned) int { return cmp.Compare(p.turn, q.turn) })
	first, n := len(a.points), len(a.rim)
	a.points = slices.Grow(a.points, 2*n)[:first+2*n]
	forward, backward = a.points[first:first+n:first+n], slices.Clip(a.points[first+n:])
	for i, p := range a.rim {
		forward[i], backward[n-1-i] = p.point, p.point
	}
	return forward, backward
}

// clearOf reports whether one of other's faces has all of s at least margin in front of it.
func (s *solid) clearOf(other *solid, margin float64) bool {
	for i := range other.faces {
		plane := other.faces[i].plane
		if plane.Offset += margin; !slices.ContainsFunc(s.faces, func(f face) bool { return dips(f.points, plane) }) {
			return true
		}
	}
	return false
}

// dips reports whether any point is behind the plane.
func dips(points []geom.Vec3, plane geom.Plane) bool {
	for _, p := range points {
		if plane.Height(p) <= -sliver {
			return true
		}
	}
	return false
}

// subtract appends to rest the convex pieces of s that lie outside other.
func (a *arena) subtract(s, other *solid, rest []*solid) []*solid {
	whole := len(rest)
	if !s.bounds.Grown(-sliver).Overlaps(other.bounds) || s.clearOf(other, 0) || other.clearOf(s, 0) {
		return append(rest, s)
	}
	inside := s
	for _, f := range other.faces {
		var outside *solid
		if inside, outside = a.split(inside, f.plane); inside == nil {
			return append(rest[:whole], s)
		}
		if outside != nil {
			rest = append(rest, outside)
		}
	}
	return rest
}

// shade appends to rest the convex pieces of a polygon that, moved by offset, lie outside s.
func (a *arena) shade(polygon []geom.Vec3, offset geom.Vec3, s *solid, rest [][]geom.Vec3) [][]geom.Vec3 {
	moved := func(i int) geom.Plane {
		plane := s.faces[i].plane
		return geom.Plane{Normal: plane.Normal, Offset: plane.Offset - plane.Normal.Dot(offset)}
	}
	for i := range s.faces {
		if !dips(polygon, moved(i)) {
			return append(rest, polygon)
		}
	}
	whole, inside := len(rest), polygon
	for i := range s.faces {
		plane := moved(i)
		switch low, high := heights(inside, plane); {
		case low > -sliver:
			return append(rest[:whole], polygon)
		case high > sliver:
			rest, inside = append(rest, a.clip(inside, plane.Flipped())), a.clip(inside, plane)
		}
	}
	return rest
}
