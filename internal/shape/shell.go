package shape

import "github.com/clinker-physics/clinker/internal/geom"

// Shell is a convex surface of triangles that grows one point at a time. It keeps
// its memory between uses.
type Shell struct {
	Points    []geom.Vec3
	Triangles []Triangle
	horizon   [][2]int32
}

// Triangle is one face of a [Shell].
type Triangle struct {
	Corners [3]int32
	Plane   geom.Plane // Its normal is twice the area, so integer points give exact heights.
}

// Start makes the shell a tetrahedron within the convex set whose farthest point
// along any direction is given by support. It reports false if the set is flat.
func (s *Shell) Start(support func(direction geom.Vec3) geom.Vec3) bool {
	// a and b are far apart, c is farthest from their line, and d from the plane of the three.
	var a, b geom.Vec3
	for axis := range 3 {
		p, q := support(geom.Axis(axis)), support(geom.Axis(axis).Neg())
		if p.Sub(q).LenSq() > a.Sub(b).LenSq() {
			a, b = p, q
		}
	}
	line := b.Sub(a)
	c := a
	u, v := line.Unit().Tangents()
	for _, direction := range [...]geom.Vec3{u, v, u.Neg(), v.Neg()} {
		if p := support(direction); p.Sub(a).Cross(line).LenSq() > c.Sub(a).Cross(line).LenSq() {
			c = p
		}
	}
	base := geom.Through(a, line.Cross(c.Sub(a)))
	d := support(base.Normal.Neg())
	if above := support(base.Normal); base.Height(above) > -base.Height(d) {
		b, c = c, b // The base must face away from d.
		d = above
	}
	s.Points = append(s.Points[:0], a, b, c, d)
	s.Triangles = s.Triangles[:0]
	for _, corners := range [...][3]int32{{0, 1, 2}, {0, 3, 1}, {1, 3, 2}, {2, 3, 0}} {
		s.add(corners)
	}
	return s.Triangles[0].Plane.Height(d) < 0
}

func (s *Shell) add(corners [3]int32) {
	a, b, c := s.Points[corners[0]], s.Points[corners[1]], s.Points[corners[2]]
	s.Triangles = append(s.Triangles, Triangle{corners, geom.Through(a, b.Sub(a).Cross(c.Sub(a)))})
}

// Grow replaces the triangles that can see point with a cone from their horizon to it.
// The new triangles come last; it returns how many old ones remain.
func (s *Shell) Grow(point geom.Vec3, tolerance float64) (kept int) {
	s.horizon = s.horizon[:0]
	for _, t := range s.Triangles {
		height := t.Plane.Height(point)
		if height <= 0 || height*height <= tolerance*tolerance*t.Plane.Normal.LenSq() {
			s.Triangles[kept] = t
			kept++
			continue
		}
		for k, corner := range t.Corners {
			s.horizon = toggleEdge(s.horizon, corner, t.Corners[(k+1)%3])
		}
	}
	s.Points = append(s.Points, point)
	s.Triangles = s.Triangles[:kept]
	for _, edge := range s.horizon {
		s.add([3]int32{edge[0], edge[1], int32(len(s.Points) - 1)})
	}
	return kept
}

// toggleEdge adds an edge to the horizon, unless it cancels its reverse, which puts it between two visible triangles.
func toggleEdge(horizon [][2]int32, from, to int32) [][2]int32 {
	for i, edge := range horizon {
		if edge == [2]int32{to, from} {
			horizon[i] = horizon[len(horizon)-1]
			return horizon[:len(horizon)-1]
		}
	}
	return append(horizon, [2]int32{from, to})
}
