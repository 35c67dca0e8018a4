package hydro

import (
	"cmp"
	"math"
	"slices"

	"github.com/clinker-physics/clinker/internal/geom"
)

// arena holds the solids and polygons that are made while one piece is carved.
type arena struct {
	points  []geom.Vec3
	faces   []face
	section []sectionPoint
}

// sectionPoint is a corner of the polygon in which a plane meets a solid.
type sectionPoint struct {
	point       geom.Vec3
	pseudoAngle float64 // rises with the angle about the polygon's centre, and needs no trigonometry
}

func (a *arena) reset() {
	a.points = a.points[:0]
	a.faces = a.faces[:0]
}

// onPlane is the height within which a point counts as lying on a cutting plane.
const onPlane = 1e-10 // m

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
	room := len(s.faces) + 1 // Either half may keep a part of every face, and gains the section.
	first := len(a.faces)
	middle, end := first+room, first+2*room
	a.faces = slices.Grow(a.faces, 2*room)[:end]
	behindFaces := a.faces[first:first:middle]
	frontFaces := a.faces[middle:middle:end]
	a.section = a.section[:0]
	for _, f := range s.faces {
		low, high := heights(f.points, plane)
		under := f.points
		switch {
		case high <= onPlane:
			behindFaces = append(behindFaces, f)
		case low >= -onPlane:
			frontFaces = append(frontFaces, f)
			under = nil
		default:
			under = a.clip(f.points, plane)
			behindFaces = append(behindFaces, face{f.plane, under})
			frontFaces = append(frontFaces, face{f.plane, a.clip(f.points, plane.Flipped())})
		}
		if high >= -onPlane {
			a.addToSection(under, plane)
		}
	}
	if len(a.section) >= 3 {
		forward, backward := a.closeSection(plane.Normal)
		behindFaces = append(behindFaces, face{plane, forward})
		frontFaces = append(frontFaces, face{plane.Flipped(), backward})
	}
	return newSolid(behindFaces), newSolid(frontFaces)
}

// addToSection adds those of some points behind the plane that lie on it. Two faces share each, so it skips repeats.
func (a *arena) addToSection(points []geom.Vec3, plane geom.Plane) {
	for _, p := range points {
		same := func(q sectionPoint) bool { return p.Sub(q.point).Within(10 * onPlane) }
		if plane.Height(p) >= -onPlane && !slices.ContainsFunc(a.section, same) {
			a.section = append(a.section, sectionPoint{point: p})
		}
	}
}

// closeSection returns the section as a polygon, counter-clockwise and clockwise.
func (a *arena) closeSection(normal geom.Vec3) (forward, backward []geom.Vec3) {
	var center geom.Vec3
	for _, p := range a.section {
		center = center.AddScaled(p.point, 1/float64(len(a.section)))
	}
	u, v := normal.Tangents()
	for i := range a.section {
		p := &a.section[i]
		x, y := p.point.Sub(center).Dot(u), p.point.Sub(center).Dot(v)
		p.pseudoAngle = 1 - x/(math.Abs(x)+math.Abs(y))
		if y < 0 {
			p.pseudoAngle = -p.pseudoAngle
		}
	}
	slices.SortFunc(a.section, func(p, q sectionPoint) int { return cmp.Compare(p.pseudoAngle, q.pseudoAngle) })
	first, n := len(a.points), len(a.section)
	a.points = slices.Grow(a.points, 2*n)[:first+2*n]
	forward = a.points[first : first+n : first+n]
	backward = slices.Clip(a.points[first+n:])
	for i, p := range a.section {
		forward[i], backward[n-1-i] = p.point, p.point
	}
	return forward, backward
}

// clearOf reports whether one of other's faces has all of s at least margin in front of it.
func (s *solid) clearOf(other *solid, margin float64) bool {
	for i := range other.faces {
		plane := other.faces[i].plane
		plane.Offset += margin
		if !slices.ContainsFunc(s.faces, func(f face) bool { return anyBehind(f.points, plane) }) {
			return true
		}
	}
	return false
}

// anyBehind reports whether any point is behind the plane.
func anyBehind(points []geom.Vec3, plane geom.Plane) bool {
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
		inside, outside = a.split(inside, f.plane)
		if inside == nil { // They do not overlap after all, so s stays in one piece.
			return append(rest[:whole], s)
		}
		if outside != nil {
			rest = append(rest, outside)
		}
	}
	return rest
}

// subtractFromPolygon appends to rest the convex pieces of a polygon that, moved by offset, lie outside s.
func (a *arena) subtractFromPolygon(polygon []geom.Vec3, offset geom.Vec3, s *solid, rest [][]geom.Vec3) [][]geom.Vec3 {
	moved := func(i int) geom.Plane {
		plane := s.faces[i].plane
		return geom.Plane{Normal: plane.Normal, Offset: plane.Offset - plane.Normal.Dot(offset)}
	}
	for i := range s.faces {
		if !anyBehind(polygon, moved(i)) {
			return append(rest, polygon)
		}
	}
	whole := len(rest)
	inside := polygon
	for i := range s.faces {
		plane := moved(i)
		switch low, high := heights(inside, plane); {
		case low > -sliver:
			return append(rest[:whole], polygon)
		case high > sliver:
			rest = append(rest, a.clip(inside, plane.Flipped()))
			inside = a.clip(inside, plane)
		}
	}
	return rest
}
