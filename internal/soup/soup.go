// Package soup is lists of triangles of which nothing is promised: they may be open, doubled, inside out or overlapping.
package soup

import (
	"math"
	"slices"

	"github.com/clinker-physics/clinker/internal/geom"
	"github.com/clinker-physics/clinker/internal/shape"
)

// Soup is triangles that share vertices.
type Soup struct {
	Vertices  []geom.Vec3
	Triangles [][3]int
}

// Triangle returns the corners of a triangle.
func (s *Soup) Triangle(i int) (a, b, c geom.Vec3) {
	t := &s.Triangles[i]
	return s.Vertices[t[0]], s.Vertices[t[1]], s.Vertices[t[2]]
}

// Area returns a triangle's normal times its area.
func (s *Soup) Area(i int) geom.Vec3 {
	a, b, c := s.Triangle(i)
	return b.Sub(a).Cross(c.Sub(a)).Scale(0.5)
}

// Bounds returns the box around the triangles.
func (s *Soup) Bounds() geom.Box {
	bounds := geom.Nowhere
	for i := range s.Triangles {
		a, b, c := s.Triangle(i)
		bounds.Include([]geom.Vec3{a, b, c})
	}
	return bounds
}

// Points returns the vertices as arrays, such as a game has.
func Points[A ~[3]float64](vertices []geom.Vec3) []A {
	points := make([]A, len(vertices))
	for i, v := range vertices {
		points[i] = v.Array()
	}
	return points
}

// Join returns the triangles of several soups as one.
func Join(soups ...Soup) (all Soup) {
	for _, s := range soups {
		first := len(all.Vertices)
		all.Vertices = append(all.Vertices, s.Vertices...)
		for _, t := range s.Triangles {
			all.Triangles = append(all.Triangles, [3]int{first + t[0], first + t[1], first + t[2]})
		}
	}
	return all
}

// Placed returns the soup as a pose places it.
func (s Soup) Placed(pose geom.Pose) Soup {
	s.Vertices = slices.Clone(s.Vertices)
	for i, v := range s.Vertices {
		s.Vertices[i] = pose.Apply(v)
	}
	return s
}

// Within returns what lies in a box. The triangles share no vertices.
func (s *Soup) Within(box geom.Box) (kept Soup) {
	var polygon, spare []geom.Vec3
	for i := range s.Triangles {
		a, b, c := s.Triangle(i)
		polygon = append(polygon[:0], a, b, c)
		for axis := range 3 {
			spare = geom.Through(box.Max, geom.Axis(axis)).Clip(polygon, spare[:0])
			polygon = geom.Through(box.Min, geom.Axis(axis).Neg()).Clip(spare, polygon[:0])
		}
		first := len(kept.Vertices)
		kept.Vertices = append(kept.Vertices, polygon...)
		for k := 2; k < len(polygon); k++ {
			kept.Triangles = append(kept.Triangles, [3]int{first, first + k - 1, first + k})
		}
	}
	return kept
}

// Clustered takes all the vertices within each cube of some size for the first of them, after Rossignac and Borrel.
// It drops the triangles that then have no area or repeat another.
func (s Soup) Clustered(size float64) (coarse Soup) {
	places := map[geom.Vec3]int{}
	renumbered := make([]int, len(s.Vertices))
	for i, v := range s.Vertices {
		cube := geom.Vec3{X: math.Floor(v.X / size), Y: math.Floor(v.Y / size), Z: math.Floor(v.Z / size)}
		place, known := places[cube]
		if !known {
			place = len(coarse.Vertices)
			places[cube] = place
			coarse.Vertices = append(coarse.Vertices, v)
		}
		renumbered[i] = place
	}
	kept := map[[3]int]bool{}
	for _, t := range s.Triangles {
		t = [3]int{renumbered[t[0]], renumbered[t[1]], renumbered[t[2]]}
		sorted := t
		slices.Sort(sorted[:])
		if sorted[0] != sorted[1] && sorted[1] != sorted[2] && !kept[sorted] {
			kept[sorted] = true
			coarse.Triangles = append(coarse.Triangles, t)
		}
	}
	return coarse
}

// Mesh returns the triangles as a mesh, which shares the vertices.
func (s Soup) Mesh() *shape.Mesh {
	triangles := make([][3]int32, len(s.Triangles))
	for i, t := range s.Triangles {
		triangles[i] = [3]int32{int32(t[0]), int32(t[1]), int32(t[2])}
	}
	return shape.NewMesh(s.Vertices, triangles)
}
