// Package figure makes meshes for tests, whose volumes are known by formula.
package figure

import (
	"math"
	"slices"

	"github.com/clinker-physics/clinker/internal/geom"
	"github.com/clinker-physics/clinker/internal/soup"
)

// Tube joins rings of equally many points. It faces out if each ring runs counter-clockwise, seen from the next.
func Tube(rings ...[]geom.Vec3) (s soup.Soup) {
	s.Vertices = slices.Concat(rings...)
	count := len(rings[0])
	for here := range len(s.Vertices) - count {
		next := here - here%count + (here+1)%count
		s.Triangles = append(s.Triangles, [3]int{here, next, next + count}, [3]int{here, next + count, here + count})
	}
	return s
}

// Loft is a [Tube] with its ends closed. Those rings must be convex.
func Loft(rings ...[]geom.Vec3) soup.Soup {
	s := Tube(rings...)
	count := len(rings[0])
	last := len(s.Vertices) - count
	for i := 2; i < count; i++ {
		s.Triangles = append(s.Triangles, [3]int{0, i, i - 1}, [3]int{last, last + i - 1, last + i})
	}
	return s
}

// rectangle runs counter-clockwise, seen from above.
func rectangle(halfX, y, halfZ float64) []geom.Vec3 {
	return []geom.Vec3{{X: halfX, Y: y, Z: halfZ}, {X: halfX, Y: y, Z: -halfZ}, {X: -halfX, Y: y, Z: -halfZ}, {X: -halfX, Y: y, Z: halfZ}}
}

// Box has the given centre and half extents.
func Box(center, half geom.Vec3) soup.Soup {
	box := Loft(rectangle(half.X, -half.Y, half.Z), rectangle(half.X, half.Y, half.Z))
	return box.Placed(geom.Pose{Position: center, Rotation: geom.Identity})
}

// Tub is a box with no lid, whose floor and walls have some thickness. The origin is in the middle of its underside.
func Tub(size geom.Vec3, thickness float64) soup.Soup {
	x, z := float64(size.X/2), float64(size.Z/2)
	return Loft(
		rectangle(x, 0, z),
		rectangle(x, size.Y, z),
		rectangle(x-thickness, size.Y, z-thickness),
		rectangle(x-thickness, thickness, z-thickness))
}

// Torus lies flat about the origin, with some number of sides each way round.
func Torus(major, minor float64, sides int) soup.Soup {
	rings := make([][]geom.Vec3, sides+1)
	for i := range rings {
		rise, out := geom.SinCos(2 * math.Pi * float64(i%sides) / float64(sides))
		radius := major + float64(minor*out)
		for k := range sides {
			sin, cos := geom.SinCos(2 * math.Pi * float64(k) / float64(sides))
			rings[i] = append(rings[i], geom.Vec3{X: radius * sin, Y: minor * rise, Z: radius * cos})
		}
	}
	return Tube(rings...)
}

// Wigley is the hull whose half breadth is B/2 · (1 − (2x/L)²) · (1 − (1 − y/T)²) from its keel at y = 0 up to y = T.
// From there its sides rise straight to a deck.
type Wigley struct{ Length, Breadth, Draft, Depth float64 }

// Under returns the volume below some height.
func (w Wigley) Under(height float64) float64 {
	share := min(1, height/w.Draft)
	curved := float64(w.Draft * share * share * (1 - share/3))
	return 2.0 / 3 * w.Length * w.Breadth * (curved + max(0, height-w.Draft))
}

// Mesh has some number of stations along the hull, and half as many waterlines.
func (w Wigley) Mesh(stations int) soup.Soup {
	waterline := func(height, breadth float64) (ring []geom.Vec3) {
		for i := range 2 * stations {
			side, along := 1.0, 2*float64(i)/float64(stations)-1
			if i >= stations {
				side, along = -1, 2-along
			}
			ring = append(ring, geom.Vec3{X: along * w.Length / 2, Y: height, Z: side * breadth / 2 * (1 - float64(along*along))})
		}
		return ring
	}
	var rings [][]geom.Vec3
	for i := range stations/2 + 1 {
		share := float64(i) / float64(stations/2)
		rings = append(rings, waterline(share*w.Draft, w.Breadth*share*(2-share)))
	}
	return Loft(append(rings, waterline(w.Depth, w.Breadth))...)
}

// Without returns a soup less the triangles whose centre and normal drop takes.
func Without(s soup.Soup, drop func(center, normal geom.Vec3) bool) soup.Soup {
	rest := soup.Soup{Vertices: s.Vertices}
	for i, t := range s.Triangles {
		a, b, c := s.Triangle(i)
		if !drop(a.Add(b).Add(c).Scale(1.0/3), s.Area(i).Unit()) {
			rest.Triangles = append(rest.Triangles, t)
		}
	}
	return rest
}

// Lidless returns a soup less the triangles that face straight up.
func Lidless(s soup.Soup) soup.Soup {
	return Without(s, func(_, normal geom.Vec3) bool { return normal.Y > 0.99 })
}

// InsideOut returns a soup with every triangle reversed.
func InsideOut(s soup.Soup) soup.Soup {
	s.Triangles = slices.Clone(s.Triangles)
	for i := range s.Triangles {
		slices.Reverse(s.Triangles[i][:])
	}
	return s
}
