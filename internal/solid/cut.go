package solid

import (
	"cmp"
	"math"
	"slices"

	"github.com/clinker-physics/clinker/internal/geom"
)

// Arena holds the solids and polygons that cutting makes, until it is reset. The zero value is ready.
type Arena struct {
	Work int // the faces that have been looked at since then, roughly

	points  []geom.Vec3
	faces   []Face
	section []sectionPoint
}

// sectionPoint is a corner of the polygon in which a plane meets a solid.
type sectionPoint struct {
	point       geom.Vec3
	pseudoAngle float64 // rises with the angle about the polygon's centre, and needs no trigonometry
}

// Reset reuses the memory of all that the arena holds.
func (a *Arena) Reset() {
	a.Work = 0
	a.points = a.points[:0]
	a.faces = a.faces[:0]
}

// onPlane is the height within which a point counts as lying on a cutting plane.
const onPlane = 1e-10 // m

// Clone returns a solid that outlives the arena.
func (s *Solid) Clone() *Solid {
	faces := slices.Clone(s.Faces)
	for i := range faces {
		faces[i].Points = slices.Clone(faces[i].Points)
	}
	return &Solid{faces, s.Bounds}
}

func (a *Arena) clip(polygon []geom.Vec3, plane geom.Plane) []geom.Vec3 {
	first := len(a.points)
	a.points = plane.Clip(polygon, a.points)
	return slices.Clip(a.points[first:])
}

// Split returns what lies behind a plane and in front of it; either may be nil.
func (a *Arena) Split(s *Solid, plane geom.Plane) (behind, front *Solid) {
	a.Work += len(s.Faces)
	switch low, high := s.heights(plane); {
	case high < Sliver:
		return s, nil
	case low > -Sliver:
		return nil, s
	}
	room := len(s.Faces) + 1 // Either half may keep a part of every face, and gains the section.
	first := len(a.faces)
	middle, end := first+room, first+2*room
	a.faces = slices.Grow(a.faces, 2*room)[:end]
	behindFaces := a.faces[first:first:middle]
	frontFaces := a.faces[middle:middle:end]
	a.section = a.section[:0]
	for _, f := range s.Faces {
		low, high := heights(f.Points, plane)
		under := f.Points
		switch {
		case high <= onPlane:
			behindFaces = append(behindFaces, f)
		case low >= -onPlane:
			frontFaces = append(frontFaces, f)
			under = nil
		default:
			under = a.clip(f.Points, plane)
			behindFaces = append(behindFaces, Face{f.Plane, under})
			frontFaces = append(frontFaces, Face{f.Plane, a.clip(f.Points, plane.Flipped())})
		}
		if high >= -onPlane {
			a.addToSection(under, plane)
		}
	}
	if len(a.section) >= 3 {
		forward, backward := a.closeSection(plane.Normal)
		behindFaces = append(behindFaces, Face{plane, forward})
		frontFaces = append(frontFaces, Face{plane.Flipped(), backward})
	}
	return newSolid(behindFaces), newSolid(frontFaces)
}

// addToSection adds those of some points behind the plane that lie on it. Two faces share each, so it skips repeats.
func (a *Arena) addToSection(points []geom.Vec3, plane geom.Plane) {
	for _, p := range points {
		same := func(q sectionPoint) bool { return p.Sub(q.point).Within(10 * onPlane) }
		if plane.Height(p) >= -onPlane && !slices.ContainsFunc(a.section, same) {
			a.section = append(a.section, sectionPoint{point: p})
		}
	}
}

// closeSection returns the section as a polygon, counter-clockwise and clockwise.
func (a *Arena) closeSection(normal geom.Vec3) (forward, backward []geom.Vec3) {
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

// Near reports false only if two solids are at least a margin apart.
func (s *Solid) Near(other *Solid, margin float64) bool {
	return !s.clearOf(other, margin) && !other.clearOf(s, margin)
}

// clearOf reports whether one of other's faces has all of s at least a margin in front of it.
func (s *Solid) clearOf(other *Solid, margin float64) bool {
	for i := range other.Faces {
		plane := other.Faces[i].Plane
		plane.Offset += margin

		if !slices.ContainsFunc(s.Faces, func(f Face) bool { return anyBehind(f.Points, plane) }) {
			return true
		}
	}
	return false
}

// anyBehind reports whether any point is behind the plane.
func anyBehind(points []geom.Vec3, plane geom.Plane) bool {
	for _, p := range points {
		if plane.Height(p) <= -Sliver {
			return true
		}
	}
	return false
}

// Intersect returns what two solids share, or nil.
func (a *Arena) Intersect(s, other *Solid) *Solid {
	for i := 0; i < len(other.Faces) && s != nil; i++ {
		s, _ = a.Split(s, other.Faces[i].Plane)
	}
	return s
}

// Subtract appends to rest the convex pieces of s that lie outside other.
func (a *Arena) Subtract(s, other *Solid, rest []*Solid) []*Solid {
	whole := len(rest)
	if !s.Bounds.Grown(-Sliver).Overlaps(other.Bounds) {
		return append(rest, s)
	}
	a.Work += len(s.Faces) + len(other.Faces)
	if !s.Near(other, 0) {
		return append(rest, s)
	}
	inside := s
	for _, f := range other.Faces {
		var outside *Solid
		inside, outside = a.Split(inside, f.Plane)
		if inside == nil { // They do not overlap after all, so s stays in one piece.
			return append(rest[:whole], s)
		}
		if outside != nil {
			rest = append(rest, outside)
		}
	}
	return rest
}

// SubtractFromPolygon appends to rest the convex pieces of a polygon that, moved by offset, lie outside s.
func (a *Arena) SubtractFromPolygon(polygon []geom.Vec3, offset geom.Vec3, s *Solid, rest [][]geom.Vec3) [][]geom.Vec3 {
	a.Work += len(s.Faces)
	moved := func(i int) geom.Plane {
		plane := s.Faces[i].Plane
		return geom.Plane{Normal: plane.Normal, Offset: plane.Offset - plane.Normal.Dot(offset)}
	}
	for i := range s.Faces {
		if !anyBehind(polygon, moved(i)) {
			return append(rest, polygon)
		}
	}
	whole := len(rest)
	inside := polygon
	for i := range s.Faces {
		plane := moved(i)
		switch low, high := heights(inside, plane); {
		case low > -Sliver:
			return append(rest[:whole], polygon)
		case high > Sliver:
			rest = append(rest, a.clip(inside, plane.Flipped()))
			inside = a.clip(inside, plane)
		}
	}
	return rest
}
