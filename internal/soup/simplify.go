package soup

import (
	"cmp"
	"slices"

	"github.com/clinker-physics/clinker/internal/geom"
)

// Simplified returns a closed surface with about the same shape and volume, in no more than some number of triangles
// if that can be done. It has fewer where that moves it by less than a tolerance. Triangles that meet must share their vertices.
//
// It collapses the edges that cost least by Garland and Heckbert's quadrics (1997). Each new vertex keeps the volume,
// after Lindstrom and Turk (1998). To join two vertices opens no hole, whatever it does to the topology.
func (s Soup) Simplified(most int, tolerance float64) Soup {
	middle := s.Bounds().Center() // A quadric loses precision far from the origin.
	m := simplifier{Soup: s.Placed(geom.Pose{Position: middle.Neg(), Rotation: geom.Identity}), tolerance: tolerance}
	m.Triangles = slices.Clone(s.Triangles)
	m.quadrics = make([]Quadric, len(m.Vertices))
	m.around = make([][]int, len(m.Vertices))
	for i, t := range m.Triangles {
		area := m.Area(i)
		for _, vertex := range t {
			m.quadrics[vertex].AddPlane(geom.Through(m.Vertices[vertex], area.Unit()), area.Len())
		}
	}
	for before := 0; before != len(m.Triangles); {
		before = len(m.Triangles)
		m.pass(most)
	}
	return m.withoutLooseVertices().Placed(geom.Pose{Position: middle, Rotation: geom.Identity})
}

type simplifier struct {
	Soup
	tolerance float64
	quadrics  []Quadric // by vertex: the planes that it stands for
	around    [][]int   // by vertex: its triangles
	collapses []collapse
}

// collapse joins two vertices at a point.
type collapse struct {
	kept, gone int
	point      geom.Vec3
	cost       float64
	slight     bool // It stays within the tolerance.
}

// pass makes the cheapest collapses of which no two share a vertex.
func (m *simplifier) pass(most int) {
	const share = 3 // Only the cheapest third is tried, so that a dear one waits for those that may become cheap.
	m.plan()
	excess := len(m.Triangles) - most
	moved := make([]bool, len(m.Vertices))
	for i, c := range m.collapses {
		needed := excess > 0 && i <= len(m.collapses)/share
		if moved[c.kept] || moved[c.gone] || !needed && !c.slight {
			continue
		}
		c, sound := m.try(c.kept, c.gone) // Its neighbours may have moved.
		if !sound || !needed && !c.slight {
			continue
		}
		m.apply(&c)
		moved[c.kept], moved[c.gone] = true, true
		excess -= 2
	}
	m.Triangles = slices.DeleteFunc(m.Triangles, isCollapsed)
}

func isCollapsed(t [3]int) bool { return t[0] == t[1] || t[1] == t[2] || t[2] == t[0] }

// plan lists the collapses that can be made, by cost.
func (m *simplifier) plan() {
	for vertex := range m.around {
		m.around[vertex] = m.around[vertex][:0]
	}
	for i, t := range m.Triangles {
		for _, vertex := range t {
			m.around[vertex] = append(m.around[vertex], i)
		}
	}
	m.collapses = m.collapses[:0]
	for _, t := range m.Triangles {
		for k, from := range t {
			to := t[(k+1)%3]
			if from > to { // The triangle on its other side has the edge the other way.
				continue
			}
			c, sound := m.try(from, to)
			if sound {
				m.collapses = append(m.collapses, c)
			}
		}
	}
	slices.SortFunc(m.collapses, func(a, b collapse) int {
		if a.cost != b.cost {
			return cmp.Compare(a.cost, b.cost)
		}
		return cmp.Or(a.kept-b.kept, a.gone-b.gone)
	})
}

// try reports false if the collapse would turn a triangle over.
func (m *simplifier) try(kept, gone int) (collapse, bool) {
	const (
		pull    = 1e-4 // toward the middle of the edge, as a share of the planes' weight
		plateTo = 0.05 // of the area: if the normals sum to less they are two sides of a plate, whose volume says nothing
	)
	// The volume changes by the tetrahedra from the new vertex over the old triangles, which sum to zero on a plane.
	var level geom.Plane
	var surface float64
	for _, vertex := range [...]int{kept, gone} {
		for _, i := range m.around[vertex] {
			if vertex == gone && slices.Contains(m.Triangles[i][:], kept) {
				continue
			}
			area := m.Area(i)
			level.Normal = level.Normal.Add(area)
			level.Offset += area.Dot(m.Vertices[vertex])
			surface += area.Abs().Greatest()
		}
	}
	planes := m.quadrics[kept].plus(&m.quadrics[gone])
	middle := m.Vertices[kept].Lerp(m.Vertices[gone], 0.5)
	anchored := planes.Anchored(middle, pull*planes.weight())
	c := collapse{kept: kept, gone: gone, point: middle}
	switch {
	case planes.weight() == 0:
	case level.Normal.Within(plateTo * surface):
		c.point = anchored.Least()
	default:
		c.point = anchored.leastOn(level)
	}
	strayed := planes.at(c.point)
	c.slight = strayed <= planes.weight()*m.tolerance*m.tolerance
	// On a flat face the shortest edges go first, or one vertex would gather them all.
	c.cost = strayed + float64(pull*pull*planes.weight()*m.Vertices[kept].Sub(middle).LenSq())
	return c, !m.flips(kept, gone, c.point) && !m.flips(gone, kept, c.point)
}

// flips reports whether moving a vertex turns over any triangle that it does not share with another.
func (m *simplifier) flips(vertex, other int, to geom.Vec3) bool {
	sliver := float64(m.tolerance * m.tolerance) // Smaller areas face no way that matters.
	for _, i := range m.around[vertex] {
		t := m.Triangles[i]
		if slices.Contains(t[:], other) {
			continue
		}
		k := slices.Index(t[:], vertex)
		b, c := m.Vertices[t[(k+1)%3]], m.Vertices[t[(k+2)%3]]
		before := c.Sub(b).Cross(m.Vertices[vertex].Sub(b))
		after := c.Sub(b).Cross(to.Sub(b))
		if before.Dot(after) < 0 && !before.Within(sliver) {
			return true
		}
	}
	return false
}

func (m *simplifier) apply(c *collapse) {
	m.Vertices[c.kept] = c.point
	m.quadrics[c.kept] = m.quadrics[c.kept].plus(&m.quadrics[c.gone])
	for _, i := range m.around[c.gone] {
		t := &m.Triangles[i]
		t[slices.Index(t[:], c.gone)] = c.kept
	}
}

func (s Soup) withoutLooseVertices() (tidy Soup) {
	places := make([]int, len(s.Vertices)) // plus one
	for _, t := range s.Triangles {
		for k, vertex := range t {
			if places[vertex] == 0 {
				tidy.Vertices = append(tidy.Vertices, s.Vertices[vertex])
				places[vertex] = len(tidy.Vertices)
			}
			t[k] = places[vertex] - 1
		}
		tidy.Triangles = append(tidy.Triangles, t)
	}
	return tidy
}
